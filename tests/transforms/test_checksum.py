import json

import pytest
from support import read

import postrender

CONTAINER = {"name": "app"}
USES = {
    "ConfigMap": [
        {"volumes": [{"name": "v", "configMap": {"name": "a"}}]},
        {"volumes": [{"name": "v", "projected": {"sources": [{"configMap": {"name": "a"}}]}}]},
        {"initContainers": [{**CONTAINER, "envFrom": [{"configMapRef": {"name": "a"}}]}]},
        {"containers": [{**CONTAINER, "env": [{"name": "A", "valueFrom": {"configMapKeyRef": {"name": "a"}}}]}]},
    ],
    "Secret": [
        {"volumes": [{"name": "v", "secret": {"secretName": "a"}}]},
        {"volumes": [{"name": "v", "projected": {"sources": [{"secret": {"name": "a"}}]}}]},
        {"containers": [{**CONTAINER, "envFrom": [{"secretRef": {"name": "a"}}]}]},
        {"containers": [{**CONTAINER, "env": [{"name": "A", "valueFrom": {"secretKeyRef": {"name": "a"}}}]}]},
    ],
}


def source(kind, metadata=None, **content):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": "a", **(metadata or {})}, **content}


def checksum(spec, *sources, kind="Deployment", before=(), namespace=None):
    metadata = {"name": "web", "namespace": namespace}
    api_version = "batch/v1" if kind == "Job" else "apps/v1"
    workload = {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": {"template": {"spec": spec}}}
    text = "\n".join(map(json.dumps, [workload, *sources]))
    template = read(postrender.render(text, {"steps": [*before, {"checksum": {}}]}))[0]["spec"]["template"]
    return template["metadata"]["annotations"]["postrender.dev/checksum"] if "metadata" in template else None


@pytest.mark.parametrize(("kind", "spec"), [(kind, spec) for kind, specs in USES.items() for spec in specs])
def test_it_follows_the_contents_of_what_is_used(kind, spec):
    other = next(name for name in USES if name != kind)
    first = checksum(spec, source(kind, data={"k": "YQ==", "l": "Yg=="}))
    assert first != checksum(spec, source(kind, data={"k": "Yg==", "l": "YQ=="}))
    relabelled = source(kind, {"labels": {"chart": "v2"}}, data={"l": "Yg==", "k": "YQ=="})
    assert first == checksum(spec, source(other, data={"k": "YQ=="}), relabelled)
    assert checksum(spec, source(other)) is None
    assert checksum(spec, source(kind), kind="Job") is None


def test_a_secrets_encoding_does_not_count():
    spec = USES["Secret"][0]
    assert checksum(spec, source("Secret", data={"k": "YQ=="})) == checksum(
        spec, source("Secret", stringData={"k": "a"})
    )


def test_it_sees_the_steps_before():
    spec, edit = USES["ConfigMap"][0], {"fields": {"set": {"data.k": "new"}}, "match": {"kind": "ConfigMap"}}
    edited = checksum(spec, source("ConfigMap", data={"k": "old"}), before=[edit])
    assert edited == checksum(spec, source("ConfigMap", data={"k": "new"}))


def test_only_the_pods_own_namespace_counts():
    spec, elsewhere = USES["ConfigMap"][0], source("ConfigMap", {"namespace": "other"})
    assert checksum(spec, elsewhere, namespace="shop") is None
    with pytest.raises(postrender.Error, match="-n"):
        checksum(spec, elsewhere)


def test_a_name_that_kustomize_has_prefixed_is_found():
    metadata = {"name": "prod-a", "annotations": {"internal.config.kubernetes.io/previousNames": "a"}}
    assert checksum(USES["ConfigMap"][0], source("ConfigMap", metadata))
