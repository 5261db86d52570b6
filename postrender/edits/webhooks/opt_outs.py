"""Finds the label changes that take an object out of the reach of webhooks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from postrender.kube.controller_labels import CONTROLLER_KEYS
from postrender.kube.names import Label
from postrender.kube.references.selector_fields import POD, find_selectors
from postrender.kube.resource import Resource
from postrender.kube.selectors import Term, read_selector, selects
from postrender.kube.webhooks.admission import Namespaces, Webhook
from postrender.kube.webhooks.requests import Request

# A webhook that leaves out `app: gate` spares its own pods. Others that took the label would join its Service.
_IDENTITY_KEYS = ("app", "name", "k8s-app", "component", "control-plane")
_MAX_VALUE_LENGTH = 63
SAMPLE_SUFFIX = "-own"  # for advice, where the user has chosen none


class LabelChanges(NamedTuple):
    opt_outs: dict[str, str]  # labels to set, which no selector notices
    renames: dict[Label, Label]  # labels to rename, which selectors must follow


class PodSelectors:
    """The selectors that pick pods, to tell whether a new label would change what one of them picks."""

    def __init__(self, resources: Iterable[Resource] = ()) -> None:
        self._by_key: dict[str, set[tuple[Term, ...]]] = defaultdict(set)
        for resource in resources:
            for field in find_selectors(resource):
                if field.target == POD and isinstance(field.parent, dict):
                    terms = tuple(read_selector(field.parent, str(field.key)))
                    for term in terms:
                        self._by_key[term.key].add(terms)

    def affected_by(self, labels: Mapping[str, str], key: str, value: str) -> bool:
        """Whether setting `key` on a pod with these labels would change any selector's result."""
        after = {**labels, key: value}
        return any(selects(terms, labels) != selects(terms, after) for terms in self._by_key.get(key, ()))


def find_label_changes(
    request: Request, webhooks: Sequence[Webhook], namespaces: Namespaces, selectors: PodSelectors, suffix: str
) -> LabelChanges | Webhook:
    """Changes after which none of the webhooks intercepts the request, or else a webhook that no label escapes."""

    def intercepts(webhook: Webhook, attempt: Request) -> bool:
        return webhook.intercepts(attempt, namespaces) is not None

    # A label matters only to the selectors that name its key.
    by_key = defaultdict(list)
    for webhook in webhooks:
        for term in webhook.object_terms:
            by_key[term.key].append(webhook)

    def escapes(webhook: Webhook, before: Request, key: str, value: str) -> bool:
        """Whether the label escapes this webhook and attracts no new one."""
        after = before.relabelled({key: value})
        return not intercepts(webhook, after) and all(
            intercepts(other, before) for other in by_key[key] if intercepts(other, after)
        )

    changes = LabelChanges({}, {})
    # A label that has been changed once stays, or the renames would no longer start from the manifest.
    settled_keys = set(request.fixed)
    for webhook in webhooks:
        if not intercepts(webhook, request):
            continue
        labels = request.labels
        opt_outs = [label for label in _opt_outs(webhook) if not selectors.affected_by(labels, *label)]
        for key, value in [*opt_outs, *_suffixed(webhook, labels, suffix)]:
            if key not in settled_keys and escapes(webhook, request, key, value):
                break
        else:
            return webhook
        if (key, value) in opt_outs:
            changes.opt_outs[key] = value
        else:
            changes.renames[key, labels[key]] = (key, value)
        settled_keys.add(key)
        request = request.relabelled({key: value})
    # A new label may have made a webhook's condition true.
    return next((webhook for webhook in webhooks if intercepts(webhook, request)), changes)


def _opt_outs(webhook: Webhook) -> Iterator[Label]:
    """Yields the labels that the webhook's object selector rejects, best first."""
    for operator in ("DoesNotExist", "NotIn"):
        for term in webhook.object_terms:
            if term.operator != operator or term.key in CONTROLLER_KEYS or _names_an_app(term):
                continue
            if term.values and "true" not in term.values:
                yield term.key, term.values[0]
            else:
                yield term.key, "true"


def _names_an_app(term: Term) -> bool:
    return bool(term.values) and (term.key in _IDENTITY_KEYS or term.key.startswith("app.kubernetes.io/"))


def _suffixed(webhook: Webhook, labels: Mapping[str, str], suffix: str) -> Iterator[Label]:
    """Yields each label that the webhook selects by value, with the suffix added."""
    for term in webhook.object_terms:
        value = labels.get(term.key)
        if term.operator == "In" and value and len(value + suffix) <= _MAX_VALUE_LENGTH:
            yield term.key, value + suffix
