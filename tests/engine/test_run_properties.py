"""Promises that hold for any input: selectors keep their meaning, and a second run changes nothing."""

import json
import random
import warnings

from hypothesis import given
from hypothesis import strategies as st
from support import read

import postrender

seeds = st.integers(0, 2**32).map(random.Random)
KEYS, VALUES, NAMESPACES = ["app", "tier"], ["a", "b", "c"], ["x", "x", "z"]


def attempt(text, step):
    """The output, or None if the step refuses."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return postrender.render(text, {"steps": [{**step, "expect": "any"}]})
    except postrender.Error as error:
        assert "broke" not in str(error)
        return None


def some(rng, make, most=3):
    return [make() for _ in range(rng.randint(0, most))]


def random_labels(rng):
    return {key: rng.choice(VALUES) for key in KEYS if rng.random() < 0.7}


def random_selector(rng):
    def expression():
        operator = rng.choice(["In", "NotIn", "Exists", "DoesNotExist"])
        values = {"values": rng.sample(VALUES, rng.randint(1, 2))} if "In" in operator else {}
        return {"key": rng.choice(KEYS), "operator": operator, **values}

    return {
        "matchLabels": random_labels(rng) if rng.random() < 0.5 else {},
        "matchExpressions": some(rng, expression, 2),
    }


def random_stream(rng):
    def resource(version, kind, labels, spec):
        metadata = {"name": f"r{rng.randrange(4)}", "namespace": rng.choice(NAMESPACES), "labels": labels}
        return {"apiVersion": version, "kind": kind, "metadata": metadata, "spec": spec}

    pods = [resource("v1", "Pod", random_labels(rng), {}) for _ in range(rng.randint(1, 4))]
    services = some(rng, lambda: resource("v1", "Service", {}, {"selector": random_labels(rng)}), 1)
    budgets = some(rng, lambda: resource("policy/v1", "PodDisruptionBudget", {}, {"selector": random_selector(rng)}))
    return "\n".join(map(json.dumps, pods + services + budgets))


def selected(selector, labels):
    """Written apart from the product's own evaluator."""
    if not {"matchLabels", "matchExpressions"} & set(selector):
        selector = {"matchLabels": selector}
    results = [labels.get(key) == value for key, value in selector.get("matchLabels", {}).items()]
    for term in selector.get("matchExpressions", []):
        found = labels.get(term["key"]) in term["values"] if "values" in term else term["key"] in labels
        results.append(found == (term["operator"] in ("In", "Exists")))
    return all(results)


def selections(text):
    resources = read(text)
    return [
        selected(owner["spec"]["selector"], pod["metadata"]["labels"])
        for owner in resources
        for pod in resources
        if "selector" in owner["spec"] and pod["kind"] == "Pod"
        if owner["metadata"]["namespace"] == pod["metadata"]["namespace"]
    ]


@given(seeds)
def test_after_relabel_every_selector_selects_what_it_did(rng):
    succeeded = 0
    for _ in range(20):
        text = random_stream(rng)
        target = rng.choice(["app=new", "app=new", "app=b", "name=new", "tier=b"])
        step = {"relabel": {"from": "app=a", "to": target}, "match": {"name": rng.choice(["*", "r[01]"])}}
        if (result := attempt(text, step)) is not None:
            assert selections(result) == selections(text)
            assert attempt(result, step) == result
            succeeded += 1
    assert succeeded > 5


def random_toleration(rng):
    entry = rng.choice(
        [{"operator": "Exists"}, {"key": "a", "operator": "Exists"}, {"key": rng.choice("ab"), "value": "1"}]
    )
    seconds = {"effect": "NoExecute", "tolerationSeconds": rng.choice([1, 2])}
    return {**entry, **rng.choice([{}, {"effect": "NoSchedule"}, {"effect": "NoExecute"}, seconds, seconds])}


def random_step(rng):
    def flag():
        return rng.choice(["--a", "--b", "-c"]) + rng.choice(["", "=1", "=2", " 1", "=true", "=-1"])

    keys = {"set": random_labels(rng), "remove": rng.sample(["app", "t*", "*"], 1), "at": rng.choice(["pod", "both"])}
    return rng.choice(
        [
            {"labels": keys},
            {"annotations": keys},
            {
                "tolerations": {
                    "add": some(rng, lambda: random_toleration(rng)),
                    "remove": rng.sample("ab*", rng.randint(0, 1)),
                }
            },
            {"args": {name: some(rng, flag, 2) for name in ("set", "append", "remove")}},
        ]
    )


@given(seeds)
def test_a_second_run_changes_nothing(rng):
    def word():
        return rng.choice(["--a", "--a=1", "--b", "--b=2", "-c", "1", "true", "file", "--"])

    for _ in range(20):
        container = {"name": "c", "command": ["app", *some(rng, word, 2)], "args": some(rng, word, 4)}
        spec = {"containers": [container], "tolerations": some(rng, lambda: random_toleration(rng))}
        metadata = {"labels": random_labels(rng), "annotations": random_labels(rng)}
        text = json.dumps(
            {"apiVersion": "batch/v1", "kind": "Job", "spec": {"template": {"metadata": metadata, "spec": spec}}}
        )
        step = random_step(rng)
        if (result := attempt(text, step)) is not None:
            # `--a=1 file` made into `--a file` is ambiguous from then on, and refused.
            made_bare = any(not set(flag) & set("= ") for flag in step.get("args", {}).get("set", ()))
            assert attempt(result, step) in (result, None if made_bare else result), (text, step)
