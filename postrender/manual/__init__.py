"""`postrender explain`, the JSON Schema and the reference page."""
