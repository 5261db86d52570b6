"""References that name another object's namespace, and how they follow when it moves."""

import re
from collections.abc import Iterator
from typing import Any

from postrender.data.access import Map, get_map, get_text, get_texts, peek
from postrender.data.paths import format_path, maps_in
from postrender.data.values import Path
from postrender.kube.identity import IdentityIndex, UnknownNamespaceError
from postrender.kube.names import Label
from postrender.kube.pod_templates import PROMETHEUS_GROUP
from postrender.kube.resource import Resource
from postrender.kube.selectors import read_selector, selects

# The kind of a {name, namespace} that states none, by the key under which it stands, or else by a word in that key.
_KINDS_BY_KEY = {
    "backendRef": "Service",
    "backendRefs": "Service",
    "certificateRefs": "Secret",
    "claimRef": "PersistentVolumeClaim",
    "parentRefs": "Gateway",
    "middlewares": "Middleware",
    "alertmanagers": "Service",
}
_KINDS_BY_WORD = ("ServiceAccount", "Service", "Secret", "ConfigMap")
# Maps that may have a name and a namespace without pointing to anything.
_NO_REFERENCES = ("metadata", "labels", "annotations", "matchLabels", "data", "stringData")
_CA_SOURCES = {"cert-manager.io/inject-ca-from": "Certificate", "cert-manager.io/inject-ca-from-secret": "Secret"}
_ACCOUNT_USER = r"(system:serviceaccount:)([^:]+)(:(.+))"
_SERVICE_HOST = r"(?<![a-z0-9-])([a-z0-9-]{1,63})\.([a-z0-9-]{1,63})(?=\.svc(?![a-z0-9-])|\Z)"
_MONITORED = {"ServiceMonitor": "Service", "PodMonitor": "Pod"}


class NamespaceMoves:
    """Which objects of a stream go to the namespace `target`. None stands for a namespace that is not known."""

    def __init__(self, target: str) -> None:
        self.target = target
        self._objects: IdentityIndex[bool] = IdentityIndex()  # whether each moves
        # What monitors select: by kind, namespace and each label (or None), all the labels and whether it moves.
        self._targets: dict[tuple[str, str | None, Label | None], list[tuple[dict[str, str], bool]]] = {}
        self._moved_kinds: set[str] = set()

    def note(self, resource: Resource, moves: bool) -> None:
        namespace = resource.namespace
        moves = moves and namespace != self.target
        identity = resource.id
        self._objects.add(identity, moves)
        if (resource.group, resource.kind) == ("cert-manager.io", "Certificate"):  # its Secret will be made beside it
            secret_name = get_text(get_map(resource.data, "spec"), "secretName")
            self._objects.add(identity._replace(group="", kind="Secret", name=secret_name), moves)
        if moves:
            self._moved_kinds.add(resource.kind)
        is_service = (resource.group, resource.kind) == ("", "Service")
        kind = "Service" if is_service else "Pod"
        for labels in [resource.labels] if is_service else [pod.labels for pod in resource.pods()]:
            for label in (None, *labels.items()):
                self._targets.setdefault((kind, namespace, label), []).append((labels, moves))

    def update_references(self, resource: Resource) -> None:
        """Points the resource's references to moved objects at their new namespace."""
        if not self._moved_kinds:
            return
        for key, kind in _CA_SOURCES.items():
            namespace, slash, name = resource.annotations.get(key, "").partition("/")
            if slash and self._has_moved(kind, name, namespace, f"the annotation {key}"):
                resource.data["metadata"]["annotations"][key] = f"{self.target}/{name}"
        for path, holder in self._holders(resource):
            self._follow_object(resource, path, holder)
            if resource.kind != "Secret":
                self._follow_hosts(resource, path, holder)
        if resource.group == PROMETHEUS_GROUP and resource.kind in _MONITORED:
            self._follow_monitor(get_map(resource.data, "spec"), _MONITORED[resource.kind])

    def _holders(self, resource: Resource) -> Iterator[tuple[Path, Map]]:
        if resource.kind != "CustomResourceDefinition":
            yield from (found for found in maps_in(resource.data) if found[0][:1] != ("status",))
        elif "Service" in self._moved_kinds:
            yield from maps_in(peek(resource.data, "spec", "conversion"), ("spec", "conversion"))

    def _has_moved(self, kind: str, name: str, namespace: str | None, where: str) -> bool:
        found = self._objects.find(kind, name, namespace)
        if namespace not in (None, self.target) and any(found.possible):
            raise UnknownNamespaceError(
                f"{where} names the {kind} {namespace}/{name}, which may be the moved one that states no namespace"
            )
        return any(found.certain)

    def _follow_object(self, resource: Resource, path: Path, holder: Map) -> None:
        name, namespace = holder.get("name"), holder.get("namespace")
        if not (path and isinstance(name, str)) or path[-1] in _NO_REFERENCES:
            return
        kind = _kind_of(path, holder)
        user = re.fullmatch(_ACCOUNT_USER, name) if kind == "User" else None
        if user and self._has_moved("ServiceAccount", user[4], user[2], format_path(path)):
            holder["name"] = user[1] + self.target + user[3]
            return
        # A subject without a namespace is in its binding's, which matters if the binding has stayed behind.
        # A ClusterRoleBinding has none to lend, so there the subject can only mean the release's.
        is_implied = not namespace and kind == "ServiceAccount" and resource.kind.endswith("RoleBinding")
        home = (resource.namespace or resource.context.default_namespace or None) if is_implied else namespace
        if (is_implied or (home and isinstance(home, str))) and self._has_moved(kind, name, home, format_path(path)):
            holder["namespace"] = self.target

    def _follow_hosts(self, resource: Resource, path: Path, holder: Map) -> None:
        """A certificate's names follow, or TLS would break. Other text is the user's, so it only gets a warning."""
        if "Service" not in self._moved_kinds:
            return
        for key, value in holder.items():
            is_certified = resource.kind == "Certificate" and path == ("spec",) and key in ("dnsNames", "commonName")
            parent: Any = value if isinstance(value, list) else holder
            for place in range(len(value)) if isinstance(value, list) else [key]:
                text = parent[place]
                if isinstance(text, str) and is_certified:
                    parent[place] = re.sub(_SERVICE_HOST, self._moved_host, text)
                elif isinstance(text, str) and ".svc" in text:
                    for service, namespace in dict.fromkeys(re.findall(_SERVICE_HOST, text)):
                        if any(self._objects.find("Service", service, namespace).certain):
                            resource.warn(
                                f"{format_path((*path, key))} still says {service}.{namespace}.svc, but that "
                                f"Service has moved; render the chart for the namespace {self.target}, "
                                "or set the value with fields",
                                "leftover",
                            )

    def _moved_host(self, host: re.Match[str]) -> str:
        has_moved = self._has_moved("Service", host[1], host[2], "a name of the certificate")
        return f"{host[1]}.{self.target}" if has_moved else host[0]

    def _follow_monitor(self, spec: Map, kind: str) -> None:
        """A monitor looks for its targets in the namespaces that it lists."""
        scope = get_map(spec, "namespaceSelector")
        before, terms = get_texts(scope, "matchNames"), read_selector(spec, "selector")

        needed = [(term.key, term.values[0]) for term in terms if term.operator == "In" and len(term.values) == 1]

        def fates(namespace: str | None) -> set[bool]:
            candidates = min((self._targets.get((kind, namespace, label), ()) for label in (None, *needed)), key=len)
            return {moves for labels, moves in candidates if selects(terms, labels)}

        after = []
        for namespace in before:
            found = fates(namespace)
            if not found and self.target not in before and True in fates(None):
                raise UnknownNamespaceError(
                    f"it looks in {namespace}, where a moved {kind} that states no namespace may have been"
                )
            if found != {True}:
                after.append(namespace)
            if True in found:
                after.append(self.target)
        if after != before:
            scope["matchNames"] = list(dict.fromkeys(after))


def _kind_of(path: Path, holder: Map) -> str:
    if isinstance(holder.get("kind"), str):
        return get_text(holder, "kind")
    key = next(key for key in reversed(path) if isinstance(key, str))
    return _KINDS_BY_KEY.get(key) or next((kind for kind in _KINDS_BY_WORD if kind.lower() in key.lower()), "")
