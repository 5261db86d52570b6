"""An install or uninstall that waits for something which Helm creates later, or has already deleted.

A hook may need an account, a Secret, a claim or a Service that is an ordinary object or a later hook. A workload may
need a post-install hook, a claim its first pod, and a custom resource its CRD. And the release's own fail-closed
webhook may be asked before its pods run, or after its Service has gone. Argo CD's phases and waves count as hooks do.
Objects that are in the context exist already. Helm 3 shows a post-renderer no hooks and takes none from it, so there a
fix of a hook belongs in the chart.
"""

from collections.abc import Iterator

from postrender.checks.context import CheckContext
from postrender.checks.finding import Finding
from postrender.checks.release.early_custom_resources import find_early_custom_resources
from postrender.checks.release.hook_order import find_hook_waits
from postrender.checks.release.late_claims import find_unbound_claims
from postrender.checks.release.own_webhooks import find_early_and_late_requests
from postrender.checks.release.sync_waves import find_wave_waits
from postrender.kube.resource import Resource


def _is_no_crd(resource: Resource) -> bool:
    """Any kind may be a hook or meet a webhook, but CRDs are too large to parse for that."""
    return resource.kind != "CustomResourceDefinition"


SEVERITY = "error"
KINDS = [_is_no_crd]
ORDER = 75


def find(context: CheckContext) -> Iterator[Finding]:
    yield from find_hook_waits(context)
    yield from find_wave_waits(context)
    yield from find_early_custom_resources(context)
    yield from find_unbound_claims(context)
    yield from find_early_and_late_requests(context)
