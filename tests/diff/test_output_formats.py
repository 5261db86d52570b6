"""What every row of the table of formats must do."""

import re

import pytest
from support import ROOT, postrender

from postrender.diff.output_formats import FORMATS

SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {key: hush-hush}}\n"
TAG = re.compile("[0-9a-f]{16}")
# The copy in the name puts a mask into the headings as well.
CHANGE = "fields: {set: {stringData.key: hush-new, metadata.name: hush-new-copy}}"
FOR_READING = [["--format", name] for name, row in FORMATS.items() if not row.is_export]
FOR_READING += [["--format", name, "--stat"] for name, row in FORMATS.items() if row.has_stat]


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_shows_a_change_and_no_secret_value(name):
    step = "labels: {set: {team: network}}"
    output = postrender("diff", "--format", name, "--exit-code", "-e", step, stdin=SECRET, status=1).stdout
    assert "network" in output
    assert "hush" not in output and not TAG.search(output)


@pytest.mark.parametrize("flags", FOR_READING, ids=" ".join)
@pytest.mark.parametrize("against", [[], ["--against", "old.yaml"]], ids=["input", "earlier render"])
def test_a_changed_secret_value_is_shown_as_a_mask(tmp_path, flags, against):
    (tmp_path / "old.yaml").write_text(SECRET.replace("name: db", "name: hush-new-copy"))
    done = postrender("diff", *flags, *against, "-e", CHANGE, stdin=SECRET, cwd=tmp_path)
    assert ("field" if "--stat" in flags else "*** (after)") in done.stdout
    assert "hush-hush" not in done.stdout and not TAG.search(done.stdout)
    assert against or "hush" not in done.stdout


@pytest.mark.parametrize("name", [name for name, row in FORMATS.items() if row.is_export])
def test_an_export_refuses_a_changed_secret_value(name):
    done = postrender("diff", "--format", name, "-e", CHANGE, stdin=SECRET, status=1)
    assert not done.stdout and "a value of a Secret" in done.stderr
    assert "hush" not in done.stderr and not TAG.search(done.stderr)


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_is_documented(name):
    assert f"`--format {name}`" in (ROOT / "docs/review.md").read_text(encoding="utf-8")
