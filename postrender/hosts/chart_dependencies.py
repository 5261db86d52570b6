"""Fetches the dependencies that the chart in the current directory lacks.

`helm dependency build` would fetch the committed ones again, whose repositories may need credentials. So the missing
ones become the dependencies of a scratch chart.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from postrender.config import confinement
from postrender.config.named_files import read_file
from postrender.config.reader import read_config
from postrender.data.access import get_maps, get_text
from postrender.errors import Error
from postrender.hosts.argocd import run_helm

_LOCAL = "file://"


class _Dependency(NamedTuple):
    name: str
    version: str
    repository: str


def fetch_missing() -> None:
    missing = [
        dependency
        # Helm says "misnamed" if it has only found the archive of a chart whose name starts alike.
        for dependency in _with_status("missing", "misnamed")
        # One without a repository cannot be fetched, and `helm template` says so.
        if dependency.repository and not os.path.isdir(f"charts/{dependency.name}")
    ]
    if not missing:
        return
    lock = next(filter(os.path.exists, ("Chart.lock", "requirements.lock")), None)
    _fetch(_locked(missing, lock) if lock else missing)
    for dependency in _with_status("wrong version"):
        if lock and dependency in missing:
            raise _stale_lock(lock, dependency)


def _with_status(*statuses: str) -> list[_Dependency]:
    table = os.fsdecode(run_helm(["dependency", "list", "--max-col-width=10000"]))
    rows = [[cell.strip() for cell in line.split("\t")] for line in table.splitlines()]
    return [_Dependency(*row[:3]) for row in rows if len(row) == 4 and row[3] in statuses]


def _locked(dependencies: list[_Dependency], lock: str) -> list[_Dependency]:
    """The same dependencies at the lock file's versions. A chart may be there at several, under aliases."""
    content = read_config(read_file(lock), lock).plain()
    entries = get_maps(content, "dependencies") if isinstance(content, dict) else []
    pinned = [_Dependency(*(get_text(entry, key) for key in _Dependency._fields)) for entry in entries]
    found = []
    for dependency in dependencies:
        same = [pin for pin in pinned if (pin.name, pin.repository) == (dependency.name, dependency.repository)]
        if not same:
            raise _stale_lock(lock, dependency)
        found += same
    return list(dict.fromkeys(found))


def _stale_lock(lock: str, dependency: _Dependency) -> Error:
    message = f"it is out of date for the dependency {dependency.name} {dependency.version}"
    return Error(message, "run 'helm dependency update', and commit the lock file", where=lock)


def _fetch(dependencies: list[_Dependency]) -> None:
    entries = [
        {**dependency._asdict(), "repository": _from_anywhere(dependency), "alias": f"dependency-{number}"}
        for number, dependency in enumerate(dependencies)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        chart = Path(scratch, "chart")
        chart.mkdir()
        metadata = {"apiVersion": "v2", "name": "missing", "version": "1.0.0", "dependencies": entries}
        (chart / "Chart.yaml").write_text(json.dumps(metadata))
        # Applications share this container, but not their chart repositories.
        env = {"HELM_REPOSITORY_CONFIG": f"{scratch}/repositories.yaml", "HELM_REPOSITORY_CACHE": f"{scratch}/cache"}
        run_helm(["dependency", "update", str(chart)], env=env)
        shutil.copytree(chart / "charts", "charts", dirs_exist_ok=True)


def _from_anywhere(dependency: _Dependency) -> str:
    """Its repository, with a directory's path made absolute."""
    if not dependency.repository.startswith(_LOCAL):
        return dependency.repository
    path = os.path.normpath(dependency.repository.removeprefix(_LOCAL))
    confinement.check_in_repository(path, f"the dependency {dependency.name}")
    return _LOCAL + os.path.realpath(path)
