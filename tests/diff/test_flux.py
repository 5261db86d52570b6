"""Exports under the real flux CLI, and under both Helms with kustomize standing in for helm-controller."""

import json

import pytest
from support import call, postrender, read, tool
from workbench import by_name, chart, home, lay

RELEASE = """\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: net
  namespace: network
spec:
  interval: 10m
  chartRef: {kind: OCIRepository, name: net}
"""
FLUX_KUSTOMIZATION = """\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  sourceRef: {kind: GitRepository, name: platform}
  postBuild: {substitute: {cluster: prod}}
"""
POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: web\n    args:\n    - --a\n"
DOLLARS = ["--home=${HOME}/x", "--pid=$$", "--plain=$HOME$(A)", "--default=${A:-b}"]


def set_args(*flags):
    return ["-e", f"args: {{set: {json.dumps(flags)}}}"]


def args_after_flux(directory):
    """The pod's arguments, once Flux has built the HelmRelease and kustomize has applied its patches."""
    lay(directory, {"apps.yaml": FLUX_KUSTOMIZATION})
    build = ["build", "kustomization", "apps", "--path", "apps", "--kustomization-file", "apps.yaml", "--dry-run"]
    (release,) = read(call(tool("flux"), *build, cwd=directory, env=home(directory)).stdout)
    patches = json.dumps(release["spec"]["postRenderers"][0]["kustomize"]["patches"])
    lay(directory, {"pod/pod.yaml": POD, "pod/kustomization.yaml": f"resources: [pod.yaml]\npatches: {patches}"})
    (pod,) = read(call(tool("kustomize"), "build", directory / "pod", env=home(directory)).stdout)
    return pod["spec"]["containers"][0]["args"][1:]


@pytest.mark.parametrize("flag", DOLLARS)
def test_the_warning_comes_exactly_where_flux_changes_a_patch(tmp_path, flag):
    lay(tmp_path, {"apps/release.yaml": RELEASE})
    done = postrender("diff", *set_args(flag), "--into", "apps/release.yaml", stdin=POD, cwd=tmp_path)
    assert ("[flux-substitution]" in done.stderr) == (args_after_flux(tmp_path) != [flag])


def test_the_annotation_is_a_cure(tmp_path):
    annotation = "  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}\nspec:"
    lay(tmp_path, {"apps/release.yaml": RELEASE.replace("spec:", annotation)})
    assert not postrender("diff", *set_args(*DOLLARS), "--into", "apps/release.yaml", stdin=POD, cwd=tmp_path).stderr
    assert args_after_flux(tmp_path) == DOLLARS


@pytest.mark.parametrize("flag", DOLLARS[:2])
def test_doubled_dollars_are_a_cure_that_lasts(tmp_path, flag):
    path = lay(tmp_path, {"apps/release.yaml": RELEASE}) / "apps/release.yaml"
    postrender("diff", *set_args(flag), "--into", path, stdin=POD)
    path.write_text(path.read_text().replace("$", "$$"))
    assert not postrender("diff", *set_args(flag), "--into", path, "--exit-code", stdin=POD).stderr
    flags = [*DOLLARS, "--three=$$${A}"]
    assert not postrender("diff", *set_args(*flags), "--into", path, stdin=POD).stderr
    assert args_after_flux(tmp_path) == flags


LAST_BLOCKS = {
    "a": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  first: |\n    one\n  last: |\n    two\n"
    "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: b\ndata:\n  first: x\n  last: >\n    two\n\n\n",
    "c": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c\ndata:\n  last: |+\n    two\n\n",
    "d": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: d\ndata:\n  last: |\n    two\n# the end\n",
    "pod": POD + "    - |\n      echo one\n      echo two\n",
    "rule": "apiVersion: example.com/v1\nkind: Rule\nmetadata:\n  name: r\nrules:\n- for: 1m\n  expr: |\n    up == 0\n",
}
# The stand-in for helm-controller: it gives Helm's stream to kustomize.
POST_RENDERER = '#!/bin/sh\ncd "$(dirname "$0")" && cat > all.yaml && exec kustomize build .\n'
PLUGIN = """\
apiVersion: v1
type: postrenderer/v1
name: patches
version: 1.0.0
runtime: subprocess
runtimeConfig: {platformCommand: [{command: "${HELM_PLUGIN_DIR}/run"}]}
"""


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
@pytest.mark.parametrize(
    "steps",
    [
        [
            "{fields: {set: {data.last: new}}, match: {kind: ConfigMap}}",
            "{fields: {set: {'spec.containers[0].args[1]': new}}, match: {kind: Pod}}",
            "{fields: {set: {'rules[0].for': 5m, 'rules[0].expr': new}}, match: {kind: Rule}}",
        ],
        ["fields: {remove: [data, spec.containers, rules]}"],
    ],
    ids=["changed", "removed"],
)
def test_an_export_applies_to_a_last_block_scalar(tmp_path, helm, steps):
    env = home(tmp_path, helm, "kustomize", HELM_PLUGINS=tmp_path / "plugins")
    template = ["helm", "template", "net", chart(tmp_path, **LAST_BLOCKS)]
    flags = [word for step in steps for word in ("-e", step)]
    rendered = call(*template, env=env).stdout

    files = {"run": POST_RENDERER, "plugin.yaml": PLUGIN, "kustomization.yaml": "resources: [all.yaml]\n"}
    plugin = lay(tmp_path / "plugins/patches", files)
    (plugin / "run").chmod(0o755)
    postrender("diff", *flags, "--into", plugin / "kustomization.yaml", stdin=rendered)
    patched = call(*template, "--post-renderer", "patches" if helm == "helm4" else plugin / "run", env=env).stdout
    assert by_name(read(patched)) == by_name(read(postrender(*flags, stdin=rendered).stdout))
