"""Runs the calls in calls.txt, and reduces each result to what later releases must keep.

A call is one line, `[NAME=VALUE...] postrender|python WORD... [< FILE]`, quoted as for a shell. It runs in a copy of
files/, and $PLUGINS is plugins/. Its result has:

  status   the exit status
  changes  for the filter, a JSON patch from the documents on stdin to those on stdout, so layout does not count
  json     what `--format json` or a Python program prints, without the wording of messages
  data     the documents of an export
  prints   for other calls, whether there is any output
  files    the data of each manifest that the call wrote, or true for a log
  quotes   the plugins' own words that the messages repeat

To record added calls, give this file the Python of an environment in which the release is installed:

    PYTHONPATH=tests/helpers python tests/compatibility/released_calls.py RELEASE/bin/python
"""

import json
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import jsonpatch
import yaml
from support import call, environment, postrender

HERE = Path(__file__).resolve().parent
RESULTS = HERE / "results.jsonl"
COMMANDS = {"diff", "check", "explain", "schema", "setup", "--help", "--version"}
PLUGIN_WORDS = re.compile(r"no such port|refused-\w+|leave it out|it was described|it is no word|low is above high")


def load_calls():
    lines = (HERE / "calls.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def load_results():
    """The release's result for each call, in order."""
    return [json.loads(line) for line in RESULTS.read_text(encoding="utf-8").splitlines()]


def run_call(line, scratch, release=None):
    """The result of one call: of this checkout, or of the release whose Python is given."""
    directory = shutil.copytree(HERE / "files", scratch / "files")
    words = shlex.split(line)
    env = environment(HOME=scratch / "home")
    while "=" in words[0]:
        name, value = words.pop(0).split("=")
        env[name] = value.replace("$PLUGINS", str(HERE / "plugins"))
    stdin = ""
    if "<" in words:
        stdin = (directory / words[-1]).read_text(encoding="utf-8")
        words = words[:-2]

    program, *arguments = words
    options = {"stdin": stdin, "env": env, "cwd": directory, "status": None}
    if program == "python":
        done = call(release or sys.executable, *arguments, **options)
    elif release:
        done = call(release.with_name("postrender"), *arguments, **options)
    else:
        done = postrender(*arguments, **options)

    result = {"status": done.returncode, **describe_output(words, stdin, done)}
    if files := written_files(directory):
        result["files"] = files
    if quotes := PLUGIN_WORDS.findall(done.stderr):
        result["quotes"] = sorted(set(quotes))
    return result, stdin


def describe_output(words, stdin, done):
    if not done.stdout:
        return {"prints": False}
    if words[0] == "python":
        return {"json": json.loads(done.stdout)}
    if "--format" in words:
        output_format = words[words.index("--format") + 1]
        if output_format == "json":
            entries = json.loads(done.stdout)
            for entry in entries:
                entry.pop("message", None)
            return {"json": entries}
        if output_format in ("kustomize", "flux"):
            return {"data": documents(done.stdout)}
    if COMMANDS.intersection(words[1:2]):
        return {"prints": True}
    return {"changes": jsonpatch.make_patch(documents(stdin), documents(done.stdout)).patch}


def documents(text):
    """Read by PyYAML, so that a fault in our own reader cannot hide a change."""
    found = [document for document in yaml.load_all(text, yaml.CSafeLoader) if document is not None]
    return json.loads(json.dumps(found, default=str))


def written_files(directory):
    written = {}
    for file in sorted(directory.rglob("*.*")):
        name = file.relative_to(directory).as_posix()
        original = HERE / "files" / name
        if original.exists() and original.read_bytes() == file.read_bytes():
            continue
        written[name] = True if file.suffix == ".log" else documents(file.read_text(encoding="utf-8"))
    return written


def record(release):
    with RESULTS.open("w", encoding="utf-8") as results:
        for line in load_calls():
            with tempfile.TemporaryDirectory() as scratch:
                result, _ = run_call(line, Path(scratch), release)
            print(json.dumps(result), file=results)


if __name__ == "__main__":
    record(Path(sys.argv[1]).absolute())
