"""The same edit by postrender, yq and kustomize, each written as its users would."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import inputs
from measure import Contender, race

from postrender.yamltext.embedded import read_all

TOOLS = Path(__file__).resolve().parent.parent / ".tools" / "clients" / "bin"
KINDS = ["Deployment", "DaemonSet", "StatefulSet"]
TOLERATION = {"key": "bench", "operator": "Exists"}
FLAG = "--set-cilium-node-taints=false"


class Edit(NamedTuple):
    profile: str  # its text, or the name of a built-in
    yq: str | None
    kustomize: Callable[[list], dict]  # gives the kustomization's keys for the input's resources
    is_made: Callable[[list], bool]  # tests the output's resources


def _workloads(resources):
    return [data for data in resources if data["kind"] in KINDS]


def _pod_spec(workload):
    return workload["spec"]["template"]["spec"]


def _json_patch(data, path, value):
    target = {"kind": data["kind"], "name": data["metadata"]["name"]}
    return {"target": target, "patch": json.dumps([{"op": "add", "path": path, "value": value}])}


def _toleration_patches(resources):
    """JSON patches: a strategic merge is slower, and would replace the tolerations that are there."""
    patches = []
    for data in _workloads(resources):
        if _pod_spec(data).get("tolerations") is None:
            patches.append(_json_patch(data, "/spec/template/spec/tolerations", [TOLERATION]))
        else:
            patches.append(_json_patch(data, "/spec/template/spec/tolerations/-", TOLERATION))
    return {"patches": patches}


def _operator(resources):
    return next(data for data in _workloads(resources) if data["metadata"]["name"] == "cilium-operator")


_IS_WORKLOAD = " or ".join(f'.kind == "{kind}"' for kind in KINDS)
# `tolerations` would skip the workloads that tolerate everything already, and so do less than the others.
_APPEND = {"fields": {"append": {"spec.template.spec.tolerations": [TOLERATION]}}, "match": {"kind": KINDS}}
ONE_TOLERATION = Edit(
    profile=f"steps:\n- {json.dumps(_APPEND)}\n",
    yq=f"(select({_IS_WORKLOAD}) | .spec.template.spec.tolerations) += [{json.dumps(TOLERATION)}]",
    kustomize=_toleration_patches,
    is_made=lambda resources: all(TOLERATION in _pod_spec(data)["tolerations"] for data in _workloads(resources)),
)
NO_TAINTS = Edit(
    profile="cilium-no-taints",
    yq=None,
    kustomize=lambda resources: {
        "patches": [_json_patch(_operator(resources), "/spec/template/spec/containers/0/args/-", FLAG)]
    },
    is_made=lambda resources: FLAG in _pod_spec(_operator(resources))["containers"][0]["args"],
)
A_LABEL = Edit(
    profile="steps:\n- labels: {set: {team: bench}}\n",
    yq='(select(.kind) | .metadata.labels.team) = "bench"',
    kustomize=lambda resources: {"labels": [{"pairs": {"team": "bench"}}]},
    is_made=lambda resources: all(data["metadata"]["labels"]["team"] == "bench" for data in resources),
)


def compare(postrender, directory, rounds):
    cilium, prometheus = inputs.chart("cilium"), inputs.chart("prometheus")
    print("| Job | Program | Median | Processor time | Peak memory | postrender's speed |\n|---|---|--:|--:|--:|--:|")
    jobs = [("One toleration, Cilium", ONE_TOLERATION, cilium)]
    if inputs.CORPUS.is_dir():  # the look-alike has no Cilium operator
        jobs.append(("`cilium-no-taints`, Cilium", NO_TAINTS, cilium))
    jobs += [
        ("One toleration, kube-prometheus-stack", ONE_TOLERATION, prometheus),
        ("A label on every resource, kube-prometheus-stack", A_LABEL, prometheus),
        ("One toleration, 130 copies", ONE_TOLERATION, inputs.copies(130)),
    ]
    for title, edit, text in jobs:
        is_small = len(text) < 1e6
        contenders = _race(postrender, edit, text, directory, rounds * 5 if is_small else rounds)
        for name, contender in contenders.items():
            job, ratio = "", f"{contender.seconds / contenders['postrender'].seconds:.2f} times"
            if name == "postrender":
                job, ratio = f"{title} ({len(text) / 1e6:.2f} MB)", ""
            times = f"{contender.seconds * 1000:.0f} ms | {contender.processor_seconds * 1000:.0f} ms"
            print(f"| {job} | {name} | {times} | {contender.megabytes:.0f} MB | {ratio} |", flush=True)


def _race(postrender, edit, text, directory, rounds):
    source = inputs.write(directory / "input.yaml", text)
    resources = read_all(source.read_bytes(), source.name)
    profile = inputs.write(directory / "edit.yaml", edit.profile) if "\n" in edit.profile else edit.profile
    contenders = {"postrender": Contender([postrender, "-p", profile], source)}
    if edit.yq:
        contenders["yq"] = Contender([TOOLS / "yq", edit.yq], source)
    if len(resources) < 1000:  # kustomize's time grows with the square of their number
        kustomization = {"resources": [source.name], **edit.kustomize(resources)}
        inputs.write(directory / "kustomization.yaml", json.dumps(kustomization))
        contenders["kustomize"] = Contender([TOOLS / "kustomize", "build", directory], source)

    def verify(output):
        edited = read_all(output.read_bytes(), output.name)
        assert len(edited) == len(resources) and edit.is_made(edited), "an edit is missing"

    race(contenders.values(), rounds, verify, directory / "output")
    return contenders
