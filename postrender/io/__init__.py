"""Bytes and files: where manifests are read from and written to."""
