"""The fields by which a resource names or selects others."""
