"""The stream index reads ahead only when it is asked, and answers for the stream as it entered the pass."""

import pytest

from postrender.engine.document import read_documents
from postrender.engine.index import StreamIndex
from postrender.engine.recording import Recording
from postrender.kube.run_context import RunContext

TEXT = b"""\
{apiVersion: v1, kind: Service, metadata: {name: a, namespace: x}}
---
{apiVersion: v1, kind: Service, metadata: {name: a, namespace: z}}
---
{apiVersion: v1, kind: Service, metadata: {name: b}}
---
{apiVersion: v1, kind: Service, metadata: []}
"""


def test_reading_ahead_changes_nothing_for_the_pass():
    taken = []
    recording = Recording(taken.append(document) or document for document in read_documents([TEXT]))
    index = StreamIndex(recording, RunContext())
    documents = recording.play(index.context)

    first = next(documents)
    first.open(index.context)
    first.entries[0].data["metadata"]["name"] = "renamed"
    assert len(taken) == 1

    assert len(index.find("Service", "a", "x").certain) == 1
    assert len(taken) == 4
    assert first.body + b"".join(document.prefix + document.body for document in documents) == TEXT


@pytest.mark.parametrize(
    ("name", "namespace", "certain", "possible"),
    [("a", "x", ["x"], []), ("a", "q", [], []), ("a", None, [], ["x", "z"]), ("b", "x", [], [None])],
)
def test_a_lookup_tells_what_depends_on_the_unknown_namespace(name, namespace, certain, possible):
    found = StreamIndex(Recording(read_documents([TEXT])), RunContext()).find("Service", name, namespace)
    assert [entry.namespace for entry in found.certain] == certain
    assert [entry.namespace for entry in found.possible] == possible
