"""Helm, kustomize, Argo CD and Python callers: their protocols and installers."""
