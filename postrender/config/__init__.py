"""The profile language: located nodes, options, variables, expressions and match."""
