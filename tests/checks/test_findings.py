import json
from pathlib import Path

import pytest
from support import CORPUS, corpus, postrender, read, text_of

from postrender.checks.runner import RULES

TABLE = {"objects": {}, "cases": []}
for file in sorted(Path(__file__).parent.glob("*findings.yaml")):
    (part,) = read(file.read_text(encoding="utf-8"))
    assert not part["objects"].keys() & TABLE["objects"].keys()
    TABLE["objects"] |= part["objects"]
    TABLE["cases"] += part["cases"]


def manifests(names):
    return text_of(TABLE["objects"][name] for name in names.split())


def summary(findings):
    return [f"{finding['rule']} {finding['name']}" for finding in findings]


def check(text, *args, **options):
    done = postrender("check", "--format=json", *args, stdin=text, status=None, **options)
    assert done.stdout, done.stderr
    findings = json.loads(done.stdout)
    assert done.returncode == any(finding["severity"] == "error" for finding in findings)
    return findings


def input_of(case, tmp_path):
    args = list(case.get("args", []))
    if "context" in case:
        (tmp_path / "context.yaml").write_text(manifests(case["context"]))
        args += ["--context", tmp_path / "context.yaml"]
    return manifests(case["stream"]), args


@pytest.mark.parametrize("case", TABLE["cases"], ids=lambda case: case["name"])
def test_the_findings_appear(case, tmp_path):
    text, args = input_of(case, tmp_path)
    findings = check(text, *args)
    assert summary(findings) == case["finds"]
    assert case.get("says", "") in "".join(finding["message"] for finding in findings)
    assert summary(finding for finding in findings if finding["fix"] is None) == case.get("stays", [])


@pytest.mark.slow
@pytest.mark.parametrize("case", [case for case in TABLE["cases"] if case["finds"]], ids=lambda case: case["name"])
def test_the_fix_clears_the_findings(case, tmp_path):
    text, args = input_of(case, tmp_path)
    fixes = tmp_path / "fixes.yaml"
    fixes.write_text(postrender("check", "--fix", *args, stdin=text).stdout)
    fixed = postrender("-p", fixes, stdin=text).stdout
    assert summary(check(fixed, *args)) == case.get("stays", [])
    assert manifests(case.get("spares", "")) in fixed
    assert postrender("-p", fixes, stdin=fixed).stdout == fixed


@pytest.mark.parametrize(("directory", "finds"), [("templates", ["release-order w"]), ("crds", [])])
def test_a_custom_resource_needs_its_crd_to_come_before_the_templates(directory, finds):
    definition = manifests("widget-kind").replace("\n", f"\n# Source: ops/{directory}/kind.yaml\n", 1)
    assert summary(check(definition + manifests("widget"))) == finds


def test_every_rule_has_a_case():
    assert {found.split()[0] for case in TABLE["cases"] for found in case["finds"]} == set(RULES)


def test_a_fix_changes_only_the_spelling_of_flags(tmp_path):
    text = manifests("dashed repeated joining")
    (tmp_path / "fixes.yaml").write_text(postrender("check", "--fix", stdin=text).stdout)
    dashed, repeated, joining = read(postrender("-p", tmp_path / "fixes.yaml", stdin=text).stdout)
    flags = dashed["spec"]["kubeadmConfigSpec"]["clusterConfiguration"]["apiServer"]["extraArgs"]
    assert flags == {"v": "2", "profiling": "false", "text": "${{ x }}"}
    assert repeated["apiServer"]["extraArgs"] == [{"name": "issuer", "value": value} for value in "ab"]
    assert list(joining["spec"]["kubeadmConfigSpec"]) == ["joinConfiguration"]


@pytest.mark.parametrize("name", CORPUS)
def test_a_healthy_chart_has_no_error_even_as_its_own_context(name, tmp_path):
    (tmp_path / name).write_text(corpus(name), encoding="utf-8")
    assert {finding["rule"] for finding in check(corpus(name), "--context", tmp_path / name)} <= {
        "daemonset-taints",
        "drain-block",
    }
