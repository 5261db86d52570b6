"""For each kind of need that shows without a kubelet: the fault blocks, `check` predicts it, and its fix ends it.

Services are checked but never applied, since the API server would dial their addresses. To it, the backend is down.
"""

import json
import threading

import pytest
from controlplane import eventually
from scene import predicted
from support import corpus, postrender, read, text_of

ADMISSION = "/apis/admissionregistration.k8s.io/v1"
GRAPH_RULES = ("webhook-deadlock", "bootstrap-taint", "cold-start")
NOT_READY = {"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}
UNINITIALIZED = {"key": "node.cloudprovider.kubernetes.io/uninitialized", "value": "true", "effect": "NoSchedule"}


def workload(scene, kind, name, image="x", **spec):
    pod = {"terminationGracePeriodSeconds": 0, "containers": [{"name": "c", "image": image}], **spec}
    labels = {"app": name}
    return {
        "apiVersion": "apps/v1",
        "kind": kind,
        "metadata": {"name": name, "namespace": scene.namespace},
        "spec": {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}},
    }


def gate(scene, group, resource, **fields):
    """A webhook's configuration, its Service and its backend."""
    rule = {"apiGroups": [group], "apiVersions": ["*"], "resources": [resource], "operations": ["CREATE", "UPDATE"]}
    webhook = {
        "name": "gate.example.com",
        "clientConfig": {"service": {"name": "gate", "namespace": scene.namespace}},
        "rules": [rule],
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
        **fields,
    }
    configuration = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration"}
    metadata = {"name": "gate", "namespace": scene.namespace}
    return [
        {**configuration, "metadata": {"name": "gate"}, "webhooks": [webhook]},
        {"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": {"selector": {"app": "gate"}}},
        workload(scene, "Deployment", "gate"),
    ]


def lockouts(objects, *args):
    return {finding for finding in predicted(text_of(objects), *args) if finding[0] in GRAPH_RULES}


def fixed(objects, tmp_path, *args):
    """The objects after --fix, in which `check` finds nothing."""
    profile = tmp_path / "fixes.yaml"
    profile.write_text(postrender("check", "--fix", *args, stdin=text_of(objects)).stdout)
    result = read(postrender("-p", profile, stdin=text_of(objects)).stdout)
    assert lockouts(result, *args) == set()
    return result


def register(scene, configuration, is_refused):
    """Applies a webhook configuration. After the test it goes, and the API server has noticed."""
    scene.callback(eventually, lambda: not is_refused(), "the webhook to go")
    path = f"{ADMISSION}/{configuration['kind'].lower()}s/{configuration['metadata']['name']}"
    scene.callback(scene.cluster.request, "DELETE", path)
    scene.apply(json.dumps(configuration))


def refusal(scene, path, body, query=""):
    answer = scene.cluster.request("POST", f"{path}?dryRun=All{query}", {"metadata": {"name": "probe"}, **body})
    return answer.get("message", "")


def bound(scene):
    return {pod["metadata"]["labels"]["app"] for pod in scene.list("pods") if pod["spec"].get("nodeName")}


@pytest.mark.parametrize(
    ("group", "resource", "path", "body"),
    [
        ("", "nodes", "/api/v1/nodes", {}),
        ("", "namespaces", "/api/v1/namespaces", {"metadata": {"name": "OWN"}}),
        ("", "secrets", "/api/v1/namespaces/kube-system/secrets", {}),
        ("coordination.k8s.io", "leases", "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases", {}),
        ("coordination.k8s.io", "leases", "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases", {}),
        (
            "discovery.k8s.io",
            "endpointslices",
            "/apis/discovery.k8s.io/v1/namespaces/OWN/endpointslices",
            {"addressType": "IPv4"},
        ),
    ],
)
def test_a_webhook_refuses_a_write_that_its_backend_needs(scene, tmp_path, group, resource, path, body):
    path, body = json.loads(json.dumps([path, body]).replace("OWN", scene.namespace))

    def is_refused():
        return "failed calling webhook" in refusal(scene, path, body)

    objects = gate(scene, group, resource)
    register(scene, objects[0], is_refused)
    eventually(is_refused, "the write to be refused")
    assert lockouts(objects) == {("webhook-deadlock", "gate")}

    scene.apply(json.dumps(fixed(objects, tmp_path)[0]))
    eventually(lambda: not is_refused(), "the write to be admitted")


@pytest.mark.parametrize(("group", "resource"), [("apps", "replicasets"), ("", "pods/binding")])
def test_a_webhook_refuses_a_controller_on_the_way_to_its_pod(scene, tmp_path, group, resource):
    scene.add_node()
    objects = gate(scene, group, resource)
    configuration, _, backend = objects
    # The webhook is known to be in force once it refuses a probe.
    probe = {"apiGroups": [""], "apiVersions": ["v1"], "resources": ["podtemplates"], "operations": ["CREATE"]}
    configuration["webhooks"][0]["rules"].append(probe)
    template = {"template": backend["spec"]["template"]}

    def is_refused():
        return "failed calling webhook" in refusal(scene, "/api/v1/namespaces/default/podtemplates", template)

    register(scene, configuration, is_refused)
    eventually(is_refused, "the webhook to take effect")
    scene.apply(json.dumps(backend))
    scene.await_event('failed calling webhook "gate.example.com"')
    assert not bound(scene)
    assert lockouts(objects) == {("webhook-deadlock", "gate")}

    scene.apply(json.dumps(fixed(objects, tmp_path)[0]))
    eventually(lambda: bound(scene), "the backend's pod to be bound")


def test_a_webhook_that_fails_open_outlasts_a_lease_renewal(scene, tmp_path):
    has_ended = threading.Event()
    hanging = scene.serve(lambda name, request: has_ended.wait(10))("gate.example.com")["clientConfig"]
    scene.callback(has_ended.set)

    def applied(objects):
        return {**objects[0], "webhooks": [{**objects[0]["webhooks"][0], "clientConfig": hanging}]}

    def times_out():
        # The deadline is shorter than that of a real renewal, to keep the test quick.
        return bool(refusal(scene, "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases", {}, "&timeout=1s"))

    objects = gate(scene, "coordination.k8s.io", "leases", failurePolicy="Ignore", timeoutSeconds=5)
    register(scene, applied(objects), times_out)
    eventually(times_out, "the write to time out")
    assert lockouts(objects) == {("webhook-deadlock", "gate")}

    scene.apply(json.dumps(applied(fixed(objects, tmp_path))))
    eventually(lambda: not times_out(), "the write to be admitted")


@pytest.mark.parametrize(
    ("taints", "tolerated"),
    [
        ([NOT_READY, UNINITIALIZED], [NOT_READY, UNINITIALIZED]),
        ([{"key": "node-role.kubernetes.io/etcd", "effect": "NoExecute"}], [NOT_READY, NOT_READY]),
    ],
    ids=["each lifts the other's taint", "the only node is reserved"],
)
def test_taints_keep_off_the_cni_and_the_cloud_controller(scene, tmp_path, taints, tolerated):
    scene.add_node(taints)
    nodes = tmp_path / "nodes.yaml"
    nodes.write_text(scene.kubectl("get", "nodes", "-o", "yaml").stdout)
    cni, cloud = ([{"key": taint["key"], "operator": "Exists"}] for taint in tolerated)
    objects = [
        workload(scene, "DaemonSet", "cni", "flannel/flannel", hostNetwork=True, tolerations=cni),
        workload(scene, "Deployment", "cloud", "cloud-controller-manager", hostNetwork=True, tolerations=cloud),
    ]
    objects[0]["metadata"]["annotations"] = {"postrender.dev/ignore": "daemonset-taints"}
    scene.apply(text_of(objects))
    scene.await_event("untolerated taint")
    assert not bound(scene)
    assert ("bootstrap-taint", "cni") in lockouts(objects, "--context", nodes)

    scene.apply(text_of(fixed(objects, tmp_path, "--context", nodes)))
    eventually(lambda: "cni" in bound(scene), "the CNI's pod to be bound")


def test_pod_security_refuses_the_cni(scene, tmp_path):
    scene.add_node()
    metadata = {"name": scene.namespace, "labels": {"pod-security.kubernetes.io/enforce": "baseline"}}
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}
    objects = [namespace, workload(scene, "DaemonSet", "cni", "flannel/flannel", hostNetwork=True)]
    scene.apply(text_of(objects))
    scene.await_event("violates PodSecurity")
    assert ("cold-start", "cni") in lockouts(objects)

    scene.apply(text_of(fixed(objects, tmp_path)))
    eventually(lambda: bound(scene), "the CNI's pod to be bound")


def test_a_quota_refuses_a_container_without_limits(scene):
    metadata, hard = {"name": "cpu", "namespace": scene.namespace}, {"limits.cpu": "8"}
    quota = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": metadata, "spec": {"hard": hard}}
    scene.apply(json.dumps(quota))
    # The quota controller, which does not run here, would write this status.
    status = {"status": {"hard": hard, "used": {"limits.cpu": "0"}}}
    scene.cluster.request("PATCH", f"/api/v1/namespaces/{scene.namespace}/resourcequotas/cpu/status", status)
    eventually(scene.refusal, "the quota to take effect")
    web = workload(scene, "Deployment", "web")
    scene.apply(json.dumps(web))
    scene.await_event("must specify limits.cpu")
    assert lockouts([quota, web]) == {("cold-start", "web")}

    web["spec"]["template"]["spec"]["containers"][0]["resources"] = {"limits": {"cpu": "1"}}  # as the finding advises
    scene.apply(json.dumps(web))
    eventually(lambda: scene.list("pods"), "the pod")
    assert lockouts([quota, web]) == set()


def test_gatekeeper_and_linkerd_lock_each_other_and_new_nodes_out(scene, tmp_path):
    cluster, homes = scene.cluster, ("gatekeeper-system", "linkerd")
    charts = [corpus(f"cluster/{name}.yaml") for name in ("gatekeeper-fail-closed", "linkerd-control-plane-ha")]
    objects = [data for chart in charts for data in read(chart) if data and data["kind"] != "CustomResourceDefinition"]

    def of_kind(objects, ending):
        return [data for data in objects if data["kind"].endswith(ending)]

    def configurations(objects):
        found = of_kind(objects, "WebhookConfiguration")
        for webhook in (webhook for configuration in found for webhook in configuration["webhooks"]):
            webhook["clientConfig"].pop("caBundle", None)  # a placeholder
        return found

    def has_pods(namespace):
        return bool(cluster.request("GET", scene.path("pods", namespace))["items"])

    def is_node_refused():
        return "gatekeeper.sh" in refusal(scene, "/api/v1/nodes", {})

    # As after a restart: the objects are there, and the pods are not.
    for namespace in homes:
        cluster.add_namespace(namespace)
        scene.callback(cluster.request, "DELETE", f"/api/v1/namespaces/{namespace}")
    cluster.apply(
        text_of([{**data, "spec": {**data["spec"], "replicas": 0}} for data in of_kind(objects, "Deployment")])
    )
    cluster.apply(text_of(of_kind(objects, "ServiceAccount")))
    scene.callback(eventually, lambda: not is_node_refused() and not scene.refusal(), "the webhooks to go")
    scene.callback(cluster.kubectl, "delete", "-f", "-", stdin=text_of(configurations(objects)))
    cluster.apply(text_of(configurations(objects)))
    eventually(is_node_refused, "a Node to be refused")
    eventually(lambda: "linkerd" in scene.refusal(namespace="gatekeeper-system"), "Gatekeeper's pods to be refused")
    assert "gatekeeper.sh" in scene.refusal({"linkerd.io/control-plane-component": "proxy-injector"}, "linkerd")
    findings = postrender("check", stdin=text_of(objects), status=1).stdout
    assert (
        "Deployment linkerd/linkerd-proxy-injector  needs admission of its pods" in findings
        and "its Node object" in findings
    )

    mended = configurations(fixed(objects, tmp_path))
    cluster.apply(text_of(mended))
    eventually(lambda: not is_node_refused(), "a Node to be admitted")
    eventually(lambda: not scene.refusal(namespace="gatekeeper-system"), "the exemption")
    gatekeeper, linkerd = (
        [data for data in of_kind(objects, "Deployment") if data["metadata"]["namespace"] == home] for home in homes
    )
    cluster.apply(text_of(gatekeeper))
    eventually(lambda: has_pods("gatekeeper-system"), "Gatekeeper's pods")
    assert "gatekeeper.sh" in cluster.apply(text_of(linkerd), status=1).stderr  # its policy still holds there

    # No pod runs here, so a server of the test's own answers for Gatekeeper.
    answering = scene.serve(lambda name, request: True)("gatekeeper")["clientConfig"]
    for webhook in (webhook for data in mended for webhook in data["webhooks"] if "gatekeeper" in webhook["name"]):
        webhook.update(clientConfig=answering, timeoutSeconds=30)
    cluster.apply(text_of(mended))
    eventually(lambda: cluster.apply(text_of(linkerd), status=None).returncode == 0, "Gatekeeper to answer")
    eventually(lambda: has_pods("linkerd"), "Linkerd's pods")
