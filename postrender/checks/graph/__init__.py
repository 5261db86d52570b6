"""Answers "if everything went down, could it come back?". Start reading at lockouts.py."""
