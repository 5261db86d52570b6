"""Makes the graph's items on demand, so that only what something waits for is looked at closely."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from postrender.checks.context import CheckContext
from postrender.checks.graph.items import Item, Need
from postrender.checks.graph.workloads import Workload, Workloads
from postrender.checks.manifest import Manifest

FindNeeds = Callable[["Graph", Workload], Iterable[Need]]


class Graph:
    def __init__(self, context: CheckContext, kinds_of_need: Sequence[FindNeeds]) -> None:
        self.context = context
        self.workloads = context.once(Workloads)
        self._kinds_of_need = kinds_of_need
        self._items: dict[Hashable, Item] = {}
        self._unfinished: list[tuple[Item, Callable[[], Iterable[Need]]]] = []

    def item(
        self, key: Hashable, title: str, find_needs: Callable[[], Iterable[Need]], manifest: Manifest | None = None
    ) -> Item:
        """The one item of this key. Its needs are found later, since they may lead back to it."""
        if key not in self._items:
            self._items[key] = Item(title, manifest)
            self._unfinished.append((self._items[key], find_needs))
        return self._items[key]

    def running(self, workload: Workload) -> Item:
        """Up once the workload has a pod that works."""

        def find_needs() -> list[Need]:
            return [need for kind in self._kinds_of_need for need in kind(self, workload)]

        return self.item(workload, workload.title, find_needs, workload.manifest)

    def any_of(self, workloads: Sequence[Workload]) -> list[Item]:
        """The providers of a need. However many wait for the same ones, the graph grows by one edge for each."""
        if len(workloads) == 1:
            return [self.running(workloads[0])]
        return [self.item(tuple(workloads), "", lambda: [Need("", [self.running(one) for one in workloads])])]

    def agents_and_controllers(self, workloads: Sequence[Workload]) -> list[list[Item]]:
        """The providers of one need for each of the two sorts that is there: neither can do the other's work."""
        agents = [workload for workload in workloads if workload.kind == "DaemonSet"]
        controllers = [workload for workload in workloads if workload.kind != "DaemonSet"]
        return [self.any_of(sort) for sort in (agents, controllers) if sort]

    def complete(self) -> None:
        for item, find_needs in self._unfinished:  # which grows on the way
            with self.context.reading(item.manifest):
                item.needs.extend(find_needs())
