"""The order of a step's removals and additions in one list."""

from collections.abc import Callable


def remove_then_add(remove: Callable[[], object], add: Callable[[], object], *, may_reorder: bool) -> None:
    """Calls `remove` and then `add`, so that a second run of the step changes nothing.

    An entry that is removed and added again moves behind those that stayed, and that includes the step's other new
    entries on a second run. If that can happen (`may_reorder`), both are called once more, which settles the order.
    """
    remove()
    add()
    if may_reorder:
        remove()
        add()
