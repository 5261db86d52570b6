"""A `where` that needs a string in the pod spares other workloads their parse, and selects what it would after one."""

from unittest.mock import patch

import pytest
from support import outcome

from postrender.engine.body_text import BodyText
from postrender.engine.entry import Entry

POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n  - image: b\n    name: %s\n"
WEB = {"name": "web", "image": "b"}
BY_SELECTION = "pod.spec.containers | selectattr('name', 'eq', %s)"
FORMS = [BY_SELECTION, "pod.spec.containers[0].name == %s", "pod.spec.containers[0].name is eq(%s) and pod.spec"]
# A string in the expression, and a way to write it in YAML.
SPELLINGS = [
    ("'web'", "web"),
    ("'web'", '"w\\x65b"'),
    ("'web'", '"w\\\n      eb"'),
    ("'web'", "!!binary d2Vi"),
    ("'web'", "!<tag:yaml.org,2002:binary> d2Vi"),
    ("'a b'", "a\n      b"),
    ("'a b'", ">-\n      a\n      b"),
    ('"it\'s"', "'it''s'"),
    ("'é'", '"\\u00e9"'),
    ("''", "''"),
]


def marking(where, key="match"):
    return {"annotations": {"set": {"selected": "yes"}}, key: {"where": where}, "expect": "any"}


def is_selected(text, *steps):
    found = outcome(text, {"steps": list(steps)})
    with patch.object(Entry, "_may_have_value", return_value=True):
        assert found == outcome(text, {"steps": list(steps)})
    return "selected" in found[0]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("constant", "spelling"), SPELLINGS)
def test_a_value_is_found_however_it_is_spelt(form, constant, spelling):
    assert is_selected(POD % spelling, marking(form % constant))
    assert not is_selected(POD % spelling, marking(form % constant, "exclude"))


@pytest.mark.parametrize("form", FORMS)
def test_a_workload_without_the_value_is_not_parsed(form):
    with patch.object(BodyText, "_parse", side_effect=AssertionError):
        assert outcome(POD % "db", {"steps": [marking(form % "'web'")]}) == (POD % "db", [])


@pytest.mark.parametrize(
    "where",
    [
        "pod.spec.hostname == 'web' or pod.spec.containers",
        "not pod.spec.hostname == 'web'",
        "pod.spec.hostname != 'web'",
        "pod.spec.containers | rejectattr('name', 'eq', 'web')",
        "pod.spec.containers | selectattr('name', 'ne', 'web')",
        "pod.spec.containers | selectattr('name', 'eq', 'web') | length == 0",
        "pod.spec.hostname | default('web') == 'web'",
        "pod.spec.containers[0].name.upper() == 'DB'",
    ],
)
def test_these_hold_without_the_value(where):
    assert is_selected(POD % "db", marking(where))


@pytest.mark.parametrize("between", [[], [{"rename": {"prefix": "new-"}}]])
def test_a_value_that_an_earlier_step_wrote_is_found(between):
    setting = {"fields": {"set": {"spec.containers[0].name": "web"}}}
    assert is_selected(POD % "db", setting, *between, marking(BY_SELECTION % "'web'"))


def test_a_workload_without_the_value_still_gets_the_syntax_check():
    assert outcome(POD % "a: b", {"steps": [marking(BY_SELECTION % "'web'")]})[0] == "failed"


@pytest.mark.parametrize("between", [[], [{"rename": {"prefix": "new-"}}]])
def test_a_value_in_an_added_resource_is_found(between):
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "b"}, "spec": {"containers": [WEB]}}
    assert is_selected(POD % "db", {"add": {"resources": [pod]}}, *between, marking(BY_SELECTION % "'web'"))


@pytest.mark.parametrize(
    "where",
    [
        "pod.spec.hostname is eq('web', default=1)",
        "pod.spec.__x == 'web'",
        "pod.spec.hostNetwork | selectattr('name', 'eq', 'web')",
        "pod.spec.containers | selectattr('name', 'eq', 'web', default=1)",
        "pod.spec.hostNetwork | length and pod.spec.hostname == 'web'",
    ],
)
def test_a_wrong_expression_fails_without_the_value(where):
    assert outcome(POD % "db" + "  hostNetwork: true\n", {"steps": [marking(where)]})[0] == "failed"


def test_a_wrong_pod_path_fails_without_the_value():
    text = "apiVersion: a.example/v1\nkind: A\nmetadata:\n  name: a\nspec:\n  pools: [a]\n"
    profile = {"podPaths": [{"kind": "A", "path": "spec.pools"}], "steps": [marking(BY_SELECTION % "'web'")]}
    assert "must be a pod template" in outcome(text, profile)[1]
