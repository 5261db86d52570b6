"""Compares a saved object with the one that is to replace it."""
