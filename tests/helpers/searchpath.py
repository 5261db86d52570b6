"""Hides the machine's own Helm: `postrender setup helm` looks along all of PATH, and warns of it."""

import atexit
import os
import shutil
import tempfile
from functools import cache

HELMS = ("helm", "helm3")


@cache
def without_helm(path):
    """Each directory of `path` that holds a Helm gives way to one with links to its other programs."""
    return os.pathsep.join(map(_stand_in, path.split(os.pathsep)))


def _stand_in(directory):
    if not any(os.path.exists(os.path.join(directory, name)) for name in HELMS):
        return directory
    links = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, links)
    for name in set(os.listdir(directory)) - set(HELMS):
        os.symlink(os.path.abspath(os.path.join(directory, name)), os.path.join(links, name))
    return links
