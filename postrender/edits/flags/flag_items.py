"""The items of a flag whose value is a comma list, such as --feature-gates=A=true,B=false."""

from collections.abc import Sequence

from postrender.edits.flags.flag_spelling import Flag, parse_flag, try_flag
from postrender.errors import StepError


class ItemEdits:
    """What one step does to the items of one flag."""

    def __init__(self, flag: Flag, set: dict[str, str], remove: list[str]) -> None:
        self.flag = flag  # as the step first spells it
        self.set = set  # each item by its name
        self.remove = remove  # names, or whole items

    def apply(self, values: Sequence[str]) -> list[str]:
        """The new value of each copy of the flag. An item changes where it stands, and new ones go last.

        A flag that is missing counts as one copy with an empty value.
        """
        unwanted = set(self.remove)
        missing = dict(self.set)
        copies = []
        for value in values or [""]:
            items = []
            for written in value.split(",") if value else ():
                item = written.strip()
                name = _name(item)
                if unwanted and item.startswith("$("):
                    raise StepError(
                        f"{self.flag.spelling} takes items from a variable, so they cannot be removed here",
                        "edit the variable with env, or replace the flag with 'set'",
                    )
                if name in self.set:
                    missing.pop(name, None)
                    items.append(written.replace(item, self.set[name]))
                elif item not in unwanted and item.partition("=")[0] not in unwanted:
                    items.append(written)
            copies.append(items)
        if missing:
            copies[-1] = [*filter(None, copies[-1]), *missing.values()]
        return [",".join(items) for items in copies]


def parse_items(texts: Sequence[str]) -> list[Flag]:
    """In `[--gates=A=true,B=true]` YAML splits the flag at its comma, so an entry that is no flag is another item."""
    flags: list[Flag] = []
    for text in texts:
        flag = try_flag(text)
        is_item = flag is None or (flag.value is None and not text.startswith("--"))
        if flags and is_item:
            flags.append(flags[-1]._replace(value=text))
        else:
            flags.append(parse_flag(text))
        if not _items(flags[-1]):
            raise StepError(f"{text!r} names no item", f"write {flags[-1].spelling}=ITEM,ITEM")
    return flags


def group_items(set_items: Sequence[Flag], remove_items: Sequence[Flag], whole: Sequence[Flag]) -> list[ItemEdits]:
    """The edits of each flag. `whole` are the flags to which the step gives a whole value."""
    edits: dict[str, ItemEdits] = {}
    for flag in (*set_items, *remove_items):
        edits.setdefault(flag.undashed, ItemEdits(flag, {}, []))
    for flag in whole:
        if flag.undashed in edits:
            raise StepError(f"{flag.spelling} is given both whole and by its items", "keep one, or use two steps")
    for flag in remove_items:
        edits[flag.undashed].remove.extend(_items(flag))
    for flag in set_items:
        for item in _items(flag):
            if edits[flag.undashed].set.setdefault(_name(item), item) != item:
                raise StepError(f"the item {_name(item)} of {flag.spelling} is set twice", "keep one")
    return list(edits.values())


def _items(flag: Flag) -> list[str]:
    return [item.strip() for item in (flag.value or "").split(",") if item.strip()]


def _name(item: str) -> str:
    """In --controllers=*,-ttl the sign is the item's value."""
    return item.partition("=")[0].lstrip("+-")
