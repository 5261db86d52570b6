"""What a new rule or output format can rely on."""

import sys
from pathlib import Path

import pytest
import yaml

from postrender.checks import rules
from postrender.checks.context import CheckContext
from postrender.checks.formats.text_report import as_text
from postrender.checks.inputs import is_workload
from postrender.checks.runner import RULES, load_rules, run_rules
from postrender.engine.document import read_documents
from postrender.kube.resource import resources_in
from postrender.kube.run_context import RunContext

TABLE = yaml.safe_load(Path(__file__).with_name("findings.yaml").read_text(encoding="utf-8"))
NEW_RULE = '''"""A Secret."""
from postrender.checks.finding import Finding
SEVERITY = "warning"
KINDS = ["Secret"]
def find(context):
    for manifest in context.stream:
        yield Finding(manifest, "it is a Secret", manual_steps=("seal it",))
'''


def findings_of(rule, stream, saved, kinds):
    context = CheckContext(resources_in(stream), resources_in(saved), kinds=kinds)
    return as_text(run_rules([rule], context, lambda warning: None))


def test_a_new_file_is_a_new_rule(tmp_path, monkeypatch):
    (tmp_path / "plain_secret.py").write_text(NEW_RULE)
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(tmp_path)])
    loaded = load_rules()
    del sys.modules["postrender.checks.rules.plain_secret"]
    assert list(loaded) == [*RULES, "plain-secret"]

    rule = loaded["plain-secret"]
    stream = [{"apiVersion": "v1", "kind": kind, "metadata": {"name": "a"}} for kind in ("Secret", "Service")]
    assert findings_of(rule, stream, [], rule.kinds).splitlines() == [
        "<input>: warning: Secret a [plain-secret]",
        "  it is a Secret",
        "    1. seal it",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_rule_declares_all_the_kinds_that_it_reads(rule):
    for case in TABLE["cases"]:
        stream = [TABLE["objects"][name] for name in case["stream"].split()]
        saved = [TABLE["objects"][name] for name in case.get("context", "").split()]
        with_every_kind = findings_of(rule, stream, saved, [lambda resource: True])
        assert findings_of(rule, stream, saved, rule.kinds) == with_every_kind, case["name"]


def test_only_declared_kinds_and_their_crds_are_parsed():
    crd = (
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: {}.example.com\n"
        "spec:\n  scope: Cluster\n  names:\n    kind: {}\n"
    )
    texts = [
        crd.format("gadgets", "Gadget"),
        crd.format("policies", "Policy"),
        "apiVersion: example.com/v1\nkind: Policy\nmetadata:\n  name: a\n",
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  containers: b\n",
        "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n",
    ]
    documents = list(read_documents(["---\n".join(texts).encode()]))
    for document in documents:
        document.open(RunContext())
    resources = [document.entries[0] for document in documents]
    context = CheckContext(resources, kinds=["Policy", is_workload])
    assert [manifest.namespace for manifest in context.stream] == [""]
    assert [document.text.is_parsed for document in documents] == [False, True, True, False, False]


@pytest.mark.parametrize("crd_is_saved", [True, False])
def test_a_saved_object_gets_its_scope_from_a_crd_on_either_side(crd_is_saved):
    crd = {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "fleets.example.com"},
        "spec": {"scope": "Cluster", "names": {"kind": "Fleet"}},
    }
    fleet = {"apiVersion": "example.com/v1", "kind": "Fleet", "metadata": {"name": "a", "namespace": "ignored"}}
    stream, saved = ([], [fleet, crd]) if crd_is_saved else ([crd], [fleet])
    context = CheckContext(resources_in(stream), resources_in(saved), kinds=["Fleet"])
    assert [manifest.namespace for manifest in context.saved] == [""]
