"""The package as users get it, and the rules that keep it small and quick."""

import ast
import shutil
import sys
from collections import Counter

import pytest
from support import ROOT, call, environment

DAEMONSET = "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a}, spec: {template: {spec: {}}}}\n"
# A layer may import only those before it.
LAYERS = [
    *("errors", "compat", "warning_codes", "data", "yamltext", "kube", "edits", "config", "engine", "api", "checks"),
    *("transforms", "io", "hosts", "diff", "profile_tests", "importer", "manual", "cli"),
]
SOURCES = sorted([*(ROOT / "postrender").rglob("*.py"), *(ROOT / "transforms").rglob("*.py")])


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


def layer_of(file):
    top, below, *_ = file.relative_to(ROOT).with_suffix("").parts
    return below if top == "postrender" else top


def imported_modules(file):
    """The full name of everything that the file imports, inside functions too."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file}:{node.lineno}: write the import with its full name"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports_outside(file, layers):
    allowed = {*layers, "__version__"}
    return [
        f"{file.relative_to(ROOT)} imports {name}"
        for name in imported_modules(file)
        if name.startswith("postrender.") and name.split(".")[1] not in allowed
    ]


def test_imports_run_one_way():
    upward = []
    for file in SOURCES:
        layer = layer_of(file)
        if layer not in ("__init__", "__main__"):
            assert layer in LAYERS, f"give {layer} its place in LAYERS and in docs/architecture.md"
            upward += imports_outside(file, LAYERS[: LAYERS.index(layer) + 1])
    assert not upward, "\n".join(upward)


def test_built_in_transforms_import_only_the_api_and_edits():
    """That keeps the API whole: what a built-in needs, another package's transform needs too."""
    private = []
    for file in (ROOT / "transforms").glob("*.py"):
        private += imports_outside(file, ["api", "edits", "checks"] if file.stem == "check" else ["api", "edits"])
    assert not private, "\n".join(private)


def test_no_two_source_files_share_a_name():
    counts = Counter(file.name for file in SOURCES if file.name != "__init__.py")
    assert not [str(file.relative_to(ROOT)) for file in SOURCES if counts[file.name] > 1]


# Importing is most of a small run. A name stands for all that begins with it.
NEVER_IMPORTED = (
    *("click", "jinja2", "jsonpatch", "regex", "dataclasses", "inspect", "json", "tempfile", "importlib.metadata"),
    *("pathlib", "difflib", "hashlib", "decimal", "subprocess", "threading", "postrender.warning_codes"),
    *("postrender.checks", "postrender.diff", "postrender.manual", "postrender.importer", "postrender.kube.cel"),
    *("postrender.kube.references", "postrender.edits.patches.strategic_merge", "postrender.edits.string_edits"),
    *("postrender.edits.helm.helm_releases", "postrender.edits.patches.rfc6902"),
)
VARIABLES = """
vars: {team: net, size: 2}
steps:
- labels: {set: {team: "${{ vars.team }}", owner: "team-${{ resource.metadata.name | default('a') }}"}}
  match: {where: "resource.kind in ['DaemonSet'] and not pod.spec.hostNetwork"}
  when: vars.size > 1
"""
OPERATOR = """
apiVersion: apps/v1
kind: Deployment
metadata: {name: cilium-operator}
spec: {template: {spec: {containers: [{name: cilium-operator, image: "quay.io/cilium/operator:v1.19.6", args: [-v]}]}}}
"""


def imports_of(*words, cwd):
    stdin = f"{DAEMONSET}---{OPERATOR}"
    lines = call(sys.executable, *words, stdin=stdin, cwd=cwd, env=environment(PYTHONPROFILEIMPORTTIME=1)).stderr
    return {line.rpartition("|")[2].strip() for line in lines.splitlines()}


@pytest.mark.parametrize(
    "words",
    [
        ["-p", "daemonsets-tolerate-all", "-p", "cilium-no-taints", "-p", "remove-critical-pod"],
        [
            *("-p", "variables.yaml"),
            *("-e", "images: {mirror: {quay.io: mirror.example.com}}"),
            *("-e", "containers: {default: {resources: {requests: {cpu: 10m}}}}"),
            *("-e", "patch: {merge: {spec: {minReadySeconds: 5}}}"),
        ],
    ],
    ids=["built-in profiles", "everyday steps"],
)
def test_a_plain_run_imports_nothing_heavy(words, tmp_path):
    (tmp_path / "variables.yaml").write_text(VARIABLES)
    imported = imports_of("-m", "postrender", *words, cwd=tmp_path) - imports_of("-c", "pass", cwd=tmp_path)
    assert "postrender.engine.run" in imported
    assert not sorted(name for name in imported if name.startswith(NEVER_IMPORTED))


def test_a_plain_diff_needs_no_click(tmp_path):
    imported = imports_of("-m", "postrender", "diff", "-p", "cilium-no-taints", cwd=tmp_path)
    assert "postrender.diff.compare" in imported
    assert not imported & {"click", "jinja2"}
