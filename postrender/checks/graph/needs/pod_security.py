"""A pod needs to meet the Pod Security level that its namespace enforces. Running pods hide that it does not.

The controls are those of https://kubernetes.io/docs/concepts/security/pod-security-standards/ that charts break.
"""

from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.fixes import step_for
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.items import Cost, Need, Remedy
from postrender.checks.graph.workloads import Workload
from postrender.checks.phrases import listing
from postrender.data.access import get_map, get_maps, get_texts, peek
from postrender.kube import kinds
from postrender.kube.webhooks.admission import webhooks_in

_ENFORCE = "pod-security.kubernetes.io/enforce"
_BASELINE_CAPABILITIES = {
    *("AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE"),
    *("SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT"),
}
_RESTRICTED_VOLUMES = {
    *("name", "configMap", "csi", "downwardAPI", "emptyDir", "ephemeral", "image", "persistentVolumeClaim"),
    *("projected", "secret"),
}


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    context, manifest = graph.context, workload.manifest
    assert manifest
    for namespace in context.find("Namespace", workload.namespace or "", ""):
        level = namespace.labels.get(_ENFORCE)
        if level not in ("baseline", "restricted"):
            continue
        faults, enough, doubts = list(_above_baseline(workload)), "privileged", []
        if not faults and level == "restricted" and kinds.is_built_in(manifest.group):
            faults, enough = list(_above_restricted(workload)), "baseline"
            if context.once(_mutates_pods):
                doubts = ["that no mutating webhook corrects this"]
        if not faults:
            continue
        advice = f"correct its pods, or label the Namespace {_ENFORCE}={enough}"
        remedy = Remedy(manifest, Cost.BY_HAND, advice=advice)
        # A policy is opened only for what the cluster cannot do without.
        if any(not component.is_bystander for component in workload.components) and not namespace.is_saved:
            step = step_for(context, namespace, "labels", {"set": {_ENFORCE: "privileged"}})
            remedy = Remedy(manifest, Cost.WIDER_POLICY, step)
        words = f"gets no pods: {namespace} enforces the Pod Security level {level}, and they have {listing(faults)}"
        yield Need(words, [], remedy, doubts=doubts)


def _mutates_pods(context: CheckContext) -> bool:
    mutating = [manifest for manifest in context.cluster if manifest.kind == "MutatingWebhookConfiguration"]
    return any(webhook.covers("v1", "pods", ["CREATE"]) for one in mutating for webhook in webhooks_in(one))


def _above_baseline(workload: Workload) -> Iterator[str]:
    spec = workload.spec
    yield from (key for key in ("hostNetwork", "hostPID", "hostIPC") if spec.get(key) is True)
    if any(volume.get("hostPath") for volume in get_maps(spec, "volumes")):
        yield "a hostPath volume"
    for holder in (spec, *workload.containers):
        security = get_map(holder, "securityContext")
        if security.get("privileged") is True:
            yield "a privileged container"
        for profile in ("seccompProfile", "appArmorProfile"):
            if peek(security, profile, "type") == "Unconfined":
                yield f"an unconfined {profile}"
        added = get_texts(get_map(security, "capabilities"), "add")
        yield from (f"the capability {name}" for name in added if name not in _BASELINE_CAPABILITIES)
        if any(port.get("hostPort") for port in get_maps(holder, "ports")):
            yield "a hostPort"


def _above_restricted(workload: Workload) -> Iterator[str]:
    spec = workload.spec
    if peek(spec, "os", "name") == "windows" or spec.get("hostUsers") is False:
        return  # other controls apply
    for volume in get_maps(spec, "volumes"):
        yield from (f"a volume of the type {key}" for key in volume if key not in _RESTRICTED_VOLUMES and volume[key])
    for container in workload.containers:
        own = {key: value for key, value in get_map(container, "securityContext").items() if value is not None}
        security = get_map(spec, "securityContext") | own
        capabilities = get_map(own, "capabilities")
        if own.get("allowPrivilegeEscalation") is not False:
            yield "no allowPrivilegeEscalation: false"
        if security.get("runAsNonRoot") is not True:
            yield "no runAsNonRoot: true"
        if security.get("runAsUser") == 0:
            yield "runAsUser: 0"
        if not security.get("seccompProfile"):
            yield "no seccompProfile"
        if "ALL" not in get_texts(capabilities, "drop") or set(get_texts(capabilities, "add")) - {"NET_BIND_SERVICE"}:
            yield "capabilities other than NET_BIND_SERVICE"
