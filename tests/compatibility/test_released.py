"""What worked in the release, commit 6584e93, still gives the same result. See CONTRIBUTING.md before you edit."""

import hashlib
import json

import jsonpatch
import pytest
from released_calls import HERE, documents, load_calls, load_results, run_call

# A call with a plugin needs a process of its own.
CALLS = [
    pytest.param(line, released, id=line, marks=[pytest.mark.slow] if "$PLUGINS" in line else [])
    for line, released in zip(load_calls(), load_results(), strict=True)
]


def as_text(data):
    """In a form in which 1 is not true, and the order of keys does not count."""
    return json.dumps(data, indent=1, sort_keys=True)


def contains(entry, released):
    """Whether a JSON object has the released members. It may have more."""
    return all(key in entry and as_text(entry[key]) == as_text(value) for key, value in released.items())


@pytest.mark.parametrize(("line", "released"), CALLS)
def test_a_released_call_gives_the_same_result(line, released, tmp_path):
    result, stdin = run_call(line, tmp_path)
    assert result["status"] == released["status"]
    assert result.keys() == released.keys()
    for key, expected in released.items():
        if key == "changes":
            # Several patches can describe one change, so their effects are compared.
            before = documents(stdin)
            assert as_text(jsonpatch.apply_patch(before, result[key])) == as_text(
                jsonpatch.apply_patch(before, expected)
            )
        elif key == "json" and line.startswith("postrender check"):
            for finding in expected:  # a later release may find more
                assert any(contains(found, finding) for found in result[key]), f"{finding} is not in {result[key]}"
        elif key == "json" and line.startswith("postrender diff"):
            for entry, released_entry in zip(result[key], expected, strict=True):
                assert contains(entry, released_entry), f"{entry} was {released_entry}"
        else:
            assert as_text(result[key]) == as_text(expected)


def test_the_example_plugin_is_the_released_file():
    """A formatter, or a renaming across the repository, must not bring it up to date."""
    digest = hashlib.sha256((HERE / "plugins/acme_sidecar.py").read_bytes()).hexdigest()
    assert digest == "f360fd1714b974f9c26cc4de516a90292cc369062a4d6ca5db97000bcaae7a63"
