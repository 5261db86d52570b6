"""The corners of RFC 6902 and RFC 7386, on documents of any shape."""

import json

import pytest
from support import read

import postrender
from postrender.data.values import same

FAILS = object()


def op(name, path, value=FAILS, source=None):
    return {"op": name, "path": path} | ({} if value is FAILS else {"value": value}) | {"from": source}


def patched(document, **patch):
    resource = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"d": json.dumps(document)}}
    output = postrender.render(json.dumps(resource), {"steps": [{"patch": {"within": "data.d", **patch}}]})
    return json.loads(read(output)[0]["data"]["d"])


@pytest.mark.parametrize(
    ("document", "operations", "wanted"),
    [
        ({"a": 1}, [], {"a": 1}),
        ({}, [op("add", "", [])], []),
        ([1], [op("replace", "", "text")], "text"),
        ("text", [op("replace", "", {"a": None})], {"a": None}),
        ({"a": 1}, [op("replace", "", None)], None),
        ({"a": 1}, [op("copy", "/b", source="")], {"a": 1, "b": {"a": 1}}),
        ({"a": {"b": 1}}, [op("move", "", source="/a")], {"b": 1}),
        ({"a": None}, [op("test", "/a", None), op("move", "/b", source="/a")], {"b": None}),
        ({"a": 1}, [op("move", "/a", source="/a")], {"a": 1}),
        ([1, 2, 3], [op("move", "/2", source="/0")], [2, 3, 1]),
        ([1], [op("add", "/-", [2]), op("add", "/2", 3)], [1, [2], 3]),
        ({"-": 1, "": 2, "01": 3}, [op("replace", "/-", 4), op("remove", "/"), op("remove", "/01")], {"-": 4}),
        ({"~1": 1, "/": 2}, [op("remove", "/~01")], {"/": 2}),
        ({"a": [1]}, [op("copy", "/b", source="/a"), op("add", "/b/-", 2)], {"a": [1], "b": [1, 2]}),
        ({"a": 1}, [op("test", "/a", 1.0)], {"a": 1}),
        ({"a": [1]}, [op("test", "/a", [True])], FAILS),
        ({"a": 1}, [op("test", "/a", "1")], FAILS),
        ({}, [op("test", "/a", None)], FAILS),
        ([1, 2], [op("test", "/01", 2)], FAILS),
        ([1, 2], [op("remove", "/-1")], FAILS),
        ([1, 2], [op("remove", "/-")], FAILS),
        ([1, 2], [op("move", "/2", source="/0")], FAILS),
        ([1], [op("add", "/2", 2)], FAILS),
        ([1], [op("add", "/1e0", 2)], FAILS),
        ({"a": "text"}, [op("test", "/a/0", "t")], FAILS),
        ({"a": {}}, [op("move", "/a/b", source="/a")], FAILS),
        ({}, [op("replace", "/a", 1)], FAILS),
        ({}, [op("add", "/a")], FAILS),
        ({}, [op("add", "/~2", 1)], FAILS),
        ({}, [op("add", None, 1)], FAILS),
        ({"a": 1}, [op("copy", "/b")], FAILS),
        ({"metadata": {}}, [op("add", "/metadata/annotations/a", "b")], FAILS),
    ],
)
def test_operations(document, operations, wanted):
    if wanted is FAILS:
        with pytest.raises(postrender.Error, match="operation 1"):
            patched(document, json=operations)
    else:
        assert same(patched(document, json=operations), wanted)


@pytest.mark.parametrize(
    ("document", "patch", "wanted"),
    [
        ({"a": None}, {"b": {"c": {"d": None}}}, {"a": None, "b": {"c": {}}}),
        ([1], {"a": [{"b": None}], "c": None}, {"a": [{"b": None}]}),
        ({"a": 1}, [2], [2]),
        ({"a": 1}, None, None),
    ],
)
def test_merge_patches(document, patch, wanted):
    assert same(patched(document, merge=patch), wanted)
