"""Plans a renaming of labels across a whole stream, so that it fails before any resource has changed."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from postrender.data.access import Map, get_map, get_text_map, get_texts, path_of, peek
from postrender.data.paths import format_path
from postrender.data.values import Path, copy, freeze
from postrender.edits.moves.selector_rewriting import (
    Labelled,
    Renames,
    may_select,
    rename_labels,
    rewrite_selector,
    terms_of,
)
from postrender.edits.moves.selector_scopes import InScope, in_scope
from postrender.errors import StepError
from postrender.kube.controller_labels import CONTROLLER_KEYS, operator_labels, possible_labels
from postrender.kube.identity import UnknownNamespaceError
from postrender.kube.names import Label
from postrender.kube.pod_templates import Pod
from postrender.kube.references.selector_fields import POD, NamespaceScope, find_selectors, pod_terms
from postrender.kube.resource import Resource
from postrender.kube.selectors import selects


class _Selector(NamedTuple):
    serial: Hashable  # of the resource that it is in
    title: str
    path: Path
    value: Map
    target: str  # the kind that it selects
    scope: NamespaceScope
    own_pods: Labelled | None  # for a workload's selector, its template


class _Decision(NamedTuple):
    selector: Map
    is_uncertain: bool  # labels of namespaces outside the stream might call for another selector


class _LabelIndex:
    """What selectors can select. It is looked up by namespace or label, which keeps planning linear."""

    def __init__(self) -> None:
        self.changed: list[Labelled] = []
        self._by_kind: dict[str, list[Labelled]] = defaultdict(list)
        self._by_namespace: dict[tuple[str, str | None], list[Labelled]] = defaultdict(list)
        self._by_label: dict[tuple[str, str, str], list[Labelled]] = defaultdict(list)

    def add(self, kind: str, labelled: Labelled) -> None:
        if labelled.before != labelled.after:
            self.changed.append(labelled)
        self._by_kind[kind].append(labelled)
        self._by_namespace[kind, labelled.namespace].append(labelled)
        for key, value in labelled.before.items():
            self._by_label[kind, key, value].append(labelled)

    def candidates(self, selector: _Selector, renamed_keys: set[str]) -> list[Labelled]:
        """The shortest list at hand that contains all that the selector can select."""
        kind, scope = selector.target, selector.scope
        lists = [self._by_kind[kind]]
        if scope.terms is None and None not in scope.names:
            in_namespaces = []
            for namespace in (*scope.names, None):
                in_namespaces += self._by_namespace[kind, namespace]
            lists.append(in_namespaces)
        for term in terms_of(selector.value):
            # A label that controllers add is in no template, and so not in the index.
            if term.operator == "In" and term.key not in renamed_keys and term.key not in CONTROLLER_KEYS:
                with_label = []
                for value in term.values:
                    with_label += self._by_label[kind, term.key, value]
                lists.append(with_label)
        return min(lists, key=len)


class Relabeling:
    """Call `add` for every resource, then `plan`, then `apply` for every resource."""

    def __init__(self) -> None:
        self._renames: dict[Label, Label] = {}
        self._selectors: list[_Selector] = []
        self._index = _LabelIndex()
        self._namespace_labels: dict[str, Mapping[str, str]] = {}
        # By the serial of the resource.
        self._edits: dict[Hashable, list[tuple[Path, Any]]] = defaultdict(list)
        self._warnings: dict[Hashable, list[tuple[str, str]]] = defaultdict(list)  # each message and code

    def add(self, resource: Resource, renames: Renames) -> bool:
        """Records a resource, with the labels to rename on it. Returns whether it has one, under either name."""
        self._renames.update(renames)
        labels = resource.labels
        found = self._rename(resource, ("metadata",), labels, renames)
        if resource.kind == "Namespace":
            self._namespace_labels[resource.name] = labels
        if resource.kind != POD:
            after = rename_labels(labels, renames)
            self._index.add(resource.kind, Labelled(str(resource), resource.namespace, labels, after, {}))
        if resource.kind == "CronJob":
            job = get_map(resource.data, "spec", "jobTemplate", "metadata")
            self._rename(resource, ("spec", "jobTemplate", "metadata"), get_text_map(job, "labels"), renames)

        templates = {}  # by the id of the spec that has the template and its selector
        for pod in resource.pods():
            if pod.labels and resource.kind != POD:
                found |= self._rename(resource, path_of(pod.metadata, resource.data) or (), pod.labels, renames)
            template = _labelled_pod(pod, renames)
            self._index.add(POD, template)
            templates[id(pod.owner_spec)] = template
            self._rename_label_keys(pod, renames)
        self._add_selectors(resource, templates)
        return found

    def plan(self) -> None:
        """Decides on every selector. Raises StepError if one cannot keep its meaning."""
        keys = {key for key, _ in (*self._renames.keys(), *self._renames.values())}
        # Objects with the same values under those keys change alike, so one stands for all of them.
        samples = {}
        for labelled in self._index.changed:
            samples[freeze([labelled.before.get(key) for key in keys])] = labelled
        if not samples:
            return

        decisions: dict[Hashable, _Decision] = {}
        for selector in self._selectors:
            terms = [term for term in terms_of(selector.value) if term.key in keys]
            if all(selects(terms, sample.before) == selects(terms, sample.after) for sample in samples.values()):
                continue
            cache_key = _cache_key(selector)
            if cache_key not in decisions:
                decisions[cache_key] = self._decide(selector, keys)
            self._record(selector, decisions[cache_key])

    def apply(self, resource: Resource) -> None:
        for path, value in self._edits.get(resource.serial, ()):
            parent = peek(resource.data, *path[:-1])
            parent[path[-1]] = copy(value)
        for message, code in self._warnings.get(resource.serial, ()):
            resource.warn(message, code)
        if self._index.changed:
            for label in self._renames:
                resource.record_replaced("label", "=".join(label))

    def _add_selectors(self, resource: Resource, templates: Mapping[int, Labelled]) -> None:
        for field in find_selectors(resource):
            value = peek(field.parent, field.key)
            terms_of(value)  # a malformed one fails here, where its resource is known
            own_pods = templates.get(id(field.parent)) if field.owns else None
            parent_path = path_of(field.parent, resource.data) or ()
            path = (*parent_path, field.key)
            self._selectors.append(
                _Selector(resource.serial, str(resource), path, value, field.target, field.scope, own_pods)
            )

    def _rename(self, resource: Resource, metadata: Path, labels: Mapping[str, str], renames: Renames) -> bool:
        """Plans the renames on the labels under `metadata`. Returns whether an old or a new label is there."""
        has_old = False
        for (old_key, old_value), (key, value) in renames.items():
            if labels.get(old_key) != old_value:
                continue
            has_old = True
            if key != old_key and labels.get(key, value) != value:
                raise StepError(f"it already has the label {key}={labels[key]}", "choose another key for 'to'")
        if has_old:
            path = (*metadata, "labels")
            self._edits[resource.serial].append((path, rename_labels(peek(resource.data, *path), renames)))
        return has_old or any(new in labels.items() for new in renames.values())

    def _rename_label_keys(self, pod: Pod, renames: Renames) -> None:
        """Plans the renames in the lists of keys whose values come from the pod's own labels."""
        new_keys = {}
        for (old_key, old_value), (new_key, _) in renames.items():
            if new_key != old_key and pod.labels.get(old_key) == old_value:
                new_keys[old_key] = new_key
        if not new_keys:
            return
        for term in pod_terms(pod):
            for field in ("matchLabelKeys", "mismatchLabelKeys"):
                keys = get_texts(term, field)
                renamed = [new_keys.get(key, key) for key in keys]
                if renamed != keys:
                    term_path = path_of(term, pod.resource.data) or ()
                    self._edits[pod.resource.serial].append(((*term_path, field), renamed))

    def _decide(self, selector: _Selector, keys: set[str]) -> _Decision:
        candidates = self._index.candidates(selector, keys)
        if selector.own_pods:
            # A controller owns only its own pods, whatever else its selector matches. It must not gain others.
            terms = terms_of(selector.value)
            unselected = [other for other in candidates if not may_select(terms, other.before)]
            candidates = [selector.own_pods, *unselected]
        answers = [in_scope(selector.scope, other.namespace, self._namespace_labels) for other in candidates]

        def rewrite_for(*included: InScope) -> Map | Labelled:
            objects = [other for other, answer in zip(candidates, answers, strict=True) if answer in included]
            return rewrite_selector(selector.value, self._renames, objects)

        place = f"{format_path(selector.path)} of {selector.title}"
        result = rewrite_for(InScope.YES)
        if isinstance(result, Labelled):
            raise StepError(
                f"{place} cannot be made to select what it did before, because of {result.title}",
                "relabel everything that this selector selects, and to a label that nothing else has",
            )

        def depends_on(unknown: InScope) -> bool:
            return unknown in answers and rewrite_for(InScope.YES, unknown) != result

        if depends_on(InScope.NAME_UNKNOWN):
            raise UnknownNamespaceError(f"what {place} selects depends on the namespace of resources that state none")
        return _Decision(result, is_uncertain=depends_on(InScope.LABELS_UNKNOWN))

    def _record(self, selector: _Selector, decision: _Decision) -> None:
        warnings = self._warnings[selector.serial]
        if decision.is_uncertain:
            message = f"{format_path(selector.path)} depends on labels of a namespace that is not in the stream"
            warnings.append((f"{message}; check it", "unsure-selector"))
        if decision.selector != selector.value:
            self._edits[selector.serial].append((selector.path, decision.selector))
            if selector.own_pods:
                message = "its selector changes, and that is immutable: a live workload must be re-created"
                warnings.append((message, "immutable-selector"))


def _labelled_pod(pod: Pod, renames: Renames) -> Labelled:
    resource = pod.resource
    fixed = operator_labels(resource)
    before = pod.labels | fixed
    after = rename_labels(pod.labels, renames) | fixed
    return Labelled(str(resource), resource.namespace, before, after, possible_labels(resource))


def _cache_key(selector: _Selector) -> Hashable:
    """All that the decision on a selector depends on."""
    own_labels = None
    if selector.own_pods:
        own_labels = freeze([selector.own_pods.before, selector.own_pods.after])
    return freeze(selector.value), selector.target, selector.scope, own_labels
