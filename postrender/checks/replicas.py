"""How many pods a workload has."""

import re
from typing import Any

from postrender.checks.context import CheckContext
from postrender.checks.manifest import Manifest
from postrender.data.access import peek

# Each kind of autoscaler, with the field that holds its lower limit, and that field's default.
_MINIMUMS = {"HorizontalPodAutoscaler": ("minReplicas", 1), "ScaledObject": ("minReplicaCount", 1)}
AUTOSCALER_KINDS = tuple(_MINIMUMS)


class Replicas:
    """A rule that uses this declares AUTOSCALER_KINDS."""

    def __init__(self, context: CheckContext) -> None:
        self._minimums: dict[Manifest, int] = {}
        for scaler in context.each(context.cluster):
            if scaler.kind not in _MINIMUMS:
                continue
            target = peek(scaler.data, "spec", "scaleTargetRef")
            group = str(peek(target, "apiVersion") or "apps/v1").rpartition("/")[0]
            kind, name = str(peek(target, "kind") or "Deployment"), str(peek(target, "name"))
            field, default = _MINIMUMS[scaler.kind]
            minimum = peek(scaler.data, "spec", field)
            for workload in context.find(kind, name, scaler.namespace, group):
                # At zero there is nothing to evict or to replace, so the next size counts.
                self._minimums[workload] = max(minimum, 1) if isinstance(minimum, int) else default

    def count(self, workload: Manifest) -> int:
        """Under an autoscaler, the fewest."""
        if workload in self._minimums:
            return self._minimums[workload]
        stated = peek(workload.data, "spec", "replicas")
        return stated if isinstance(stated, int) else 1

    def is_autoscaled(self, workload: Manifest) -> bool:
        return workload in self._minimums


def pods_of(amount: Any, total: int, round_up: bool) -> int | None:
    """A number, or a percentage of `total`, as a number of pods. None if it is neither."""
    if isinstance(amount, int):
        return amount
    found = re.fullmatch(r"([0-9]{1,9})%", str(amount))
    if found is None:
        return None
    whole, rest = divmod(int(found[1]) * total, 100)
    return whole + 1 if rest and round_up else whole
