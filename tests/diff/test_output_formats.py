"""What every row of the table of formats must do."""

import pytest
from support import ROOT, postrender

from postrender.diff.output_formats import FORMATS

SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {key: hush-hush}}\n"


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_shows_a_change_and_no_secret_value(name):
    step = "labels: {set: {team: network}}"
    output = postrender("diff", "--format", name, "--exit-code", "-e", step, stdin=SECRET, status=1).stdout
    assert "network" in output
    assert "hush" not in output
    assert "~" not in output  # a mask's tag


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_is_documented(name):
    assert f"`--format {name}`" in (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
