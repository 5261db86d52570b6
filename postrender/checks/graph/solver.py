"""Finds what stays down, and the fewest needs whose removal brings it up. It knows nothing of Kubernetes."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from postrender.checks.graph.items import Cost, Item, Need


class Wait(NamedTuple):
    item: Item
    need: Need


# One unmet need, or a cycle. The first need is the one to take away.
Fault = list[Wait]
Needs = dict[Item, list[Need]]


def find_faults(roots: Sequence[Item], counts: Callable[[Item, Need], bool], removed: set[Hashable]) -> list[Fault]:
    """What keeps the roots down. Needs whose key is in `removed` are met, and those of the faults are added to it."""
    needs = _reachable(roots, lambda item: [need for need in item.needs if counts(item, need)])
    stuck = _stuck(needs, removed)
    # What is down beside a provider that is up harms nothing.
    stuck = _reachable([root for root in roots if root in stuck], stuck.__getitem__)

    faults = []
    for item, unmet in stuck.items():
        for need in unmet:
            if not need.providers and need.key not in removed:
                removed.add(need.key)
                faults.append([Wait(item, need)])
    for knot in _knots(_stuck(stuck, removed)):
        faults += _untie(knot, removed)
    return faults


def _reachable(roots: Iterable[Item], needs_of: Callable[[Item], list[Need]]) -> Needs:
    found: Needs = {}
    queue = deque(roots)
    while queue:
        item = queue.popleft()
        if item not in found:
            found[item] = needs_of(item)
            queue.extend(_providers(found[item]))
    return found


def _providers(needs: Iterable[Need]) -> Iterator[Item]:
    return (provider for need in needs for provider in need.providers)


def _stuck(needs: Needs, removed: set[Hashable]) -> Needs:
    """The items that never come up, each with the needs that hold it. An item that is not in `needs` is up."""
    unmet: dict[Item, dict[Need, None]] = {}
    waiting: dict[Item, list[Wait]] = defaultdict(list)
    for item, own in needs.items():
        unmet[item] = {}
        for need in own:
            if need.key not in removed and all(provider in needs for provider in need.providers):
                unmet[item][need] = None
                for provider in need.providers:
                    waiting[provider].append(Wait(item, need))

    up = [item for item in needs if not unmet[item]]
    while up:
        for item, need in waiting[up.pop()]:
            if need in unmet[item]:
                del unmet[item][need]
                if not unmet[item]:
                    up.append(item)
    return {item: list(own) for item, own in unmet.items() if own}


def _knots(stuck: Needs) -> Iterator[Needs]:
    """The strongly connected components, by Kosaraju's algorithm. What merely waits behind a cycle stands alone."""
    waiters: dict[Item, list[Item]] = defaultdict(list)
    for item, needs in stuck.items():
        for provider in _providers(needs):
            waiters[provider].append(item)

    seen: set[Item] = set()
    finished = list(_depth_first(stuck, lambda item: _providers(stuck[item]), seen))
    positions = {item: position for position, item in enumerate(stuck)}
    seen.clear()
    for start in reversed(finished):
        members = sorted(_depth_first([start], waiters.__getitem__, seen), key=positions.__getitem__)
        yield {item: stuck[item] for item in members}


def _depth_first(
    starts: Iterable[Item], neighbours: Callable[[Item], Iterable[Item]], seen: set[Item]
) -> Iterator[Item]:
    """Yields each unseen item after all that it leads to. It has a stack of its own, since chains can be long."""
    stack: list[tuple[Item | None, Iterator[Item]]] = [(None, iter(starts))]
    while stack:
        item, rest = stack[-1]
        following = next((other for other in rest if other not in seen), None)
        if following:
            seen.add(following)
            stack.append((following, iter(neighbours(following))))
        else:
            stack.pop()
            if item:
                yield item


def _untie(knot: Needs, removed: set[Hashable]) -> list[Fault]:
    """Takes away the cheapest need on a cycle until none is left, and then puts back those that can stay."""
    faults = []
    pending = [knot]
    while pending:
        stuck = _stuck(pending.pop(), removed)
        parts = [part for part in _knots(stuck) if part]
        if len(parts) != 1:
            pending += parts
            continue
        cheapest = min((Wait(item, need) for item, needs in stuck.items() for need in needs), key=_rank)
        faults.append(_shortest_cycle(cheapest, stuck))
        removed.add(cheapest.need.key)
        pending.append(stuck)

    for fault in reversed(faults.copy()):
        key = fault[0].need.key
        removed.remove(key)
        if _stuck(knot, removed):
            removed.add(key)
        else:
            faults.remove(fault)
    return faults


def _rank(wait: Wait) -> tuple[bool, bool, Cost, bool]:
    """First what the stream can fix. Of two needs that one step removes, that of a real object explains more."""
    remedy = wait.need.remedy
    if remedy is None:
        return True, True, Cost.BY_HAND, wait.item.manifest is None
    return False, remedy.manifest.is_saved, remedy.cost, wait.item.manifest is None


def _shortest_cycle(first: Wait, stuck: Needs) -> Fault:
    reached_by = dict.fromkeys(first.need.providers, first)
    queue = deque(reached_by)
    while first.item not in reached_by:
        item = queue.popleft()
        for need in stuck[item]:
            for provider in need.providers:
                if provider not in reached_by:
                    reached_by[provider] = Wait(item, need)
                    queue.append(provider)

    cycle = [reached_by[first.item]]
    while cycle[-1] != first:
        cycle.append(reached_by[cycle[-1].item])
    return cycle[::-1]
