"""Whatever shape a field has, the rules and the lock-out transforms give an answer or a clear error."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import text_of
from test_findings import TABLE

import postrender
from postrender.checks import report
from postrender.checks.context import CheckContext
from postrender.checks.fix_profile import as_profile
from postrender.checks.runner import RULES, needed_kinds, run_rules
from postrender.data.values import copy
from postrender.engine.document import read_documents
from postrender.kube.run_context import RunContext

ODD_VALUES = [None, "", "x", 1, True, [], [None], ["x"], [[]], [{}], {}, {"x": None}, {"x": {}}]
RELEASES = [
    {
        "apiVersion": "helm.cattle.io/v1",
        "kind": "HelmChart",
        "spec": {
            "chart": "cilium",
            "valuesContent": "a: 1",
            "values": {"operator": {"extraArgs": []}},
            "set": {"b": 1},
        },
    },
    {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Application",
        "spec": {"sources": [{"chart": "cilium", "helm": {"values": "", "parameters": [{"name": "a", "value": "1"}]}}]},
    },
]
STEPS = [
    {"profile": "cilium-no-taints"},
    {"helmValues": {"merge": {"a": {"b": 1}}}},
    {"kubeadmArgs": {"component": ["apiServer", "kubelet", "etcd"], "set": "--v=1", "remove": "--issuer=a"}},
    {"avoidWebhook": {"name": "*", "suffix": "-own"}},
    {"webhook": {"exemptNamespaces": "a", "exemptLabel": "skip=yes"}},
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def opened(objects):
    for document in read_documents([text_of(objects).encode()]):
        document.open(RunContext())
        yield from document.entries


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.sampled_from(TABLE["cases"]), st.data())
def test_a_field_of_any_shape_breaks_nothing(case, data):
    stream, context = ([copy(TABLE["objects"][n]) for n in case.get(key, "").split()] for key in ("stream", "context"))
    releases = copy(RELEASES)
    for objects in (stream + context, releases):
        parent, key = data.draw(st.sampled_from([place for one in objects for place in places(one)]))
        parent[key] = copy(data.draw(st.sampled_from(ODD_VALUES)))

    with suppress(postrender.Error):
        checked = CheckContext(opened(stream), opened(context), kinds=needed_kinds(RULES.values()))
        findings = run_rules(RULES.values(), checked, lambda warning: None)
        assert len(json.loads(report.format_findings(findings, "json"))) == len(findings)
        assert as_profile(findings, in_json=False).startswith("steps:")
    for step in STEPS:
        try:
            postrender.render(text_of(stream + context + releases), {"steps": [{**step, "expect": "any"}]})
        except postrender.Error as error:
            assert error.status == 1 and "transform raised" not in str(error)
