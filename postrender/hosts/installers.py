"""Installs and removes the plugins through which Helm 4 and kustomize run postrender.

Both are symbolic links to the installed command, which knows its own Python. They need nothing on PATH.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from postrender import __version__
from postrender.config.profile_keys import API_VERSION, KIND
from postrender.errors import Error
from postrender.hosts.helm import PLUGIN_NAME, PLUGIN_TYPE
from postrender.io.atomic import Replacement

_MARK = "# Written by 'postrender setup helm'.\n"
# Helm cuts a command at spaces before it expands variables, so a path with spaces can only be reached this way.
_MANIFEST = f"""{_MARK}apiVersion: v1
type: {PLUGIN_TYPE}
name: {PLUGIN_NAME}
version: {__version__}
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: ${{HELM_PLUGIN_DIR}}/postrender
"""
_SEPARATE = "to use both: run 'postrender setup helm --uninstall', and give Helm 4 its own directory with HELM_PLUGINS"


class _Helm(NamedTuple):
    program: str
    major: int
    directories: list[Path]


def install_helm(warn: Callable[[str], None]) -> str:
    helm = _helm_on_path()
    present = _helm_plugin(helm)
    if helm.major < 4:
        if present:
            warn(f"{present} holds the Helm 4 plugin, which keeps Helm 3 from loading any plugin there\n  {_SEPARATE}")
        return f"Helm {helm.major} needs no plugin, so nothing was written. Use: --post-renderer {_by_name_or_path()}\n"
    directory = present or helm.directories[0] / PLUGIN_NAME
    if (directory / "plugin.yaml").exists():
        _refuse_foreign(directory)
    _link(directory / "postrender")
    with closing(Replacement()) as replacement:
        replacement.stage(str(directory / "plugin.yaml"), [_MANIFEST.encode()])
        replacement.commit()
    if sign := _sign_of_helm_3(helm, directory.parent):
        warn(f"Helm 3 can no longer load any plugin from {directory.parent}, and {sign}\n  {_SEPARATE}")
    return f"Installed the Helm 4 plugin in {directory}. Use: --post-renderer {PLUGIN_NAME}\n"


def uninstall_helm() -> str:
    """Works with Helm 3 on PATH too, which cannot remove this plugin itself."""
    directory = _helm_plugin(_helm_on_path())
    if directory is None:
        return "The Helm plugin is not installed.\n"
    _refuse_foreign(directory)
    (directory / "plugin.yaml").unlink()
    (directory / "postrender").unlink(missing_ok=True)
    with suppress(OSError):
        directory.rmdir()
    return f"Removed the Helm 4 plugin from {directory}.\n"


def install_kustomize() -> str:
    path = _kustomize_plugin()
    _link(path)
    return f"Installed the kustomize plugin as {path}. Use: kubectl kustomize --enable-alpha-plugins\n"


def uninstall_kustomize() -> str:
    path = _kustomize_plugin()
    if not os.path.lexists(path):
        return "The kustomize plugin is not installed.\n"
    _refuse_unless_link(path)
    path.unlink()
    with suppress(OSError):
        for directory in path.parents[:3]:
            directory.rmdir()
    return f"Removed the kustomize plugin {path}.\n"


def _kustomize_plugin() -> Path:
    """kustomize reads only the first root that exists, so creating an earlier one would hide the user's plugins."""
    chosen, config, home = os.environ.get("KUSTOMIZE_PLUGIN_HOME"), os.environ.get("XDG_CONFIG_HOME"), Path.home()
    roots = [Path(parent, "kustomize", "plugin") for parent in (config, home / ".config", home) if parent]
    root = Path(chosen) if chosen else next(filter(Path.is_dir, roots), roots[0])
    return root / API_VERSION / KIND.lower() / KIND


def _helm_on_path() -> _Helm:
    program = shutil.which("helm")
    if program is None:
        raise Error("there is no helm on PATH", "install Helm, or put its directory on PATH")
    return _ask_helm(program)


def _sign_of_helm_3(helm: _Helm, directory: Path) -> str:
    for other in _other_helms(helm):
        if other.major < 4 and directory in other.directories:
            return f"{other.program} is a Helm 3 that shares this directory"
    for manifest in sorted(directory.glob("*/plugin.yaml")):
        if not re.search(r"(?m)^apiVersion:", manifest.read_text("utf-8", "replace")):
            return f"may share this directory: {manifest.parent.name} is a plugin in its format"
    return ""


def _other_helms(first: _Helm) -> Iterator[_Helm]:
    found = [shutil.which(name, path=directory) for directory in os.get_exec_path() for name in ("helm", "helm3")]
    for real, program in {os.path.realpath(program): program for program in found if program}.items():
        if real != os.path.realpath(first.program):
            with suppress(Error):
                yield _ask_helm(program)


def _ask_helm(program: str) -> _Helm:
    version = re.search(r"\bv?(\d+)\.\d+", _output(program, "version", "--short"))
    directories = filter(None, _output(program, "env", "HELM_PLUGINS").rstrip("\n").split(os.pathsep))
    helm = _Helm(
        program, int(version[1]) if version else 0, [Path(os.path.abspath(directory)) for directory in directories]
    )
    if not (helm.major and helm.directories):
        raise Error(f"{program} does not tell its version and plugin directory", "check 'helm version' and 'helm env'")
    return helm


def _output(*command: str) -> str:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Error(f"cannot run {command[0]}: {getattr(error, 'strerror', 'it does not answer')}") from None
    if done.returncode:
        raise Error(f"'{' '.join(command)}' failed", *os.fsdecode(done.stderr).splitlines()[:3])
    return os.fsdecode(done.stdout)


def _helm_plugin(helm: _Helm) -> Path | None:
    """The directory of the plugin that has our name. Helm refuses two of them."""
    for manifest in (
        manifest for directory in helm.directories for manifest in sorted(directory.glob("*/plugin.yaml"))
    ):
        if re.search(rf"""(?m)^name: *["']?{PLUGIN_NAME}["']?\s*(#|$)""", manifest.read_text("utf-8", "replace")):
            return manifest.parent
    return None


def _refuse_foreign(directory: Path) -> None:
    if not (directory / "plugin.yaml").read_text("utf-8", "replace").startswith(_MARK):
        raise Error(
            f"{directory} holds a plugin that 'postrender setup' did not write",
            f"keep using it, or remove it with Helm 4: helm plugin uninstall {PLUGIN_NAME}",
        )


def _refuse_unless_link(path: Path) -> None:
    if os.path.lexists(path) and not path.is_symlink():
        raise Error(f"{path} is a file that 'postrender setup' did not write", "keep using it, or remove it first")


def _link(path: Path) -> None:
    command = _command()
    _refuse_unless_link(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.is_symlink() or path.readlink() != command:
            path.unlink(missing_ok=True)
            path.symlink_to(command)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}", "check the plugin directory's permissions") from None


def _command() -> Path:
    """The script that pip or pipx installed. `python -m` would not do: it imports from the host's working directory."""
    for path in (Path(sys.argv[0]), Path(sysconfig.get_path("scripts"), "postrender"), shutil.which("postrender")):
        if path and os.path.basename(path) == "postrender" and os.path.isfile(path) and os.access(path, os.X_OK):
            return Path(path).resolve()
    raise Error("cannot find the postrender command", "install the package with pip or pipx, and run that command")


def _by_name_or_path() -> str:
    return "postrender" if shutil.which("postrender") else str(_command())
