"""Which custom kinds are cluster-scoped, by the CRDs of both the stream and the saved objects."""

from postrender.data.access import peek
from postrender.errors import StepError
from postrender.kube.kinds import likely_plurals
from postrender.kube.resource import Resource
from postrender.kube.run_context import CustomKinds


class CrdScopes:
    """CRDs are most of a chart's bytes, so one is parsed only when a kind of its group is asked about."""

    def __init__(self) -> None:
        self._unread: dict[str, dict[str, Resource]] = {}  # by group and plural
        self._is_cluster_scoped: dict[tuple[str, str], bool] = {}
        self._fallbacks: set[CustomKinds] = set()

    def add(self, resource: Resource) -> None:
        """Takes any resource, before the first question. A CRD replaces an earlier one of its name."""
        if resource.context.custom_kinds is not None:
            self._fallbacks.add(resource.context.custom_kinds)  # a run also knows the CRDs that its steps dropped
        if resource.kind != "CustomResourceDefinition" or resource.dropped:
            return
        try:
            plural, _, group = resource.name.partition(".")
        except StepError:
            return  # with malformed metadata it defines nothing
        self._unread.setdefault(group, {})[plural] = resource

    def is_cluster_scoped(self, group: str, kind: str) -> bool:
        """False also for a kind that no CRD defines."""
        if (group, kind) not in self._is_cluster_scoped:
            self._read_until_found(group, kind)
        if (group, kind) not in self._is_cluster_scoped:
            self._is_cluster_scoped[group, kind] = any(run.is_cluster_scoped(group, kind) for run in self._fallbacks)
        return self._is_cluster_scoped[group, kind]

    def _read_until_found(self, group: str, kind: str) -> None:
        unread = self._unread.get(group, {})
        likely = likely_plurals(kind)
        likeliest_first = sorted(unread, key=lambda plural: plural not in likely)
        for plural in likeliest_first:
            crd = unread.pop(plural).data
            defined_kind = peek(crd, "spec", "names", "kind")
            if isinstance(defined_kind, str):
                self._is_cluster_scoped[group, defined_kind] = peek(crd, "spec", "scope") == "Cluster"
            if defined_kind == kind:
                return
