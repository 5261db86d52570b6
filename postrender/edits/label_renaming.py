"""Plans a renaming of labels across a whole stream, so that it fails before any resource has changed."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from postrender.data.access import Map, get_map, get_text_map, get_texts, path_of, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, copy, freeze
from postrender.edits.selector_rewriting import Labelled, Renames, picks, rename_labels, reselect, terms_of
from postrender.errors import StepError
from postrender.kube import kinds
from postrender.kube.controller_labels import operator_labels, possible_labels
from postrender.kube.names import NAME_LABEL
from postrender.kube.pod_templates import PROMETHEUS_GROUP
from postrender.kube.resource import Resource
from postrender.kube.selector_fields import POD, NamespaceScope, find_selections, pod_terms
from postrender.kube.selectors import Term, selects

# Why it cannot be told whether a namespace is in a selector's scope.
_NAME_UNKNOWN, _LABELS_UNKNOWN = "name", "labels"


class _Selector(NamedTuple):
    serial: Hashable
    title: str
    path: Path
    value: Map
    target: str
    scope: NamespaceScope
    own: Labelled | None


class Relabeling:
    """Call `add` for every resource, then `plan`, then `apply` for every resource."""

    def __init__(self) -> None:
        self._renames: dict[tuple[str, str], tuple[str, str]] = {}
        self._selectors: list[_Selector] = []
        self._unknown: list[tuple[Hashable, Path, dict[str, Any]]] = []
        # By kind, and by kind with a namespace or a label, to keep planning linear.
        self._things: dict[Hashable, list[Labelled]] = defaultdict(list)
        self._namespaces: dict[str, Mapping[str, str]] = {}
        self._edits: dict[Hashable, list[tuple[Path, Any]]] = defaultdict(list)
        self._warnings: dict[Hashable, list[str]] = defaultdict(list)

    def add(self, resource: Resource, renames: Renames) -> bool:
        """Notes a resource, with the labels to rename on it. Returns whether it has one, under either name."""
        self._renames.update(renames)
        title, namespace, labels = str(resource), resource.namespace, resource.labels
        found = self._rename(resource, ("metadata",), labels, renames)
        if resource.kind == "Namespace":
            self._namespaces[resource.name] = labels
        if resource.kind != POD:
            self._index(resource.kind, Labelled(title, namespace, labels, rename_labels(labels, renames), {}))
        if resource.kind == "CronJob":
            job = get_map(resource.data, "spec", "jobTemplate", "metadata")
            self._rename(resource, ("spec", "jobTemplate", "metadata"), get_text_map(job, "labels"), renames)

        templates = {}
        for pod in resource.pods():
            labels, fixed = pod.labels, operator_labels(resource)
            if labels and resource.kind != POD:
                found |= self._rename(resource, path_of(pod.metadata, resource.data) or (), labels, renames)
            after = rename_labels(labels, renames)
            thing = Labelled(title, namespace, labels | fixed, after | fixed, possible_labels(resource))
            templates[id(pod.owner_spec)] = self._index(POD, thing)
            moved = {old[0]: new[0] for old, new in renames.items() if old in labels.items() and old[0] != new[0]}
            for term in pod_terms(pod) if moved else ():
                self._rename_label_keys(resource, term, moved)

        known = []
        for parent, key, target, scope, owns in find_selections(resource):
            value = peek(parent, key)
            terms_of(value)  # a malformed one fails here, where its resource is known
            own = templates.get(id(parent)) if owns else None
            known.append((*(path_of(parent, resource.data) or ()), key))
            self._selectors.append(_Selector(resource.serial, title, known[-1], value, target, scope, own))
        if not kinds.is_built_in(resource.group) and resource.group != PROMETHEUS_GROUP:
            others = [(path, value) for path, value in _selector_like(resource.data, ()) if path not in known]
            self._unknown += [(resource.serial, path, value) for path, value in others]
        return found

    def plan(self) -> None:
        """Decides on every selector. Raises StepError if one cannot keep its meaning."""
        changed = [thing for kind, things in self._things.items() if isinstance(kind, str) for thing in things]
        keys = {label[0] for pair in self._renames.items() for label in pair}
        shapes = {freeze([t.before.get(k) for k in keys]): t for t in changed if t.before != t.after}.values()
        decided: dict[Hashable, tuple[Map, bool]] = {}
        for selector in self._selectors:
            terms = [term for term in terms_of(selector.value) if term.key in keys]
            if all(selects(terms, thing.before) == selects(terms, thing.after) for thing in shapes):
                continue
            own = selector.own and freeze([selector.own.before, selector.own.after])
            question = (freeze(selector.value), selector.target, selector.scope, own)
            if question not in decided:
                decided[question] = self._decide(selector, keys)
            self._note(selector, *decided[question])
        for serial, path, labels in self._unknown if shapes else ():
            if any(labels.get(key) == value for key, value in self._renames):
                self._warnings[serial].append(
                    f"{format_path(path)} names the old label, but its meaning is unknown; it stays"
                )

    def apply(self, resource: Resource) -> None:
        for path, value in self._edits.get(resource.serial, ()):
            peek(resource.data, *path[:-1])[path[-1]] = copy(value)
        for warning in self._warnings.get(resource.serial, ()):
            resource.warn(warning)

    def _rename(self, resource: Resource, metadata: Path, labels: Mapping[str, str], renames: Renames) -> bool:
        present = [old for old in renames if old in labels.items()]
        for old in present:
            key, value = renames[old]
            if key != old[0] and labels.get(key, value) != value:
                raise StepError(f"it already has the label {key}={labels[key]}", "choose another key for 'to'")
        if present:
            path = (*metadata, "labels")
            self._edits[resource.serial].append((path, rename_labels(peek(resource.data, *path), renames)))
        return bool(present) or any(new in labels.items() for new in renames.values())

    def _rename_label_keys(self, resource: Resource, term: Map, moved: Mapping[str, str]) -> None:
        """These lists take their values from the pod's own labels."""
        for field in ("matchLabelKeys", "mismatchLabelKeys"):
            if moved.keys() & (keys := get_texts(term, field)):
                path = (*(path_of(term, resource.data) or ()), field)
                self._edits[resource.serial].append((path, [moved.get(key, key) for key in keys]))

    def _index(self, kind: str, thing: Labelled) -> Labelled:
        for key in (kind, (kind, thing.namespace), *((kind, *label) for label in thing.before.items())):
            self._things[key].append(thing)
        return thing

    def _candidates(self, selector: _Selector, keys: set[str]) -> list[Labelled]:
        """The shortest list at hand that holds all that the selector can pick."""
        kind, scope = selector.target, selector.scope
        lists = [self._things[kind]]
        if scope.terms is None and None not in scope.names:
            lists.append([thing for name in (*scope.names, None) for thing in self._things[kind, name]])
        blank = Labelled("", None, {}, {}, {})
        for term in terms_of(selector.value):
            if term.operator == "In" and term.key not in keys and not picks([term], {}, blank):
                lists.append([thing for value in term.values for thing in self._things[kind, term.key, value]])
        return min(lists, key=len)

    def _decide(self, selector: _Selector, keys: set[str]) -> tuple[Map, bool]:
        """The new selector, and whether labels of namespaces outside the stream might call for another."""
        things = self._candidates(selector, keys)
        if selector.own:
            # A controller owns only its own pods, whatever else its selector matches. It must not gain others.
            terms = terms_of(selector.value)
            things = [selector.own, *(thing for thing in things if not picks(terms, thing.before, thing))]
        scoped = [(self._in_scope(selector.scope, thing.namespace), thing) for thing in things]

        def assuming(*doubts: str) -> Map | Labelled:
            chosen = [thing for verdict, thing in scoped if verdict is True or verdict in doubts]
            return reselect(selector.value, self._renames, chosen)

        place = f"{format_path(selector.path)} of {selector.title}"
        doubts = {verdict for verdict, _ in scoped}
        result = assuming()
        if isinstance(result, Labelled):
            raise StepError(
                f"{place} cannot be made to select what it did before, because of {result.title}",
                "relabel everything that this selector selects, and to a label that nothing else has",
            )
        if _NAME_UNKNOWN in doubts and assuming(_NAME_UNKNOWN) != result:
            raise StepError(
                f"what {place} selects depends on the namespace of resources that state none",
                "give the release's namespace with -n",
            )
        return result, _LABELS_UNKNOWN in doubts and assuming(_LABELS_UNKNOWN) != result

    def _in_scope(self, scope: NamespaceScope, namespace: str | None) -> bool | str:
        if namespace in scope.names or scope.terms == ():
            return True
        unsure = bool(scope.names) and (namespace is None or None in scope.names)
        verdict = False if scope.terms is None else self._namespace_selected(scope.terms, namespace)
        return _NAME_UNKNOWN if unsure and verdict is not True else verdict

    def _namespace_selected(self, terms: tuple[Term, ...], namespace: str | None) -> bool | str:
        by_name = [term for term in terms if term.key == NAME_LABEL]
        if namespace is None:
            return _NAME_UNKNOWN if by_name else _LABELS_UNKNOWN
        labels = {**self._namespaces.get(namespace, {}), NAME_LABEL: namespace}
        if namespace in self._namespaces or len(by_name) == len(terms):
            return selects(terms, labels)
        return selects(by_name, labels) and _LABELS_UNKNOWN

    def _note(self, selector: _Selector, value: Map, doubtful: bool) -> None:
        warnings = self._warnings[selector.serial]
        if doubtful:
            warnings.append(
                f"{format_path(selector.path)} depends on labels of a namespace that is not in the stream; check it"
            )
        if value != selector.value:
            self._edits[selector.serial].append((selector.path, value))
            if selector.own:
                warnings.append("its selector changes, and that is immutable: a live workload must be re-created")


def _selector_like(data: Any, path: Path) -> Iterator[tuple[Path, Map]]:
    """The labels in each map of a custom resource that is named like a selector."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        if isinstance(value, dict) and ("matchLabels" in value or str(key).lower().endswith("selector")):
            if "node" not in str(key).lower():
                yield (*path, key), value["matchLabels"] if isinstance(value.get("matchLabels"), dict) else value
        else:
            yield from _selector_like(value, (*path, key))
