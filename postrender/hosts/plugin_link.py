"""The symbolic link to the installed command, which is what the Helm 4 and kustomize plugins run.

The command knows its own Python, so a plugin needs nothing on PATH.
"""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from postrender.errors import Error


def link_to_command(path: Path) -> None:
    """Makes `path` a link to the command, and creates its directory. It replaces only another link."""
    command = find_command()
    refuse_unless_link(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.is_symlink() or path.readlink() != command:
            path.unlink(missing_ok=True)
            path.symlink_to(command)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}", "check the plugin directory's permissions") from None


def refuse_unless_link(path: Path) -> None:
    """Raises if something other than a symbolic link exists at `path`."""
    if os.path.lexists(path) and not path.is_symlink():
        raise Error(f"{path} is a file that 'postrender setup' did not write", "keep using it, or remove it first")


def find_command() -> Path:
    """Returns the script that pip or pipx installed. `python -m` would import from the host's working directory."""
    candidates = [Path(sys.argv[0]), Path(sysconfig.get_path("scripts"), "postrender")]
    if on_path := shutil.which("postrender"):
        candidates.append(Path(on_path))
    for path in candidates:
        if path.name == "postrender" and os.path.isfile(path) and os.access(path, os.X_OK):
            return path.resolve()
    raise Error("cannot find the postrender command", "install the package with pip or pipx, and run that command")
