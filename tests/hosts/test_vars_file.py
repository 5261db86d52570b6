"""--vars-file under each real host."""

import pytest
from support import call, postrender, read, tool
from workbench import CHART, home, lay

PROFILE = "vars: {tier: null}\nsteps: [{labels: {set: {tier: '${{ vars.tier }}'}}}]\n"
HEAD = "apiVersion: postrender.dev/v1\nkind: Profile\nmetadata:\n  name: mine\n"
FUNCTION = """\
  annotations:
    config.kubernetes.io/function: |
      exec: {path: postrender, args: [--vars-file, env/prod.yaml]}
"""
FILES = {"env/prod.yaml": "tier: 1.10\notherRelease: x\n"}


def tiers(text):
    return {data["metadata"]["labels"]["tier"] for data in read(text) if "labels" in data["metadata"]}


@pytest.mark.parametrize("version", ["helm3", "helm4"])
def test_helm_reads_it_from_the_working_directory(tmp_path, version):
    env = home(tmp_path, version)
    postrender("setup", "helm", env=env)
    lay(tmp_path, {**FILES, "profile.yaml": PROFILE})
    passed = ["--post-renderer-args=--profile=profile.yaml", "--post-renderer-args=--vars-file=env/prod.yaml"]
    done = call("helm", "template", "net", CHART, "--post-renderer", "postrender", *passed, env=env, cwd=tmp_path)
    assert tiers(done.stdout) == {"1.10"}


@pytest.mark.parametrize("call_it", [FUNCTION, "argsOneLiner: --vars-file env/prod.yaml\n"], ids=["krm", "legacy"])
def test_kustomize_reads_it_from_the_kustomization(tmp_path, call_it):
    env = home(tmp_path)
    postrender("setup", "kustomize", env=env)
    base = {
        "kustomization.yaml": "configMapGenerator: [{name: a, literals: [a=b]}]\ntransformers: [profile.yaml]\n",
        "profile.yaml": HEAD + call_it + PROFILE,
    }
    lay(tmp_path / "base", {**FILES, **base})
    done = call(tool("kustomize"), "build", "--enable-alpha-plugins", "--enable-exec", tmp_path / "base", env=env)
    assert tiers(done.stdout) == {"1.10"}
