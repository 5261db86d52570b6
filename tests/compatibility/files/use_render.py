"""Calls postrender.render in each released way, and prints the results as JSON."""

import json
import warnings
from pathlib import Path

import postrender

SMALL = Path("small.yaml").read_text()
NODES = Path("nodes.yaml").read_text()
WITH_VARIABLE = {"vars": {"team": None}, "steps": [{"labels": {"set": {"team": "${{ vars.team }}"}}}]}


def refuses(text, profile):
    try:
        postrender.render(text, profile)
    except postrender.Error as error:
        return bool(str(error))
    return False


with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    postrender.render(SMALL, "steps: [{drop: {}, match: {name: absent}, onError: warn}]")

results = {
    "a built-in's name": postrender.render(NODES, "daemonsets-tolerate-all"),
    "a path as text": postrender.render(NODES, "examples/gitops/profile.yaml"),
    "a path": postrender.render(NODES, Path("examples/gitops/profile.yaml")),
    "YAML": postrender.render(SMALL, "steps: [{labels: {set: {a: 1.10}}}]"),
    "data, by position": postrender.render(SMALL, WITH_VARIABLE, {"team": "net"}),
    "data, by keyword": postrender.render(text=SMALL, profile=WITH_VARIABLE, vars={"team": "net"}),
    "refuses a missing variable": refuses(SMALL, WITH_VARIABLE),
    "refuses a miss": refuses(SMALL, "daemonsets-tolerate-all"),
    "refuses broken input": refuses("a: [", "steps: []"),
    "warns": bool(caught),
    "has a version": isinstance(postrender.__version__, str),
}
print(json.dumps(results))
