"""The order of a container's variables. Kubernetes expands `$(NAME)` only from an earlier entry."""

import re
from collections.abc import Iterator, Mapping, Sequence

from postrender.data.access import Map, get_text


def with_new_variables(env: Sequence[Map], new: Sequence[Map]) -> list[Map]:
    """`env` with each new entry last, or ahead of the first entry that uses it."""
    waiting = {get_text(entry, "name"): entry for entry in new}
    ranks = {name: rank for rank, name in enumerate(waiting)}
    used = {name for user, entry in waiting.items() for name in used_variables(entry) if name != user}
    result: list[Map] = []

    def place(entry: Map) -> None:
        # A stack, since a chain of variables may be longer than Python's recursion allows.
        stack = [(entry, _uses_in_order(entry, ranks))]
        while stack:
            name = next((name for name in stack[-1][1] if name in waiting), None)
            if name is None:
                result.append(stack.pop()[0])
            else:
                needed = waiting.pop(name)
                stack.append((needed, _uses_in_order(needed, ranks)))

    for entry in env:
        place(entry)
    # One that a new entry uses comes with that entry. Only a cycle is left at the end.
    for name in sorted(waiting, key=used.__contains__):
        if name in waiting:
            place(waiting.pop(name))
    return result


def forward_references(env: Sequence[Map]) -> list[tuple[str, str]]:
    """Each variable with each that it uses, but that is defined only after it."""
    first_indexes: dict[str, int] = {}
    for index, entry in enumerate(env):
        first_indexes.setdefault(get_text(entry, "name"), index)
    return [
        (get_text(entry, "name"), used)
        for index, entry in enumerate(env)
        for used in used_variables(entry)
        if first_indexes.get(used, 0) > index
    ]


def describe_forward_reference(user: str, used: str) -> str:
    return f"$({used}) in {user} will not be expanded, since {used} comes after it"


def _uses_in_order(entry: Map, ranks: Mapping[str, int]) -> Iterator[str]:
    return iter(sorted(set(used_variables(entry)) & ranks.keys(), key=ranks.__getitem__))


def used_variables(entry: Map) -> list[str]:
    return variables_in(get_text(entry, "value"))


def variables_in(text: str) -> list[str]:
    """Each NAME of `$(NAME)`. `$$` is an escaped dollar."""
    return [name for name in re.findall(r"\$\$|\$\(([^()]*)\)", text) if name]
