"""A plain expression gives the same result, or the same error, with and without Jinja2."""

import random
import re

import pytest
import yaml
from support import ROOT

import postrender
from postrender.config.expressions import Expression, NotPlain
from postrender.config.plain_program import PlainProgram
from postrender.config.program import Program
from postrender.errors import Error

CONTAINERS = [{"name": "a", "image": "r/a:v1.13.0@x", "ports": [{"port": 80}]}, {"name": "b", "image": None}, {}]
POD = {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": CONTAINERS, "hostNetwork": True, "name": None}}
RESOURCE = {
    "apiVersion": "helm.cattle.io/v1",
    "kind": "HelmChart",
    "metadata": {"name": "a", "labels": {"a": "", "__a": 1, "split": "b"}},
    "spec": {"chart": "a", "version": "1.13.0", "replicas": 2, "huge": 2**300, "valuesContent": "a: {b: 1}"},
}
VARIABLES = {"text": "a", "zero": 0, "null": None, "names": ["a", "b"], "time": "2031-05-17T09:30:00Z"}

CONSTANTS = ["'a'", '"b"', "''", "'é'", "'1.14'", "0", "2", "true", "False", "none", "['a', 2]", "[none]"]
FIELDS = [
    *("resource", "resource.kind", "resource.spec.replicas", "resource.spec.version", "resource.spec.huge"),
    *("resource.metadata.labels", "resource.gone", "resource.gone.too", "pod.spec.name", "pod.spec.hostNetwork"),
    *("pod.spec.containers", "pod.spec.containers", "pod.spec.containers[0].image", "pod.spec.containers[0]"),
    *(f"vars.{name}" for name in VARIABLES),
]
# In these, X stands for an expression, C for a constant, P for a path and T for the name of a test.
FORMS = [
    *("X and X", "X or X", "not X", "(X)", "[X, X]", "X == X", "X != X", "X < X", "X >= X", "X in X", "X not in X"),
    *("X.name", "X.a", "X.__a", "X.split", "X[X]", "X[0]", "X.startswith(X)", "X.partition(':')", "X.split()"),
    *("X.join(X)", "X.replace(C, C)", "X.count(C)", "X.lower()", "X | default(X)", "X | default", "X | first"),
    *("X | length", "X | list", "X | charts", "X | charts(C)", "X | rfc3339", "X | rfc3339(X)", "X | selectattr(P)"),
    *("X | map(attribute=P)", "X | map(attribute=P, default=X)", "X | selectattr(P, 'T', X)", "X | rejectattr(P)"),
    *("X | selectattr(P, 'T')", "X | rejectattr(P, 'T', C)", "X is T", "X is not T", "X is T(X)", "X is not T(C)"),
]
PATHS = ["'name'", "'image'", "'ports.0.port'", "'values.a.b'", "'gone.too'", "'0'", "0", "none"]
TESTS = ["defined", "undefined", "none", "eq", "equalto", "ne", "in", "lt", "le", "gt", "ge", "glob", "versionbelow"]
STRAY = [*"()[],.|='\"\\~-\n", "is", "not", "in", "if", "1.5", "01", "1_0", "٣", "default=1", "attribute", "vars", "}}"]


def generate(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(FIELDS if rng.random() < 0.7 else CONSTANTS)
    choices = {"C": CONSTANTS, "P": PATHS, "T": TESTS}
    parts = []
    for letter in rng.choice(FORMS):
        if letter == "X":
            parts.append(generate(rng, depth - 1))
        else:
            parts.append(rng.choice(choices.get(letter, [letter])))
    return "".join(parts)


def damage(rng, source):
    position = rng.randrange(len(source) + 1)
    return source[:position] + rng.choice(["", *STRAY]) + source[position + rng.randrange(2) :]


def compare_expression(source, lenient):
    """Returns how many results were compared. Jinja2 must accept whatever the plain way accepts."""
    try:
        plain = PlainProgram(source, lenient)
    except NotPlain:
        return 0
    full = Program(source, lenient, is_value=not lenient)
    assert (plain.names, plain.variables, plain.files) == (full.names, full.variables, full.files), source
    compared = 0
    for names in ({"resource": RESOURCE, "pod": POD}, {"resource": RESOURCE}):
        try:
            result = plain.run(names, VARIABLES.__getitem__)
        except NotPlain:
            continue
        try:
            expected = full.run(names, VARIABLES.__getitem__)
        except Error as error:
            expected = error
        assert repr(result) == repr(expected), (source, lenient, list(names))
        compared += 1
    return compared


def compare(seed, count):
    rng = random.Random(seed)
    compared = 0
    for _ in range(count):
        source = generate(rng, rng.choice([1, 1, 2, 3]))
        if rng.random() < 0.2:
            source = damage(rng, source)
        compared += compare_expression(source, lenient=rng.random() < 0.6)
    return compared


def test_both_ways_agree():
    assert compare(seed=1, count=250) > 120


@pytest.mark.slow
def test_both_ways_agree_on_many_more():
    assert compare(seed=2, count=4000) > 2000


def test_what_comes_near_the_budget_is_left_to_the_sandbox():
    program = PlainProgram("vars.text.replace('a', vars.text)", lenient=False)
    assert program.run({}, lambda name: "aa") == "aaaa"
    with pytest.raises(NotPlain):
        program.run({}, lambda name: "a" * 2000)


SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hunter2-x}}\n"


@pytest.mark.parametrize(
    "source",
    [
        "resource.stringData.password",
        "resource.stringData.password.partition('-')[0]",
        "resource.stringData.password.upper()",
        "resource.metadata[resource.stringData.password]",
        "resource.stringData.password | rfc3339",
        "resource.stringData.password > 1",
        "resource.metadata.name",
    ],
)
def test_both_ways_keep_a_secret_out_of_messages(source, monkeypatch):
    def message():
        step = {"require": {"that": "false", "message": f"found ${{{{ {source} }}}}"}}
        with pytest.raises(Error) as raised:
            postrender.render(SECRET, {"steps": [step]})
        return str(raised.value)

    PlainProgram(source, lenient=False)
    plain = message()
    monkeypatch.setattr(Expression, "_plain_program", lambda self: None)
    assert plain == message()
    assert "hunter2" not in plain.lower()
    assert ("found db" in plain) == (source == "resource.metadata.name")


def expressions_in(data, key=""):
    if isinstance(data, dict):
        for child_key, child in data.items():
            yield from expressions_in(child, child_key)
    elif isinstance(data, list):
        for child in data:
            yield from expressions_in(child, key)
    elif key in ("where", "when", "that"):
        yield data
    elif isinstance(data, str):
        yield from re.findall(r"\$\{\{(.*?)\}\}", data)


def test_the_built_in_profiles_have_only_plain_expressions():
    profiles = [yaml.safe_load(path.read_bytes()) for path in (ROOT / "profiles").glob("*.yaml")]
    sources = list(expressions_in([profile["steps"] for profile in profiles]))
    assert len(sources) > 10
    for source in sources:
        PlainProgram(source, lenient=True)
