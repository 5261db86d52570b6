"""release-order, rollout-stall and drain-block on real servers: check predicts a block, and the fix ends it."""

import pytest
from controlplane import eventually
from helm_client import Helm
from scene import CONFIGURATIONS, predicted
from support import postrender, text_of

READY = {"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}
HOST_PORT = {"ports": [{"containerPort": 80, "hostPort": 8080}]}
OWN_PODS = {"matchLabels": {"app": "web"}}
APART = {"labelSelector": OWN_PODS, "topologyKey": "kubernetes.io/hostname"}


def stream(*objects):
    return text_of(objects)


def make(api_version, kind, name, annotations=None, **fields):
    return {
        "apiVersion": api_version,
        "kind": kind,
        "metadata": {"name": name, "annotations": annotations or {}},
        **fields,
    }


def template(container=(), **spec):
    spec |= {"terminationGracePeriodSeconds": 0, "containers": [{"name": "c", "image": "x:1", **dict(container)}]}
    return {"metadata": {"labels": {"app": "web"}}, "spec": spec}


def workload(kind, pod, **spec):
    return make("apps/v1", kind, "web", spec={"selector": OWN_PODS, "template": pod, **spec})


def fixed(chart, directory, *args):
    (directory / "fixes.yaml").write_text(postrender("check", "--fix", *args, stdin=chart).stdout)
    result = postrender("-p", directory / "fixes.yaml", stdin=chart).stdout
    assert predicted(result, *args) == []
    return result


def bound_pods(scene, image="x:1"):
    return [
        pod
        for pod in scene.list("pods")
        if pod["spec"].get("nodeName") and pod["spec"]["containers"][0]["image"] == image
    ]


def start_pod(scene):
    """Does the kubelet's part, and returns the pod's path."""
    (pod,) = eventually(lambda: bound_pods(scene), "the pod to be bound")
    path = f"{scene.path('pods')}/{pod['metadata']['name']}"
    scene.cluster.request("PATCH", f"{path}/status", READY)
    return path


def is_unschedulable(scene):
    conditions = [condition for pod in scene.list("pods") for condition in pod["status"].get("conditions", [])]
    return any(condition.get("reason") == "Unschedulable" for condition in conditions)


@pytest.mark.parametrize(
    "data",
    [
        workload("Deployment", template(HOST_PORT)),
        workload(
            "Deployment",
            template(affinity={"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [APART]}}),
        ),
        workload("Deployment", template(volumes=[{"name": "v", "persistentVolumeClaim": {"claimName": "data"}}])),
        workload(
            "DaemonSet",
            template(HOST_PORT, tolerations=[{"operator": "Exists"}]),
            updateStrategy={"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}},
        ),
    ],
    ids=["host port", "anti-affinity", "claim for one pod", "surge"],
)
def test_a_rollout_stalls(scene, tmp_path, data):
    scene.add_node()
    size, modes = {"storage": "1Gi"}, {"accessModes": ["ReadWriteOncePod"]}
    volume = {**modes, "capacity": size, "csi": {"driver": "d", "volumeHandle": "h"}}
    claim = {**modes, "resources": {"requests": size}, "volumeName": scene.namespace}
    scene.callback(scene.cluster.request, "DELETE", f"/api/v1/persistentvolumes/{scene.namespace}")
    scene.apply(
        stream(
            make("v1", "PersistentVolume", scene.namespace, spec=volume),
            make("v1", "PersistentVolumeClaim", "data", {"pv.kubernetes.io/bind-completed": "yes"}, spec=claim),
            data,
        )
    )
    start_pod(scene)
    (tmp_path / "live.yaml").write_text(scene.kubectl("get", "nodes,pvc", "-o", "yaml").stdout)

    chart = stream(data).replace("x:1", "x:2")
    scene.apply(chart)
    eventually(lambda: is_unschedulable(scene), "the new pod to be refused")
    assert bound_pods(scene) and not bound_pods(scene, "x:2")
    assert predicted(chart, "--context", tmp_path / "live.yaml") == [("rollout-stall", "web")]

    scene.apply(fixed(chart, tmp_path, "--context", tmp_path / "live.yaml"))
    eventually(lambda: bound_pods(scene, "x:2"), "the new pod to be bound")


def budget(name, **spec):
    return make("policy/v1", "PodDisruptionBudget", name, spec={"selector": OWN_PODS, **spec})


def eviction_refusal(scene, pod_path):
    body = make("policy/v1", "Eviction", pod_path.rpartition("/")[2])
    return scene.cluster.request("POST", f"{pod_path}/eviction", body).get("message", "")


def test_a_budget_allows_no_eviction(scene, tmp_path):
    def status():
        return scene.cluster.request("GET", f"/apis/policy/v1/namespaces/{scene.namespace}/poddisruptionbudgets/a")[
            "status"
        ]

    scene.add_node()
    chart = stream(workload("Deployment", template()), budget("a", minAvailable="1%"))
    scene.apply(chart)
    pod = start_pod(scene)
    eventually(lambda: status()["currentHealthy"] == 1, "the budget to count the pod")
    assert "disruption budget" in eviction_refusal(scene, pod)
    assert predicted(chart) == [("drain-block", "a")]

    chart = fixed(chart, tmp_path)
    with_second = chart + stream(budget("b", maxUnavailable=1))
    scene.apply(with_second)
    assert "more than one PodDisruptionBudget" in eviction_refusal(scene, pod)
    assert predicted(with_second) == [("drain-block", "a")]

    scene.kubectl("delete", "pdb", "b")
    eventually(lambda: not eviction_refusal(scene, pod), "the eviction to be allowed")


def test_a_pod_returns_to_the_cordoned_node(scene, tmp_path):
    scene.kubectl("cordon", scene.add_node())
    chart = stream(
        workload("Deployment", template(tolerations=[{"operator": "Exists"}]), strategy={"type": "Recreate"})
    )
    scene.apply(chart)
    eventually(lambda: bound_pods(scene), "the pod to be bound")
    assert predicted(chart) == [("drain-block", "web")]

    scene.apply(fixed(chart, tmp_path))
    eventually(lambda: is_unschedulable(scene) and not bound_pods(scene), "the node to stay empty")


@pytest.fixture(params=["helm3", "helm4"])
def helm(request, scene, tmp_path):
    return Helm(request.param, scene, tmp_path)


@pytest.mark.parametrize("account", [{}, {"helm.sh/hook": "pre-install"}], ids=["ordinary", "hook with a later name"])
def test_a_hook_waits_for_its_account(scene, helm, tmp_path, account):
    pod = template(serviceAccountName="runner", restartPolicy="Never")
    job = make("batch/v1", "Job", "migrate", {"helm.sh/hook": "pre-install"}, spec={"template": pod})
    chart = stream(make("v1", "ServiceAccount", "runner", account), job)
    helm.write(chart)
    helm("install", "a", helm.chart, "--timeout=1s", status=1)
    scene.await_event('serviceaccount "runner" not found')
    assert predicted(helm("template", helm.chart).stdout) == [("release-order", "migrate")]

    helm("uninstall", "a")
    helm.write(fixed(chart, tmp_path))
    helm("install", "a", helm.chart, "--timeout=2s", status=1)  # without a kubelet the hook never ends
    eventually(lambda: scene.list("pods"), "the hook's pod")


def own_webhook(scene, group, plural, operation):
    """A webhook's configuration, and its backend.

    Only check gets the backend. The API server then finds no Service, as after an uninstall, and dials nothing.
    """
    entry = {
        "name": "own.example.com",
        "clientConfig": {"service": {"name": "own", "namespace": scene.namespace}},
        "rules": [{"apiGroups": [group], "apiVersions": ["v1"], "resources": [plural], "operations": [operation]}],
        "objectSelector": {"matchLabels": {"guarded": scene.namespace}},
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    scene.callback(scene.cluster.request, "DELETE", f"{CONFIGURATIONS}/{scene.namespace}")
    api = "admissionregistration.k8s.io/v1"
    backend = stream(
        make("v1", "Service", "own", spec={"selector": {"app": "web"}}), workload("Deployment", template())
    )
    return make(api, "ValidatingWebhookConfiguration", scene.namespace, webhooks=[entry]), backend


def guarded(scene, data):
    data["metadata"]["labels"] = {"guarded": scene.namespace}
    return data


def test_helm_4_sends_an_object_to_its_releases_webhook(scene, tmp_path):
    configuration, backend = own_webhook(scene, "", "podtemplates", "CREATE")
    # These come in between, and give the API server time to notice the webhook.
    leases = [make("coordination.k8s.io/v1", "Lease", f"l{number}") for number in range(40)]
    chart = stream(guarded(scene, make("v1", "PodTemplate", "t", template=template())), *leases, configuration)
    helm = Helm("helm4", scene, tmp_path, chart)
    assert "failed calling webhook" in helm("install", "a", helm.chart, status=1).stderr
    assert predicted(chart + backend, "-n", scene.namespace) == [("release-order", scene.namespace)]

    helm("uninstall", "a")
    helm.write(fixed(chart + backend, tmp_path, "-n", scene.namespace).removesuffix(backend))
    helm("install", "a", helm.chart)


def test_helm_3_asks_a_webhook_that_it_has_removed(scene, tmp_path):
    configuration, backend = own_webhook(scene, "rbac.authorization.k8s.io", "clusterroles", "DELETE")
    role = f"/apis/rbac.authorization.k8s.io/v1/clusterroles/{scene.namespace}"
    chart = stream(guarded(scene, make("rbac.authorization.k8s.io/v1", "ClusterRole", scene.namespace)), configuration)

    def is_guarded():
        return "failed calling webhook" in scene.cluster.request("DELETE", f"{role}?dryRun=All").get("message", "")

    helm = Helm("helm3", scene, tmp_path, chart)
    helm("install", "a", helm.chart)
    eventually(is_guarded, "the webhook to take effect")
    helm("uninstall", "a", status=1)
    assert scene.cluster.request("GET", role)["kind"] == "ClusterRole"
    assert predicted(chart + backend, "-n", scene.namespace) == [("release-order", scene.namespace)]

    helm.write(fixed(chart + backend, tmp_path, "-n", scene.namespace).removesuffix(backend))
    helm("install", "b", helm.chart, "--take-ownership")
    helm("uninstall", "b")
    assert scene.cluster.request("GET", role)["reason"] == "NotFound"


def test_the_check_step_stops_helm(scene, helm):
    configuration, backend = own_webhook(scene, "", "pods", "CREATE")
    del configuration["webhooks"][0]["objectSelector"]
    helm.write(stream(configuration) + backend)
    words = helm.post_renderer("--step=check: {}")
    # A dry run, so that a broken step cannot lock the other tests out.
    refusal = helm("install", "a", helm.chart, "--dry-run=server", *words, status=1)
    assert "[webhook-deadlock]" in refusal.stderr

    helm.write(stream(workload("Deployment", template())))
    helm("install", "a", helm.chart, *words)
    assert scene.list("deployments")
