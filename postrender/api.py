"""What a transform is written against. These names stay stable from release to release.

docs/writing-transforms.md describes each. Before you add one, see whether the job belongs in postrender.edits.
"""

from collections.abc import Mapping
from typing import Any

from postrender.compat import RENAMED_EXPORTS
from postrender.config.expressions import Condition
from postrender.config.options import File, Options, Parsed
from postrender.config.profile_keys import PathOption
from postrender.config.raw_values import RawValue, read_raw_values
from postrender.data.access import (
    Map,
    ensure_map,
    get_list,
    get_map,
    get_maps,
    get_text,
    get_text_map,
    get_texts,
    peek,
    store,
)
from postrender.data.globs import matches as matches_glob
from postrender.data.raw import plain as to_data
from postrender.data.values import copy as deep_copy
from postrender.engine.transform import Stream, Target, Transform, targets_for
from postrender.errors import StepError, suggest
from postrender.kube.identity import IdentityIndex, ResourceId, UnknownNamespaceError
from postrender.kube.pod_templates import Pod
from postrender.kube.resource import Resource

__all__ = [
    "Condition",
    "File",
    "IdentityIndex",
    "Map",
    "Options",
    "Parsed",
    "PathOption",
    "Pod",
    "RawValue",
    "Resource",
    "ResourceId",
    "StepError",
    "Stream",
    "Target",
    "Transform",
    "UnknownNamespaceError",
    "deep_copy",
    "ensure_map",
    "get_list",
    "get_map",
    "get_maps",
    "get_text",
    "get_text_map",
    "get_texts",
    "matches_glob",
    "merge_fields",
    "peek",
    "read_raw_values",
    "selects",
    "store",
    "suggest",
    "targets_for",
    "to_data",
]
__all__ += list(RENAMED_EXPORTS)


def selects(selector: str | Map, labels: Mapping[str, str]) -> bool:
    """Whether a selector picks these labels. It is a LabelSelector, a map of labels, or text as kubectl takes it."""
    from postrender.kube import selectors

    if isinstance(selector, str):
        terms = selectors.parse_selector(selector)
    else:
        terms = selectors.read_selector({"selector": selector}, "selector")
    return selectors.selects(terms, labels)


def merge_fields(target: Map, fragment: Mapping[str, Any], type: str, overwrite: bool = True) -> None:
    """Merges a raw or plain fragment into a value of a Kubernetes type, such as "PodSpec", as the pod transform does.

    Without `overwrite` it fills only what is unset.
    """
    # Imported late, since most runs need no table of types.
    from postrender.edits.coercion import Coercion
    from postrender.edits.merge import check_fragment, merge
    from postrender.kube.field_types import Field

    field = Field(type)
    if not field.members:
        raise StepError(f"Kubernetes has no type {type!r}", "name one as its API reference does, such as Container")
    data = Coercion(field, strict=True).coerce(dict(fragment))
    check_fragment(data, field)
    merge(target, data, field, overwrite)


def __getattr__(name: str) -> Any:
    if name in RENAMED_EXPORTS:
        return globals()[RENAMED_EXPORTS[name]]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
