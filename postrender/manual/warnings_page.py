"""The text of docs/warnings.md."""

from postrender import warning_codes

_HEAD = """\
# Warnings

<!-- Generated from postrender/warning_codes.py and manual/warnings_page.py. Edit those, then run `make generate`. -->

A warning goes to stderr with a code in brackets, and the run goes on. `postrender explain CODE` describes it. Helm 3
and kustomize hide the stderr of a run that succeeds, so there let warnings fail the run:

```yaml title=strict.yaml
warningsAsErrors: true
steps:
  - fields: {set: {spec.fromANewerRelease: 3}}
    match: {kind: Deployment}
    ignoreWarnings: [unknown-field]
```

| Setting | Where | Effect |
|---|---|---|
| `--warnings-as-errors` | The command line | Any warning fails the run, with status 1 and no output. |
| `warningsAsErrors: true` | A profile's top | The same, for the whole run, also from an included profile. |
| `ignoreWarnings: [CODE]` | A step | Drops those warnings about what this step, or a step inside it, did. |

Codes are stable, and wording is not. A later release may learn to warn of more, and so stop a run that asked to fail on
warnings.

| Code | Means | Details |
|---|---|---|
"""


def warnings_page() -> str:
    page = _HEAD
    for code in warning_codes.CODES:
        summary, details = warning_codes.describe(code)
        page += f"| `{code}` | {summary} | {details} |\n"
    return page
