"""What the API server takes under the CRDs of the pinned Flux."""

import json

from support import call, postrender, read, tool
from workbench import EXAMPLES, home

ACCOUNT = """\
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {old: x}}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, subjects: [{name: a}]}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
"""


def test_a_release_with_each_sort_of_patch_is_accepted_and_a_hook_strategy_is_not(cluster, tmp_path):
    install = read(call(tool("flux"), "install", "--export", env=home(tmp_path)).stdout)
    (crd,) = [data for data in install if data["metadata"]["name"] == "helmreleases.helm.toolkit.fluxcd.io"]
    path = tmp_path / "release.yaml"
    path.write_text((EXAMPLES / "flux/helmrelease.yaml").read_text().replace("\n  namespace: network", ""))
    steps = ["-e", "labels: {remove: [old], set: {new: x}}", "-e", "{drop: {}, match: {kind: ConfigMap}}"]
    postrender("diff", *steps, "--into", path, stdin=ACCOUNT)

    cluster.kubectl("create", "-f", "-", stdin=json.dumps(crd))
    try:
        cluster.kubectl("wait", "--for=condition=Established", f"crd/{crd['metadata']['name']}")
        create = ["create", "--dry-run=server", "--validate=strict", "-o", "json", "-f", "-"]
        (release,) = read(path.read_text())
        stored = json.loads(cluster.kubectl(*create, stdin=json.dumps(release)).stdout)
        assert stored["spec"]["postRenderers"] == release["spec"]["postRenderers"]

        release["spec"]["postRenderStrategy"] = "combined"
        assert "postRenderStrategy" in cluster.kubectl(*create, stdin=json.dumps(release), status=1).stderr
    finally:
        cluster.kubectl("delete", "crd", crd["metadata"]["name"], "--wait=false")
