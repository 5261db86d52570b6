"""What the tests of the hosts share: a home of their own, and small charts and manifests."""

import os

from searchpath import without_helm
from support import ROOT, environment, tool

EXAMPLES = ROOT / "examples"
CHART = EXAMPLES / "helm" / "chart"
PROFILE = EXAMPLES / "helm" / "profile.yaml"
LABEL = "labels: {set: {team: net}}"


def home(directory, *tools, **extra):
    """An environment whose home is in `directory`, with the named tools first on PATH."""
    env = environment(HOME=directory / "home", **extra)
    (directory / "home").mkdir(exist_ok=True)
    path = env["PATH"] if "PATH" in extra else without_helm(env["PATH"])
    env["PATH"] = os.pathsep.join([*(str(tool(name).parent) for name in tools), path])
    return env


def lay(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return directory


def snapshot(directory):
    return {str(path.relative_to(directory)): path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def chart(directory, **templates):
    files = {f"templates/{name}.yaml": text for name, text in templates.items()}
    return lay(directory / "chart", {"Chart.yaml": "apiVersion: v2\nname: net\nversion: 1.0.0\n", **files})


def config_map(name, value="x"):
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\ndata:\n  key: {value}\n"


def by_name(documents):
    found = {f"{data['kind']}/{data['metadata']['name']}": data for data in documents}
    assert len(found) == len(documents)
    return found
