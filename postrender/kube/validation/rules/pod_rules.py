"""The rules of a pod spec that read several of its parts."""

from postrender.errors import suggest
from postrender.kube.pod_templates import CONTAINER_LISTS
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DNS_LABEL,
    DNS_SUBDOMAIN,
    pattern,
)
from postrender.kube.validation.problem import REPEATED, UNRESOLVED
from postrender.kube.validation.rule import (
    Problems,
    between,
    check_format,
    formatted,
    labels,
    one_of,
    reads,
    repeats,
    required,
    required_if,
    unique,
)

_ONLY_FOR_SIDECARS = ("lifecycle", "livenessProbe", "readinessProbe", "startupProbe")
_HOST_NAMESPACES = ("hostNetwork", "hostPID", "hostIPC")
_DEFAULT_GRACE_SECONDS = 30
_COST = pattern("a whole number in quotes", r"0|-[0-9]{1,10}|[1-9][0-9]{0,9}")
_APP_ARMOR = pattern("runtime/default, unconfined or localhost/PROFILE", "|runtime/default|unconfined|localhost/.*")
_SECCOMP = pattern("runtime/default, unconfined or localhost/FILE", "(runtime|docker)/default|unconfined|localhost/.*")


def containers(pod: Cursor) -> list[Cursor]:
    return [*pod["containers"], *pod["initContainers"]]


def in_containers(*fields: str) -> list[str]:
    """These fields of all containers, for `reads`."""
    return [f"{key}.{field}" for key in CONTAINER_LISTS for field in fields]


@reads("volumes", *in_containers("volumeMounts.name", "volumeDevices.name"))
def volumes_exist(pod: Cursor) -> Problems:
    claims = pod.parent.parent.each("volumeClaimTemplates.metadata.name")
    known = [name.text for name in (*pod.each("volumes.name"), *claims)]
    declared = set(known)
    for container in containers(pod):
        for name in (*container.each("volumeMounts.name"), *container.each("volumeDevices.name")):
            if name.text and name.text not in declared:
                yield name.wrong("is {value}, but the pod has no such volume", suggest(name.text, known), UNRESOLVED)


@reads("volumes", *in_containers("volumeDevices"))
def devices_are_claims(pod: Cursor) -> Problems:
    others = {
        volume["name"].text
        for volume in pod["volumes"]
        if not (volume["persistentVolumeClaim"].is_set or volume["ephemeral"].is_set)
    }
    for container in containers(pod):
        for name in container.each("volumeDevices.name"):
            if name.text in others:
                yield name.wrong("is {value}, but only a claim can be a block device")


@reads("resourceClaims", *in_containers("resources.claims"))
def resource_claims_exist(pod: Cursor) -> Problems:
    declared = {name.text for name in pod.each("resourceClaims.name")}
    for container in containers(pod):
        for name in container.each("resources.claims.name"):
            if name.text not in declared:
                yield name.wrong("is {value}, but the pod has no such entry in resourceClaims", cause=UNRESOLVED)


@reads(*[f"initContainers.{field}" for field in ("restartPolicy", *_ONLY_FOR_SIDECARS)])
def init_containers_have_no_probes(pod: Cursor) -> Problems:
    for container in pod["initContainers"]:
        if container["restartPolicy"].text != "Always":
            for key in _ONLY_FOR_SIDECARS:
                if container[key].is_set:
                    yield container[key].wrong("is allowed in an init container only with restartPolicy: Always")


@reads("restartPolicy", *in_containers("resizePolicy"))
def resizing_needs_restarts(pod: Cursor) -> Problems:
    if pod["restartPolicy"].text == "Never":
        for container in containers(pod):
            for policy in container.each("resizePolicy.restartPolicy"):
                if policy.text == "RestartContainer":
                    yield policy.wrong("must be NotRequired in a pod that never restarts")


@reads("hostNetwork", *in_containers("ports"))
def host_ports(pod: Cursor) -> Problems:
    def host_port(entry: Cursor) -> float | None:
        """The API server fills it in when it creates a pod on the host's network."""
        is_filled = pod["hostNetwork"] and pod.path == ("spec",)
        return entry["hostPort"].number or (entry["containerPort"].number if is_filled else None)

    # Init containers run one at a time.
    for entries in (pod.each("containers.ports"), *[container.each("ports") for container in pod["initContainers"]]):
        for entry in repeats(
            filter(host_port, entries),
            lambda entry: (host_port(entry), entry["protocol"].text or "TCP", entry["hostIP"].text),
        ):
            yield entry["hostPort"].wrong("is taken by another port of the pod", cause=REPEATED)
    if pod["hostNetwork"]:
        for entry in pod.each("containers.ports"):
            if entry["hostPort"] and entry["hostPort"].value != entry["containerPort"].value:
                yield entry["hostPort"].wrong("must equal containerPort with hostNetwork: true")


@reads("terminationGracePeriodSeconds", *in_containers("lifecycle"))
def sleeps_fit_grace_period(pod: Cursor) -> Problems:
    grace = pod["terminationGracePeriodSeconds"].number
    if grace is None:
        grace = _DEFAULT_GRACE_SECONDS
    elif grace < 0:
        grace = 1  # as the API server reads it
    for container in containers(pod):
        for hook in container["lifecycle"].members():
            seconds = hook["sleep.seconds"]
            if seconds.number and seconds.number > grace:
                yield seconds.wrong("is above terminationGracePeriodSeconds, which is 30 by default")


@reads("shareProcessNamespace", "hostUsers", *_HOST_NAMESPACES, *in_containers("volumeDevices"))
def host_namespaces(pod: Cursor) -> Problems:
    if pod["shareProcessNamespace"] and pod["hostPID"]:
        yield pod["shareProcessNamespace"].wrong("and hostPID exclude each other")
    if pod["hostUsers"].value is False:
        devices = [container["volumeDevices"] for container in containers(pod)]
        for field in (*[pod[key] for key in _HOST_NAMESPACES], *devices):
            if field:
                yield field.wrong("is not allowed with hostUsers: false")


@reads("topologySpreadConstraints")
def spread_constraints_differ(pod: Cursor) -> Problems:
    constraints = pod["topologySpreadConstraints"]
    for repeat in repeats(constraints, lambda entry: (entry["topologyKey"].text, entry["whenUnsatisfiable"].text)):
        yield repeat.wrong("has the topologyKey and whenUnsatisfiable of an earlier one", cause=REPEATED)


@reads("ephemeralContainers")
def no_ephemeral_containers(pod: Cursor) -> Problems:
    if pod["ephemeralContainers"]:
        yield pod["ephemeralContainers"].wrong("can only be added to a running pod")


@reads("nodeName", "schedulingGates")
def gated_pods_have_no_node(pod: Cursor) -> Problems:
    if pod.path == ("spec",) and pod["nodeName"] and pod["schedulingGates"]:
        yield pod["nodeName"].wrong("and schedulingGates exclude each other")


@reads("hostname", "subdomain")
def host_names(pod: Cursor) -> Problems:
    """A StatefulSet replaces these with its own."""
    for field in (pod["hostname"], pod["subdomain"]):
        if field.text and pod.root["kind"].text != "StatefulSet":
            yield from check_format(field, DNS_LABEL)


@reads("serviceAccount", "serviceAccountName")
def old_account_field(pod: Cursor) -> Problems:
    if pod["serviceAccount"].text and not pod["serviceAccountName"]:
        yield from check_format(pod["serviceAccount"], DNS_SUBDOMAIN)


@reads(
    "os", "hostUsers", "shareProcessNamespace", *_HOST_NAMESPACES, "securityContext", *in_containers("securityContext")
)
def security_contexts_fit_pod(pod: Cursor) -> Problems:
    from postrender.kube.validation.rules.security_rules import check_pod

    return check_pod(pod, containers(pod))


@reads("resources", "os", *in_containers("resources"), "initContainers.restartPolicy")
def containers_fit_pod_resources(pod: Cursor) -> Problems:
    if pod["resources"].is_set:
        from postrender.kube.validation.rules.compute_rules import check_pod_resources

        yield from check_pod_resources(pod)


@reads("metadata.annotations", "spec.containers.name", "spec.initContainers.name")
def annotations_with_meaning(template: Cursor) -> Problems:
    for annotation in template["metadata.annotations"].members():
        prefix, _, name = str(annotation.key).partition("/")
        if annotation.key == "controller.kubernetes.io/pod-deletion-cost":
            yield from check_format(annotation, _COST)
        elif prefix == "container.apparmor.security.beta.kubernetes.io":
            yield from check_format(annotation, _APP_ARMOR)
            if not any(container["name"].text == name for container in containers(template["spec"])):
                yield annotation.wrong("names a container that the pod does not have", cause=UNRESOLVED)
        elif prefix.removeprefix("container.") == "seccomp.security.alpha.kubernetes.io":
            yield from check_format(annotation, _SECCOMP)


RULES = {
    "Pod": [required("spec"), annotations_with_meaning],
    "PodTemplate": [required("template")],
    "PodTemplateSpec": [required("spec"), annotations_with_meaning],
    "PodSpec": [
        unique(*in_containers("name")),
        unique("volumes.name"),
        unique("resourceClaims.name"),
        unique("schedulingGates.name"),
        *labels("nodeSelector"),
        *[formatted(key, DNS_SUBDOMAIN) for key in ("serviceAccountName", "nodeName", "priorityClassName")],
        formatted("runtimeClassName", DNS_SUBDOMAIN, may_be_empty=False),
        host_names,
        between("activeDeadlineSeconds", 1, 2**31 - 1),
        required_if("dnsConfig.nameservers", "dnsPolicy", "None"),
        one_of("os.name", "linux", "windows"),
        volumes_exist,
        devices_are_claims,
        resource_claims_exist,
        init_containers_have_no_probes,
        resizing_needs_restarts,
        host_ports,
        sleeps_fit_grace_period,
        host_namespaces,
        spread_constraints_differ,
        no_ephemeral_containers,
        gated_pods_have_no_node,
        old_account_field,
        security_contexts_fit_pod,
        containers_fit_pod_resources,
    ],
}
