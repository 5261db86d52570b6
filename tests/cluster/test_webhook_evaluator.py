"""The webhook evaluator, compared with what the API server really sends."""

from collections import defaultdict
from itertools import product

from controlplane import eventually
from scene import CONFIGURATIONS
from support import resource_of

from postrender.kube.resource import Resource
from postrender.kube.webhooks.admission import NAME_LABEL, Namespaces, webhooks_in
from postrender.kube.webhooks.requests import Request, User, controller, object_request, pod_request

LABELS = [{}, {"app": "machine"}, {"app": "web", "skip": ""}, {"app": "machine", "skip": "true"}]
NAMESPACE_LABELS = [{}, {"env": "prod"}, {"env": "dev"}]


def rule(groups="", versions="v1", resources="pods", operations="CREATE", scope="*"):
    lists = {"apiGroups": groups, "apiVersions": versions, "resources": resources, "operations": operations}
    return {**{key: words.split(",") for key, words in lists.items()}, "scope": scope}


def term(key, operator, *values):
    return {"matchExpressions": [{"key": key, "operator": operator, "values": list(values)}]}


RULES = [
    [],
    *([rule(resources=words)] for words in ("pods", "*", "*/*", "pods/*", "pods/status", "*/status", "pod", "secrets")),
    *([rule(operations=words)] for words in ("UPDATE", "*", "DELETE", "CREATE,UPDATE", "CONNECT")),
    *([rule("*", "*", "*", "*", scope)] for scope in ("*", "Namespaced", "Cluster")),
    [rule(groups="apps")],
    [rule(groups="*")],
    [rule(versions="v1beta1")],
    [rule("apps", resources="deployments")],
    [rule("apps", "v1beta2", "deployments")],
    [rule("extensions", "*", "deployments")],
    [rule(",apps", resources="pods,deployments", operations="UPDATE")],
    [rule(operations="UPDATE"), rule("apps", resources="deployments/*")],
]
OBJECT_SELECTORS = [
    {},
    {"matchLabels": {"app": "machine"}},
    {"matchLabels": {"skip": ""}},
    term("app", "In", "machine", "web"),
    term("app", "NotIn", "machine"),
    term("skip", "Exists"),
    term("skip", "DoesNotExist"),
    {"matchLabels": {"app": "machine"}, **term("skip", "NotIn", "true")},
]


CONDITIONS = [
    "request.name == 'object-1'",
    "!(request.namespace in ['kube-system']) && request.operation == 'UPDATE'",
    "request.resource.resource == 'pods' || request.kind.group == 'batch'",
    "'system:masters' in request.userInfo.groups && !request.userInfo.username.startsWith('system:')",
    "has(object.metadata.labels) && 'skip' in object.metadata.labels",
    "object.metadata.?labels[?'app'].orValue('') != 'machine'",
    "oldObject == null && !has(request.subResource)",
    "has(object.metadata.name) && object.metadata.name.matches('[02]$')",
]
ADMIN = User("admin", ("system:masters", "system:authenticated"))


def conditional(expression):
    conditions = [{"name": "c", "expression": expression}]
    return {"rules": [rule("*", "*", "pods,deployments", "*")], "matchConditions": conditions}


def namespace_selectors(name):
    by_label = [term("env", "NotIn", "prod"), term("env", "Exists"), term("env", "DoesNotExist")]
    return [
        {},
        {"matchLabels": {"env": "prod"}},
        *by_label,
        term(NAME_LABEL, "NotIn", name),
        term(NAME_LABEL, "In", name),
    ]


def objects(name, labels):
    spec = {"terminationGracePeriodSeconds": 0, "containers": [{"name": "c", "image": "x"}]}
    metadata, own = {"name": name, "labels": labels}, {"own": name}
    yield "pods", {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}
    spec = {"replicas": 0, "selector": {"matchLabels": own}, "template": {"metadata": {"labels": own}, "spec": spec}}
    yield "deployments", {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": spec}


def test_the_evaluator_agrees_with_the_api_server(scene):
    seen = defaultdict(set)

    def record(name, request):
        # Only this test's own requests are dry runs.
        seen[request["dryRun"], request["namespace"], request.get("name"), request["kind"]["kind"]].add(name)

    namespaces = {scene.add_namespace(labels): labels for labels in NAMESPACE_LABELS}
    table = [{"rules": rules} for rules in RULES] + [
        {"rules": [rule("*", "*", "pods,deployments")], "objectSelector": objects, "namespaceSelector": spaces}
        for objects, spaces in product(OBJECT_SELECTORS, namespace_selectors(next(iter(namespaces))))
    ]
    table += [conditional(expression) for expression in CONDITIONS]
    ours = install(scene, table, record)

    known = Namespaces(
        Resource("v1", "Namespace", {"metadata": {"name": name, "labels": labels}})
        for name, labels in namespaces.items()
    )
    outcomes = set()
    for namespace, (number, labels) in product(namespaces, enumerate(LABELS)):
        for plural, data in objects(f"object-{number}", labels):
            path = scene.path(plural, namespace)
            scene.cluster.create(f"{path}?dryRun=All", data)
            created = seen.pop((True, namespace, f"object-{number}", data["kind"]))
            data = scene.cluster.create(path, data)
            scene.cluster.request(
                "PATCH", f"{path}/object-{number}?dryRun=All", {"metadata": {"annotations": {"a": ""}}}
            )
            updated = seen.pop((True, namespace, f"object-{number}", data["kind"]))

            resource = resource_of(data)
            request = pod_request(resource.pods()[0]) if plural == "pods" else object_request(resource)
            for webhook, (operation, real) in product(ours, [("CREATE", created), ("UPDATE", updated)]):
                asked, is_real = request._replace(operations=[operation], user=ADMIN), webhook.name in real
                assumptions = webhook.intercepts(asked, known)
                assert assumptions == ([] if is_real else None), (webhook.name, asked)
                # With less to go on it may be unsure, but never wrong.
                for unsure, at_hand in product((asked, asked._replace(namespace=None)), (known, Namespaces([]))):
                    guess = webhook.intercepts(unsure, at_hand)
                    assert guess or (guess == []) == is_real, (webhook.name, asked)
                outcomes.add((webhook.name, is_real))
    assert sum(is_real for _, is_real in outcomes) > len(ours) * 0.8


def install(scene, table, record):
    """Registers a webhook that allows all for each row, and returns them as we read them."""

    def answer(name, request):
        record(name, request)
        return request.get("name") != "probe" or name != "last.example.com"

    entry = scene.serve(answer)
    webhooks = [{**entry(f"w{number}.example.com"), **row} for number, row in enumerate(table)]
    webhooks.append({**entry("last.example.com"), "rules": [rule()]})
    scene.own_configuration("table")
    saved = scene.cluster.create(CONFIGURATIONS, {"metadata": {"name": "table"}, "webhooks": webhooks})
    eventually(lambda: "last.example.com" in scene.refusal(), "the webhooks to take effect")
    return webhooks_in(resource_of(saved))


def test_it_agrees_on_other_resources_versions_and_old_objects(scene):
    everything = [rule("*", "*", "*/*", "*")]
    rules = [
        *([rule("*", "*", words, "*")] for words in ("*", "pods/*", "*/binding", "pods/binding", "nodes", "leases")),
        *([rule("*", "*", "*/*", "*", scope)] for scope in ("Namespaced", "Cluster")),
        [rule("autoscaling", "v1", "horizontalpodautoscalers")],
    ]
    table = [{"rules": one, "matchPolicy": policy} for one in rules for policy in ("Exact", "Equivalent")]
    table += [{"rules": everything, "namespaceSelector": one} for one in namespace_selectors(scene.namespace)]
    table += [{"rules": everything, "objectSelector": one} for one in OBJECT_SELECTORS]
    table += [
        {"rules": everything, "matchConditions": [{"name": "c", "expression": expression}]}
        for expression in (
            "!has(request.namespace)",
            "request.?namespace.orValue('') == 'new'",
            "request.?subResource.orValue('') == 'binding'",
            "oldObject != null && has(oldObject.metadata.labels)",
        )
    ]
    _, pod = next(objects("p", {"app": "machine"}))
    scene.cluster.create(scene.path("pods"), pod)
    seen = set()
    ours = install(scene, table, lambda name, request: request["dryRun"] and seen.add(name))

    namespace, inside, named = scene.namespace, f"namespaces/{scene.namespace}", {"metadata": {"name": "new"}}
    scaler = {
        **named,
        "spec": {"maxReplicas": 1, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "a"}},
    }
    calls = [
        ("api/v1/nodes", named, Request("v1", "nodes", ["CREATE"], "", {}, name="new")),
        (
            "api/v1/namespaces",
            {"metadata": {"name": "new", "labels": {"env": "prod"}}},
            Request("v1", "namespaces", ["CREATE"], "", {"env": "prod"}, name="new"),
        ),
        (
            f"apis/coordination.k8s.io/v1/{inside}/leases",
            named,
            Request("coordination.k8s.io/v1", "leases", ["CREATE"], namespace, {}),
        ),
        (
            f"apis/autoscaling/v2/{inside}/horizontalpodautoscalers",
            scaler,
            Request("autoscaling/v2", "horizontalpodautoscalers", ["CREATE"], namespace, {}),
        ),
        (
            f"api/v1/{inside}/pods/p/binding",
            {"metadata": {"name": "p"}, "target": {"name": "n"}},
            Request("v1", "pods/binding", ["CREATE"], namespace, {}),
        ),
        (
            f"api/v1/{inside}/pods/p",
            {"metadata": {"labels": {"app": "web"}}},
            Request("v1", "pods", ["UPDATE"], namespace, {"app": "web"}, old_labels={"app": "machine"}),
        ),
        (f"api/v1/{inside}/pods/p", None, Request("v1", "pods", ["DELETE"], namespace, {"app": "machine"})),
        (
            CONFIGURATIONS[1:],
            named,
            Request("admissionregistration.k8s.io/v1", "validatingwebhookconfigurations", ["CREATE"], "", {}),
        ),
    ]
    known = Namespaces([Resource("v1", "Namespace", {"metadata": {"name": namespace}})])
    for path, body, request in calls:
        seen.clear()
        method = {"CREATE": "POST", "UPDATE": "PATCH", "DELETE": "DELETE"}[request.operations[0]]
        assert scene.cluster.request(method, f"/{path}?dryRun=All", body).get("status") != "Failure"
        for webhook, row in zip(ours, table, strict=False):
            assert webhook.intercepts(request, known) == ([] if webhook.name in seen else None), (path, row)


def test_pods_are_created_by_their_controllers_account(scene):
    """With --use-service-account-credentials, as kubeadm sets it, these accounts are the users."""
    for kind in ("replicaset", "replication", "statefulset", "daemon-set", "job"):
        path = f"/apis/rbac.authorization.k8s.io/v1/clusterrolebindings/system:controller:{kind}-controller"
        (subject,) = scene.cluster.request("GET", path)["subjects"]
        assert controller(kind).name == f"system:serviceaccount:{subject['namespace']}:{subject['name']}"
