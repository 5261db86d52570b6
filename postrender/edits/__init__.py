"""Algorithms that transforms share."""
