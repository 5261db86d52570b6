"""Many programs read `a: {b: 1}` and `a.b: 1` as one setting. To a path or a patch they are two."""

from collections.abc import Iterator
from typing import Any

from postrender.data.paths import maps_in
from postrender.data.values import Path


def spellings(data: Any) -> dict[Path, list[Path]]:
    """The places of each setting, by its path with every key split at its dots."""
    places: dict[Path, list[Path]] = {}
    for path, parent in maps_in(data):
        for key, value in parent.items():
            if not isinstance(value, dict):
                places.setdefault(split_at_dots((*path, key)), []).append((*path, key))
    return places


def new_twins(before: Any, after: Any) -> Iterator[tuple[Path, Path]]:
    """Each place that is new in `after`, with another that spells the same setting."""
    old = spellings(before)
    for setting, places in spellings(after).items():
        for place in places:
            if len(places) > 1 and place not in old.get(setting, ()):
                yield place, next(other for other in places if other != place)


def split_at_dots(path: Path) -> Path:
    return tuple(part for key in path for part in (key.split(".") if isinstance(key, str) else [key]))
