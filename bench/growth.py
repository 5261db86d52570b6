"""How time and memory grow with the input, and the commands for review on a large chart."""

import re
import shutil
from pathlib import Path

import inputs
import yaml
from measure import Contender, race

ONE_STEP = "steps:\n- tolerations: {add: [bench]}\n  match: {kind: [Deployment, DaemonSet, StatefulSet]}\n"
NINE_MORE_STEPS = """\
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


def scale(postrender, directory, rounds):
    label = "k8s-app=cilium" if inputs.CORPUS.is_dir() else "k8s-app=cilium-0"
    ten = inputs.write(directory / "ten.yaml", ONE_STEP + NINE_MORE_STEPS)
    jobs = {  # the arguments, what becomes of the stream, and what the output must show
        "Ten steps": (["-p", ten], str, "minReadySeconds: 5"),
        "`relabel`": (["-n", "default", "-e", f"relabel: {{from: {label}, to: k8s-app=renamed}}"], str, "renamed"),
        "`rename`": (["-n", "default", "-e", "rename: {prefix: bench-}"], str, "bench-"),
        "`namespace`": (["-n", "default", "-e", "namespace: {set: bench}"], str, "namespace: bench"),
        "`check`": (["check", "--format", "json"], str, "["),
        "One ResourceList": ([], lambda text: inputs.resource_list(text, ONE_STEP), "key: bench"),
    }
    print("\n| Job | 13 copies | 130 copies | Growth | Peak memory |\n|---|--:|--:|--:|--:|")
    for title, (arguments, wrap, sign) in jobs.items():
        sources = [inputs.write(directory / f"{count}.yaml", wrap(inputs.copies(count))) for count in (13, 130)]
        statuses = (0, 1) if "check" in arguments else (0,)
        small, large = (Contender([postrender, *arguments], source, statuses) for source in sources)
        race([small, large], rounds, _showing(sign), directory / "output")
        times = f"{small.seconds:.2f} s | {large.seconds:.2f} s | {large.seconds / small.seconds:.1f} times"
        print(f"| {title} | {times} | {large.megabytes:.0f} MB |", flush=True)


def directions(postrender, directory, rounds):
    """One option, list or string grows at a time. The time of the same job at size 1 is start-up, and is taken off."""
    print("\n| What grows | Size | Processor time | At ten times the size | Growth |\n|---|--:|--:|--:|--:|")
    for case in yaml.safe_load(Path(__file__).with_name("directions.yaml").read_bytes()):
        contenders = []
        for size in (1, case["size"], 10 * case["size"]):
            profile = inputs.write(directory / f"profile-{size}.yaml", _repeated(f"steps:\n- {case['step']}", size))
            source = inputs.write(directory / f"input-{size}.yaml", _repeated(case["input"], size))
            contenders.append(Contender([postrender, *case.get("arguments", ()), "-p", profile], source))
        race(contenders, min(rounds, 2), _showing(case["shows"]), directory / "output")
        small, large = (one.processor_seconds - contenders[0].processor_seconds for one in contenders[1:])
        times = f"{small:.2f} s | {large:.2f} s | {large / small:.1f} times"
        print(f"| {case['title']} | {case['size']} | {times} |", flush=True)


def _repeated(text, count):
    def copies(part):
        return "".join(part[1].replace("@", str(number)) for number in range(count))

    return re.sub("(?s)<<(.*?)>>", copies, text)


def single_jobs(postrender, directory, rounds):
    print("\n| Job | Median | Peak memory |\n|---|--:|--:|")

    def row(title, arguments, source, sign, rounds=rounds, statuses=(0,), before_each=None):
        contender = Contender([postrender, *arguments], source, statuses, before_each)
        race([contender], rounds, _showing(sign), directory / "output")
        size = source.stat().st_size / 1e6
        print(f"| {title} ({size:.0f} MB) | {contender.seconds:.2f} s | {contender.megabytes:.0f} MB |", flush=True)

    chart = inputs.write(directory / "chart.yaml", inputs.chart("prometheus"))
    label = ["-e", "labels: {set: {team: bench}}"]
    row("`diff` of a label on every resource of kube-prometheus-stack", ["diff", *label], chart, "team: bench")
    row("The same with `--against`", ["diff", *label, "--against", chart], chart, "team: bench")
    rendered = directory / "rendered"
    arguments = [*label, "--output-dir", rendered]
    row("The same into `--output-dir`", arguments, chart, "", before_each=lambda: shutil.rmtree(rendered, True))
    assert len(list(rendered.rglob("*.yaml"))) > 100, "the directory lacks files"

    if cluster := inputs.cluster():
        source = inputs.write(directory / "cluster.yaml", cluster)
        row("`check` of 22 charts as one cluster", ["check", "--format", "json"], source, "rule", statuses=(0, 1))

    count = 1 + 100_000_000 // len(inputs.copies(1))
    huge = inputs.write(directory / "huge.yaml", inputs.copies(count))
    row("One `tolerations` step", ["-p", inputs.write(directory / "one.yaml", ONE_STEP)], huge, "key: bench", rounds=1)


def _showing(sign):
    def verify(output):
        assert sign.encode() in output.read_bytes(), f"the output lacks {sign!r}"

    return verify
