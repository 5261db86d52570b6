"""Affinities, spread constraints, gates and runtime classes."""

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DNS_LABEL,
    LABEL_KEY,
    LABEL_VALUE,
)
from postrender.kube.validation.rule import (
    Problems,
    Rule,
    between,
    formatted,
    only_if,
    reads,
)


@reads("matchFields")
def fields_name_one_node(term: Cursor) -> Problems:
    for requirement in term["matchFields"]:
        is_comparison = requirement["operator"].text in ("In", "NotIn") and len(list(requirement["values"])) == 1
        if requirement["key"].text != "metadata.name" or not is_comparison:
            yield requirement.wrong("must compare metadata.name with one value, by In or NotIn")


def _label_keys(key: str) -> list[Rule]:
    @reads("labelSelector", key)
    def need_selector(term: Cursor) -> Problems:
        if term[key] and not term["labelSelector"].is_set:
            yield term[key].wrong("needs a labelSelector")

    return [formatted(key, LABEL_KEY), need_selector]


@reads("matchLabelKeys", "mismatchLabelKeys")
def label_keys_differ(term: Cursor) -> Problems:
    mismatched = {key.text for key in term["mismatchLabelKeys"]}
    for label in term["matchLabelKeys"]:
        if label.text in mismatched:
            yield label.wrong("is {value}, which is in mismatchLabelKeys too")


RULES = {
    "NodeSelector": [formatted("nodeSelectorTerms.matchExpressions.values", LABEL_VALUE)],
    "NodeSelectorTerm": [fields_name_one_node],
    "PreferredSchedulingTerm": [between("weight", 1, 100)],
    "WeightedPodAffinityTerm": [between("weight", 1, 100)],
    "PodAffinityTerm": [
        formatted("topologyKey", LABEL_KEY),
        formatted("namespaces", DNS_LABEL),
        *_label_keys("matchLabelKeys"),
        *_label_keys("mismatchLabelKeys"),
        label_keys_differ,
    ],
    "TopologySpreadConstraint": [
        between("maxSkew", 1),
        between("minDomains", 1),
        only_if("minDomains", "whenUnsatisfiable", "DoNotSchedule"),
        *_label_keys("matchLabelKeys"),
    ],
    "RuntimeClass": [formatted("handler", DNS_LABEL)],
    "PodSchedulingGate": [formatted("name", LABEL_KEY)],
    "PodReadinessGate": [formatted("conditionType", LABEL_KEY)],
}
