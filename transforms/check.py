from collections.abc import Sequence
from typing import Annotated

from postrender.api import File, Parsed, Resource, Stream, Transform
from postrender.checks.step_check import TaintPattern, parse_taint, refuse_lock_outs


class Check(Transform):
    """Run `postrender check` on the stream as it is at this step, and fail on an error. It changes nothing.

    So Helm, kustomize and Argo CD refuse a lock-out by themselves. Findings that are warnings get the code lock-out.
    The whole stream is read, and with `match` or `exclude` only the selected resources are reported on.

    Options:
        context: Files of objects saved from the cluster, or of other releases. They are read, but not reported on.
        taints: The taints that every node has at start-up, each as key[=value][:Effect].
        strict: Fail on warnings too.

    Example:
        check: {strict: true}
        ---
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web}
        spec: {maxUnavailable: 0, selector: {matchLabels: {app: web}}}
    """

    context: Sequence[File] = ()
    taints: Sequence[Annotated[TaintPattern, Parsed(str, parse_taint)]] = ()
    strict: bool = False

    def prepare(self, stream: Stream) -> None:
        self._warnings = refuse_lock_outs(stream, self.context, self.taints, self.strict)

    def apply(self, resource: Resource) -> bool:
        for message in self._warnings.get(resource.serial, ()):
            resource.warn(message, "lock-out")
        return True
