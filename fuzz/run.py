"""Fuzzes one target with atheris: run.py TARGET [libFuzzer options]. `make fuzz` runs them all."""

import pkgutil
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests" / "helpers"))

with atheris.instrument_imports(include=["postrender"]):
    from targets import TARGETS

    import postrender
    from postrender.engine import registry
    from postrender.yamltext.embedded import read_all

    # Many modules are imported late, and would then run without instrumentation.
    for module in pkgutil.walk_packages(postrender.__path__, "postrender."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    for name in registry.built_in_transforms():
        registry.find_transform(name)

# The keys of the test cases whose texts seed a target. The other targets start from SHORT_SEEDS.
CASE_KEYS = {
    "splitter": ["text", "input"],
    "skimmer": ["text", "input"],
    "splicer": ["text", "input"],
    "profile": ["step"],
}
MAX_LENGTH = 400
SHORT_SEEDS = [
    "a[0].b",
    'a[b=c].a["b"]',
    "a[*]",
    "a in (b, c),!d,c>0",
    "a/b=c:NoExecute",
    "r.io:5000/a/b:1@sha256:" + "0" * 64,
]


def seeds(target):
    """The texts from which the fuzzer starts."""
    if target not in CASE_KEYS:
        return SHORT_SEEDS
    texts = []
    for file in [ROOT / "tests/yamltext/edits.yaml", *sorted((ROOT / "tests/cases").glob("*.yaml"))]:
        (cases,) = read_all(file.read_bytes(), file.name)
        for case in cases:
            texts += [case[key] for key in CASE_KEYS[target] if key in case]
    return [text for text in texts if len(text) < MAX_LENGTH]


def main():
    target, *options = sys.argv[1:]
    directory = ROOT / ".fuzz" / target
    directory.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (directory / f"seed-{number}").write_bytes(seed.encode())

    def run_once(content):
        with suppress(postrender.Error):
            TARGETS[target](content)

    defaults = [f"-artifact_prefix={directory}-", f"-max_len={MAX_LENGTH}", "-timeout=10"]
    atheris.Setup([sys.argv[0], str(directory), *defaults, *options], run_once)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
