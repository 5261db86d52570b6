"""Every transform describes itself, and all that is made from those descriptions is up to date."""

import json
import runpy

import jsonschema
import pytest
from support import ROOT, environment, postrender, read

from postrender.manual.declarations import keys_of, read_docstring, records_in
from postrender.manual.example import run_example
from postrender.manual.topics import FORMAT_TOPICS, built_in_transforms, profile_rows

TRANSFORMS = built_in_transforms()
DECLARED = {**TRANSFORMS, **FORMAT_TOPICS}
PLUGIN = '''
from collections.abc import Sequence
from postrender.api import Transform

class Stamp(Transform):
    """Stamp resources.

    Options:
        words: What the stamp says.

    Example:
        acme/stamp: {words: hello}
        ---
        {apiVersion: v1, kind: Service}
    """

    words: Sequence[str]

    def apply(self, resource):
        resource.data["stamp"] = " ".join(self.words)
        return True
'''


@pytest.mark.parametrize("name", DECLARED)
def test_every_option_is_described(name):
    for cls in (DECLARED[name], *records_in(DECLARED[name])):
        docstring, keys = read_docstring(cls.__doc__), keys_of(cls)
        assert docstring.summary.endswith(".")
        assert [key.name for key in keys if not key.description] == []
        assert set(docstring.options) <= {key.name for key in keys}


@pytest.mark.parametrize("name", TRANSFORMS)
def test_the_example_runs_and_does_something(name):
    example = run_example(read_docstring(TRANSFORMS[name].__doc__).example)
    (step,) = read(example.step + "\n")
    assert name in step.get("steps", [step])[-1]  # a group may lead up to it
    errors = [message for message in example.messages if not message.startswith("warning: ")]
    if name in ("require", "check"):  # failing is all that they can do
        assert errors and f"step 1 ({name}): " in errors[0]
    else:
        assert example.diff and not errors


def test_every_built_in_profile_is_described():
    assert [row.name for row in profile_rows() if len(row.text) < 10] == []


def test_the_generated_files_are_fresh():
    for path, text in runpy.run_path(str(ROOT / "scripts/generate.py"))["generated"]().items():
        is_fresh = path.read_text(encoding="utf-8") == text
        assert is_fresh, f"{path.name} is stale: run 'make generate'"


@pytest.mark.slow
def test_installed_transforms_are_explained_and_in_the_schema(tmp_path):
    (tmp_path / "acme.py").write_text(PLUGIN)
    info = tmp_path / "acme-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: acme\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[postrender.transforms]\nacme/stamp = acme:Stamp\nacme/lost = acme:Lost\n")
    env = environment(PYTHONPATH=tmp_path)

    listed = postrender("explain", env=env)
    assert "Stamp resources." in listed.stdout and "acme/lost is left out" in listed.stderr
    explained = postrender("explain", "acme/stamp", env=env).stdout
    assert "What the stamp says." in explained and "stamp: hello}" in explained

    validator = jsonschema.Draft7Validator(json.loads(postrender("schema", env=env).stdout))
    assert validator.is_valid({"steps": [{"acme/stamp": {"words": ["a"]}}]})
    assert not validator.is_valid({"steps": [{"acme/stamp": {"word": "a"}}]})
