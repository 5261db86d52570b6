"""Security contexts, and what the pod's operating system and host namespaces allow in them."""

import re

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    RELATIVE_PATH,
    pattern,
)
from postrender.kube.validation.rule import (
    Problems,
    between,
    formatted,
    not_empty,
    one_of,
    reads,
    unique,
)

_HIGHEST_ID = 2**31 - 1
_SYSCTL_PART = "[a-z0-9]([-_a-z0-9]*[a-z0-9])?"
_SYSCTL = pattern("a name such as net.core.somaxconn", rf"({_SYSCTL_PART}[./])*{_SYSCTL_PART}")
_SYSCTLS_OF_NAMESPACES = {
    "hostNetwork": r"net\..*",
    "hostIPC": r"kernel\.(sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)|fs\.mqueue\..*",
}
_ALLOWED_ON_WINDOWS = ("windowsOptions", "runAsNonRoot")


def escalates_though_forbidden(context: Cursor) -> bool:
    return context["allowPrivilegeEscalation"].value is False and context["privileged"].value is True


@reads("allowPrivilegeEscalation", "privileged", "capabilities.add")
def escalation(context: Cursor) -> Problems:
    allowed = context["allowPrivilegeEscalation"]
    if escalates_though_forbidden(context):
        yield allowed.wrong("cannot be false in a privileged container")
    # The API server looks for this spelling only, and lets SYS_ADMIN pass.
    if allowed.value is False and any(added.text == "CAP_SYS_ADMIN" for added in context["capabilities.add"]):
        yield allowed.wrong("cannot be false with the capability CAP_SYS_ADMIN")


def check_pod(pod: Cursor, containers: list[Cursor]) -> Problems:
    contexts = [owner["securityContext"] for owner in (pod, *containers)]
    if pod["os.name"].text == "linux":
        for context in contexts:
            if context["windowsOptions"].is_set:
                yield context["windowsOptions"].wrong("is not allowed in a Linux pod")
    elif pod["os.name"].text == "windows":
        yield from _linux_only_fields(pod, contexts)

    for key, expression in _SYSCTLS_OF_NAMESPACES.items():
        for name in pod.each("securityContext.sysctls.name"):
            if pod[key] and re.fullmatch(expression, name.text.replace("/", ".")):
                yield name.wrong(f"cannot be {{value}} with {key}: true")
    for context in contexts:
        if context["procMount"].text == "Unmasked" and pod["hostUsers"].value is not False:
            yield context["procMount"].wrong("can be Unmasked only with hostUsers: false")
    yield from _host_processes(pod, containers)


def _linux_only_fields(pod: Cursor, contexts: list[Cursor]) -> Problems:
    fields = [member for context in contexts for member in context.members() if member.key not in _ALLOWED_ON_WINDOWS]
    fields += [pod["hostUsers"], pod["shareProcessNamespace"]]
    fields += [pod[key] for key in ("hostPID", "hostIPC") if pod[key]]
    for field in fields:
        if field.is_set and not (field.key == "sysctls" and not field):
            yield field.wrong("is not allowed in a Windows pod")


def _host_processes(pod: Cursor, containers: list[Cursor]) -> Problems:
    key = "securityContext.windowsOptions.hostProcess"
    flags = [container[key] if container[key].is_set else pod[key] for container in containers]
    stated = [flag for flag in (pod[key], *flags) if flag.is_set]
    if any(stated):
        if not all((*stated, *flags)):
            yield next(filter(None, stated)).wrong("must be the same for all containers of the pod")
        if not pod["hostNetwork"]:
            yield pod["hostNetwork"].missing("must be true for a host process")


@reads("type", "localhostProfile")
def profile_fits_type(profile: Cursor) -> Problems:
    """Unlike in most fields, an empty string counts as set here."""
    name, is_local = profile["localhostProfile"], profile["type"].text == "Localhost"
    if is_local and not name.is_set:
        yield name.missing("is required if type is Localhost")
    elif name.is_set and not is_local:
        yield name.wrong("is allowed only if type is Localhost", "remove it")


_IDS = [between("runAsUser", 0, _HIGHEST_ID), between("runAsGroup", 0, _HIGHEST_ID)]

RULES = {
    "SecurityContext": [*_IDS, escalation],
    "PodSecurityContext": [
        *_IDS,
        between("fsGroup", 0, _HIGHEST_ID),
        between("supplementalGroups", 0, _HIGHEST_ID),
        unique("sysctls.name"),
        one_of("seLinuxChangePolicy", "Recursive", "MountOption"),
    ],
    "Sysctl": [formatted("name", _SYSCTL)],
    "SeccompProfile": [profile_fits_type, formatted("localhostProfile", RELATIVE_PATH)],
    "AppArmorProfile": [profile_fits_type, not_empty("localhostProfile")],
}
