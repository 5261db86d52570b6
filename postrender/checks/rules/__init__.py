"""The rules of `postrender check`, one a file."""
