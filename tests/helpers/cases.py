"""Runs the cases in tests/cases/*.yaml against the command.

A case has a `name`. It gives the call as `step` (-e), `profile` (-p), `args` and `env`, with `files` laid in the
working directory, and `input` on stdin. It expects any of:

  status    the exit status (default 0); a failed filter must leave stdout empty
  output    these exact bytes, or `same` for the input
  diff      the removed and added lines, each after - or +
  changes   "Kind/name" -> path -> new value, or `absent`; all other data must stay. $pod is spec.template.spec
  data      a YAML stream with the data of the whole output
  says      words on stderr (without it, a success must leave stderr empty)
  prints    words on stdout
  hides     words on neither
  findings  [rule, name] pairs from `check --format json`

A filter's second run must change nothing, unless the case says `once: true`. An entry with only `define` holds anchors.
The command runs inside the test's process. `process: true` starts a real one.
"""

import difflib
import json
import re

from support import ROOT, environment, postrender, read

from postrender.data.paths import FieldPath
from postrender.data.values import first_difference
from postrender.kube.resource import resources_in

KEYS = {"name", "step", "profile", "args", "env", "files", "input", "once", "status", "process"}
EXPECTATIONS = {"output", "diff", "changes", "data", "says", "prints", "hides", "findings"}
CRASH = re.compile(r"internal error|raised \w+(Error|Exception)")
COMMAND_FILES = (ROOT / "postrender/cli/commands").glob("*_command.py")
COMMANDS = {file.stem.removesuffix("_command") for file in COMMAND_FILES} - {"filter"}


def load_cases():
    """Each case of every file, with a name for its test."""
    for file in sorted((ROOT / "tests/cases").glob("*.yaml")):
        (entries,) = read(file.read_text(encoding="utf-8"))
        cases = [entry for entry in entries if "define" not in entry]
        for case in cases:
            yield f"{file.stem}: {case['name']}", case


def check_case(case, directory):
    assert not set(case) - KEYS - EXPECTATIONS, "the case has unknown keys"
    assert set(case) & EXPECTATIONS, "the case expects nothing"
    text, status = case.get("input", ""), case.get("status", 0)
    args = [str(word) for word in case.get("args", [])]
    files = dict(case.get("files", {}))
    if "profile" in case:
        files["profile.yaml"] = case["profile"]
        args += ["-p", "profile.yaml"]
    if "step" in case:
        args += ["-e", case["step"]]
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content.encode())
    options = {"cwd": directory, "env": environment(**case.get("env", {}))}

    done = postrender(*args, stdin=text, status=status, process=case.get("process", False), **options)
    is_filter = not args or args[0] not in COMMANDS
    assert not CRASH.search(done.stderr), done.stderr
    if is_filter and status != 0:
        assert done.stdout == "", "a failure wrote to stdout"
    if status == 0 and "says" not in case:
        assert done.stderr == ""
    check_output(case, text, done)
    if is_filter and not status and not case.get("once"):
        assert postrender(*args, stdin=done.stdout, **options).stdout == done.stdout, "a second run changed it"


def check_output(case, text, done):
    for words in case.get("says", []):
        assert words in done.stderr
    for words in case.get("prints", []):
        assert words in done.stdout
    for words in case.get("hides", []):
        assert words not in done.stdout + done.stderr
    if "output" in case:
        assert done.stdout == (text if case["output"] == "same" else case["output"])
    if "diff" in case:
        assert changed_lines(text, done.stdout) == case["diff"].splitlines()
    if "changes" in case or "data" in case:
        wanted = read(case["data"]) if "data" in case else with_changes(read(text), case["changes"])
        assert read(done.stdout) == wanted
        assert first_difference(read(done.stdout), wanted) is None
    if "findings" in case:
        found = [[finding["rule"], finding["name"]] for finding in json.loads(done.stdout)]
        assert sorted(found) == sorted(case["findings"])


def changed_lines(before, after):
    lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), n=0))[2:]
    return [line for line in lines if not line.startswith("@@")]


def with_changes(documents, changes):
    for identity, edits in changes.items():
        resources = [found for found in resources_in(documents) if f"{found.kind}/{found.name}" == identity]
        assert resources, f"the input has no {identity}"
        for resource in resources:
            for path, value in edits.items():
                field = FieldPath(path.replace("$pod", "spec.template.spec"))
                ((parent, key),) = field.places(resource.data, create=value != "absent")
                if value == "absent":
                    del parent[key]
                else:
                    parent[key] = value
    return documents
