"""Plain values: no YAML, and no Kubernetes."""
