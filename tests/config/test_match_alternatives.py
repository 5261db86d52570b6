"""A long list of matches is searched by name, and must select what a short one does."""

import pytest
from support import read

import postrender

NAMES = ["a", "b", "c", "web-1", "other"]
STREAM = "".join(f"---\napiVersion: v1\nkind: Service\nmetadata:\n  name: {name}\n" for name in NAMES)
MATCHES = [
    {"name": ["a", "z"]},
    {"name": "b", "kind": "Pod"},
    {"name": ["y", "web-*"]},
    {"where": "resource.metadata.name == 'c'"},
]


@pytest.mark.parametrize("padding", [0, 50])
@pytest.mark.parametrize(("key", "selected"), [("match", ["a", "c", "web-1"]), ("exclude", ["b", "other"])])
def test_the_length_of_the_list_does_not_matter(padding, key, selected):
    matches = [*({"name": f"unused-{number}"} for number in range(padding)), *MATCHES]
    step = {"labels": {"set": {"a": "b"}}, key: matches, "expect": "any"}
    resources = read(postrender.render(STREAM, {"steps": [step]}))
    assert [one["metadata"]["name"] for one in resources if "labels" in one["metadata"]] == selected
