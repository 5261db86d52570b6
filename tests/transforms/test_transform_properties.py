"""A second run changes nothing, and image references survive parsing."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import postrender
from postrender.kube.images.image_references import parse_image, try_image

pytestmark = pytest.mark.filterwarnings("ignore")


def one_of(*values):
    return st.sampled_from(values)


def record(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def options(first, second, **others):
    """At least one of two options, with any of the others."""
    return record(first, **second, **others) | record(second, **others)


def keyed(key, keys, **fields):
    return st.lists(record({key: keys}, **fields), max_size=3, unique_by=lambda entry: entry[key])


names, homes = one_of("a", "b", "c"), one_of("x", "y", "z")
values = one_of("1", "$(a)", "$(b)$(c)", "quay.io/a:1", "")
images = one_of("a", "a:2", "quay.io/a:1", "quay.io/b/c", "m.io/a:1", "m.io/q/a")
repositories = one_of("a", "quay.io/a", "m.io/a", "m.io/q/a")
prefixes = one_of("docker.io", "quay.io", "quay.io/b", "m.io", "m.io/q")
amounts = record(cpu=one_of("100m", "1", 2))
tolerations = st.lists(record({"key": names}, operator=one_of("Exists"), effect=one_of("NoExecute")), max_size=2)
volumes = keyed("name", names, emptyDir=st.just({})) | keyed("name", names, secret=record(secretName=names))


def container_fields(nulls):
    fields = {
        "args": st.lists(values, max_size=2),
        "env": keyed("name", names, value=values),
        "envFrom": st.lists(record({"configMapRef": record({"name": names})}), max_size=2),
        "ports": keyed("containerPort", one_of(53, 80), protocol=one_of("TCP", "UDP"), name=names),
        "resources": record(limits=amounts | nulls, requests=amounts),
        "securityContext": record(privileged=st.booleans() | nulls, allowPrivilegeEscalation=st.booleans()),
        "livenessProbe": record(exec=st.just({"command": ["x"]})) | record(tcpSocket=st.just({"port": 1}) | nulls),
    }
    return {key: inner | nulls for key, inner in fields.items()}


def pod_specs(nulls):
    containers = st.lists(
        record({"name": names, "image": images}, **container_fields(nulls)),
        min_size=1,
        max_size=2,
        unique_by=lambda entry: entry["name"],
    )
    selector = st.dictionaries(names, names | nulls)
    return record({"containers": containers}, tolerations=tolerations | nulls, volumes=volumes, nodeSelector=selector)


metadata = record({"name": names}, namespace=homes)
configs = record({"apiVersion": one_of("v1"), "kind": one_of("ConfigMap", "Secret"), "metadata": metadata})
pods = record(
    {"apiVersion": one_of("v1"), "kind": one_of("Pod"), "metadata": metadata, "spec": pod_specs(st.nothing())}
)
accounts = record({"apiVersion": one_of("v1"), "kind": one_of("ServiceAccount"), "metadata": metadata})
bindings = record(
    {
        "apiVersion": one_of("rbac.authorization.k8s.io/v1"),
        "kind": one_of("RoleBinding"),
        "metadata": metadata,
        "subjects": st.lists(record({"kind": one_of("ServiceAccount"), "name": names}, namespace=homes), max_size=2),
    }
)
streams = st.tuples(pods, st.lists(configs | accounts | bindings, max_size=3)).map(lambda parts: [parts[0], *parts[1]])
fragments, pod_fragments = record(**container_fields(st.none())), pod_specs(st.none())
ARGS = "spec.containers[*].args"

STEPS = {
    "env": options({"set": st.dictionaries(names, values)}, {"remove": st.lists(names | one_of("*"), max_size=2)}),
    "images": options({"mirror": st.dictionaries(prefixes, prefixes)}, {"set": st.dictionaries(repositories, images)}),
    "pod": options({"merge": pod_fragments}, {"default": pod_fragments}),
    "containers": options({"merge": fragments}, {"default": fragments}),
    "patch": record({"merge": record(spec=pod_fragments)}) | record({"strategic": record(spec=pod_fragments)}),
    "fields": options(
        {"append": st.dictionaries(one_of(ARGS, "metadata.finalizers"), st.lists(values, max_size=3))},
        {"remove": st.lists(one_of(f"{ARGS}[=1]", ARGS, "spec.containers[*].env[name=a]", "metadata.labels.a"))},
        set=st.dictionaries(one_of("metadata.labels.a", "spec.containers[*].env[name=b].value"), names),
    ),
    "namespace": record({"set": homes}, onlyMissing=st.booleans()),
    "add": record({"resources": st.lists(configs, min_size=1, max_size=2)}),
    "drop": st.just({}),
    "checksum": st.just({}),
    "require": st.just({"that": "resource.metadata.name"}),
}


@pytest.mark.parametrize("name", STEPS)
@given(data=st.data(), stream=streams)
def test_a_second_run_changes_nothing(name, data, stream):
    step = {name: data.draw(STEPS[name]), "expect": "any"}
    if name in ("drop", "patch", "fields"):
        step["exclude" if name == "drop" else "match"] = {"kind": "Pod"}
        step.setdefault("match", {"name": "a"})
    try:
        once = postrender.render("\n".join(map(json.dumps, stream)), {"steps": [step]})
    except postrender.Error as refusal:
        assert "broke" not in str(refusal)
    else:
        assert postrender.render(once, {"steps": [step]}) == once


@given(st.lists(one_of("a", "B", "0", ".", "/", ":", "@", "-", "_", "localhost", "@sha256:" + "0" * 64)).map("".join))
def test_a_reference_is_refused_or_kept_as_written(text):
    if image := try_image(text):
        assert str(image) == text
        assert parse_image(image.name).name == image.name
