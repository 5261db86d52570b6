"""The profile language.

`reader` turns text into `nodes`. `templates` evaluates the `${{ }}` in them, with `variables` and `expressions`.
`decode` then makes instances of `options` classes, such as those in `profile_keys` and `match`.

Only an expression that is more than one variable loads Jinja2: `program`, `sandbox`, `budget`, `functions` and
`conversions`.
"""
