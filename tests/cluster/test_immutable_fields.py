"""immutable-change, compared with the API server on a change to each field of each kind.

A change is immutable if the server would create the changed object, but refuses to update the live one to it.
"""

import json
from pathlib import Path

import pytest
from scene import predicted
from support import read, resource_of

from postrender.kube import field_types
from postrender.kube.updates.immutable_fields import KINDS, refused_changes

(OBJECTS,) = read(Path(__file__).with_name("updated_objects.yaml").read_text(encoding="utf-8"))
# The server drops these while their feature gates are off, as they are by default.
SWITCHED_OFF = ["fileKeyRef", "clusterTrustBundle", "podCertificate", "hostnameOverride", "restartPolicyRules"]
SAMPLES = {
    "bool": [True, False],
    "int": [0, 1, 3],
    "quantity": ["1Gi", "2048Mi", "3Gi", "500m", 1],
    "base64": ["eA=="],
}
# The table of types gives no choices for these strings.
TEXTS = {
    "clusterIP": ["None", "10.0.0.250"],
    "controller": ["example.com/b"],
    "loadBalancerClass": ["example.com/b"],
    "managedBy": ["example.com/b"],
    "kind": ["ClusterRole"],
    "restartPolicy": ["Never", "OnFailure"],
}


def samples(field, key):
    if field.is_list:
        return [[], *([sample] for sample in samples(field.child(0), key) if sample not in ("", {}))]
    if field.is_map:
        return [{}] if field.members else [{}, {"new": samples(field.child("new"), key)[0]}]
    return field.choices or SAMPLES.get(field.type) or TEXTS.get(key) or ["other", ""]


def variants(value, field, skipped, path=()):
    """Yields copies of `value` with one field set, changed or removed, each with a description."""
    if isinstance(value, list):
        for index, entry in enumerate(value):
            for what, changed in variants(entry, field.child(index), skipped, (*path, index)):
                yield what, [*value[:index], changed, *value[index + 1 :]]
    elif isinstance(value, dict):
        for key in dict.fromkeys([*value, *field.members]):
            if key in skipped or key == "status" or (not path and key in ("apiVersion", "kind", "metadata")):
                continue
            for sample in samples(field.child(key), key):
                yield (*path, key, sample), {**value, key: sample}
            if key in value:
                yield (*path, key, None), {name: inner for name, inner in value.items() if name != key}
                for what, changed in variants(value[key], field.child(key), skipped, (*path, key)):
                    yield what, {**value, key: changed}


def merge_patch(old, new):
    """What an apply sends: the new fields, and null for those that only the last applied version had."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {key: merge_patch(old.get(key), new.get(key)) for key in {*old, *new} if old.get(key) != new.get(key)}


@pytest.fixture
def growing_class(scene):
    path = "/apis/storage.k8s.io/v1/storageclasses"
    scene.cluster.create(path, {"metadata": {"name": "growing"}, "provisioner": "p", "allowVolumeExpansion": True})
    scene.callback(scene.cluster.request, "DELETE", f"{path}/growing")


@pytest.mark.usefixtures("growing_class")
@pytest.mark.parametrize("row", OBJECTS, ids=lambda row: row["kind"])
def test_check_refuses_what_the_server_refuses(scene, row):
    cluster, chart = scene.cluster, dict(row)
    api, _, plural = chart.pop("path").rpartition("/")
    skipped, status = chart.pop("skip", []) + SWITCHED_OFF, chart.pop("status", None)
    chart |= {"apiVersion": api.partition("/")[2], "metadata": {"name": scene.namespace}}
    place = "" if resource_of(chart).is_cluster_scoped else f"namespaces/{scene.namespace}/"
    collection = f"/{api}/{place}{plural}"
    path = f"{collection}/{scene.namespace}"
    live = cluster.create(collection, chart)
    scene.callback(cluster.request, "DELETE", path)
    if status:
        live = cluster.request("PATCH", f"{path}/status", {"status": status})

    assert not refused_changes(resource_of(live), resource_of(chart))
    outcomes, disagreements = set(), []
    for what, changed in variants(chart, field_types.of_kind(resource_of(chart).group, chart["kind"]), skipped):
        answer = cluster.request("PATCH", f"{path}?dryRun=All", merge_patch(chart, changed))
        is_refused = answer["kind"] == "Status"
        is_predicted = bool(refused_changes(resource_of(live), resource_of(changed)))
        if is_refused and not is_predicted:
            fresh = {**changed, "metadata": {"name": "fresh"}}
            if cluster.request("POST", f"{collection}?dryRun=All", fresh)["kind"] == "Status":
                continue
            if what[-1] is None:  # a live object does not always tell whether the chart stated a field
                is_predicted = bool(refused_changes(resource_of(chart), resource_of(changed)))
        outcomes.add(is_refused)
        if is_predicted != is_refused:
            disagreements.append(f"{what}: {answer.get('message', 'accepted')[:170]}")
    assert not disagreements, "\n".join(disagreements)
    assert outcomes


def test_every_kind_of_the_rule_is_compared():
    assert set(KINDS) <= {row["kind"] for row in OBJECTS}


def test_the_steps_by_hand_let_the_upgrade_through(scene, tmp_path):
    binding = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "RoleBinding", "metadata": {"name": "a"}}
    old, new = (json.dumps({**binding, "roleRef": {"kind": "Role", "name": name}}) for name in "ab")
    (tmp_path / "live.yaml").write_text(scene.apply(old, "-o", "yaml").stdout)
    assert predicted(new, "--context", tmp_path / "live.yaml") == [("immutable-change", "a")]
    assert "cannot change roleRef" in scene.apply(new, status=1).stderr
    scene.kubectl("delete", "rolebinding", "a")
    scene.apply(new)
