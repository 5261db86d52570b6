"""Finds transforms and built-in profiles by name, importing only what is asked for."""

import os
import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module

from postrender.config.options import key_of
from postrender.engine.transform import Transform
from postrender.errors import StepError, describe_crash

ENTRY_POINT_GROUP = "postrender.transforms"


@cache
def built_in_transforms() -> Mapping[str, str]:
    """Each name, with its module."""
    return {key_of(stem): f"postrender.transforms.{stem}" for stem in _stems(_directory("transforms"), ".py")}


@cache
def built_in_profiles() -> Mapping[str, str]:
    """Each name, with its file."""
    directory = _directory("profiles")
    return {stem: os.path.join(directory, f"{stem}.yaml") for stem in _stems(directory, ".yaml")}


def installed_transforms() -> list[str]:
    """The names that other packages add. Reading their metadata is slow, so a run asks only for a prefixed name."""
    from importlib.metadata import entry_points

    return sorted({entry.name for entry in entry_points(group=ENTRY_POINT_GROUP) if is_prefixed(entry.name)})


def is_prefixed(name: str) -> bool:
    return "/" in name and re.fullmatch(r"[\w.-]+/[\w.-]+", name) is not None


def find_transform(name: str) -> type[Transform] | None:
    if is_prefixed(name):
        return _installed(name)
    module = built_in_transforms().get(name)
    if module is None:
        return None
    found: type[Transform] = getattr(import_module(module), name[0].upper() + name[1:])
    return found


def _installed(name: str) -> type[Transform] | None:
    from importlib.metadata import entry_points

    from postrender.engine.plugin_declarations import check_declarations

    found = {entry.value: entry for entry in entry_points(group=ENTRY_POINT_GROUP, name=name)}
    if len(found) > 1:
        raise StepError(f"several packages provide {name}: {', '.join(sorted(found))}", "uninstall all but one")
    for source, entry in found.items():
        try:
            cls = entry.load()
        except (Exception, SystemExit) as error:
            raise StepError(f"cannot load {name} from {source}: {error!r}", *describe_crash(error).hints) from None
        if not (isinstance(cls, type) and issubclass(cls, Transform)):
            raise StepError(f"{source} is not a subclass of postrender.api.Transform", "fix its package's entry point")
        check_declarations(cls)
        return cls
    return None


def _directory(package: str) -> str:
    return import_module(f"postrender.{package}").__path__[0]


def _stems(directory: str, suffix: str) -> list[str]:
    return sorted(
        name.removesuffix(suffix) for name in os.listdir(directory) if name.endswith(suffix) and name[0].isalpha()
    )
