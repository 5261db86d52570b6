"""The example under examples/terraform, with OpenTofu and the real Helm provider."""

import shutil

import pytest
from support import call, tool
from workbench import EXAMPLES, home, lay

DEPLOYMENT = "/apis/apps/v1/namespaces/terraform/deployments/net-operator"
# No kubelet runs the pods or the hook.
OVERRIDE = """
resource "helm_release" "net" {
  namespace        = "terraform"
  wait             = false
  disable_webhooks = true
}
"""


@pytest.fixture
def tofu(cluster, tmp_path):
    """Runs OpenTofu in a copy of the example, with the provider from its own installation."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    mirror = tool("tofu").parents[1] / "plugins"
    configuration = f'provider_installation {{\n  filesystem_mirror {{\n    path = "{mirror}"\n  }}\n}}\n'
    lay(tmp_path, {"tofurc": configuration, "terraform/test_override.tf": OVERRIDE})
    env = home(
        tmp_path,
        TF_CLI_CONFIG_FILE=tmp_path / "tofurc",
        TF_VAR_kubeconfig=cluster.kubeconfig,
        CHECKPOINT_DISABLE=1,
        NO_PROXY="*",
    )

    def run(*words, status=0):
        return call(tool("tofu"), *words, "-no-color", env=env, cwd=tmp_path / "terraform", status=status)

    run("init")
    yield run
    run("destroy", "-auto-approve")


def test_install_edit_and_apply(cluster, tofu, tmp_path):
    def apply_with(files, status=0):
        lay(tmp_path / "terraform/profiles", files)
        return tofu("apply", "-auto-approve", status=status)

    def arguments():
        return cluster.request("GET", DEPLOYMENT)["spec"]["template"]["spec"]["containers"][0]["args"]

    apply_with({})
    assert arguments() == ["--taint-nodes=false", "--log-level=info"]
    tofu("plan", "-detailed-exitcode")  # 0: no changes

    apply_with(
        {"net.yaml": "steps: [{profile: parts/flags.yaml}]", "parts/flags.yaml": "steps: [{args: {set: [--v=1]}}]"}
    )
    assert arguments() == ["--taint-nodes=true", "--log-level=info", "--v=1"]

    apply_with({"parts/flags.yaml": "steps: [{args: {set: [--v=2]}}]"})
    assert arguments()[-1] == "--v=2"

    refusal = apply_with({"parts/flags.yaml": "steps: [{args: {container: operatr, set: [--v=3]}}]"}, status=1)
    assert "matched no resource" in " ".join(refusal.stderr.split())
    assert arguments()[-1] == "--v=2"
    tofu("plan", "-detailed-exitcode", status=2)  # the failed edit is still to be made
