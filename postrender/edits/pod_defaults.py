"""Fills in the defaults of `pod` and `containers`, and leaves out those that the API server would refuse."""

from collections.abc import Iterator, Sequence
from typing import Any

from postrender.data.access import Map, get_text
from postrender.data.paths import format_path
from postrender.data.values import Path, copy
from postrender.edits.merge import merge
from postrender.kube.field_types import Field
from postrender.kube.pod_templates import CONTAINER_LISTS
from postrender.kube.resource import Resource
from postrender.kube.validation.changed_fields import find_new_problems
from postrender.kube.validation.problem import UNKNOWN, UNRESOLVED, Problem


def fill_defaults(resource: Resource, targets: Sequence[Map], defaults: Map, field: Field) -> None:
    """`targets` are pod specs or containers of the resource, and `field` is their type."""
    originals = [_snapshot(target, defaults) for target in targets]
    for target in targets:
        merge(target, defaults, field, overwrite=False)
    if list(targets) == originals:
        return
    before = _with_originals(resource.data, dict(zip(map(id, targets), originals, strict=True)))
    if not _refusals(resource, before):
        return
    for target, original in zip(targets, originals, strict=True):
        _restore(target, original)
    for target in targets:
        _fill_what_fits(resource, target, defaults, field)


def _snapshot(target: Map, defaults: Map) -> Map:
    """A copy that shares the members which the defaults cannot change."""
    return {key: copy(value) if key in defaults else value for key, value in target.items()}


def _with_originals(value: Any, originals: dict[int, Map]) -> Any:
    """The data with each target, known by its id, as it was. Validation skips the parts that stay shared."""
    if id(value) in originals:
        return originals.pop(id(value))
    if originals and isinstance(value, dict):
        return {key: _with_originals(inner, originals) for key, inner in value.items()}
    if originals and isinstance(value, list):
        return [_with_originals(entry, originals) for entry in value]
    return value


def _refusals(resource: Resource, before: Map) -> list[Problem]:
    """A later step may add the volume of a mount, and a later Kubernetes may know a field, so those stay."""
    return [problem for problem in find_new_problems(resource, before) if problem.cause not in (UNRESOLVED, UNKNOWN)]


def _fill_what_fits(resource: Resource, target: Map, defaults: Map, field: Field) -> None:
    """For each problem, finds by trial the nearest part of the defaults without which it goes away."""
    original = copy(target)
    before = _with_originals(resource.data, {id(target): original})

    def attempt(fragment: Map) -> list[Problem]:
        _restore(target, original)
        merge(target, fragment, field, overwrite=False)
        return _refusals(resource, before)

    problems = attempt(defaults)
    while problems:
        problem = problems[0]
        for part in _nearest_first(list(_parts(defaults, ())), problem.path):
            reduced = _without(defaults, part)
            remaining = attempt(reduced)
            if len(remaining) < len(problems) and problem not in remaining:
                break
        else:  # several parts cause it, each by itself
            part, reduced = (), {}
            remaining = attempt(reduced)
        owner = f" of the container {get_text(original, 'name')!r}" if field.type == "Container" else ""
        title = f"the default for {format_path(part)}" if part else "the whole default"
        resource.warn(f"{title} is left out{owner}, since {problem.message}", "default-left-out")
        defaults, problems = reduced, remaining


def _parts(value: Any, path: Path) -> Iterator[Path]:
    """What may be left out. An entry of a list goes whole, unless it is a container."""
    is_container = len(path) == 2 and path[0] in CONTAINER_LISTS
    if isinstance(value, list):
        keys: Any = range(len(value))
    elif isinstance(value, dict) and (is_container or not path or isinstance(path[-1], str)):
        keys = [key for key in value if not (is_container and key == "name")]
    else:
        return
    for key in keys:
        if isinstance(value, dict) or isinstance(value[key], dict):
            yield (*path, key)
            yield from _parts(value[key], (*path, key))


def _nearest_first(parts: list[Path], place: Path) -> list[Path]:
    """The part at the problem's place comes first. Then come the smallest, by how many keys they share with it."""
    keys = [key for key in place if isinstance(key, str)]

    def distance(part: Path) -> tuple[bool, int, int]:
        own = [key for key in part if isinstance(key, str)]
        return own != keys[-len(own) :], -len(set(own).intersection(keys)), -len(part)

    return sorted(parts, key=distance)


def _without(value: Any, part: Path) -> Any:
    """A copy without this part, and without the maps and lists that held nothing else."""
    key, rest = part[0], part[1:]
    reduced = value.copy()
    if rest:
        reduced[key] = _without(value[key], rest)
    if not rest or not reduced[key]:
        del reduced[key]
    return reduced


def _restore(target: Map, original: Map) -> None:
    target.clear()
    target.update(copy(original))
