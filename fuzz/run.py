"""Fuzzes one target with atheris: run.py TARGET [libFuzzer options]. `make fuzz` runs them all."""

import sys
from contextlib import suppress
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests" / "helpers"))

with atheris.instrument_imports(include=["postrender"]):
    from targets import TARGETS

    from postrender import Error
    from postrender.config import sandbox  # noqa: F401 (imported here to be instrumented)
    from postrender.engine import registry
    from postrender.yamltext import (
        flow_gaps,  # noqa: F401
        json_text,  # noqa: F401
    )
    from postrender.yamltext.embedded import read_all

    for name in registry.built_in_transforms():
        registry.find_transform(name)

WORDS = [
    "a[0].b",
    'a[b=c].a["b"]',
    "a[*]",
    "a in (b, c),!d,c>0",
    "a/b=c:NoExecute",
    "r.io:5000/a/b:1@sha256:" + "0" * 64,
]


def seeds(target):
    """The test cases' texts make good starting points."""
    files = [ROOT / "tests/yamltext/edits.yaml", *sorted((ROOT / "tests/cases").glob("*.yaml"))]
    keys = {"profile": ["step"], **dict.fromkeys(("splitter", "skimmer", "splicer"), ["text", "input"])}.get(target, [])
    cases = [case for file in files for case in read_all(file.read_bytes(), file.name)[0]]
    return [case[key] for case in cases for key in keys if key in case and len(case[key]) < 400] or WORDS


def main():
    target, *options = sys.argv[1:]
    directory = ROOT / ".fuzz" / target
    directory.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (directory / f"seed-{number}").write_bytes(seed.encode())

    def one(content):
        with suppress(Error):
            TARGETS[target](content)

    atheris.Setup(
        [sys.argv[0], str(directory), f"-artifact_prefix={directory}-", "-max_len=400", "-timeout=10", *options], one
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
