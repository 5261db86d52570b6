"""Finds the old names, namespaces and values that still stand after a run has replaced them."""
