"""The diff and the patches say exactly what the filter does."""

import json
import re

import jsonpatch
import pytest
from support import CORPUS, corpus, postrender, read

PROFILE = """
steps:
  - tolerations: {add: [gpu]}
  - labels: {set: {team: net}, remove: [helm.sh/chart], at: object}
    exclude: {kind: [Secret, CustomResourceDefinition]}
  - drop: {}
    match: {kind: ServiceAccount}
"""


@pytest.fixture(params=CORPUS)
def run(request, tmp_path):
    (tmp_path / "profile.yaml").write_text(PROFILE)
    text = corpus(request.param)
    return text, lambda *args: postrender(*args, "-p", tmp_path / "profile.yaml", stdin=text).stdout


def test_the_hunks_contain_the_lines_of_the_input_and_the_output(run):
    text, command = run
    sides = {"-": text.split("\n"), "+": command().split("\n")}
    hunks = re.findall(r"(?m)^@@ -(\d+),(\d+) \+(\d+),(\d+) @@\n((?:[-+ ].*\n)+)", command("diff"))
    marked = {"-": 0, "+": 0}
    for *numbers, body in hunks:
        for sign, start, count in (("-", *map(int, numbers[:2])), ("+", *map(int, numbers[2:]))):
            shown = [line for line in body.splitlines() if line[0] in (sign, " ")]
            assert [line[1:] for line in shown] == sides[sign][start - 1 : start - 1 + count]
            marked[sign] += sum(line[0] == sign for line in shown)
    separators = sum(numbers[3] == "0" for numbers in hunks)  # each goes with its dropped document
    assert marked["+"] > 0
    assert len(sides["-"]) - marked["-"] - separators == len(sides["+"]) - marked["+"]


def test_the_patches_turn_the_input_into_the_output(run):
    text, command = run
    records = json.loads(command("diff", "--format", "json"))
    patched = []
    for data in read(text):
        identity = (data["kind"], data["metadata"]["name"], data["metadata"].get("namespace"))
        is_next = records and (records[0]["kind"], records[0]["name"], records[0]["namespace"]) == identity
        record = records.pop(0) if is_next else {"change": "none", "patch": []}
        if record["change"] != "dropped":
            patched.append(jsonpatch.apply_patch(data, record["patch"]))
    assert not records and patched == read(command())
