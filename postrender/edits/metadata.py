"""Edits labels and annotations on an object and its pods, and parses the options that name metadata."""

from collections.abc import Mapping, Sequence
from typing import Literal

from postrender.data import globs
from postrender.data.access import Map, get_map, get_text_map, store
from postrender.errors import StepError
from postrender.kube import names
from postrender.kube.bookkeeping import is_bookkeeping
from postrender.kube.pod_templates import Pod
from postrender.kube.resource import Resource

Place = Literal["object", "pod", "both", "all"]


def parse_label(text: str) -> names.Label:
    """Parses `key=value`."""
    key, equals, value = text.partition("=")
    if not equals:
        raise StepError(f"{text!r} is not a label", "write it as key=value")
    return parse_label_key(key), parse_label_value(value)


def parse_label_key(text: str) -> str:
    return names.qualified_name(text)


def parse_label_value(text: str) -> str:
    return names.label_value(text)


def parse_annotation_key(text: str) -> str:
    return names.annotation_key(text)


def parse_namespace(text: str) -> str:
    return names.namespace_name(text)


def edit_labels(resource: Resource, values: Mapping[str, str], remove: Sequence[str], at: Place | None) -> bool:
    """Removes keys by glob, then sets `values`. Returns whether the resource has the place that `at` names."""
    pods = resource.pods() if _reaches_pods(at, remove) else []
    if at == "pod" and not pods:
        return False
    labels_before = [pod.labels for pod in pods]
    found = _edit(resource, "labels", values, remove, at)
    for pod, old_labels in zip(pods, labels_before, strict=True):
        _check_still_selected(pod, old_labels)
    return found


def edit_annotations(resource: Resource, values: Mapping[str, str], remove: Sequence[str], at: Place | None) -> bool:
    """As `edit_labels`, for annotations."""
    if at == "pod" and not resource.pods():
        return False
    found = _edit(resource, "annotations", values, remove, at)
    edited = []
    if at != "pod":
        edited.append(resource.annotations)
    if at in ("pod", "both", "all"):
        edited += [get_text_map(pod.template["metadata"], "annotations") for pod in resource.pods()]
    if values:
        for annotations in edited:
            _check_size(annotations)
    return found


def _reaches_pods(at: Place | None, remove: Sequence[str]) -> bool:
    if at is None:
        return bool(remove)
    return at != "object"


def _edit(resource: Resource, field: str, values: Mapping[str, str], remove: Sequence[str], at: Place | None) -> bool:
    unwanted = globs.GlobSet(remove)

    def is_removed(key: str) -> bool:
        return key in unwanted and (field == "labels" or _may_remove_annotation(resource, key, remove))

    def edit(metadata: Map, values: Mapping[str, str]) -> None:
        entries = get_map(metadata, field)
        kept = {key: value for key, value in entries.items() if not is_removed(key)}
        store(metadata, field, {**kept, **values})

    own_metadata = None if at == "pod" else resource.metadata
    pods = resource.pods() if _reaches_pods(at, remove) else []
    pod_metadata = [pod.metadata for pod in pods if pod.has_metadata]
    template_metadata = pod_metadata + (_job_metadata(resource) if at in (None, "all") and pods else [])
    if own_metadata is not None:
        edit(own_metadata, values)
    for metadata in template_metadata:
        if metadata is not own_metadata:  # a Pod is its own template
            # Setting on a pod template restarts pods, so that must be asked for.
            edit(metadata, {} if at is None else values)
    return own_metadata is not None or bool(pod_metadata)


def _job_metadata(resource: Resource) -> list[Map]:
    if (resource.group, resource.kind) != ("batch", "CronJob"):
        return []
    return [resource.scaffold(resource.data, "spec", "jobTemplate", "metadata")]


def _may_remove_annotation(resource: Resource, key: str, patterns: Sequence[str]) -> bool:
    if not is_bookkeeping(key) or key in patterns:
        return True
    if globs.matches([pattern for pattern in patterns if pattern != "*"], key):
        message = f"a glob does not remove the bookkeeping annotation {key}; name it in full to remove it"
        resource.warn(message, "edit-left-out")
    return False


def _check_still_selected(pod: Pod, old_labels: Mapping[str, str]) -> None:
    """Raises StepError if the workload's selector no longer matches its own pods."""
    new_labels = pod.labels
    if new_labels == old_labels or not isinstance(pod.owner_spec.get("selector"), dict):
        return
    from postrender.kube.selectors import read_selector  # most edits leave the pods' labels alone

    for term in read_selector(pod.owner_spec, "selector"):
        if term.holds(old_labels) and not term.holds(new_labels):
            old = f"{term.key}={old_labels.get(term.key, 'OLD')}"
            new = f"{term.key}={new_labels.get(term.key, 'NEW')}"
            raise StepError(
                f"its selector needs the pods' label {term.key} as it is",
                f"use 'at: object', or change the selectors too with relabel: {{from: {old}, to: {new}}}",
            )


def _check_size(annotations: Mapping[str, str]) -> None:
    size = sum(len((key + value).encode(errors="replace")) for key, value in annotations.items())
    if size > names.MAX_ANNOTATION_BYTES:
        raise StepError("its annotations would pass the API server's limit of 256 KiB", "use a ConfigMap")
