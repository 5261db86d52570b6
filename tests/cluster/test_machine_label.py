"""Someone else's webhook denies the pods of a StatefulSet with the label app=machine, under Helm 3 and Helm 4."""

import json
import shlex

import pytest
from controlplane import eventually
from helm_client import Helm
from scene import CONFIGURATIONS, predicted
from support import postrender

PROFILE = "gardener-machine-relabel"
TEMPLATES = """
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: machine, labels: {app: machine}}
spec:
  replicas: 2
  podManagementPolicy: Parallel
  updateStrategy: {type: OnDelete}
  selector: {matchLabels: {app: machine}}
  template:
    metadata: {labels: {app: machine}}
    spec: {terminationGracePeriodSeconds: 0, containers: [{name: c, image: x}]}
---
apiVersion: v1
kind: Service
metadata: {name: machine-0}
spec: {clusterIP: None, selector: {app: machine, apps.kubernetes.io/pod-index: "0"}}
"""


@pytest.fixture(params=["helm3", "helm4"])
def helm(request, scene, tmp_path):
    return Helm(request.param, scene, tmp_path, TEMPLATES)


def deny_machines(scene, directory):
    """Returns the file in which the configuration is saved."""
    webhook = {
        **scene.serve(lambda name, request: False)("dnsconfig.example.com"),
        "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"], "operations": ["CREATE"]}],
        "objectSelector": {"matchExpressions": [{"key": "app", "operator": "In", "values": ["machine", "prober"]}]},
    }
    scene.own_configuration("provider", {"app": "machine"})
    saved = scene.cluster.create(CONFIGURATIONS, {"metadata": {"name": "provider"}, "webhooks": [webhook]})
    eventually(lambda: scene.refusal({"app": "machine"}), "the webhook to take effect")
    (directory / "webhooks.json").write_text(json.dumps(saved))
    return directory / "webhooks.json"


def test_a_new_release_gets_its_pods_only_with_the_profile(scene, helm, tmp_path):
    webhooks = deny_machines(scene, tmp_path)
    helm("install", "vm", helm.chart)
    scene.await_event('admission webhook "dnsconfig.example.com" denied the request')
    assert scene.list("pods") == []
    assert predicted(helm("get", "manifest", "vm").stdout, "--context", webhooks) == [("webhook-capture", "machine")]

    helm("uninstall", "vm")
    helm("install", "vm", helm.chart, *helm.post_renderer(f"--profile={PROFILE}"))
    eventually(lambda: len(scene.list("pods")) == 2, "both pods")
    assert predicted(helm("get", "manifest", "vm").stdout, "--context", webhooks) == []
    selector = json.loads(scene.kubectl("get", "service", "machine-0", "-o", "json").stdout)["spec"]["selector"]
    selected = scene.kubectl("get", "pods", "-o", "name", "-l", ",".join(map("=".join, selector.items())))
    assert selected.stdout == "pod/machine-0\n"


def test_a_live_release_gets_through_by_the_commands_that_check_prints(scene, helm, tmp_path):
    def pods():
        return {pod["metadata"]["uid"]: pod["metadata"].get("ownerReferences") for pod in scene.list("pods")}

    helm("install", "vm", helm.chart)
    eventually(lambda: len(pods()) == 2, "both pods")
    originals = pods()
    deny_machines(scene, tmp_path)
    previous = tmp_path / "previous.yaml"
    previous.write_text(helm("get", "manifest", "vm").stdout)
    assert (
        "updates to statefulset spec"
        in helm("upgrade", "vm", helm.chart, *helm.post_renderer(f"--profile={PROFILE}"), status=1).stderr
    )

    options = ("-p", PROFILE, "-n", scene.namespace, "--context", previous, "--format=json")
    (finding,) = json.loads(postrender("check", *options, stdin=TEMPLATES, status=1).stdout)
    _, *commands, last = finding["message"].splitlines()
    assert (finding["rule"], len(commands), last) == ("immutable-change", 2, "upgrade")
    for command in commands:
        scene.cluster.kubectl(*shlex.split(command)[1:])
    helm("upgrade", "vm", helm.chart, *helm.post_renderer(f"--profile={PROFILE}"))
    eventually(lambda: all(pods().values()), "the pods to be adopted")
    assert pods().keys() == originals.keys()

    scene.kubectl("delete", "pod", "machine-1")
    eventually(lambda: len(pods()) == 2 and pods().keys() != originals.keys(), "the deleted pod to be replaced")
