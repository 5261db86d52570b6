"""Fuzzes with atheris: run.py [TARGET...] [libFuzzer options]. Without a target, it takes each in turn."""

import os
import pkgutil
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parent.parent
# Some properties are those of a test, which tries them on generated input.
sys.path += [str(ROOT / "tests" / name) for name in ("helpers", "config", "engine", "kube")]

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

# The keys of the test cases whose texts seed a target. The other targets start from seeds.yaml.
CASE_KEYS = {
    "splitter": ["text", "input"],
    "skimmer": ["text", "input"],
    "splicer": ["text", "input"],
    "profile": ["step"],
}
MAX_LENGTH = 400


def seeds(target):
    """The texts from which the fuzzer starts."""
    if target not in CASE_KEYS:
        (by_target,) = read_all((ROOT / "fuzz/seeds.yaml").read_bytes(), "seeds.yaml")
        return by_target[target]
    texts = []
    for file in [ROOT / "tests/yamltext/edits.yaml", *sorted((ROOT / "tests/cases").glob("*.yaml"))]:
        (cases,) = read_all(file.read_bytes(), file.name)
        for case in cases:
            texts += [case[key] for key in CASE_KEYS[target] if key in case]
    return [text for text in texts if len(text) < MAX_LENGTH]


def fuzz(target, options):
    """Ends the process, with a status that is not 0 on a finding."""
    directory = ROOT / ".fuzz" / target
    directory.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (directory / f"seed-{number}").write_bytes(seed.encode())

    def run_once(content):
        with suppress(postrender.Error):
            TARGETS[target](content)

    defaults = [f"-artifact_prefix={directory}-", f"-max_len={MAX_LENGTH}", "-len_control=0", "-timeout=10"]
    atheris.Setup([sys.argv[0], str(directory), *defaults, *options], run_once)
    atheris.Fuzz()


def main():
    options = [word for word in sys.argv[1:] if word.startswith("-")]
    failed = []
    for target in [word for word in sys.argv[1:] if word not in options] or TARGETS:
        print(f"Target: {target}", file=sys.stderr, flush=True)
        # A fork, since libFuzzer runs once in a process, and instrumenting the package again would be slow.
        child = os.fork()
        if not child:
            fuzz(target, options)
        if os.waitpid(child, 0)[1]:
            failed.append(target)
    if failed:
        raise SystemExit(f"Findings in: {', '.join(failed)}")


if __name__ == "__main__":
    main()
