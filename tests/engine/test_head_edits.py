"""An edit of metadata alone must give what the same edit gives after a full parse."""

import gc
import random
import weakref
from unittest.mock import patch

import pytest
from styled import Writer, random_map
from support import CORPUS, corpus, outcome
from support import postrender as command

from postrender.engine import body_text
from postrender.engine.document import read_documents
from postrender.kube.run_context import RunContext

TYPES = ["v1 ConfigMap", "v1 Service", "v1 Secret", "v1 Pod", "apps/v1 Deployment", "example.com/v1 Widget"]
METADATA_ENDINGS = [
    "  labels: &shared\n    a: b\n",
    "  labels: {a: b,\n    c: d}\n",
    "  labels:\n    a: b\n  labels:\n    c: d\n",
    "  labels: [wrong]\n",
    "  labels:\n# a comment\n\n    a: b  # another\n    # deeper\n# of the next key\n",
    "  annotations:\n    a: |+\n      kept\n\n",
    "  annotations:\n    a: |\n      text\n    # comment\n    z: >\n      folded\n\n",
    '  annotations:\n    a: "open\nspec: inside"\n',
    "  annotations:\n    kubernetes.io/service-account.name: ünï\ntype: kubernetes.io/service-account-token\n",
]
RESTS = [
    "copy: *shared\n",
    "metadata:\n  name: twice\n",
    'text: "a\nmetadata:\n  name: fake\nb: c"\n',
    'text: "a\nmetadata:\n  name: fake"\n',
    "early: again\n",
    "broken: a: b\n",
    "template:\n- containers: []\n",
]
LABEL = {"labels": {"set": {"team": "net"}}}
STEPS = [
    LABEL,
    {"labels": {"remove": ["*"], "at": "object"}},
    {"labels": {"remove": ["a"]}},
    {"annotations": {"set": {"note": "two\nlines\n"}}},
    {"annotations": {"set": {"service.beta.kubernetes.io/load-balancer-source-ranges": "wrong"}}},
    {"annotations": {"remove": ["z", "kubernetes.io/*"], "at": "object"}},
    {"fields": {"set": {"spec.added": 1}}},
    {"rename": {"prefix": "new-"}},
    {"namespace": {"set": "moved"}},
]
FAILING = {"require": {"that": "false"}}


def random_document(rng):
    writer = Writer(rng, aliases=rng.random() < 0.1)
    api_version, kind = rng.choice(TYPES).split()
    text = f"apiVersion: {api_version}\nkind: {kind}\n" + rng.choice(["", "", "early: 1\n"])
    if rng.random() < 0.5:
        text += "metadata:\n  name: a\n" + rng.choice(METADATA_ENDINGS)
    else:
        metadata = {"name": "a", "labels": {"a": "b"}, **random_map(rng, 1)}
        text += "metadata:" + writer.value(metadata, 0, dash=False)
    text += "spec:" + rng.choice([writer.value(random_map(rng, 2), 0, dash=False), "\n  type: ClusterIP\n"])
    if rng.random() < 0.3:
        text += rng.choice(RESTS) + rng.choice(["", "last: 1\n"])
    if rng.random() < 0.1:
        text = text.removesuffix("\n")
    return text.replace("\n", "\r\n") if rng.random() < 0.2 else text


def random_profile(rng):
    steps = [rng.choice(STEPS[:6]), *rng.choices(STEPS, k=rng.randint(0, 2))]
    if rng.random() < 0.25:  # the edits so far are undone
        return {"onError": "warn", "steps": [*steps, FAILING]}
    return {"steps": steps}


def check_agreement(text, profile):
    """Returns whether the run succeeded, and edited a head."""
    write_head = body_text.BodyText.write_head
    with patch.object(body_text.BodyText, "write_head", autospec=True, side_effect=write_head) as spy:
        found = outcome(text, profile)
    with patch.object(body_text, "skim_head", return_value=None):
        assert found == outcome(text, profile), (text, profile)
    return spy.called and found[0] != "failed"


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
def test_random_edits_agree_with_a_full_parse(seed):
    rng = random.Random(seed)
    assert sum(check_agreement(random_document(rng), random_profile(rng)) for _ in range(100)) > 5


@pytest.mark.slow
@pytest.mark.parametrize("name", CORPUS)
def test_real_charts_agree(name):
    assert check_agreement(corpus(name), {"steps": [LABEL]})


def test_a_document_is_freed_without_the_collector():
    document = next(read_documents([b"apiVersion: v1\nkind: ConfigMap\ndata: {a: b}\n"]))
    document.open(RunContext())
    assert document.entries[0].data["data"] == {"a": "b"}
    text = weakref.ref(document.text)
    gc.disable()
    try:
        del document
        assert text() is None
    finally:
        gc.enable()


CRD = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names:
    kind: Widget
    plural: widgets
  scope: Namespaced
  versions:
  - name: v1
    schema: {}
"""


@pytest.mark.parametrize("words", [[], ["diff"], ["diff", "--stat"], ["diff", "--format", "json"]], ids=" ".join)
def test_a_label_on_a_crd_parses_no_schema(words):
    arguments = [*words, "-e", "labels: {set: {team: net}}"]
    with patch.object(body_text, "parse", side_effect=body_text.parse) as spy:
        found = command(*arguments, stdin=CRD, status=None)
    assert not any("schema" in call.args[0] for call in spy.call_args_list)
    with patch.object(body_text, "skim_head", return_value=None):
        expected = command(*arguments, stdin=CRD, status=None)
    assert found.stdout and (found.stdout, found.stderr) == (expected.stdout, expected.stderr)
