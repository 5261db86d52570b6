"""The check step stops a real kustomize build."""

from support import call, tool
from test_findings import manifests
from workbench import home, lay

PROFILE = """
apiVersion: postrender.dev/v1
kind: Profile
metadata:
  name: guard
  annotations:
    config.kubernetes.io/function: |
      exec: {path: postrender}
steps:
- check: {context: cluster.yaml}
"""


def test_a_lock_out_fails_the_build(tmp_path):
    def build(names, status):
        files = {"app.yaml": manifests(names), "cluster.yaml": manifests("service"), "guard.yaml": PROFILE}
        lay(tmp_path / "app", {**files, "kustomization.yaml": "{resources: [app.yaml], transformers: [guard.yaml]}"})
        words = ["build", "--enable-alpha-plugins", "--enable-exec", tmp_path / "app"]
        return call(tool("kustomize"), *words, env=home(tmp_path), status=status)

    refusal = build("gate backend", status=1)
    assert "[webhook-deadlock]" in refusal.stderr and not refusal.stdout
    assert "kind: Deployment" in build("open-gate backend", status=0).stdout
