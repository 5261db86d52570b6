"""Which StorageClass a claim gets."""

from postrender.checks.manifest import Manifest
from postrender.data.access import Map, get_text


def stated_class(claim_spec: Map) -> str | None:
    """None stands for the default class, and "" for no class at all."""
    return None if claim_spec.get("storageClassName") is None else get_text(claim_spec, "storageClassName")


def is_default_class(storage_class: Manifest) -> bool:
    return storage_class.annotations.get("storageclass.kubernetes.io/is-default-class") == "true"
