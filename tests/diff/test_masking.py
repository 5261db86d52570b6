"""No format of `diff` shows a value of a Secret, and each still shows that one changed."""

import base64
import json
import random

import pytest
from styled import Writer
from support import postrender

from postrender.diff import json_format, text_format
from postrender.diff.compare import Comparison
from postrender.diff.output_formats import OutputOptions
from postrender.engine.document import read_documents
from postrender.engine.loader import Profile
from postrender.engine.run import Run

HEAD = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n"
LIST = "apiVersion: v1\nkind: List\nitems:\n"
# Every secret value has "hush" in it, and every input has one at stringData.key.
INPUTS = {
    "block": HEAD + "stringData:\n  key: hush\n  other: 'hush 2'\n",
    "flow": '{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {key: hush, other: "hush\\n"}}',
    "JSON": '{"apiVersion":"v1","kind":"Secret","metadata":{"name":"db"},"stringData":{"key":"hush\\ud83d\\ude42"}}',
    "CRLF": (HEAD + "stringData:\n  key: |\n    hush\n    hush\n").replace("\n", "\r\n"),
    "literal": HEAD + "stringData:\n  key: |+\n    hush\n    # hush\n    a: hush\n\n  other: >-\n    hush",
    "many lines": HEAD + 'stringData:\n  key: hush\n    hush\n  other:\n    "hush\n\n    hush"\n',
    "tags": HEAD + "stringData:\n  key: !!str &a hush\n  other: !hush\n  ? third\n  : *a\n",
    "anchor in a label": HEAD + "  labels: {copy: &a hush}\nstringData:\n  key: *a\n",
    "anchor on a key": HEAD + "  labels: {&a hush: x}\nstringData:\n  key: *a\n",
    "alias in a label": "stringData:\n  key: &a hush\n" + HEAD + "  labels: {copy: *a}\n",
    "aliased map": HEAD + "  labels: &a {key: hush}\nstringData: *a\n",
    "merged values": HEAD + "  labels: &a {key: hush}\nstringData:\n  <<: [*a]\n  other: hush2\n",
    "merged field": HEAD + "<<: {stringData: {key: hush}}\n",
    "duplicate keys": HEAD + "stringData: {old: hush1}\nstringData:\n  key: hush2\n  key: hush3\n",
    "escaped names": 'apiVersion: v1\nkind: "Secr\\x65t"\nmetadata: {name: db}\n"string\\x44ata": {key: hush}\n',
    "misspelt field": HEAD + "stringdata: {key: hush1}\ndata: [hush2]\nstringData: {key: hush3}\n",
    "last applied": HEAD + "  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: |\n"
    '      {"data": {"key": "hush-older"}}\nstringData: {key: hush}\n',
    "copy in an annotation": HEAD + "  annotations: {url: 'db://me:hush-hush@db'}\nstringData: {key: hush-hush}\n",
    "copy in a comment": HEAD + "data:\n  pin: aHVzaC1waW4=  # hush-pin\nstringData: {key: hush}\n",
    "password as an anchor": HEAD + "stringData:\n  other: &hush\n  third: &hush2 hush3\n  key: hush4\n",
    "password as an alias": HEAD + "  labels: {a: &hush b}\nstringData:\n  key: hush1\n  other: *hush\n",
    "password as a comment": HEAD + "stringData: #hush\n  key: hush1 #hush\n  other: #hush\n#hush\ntype: Opaque\n",
    "password as a key": HEAD + "stringData:\n  key: hush1\n  other: {hush}\n  third: [{hush: x}]\n  4: {hush,hush2}\n",
    "comma in a password": HEAD + "stringData: {other: hush1,hush2, key: hush3,hush4}\n",
    "anchor without a value": HEAD + "stringData:\n  other: &hush\n  third: *hush\n  4: {hush1}\n  key: hush2\n",
    "password as a tag": HEAD + "stringData:\n  key: hush1\n  other: !hush [x]\n  third: &hush {x}\n",
    "comment in an item": LIST + "- apiVersion: v1\n  kind: Secret\n  metadata: {name: db}\n  stringData:\n"
    "    key: hush1\n    other: #hush\n",
    "comment in a merged map": HEAD + "  labels: &a\n    other: #hush\n    key: hush1\nstringData: {<<: *a}\n",
    "hash in a value": HEAD + "stringData: {other: 'a #hush', key: hush-hush}\n",
    "item": LIST + "- {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {key: hush}}\n",
    "item without a kind": "apiVersion: v1\nkind: SecretList\nitems:\n- metadata: {name: db}\n"
    "  stringData: {key: hush}\n",
    "anchor in another item": LIST + "- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: &a {key: hush}}\n"
    "- {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: *a}\n",
    "alias as an item": LIST + "- &a {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {key: hush}}\n"
    "- *a\n",
}
CHANGE = "{fields: {set: {stringData.key: hush-new}}, match: {name: db}}"
STEPS = [
    CHANGE,
    "annotations: {set: {team: net}}",
    "{fields: {remove: [stringData]}, match: {name: db}}",
    "{fields: {set: {kind: ConfigMap}}, match: {name: db}}",
    "{drop: {}, match: {name: '*'}}",
    "{patch: {json: [{op: move, from: /stringData, path: /elsewhere}]}, match: {name: db}}",
    "{patch: {json: [{op: copy, from: /stringData/key, path: /metadata/generateName}]}, match: {name: db}}",
    "add: {resources: [{apiVersion: v1, kind: Secret, metadata: {name: new}, stringData: {key: hush-new}}]}",
]


def diffs(text, step):
    """The unified diff and the JSON one."""

    def comparison():
        profile = Profile()
        profile.add_step(step)
        return Comparison(
            Run(profile.close(), lambda message: None).documents(read_documents([text.encode()])), profile
        )

    options = OutputOptions()
    return "".join(text_format.render(comparison(), options)), "".join(json_format.render(comparison(), options))


@pytest.mark.parametrize("text", INPUTS.values(), ids=INPUTS)
def test_no_value_is_shown(text):
    for step in STEPS:
        unified, patches = diffs(text, step)
        assert "\n@@ " in unified and all(record["patch"] for record in json.loads(patches)), step
        assert "hush" not in unified + patches and "aHVza" not in unified + patches, f"{step}\n{unified}{patches}"


@pytest.mark.parametrize("text", INPUTS.values(), ids=INPUTS)
def test_a_change_of_a_value_is_shown(text):
    unified, patches = diffs(text, CHANGE)
    assert any(line.startswith("+") and '"*** (after)"' in line for line in unified.splitlines())
    for record in json.loads(patches):
        assert record["patch"] == [{"op": "replace", "path": "/stringData/key", "value": "*** (after)"}]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(150))
def test_no_value_is_shown_in_any_style(seed):
    rng = random.Random(seed)
    texts = ["hush", "hush: #hush", "hush\n hush\n", "'hush\"", "hush " * 30, "hush\n\n", "- hush"]
    values = {key: rng.choice(texts) for key in ("a", "key", "b")}
    secret = {"apiVersion": "v1", "kind": "Secret", "stringData": values, "metadata": {"name": "db"}}
    data = rng.choice([secret, {"apiVersion": "v1", "kind": "List", "items": [secret, dict(secret)]}])
    unified, patches = diffs(Writer(rng, aliases=True).document(data), rng.choice(STEPS))
    assert "***" in unified + patches or "team" in unified
    assert "hush" not in unified + patches


def test_a_secret_inside_another_resource_is_masked():
    text = "apiVersion: a.io/v1\nkind: Template\nmetadata: {name: t}\nobjects:\n- {kind: Secret, data: {key: hush}}\n"
    unified, _ = diffs(text, "labels: {set: {team: net}}")
    assert ' - {kind: Secret, data: {key: "***"}}' in unified


def test_a_reference_to_a_secret_is_not_masked():
    text = "apiVersion: a.io/v1\nkind: Cluster\nmetadata: {name: c}\nref: {apiVersion: v1, kind: Secret, name: db}\n"
    assert "***" not in diffs(text, "labels: {set: {team: net}}")[0]


def test_a_resource_that_becomes_a_secret_is_masked():
    text = HEAD.replace("Secret", "ConfigMap") + "data: {key: hush}\n"
    assert ' data: {key: "***"}' in diffs(text, "fields: {set: {kind: Secret}}")[0]


def test_values_that_swap_places_are_a_change():
    unified, patches = diffs(
        HEAD + "stringData:\n  a: one\n  b: two\n", "fields: {set: {stringData: {a: two, b: one}}}"
    )
    assert '-  a: "***"\n-  b: "***"\n+  a: "***"\n+  b: "***"\n' in unified
    assert [operation["path"] for operation in json.loads(patches)[0]["patch"]] == ["/stringData/a", "/stringData/b"]


def test_the_rest_of_a_secret_stays_readable():
    user = base64.b64encode(b"postgres").decode()
    text = f"""\
apiVersion: v1
kind: Secret
data:
  user: {user}  # the owner
  cert: |
    b25l
    dHdv
  tls: dHJ1ZQ==
metadata:
  name: postgres
  labels: {{app: postgres}}
type: Opaque
"""
    steps = ["-e", "fields: {set: {data.user: bmV3}}", "-e", "labels: {set: {tls: true}}"]
    assert postrender("diff", *steps, stdin=text).stdout.splitlines()[5:-2] == [
        "@@ -1,10 +1,10 @@",
        " apiVersion: v1",
        " kind: Secret",
        " data:",
        '-  user: "*** (before)"  #***',
        '+  user: "*** (after)"  #***',
        '   cert: "***"',
        '   tls: "***"',
        " metadata:",
        "   name: postgres",
        "-  labels: {app: postgres}",
        '+  labels: {app: postgres, tls: "true"}',
        " type: Opaque",
    ]
