"""An edit that someone else makes during a run is never lost."""

import fcntl
import os
import subprocess

import pytest
from support import POSTRENDER, environment, postrender
from workbench import LABEL, config_map, lay, snapshot

from postrender.io import change_guard

pytestmark = pytest.mark.slow  # they start processes
FILES = {
    "a.yaml": config_map("a"),
    "kustomization.yaml": "resources: [a.yaml]\n",
    "out/.postrender-files": "configmap-a.yaml\nconfigmap-old.yaml\n",
    "out/configmap-a.yaml": config_map("a"),
    "out/configmap-old.yaml": config_map("old"),
}


def start(directory, pipe, *words):
    """Starts a run that reads a.yaml and then waits at a named pipe. Returns it, and the pipe that releases it."""
    os.mkfifo(directory / pipe)
    command = [POSTRENDER, *words, "-f", "a.yaml", "-f", pipe]
    process = subprocess.Popen(command, cwd=directory, env=environment(), stderr=subprocess.PIPE, text=True)
    return process, open(directory / pipe, "w")


@pytest.mark.parametrize(
    ("words", "edited"),
    [
        (["-i"], "a.yaml"),
        (["--output-file", "a.yaml"], "a.yaml"),
        (["--output-dir", "out"], "out/configmap-a.yaml"),
        (["--output-dir", "out"], "out/.postrender-files"),
        (["--output-dir", "out", "--prune"], "out/configmap-old.yaml"),
        (["diff", "--into", "kustomization.yaml"], "kustomization.yaml"),
    ],
)
def test_a_file_that_changed_since_it_was_read_fails_the_run(tmp_path, words, edited):
    process, pipe = start(lay(tmp_path, FILES), "pipe", *words, "-e", LABEL)
    with pipe:
        times = (tmp_path / edited).stat()
        (tmp_path / edited).write_text(FILES[edited].replace("a", "b", 1))
        os.utime(tmp_path / edited, ns=(times.st_atime_ns, times.st_mtime_ns))
        before = {name: (tmp_path / name).read_bytes() for name in FILES}
    assert f"{edited} has changed since" in process.communicate(timeout=60)[1]
    assert process.returncode == 1 and snapshot(tmp_path) == before


def test_of_runs_that_finish_together_one_succeeds(tmp_path):
    lay(tmp_path, FILES)
    runs = {name: start(tmp_path, name, "-i", "-e", f"labels: {{set: {{{name}: x}}}}") for name in ("one", "two")}
    for _, pipe in runs.values():
        pipe.close()
    for process, _ in runs.values():
        process.communicate(timeout=60)
    (winner,) = [name for name, (process, _) in runs.items() if process.returncode == 0]
    assert f"{winner}: x" in (tmp_path / "a.yaml").read_text()


def test_a_lock_that_is_never_released_fails_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(change_guard, "_LOCK_SECONDS", 0.05)
    before = snapshot(lay(tmp_path, FILES))
    descriptor = os.open(tmp_path, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    done = postrender("-e", LABEL, "-i", "-f", tmp_path / "a.yaml", status=1)
    os.close(descriptor)
    assert "locked" in done.stderr and snapshot(tmp_path) == before
