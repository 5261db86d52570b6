"""A container: its ports, mounts, probes and hooks."""

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DNS_LABEL,
    NO_BACKSTEPS,
    PORT_NAME,
    RELATIVE_PATH,
    pattern,
)
from postrender.kube.validation.rule import (
    Problems,
    at_most_one,
    between,
    exactly_one,
    formatted,
    not_negative,
    one_of,
    port,
    reads,
    required,
    unique,
)

_HEADER_NAME = pattern("letters, digits and '-'", "[-A-Za-z0-9]+")


@reads("image")
def image_is_trimmed(container: Cursor) -> Problems:
    image = container["image"]
    if container.root["kind"].text == "Pod" and image.text != image.text.strip():
        yield image.wrong("must not start or end with white space")


@reads("livenessProbe", "readinessProbe", "startupProbe")
def probes_fit_their_use(container: Cursor) -> Problems:
    for key in ("livenessProbe", "startupProbe"):
        threshold = container[key]["successThreshold"]
        if (threshold.number or 1) > 1:
            yield threshold.wrong("must be 1")
    for grace in container.each("readinessProbe.terminationGracePeriodSeconds"):
        yield grace.wrong("is not allowed in a readiness probe")


@reads("volumeMounts.mountPropagation", "securityContext.privileged")
def propagation_needs_privilege(container: Cursor) -> Problems:
    for mode in container.each("volumeMounts.mountPropagation"):
        if mode.text == "Bidirectional" and not container["securityContext.privileged"]:
            yield mode.missing("can be Bidirectional only in a privileged container")


@reads("volumeMounts.name", "volumeDevices.name")
def devices_are_not_mounted(container: Cursor) -> Problems:
    mounted = {name.text for name in container.each("volumeMounts.name")}
    for name in container.each("volumeDevices.name"):
        if name.text in mounted:
            yield name.wrong("is {value}, which is in volumeMounts too")


@reads("recursiveReadOnly", "readOnly", "mountPropagation")
def recursive_read_only(mount: Cursor) -> Problems:
    mode = mount["recursiveReadOnly"]
    propagates = mount["mountPropagation"].text not in ("", "None")
    if mode.text in ("Enabled", "IfPossible") and (propagates or not mount["readOnly"]):
        yield mode.wrong("needs readOnly: true, and no mountPropagation")


RULES = {
    "Container": [
        required("image"),
        formatted("name", DNS_LABEL),
        unique("ports.name"),
        unique("volumeMounts.mountPath", "volumeDevices.devicePath"),
        unique("volumeDevices.name"),
        unique("resizePolicy.resourceName"),
        image_is_trimmed,
        probes_fit_their_use,
        propagation_needs_privilege,
        devices_are_not_mounted,
    ],
    "ContainerPort": [formatted("name", PORT_NAME), between("containerPort", 1, 65535), between("hostPort", 0, 65535)],
    "ContainerResizePolicy": [
        one_of("resourceName", "cpu", "memory"),
        one_of("restartPolicy", "NotRequired", "RestartContainer"),
    ],
    "VolumeMount": [
        formatted("subPath", RELATIVE_PATH),
        formatted("subPathExpr", RELATIVE_PATH),
        at_most_one("subPath", "subPathExpr"),
        one_of("recursiveReadOnly", "Disabled", "IfPossible", "Enabled"),
        recursive_read_only,
    ],
    "VolumeDevice": [formatted("devicePath", NO_BACKSTEPS)],
    "Probe": [
        *exactly_one("exec", "httpGet", "tcpSocket", "grpc"),
        *not_negative("initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"),
        between("terminationGracePeriodSeconds", 1),
    ],
    "LifecycleHandler": exactly_one("exec", "httpGet", "tcpSocket", "sleep"),
    "ExecAction": [required("command")],
    "HTTPGetAction": port("port"),
    "HTTPHeader": [formatted("name", _HEADER_NAME)],
    "TCPSocketAction": port("port"),
    "GRPCAction": [between("port", 1, 65535)],
    "SleepAction": not_negative("seconds"),
}
