"""A name stays text in every format of check."""

import json
import os
import re
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import pytest
from markdown_it import MarkdownIt
from support import postrender
from test_findings import manifests

NAMES = [
    "plain",
    "a\n::error::b\r::stop-commands::c",
    "a\n```\n# b",
    "````<img src=x>*b* [c](d) &amp; | \\",
    'a"] --> b["c %% ; #35;',
    "100%0A, {0}",
]
each_name = pytest.mark.parametrize("name", NAMES, ids=range(len(NAMES)))


def report(name, format, tmp_path, file="a b,c.yaml"):
    """Of a cycle in which the webhook and its backend have this name."""
    text = manifests("gate service backend")
    for old in ('"gate.example.com"', '"backend"', '"config"'):
        text = text.replace(old, json.dumps(name))
    (tmp_path / file).write_text(text)
    return postrender("check", "-f", file, "--format", format, cwd=tmp_path, status=1).stdout


@each_name
def test_markdown_has_only_our_own_structure(name, tmp_path):
    def structure(text):
        html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
        return re.findall("<[^>]*>", html)

    text = report(name, "markdown", tmp_path)
    assert structure(text) == structure(report("plain", "markdown", tmp_path))
    (diagram,) = [token.content for token in MarkdownIt().parse(text) if token.info == "mermaid"]
    label = r'''"(?:[\w ./,'-]|#[0-9]+;)*"'''
    assert re.fullmatch(rf"flowchart TD\n(  n\d\[{label}\]\n)+(  n\d -->\|{label}\| n\d\n)+", diagram)


@each_name
def test_github_gets_one_command_for_a_finding(name, tmp_path):
    (line,) = report(name, "github", tmp_path).splitlines()
    found = re.fullmatch(r"::error file=a b%2Cc.yaml,line=2,title=([^:,]*)::(.*)", line)
    assert unquote(found[1]).endswith(name.replace("\n", "\\n").replace("\r", "\\r"))
    assert "%0Afix: " in found[2]


@each_name
def test_no_name_starts_a_line_of_text(name, tmp_path):
    assert len(report(name, "text", tmp_path).splitlines()) == len(report("plain", "text", tmp_path).splitlines())


def test_sarif_points_to_the_rule_and_the_place(tmp_path):
    (run,) = json.loads(report("[a](b)", "sarif", tmp_path))["runs"]
    (result,) = run["results"]
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert result["level"] == "error"
    assert "[a](b)" not in result["message"]["text"]
    place = {"artifactLocation": {"uri": "a%20b%2Cc.yaml"}, "region": {"startLine": 2}}
    assert result["locations"][0]["physicalLocation"] == place


def test_sarif_fits_its_schema(tmp_path):
    if "SARIF_SCHEMA" not in os.environ:
        pytest.skip("set SARIF_SCHEMA to the path of OASIS's sarif-schema-2.1.0.json")
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text(encoding="utf-8"))
    piped = [postrender("check", "--format=sarif", stdin=manifests(name)).stdout for name in ("web", "plain-agent")]
    for text in [*piped, *(report(name, "sarif", tmp_path) for name in NAMES)]:
        jsonschema.validate(json.loads(text), schema, format_checker=jsonschema.FormatChecker())


@pytest.mark.parametrize("format", ["text", "json", "markdown", "sarif", "github"])
def test_a_changed_secret_shows_its_key_and_no_value(format, tmp_path):
    secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, immutable: true, stringData: {key: %s}}"
    (tmp_path / "live.yaml").write_text(secret % "hunter2old")
    done = postrender(
        "check", "--format", format, "--context", tmp_path / "live.yaml", stdin=secret % "hunter2new", status=1
    )
    assert "data.key" in done.stdout
    assert not re.search("hunter2|aHVudGVy", done.stdout + done.stderr)
