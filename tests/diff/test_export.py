"""Real kustomize applies each export, and must give the data that the filter gives."""

import json

import pytest
from support import CORPUS, call, corpus, postrender, read, tool
from workbench import CHART, EXAMPLES, LABEL, PROFILE, config_map, home, lay

from postrender.data.values import first_difference

POD = """\
apiVersion: v1
kind: Pod
metadata:
  name: a
spec:
  since: 2024-01-01
  containers:
    - name: first
      image: quay.io/net/app:1
      args: [--a=1, --b=2, --c=3]
      volumeMounts: [{name: v, mountPath: /a}, {name: v, mountPath: /b}]
    - name: second
  tolerations:
    - {key: a, operator: Exists, tolerationSeconds: 3000000}
    - {key: b, operator: Exists}
"""
BROAD = [
    "tolerations: {add: [gpu], remove: [node.kubernetes.io/*]}",
    "labels: {set: {example.com/team: 'yes', built: '2024-01-01'}}",
    "labels: {remove: [helm.sh/chart]}",
    "annotations: {set: {a.b/c: '1e3'}, remove: [prometheus.io/*, helm.sh/resource-policy], at: both}",
    "containers: {init: true, merge: {env: [{name: A, value: '012'}], resources: {limits: {cpu: 0.5}}}}",
    "{drop: {}, match: {kind: Role}}",
]


def flags(steps):
    return [word for step in steps for word in ("-e", step)]


def export(text, *steps, format="kustomize", **options):
    return postrender("diff", "--format", format, *flags(steps), stdin=text, **options)


def build(directory, text, patches="", status=0):
    lay(directory, {"chart.yaml": text, "kustomization.yaml": f"resources: [chart.yaml]\n{patches}"})
    return call(tool("kustomize"), "build", directory, env=home(directory), status=status)


def assert_same_as_filter(directory, text, *steps):
    patches = export(text, *steps).stdout
    assert read(patches)[0]["patches"]
    wanted = read(build(directory, postrender(*flags(steps), stdin=text).stdout).stdout)
    assert first_difference(read(build(directory, text, patches).stdout), wanted) is None


@pytest.mark.parametrize("name", CORPUS)
def test_real_charts(tmp_path, name):
    # kustomize takes long over large definitions, and the steps do nothing special to them.
    text = postrender("-e", "{drop: {}, match: {kind: CustomResourceDefinition}, expect: any}", stdin=corpus(name))
    assert_same_as_filter(tmp_path, text.stdout, *BROAD)


@pytest.mark.parametrize(
    "step",
    [
        "args: {container: first, set: [--c=4, --d], remove: [--a]}",
        "tolerations: {add: [c], remove: [a]}",
        "tolerations: {add: [a]}",
        "fields: {set: {'spec.containers[0].volumeMounts[1].readOnly': true, 'spec.tolerations[0].key': z}}",
        "fields: {set: {spec.containers: [{name: second}, {name: third}, {name: first}]}}",
        "fields: {set: {spec.x: ['on', 'y', '0755', '22:22', '2024-01-01', '', '~', 1.5, 10000000, null, {}, []]}}",
        'fields: {set: {\'spec["a/b~c"]\': "two\\n lines \\u00e9\\n\\n", spec.on: {"80": "x: #y"}}}',
        "fields: {set: {metadata.annotations: {a: b}, metadata.namespace: other}}",
        "fields: {set: {apiVersion: example.com/v2, spec.since: never, spec.tolerations: null}}",
    ],
)
def test_awkward_edits(tmp_path, step):
    assert_same_as_filter(tmp_path, POD, step)


@pytest.mark.parametrize(
    ("other", "match"),
    [
        (config_map("a-b"), "{name: a.b}"),
        (config_map("a.b").replace("v1", "example.com/v1"), "{apiVersion: v1}"),
        (config_map("a.b\n  namespace: other"), "{where: not resource.metadata.namespace}"),
        (config_map("a.b\n  namespace: other"), "{where: resource.metadata.namespace}"),
    ],
)
def test_a_target_selects_no_other_resource_of_the_same_name(tmp_path, other, match):
    assert_same_as_filter(tmp_path, f"{config_map('a.b')}---\n{other}", f"{{{LABEL}, match: {match}, expect: 1}}")


@pytest.mark.parametrize(
    ("step", "old", "new"),
    [
        ("args: {container: first, set: [--b=9]}", "--a=1,", "--a=1, --new,"),
        ("args: {container: first, remove: [--b]}", "--a=1,", ""),
        ("args: {container: second, set: [--b=9]}", "    - name: second", "    - name: new\n    - name: second"),
        ("tolerations: {remove: [a]}", "  tolerations:", "  tolerations:\n    - {key: new}"),
        # The chart gains a list or a map that the export would write whole.
        ("args: {container: second, set: [--b=9]}", "name: second", "{name: second, args: [--new]}"),
        (LABEL, "  name: a", "  name: a\n  labels: {new: x}"),
        # It changes what the export would remove or replace.
        ("tolerations: {remove: [a, b]}", "  tolerations:", "  tolerations:\n    - {key: new}"),
        ("images: {mirror: {quay.io: example.com}}", "app:1", "app:2"),
    ],
)
def test_a_changed_chart_fails_instead_of_getting_a_wrong_edit(tmp_path, step, old, new):
    done = build(tmp_path, POD.replace(old, new), export(POD, step).stdout, status=1)
    assert "test failed" in done.stderr


@pytest.mark.parametrize("namespace", ["", ", namespace: shop"])
@pytest.mark.parametrize(
    "step",
    [
        "labels: {remove: [old]}",
        "labels: {remove: ['*']}",
        "annotations: {remove: [note], set: {new: 'true'}}",
        "{fields: {set: {automountServiceAccountToken: false}}, match: {kind: ServiceAccount}}",
    ],
)
def test_a_binding_stays_as_it_is_when_its_service_account_changes(tmp_path, namespace, step):
    text = (
        "apiVersion: v1\nkind: ServiceAccount\n"
        f"metadata: {{name: a{namespace}, labels: {{old: x, kept: x}}, annotations: {{note: x}}}}\n---\n"
        f"apiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata: {{name: b{namespace}}}\n"
        "roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: c}\n"
        "subjects: [{kind: ServiceAccount, name: a}]\n"
    )
    assert_same_as_filter(tmp_path, text, step)


def test_each_sort_of_patch_applies_with_its_marker(tmp_path):
    text = (
        f"{POD}---\n{config_map('b')}---\n{{apiVersion: v1, kind: ServiceAccount, metadata: {{name: a}}}}\n---\n"
        "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: b}, subjects: [{name: a}],"
        " roleRef: {kind: Role, name: c}}\n"
    )
    steps = flags([LABEL, "{drop: {}, match: {name: b, kind: ConfigMap}}"])
    wanted = build(tmp_path, postrender(*steps, stdin=text).stdout).stdout
    postrender("diff", *steps, "--into", tmp_path / "kustomization.yaml", stdin=text)
    patches = (tmp_path / "kustomization.yaml").read_text().partition("\n")[2]
    assert build(tmp_path, text, patches).stdout == wanted


def test_a_harmless_upgrade_keeps_what_the_chart_gained(tmp_path):
    steps = ["annotations: {set: {a: b}}", "args: {container: first, set: [--d]}"]
    later = POD.replace("  name: a", "  name: a\n  annotations: {new: x}").replace("--c=3", "--c=3, --new")
    patched = read(build(tmp_path, later, export(POD, *steps).stdout).stdout)
    assert patched == read(build(tmp_path, postrender(*flags(steps), stdin=later).stdout).stdout)


def test_the_flux_example_is_current_and_applies(tmp_path):
    text = call("helm", "template", "net", CHART, "-n", "network", "--no-hooks", env=home(tmp_path, "helm4")).stdout
    postrender("diff", "--into", EXAMPLES / "flux/helmrelease.yaml", "--exit-code", "-p", PROFILE, stdin=text)
    (release,) = read((EXAMPLES / "flux/helmrelease.yaml").read_text())
    patches = f"patches: {json.dumps(release['spec']['postRenderers'][0]['kustomize']['patches'])}"
    assert read(build(tmp_path, text, patches).stdout) == read(postrender("-p", PROFILE, stdin=text).stdout)
