"""`diff --against`: compares a run's result with an earlier render, by resource and by data."""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from postrender.data.access import peek
from postrender.data.values import same
from postrender.diff.compare import Comparison
from postrender.diff.difference import Difference, Version
from postrender.diff.masking import mask_secrets
from postrender.diff.side import Location, Side
from postrender.diff.standard_layout import fold_equal_parts, standard_lines
from postrender.engine.body_text import read_tree
from postrender.engine.document import Document
from postrender.engine.entry import Entry
from postrender.engine.run import Run
from postrender.engine.spool import Spool
from postrender.errors import Error, StepError
from postrender.io.reading import list_files, read_files
from postrender.kube import kinds
from postrender.kube.resource import Type
from postrender.yamltext.emit import json_text


class _Rendered(NamedTuple):
    """A resource of either render. Its text waits in the spool, so memory does not grow with the renders' size."""

    record: int
    type: Type
    identity: Hashable  # without the namespace
    namespace: str  # empty if it is unknown, or if the kind has none
    is_hook: bool
    file: str
    line: int
    template: str


class RenderComparison(Comparison):
    """The differences between the render at `path` and a run's output. None can be traced to a step."""

    def __init__(self, path: str, documents: Iterable[Document], run: Run, allow_empty: bool) -> None:
        super().__init__(documents, run.profile)
        self.steps = []
        self._path = path
        self._run = run
        self._allow_empty = allow_empty
        self._texts = Spool()

    def __iter__(self) -> Iterator[Difference]:
        with closing(self._texts):
            old = list(self._store(self._read_earlier()))
            if not old and not self._allow_empty:
                raise Error(
                    f"the earlier render {self._path} contains no resources",
                    "check that the command which saved it succeeded, or pass --allow-empty",
                )
            new = list(self._store(self._documents))
            counterparts = self._pair(old, new)
            paired = set(counterparts.values())
            pairs: list[tuple[_Rendered | None, _Rendered | None]] = [(counterparts.get(one), one) for one in new]
            pairs += [(one, None) for one in old if one not in paired]
            for pair in pairs:
                difference = self._compare_pair(*pair)
                self.counts[difference.verb if difference else "unchanged"] += 1
                if difference:
                    yield difference

    def _read_earlier(self) -> Iterator[Document]:
        for document in read_files(list_files([self._path]), named=[self._path]):
            for description in document.open(self._run.context):
                self._run.warnings.report("not-a-resource", f"{description}, so it is not compared")
            document.text.check_syntax()
            yield document

    def _store(self, documents: Iterable[Document]) -> Iterator[_Rendered]:
        for document in documents:
            for entry in document.entries:
                if entry.dropped:
                    continue
                entry_type = (entry.api_version, entry.kind)
                if entry.path:  # an item of a List becomes a document, with the type that a PodList only implies
                    data = {"apiVersion": entry.api_version, "kind": entry.kind} | entry.data
                    self._texts.append(json_text(data).encode())
                else:
                    self._texts.append(document.body)
                identity = _identity(entry, self._run.context.default_namespace)
                record = len(self._texts) - 1
                yield _Rendered(record, entry_type, *identity, document.file, entry.line, document.template)

    def _pair(self, old: list[_Rendered], new: list[_Rendered]) -> dict[_Rendered, _Rendered]:
        """Returns the old counterpart of each new resource that has one."""
        counterparts: dict[_Rendered, _Rendered] = {}
        for olds, news in _group_by(lambda resource: (resource.identity, resource.namespace), old, new):
            # Several may share an identity: a hook and an ordinary resource, or those with one generateName.
            if len(olds) > 1 or len(news) > 1:
                olds, news = _pair_by(self._content, olds, news, counterparts)
                olds, news = _pair_by(lambda resource: resource.is_hook, olds, news, counterparts)
            counterparts.update(zip(news, olds, strict=False))

        # A chart that starts or stops stating the namespace has not replaced its resources.
        paired = {*counterparts, *counterparts.values()}
        left = ([resource for resource in side if resource not in paired] for side in (old, new))
        for olds, news in _group_by(lambda resource: (resource.identity, resource.is_hook), *left):
            if len(olds) == len(news) == 1 and not (olds[0].namespace and news[0].namespace):
                counterparts[news[0]] = olds[0]
        return counterparts

    def _content(self, resource: _Rendered) -> str:
        return json.dumps(read_tree(self._texts[resource.record]).value, sort_keys=True)

    def _compare_pair(self, old: _Rendered | None, new: _Rendered | None) -> Difference | None:
        if old and new and self._texts[old.record] == self._texts[new.record]:
            return None
        sides = {one: Side(self._texts[one.record], one.line) for one in (old, new) if one}
        if old and new and same(sides[old].tree.value, sides[new].tree.value):
            return None
        mask_secrets(list(sides.values()), [[Location(side, ()) for side in sides.values()]])
        shown = [side.data for side in sides.values()]
        if old and new:
            shown = list(fold_equal_parts(*shown))
        versions: dict[_Rendered | None, Version] = {}
        for (resource, side), data in zip(sides.items(), shown, strict=True):
            versions[resource] = Version(side.data, partial(standard_lines, data), resource.file, resource.line)
        latest = list(sides)[-1]
        return Difference(versions.get(old), versions.get(new), latest.type, latest.template, [])


def _identity(entry: Entry, default_namespace: str) -> tuple[Hashable, str, bool]:
    """Returns its identity, its namespace and whether it is a hook. The API version may change between renders."""
    try:
        namespace = entry.stated_namespace or default_namespace
        if kinds.is_cluster_scoped(entry.group, entry.kind):
            namespace = ""
        name = entry.name or str(peek(entry.data, "metadata", "generateName"))
        return (entry.group, entry.kind, name), namespace, entry.is_hook
    except StepError:  # its metadata is malformed
        return (entry.group, str(entry)), "", False


def _group_by(
    key: Callable[[_Rendered], Hashable], old: list[_Rendered], new: list[_Rendered]
) -> Iterable[tuple[list[_Rendered], list[_Rendered]]]:
    """Returns the old and the new resources of each key."""
    groups: dict[Hashable, tuple[list[_Rendered], list[_Rendered]]] = {}
    for side, resources in enumerate((old, new)):
        for resource in resources:
            groups.setdefault(key(resource), ([], []))[side].append(resource)
    return groups.values()


def _pair_by(
    key: Callable[[_Rendered], Hashable],
    old: list[_Rendered],
    new: list[_Rendered],
    counterparts: dict[_Rendered, _Rendered],
) -> tuple[list[_Rendered], list[_Rendered]]:
    """Adds those with equal keys to `counterparts`, and returns what is left of both lists."""
    left_old: list[_Rendered] = []
    left_new: list[_Rendered] = []
    for olds, news in _group_by(key, old, new):
        counterparts.update(zip(news, olds, strict=False))
        left_old += olds[len(news) :]
        left_new += news[len(olds) :]
    return sorted(left_old), sorted(left_new)
