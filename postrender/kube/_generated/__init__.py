"""Tables that scripts/generate-kube-tables.py writes from a real API server."""
