"""The profile language.

`reader` turns text into `nodes`. `templates` evaluates the `${{ }}` in them, with `variables` and `expressions`.
`decode` then makes instances of `options` classes, such as those in `profile_keys` and `match`.

A plain expression is evaluated by `plain_syntax` and `plain_program`. Any other, and any that fails, loads Jinja2 with
`program` and `sandbox`. Both ways share `budget`, `functions` and `conversions`.
"""
