"""Installs and removes kustomize's legacy exec plugin. Both functions return the text to print."""

import os
from contextlib import suppress
from pathlib import Path

from postrender.config.profile_keys import API_VERSION, KIND
from postrender.hosts.plugin_link import link_to_command, refuse_unless_link

# Where kustomize looks for the plugin of our apiVersion and kind, below its plugin root.
_PLUGIN_PATH = Path(API_VERSION, KIND.lower(), KIND)


def install() -> str:
    path = _plugin_root() / _PLUGIN_PATH
    link_to_command(path)
    return f"Installed the kustomize plugin as {path}. Use: kubectl kustomize --enable-alpha-plugins\n"


def uninstall() -> str:
    root = _plugin_root()
    path = root / _PLUGIN_PATH
    if not os.path.lexists(path):
        return "The kustomize plugin is not installed.\n"
    refuse_unless_link(path)
    path.unlink()
    directory = path.parent
    with suppress(OSError):  # a directory that is not empty stays
        while directory != root:
            directory.rmdir()
            directory = directory.parent
    return f"Removed the kustomize plugin {path}.\n"


def _plugin_root() -> Path:
    """Returns the directory in which kustomize looks for plugins."""
    if chosen := os.environ.get("KUSTOMIZE_PLUGIN_HOME"):
        return Path(chosen)
    parents = [Path.home() / ".config", Path.home()]
    if config_home := os.environ.get("XDG_CONFIG_HOME"):
        parents.insert(0, Path(config_home))
    roots = [parent / "kustomize" / "plugin" for parent in parents]
    # kustomize reads only the first root that exists, so creating an earlier one would hide the user's plugins.
    for root in roots:
        if root.is_dir():
            return root
    return roots[0]
