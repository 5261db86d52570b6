"""Decides a webhook's matchConditions from what is known of a request."""

from typing import Any

from postrender.kube.cel.cel_evaluation import ABSENT, PartlyKnown, decide
from postrender.kube.webhooks.requests import Request


def condition_holds(expression: str, request: Request, operation: str) -> bool | None:
    """None if that depends on more than the request tells."""
    # A label that a controller adds has a value that we do not know.
    labels = None if any(key in expression for key in request.possible) else request.labels
    current = _object(request, labels=labels, annotations=request.annotations)
    if operation == "CREATE":
        new, old = current, None
    elif operation == "DELETE":
        new, old = None, current
    else:
        new, old = current, _object(request, labels=request.old_labels)
    return decide(expression, {"request": _admission_request(request, operation), "object": new, "oldObject": old})


def _admission_request(request: Request, operation: str) -> PartlyKnown:
    group, _, version = request.api_version.rpartition("/")
    plural, _, subresource = request.plural.partition("/")
    resource = {"group": group, "version": version, "resource": plural}
    kind = PartlyKnown(group=group, version=version, **_known(kind=request.kind))
    user = request.user
    return _known(
        operation=operation,
        name=request.name,
        namespace=request.name if (group, plural) == ("", "namespaces") else request.namespace,
        resource=resource,
        requestResource=resource,
        subResource=subresource,
        requestSubResource=subresource,
        kind=kind,
        requestKind=kind,
        userInfo=user and _known(username=user.name, groups=list(user.groups)),
    )


def _object(request: Request, **metadata: Any) -> PartlyKnown:
    return _known(kind=request.kind, metadata=_known(name=request.name, namespace=request.namespace, **metadata))


def _known(**fields: Any) -> PartlyKnown:
    """None stands for an unknown field. The server leaves out the empty ones."""
    known = PartlyKnown()
    for key, value in fields.items():
        if value is not None:
            known[key] = value if value or isinstance(value, PartlyKnown) else ABSENT
    return known
