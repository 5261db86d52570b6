"""An imported profile gives what kustomize gives, with and without -f."""

import json
import random
from pathlib import Path

import pytest
from support import call, corpus, postrender, read, tool

from postrender.data.access import peek
from postrender.data.values import first_difference

HERE = Path(__file__).parent
MANIFESTS = (HERE / "manifests.yaml").read_text(encoding="utf-8")
(CASES,) = read((HERE / "import_cases.yaml").read_text(encoding="utf-8"))
MERGE_KEYS = ("name", "containerPort", "port", "mountPath", "topologyKey")
NOT_OF_THE_KUSTOMIZATION = ("name", "files", "manifests", "literal", "named", "gone")


def lay_out(directory, kustomization, manifests, files=None):
    own = {"kustomization.yaml": json.dumps({"resources": ["in.yaml"], **kustomization}), "in.yaml": manifests}
    for name, text in (own | (files or {})).items():
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / name).write_text(text, encoding="utf-8")


def without_blanks(value):
    """kustomize drops nulls and empty annotations here and there, which means nothing to Kubernetes."""
    if isinstance(value, list):
        return [without_blanks(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    entries = {key: without_blanks(inner) for key, inner in value.items() if inner is not None}
    return {key: inner for key, inner in entries.items() if (key, inner) != ("annotations", {})}


def resources(text):
    found = [without_blanks(resource) for resource in read(text)]
    return sorted(
        found, key=lambda data: (data["kind"], data["metadata"]["name"], str(data["metadata"].get("namespace")))
    )


def compare(directory, built):
    """Returns the profile without and with -f."""
    profiles = []
    for extra in ([], ["-f", "in.yaml"]):
        profile = postrender("import", ".", *extra, cwd=directory).stdout
        (directory / "profile.yaml").write_text(profile, encoding="utf-8")
        result = postrender("-p", "profile.yaml", "-f", "in.yaml", cwd=directory).stdout
        ours, theirs = resources(result), resources(built)
        path = first_difference(ours, theirs)
        assert path is None, f"{path}: {peek(ours, *path)}\nkustomize: {peek(theirs, *path)}\n{profile}"
        profiles.append(profile)
    return profiles


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, tmp_path):
    kustomization = {key: value for key, value in case.items() if key not in NOT_OF_THE_KUSTOMIZATION}
    lay_out(tmp_path, kustomization, case.get("manifests", MANIFESTS), case.get("files"))
    literal, named = compare(tmp_path, call(tool("kustomize"), "build", tmp_path).stdout)
    assert not [word for word in case.get("literal", []) if word not in literal], literal
    assert not [word for word in case.get("named", []) if word not in named], named
    assert not [word for word in (*case.get("gone", []), "hunter-two") if word in named], named


@pytest.mark.parametrize("chart", ["cert-manager.yaml", "ingress-nginx.yaml", "metallb.yaml"])
def test_every_transformer_on_a_real_chart(chart, tmp_path):
    kustomization = {
        "namespace": "moved",
        "namePrefix": "cert-",
        "labels": [{"pairs": {"team": "net"}, "includeSelectors": True}],
        "commonAnnotations": {"owner": "net"},
        "images": [{"name": ".*controller", "newTag": "v9"}],
    }
    lay_out(tmp_path, kustomization, corpus(chart))
    compare(tmp_path, call(tool("kustomize"), "build", tmp_path).stdout)


def places(value, path=""):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        pointer = f"{path}/{str(key).replace('/', '~1')}"
        if key not in MERGE_KEYS:  # kustomize loses entries beside one that lacks its key
            yield pointer, child
        yield from places(child, pointer)


def changed(value, chance):
    """A strategic patch for the value: a part of it, with other values, new entries, nulls and directives."""
    if isinstance(value, dict):
        patch = {key: value[key] for key in value if key in MERGE_KEYS or (key == "protocol" and chance.random() < 0.7)}
        for key in value:
            if key not in (*MERGE_KEYS, "protocol") and chance.random() < (0.9 if key in ("spec", "template") else 0.5):
                patch[key] = None if chance.random() < 0.1 else changed(value[key], chance)
        if chance.random() < 0.06:
            patch["$patch"] = chance.choice(["replace", "delete"])
        return patch
    if isinstance(value, list):
        entries = [changed(entry, chance) for entry in chance.sample(value, chance.randint(1, len(value)))]
        if isinstance(entries[0], dict) and "name" in entries[0] and chance.random() < 0.3:
            numbers = {key: 70 for key in ("port", "containerPort") if key in entries[0]}
            entries.append(entries[0] | numbers | {"name": "new"})
        return entries
    return value + 1 if type(value) is int else chance.choice([value, value, "other"]) if value == "slow" else value


def random_patch(chance):
    resource = chance.choice([data for data in read(MANIFESTS) if "spec" in data] + read(MANIFESTS)[5:6] * 5)
    if chance.random() < 0.5:
        patch = {key: resource[key] for key in ("apiVersion", "kind", "metadata")}
        patch["spec"] = changed(resource["spec"], chance)
    else:
        patch = []
        for pointer, value in chance.sample(list(places(resource["spec"], "/spec")), 1) * chance.choice([1, 1, 2]):
            op = chance.choice(["add", "replace", "remove"])
            if isinstance(value, list) and chance.random() < 0.6:
                op, pointer, value = "add", f"{pointer}/-", value[0]
            patch.append({"op": op, "path": pointer, "value": value + 1 if type(value) is int else value})
    return {"target": {"kind": resource["kind"]}, "patch": json.dumps(patch)}


@pytest.mark.parametrize("seed", range(40))
def test_random_patches(seed, tmp_path):
    chance = random.Random(seed)
    while True:  # until kustomize accepts them
        lay_out(tmp_path, {"patches": [random_patch(chance) for _ in range(2)]}, MANIFESTS)
        built = call(tool("kustomize"), "build", tmp_path, status=None)
        if built.returncode == 0:
            break
    compare(tmp_path, built.stdout)
