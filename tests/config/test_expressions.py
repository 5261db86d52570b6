import pytest
from support import read

import postrender

POD = """\
apiVersion: v1
kind: Pod
metadata: {name: web, labels: {app: web, items: x}, annotations: null}
spec: {priority: 3, containers: [{name: a, image: "r/a:1"}, {name: b}]}
"""


def holds(condition):
    step = {"labels": {"set": {"hit": "1"}}, "match": {"where": condition}, "expect": "any"}
    return postrender.render(POD, {"steps": [step]}) != POD


def value(expression):
    step = {"annotations": {"set": {"value": "${{ " + expression + " }}"}}}
    return read(postrender.render(POD, {"steps": [step]}))[0]["metadata"]["annotations"]["value"]


@pytest.mark.parametrize(
    "condition",
    [
        "pod.spec.priority > 2 and pod.metadata.labels['app'] == 'web'",
        "not resource.a.b[0].c",
        "resource.a != 'x' and resource.a is not defined and resource.a is none",
        "'x' not in resource.metadata.annotations",
        "resource.metadata.labels.items == 'x'",
        "'app' in resource.metadata.labels.keys()",
        "pod.spec.containers | selectattr('image', 'glob', 'r/*')",
        "resource.metadata.name.startswith('w')",
        "resource.spec.replicas | default(1) == 1",
        "pod.spec.volumes | length == 0",
    ],
)
def test_true(condition):
    assert holds(condition)


@pytest.mark.parametrize(
    "condition",
    [
        "resource.a.b > 1 or resource.a.b <= 1 or resource.a + 1",
        "resource.a == resource.b",
        "resource.spec.values or resource.spec.keys or resource.metadata.name.upper",
        "'x' in resource.metadata.annotations or resource.a in 'text'",
        "resource.a.startswith('x')",
        "pod.spec.containers | selectattr('name', 'eq', 'c')",
        "pod.spec.containers | selectattr('resources.limits.cpu')",
        "pod.spec.containers[5].name",
        "resource.a | lower == 'x'",
    ],
)
def test_a_missing_field_is_false(condition):
    assert not holds(condition)


@pytest.mark.parametrize(
    "expression, text",
    [
        ("pod.spec.containers | map(attribute='name') | join(',')", "a,b"),
        ("pod.spec.containers[0].image.split(':')[-1]", "1"),
        ("resource.a.b.c | default('none')", "none"),
        ("pod.spec.priority * 2 + 1", "7"),
        ("'%s-%03d' | format(resource.kind, 7)", "Pod-007"),
        ("{'a': ['é', true]} | tojson", '{"a": ["é", true]}'),
        ("range(3) | sum", "3"),
        ("'a=' ~ true ~ ([false] | join) ~ ('%s' | format(true))", "a=truefalsetrue"),
    ],
)
def test_value(expression, text):
    assert value(expression) == text


@pytest.mark.parametrize(
    "expression, status, words",
    [
        ("resource.spec.nothing", 1, "no field 'nothing'"),
        ("[resource.nothing] | tojson", 1, "no field 'nothing'"),
        ("resource.spec", 1, "must be a string"),
        ("resouce.kind", 2, "did you mean 'resource'"),
        ("1 +", 2, "malformed"),
        ("1 / 0", 2, "divides by zero"),
        ("'a' | lowr", 2, "did you mean 'lower'"),
        ("resource.metadata.labels.clear()", 2, "unknown method"),
        ("resource.metadata.labels['clear']()", 1, "no field"),
        ("''.__class__", 2, "only read data"),
        ("resource['__class__']", 1, "only read data"),
        ("[1] | map(attribute='__class__') | first", 2, "only read data"),
        ("'a' | attr('__class__')", 2, "unknown filter"),
        ("'{0.__class__}'.format(1)", 2, "unknown method"),
        ("range ~ ''", 2, "can only be called"),
        ("lipsum(1)", 2, "unknown name"),
        ("self", 2, "unknown name"),
        ("vars", 2, "vars.NAME"),
        ("range(10**9) | list", 2, "too much"),
        ("9 ** 9 ** 9", 2, "too much"),
        ("((9 ** 70) ** 200) ** 200", 2, "too much"),
        ("'a' is glob('[' * 200000)", 2, "too much"),
        ("('a' * 3000000) is glob('*' ~ 'a?' * 300 ~ 'b*')", 2, "too much"),
        ("resource[resource.metadata.name]", 1, "no field of that name"),
        ("'a' * 10**10", 2, "too much"),
        ("[[['a' * 1000] * 1000] * 1000] | string", 2, "too much"),
        ("'%999999999d' % 1", 2, "too much"),
        ("'%*d' | format(999999999, 1)", 2, "too much"),
        ("('a' * 100000) | replace('a', 'a' * 100000)", 2, "too much"),
        ("('a' * 100000).replace('', 'a' * 100000)", 2, "too much"),
        ("range(100000) | join('a' * 100000)", 2, "too much"),
        ("('a' * 100000).join('a' * 100000)", 2, "too much"),
        ("range(100000) | select('in', range(100000)) | list", 2, "too much"),
        ("range(9999) | map('string') | map('replace', '1', 'x' * 99999) | list", 2, "too much"),
        ("range(9999) | map(attribute='a', default='x' * 999999) | list | string", 2, "too much"),
        ("(" * 3000 + "1" + ")" * 3000, 2, "too large"),
    ],
    ids=lambda argument: str(argument)[:50],
)
def test_refused(expression, status, words):
    with pytest.raises(postrender.Error) as caught:
        value(expression)
    assert words in str(caught.value)
    assert caught.value.status == status


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("'é\\n' | b64encode", "w6kK"),
        ("'w6\\nkK' | b64decode", "é\n"),
        ("true | b64encode | b64decode", "true"),
        ("'abc' | sha256", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
        ("{'b': ['no', 1, none], 'a': {}} | toyaml", 'a: {}\nb:\n- "no"\n- 1\n- null\n'),
        ("'v: 1.10' | fromyaml | toyaml", "v: 1.10\n"),
        ("('{\"a\": [2]}' | fromyaml).a[0] + 1", "3"),
        ("('a: 22:22' | fromyaml).a", "22:22"),
        ("' 3 ' | int", "3"),
        ("none | int", "0"),
        ("'many' | int(2)", "2"),
        ("'many' | int or 1", "1"),
    ],
)
def test_conversions(expression, text):
    assert value(expression) == text


def test_a_conversion_of_a_missing_field_is_missing():
    assert not holds("resource.a | b64encode or (resource.a | fromyaml).b or resource.a | sha256")


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("'hunter2!' | b64decode", "not base64"),
        ("'/w==' | b64decode", "not UTF-8"),
        ("resource.metadata | sha256", "sha256 needs text, but was given a map"),
        ("resource.a | b64encode", "no field 'a'"),
        ("[resource.a] | toyaml", "no field 'a'"),
        ("'a: [hunter2' | fromyaml", "fromyaml cannot read line"),
        ("'a: 1\\n---\\nb: 2' | fromyaml", "its text has 2"),
        ("'hunter2' | int", "no number"),
        ("[] | tojson(indent=2)", "tojson cannot take these arguments"),
        ("'a' | replace('a')", "it takes: old, new, count"),
        ("'a' | round", "round cannot work on a string"),
        ("1 | join", "join cannot work on a number"),
        ("'a'.split(1)", "split cannot work on a string, given a number"),
        ("'a' is versionbelow", "versionbelow cannot take these arguments"),
        ("'3' - 1", "cannot compute a string - a number"),
        ("'3' > 1", "| int"),
        ("[1] | map('hunter' ~ 2)", "no known filter or test"),
        ("range('3')", "whole numbers"),
    ],
)
def test_a_wrong_argument_is_explained_in_our_words(expression, words):
    with pytest.raises(postrender.Error) as raised:
        value(expression)
    assert words in str(raised.value)
    assert not any(word in str(raised.value) for word in ("hunter2", "lambda", "Error", "operand", "'str'"))
