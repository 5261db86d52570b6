"""Installs and removes the Helm 4 plugin. Both functions return the text to print."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from postrender import __version__
from postrender.errors import Error
from postrender.hosts.helm import PLUGIN_NAME, PLUGIN_TYPE
from postrender.hosts.plugin_link import find_command, link_to_command
from postrender.io.atomic import NewFile, replace_files

_HEADER = "# Written by 'postrender setup helm'.\n"
# Helm splits a command at spaces before it expands variables, so a path with spaces can only be reached this way.
_MANIFEST = f"""{_HEADER}apiVersion: v1
type: {PLUGIN_TYPE}
name: {PLUGIN_NAME}
version: {__version__}
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: ${{HELM_PLUGIN_DIR}}/postrender
"""
_HINT = "to use both: run 'postrender setup helm --uninstall', and give Helm 4 its own directory with HELM_PLUGINS"


class _Helm(NamedTuple):
    """One installed Helm."""

    program: str
    major_version: int
    plugin_roots: list[Path]  # each has one directory for each plugin


def install(warn: Callable[[str], None]) -> str:
    helm = _helm_on_path()
    installed = _find_plugin(helm)
    if helm.major_version < 4:
        if installed:
            warn(f"{installed} contains the Helm 4 plugin, which keeps Helm 3 from loading any plugin there\n  {_HINT}")
        command = "postrender" if shutil.which("postrender") else find_command()
        return f"Helm {helm.major_version} needs no plugin, so nothing was written. Use: --post-renderer {command}\n"

    directory = installed or helm.plugin_roots[0] / PLUGIN_NAME
    manifest = directory / "plugin.yaml"
    if manifest.exists():
        _refuse_unless_ours(directory)
    link_to_command(directory / "postrender")
    replace_files([NewFile(str(manifest), [_MANIFEST.encode()])])
    if evidence := _evidence_of_helm_3(helm, directory.parent):
        warn(f"Helm 3 can no longer load any plugin from {directory.parent}, and {evidence}\n  {_HINT}")
    return f"Installed the Helm 4 plugin in {directory}. Use: --post-renderer {PLUGIN_NAME}\n"


def uninstall() -> str:
    """Works with Helm 3 on PATH too, which cannot remove this plugin itself."""
    directory = _find_plugin(_helm_on_path())
    if directory is None:
        return "The Helm plugin is not installed.\n"
    _refuse_unless_ours(directory)
    (directory / "plugin.yaml").unlink()
    (directory / "postrender").unlink(missing_ok=True)
    with suppress(OSError):
        directory.rmdir()
    return f"Removed the Helm 4 plugin from {directory}.\n"


def _find_plugin(helm: _Helm) -> Path | None:
    """Returns the directory of the plugin that has our name, if any. Helm would refuse a second one."""
    name_line = re.compile(rf"""(?m)^name: *["']?{PLUGIN_NAME}["']?\s*(#|$)""")
    for root in helm.plugin_roots:
        for directory in _plugins_in(root):
            if name_line.search(_read_manifest(directory)):
                return directory
    return None


def _plugins_in(root: Path) -> list[Path]:
    return [manifest.parent for manifest in sorted(root.glob("*/plugin.yaml"))]


def _read_manifest(directory: Path) -> str:
    return (directory / "plugin.yaml").read_text(encoding="utf-8", errors="replace")


def _refuse_unless_ours(directory: Path) -> None:
    if not _read_manifest(directory).startswith(_HEADER):
        raise Error(
            f"{directory} contains a plugin that 'postrender setup' did not write",
            f"keep using it, or remove it with Helm 4: helm plugin uninstall {PLUGIN_NAME}",
        )


def _evidence_of_helm_3(helm: _Helm, root: Path) -> str | None:
    """Returns the end of a sentence that says why Helm 3 seems to load plugins from `root`, if it does."""
    for other in _other_helms(helm):
        if other.major_version < 4 and root in other.plugin_roots:
            return f"{other.program} is a Helm 3 that shares this directory"
    for directory in _plugins_in(root):
        if not re.search(r"(?m)^apiVersion:", _read_manifest(directory)):
            return f"may share this directory: {directory.name} is a plugin in its format"
    return None


def _helm_on_path() -> _Helm:
    program = shutil.which("helm")
    if program is None:
        raise Error("there is no helm on PATH", "install Helm, or put its directory on PATH")
    return _inspect_helm(program)


def _other_helms(first: _Helm) -> Iterator[_Helm]:
    """Yields each working `helm` and `helm3` on PATH once, except `first`."""
    programs_by_real_path = {}
    for directory in os.get_exec_path():
        for name in ("helm", "helm3"):
            if program := shutil.which(name, path=directory):
                programs_by_real_path[os.path.realpath(program)] = program
    programs_by_real_path.pop(os.path.realpath(first.program), None)
    for program in programs_by_real_path.values():
        with suppress(Error):
            yield _inspect_helm(program)


def _inspect_helm(program: str) -> _Helm:
    version = re.search(r"\bv?(?P<major>\d+)\.\d+", _output_of(program, "version", "--short"))
    major_version = int(version["major"]) if version else 0
    search_path = _output_of(program, "env", "HELM_PLUGINS").rstrip("\n")
    roots = [Path(os.path.abspath(root)) for root in search_path.split(os.pathsep) if root]
    if not (major_version and roots):
        raise Error(
            f"{program} does not report its version and plugin directory", "check 'helm version' and 'helm env'"
        )
    return _Helm(program, major_version, roots)


def _output_of(program: str, *arguments: str) -> str:
    command = [program, *arguments]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    except OSError as error:
        raise Error(f"cannot run {program}: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise Error(f"cannot run {program}: it timed out") from None
    if done.returncode != 0:
        first_lines = os.fsdecode(done.stderr).splitlines()[:3]
        raise Error(f"'{' '.join(command)}' failed", *first_lines)
    return os.fsdecode(done.stdout)
