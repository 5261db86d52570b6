"""The hooks under real pre-commit, which installs this project as it would for a user."""

import shutil
import sys

import pytest
from support import ROOT, call, commit_all, environment
from workbench import config_map, lay

LOCK_OUT = """\
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: gate}
webhooks:
- name: gate.example.com
  clientConfig: {service: {name: gate, namespace: policy}}
  rules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
---
{apiVersion: v1, kind: Service, metadata: {name: gate, namespace: policy}, spec: {selector: {app: gate}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gate, namespace: policy}
spec: {template: {metadata: {labels: {app: gate}}, spec: {containers: [{name: gate, image: "gate:1"}]}}}
"""


def test_both_hooks_pass_and_fail(tmp_path):
    pytest.importorskip("pre_commit")
    if not shutil.which("git"):
        pytest.skip("needs git")
    call(sys.executable, "-m", "pip", "--version")  # pre-commit installs with it
    hooks = tmp_path / "hooks"
    for name in ("postrender", "transforms", "profiles"):
        shutil.copytree(ROOT / name, hooks / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, hooks)
    config = (
        f"repos: [{{repo: '{hooks}', rev: '{commit_all(hooks)}', hooks: [id: postrender-test, id: postrender-check]}}]"
    )
    files = {
        ".pre-commit-config.yaml": config,
        "prod.yaml": "steps: [{labels: {remove: a}, match: {name: web}}]\n",
        "prod.test.yaml": "profile: prod.yaml\ncases: [{name: web is found, input: web.yaml}]\n",
        "web.yaml": config_map("web"),
    }
    team = lay(tmp_path / "team", files)
    commit_all(team)
    env = environment(PRE_COMMIT_HOME=tmp_path / "cache", VIRTUALENV_OVERRIDE_APP_DATA=tmp_path / "virtualenv")

    def pre_commit(status):
        return call(sys.executable, "-m", "pre_commit", "run", cwd=team, env=env, status=status).stdout

    assert pre_commit(status=0).count("Passed") == 2
    lay(team, {"web.yaml": config_map("renamed"), "gate.yaml": LOCK_OUT})
    call("git", "add", ".", cwd=team)
    shown = pre_commit(status=1)
    assert shown.count("Failed") == 2
    assert "FAIL prod.test.yaml:2: web is found" in shown and "webhook-deadlock" in shown
