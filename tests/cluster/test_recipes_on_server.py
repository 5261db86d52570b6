"""The cookbook's recipes on public charts, judged by a real API server. The charts themselves are only dry-run."""

import json

import pytest
from controlplane import eventually
from support import CORPUS, ROOT, corpus, postrender, read
from test_docs import blocks

from postrender.kube import kinds
from postrender.kube.resource import resources_in

# The last recipe's patches name the example chart's own Deployment.
RECIPES = ["mirror", "node-pool", "restricted", "proxy", "sidecar", "resources", "recreate", "rbac", "no-namespace"]


@pytest.fixture(scope="module")
def recipes(tmp_path_factory):
    directory = tmp_path_factory.mktemp("recipes")
    for _, info, text in blocks(ROOT / "docs" / "cookbook.md"):
        if info.startswith("yaml title="):
            (directory / info.partition("=")[2]).write_text(text, encoding="utf-8")
    return {name: directory / f"{name}.yaml" for name in RECIPES}


def built_in(text):
    """Without the definitions, which no recipe edits, and the custom resources, which the server does not know."""
    resources = [found for found in resources_in(read(text)) if kinds.is_built_in(found.group)]
    return [found for found in resources if found.kind != "CustomResourceDefinition"]


def dry_run(cluster, resources):
    for name in {resource.namespace for resource in resources} - {None, ""}:
        cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
    text = json.dumps({"apiVersion": "v1", "kind": "List", "items": [resource.data for resource in resources]})
    assert cluster.apply(text, "--dry-run=server").stdout.count("(server dry run)") == len(resources)


@pytest.mark.parametrize("chart", CORPUS)
def test_a_chart_is_still_accepted(cluster, recipes, chart):
    before = built_in(corpus(chart))
    dry_run(cluster, before)
    text = "\n".join(json.dumps(resource.data) for resource in before)
    edited = []
    for name, profile in recipes.items():
        role = ["--var", "role=*"] if name == "rbac" else []
        output = postrender("-p", profile, *role, stdin=text).stdout
        assert output != text or name in ("no-namespace", "restricted", "recreate", "resources")
        unchanged = [resource.data for resource in before]
        edited += [resource for resource in built_in(output) if resource.data not in unchanged]
    together = [word for profile in recipes.values() for word in ("-p", profile)]
    dry_run(cluster, edited + built_in(postrender(*together, "--var", "role=*", stdin=corpus(chart)).stdout))


def test_the_prometheus_operators_kinds_are_still_accepted(cluster, recipes):
    together = [word for profile in recipes.values() for word in ("-p", profile)]
    output = postrender(*together, "--var", "role=*", stdin=corpus("kube-prometheus-stack.yaml")).stdout
    resources = resources_in(read(output))
    names = ("prometheuses.monitoring.coreos.com", "alertmanagers.monitoring.coreos.com")
    path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
    edited = [resource for resource in resources if resource.kind in ("Prometheus", "Alertmanager")]
    assert [bool(resource.data["spec"]["nodeSelector"]) for resource in edited] == [True, True]
    try:
        for definition in (resource for resource in resources if resource.name in names):
            cluster.create(path, definition.data)
        listing = ("api-resources", "-o", "name")
        eventually(lambda: set(names) <= set(cluster.kubectl(*listing, status=None).stdout.split()), "the new kinds")
        dry_run(cluster, edited)
    finally:
        cluster.kubectl("delete", "--ignore-not-found", "crd", *names)


def test_the_restricted_recipes_pods_are_admitted(cluster, recipes):
    namespace = cluster.add_namespace("restricted-recipe", {"pod-security.kubernetes.io/enforce": "restricted"})

    def refusals(text):
        found = {}
        for resource in built_in(text):
            for pod in resource.pods():
                if not (pod.spec.get("hostNetwork") or pod.spec.get("hostPID")):
                    spec = {**pod.spec, "serviceAccountName": "default", "serviceAccount": "default"}
                    body = {"metadata": {**pod.metadata, "name": "candidate", "namespace": namespace}, "spec": spec}
                    answer = cluster.request("POST", f"/api/v1/namespaces/{namespace}/pods?dryRun=All", body)
                    found[str(resource)] = answer.get("message")
        return found

    example = (ROOT / "examples" / "cookbook" / "shop.yaml").read_text(encoding="utf-8")
    text = "\n---\n".join([example, *map(corpus, CORPUS)])
    before, after = refusals(text), refusals(postrender("-p", recipes["restricted"], stdin=text).stdout)
    assert sum("violates PodSecurity" in (message or "") for message in before.values()) > 1
    assert after == dict.fromkeys(before)


def test_mirroring_the_prometheus_stack_changes_nine_lines(recipes):
    text = corpus("kube-prometheus-stack.yaml")
    output = postrender("-p", recipes["mirror"], stdin=text).stdout
    pairs = [pair for pair in zip(text.splitlines(), output.splitlines(), strict=True) if pair[0] != pair[1]]
    assert len(pairs) == 9
    assert all("registry.example.com/" in new for _, new in pairs)
