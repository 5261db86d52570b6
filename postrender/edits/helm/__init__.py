"""Edits the values of the Helm releases that a controller installs."""
