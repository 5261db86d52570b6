"""A write needs the webhooks that intercept it: one that fails closed, or several that fail open too slowly."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from postrender.checks.context import CheckContext
from postrender.checks.graph.dependencies import Graph
from postrender.checks.graph.exemptions import Gate, exempt_in_all, exemption
from postrender.checks.graph.items import WEBHOOK_DEADLOCK, Item, Need, Scenario
from postrender.checks.graph.workloads import Workload, Workloads
from postrender.kube.webhooks.admission import Assumption, webhooks_in
from postrender.kube.webhooks.requests import KUBELET, SCHEDULER, Request

_API_SERVER_DEADLINE = 34  # seconds, for any write
_WORST_CASES = (Assumption.NAME, Assumption.NO_OPT_OUT, Assumption.SELECTED)
_HANGS = "that a call to a webhook which is down hangs until it times out"


@dataclass(frozen=True)
class Write:
    what: str  # as in "needs admission of ... by"
    request: Request
    workload: Workload | None = None  # if these are its pods
    scenario: Scenario = Scenario.RESTART
    doubts: Sequence[str] = ()
    patience: int = _API_SERVER_DEADLINE  # the seconds after which the write fails


def find_needs(graph: Graph, workload: Workload) -> Iterator[Need]:
    if not graph.context.once(gates):
        return
    yield from needs_of(graph, Write("its pods", workload.request, workload, doubts=workload.doubts))
    if not workload.spec.get("nodeName"):
        binding = Request("v1", "pods/binding", ["CREATE"], workload.namespace, {}, user=SCHEDULER, kind="Binding")
        yield from needs_of(graph, Write("its pods' bindings to nodes", binding, doubts=workload.doubts))
    status = workload.request._replace(plural="pods/status", operations=["UPDATE"], user=None)
    yield from needs_of(graph, Write("its pods' status", status, doubts=workload.doubts))
    if workload.spec.get("automountServiceAccountToken") is not False:
        token = Request("v1", "serviceaccounts/token", ["CREATE"], workload.namespace, {}, user=KUBELET)
        yield from needs_of(graph, Write("its pods' tokens", token, doubts=workload.doubts))
    for resource in (resource for component in workload.components for resource in component.writes):
        api_version, _, plural = resource.rpartition("/")
        request = Request(api_version, plural, ["CREATE"], "", {})
        yield from needs_of(graph, Write(f"its {plural}", request, scenario=Scenario.NEW_NODES))


def needs_of(graph: Graph, write: Write) -> Iterator[Need]:
    failing_open = []
    for gate in graph.context.once(_GatesByRule).covering(write.request):
        if gate.webhook.fails_closed:
            yield from needs_of_gate(graph, write, gate)
        elif _assumptions(graph.context, write, gate) is not None:
            failing_open.append(gate)
    if _delay(failing_open) >= write.patience:
        yield _need_of_slow_gates(graph, write, failing_open)


def needs_of_gate(graph: Graph, write: Write, gate: Gate) -> Iterator[Need]:
    """One need if the webhook intercepts the write."""
    assumptions = _assumptions(graph.context, write, gate)
    if assumptions is None:
        return
    yield Need(
        f"needs admission of {write.what} by",
        [answering(graph, gate)],
        exemption(graph.context, gate, write.request, write.workload),
        WEBHOOK_DEADLOCK,
        write.scenario,
        doubts=[*write.doubts, *(one.value for one in assumptions if one not in _WORST_CASES)],
        defaults=[
            *(_naming(one, write.request) for one in assumptions if one in _WORST_CASES),
            *(write.workload.defaults if write.workload else ()),
        ],
    )


def _naming(assumption: Assumption, request: Request) -> str:
    """A chain may pass through several namespaces, so the words must say which."""
    if assumption is Assumption.NO_OPT_OUT:
        return f"that no label exempts the namespace {request.namespace} (give the Namespace with --context)"
    return str(assumption.value)


def answering(graph: Graph, gate: Gate) -> Item:
    """Up once the webhook answers."""
    from postrender.checks.graph.needs.backends import needs_of_webhook  # whose needs lead back here

    return graph.item(gate, f"webhook {gate.webhook.name}", lambda: needs_of_webhook(graph, gate), gate.configuration)


def gates(context: CheckContext) -> list[Gate]:
    """The webhooks that depend on the cluster."""
    return [
        Gate(configuration, webhook)
        for configuration in context.each(context.cluster)
        for webhook in webhooks_in(configuration)
        if webhook.service and WEBHOOK_DEADLOCK not in configuration.ignored_rules
    ]


class _GatesByRule:
    """Most webhooks are about an operator's own kinds, and need not be asked about each workload."""

    def __init__(self, context: CheckContext) -> None:
        self._gates = context.once(gates)
        self._covering: dict[Hashable, list[Gate]] = {}

    def covering(self, request: Request) -> list[Gate]:
        key = (request.api_version, request.plural, tuple(request.operations), request.namespace != "")
        if key not in self._covering:
            self._covering[key] = [gate for gate in self._gates if gate.webhook.covers(*key)]
        return self._covering[key]


def _assumptions(context: CheckContext, write: Write, gate: Gate) -> list[Assumption] | None:
    assumptions = gate.webhook.intercepts(write.request, context.namespaces)
    if assumptions is None or Assumption.OPT_IN in assumptions:
        return None
    if write.workload and not write.workload.manifest and _may_have_opted_out(context, write.workload, gate):
        return None
    return assumptions


def _may_have_opted_out(context: CheckContext, stand_in: Workload, gate: Gate) -> bool:
    """Its labels are unknown. A webhook spares its own pods if it can, and others where it has spared a neighbour."""
    terms = gate.webhook.object_terms
    if not terms:
        return False
    if not stand_in.doubts or any(term.operator == "NotIn" for term in terms):
        return True
    neighbours = (one for one in context.once(Workloads).known if one.namespace == stand_in.namespace)
    return any(not all(map(neighbour.request.may_satisfy, terms)) for neighbour in neighbours)


def _delay(slow: Sequence[Gate]) -> int:
    """Mutating webhooks are called in turn, and validating ones all at once."""
    in_turn = sum(gate.webhook.timeout for gate in slow if gate.is_mutating)
    return in_turn + max((gate.webhook.timeout for gate in slow if not gate.is_mutating), default=0)


def _need_of_slow_gates(graph: Graph, write: Write, slow: list[Gate]) -> Need:
    rest = sorted(slow, key=lambda gate: gate.webhook.timeout)
    slowest = []
    while _delay(rest) >= write.patience:
        slowest.append(rest.pop())
    words = (
        f"needs admission of {write.what} within {write.patience} s, "
        f"but webhooks that fail open take {_delay(slow)} s to time out, the slowest being"
    )
    providers = [answering(graph, gate) for gate in slowest]
    remedy = exempt_in_all(graph.context, slowest, write.request)
    return Need(words, providers, remedy, WEBHOOK_DEADLOCK, write.scenario, [_HANGS, *write.doubts])
