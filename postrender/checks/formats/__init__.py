"""The formats of `check`, one a file. report.py lists them."""
