"""Changes names, namespaces and labels across a stream, with all that refers to them."""
