"""What graph_findings.yaml cannot say: severities, notes, the catalogue, and the solver on any graph."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import postrender, shared
from test_findings import check, manifests

from postrender.checks.graph.components import API_SERVER, catalogue, component_of
from postrender.checks.graph.items import Item, Need
from postrender.checks.graph.solver import find_faults

UNHEALTHY_CHARTS = ("gatekeeper-fail-closed", "aws-sigv4-proxy-admission")


@pytest.mark.parametrize(
    ("stream", "severity"),
    [
        ("spare-gate service backend flannel", "error"),
        ("spare-gate service backend cni-reader", "warning"),
        ("exempting-gate service backend", "warning"),
        ("slow-gate service backend", "warning"),
        ("proxyless", "warning"),
        ("flux no-egress", "error"),
        ("flux pods-only", "warning"),
        ("spare-gate service dialling-backend zone-server", "warning"),
    ],
)
def test_only_what_is_proven_is_an_error(stream, severity):
    (finding,) = check(manifests(stream))
    assert finding["severity"] == severity
    assert ("this assumes" in finding["message"]) == (severity == "warning")


def test_the_fix_repeats_and_exempts_only_what_is_on_a_cycle():
    done = postrender("check", "--fix", "--format=json", stdin=manifests("gate service backend machine"))
    steps = json.loads(done.stdout)["steps"]
    assert [step["webhook"]["exemptNamespaces"] for step in steps] == [["policy"], ["kube-system"]]


def test_a_component_that_registers_webhooks_gets_a_note_until_some_are_given(tmp_path):
    assert "--context" in postrender("check", stdin=manifests("longhorn")).stderr
    (tmp_path / "saved.yaml").write_text(manifests("open-gate"))
    assert postrender("check", "--context", tmp_path / "saved.yaml", stdin=manifests("longhorn")).stderr == ""


@pytest.mark.parametrize(
    ("key", "value", "hint"),
    [
        ("provides", "dns, node", "'nodes'"),
        ("needs", "Service/a", "Service/NAMESPACE"),
        ("lifts", "a:NoSchedule", "keys"),
    ],
)
def test_an_unknown_word_in_an_annotation_is_an_error(key, value, hint):
    text = f"{{apiVersion: v1, kind: Pod, metadata: {{name: a, annotations: {{postrender.dev/{key}: '{value}'}}}}}}"
    done = postrender("check", stdin=text, status=1)
    assert "<stdin>:1: Pod a" in done.stderr and hint in done.stderr


@pytest.mark.parametrize(
    ("image", "name"),
    [
        ("m.example:5000/quay.io/calico/node:v3@sha256:0", "Calico"),
        ("rancher/mirrored-calico-node", "Calico"),
        ("rancher/hardened-calico", "Calico"),
        ("m.example/quay.io_metallb_speaker", "MetalLB"),
        ("rancher/mirrored-jetstack-cert-manager-controller", "cert-manager"),
        ("rancher/mirrored-cilium-cilium-envoy", "Cilium's Envoy"),
        ("rancher/hardened-cluster-autoscaler", "RKE2's DNS autoscaler"),
        ("node:22", None),
        ("acme/not-coredns", None),
        ("acme/coredns/dashboard", None),
        ("{{ image }}", None),
    ],
)
def test_a_component_is_known_by_the_end_of_its_image(image, name):
    component = component_of(image)
    assert (component and component.name) == name


def test_the_catalogue_is_consistent():
    components, roles = catalogue().components, catalogue().roles.keys()
    assert len(catalogue().by_image) == sum(len(component.images) for component in components)
    for component in components:
        assert component.source.startswith("https://") and component.images
        assert {*component.provides, *component.provides_if, *component.needs_on_new_nodes} <= roles
        assert set(component.needs) <= {*roles, API_SERVER}


def test_no_healthy_chart_has_a_lockout():
    for chart in sorted(shared("corpus/cluster").glob("*.yaml")):
        rules = {finding["rule"] for finding in check(chart.read_text(encoding="utf-8"))}
        has_lockout = bool(rules & {"webhook-deadlock", "bootstrap-taint", "cold-start"})
        assert has_lockout == (chart.stem in UNHEALTHY_CHARTS), chart.name


@given(st.lists(st.lists(st.lists(st.integers(0, 5), max_size=2), max_size=2), min_size=6, max_size=6))
def test_the_faults_are_real_and_removing_them_brings_all_up(shape):
    def come_up(removed):
        up = set()
        for _ in items:
            up |= {one for one in items if all(need.key in removed or up & {*need.providers} for need in one.needs)}
        return up

    items = [Item(str(number)) for number in range(len(shape))]
    for item, needs in zip(items, shape, strict=True):
        item.needs = [Need("", [items[number] for number in providers]) for providers in needs]
    removed = set()
    faults = find_faults(items, lambda item, need: True, removed)

    assert come_up(removed) == set(items)
    for fault in faults:
        assert not come_up(set()) & {wait.item for wait in fault}
        if fault[0].need.providers:
            assert come_up(removed - {fault[0].need.key}) != set(items)
            assert all(
                after.item in wait.need.providers for wait, after in zip(fault, fault[1:] + fault[:1], strict=True)
            )
