"""The package as users get it, and the rules that keep it small and quick."""

import ast
import shutil
import sys

import pytest
from support import ROOT, call, environment

DAEMONSET = "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a}, spec: {template: {spec: {}}}}\n"
# A layer may import only those before it.
LAYERS = [
    *("errors", "compat", "data", "yamltext", "kube", "edits", "config", "engine", "api", "checks"),
    *("io", "hosts", "diff", "manual", "cli"),
]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the sources, so that building leaves nothing in the real checkout."""
    directory = tmp_path_factory.mktemp("checkout")
    for name in ("postrender", "transforms", "profiles"):
        shutil.copytree(ROOT / name, directory / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, directory)
    return directory


def from_wheel(checkout):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", checkout / "dist", checkout)
    return next((checkout / "dist").glob("*.whl"))


def from_git(checkout):
    if not shutil.which("git"):
        pytest.skip("needs git")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], [*identity, "commit", "-m", "All"]):
        call("git", *words, cwd=checkout)
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("source", [from_git, from_wheel])
def test_an_installed_copy_runs_a_built_in_profile(source, checkout, tmp_path):
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    call(sys.executable, "-m", "pip", "--python", python, "install", source(checkout))
    done = call(python.with_name("postrender"), "-p", "daemonsets-tolerate-all", stdin=DAEMONSET, cwd=tmp_path)
    assert "tolerations: [{operator: Exists}]" in done.stdout
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    assert not list(packages.glob("transforms*")) and not list(packages.glob("profiles*"))
    sources = {path.relative_to(checkout) for path in (checkout / "postrender").rglob("*.*")}
    assert not [path for path in sources if not (packages / path).exists()]


def imported_layers(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            names = [".".join(filter(None, [getattr(node, "module", ""), alias.name])) for alias in node.names]
            yield from (name.split(".")[1] for name in names if name.startswith("postrender.") and "__" not in name)


def test_imports_run_one_way():
    for rank, layer in enumerate(LAYERS):
        for file in [*(ROOT / "postrender").glob(f"{layer}.py"), *(ROOT / "postrender" / layer).rglob("*.py")]:
            assert set(imported_layers(file)) <= set(LAYERS[: rank + 1]), file
    for file in (ROOT / "transforms").glob("*.py"):
        assert set(imported_layers(file)) <= {"api", "edits", "data", "kube", "yamltext", "errors"}, file


def test_a_plain_run_imports_nothing_heavy():
    command = [sys.executable, "-m", "postrender", "-p", "daemonsets-tolerate-all"]
    baseline, run = (
        call(*words, stdin=DAEMONSET, env=environment(PYTHONPROFILEIMPORTTIME=1)).stderr
        for words in ([sys.executable, "-c", "pass"], command)
    )
    imported = {line.rpartition("|")[2].strip() for line in run.splitlines()} - set(baseline.split())
    assert "postrender.engine.run" in imported
    assert not imported & {"click", "jinja2", "jsonpatch", "dataclasses", "json", "tempfile", "importlib.metadata"}
