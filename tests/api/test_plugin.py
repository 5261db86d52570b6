"""Transforms from other packages: the example is really built and installed."""

import shutil
import sys

import pytest
from support import ROOT, call, environment, postrender, read

STEP = "acme/sidecar: {image: 'proxy:1'}"
POD = """\
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
  - name: web  # the chart's
    ports: [{name: http, containerPort: 8080}]
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("plugin")
    source = shutil.copytree(ROOT / "examples" / "plugin", directory / "source")
    call(sys.executable, "-m", "pip", "install", "--no-deps", "--target", directory / "site", source)
    return directory / "site"


def test_the_example_runs_like_a_built_in_transform(site):
    env = environment(PYTHONPATH=site)
    output = postrender("-e", STEP, stdin=POD, env=env).stdout
    assert output.startswith(POD)
    assert read(output)[0]["spec"]["containers"][1]["args"] == ["--upstream=127.0.0.1:8080"]
    assert postrender("-e", STEP, stdin=output, env=env).stdout == output

    refused = postrender("-e", STEP, stdin=POD + "  hostNetwork: true\n", env=env, status=1)
    assert "step 1 (acme/sidecar): Pod web: it is on the host network" in refused.stderr
    assert "did you mean 'image'" in postrender("-e", "acme/sidecar: {imgae: a}", env=env, status=2).stderr
    assert "did you mean 'acme/sidecar'" in postrender("-e", "acme/sidcar: {}", env=env, status=2).stderr
    assert "acme/sidecar" in postrender("explain", env=env).stdout
    assert "--upstream=127.0.0.1:8080" in postrender("explain", "acme/sidecar", env=env).stdout


def test_only_a_prefixed_name_makes_a_run_look_for_packages(site):
    env = environment(PYTHONPATH=site, PYTHONPROFILEIMPORTTIME=1)
    assert "importlib.metadata" in postrender("-e", STEP, stdin=POD, env=env).stderr
    assert "importlib.metadata" not in postrender("-e", "env: {set: {A: b}}", stdin=POD, env=env).stderr


def test_without_the_package_the_profile_is_wrong():
    assert "no installed package provides" in postrender("-e", STEP, stdin=POD, status=2).stderr


@pytest.mark.parametrize(
    ("entry", "step", "status", "words"),
    [
        ("other/x = missing_module:X", "other/x: {}", 2, "cannot load other/x"),
        ("other/x = os:getcwd", "other/x: {}", 2, "not a subclass"),
        ("acme/sidecar = os:getcwd", STEP, 2, "several packages provide"),
        ("drop = missing_module:X", "{drop: {}, match: {kind: Secret}, expect: any}", 0, ""),
    ],
)
def test_a_faulty_package(site, tmp_path, entry, step, status, words):
    info = tmp_path / "other-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: other\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[postrender.transforms]\n{entry}\n")
    done = postrender("-e", step, stdin=POD, env=environment(PYTHONPATH=f"{site}:{tmp_path}"), status=status)
    assert words in done.stderr
    assert done.stdout == ("" if status else POD)


def test_the_manual_shows_the_example_and_names_the_whole_interface():
    from postrender import api

    page = (ROOT / "docs" / "writing-transforms.md").read_text(encoding="utf-8")
    assert (ROOT / "examples" / "plugin" / "acme_sidecar.py").read_text(encoding="utf-8") in page
    assert [name for name in api.__all__ if f"`{name}" not in page] == []
