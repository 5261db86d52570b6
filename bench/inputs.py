"""The benchmark's inputs: public charts from ../shared/corpus if that is there, or else generated look-alikes."""

import re
from pathlib import Path

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"


def chart(name):
    """One of "cilium", "ingress" and "prometheus"."""
    files = {"cilium": "cilium-1.19.6", "ingress": "ingress-nginx", "prometheus": "kube-prometheus-stack"}
    if CORPUS.is_dir():
        return (CORPUS / f"{files[name]}.yaml").read_text(encoding="utf-8")
    workloads, settings, definitions = {"cilium": (5, 28, 0), "ingress": (1, 17, 0), "prometheus": (3, 90, 10)}[name]
    parts = [_definition(f"{name}{number}") for number in range(definitions)]
    parts += [_settings(f"{name}-{number}") for number in range(settings)]
    return "".join(parts + [_workload(f"{name}-{number}") for number in range(workloads)])


def copies(count):
    """Renamed copies of two charts, each in a namespace of its own."""
    text = chart("cilium") + chart("ingress")
    return "".join(re.sub(r"(?m)^(  name(?:space)?: \"?)", rf"\1c{number}-", text) for number in range(count))


def cluster():
    """The charts of a whole cluster in one stream, or "" without the public charts."""
    return "\n---\n".join(file.read_text(encoding="utf-8") for file in sorted((CORPUS / "cluster").glob("*.yaml")))


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def resource_list(stream, profile):
    """The stream as kustomize hands it to a function."""
    documents = [re.sub(r"(?m)^#.*\n", "", part).strip("\n") for part in re.split(r"(?m)^---\n", stream)]
    items = "".join("- " + re.sub(r"\n(?=.)", "\n  ", document) + "\n" for document in documents if document.strip())
    config = "apiVersion: postrender.dev/v1\nkind: Profile\nmetadata: {name: bench}\n" + profile
    indented = "".join(f"  {line}\n" for line in config.splitlines())
    return f"apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n{items}functionConfig:\n{indented}"


def _head(api_version, kind, name):
    return (
        f"---\n# Source: chart/templates/{name}.yaml\napiVersion: {api_version}\nkind: {kind}\nmetadata:\n"
        f"  name: {name}\n  namespace: system\n  labels:\n    app.kubernetes.io/name: {name}\n"
    )


def _settings(name):
    return _head("v1", "ConfigMap", name) + "data:\n" + "".join(f'  option-{n}: "value {n}"\n' for n in range(30))


def _workload(name):
    env = "".join(f"        - name: OPTION_{n}\n          value: value-{n}\n" for n in range(30))
    containers = "".join(
        f"      - name: part-{n}\n        image: registry.example.com/{name}:1.{n}\n        env:\n{env}"
        for n in range(5)
    )
    return _head("apps/v1", "Deployment", name) + (
        f"spec:\n  selector:\n    matchLabels:\n      k8s-app: {name}\n  template:\n    metadata:\n      labels:\n"
        f"        k8s-app: {name}\n    spec:\n      containers:\n{containers}"
    )


def _definition(name):
    prose = "                  This field tells the operator how to treat one more aspect of its work.\n" * 4
    fields = "".join(
        f"              field{n}:\n                description: |-\n{prose}                type: string\n"
        for n in range(1050)
    )
    return _head("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{name}s.example.com") + (
        "spec:\n  group: example.com\n  versions:\n  - name: v1\n    schema:\n      openAPIV3Schema:\n"
        f"        properties:\n          spec:\n            properties:\n{fields}"
    )
