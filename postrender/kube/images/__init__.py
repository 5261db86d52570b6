"""Image references, and the places of a resource that hold them."""
