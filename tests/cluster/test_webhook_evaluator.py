"""The webhook evaluator, compared with what the API server really sends."""

from collections import defaultdict
from itertools import product

from controlplane import eventually
from scene import CONFIGURATIONS

from postrender.kube.admission import NAME_LABEL, Assumption, Namespaces, webhooks_in
from postrender.kube.requests import object_request, pod_request
from postrender.kube.resource import Resource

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
        return request.get("name") != "probe" or name != "last.example.com"

    namespaces = {scene.add_namespace(labels): labels for labels in NAMESPACE_LABELS}
    table = [{"rules": rules} for rules in RULES] + [
        {"rules": [rule("*", "*", "pods,deployments")], "objectSelector": objects, "namespaceSelector": spaces}
        for objects, spaces in product(OBJECT_SELECTORS, namespace_selectors(next(iter(namespaces))))
    ]
    table += [{"rules": [rule()], "matchConditions": [{"name": "c", "expression": "request.name == 'object-1'"}]}]
    entry = scene.serve(record)
    webhooks = [{**entry(f"w{number}.example.com"), **row} for number, row in enumerate(table)]
    webhooks.append({**entry("last.example.com"), "rules": [rule()]})
    scene.own_configuration("table")
    saved = scene.cluster.create(CONFIGURATIONS, {"metadata": {"name": "table"}, "webhooks": webhooks})
    eventually(lambda: "last.example.com" in scene.refusal(), "the webhooks to take effect")
    ours = webhooks_in(Resource(saved["apiVersion"], saved["kind"], saved))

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

            resource = Resource(data["apiVersion"], data["kind"], data)
            request = pod_request(resource.pods()[0]) if plural == "pods" else object_request(resource)
            for webhook, (operation, real) in product(ours, [("CREATE", created), ("UPDATE", updated)]):
                asked, is_real = request._replace(operations=[operation]), webhook.name in real
                assumptions = webhook.intercepts(asked, known)
                assert assumptions == [Assumption.CONDITIONS] or (assumptions == []) == is_real, (webhook.name, asked)
                # With less to go on it may be unsure, but never wrong.
                for unsure, at_hand in product((asked, asked._replace(namespace=None)), (known, Namespaces([]))):
                    guess = webhook.intercepts(unsure, at_hand)
                    assert guess or (guess == []) == is_real, (webhook.name, asked)
                outcomes.add((webhook.name, is_real))
    assert sum(is_real for _, is_real in outcomes) > len(ours) * 0.8
