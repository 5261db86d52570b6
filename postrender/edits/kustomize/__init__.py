"""Edits that give the same results as kustomize's."""
