"""Finds the label changes that take an object out of the reach of webhooks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from postrender.kube.admission import Namespaces, Request, Webhook
from postrender.kube.controller_labels import CONTROLLER_KEYS
from postrender.kube.names import Label
from postrender.kube.resource import Resource
from postrender.kube.selector_fields import POD, find_selections
from postrender.kube.selectors import Term, read_selector, selects

# A webhook that leaves out `app: gate` spares its own pods. Others that took the label would join its Service.
_IDENTITY_KEYS = ("app", "name", "k8s-app", "component", "control-plane")
_LONGEST_VALUE = 63
SAMPLE_SUFFIX = "-own"  # for advice, where the user has chosen none


class LabelChanges(NamedTuple):
    opt_outs: dict[str, str]  # labels to set, which no selector notices
    renames: dict[Label, Label]  # labels to rename, which selectors must follow


class PodSelectors:
    """The selectors that pick pods, to tell whether a new label would change what one of them picks."""

    def __init__(self, resources: Iterable[Resource] = ()) -> None:
        self._by_key: dict[str, set[tuple[Term, ...]]] = defaultdict(set)
        for resource in resources:
            for parent, key, target, _, _ in find_selections(resource):
                if target == POD and isinstance(parent, dict):
                    terms = tuple(read_selector(parent, str(key)))
                    for term in terms:
                        self._by_key[term.key].add(terms)

    def notice(self, labels: Mapping[str, str], key: str, value: str) -> bool:
        after = {**labels, key: value}
        return any(selects(terms, labels) != selects(terms, after) for terms in self._by_key.get(key, ()))


def find_label_changes(
    request: Request, webhooks: Sequence[Webhook], namespaces: Namespaces, selectors: PodSelectors, suffix: str
) -> LabelChanges | Webhook:
    """Changes after which none of the webhooks intercepts the request, or else a webhook that no label escapes."""

    def catching(attempt: Request) -> list[Webhook]:
        return [webhook for webhook in webhooks if webhook.intercepts(attempt, namespaces) is not None]

    escape = LabelChanges({}, {})
    while caught := catching(request):
        webhook, labels = caught[0], request.labels
        opt_outs = [label for label in _opt_outs(webhook) if not selectors.notice(labels, *label)]
        # A label that has been changed once stays, or the renames would no longer start from the manifest.
        changed = {*request.fixed, *escape.opt_outs, *(key for key, _ in escape.renames)}
        for key, value in [*opt_outs, *_renamed(webhook, labels, suffix)]:
            attempt = request.relabelled({key: value})
            if key not in changed and set(catching(attempt)) <= set(caught[1:]):
                break
        else:
            return webhook
        if (key, value) in opt_outs:
            escape.opt_outs[key] = value
        else:
            escape.renames[key, labels[key]] = (key, value)
        request = attempt
    return escape


def _opt_outs(webhook: Webhook) -> Iterator[Label]:
    for operator in ("DoesNotExist", "NotIn"):
        for key, own_operator, values in webhook.object_terms:
            is_identity = values and (key in _IDENTITY_KEYS or key.startswith("app.kubernetes.io/"))
            if own_operator == operator and not is_identity and key not in CONTROLLER_KEYS:
                yield key, "true" if "true" in values or not values else values[0]


def _renamed(webhook: Webhook, labels: Mapping[str, str], suffix: str) -> Iterator[Label]:
    for key, operator, _ in webhook.object_terms:
        if operator == "In" and labels.get(key) and len(labels[key] + suffix) <= _LONGEST_VALUE:
            yield key, labels[key] + suffix
