"""The names of reading.py and joining.py, for modules that do not import them from there yet."""

from postrender.io.joining import join, join_files
from postrender.io.reading import list_files, read_files

__all__ = ["join", "join_files", "list_files", "read_files"]
