"""Edits the values of a Helm release in the layer where the edit takes effect."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from postrender.data.access import Map, get_text, peek
from postrender.data.paths import FieldPath, format_path
from postrender.data.values import Path
from postrender.edits.flags.flag_lists import CommandLine, keep_unquoted, shared_word_warnings
from postrender.edits.flags.flag_spelling import Flag
from postrender.edits.helm.helm_releases import Override, Release, merge_values
from postrender.errors import StepError


def edit_values(release: Release, merge: Mapping[str, Any], flags: Mapping[FieldPath, Sequence[Flag]]) -> None:
    """Merges values in, then sets flags in the lists at the given paths."""
    if release.other_renderer:
        raise StepError(
            f"{format_path(release.path[:-1])} has '{release.other_renderer}', and Argo CD refuses 'helm' beside that",
            "leave it out with 'exclude'; a plugin takes values in its own settings, which a 'fields' step can edit",
        )
    edits = list(_leaves(merge, ()))
    edits += [(_keys_before_list(path), []) for path in flags]
    for override in release.overrides:
        if any(_outranks(override, keys, value) for keys, value in edits):
            raise StepError(
                f"{override.place} outranks the values that the step sets",
                "change or remove that entry first, with a 'fields' step",
            )
    with release.editing(release.layers[-1]) as values:
        merge_values(values, merge)
    _warn_about_nulls(release, merge)
    for layer, paths in _paths_by_layer(release, sorted(flags, key=str)).items():
        with release.editing(layer) as values:
            for path in paths:
                _set_flags(release, values, path, flags[path])


def _warn_about_nulls(release: Release, merge: Mapping[str, Any]) -> None:
    layer = release.layers[-1]
    nulls = [format_path(keys) for keys, value in _leaves(merge, ()) if value is None]
    if nulls and not release.is_text(layer):
        release.resource.warn(
            f"client-side apply drops the null at {', '.join(nulls)} from {format_path((*release.path, layer))}, "
            "and the chart's default then stays; apply on the server side, or keep the values as text",
            "null-value",
        )


def _outranks(override: Override, keys: Path, value: Any) -> bool:
    """Whether the override would hide `value` at `keys`. One that sets the same scalar does no harm."""
    if keys == override.keys and not isinstance(value, list):
        return override.value != get_text([value], 0)
    shared = min(len(keys), len(override.keys))
    return keys[:shared] == override.keys[:shared]


def _paths_by_layer(release: Release, paths: Sequence[FieldPath]) -> dict[str, list[FieldPath]]:
    """Helm takes a list from the strongest layer that has it."""
    layers = {layer: release.read(layer) for layer in reversed(release.layers)} if paths else {}
    by_layer: dict[str, list[FieldPath]] = {}
    for path in paths:
        found = next((layer for layer, values in layers.items() if path.places(values)), None)
        if found is None and release.external_values:
            release.resource.warn(
                f"{path} is new here; Helm does not join it with any list of that name in {release.external_values}",
                "overridden-value",
            )
        by_layer.setdefault(found or release.layers[-1], []).append(path)
    return by_layer


def _set_flags(release: Release, values: Map, path: FieldPath, flags: Sequence[Flag]) -> None:
    places = path.places(values, create=True)
    if not places:
        raise StepError(f"its values have no {path}", "list entries are not created; add that one with 'merge'")
    for parent, key in places:
        old = peek(parent, key)
        if old is None:
            old = []
        if not isinstance(old, list) or any(isinstance(word, (dict, list)) for word in old):
            raise StepError(f"{path} in its values is not a list of words", "set it with 'merge'")
        words = [get_text(old, index) for index in range(len(old))]
        line = CommandLine([words])
        line.edit(set=flags)
        for message in shared_word_warnings(words, line.parts[0], flags):
            release.resource.warn(f"in {path}, {message}", "overridden-value")
        parent[key] = keep_unquoted(line.parts[0], old)


def _keys_before_list(path: FieldPath) -> Path:
    keys = []
    for segment in path.segments:
        if not isinstance(segment, str):
            break
        keys.append(segment)
    return tuple(keys)


def _leaves(values: Mapping[str, Any], path: Path) -> Iterator[tuple[Path, Any]]:
    """Yields each value that is not a map, with its keys."""
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key), value
