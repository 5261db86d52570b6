"""The rules of `postrender check`. Every file here is one: `my_rule.py` is the rule `my-rule`.

A rule's file contains:

a docstring    a summary line and then prose, which `postrender explain` prints
SEVERITY       "error" or "warning"; a finding that is not `is_proven` is a warning in any case
KINDS          the kinds that it reads, as names or tests (see checks/inputs.py); others may be missing from its context
ORDER          optional: on one resource, a lower number is reported and fixed first; the default is 100
find(context)  takes a CheckContext, and yields a Finding for each problem in `context.stream`

Give it a case in one of tests/checks/*findings.yaml, and a row in docs/check.md.

webhook-deadlock, bootstrap-taint and cold-start only pick their share of one graph's findings. What keeps a cluster
from coming back is no new rule, but a file in graph/needs/ or an entry in graph/components.yaml.
"""
