"""The sweep for old namespaces, names and host names in strings whose meaning the table of references does not know.

A word such as "web" is in many strings by chance. So the less a word stands out, the more its place must say that it
is a name: a key such as `secretName`, or the shape of a host name.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from postrender.data.access import peek
from postrender.data.values import Path
from postrender.kube import kinds
from postrender.kube.leftovers.identity_history import Accepts, Former, IdentityHistory, Loss, Referrer, of_kind
from postrender.kube.leftovers.mentions import Mention, find_mentions
from postrender.kube.leftovers.namespace_words import NamespaceWords
from postrender.kube.references.reference_search import ANY_NAMESPACE, Reference
from postrender.kube.resource import Resource
from postrender.kube.texts import Text, swept_texts

# In built-in kinds the table knows every field that has a name. These have text for programs, or for drivers.
_FREE_TEXT = {"args", "command", "value", "data", "stringData", "annotations", "parameters", "expression", "host"}
_FREE_TEXT |= {"provisioner", "driver", "driverName", "attacher", "volumeAttributes", "searches"}
_NO_NAMES = {"labels", "matchLabels", "selector", "image", "description", "summary", "message", "jobLabel"}
_POD_PARTS = {"containers", "initContainers", "volumes", "affinity", "topologySpreadConstraints", "tolerations"}
_OWN_NAME = ("metadata", "name")
_NAMESPACE_HINT = r"namespace|(?:^|[\W_])ns$|^-n$"
# A key that has the name of a kind hints at that kind. These do so too.
_KIND_HINTS = {
    "Service": r"svc|host|addr|url|uri|server|endpoint|upstream|backend|dns",
    "ServiceAccount": r"(?:^|[\W_])sa(?:$|[\W_])",
    "ConfigMap": r"config|(?:^|[\W_])cm(?:$|[\W_])",
    "Secret": r"cert|credential",
    "PersistentVolumeClaim": r"claim|pvc",
    "MutatingWebhookConfiguration": r"webhook",
    "ValidatingWebhookConfiguration": r"webhook",
    "CSIDriver": r"driver|provisioner",
    "Deployment": r"^deploy$",
    "StatefulSet": r"^sts$",
    "DaemonSet": r"^ds$",
}
_HOST_VARIABLE = "_SERVICE_HOST"  # the kubelet gives pods one for each Service beside them
_HOST_START = r"(?://|@)$"
_HOST_END = r":\d{2,5}(?![\w.-])|\.\$[({]"  # a port, or a namespace that comes from a variable
# Programs are not told the names of these, so a word that equals one is a coincidence unless a key says otherwise.
_SELDOM_NAMED = r"Namespace|.*(Role|Binding|Policy|Budget|Monitor|Rule|Autoscaler|Quota)"

_is_service = of_kind("Service")
_is_account = of_kind("ServiceAccount")


class Leftover(NamedTuple):
    step: int
    path: Path
    thing: str  # such as "the old namespace shop"


class StaleNames:
    """Call `add` for every resource, then `finish`, and then `find` for each."""

    def __init__(self, history: IdentityHistory) -> None:
        self._history = history
        self._words: set[str] = set()  # a string without any of these has no leftover
        self._labels: set[str] = set()  # their values, and the names of containers
        self._namespaces: set[str | None] = set()
        self._names: set[str] = set()
        self._left: dict[str | None, Former] = {}  # the namespaces that something has left
        self._inhabited: set[str | None] = set()
        self._namespace_words = NamespaceWords()

    def add(self, resource: Resource, former: Sequence[Former]) -> None:
        for earlier in former:
            old, now = earlier.old, earlier.now
            self._words.add(old.name.partition(".")[0])
            if old.kind == "StatefulSet":
                self._words.add(f"{old.name}-0")
            elif old.kind == "Service":
                self._words.add(old.name.upper().replace("-", "_") + _HOST_VARIABLE)
            if now and now.namespace != old.namespace:
                self._left[old.namespace] = earlier
                self._words.add(old.namespace or "")
            self._namespaces.add(old.namespace)
        if resource.dropped:
            return
        if resource.kind != "RoleBinding":  # one stays in kube-system with the cluster's own Role
            self._inhabited.add(resource.namespace)
        if resource.kind != "Namespace":
            self._names.add(resource.name)
        self._namespace_words.add(resource, former)
        self._labels.update(resource.labels.values())
        for pod in resource.pods():
            self._labels.update(pod.labels.values())
            self._labels.update(str(container.get("name")) for container in pod.containers(init=True))

    def finish(self) -> None:
        """Call it after the last `add`."""
        self._namespace_words.finish()
        if not self._inhabited.isdisjoint(self._left):
            self._words |= self._names  # what has moved may name what has stayed

    def find(self, resource: Resource, referrer: Referrer, references: Sequence[Reference]) -> Iterator[Leftover]:
        """`references` are those of the resource that the table knows, which are judged by what they mean."""
        judged: set[Path] = {("metadata", "namespace")}
        for reference in references:
            # A rule often names what a program will make, under a name that has a host or the namespace in it.
            if not reference.plurals or "namespaces" in reference.plurals or reference.name in self._names:
                judged.update((reference.path, reference.namespace_path or ()))
            if leftover := self._in_reference(resource, referrer, reference):
                yield leftover
        is_custom = not kinds.is_built_in(resource.group)
        for text in swept_texts(resource):
            if text.path in judged:
                continue
            leftovers = [] if text.path == _OWN_NAME else list(self._in_words(text, referrer, is_custom))
            yield from leftovers
            if not leftovers and resource.kind != "Namespace":
                yield from self._inside_words(text, referrer)

    def _in_words(self, text: Text, referrer: Referrer, is_custom: bool) -> Iterator[Leftover]:
        for mention in find_mentions(text, self._words):
            found = self._old_host(mention, referrer) or self._old_pair(mention)
            if not found and _may_have_names(text, is_custom):
                found = self._old_name(mention, referrer)
            if found:
                yield Leftover(found.step, text.path, f"the old name of {found.old}")
            elif leftover := self._old_namespace(mention, text, referrer):
                yield leftover

    def _inside_words(self, text: Text, referrer: Referrer) -> Iterator[Leftover]:
        keys = set(text.path)
        if not keys.isdisjoint(_POD_PARTS) and keys.isdisjoint(_FREE_TEXT):
            return
        for namespace, mention in self._namespace_words.find(text):
            if mention.word != namespace and mention.word in self._names and text.path != _OWN_NAME:
                continue  # it is reported where the name is given
            move = self._move_from(namespace, referrer)
            if move and not (move.now and _lists(text.parent, move.now.namespace)):
                yield Leftover(move.step, text.path, f"the old namespace {namespace}")

    def vacated(self, namespace: str) -> Former | None:
        """A move out of the namespace, if nothing is left in it."""
        return None if namespace in self._inhabited else self._left.get(namespace)

    def is_inhabited(self, namespace: str) -> bool:
        return namespace in self._inhabited

    def _move_from(self, namespace: str, referrer: Referrer) -> Former | None:
        """The move that makes a namespace an old one for this resource."""
        if namespace == referrer.namespace:
            return None
        own = [former for former in referrer.former if former.old.namespace == namespace]
        return own[-1] if own else self.vacated(namespace)

    def _in_reference(self, resource: Resource, referrer: Referrer, reference: Reference) -> Leftover | None:
        """A reference to the old namespace itself, or to something in it that the stream does not have."""
        if reference.kind == "Namespace" or "namespaces" in reference.plurals:
            namespace, path = reference.name, reference.path
            was_there = any(former.old.namespace == namespace for former in referrer.former)
            if namespace in kinds.SYSTEM_NAMESPACES and not was_there:
                return None
            move = self._move_from(namespace, referrer)
            if move and move.now and _lists(peek(resource.data, *path[:-1]), move.now.namespace):
                return None
        else:
            namespace, path = reference.namespace or "", reference.namespace_path or reference.path
            if not reference.is_namespace_stated or namespace in kinds.SYSTEM_NAMESPACES:
                return None
            is_known = self._history.exists(reference.name, namespace, reference.accepts)
            move = None if is_known else self._move_from(namespace, referrer)
        return Leftover(move.step, path, f"the old namespace {namespace}") if move else None

    def _old_host(self, mention: Mention, referrer: Referrer) -> Loss | None:
        """db.shop.svc and its like, also with a pod's name in front; or db in a URL or before a port."""
        if mention.word.endswith(_HOST_VARIABLE):
            name = mention.word.removesuffix(_HOST_VARIABLE).lower().replace("_", "-")
            return self._history.lost_beside(name, referrer, _is_service) if "$" in mention.before[-2:] else None
        labels = mention.word.split(".")
        is_address = bool(re.search(_HOST_START, mention.before) or re.match(_HOST_END, mention.after))
        if len(labels) == 1:
            is_path = mention.before.endswith("/") and not mention.before.endswith("//")
            return self._history.lost_beside(labels[0], referrer, _is_service) if is_address and not is_path else None
        end = labels.index("svc") if "svc" in labels[2:] else len(labels)
        if labels[2:3] == ["serviceaccount"]:  # an identity in Linkerd
            return self._history.lost_in(labels[0], labels[1], _is_account)
        if end == len(labels) and end > 3:
            return None
        loss = self._history.lost_in(labels[end - 2], labels[end - 1], _is_service)
        # With an unknown namespace, only .svc tells db.shop from db.conf.
        if loss and (loss.old.namespace is not None or end < len(labels)):
            return loss
        if pod := re.fullmatch(r"(.+)-[0-9]+", labels[0]):
            pod_of = self._history.lost_in(pod[1], ANY_NAMESPACE, of_kind("StatefulSet"))
            return pod_of or (self._history.lost_beside(labels[1], referrer, _is_service) if end == 2 else None)
        return None

    def _old_pair(self, mention: Mention) -> Loss | None:
        """shop/web, system:serviceaccount:shop:web or ns/shop/sa/web. The mention is the name."""
        pair = re.search(r"(?:serviceaccount:([\w-]+):|ns/([\w-]+)/sa/|(?<![\w./-])([\w-]+)/)$", mention.before[-96:])
        if not pair or mention.after.startswith(("/", ":")):  # a path, or an image
            return None
        if pair[3]:
            return self._likeliest(mention, lambda accepts: self._lost_exactly(mention.word, pair[3], accepts), True)
        return self._history.lost_in(mention.word, pair[1] or pair[2], _is_account)

    def _old_name(self, mention: Mention, referrer: Referrer) -> Loss | None:
        word, hint = mention.word, mention.hint
        follows_variable = mention.before.endswith((")/", "}/"))  # $(POD_NAMESPACE)/web
        if mention.before.endswith("/") and not follows_variable:  # deployment/web, or else a path
            return self._lost(word, referrer, lambda found: found.kind.lower() in (hint, hint[:-1]))
        if mention.after.startswith("/") or re.search(_NAMESPACE_HINT + "$", hint):
            return None
        is_name_shaped = re.search(r"[-.]", word) is not None
        is_common = word in self._labels or word in self._namespaces
        stands_out = follows_variable or (not is_common and (mention.is_value or is_name_shaped))
        return self._likeliest(mention, lambda accepts: self._lost(word, referrer, accepts), stands_out)

    def _likeliest(self, mention: Mention, lost: Callable[[Accepts], Loss | None], stands_out: bool) -> Loss | None:
        """Charts give one name to objects of many kinds. The key tells which is meant, or else it is the Service."""
        hint = mention.hint
        if loss := lost(lambda found: _hints_at(hint, found.kind, mention.is_value)):
            return loss
        if not stands_out or re.search(r"secret|config.?map|image", hint):
            return None
        return lost(_is_service) or lost(lambda found: not re.fullmatch(_SELDOM_NAMED, found.kind))

    def _lost_exactly(self, name: str, namespace: str, accepts: Accepts) -> Loss | None:
        loss = self._history.lost_in(name, namespace, accepts)
        return loss if loss and loss.old.namespace == namespace else None

    def _lost(self, name: str, referrer: Referrer, accepts: Accepts) -> Loss | None:
        """A program may be told the namespace by another flag, so a name that is gone everywhere counts too."""
        loss = self._history.lost_beside(name, referrer, accepts) if referrer.namespace != "" else None
        if loss is None and name not in self._names:
            return self._history.lost_in(name, ANY_NAMESPACE, accepts)
        return loss

    def _old_namespace(self, mention: Mention, text: Text, referrer: Referrer) -> Leftover | None:
        labels = mention.word.split(".")
        if len(labels) == 2 and (re.search(_HOST_START, mention.before) or re.match(_HOST_END, mention.after)):
            labels.append("svc")
        is_host = "svc" in labels[1:]
        namespace = labels[labels.index("svc", 1) - 1] if is_host else mention.word
        move = self._move_from(namespace, referrer)
        if move is None or (move.now and _lists(text.parent, move.now.namespace)):
            return None
        is_system = namespace in kinds.SYSTEM_NAMESPACES
        if is_host:
            service = labels[labels.index("svc", 1) - 2] if labels.index("svc", 1) > 1 else ""
            is_meant = not (is_system and service) and not self._history.exists(service, namespace, _is_service)
        elif re.search(r"(?:serviceaccounts?:|\b(?:ns|namespaces?)/)$", mention.before[-20:]):
            is_meant = not is_system
        elif _is_called_namespace(mention, text):
            is_meant = True
        else:
            is_meant = not is_system and self._stands_out(mention, text)
        return Leftover(move.step, text.path, f"the old namespace {namespace}") if is_meant else None

    def _stands_out(self, mention: Mention, text: Text) -> bool:
        """Whether a word that equals an old namespace can hardly be anything else."""
        if mention.word not in self._namespace_words.distinct or not _may_have_names(text, is_custom=True):
            return False
        if mention.before.endswith("/"):
            return False
        starts_pair = re.match(r"/[\w.*-]+(?![\w./:-])", mention.after) is not None
        return mention.is_value or starts_pair or "-" in mention.word


def _is_called_namespace(mention: Mention, text: Text) -> bool:
    """Whether what stands before a word says that it is a namespace."""
    if not mention.is_value:  # kubectl label namespace shop
        return mention.hint in ("namespace", "ns") and mention.before.endswith(" ")
    if re.search(_NAMESPACE_HINT, mention.hint):
        return True
    # A selector's expression and a relabeling of Prometheus name their subject a few keys earlier.
    if not re.search(r"\b(values|regex|replacement)$", mention.hint):
        return False
    subject = mention.before[-80:] or f"{text.holder.get('sourceLabels')} {text.holder.get('targetLabel')}"
    return re.search(r"namespace(?!Selector)|/metadata\.name", subject) is not None


def _lists(parent: object, namespace: str | None) -> bool:
    """Whether a list has the new namespace, so that the old one stands beside it on purpose."""
    return isinstance(parent, list) and namespace in parent


def _hints_at(hint: str, kind: str, is_key: bool) -> bool:
    """Whether a key, or else the word before a name as in `kubectl get secret x`, speaks of this kind."""
    if not is_key:
        return hint in (kind.lower(), *kinds.likely_plurals(kind))
    joined = re.sub(r"[\W_]", "", hint)
    if kind == "Service" and "serviceaccount" in joined:
        return False
    return kind.lower() in joined or (kind in _KIND_HINTS and re.search(_KIND_HINTS[kind], hint) is not None)


def _may_have_names(text: Text, is_custom: bool) -> bool:
    keys = set(text.path)
    if str(text.path[-1]).endswith(".serviceaccount"):  # a label by which Cilium or Calico selects
        return True
    if not keys.isdisjoint(_FREE_TEXT):
        return "annotations" not in keys or text.path[-1] not in _NO_NAMES
    is_in_list = len(text.path) > 1 and isinstance(text.path[-2], int)
    is_own_name = is_in_list and text.path[-1] == "name" and "kind" not in text.holder and len(text.holder) > 1
    return is_custom and keys.isdisjoint(_NO_NAMES | _POD_PARTS) and not is_own_name
