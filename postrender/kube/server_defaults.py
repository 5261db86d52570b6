"""Takes the API server's own additions out of a template, so that a saved object compares with a rendered one."""

from typing import Any

from postrender.kube.image_references import try_image
from postrender.kube.quantities import amount

# By the key of the parent (or None for any parent) and the key itself.
_DEFAULTS: dict[tuple[str | None, str], Any] = {
    (None, "apiVersion"): "v1",
    (None, "kind"): "PersistentVolumeClaim",
    (None, "volumeMode"): "Filesystem",
    (None, "dnsPolicy"): "ClusterFirst",
    (None, "schedulerName"): "default-scheduler",
    (None, "terminationGracePeriodSeconds"): 30,
    (None, "terminationMessagePath"): "/dev/termination-log",
    (None, "terminationMessagePolicy"): "File",
    (None, "defaultMode"): 0o644,
    (None, "initialDelaySeconds"): 0,
    (None, "timeoutSeconds"): 1,
    (None, "periodSeconds"): 10,
    (None, "successThreshold"): 1,
    (None, "failureThreshold"): 3,
    ("ports", "protocol"): "TCP",
    ("httpGet", "scheme"): "HTTP",
    ("httpGet", "path"): "/",
    ("serviceAccountToken", "expirationSeconds"): 3600,
    ("resourceFieldRef", "divisor"): "0",
    # The server does not store these when they are false.
    **{(None, key): False for key in ("hostNetwork", "hostPID", "hostIPC", "readOnly", "stdin", "stdinOnce", "tty")},
}
_RENAMED_FIELDS = {"serviceAccount": "serviceAccountName"}
_TEXT_MAPS = ("labels", "annotations", "matchLabels", "nodeSelector")


def without_defaults(value: Any, key: str) -> Any:
    """`value`, which is under `key`, without defaults and empty fields, and with quantities as numbers."""
    if isinstance(value, list):
        return [without_defaults(entry, key) for entry in value]
    if not isinstance(value, dict):
        return value
    if key in _TEXT_MAPS:
        return {name: text or "" for name, text in value.items()}
    result = {}
    for name, inner in value.items():
        is_quantity = key in ("requests", "limits") or name == "sizeLimit"
        number = amount(inner) if is_quantity else None
        inner = without_defaults(inner, name) if number is None else number
        # An empty class means none, and a missing one the cluster's default.
        is_empty = inner in (None, {}, []) or (inner == "" and name != "storageClassName")
        if is_empty or _is_default(value, key, name, inner):
            continue
        result[_RENAMED_FIELDS.get(name, name)] = inner
    return result


def _is_default(parent: dict[str, Any], key: str, name: str, value: Any) -> bool:
    if (key, name) == ("volumeClaimTemplates", "status"):
        return True
    if name == "imagePullPolicy":
        return bool(value == _default_pull_policy(str(parent.get("image"))))
    default = _DEFAULTS.get((key, name), _DEFAULTS.get((None, name)))
    return bool(value == default)


def _default_pull_policy(reference: str) -> str:
    image = try_image(reference)
    if image and (image.tag == "latest" or not image.version):
        return "Always"
    return "IfNotPresent"
