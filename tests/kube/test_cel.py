"""Our CEL, against Google's. Where ours gives an answer, it must be the same, whatever the unknown fields hold."""

import random

import pytest

from postrender.kube.cel.cel_evaluation import ABSENT, PartlyKnown, decide

KNOWN = {"name": "kube-web", "groups": ["a", "system:nodes"], "labels": {"app": "web", "x/y": ""}, "count": 2}
VARIABLES = {"object": PartlyKnown(**KNOWN, gone=ABSENT), "oldObject": None}
DECIDED = {
    "object.name in ['a', \"kube-web\",]": True,
    "!object.name.startsWith('kube-') || object.name.endsWith('web')": True,
    "object.name.matches(r'^kube-\\w+$') && !object.name.contains('\\n')": True,
    "'system:nodes' in object.groups": True,
    "object.groups.exists(g, g.split(':')[0] == 'system')": True,
    "object.groups.all(g, size(g) > 1)": False,
    "object.groups.exists_one(g, g != '')": False,
    "object.groups.filter(g, g == 'a').map(g, g + 'b') == ['ab']": True,
    "object.labels.exists(key, object.labels[key] == 'WEB'.lowerAscii())": True,
    "has(object.labels.app) && !has(object.labels.other) && !has(object.gone)": True,
    "'x/y' in object.labels ? object.labels['x/y'] == '' : false": True,
    "object.?gone.?a.orValue('none') == 'none' && object.labels[?'app'].hasValue()": True,
    "object.?labels.app.value() == {'a': 'web'}.a": True,
    "oldObject == null && object != null  // a creation": True,
    "object.count - 3 <= -1 && object.groups.size() >= 2": True,
    "object.count == '2' || true == 1": False,
    "object.other == 'a' && object.name == 'a'": False,
    "object.labels.missing == 'a' || true": True,
}
UNDECIDED = [
    "has(object.other)",
    "'other' in object",
    "object.?other.orValue('') == ''",
    "size(object) == 4",
    "object.other == 'a' && true",
    "object.labels.missing == 'a'",
    "authorizer.group('').check('get').allowed()",
    "object.name",
    "object.name.matches('(')",
    "object.count == 2.0",
    *("", "(", "'a", "a b", "[,]", "has(1)", "object.", "object.groups.all()", "'\\u0041' == 'A'"),
    pytest.param("(" * 5000 + "true" + ")" * 5000, id="deep"),
    pytest.param("object.groups.all(g, " * 30 + "true" + ")" * 30, id="long"),
]
ATOMS = [
    *("object.name", "object.groups", "object.labels", "object.count", "object.gone", "object.other", "oldObject"),
    *("'a'", "'app'", "'web'", "''", "0", "2", "true", "false", "null", "['a', 'web']", "has(object.other)"),
]
FORMS = [
    *(f"(%s {sign} %s)" for sign in ("&&", "||", "==", "!=", "in", "+", "<")),
    *("%s || %s && %s", "!(%s)", "(%s ? %s : %s)", "size(%s)", "(%s)[%s]", "(%s)[?%s].orValue(%s)", "has((%s).app)"),
    *("(%s).exists(x, x == %s)", "(%s).all(x, %s)", "(%s).startsWith(%s)", "(%s).contains(%s)"),
]


@pytest.fixture(scope="module")
def google():
    cel = pytest.importorskip("cel_expr_python.cel")
    from cel_expr_python.ext import ext_optional, ext_strings

    extensions = [ext_optional.ExtOptional(), ext_strings.ExtStrings()]
    environment = cel.NewEnv(variables=dict.fromkeys(VARIABLES, cel.Type.DYN), extensions=extensions)

    def results(expression):
        program = environment.compile(expression, disable_check=True)
        return [program.eval(data={"object": KNOWN | more, "oldObject": None}).value() for more in ({}, {"other": "a"})]

    return results


@pytest.mark.parametrize("expression", DECIDED)
def test_a_common_condition_is_decided(expression):
    assert decide(expression, VARIABLES) is DECIDED[expression]


@pytest.mark.parametrize("expression", UNDECIDED)
def test_the_unknown_and_the_malformed_stay_undecided(expression):
    assert decide(expression, VARIABLES) is None


@pytest.mark.slow
def test_every_answer_is_googles_too(google):
    chance = random.Random(1)

    def generate(depth):
        if depth == 0 or chance.random() < 0.2:
            return chance.choice(ATOMS)
        form = chance.choice(FORMS)
        return form % tuple(generate(depth - 1) for _ in range(form.count("%s")))

    answers = {text: decide(text, VARIABLES) for text in [*DECIDED, *(generate(depth) for depth in (1, 2) * 3000)]}
    decided = {text: answer for text, answer in answers.items() if answer is not None}
    assert len(decided) > 200
    assert [text for text, answer in decided.items() if google(text) != [answer, answer]] == []
