"""The shortcuts of the validation change no result, and no data makes it fail."""

import sys
from importlib import import_module
from random import Random

import pytest
from mistakes import corpus_resources, listed_edits, make_edit, own_resources
from support import ROOT, call, environment

from postrender.data.access import peek
from postrender.kube._generated.api_types import RECORDS
from postrender.kube.field_types import Field
from postrender.kube.resource import Resource
from postrender.kube.validation import rules
from postrender.kube.validation.changed_fields import find_new_problems, find_problems
from postrender.kube.validation.custom_resources import find_schema_problems
from postrender.kube.validation.problem import without_old


def resource(data):
    return Resource(data["apiVersion"], data["kind"], data)


def check_shortcut(before, after):
    everything = without_old(find_problems(resource(after)), after, find_problems(resource(before)), before)
    assert sorted(find_new_problems(resource(after), before), key=str) == sorted(everything, key=str), (before, after)
    return everything


def test_the_areas_name_the_records_of_their_modules():
    files = (ROOT / "postrender/kube/validation/rules").glob("*_rules.py")
    modules = {file.stem: import_module(f"{rules.__name__}.{file.stem}") for file in files}
    assert {area: list(module.RULES) for area, module in modules.items()} == {
        area: records.split() for area, records in rules.AREAS.items()
    }


def test_rules_read_only_fields_that_exist():
    for record in " ".join(rules.AREAS.values()).split():
        assert record in RECORDS
        for path in (path for rule in rules.rules_for(record, frozenset([rules.WHOLE])) for path in rule.fields):
            field = Field(record)
            for key in path.split("."):
                field = field.child(0) if field.is_list else field
                assert key in field.members or not field.members, f"{record} has no {path}"
                field = field.child(key)


def test_checking_what_differs_equals_checking_everything():
    """After several edits, so that the earlier version has faults too. Undoing an edit is one more."""
    random, found = Random(1), 0
    for before in own_resources() * 4:
        for _ in range(3):
            after = make_edit(before, random)
            found += len(check_shortcut(before, after)) + len(check_shortcut(after, before))
            before = after
    assert found > 100


def test_each_rule_names_the_fields_that_it_reads():
    workload_and_others = [data for data in own_resources() if data["kind"] not in ("Pod", "CronJob", "DaemonSet")]
    edits = [pair for pairs in listed_edits(workload_and_others) for pair in pairs]
    for before, after in Random(1).sample(edits, 150):
        check_shortcut(before, after)


@pytest.mark.slow
def test_the_real_charts_raise_no_false_alarm_when_judged_whole():
    resources = [resource(data) for data in corpus_resources()]
    crds = {(peek(crd.data, "spec", "group"), peek(crd.data, "spec", "names", "kind")): crd.data for crd in resources}
    problems = []
    for each in resources:
        problems += [problem for problem in find_problems(each) if problem.path != ("apiVersion",)]
        if crd := crds.get((each.group, each.kind)):
            problems += find_schema_problems(each, None, crd)
    assert len(resources) > 500
    # One chart gives a Service a name that is too long.
    assert [(problem.path, len(problem.value) > 63) for problem in problems] == [(("metadata", "name"), True)]


def test_a_toleration_imports_only_the_rules_on_its_way():
    stdin = "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a}, spec: {template: {spec: {tolerations: []}}}}"
    script = (
        "import sys, postrender; postrender.render(sys.stdin.read(), 'daemonsets-tolerate-all');"
        "print(*sorted(name.rpartition('.')[2] for name in sys.modules if name.endswith('_rules')))"
    )
    imported = call(sys.executable, "-c", script, stdin=stdin, env=environment()).stdout.split()
    assert imported == ["pod_rules", "toleration_rules", "workload_rules"]
