"""`patch: strategic` against `kubectl patch --local`, on seeded resources and patches."""

import json
import os
import random

import pytest
from support import call, tool

import postrender

ROUNDS = int(os.environ.get("POSTRENDER_EXAMPLES", 0)) or 60
TARGETS_PER_PATCH = 12
NAMES = ["a", "b", "c", "d", "e"]


class Keyed:
    """A list that merges by `key`."""

    def __init__(self, key, keys, **fields):
        self.key, self.keys, self.fields = key, keys, fields


class Atomic:
    """A list that is replaced."""

    def __init__(self, *entries):
        self.entries = entries


class Merged(Atomic):
    """A list of scalars that merges."""


# A dict is a record, and a tuple holds the choices for a value.
LABELS = dict.fromkeys("xyz", ("one", "two"))
METADATA = {
    "labels": LABELS,
    "finalizers": Merged(*NAMES),
    "ownerReferences": Keyed("uid", NAMES, name=("p", "q")),
}
CONTAINERS = Keyed(
    "name",
    NAMES,
    image=("i:1", "i:2"),
    args=Atomic("-a", "-b", "-c"),
    env=Keyed("name", NAMES, value=("1", "2")),
    envFrom=Atomic({"prefix": "A"}, {"prefix": "B"}),
    ports=Keyed("containerPort", [53, 80, 443], protocol=("TCP", "UDP"), name=("p", "q")),
    volumeMounts=Keyed("mountPath", ["/a", "/b", "/c"], name=("p", "q"), readOnly=(True, False)),
    resources={"limits": {"cpu": ("1", "2"), "memory": ("1Gi",)}},
)
POD = {
    "containers": CONTAINERS,
    "initContainers": CONTAINERS,
    "nodeSelector": LABELS,
    "tolerations": Atomic({"key": "a"}, {"key": "b", "operator": "Exists"}),
    "volumes": Keyed("name", NAMES, emptyDir={"medium": ("Memory",)}, secret={"secretName": ("p", "q")}),
    "hostAliases": Keyed("ip", ["::1", "::2"], hostnames=Atomic("p", "q")),
    "topologySpreadConstraints": Keyed("topologyKey", NAMES, maxSkew=(1, 2)),
}
STRATEGY = {"type": ("Recreate", "RollingUpdate"), "rollingUpdate": {"maxSurge": (1, "10%")}}
KINDS = {
    ("apps/v1", "Deployment"): {"spec": {"replicas": (1, 2), "strategy": STRATEGY, "template": {"spec": POD}}},
    ("batch/v1", "CronJob"): {"spec": {"jobTemplate": {"spec": {"template": {"spec": POD}}}}},
    ("v1", "Pod"): {"spec": POD},
    ("v1", "Service"): {"spec": {"selector": LABELS, "ports": Keyed("port", [53, 80, 443], name=("p", "q"))}},
    ("v1", "ServiceAccount"): {
        "secrets": Keyed("name", NAMES, namespace=("p", "q")),
        "imagePullSecrets": Atomic({"name": "a"}, {"name": "b"}),
    },
    ("policy/v1", "PodDisruptionBudget"): {
        "spec": {"selector": ({"matchLabels": {"x": "one"}}, {"matchLabels": {"y": "two"}})}
    },
    ("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration"): {
        "webhooks": Keyed("name", NAMES, timeoutSeconds=(1, 2), rules=Atomic({"scope": "*"}, {"scope": "Cluster"}))
    },
}


def some(chance, choices):
    return chance.sample(choices, chance.randint(0, len(choices)))


def data(chance, shape):
    if isinstance(shape, dict):
        return {key: data(chance, inner) for key, inner in shape.items() if chance.random() < 0.8}
    if isinstance(shape, Keyed):
        keys = some(chance, shape.keys)
        twins = keys[:1] if chance.random() < 0.1 else []  # as in 53/TCP and 53/UDP
        return [{shape.key: key, **data(chance, shape.fields)} for key in keys + twins]
    return some(chance, shape.entries) if isinstance(shape, Atomic) else chance.choice(shape)


def patch_of(chance, record, depth=0):
    patch = {}
    for key, shape in record.items():
        roll = chance.random() if depth else 1
        if roll < (0.1 if len(record) < 4 else 0.45):
            continue
        if depth and chance.random() < 0.08:
            patch[key] = None
        elif isinstance(shape, dict) and depth and chance.random() < 0.12:
            patch[key] = chance.choice([{"$patch": "delete"}, {"$patch": "replace", **data(chance, shape)}])
        elif isinstance(shape, dict):
            patch[key] = patch_of(chance, shape, depth + 1)
        elif isinstance(shape, (Keyed, Merged)):
            patch |= list_patch(chance, key, shape, depth)
        else:
            patch[key] = data(chance, shape)
    if depth > 1 and chance.random() < 0.1:
        patch["$retainKeys"] = [key for key in record if key in patch or chance.random() < 0.5]
    return patch


def list_patch(chance, name, shape, depth):
    is_keyed = isinstance(shape, Keyed)
    order = some(chance, shape.keys if is_keyed else shape.entries)
    stated = [key for key in order if chance.random() < 0.7]
    deleted = [key for key in (shape.keys if is_keyed else shape.entries) if key not in order and chance.random() < 0.3]
    if not is_keyed:
        patch = {name: stated, **({f"$deleteFromPrimitiveList/{name}": deleted} if deleted else {})}
    elif chance.random() < 0.1:
        return {name: [{"$patch": "replace"}, *({shape.key: key, **data(chance, shape.fields)} for key in stated)]}
    else:
        entries = [{shape.key: key, **patch_of(chance, shape.fields, depth + 1)} for key in stated]
        for entry in entries:
            entry.get("$retainKeys", []).append(shape.key)
        patch = {name: entries + [{shape.key: key, "$patch": "delete"} for key in deleted]}
    if stated and chance.random() < 0.3:
        patch[f"$setElementOrder/{name}"] = [{shape.key: key} for key in order] if is_keyed else order
    return patch


def without_leftovers(value):
    """kubectl copies what is new as it stands in the patch, with directives and nulls that are no data."""

    def is_data(inner):
        return inner is not None and not (isinstance(inner, dict) and inner.get("$patch") == "delete")

    if isinstance(value, dict):
        return {key: without_leftovers(inner) for key, inner in value.items() if key[0] != "$" and is_data(inner)}
    if isinstance(value, list):
        return [without_leftovers(inner) for inner in value if is_data(inner) and inner != {"$patch": "replace"}]
    return value


def objects(text):
    decoder, found, text = json.JSONDecoder(), [], text.strip()
    while text:
        value, end = decoder.raw_decode(text)
        found.append(value)
        text = text[end:].lstrip()
    return found


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(ROUNDS))
def test_the_result_is_kubectls(seed):
    chance = random.Random(seed)
    (api_version, kind), shape = list(KINDS.items())[seed % len(KINDS)]
    shape = {"metadata": METADATA, **shape}
    patch = patch_of(chance, shape)
    targets = [{"apiVersion": api_version, "kind": kind, **data(chance, shape)} for _ in range(TARGETS_PER_PATCH)]
    for number, target in enumerate(targets):
        target.setdefault("metadata", {})["name"] = f"r{number}"
    text = "".join(json.dumps(target) + "\n" for target in targets)

    words = ["patch", "--local", "--type=strategic", "-f", "-", "-o", "json", "-p", json.dumps(patch)]
    wanted = objects(call(tool("kubectl"), *words, stdin=text).stdout)
    profile = {"steps": [{"patch": {"strategic": patch}}]}
    output = postrender.render(text, profile)
    assert len(wanted) == len(targets)
    for target, ours, theirs in zip(targets, objects(output), wanted, strict=True):
        assert ours == without_leftovers(theirs), f"{json.dumps(patch)}\non {json.dumps(target)}"
    assert postrender.render(output, profile) == output
