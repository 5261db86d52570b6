"""Prints the tables of docs/speed.md. Run it with `make bench`, on a machine that is otherwise idle."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import inputs
from measure import Contender, race

from postrender.yamltext.embedded import read_all

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools" / "clients" / "bin"
KINDS = ["Deployment", "DaemonSet", "StatefulSet"]
TOLERATION = {"key": "bench", "operator": "Exists"}
MATCH = f"  match: {{kind: [{', '.join(KINDS)}]}}\n"
ONE_STEP = "steps:\n- tolerations: {add: [bench]}\n" + MATCH
# `tolerations` would skip the workloads that tolerate everything already, and so do less than the others.
SAME_EDIT = f"steps:\n- fields: {{append: {{spec.template.spec.tolerations: [{json.dumps(TOLERATION)}]}}}}\n" + MATCH
TEN_STEPS = (
    ONE_STEP
    + """\
- labels: {set: {team: platform}}
- annotations: {set: {example.com/owner: platform}, at: pod}
- env: {set: {HTTP_PROXY: "http://proxy.example.com:3128"}}
- images: {mirror: {quay.io: mirror.example.com/quay, registry.k8s.io: mirror.example.com/k8s}}
- pod: {merge: {nodeSelector: {pool: infra}}}
- containers: {default: {resources: {requests: {cpu: 10m}}}}
- fields: {set: {spec.revisionHistoryLimit: 3}}
  match: {kind: Deployment}
- patch: {merge: {spec: {minReadySeconds: 5}}}
  match: {kind: Deployment}
- annotations: {remove: [prometheus.io/*]}
"""
)


def install(directory):
    """A plain install, as users have it. An editable one starts more slowly."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", directory], check=True)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "--python", directory / "bin/python"]
    subprocess.run([*pip, "install", ROOT], check=True, capture_output=True)
    return directory / "bin/postrender"


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def workloads(path):
    return [data for data in read_all(path.read_bytes(), path.name) if data.get("kind") in KINDS]


def kustomization(source):
    """JSON patches: a strategic merge is slower, and would replace the tolerations that are there."""
    patches = []
    for data in workloads(source):
        has_some = data["spec"]["template"]["spec"].get("tolerations") is not None
        path, value = ("/-", TOLERATION) if has_some else ("", [TOLERATION])
        operation = {"op": "add", "path": f"/spec/template/spec/tolerations{path}", "value": value}
        target = {"kind": data["kind"], "name": data["metadata"]["name"]}
        patches.append({"target": target, "patch": json.dumps([operation])})
    return write(source.with_name("kustomization.yaml"), json.dumps({"resources": [source.name], "patches": patches}))


def compare(postrender, directory, rounds):
    selected = " or ".join(f'.kind == "{kind}"' for kind in KINDS)
    expression = f"(select({selected}) | .spec.template.spec.tolerations) += [{json.dumps(TOLERATION)}]"
    print("| Input | Program | Median | Processor time | Peak memory | postrender's speed |\n|---|---|--:|--:|--:|--:|")
    texts = {"Cilium": inputs.chart("cilium"), "kube-prometheus-stack": inputs.chart("prometheus")}
    for title, text in {**texts, "130 copies": inputs.copies(130)}.items():
        source = write(directory / title / "input.yaml", text)
        contenders = {
            "postrender": Contender([postrender, "-p", write(directory / "same.yaml", SAME_EDIT)], source),
            "yq": Contender([TOOLS / "yq", expression], source),
        }
        if title in texts:  # kustomize's time grows with the square of the resources
            contenders["kustomize"] = Contender([TOOLS / "kustomize", "build", kustomization(source).parent], source)

        def verify(output, source=source):
            edited = [TOLERATION in data["spec"]["template"]["spec"]["tolerations"] for data in workloads(output)]
            assert edited and all(edited) and len(edited) == len(workloads(source)), "an edit is missing"

        race(contenders.values(), rounds, verify, directory / "output")
        for name, contender in contenders.items():
            ratio = "" if name == "postrender" else f"{contender.seconds / contenders['postrender'].seconds:.2f} times"
            size = f"{title} ({len(text) / 1e6:.2f} MB)" if name == "postrender" else ""
            times = f"{contender.seconds * 1000:.0f} ms | {contender.processor_seconds * 1000:.0f} ms"
            print(f"| {size} | {name} | {times} | {contender.megabytes:.0f} MB | {ratio} |", flush=True)


def scale(postrender, directory, rounds):
    label = "k8s-app=cilium" if inputs.CORPUS.is_dir() else "k8s-app=cilium-0"
    one, ten = write(directory / "one.yaml", ONE_STEP), write(directory / "ten.yaml", TEN_STEPS)
    jobs = {  # the arguments, what becomes of the stream, and what the output must show
        "Ten steps": (["-p", ten], str, "minReadySeconds: 5"),
        "relabel": (["-n", "default", "-e", f"relabel: {{from: {label}, to: k8s-app=renamed}}"], str, "renamed"),
        "check": (["check", "--format", "json"], str, "["),
        "One ResourceList": ([], lambda text: inputs.resource_list(text, ONE_STEP), "key: bench"),
    }
    print("\n| Job | 13 copies | 130 copies | Growth | Peak memory |\n|---|--:|--:|--:|--:|")
    for title, (arguments, wrap, sign) in jobs.items():
        sources = [write(directory / f"{count}.yaml", wrap(inputs.copies(count))) for count in (13, 130)]
        small, large = (Contender([postrender, *arguments], source) for source in sources)
        race([small, large], rounds, showing(sign), directory / "output")
        times = f"{small.seconds:.2f} s | {large.seconds:.2f} s | {large.seconds / small.seconds:.1f} times"
        print(f"| {title} | {times} | {large.megabytes:.0f} MB |", flush=True)

    count = 1 + 100_000_000 // len(inputs.copies(1))
    huge = Contender([postrender, "-p", one], write(directory / "huge.yaml", inputs.copies(count)))
    race([huge], 1, showing("key: bench"), directory / "output")
    size = huge.stdin.stat().st_size / 1e6
    print(f"\nA stream of {size:.0f} MB: {huge.seconds:.1f} s, {huge.megabytes:.0f} MB at the peak.")


def showing(sign):
    def verify(output):
        assert sign.encode() in output.read_bytes(), f"the output lacks {sign!r}"

    return verify


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    if not (TOOLS / "yq").exists():
        raise SystemExit("The benchmark needs yq and kustomize: run 'make bench' with micromamba or conda on PATH.")
    print(f"Inputs: {'public charts' if inputs.CORPUS.is_dir() else 'generated'}. Rounds: {rounds}.\n")
    with tempfile.TemporaryDirectory() as name:
        postrender = install(Path(name) / "venv")
        compare(postrender, Path(name), rounds)
        scale(postrender, Path(name), min(rounds, 3))


if __name__ == "__main__":
    main()
