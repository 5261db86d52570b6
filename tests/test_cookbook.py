"""The cookbook's recipes and the built-in profiles, on real charts."""

import json
import re

import pytest
from support import ROOT, call, postrender, shared
from workbench import home, lay

COOKBOOK = (ROOT / "docs/cookbook.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^```yaml title=(\S+)\n(.*?)^```", COOKBOOK, re.MULTILINE | re.DOTALL))
RECIPES = [name for name, text in FILES.items() if "steps:" in text]
BUILT_IN = sorted(file.stem for file in (ROOT / "profiles").glob("*.yaml"))
VARIABLES = {"capi-skip-cert-check": {"name": "stuck", "expiry": "2030-01-01T00:00:00Z"}}
WARNING = re.compile(r"^postrender: warning: (.*?) \[([a-z-]+)\]$", re.MULTILINE)

# Each of these was read and found true: a code, and words of the message. Any other warning fails the test.
TRUE_WARNINGS = {
    "mirror.yaml": [("step-failed", "outside the mirrors"), ("step-failed", "has no registry")],
    "restricted.yaml": [("step-failed", "privileged")],
    "resources.yaml": [("default-left-out", "istio-system/istiod")],
    "capi-skip-cert-check": [("step-failed", "matched no resource")],
    "cilium-no-taints": [("step-failed", "matched no resource")],
    "gardener-machine-relabel": [("step-failed", "matched no resource")],
}


@pytest.mark.slow
@pytest.mark.parametrize("profile", [*RECIPES, *BUILT_IN])
def test_no_profile_gives_a_false_warning(profile, tmp_path):
    lay(tmp_path, FILES)
    # A resource that a recipe rightly refuses must not keep it from the others.
    step = {"profile": profile, "vars": VARIABLES.get(profile, {}), "onError": "warn"}
    inputs = ["-f", shared("corpus/cluster"), "-f", ROOT / "examples/cookbook/shop.yaml"]
    done = postrender("-e", json.dumps(step), *inputs, cwd=tmp_path)
    expected = TRUE_WARNINGS.get(profile, [])
    seen = set()
    for message, code in WARNING.findall(done.stderr):
        known = [warning for warning in expected if warning[0] == code and warning[1] in message]
        assert known, f"{message} [{code}]"
        seen.update(known)
    assert seen == set(expected)
    assert len(WARNING.findall(done.stderr)) == done.stderr.count("postrender: ")


@pytest.mark.parametrize(
    ("registry", "status"), [("quay.io", 1), ("other.example", 1), ("registry.example.com/hub", 0)]
)
def test_the_pipe_catches_a_hook_that_helm_3_keeps_from_the_mirror(tmp_path, registry, status):
    pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: %s, annotations: {%s}}\nspec: {containers: [{image: '%s'}]}\n"
    chart = {
        "chart/Chart.yaml": "{apiVersion: v2, name: shop, version: 1.0.0}",
        "chart/templates/web.yaml": pod % ("web", "", "nginx:1"),
        "chart/templates/hook.yaml": pod % ("hook", "helm.sh/hook: pre-install", f"{registry}/migrate:1"),
    }
    lay(tmp_path, {**FILES, **chart})
    (pipe,) = re.findall(r"```sh\n(helm template .*?)```", COOKBOOK, re.DOTALL)
    options = {"cwd": tmp_path, "env": home(tmp_path, "helm3")}
    rendered = call("bash", "-c", pipe.partition("|")[0], **options).stdout
    assert f"'{registry}/migrate:1'" in rendered
    assert "registry.example.com/hub/library/nginx:1" in rendered
    done = call("bash", "-o", "pipefail", "-c", pipe, status=status, **options)
    assert ("migrate:1" in done.stdout + done.stderr) == bool(status)
