"""Full disks, signals, closed pipes and missing rights: a clear message, and no file changed or left behind."""

import ctypes
import errno
import os
import resource
import signal
import stat
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from support import POSTRENDER, call, environment
from workbench import LABEL, config_map, lay, snapshot

from postrender.errors import Error
from postrender.io.atomic import Replacement

NOTHING = "{labels: {set: {a: b}}, match: {kind: Pod}, expect: any}"
LARGE = f"---\n{config_map('large', 'x' * 100_000)}".encode()
BEYOND_MEMORY = LARGE * 200  # more than a spool keeps without a file
pytestmark = pytest.mark.slow  # nearly each starts a process
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or /dev/full")


def start(*arguments, **settings):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    env = environment(PYTHONDONTWRITEBYTECODE=1)  # on a small disk, Python would leave half a module in its cache
    return subprocess.Popen([POSTRENDER, *arguments], **{**pipes, "env": env, **settings})


def failure(process, stdin=None, status=1):
    """The message of a run that must fail and print nothing."""
    output, errors = process.communicate(stdin, timeout=60)
    assert (process.returncode, output or b"") == (status, b""), errors
    assert errors.startswith(b"postrender: ") and b"Traceback" not in errors and b"internal error" not in errors
    return errors.decode()


def small_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def test_a_full_disk_under_the_spool(tmp_path):
    process = start("-e", NOTHING, preexec_fn=small_disk, env=environment(TMPDIR=tmp_path))
    assert "TMPDIR" in failure(process, BEYOND_MEMORY)
    assert not snapshot(tmp_path)


def test_a_full_disk_does_not_stop_a_stream_that_is_read_once(tmp_path):
    process = start("--stream", "-e", NOTHING, preexec_fn=small_disk, env=environment(TMPDIR=tmp_path))
    output, errors = process.communicate(BEYOND_MEMORY, timeout=60)
    assert (process.returncode, errors) == (0, b"")
    assert output == BEYOND_MEMORY


def test_a_full_disk_stops_a_stream_that_is_read_again(tmp_path):
    process = start("--stream", "-e", "checksum: {}", preexec_fn=small_disk, env=environment(TMPDIR=tmp_path))
    assert "TMPDIR" in failure(process, BEYOND_MEMORY)


@pytest.mark.parametrize("writing", [["-i"], ["--output-file", "a.yaml"], ["--output-file", "new.yaml"]])
def test_a_full_disk_under_files(tmp_path, writing):
    before = snapshot(lay(tmp_path, {"a.yaml": config_map("a"), "b.yaml": LARGE}))
    process = start("-e", LABEL, "-f", "a.yaml", "-f", "b.yaml", *writing, cwd=tmp_path, preexec_fn=small_disk)
    assert "no file was changed" in failure(process)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(("mode", "left"), [("w", ""), ("a", "before\n")])
def test_a_full_disk_under_stdout_leaves_no_half_stream(tmp_path, mode, left):
    path = lay(tmp_path, {"out": "before\n"}) / "out"
    with open(path, mode) as out:
        assert "cannot write the output" in failure(start("-e", NOTHING, stdout=out, preexec_fn=small_disk), LARGE)
    assert path.read_text() == left


@linux
def test_a_full_device():
    assert "No space left" in failure(start("-e", NOTHING, "--output-file", "/dev/full"), LARGE)
    assert stat.S_ISCHR(os.stat("/dev/full").st_mode)


def test_a_missing_directory_and_a_dangling_link(tmp_path):
    assert "create its directory" in failure(start("-e", NOTHING, "--output-file", tmp_path / "no/out.yaml"), LARGE)
    (tmp_path / "a.yaml").symlink_to("gone")
    assert "a.yaml: No such file" in failure(start("-e", NOTHING, "-f", tmp_path, "-i"))


def obey_permissions():
    """Run in the child: root gives up its rights to pass over file modes and owners."""
    drop_from_bounding_set = 24
    if os.geteuid() != 0:
        return
    for capability in range(4):
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0) == 0


@pytest.mark.parametrize(("name", "mode"), [("sub/b.yaml", 0o444), ("sub", 0o555), ("sub/b.yaml", 0), ("sub", 0)])
def test_missing_rights(tmp_path, name, mode):
    before = snapshot(lay(tmp_path, {"a.yaml": config_map("a"), "sub/b.yaml": config_map("b")}))
    (tmp_path / name).chmod(mode)
    assert "Permission denied" in failure(start("-e", LABEL, "-f", tmp_path, "-i", preexec_fn=obey_permissions))
    (tmp_path / name).chmod(0o700)
    assert snapshot(tmp_path) == before


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file to another group")
def test_a_group_that_cannot_be_kept_gains_nothing(tmp_path):
    path = lay(tmp_path, {"a.yaml": config_map("a")}) / "a.yaml"
    os.chown(path, 0, 5678)
    path.chmod(0o640)
    subprocess.run([POSTRENDER, "-e", LABEL, "-f", path, "-i"], check=True, preexec_fn=obey_permissions)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_while_a_private_file_is_staged(tmp_path, number):
    lay(tmp_path, {"out.yaml": "old"})
    with start(
        *("-e", LABEL, "--output-file", tmp_path / "out.yaml"), preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        process.stdin.write(LARGE * 3)
        process.stdin.flush()
        (staged,) = wait_for(lambda: list(tmp_path.glob(".postrender-*")))
        assert stat.S_IMODE(staged.stat().st_mode) == 0o600
        process.send_signal(number)
        process.wait(60)
        assert "interrupted" in failure(process, status=128 + number)
    assert snapshot(tmp_path) == {"out.yaml": b"old"}


def signalled_at(function, *arguments, status):
    """Runs the command, which sends itself SIGTERM after each call of a function of `os`."""
    program = (
        f"import os; real = os.{function}\n"
        f"os.{function} = lambda *given: (real(*given), os.kill(os.getpid(), 15))[0]\n"
        "from postrender.cli.main import main; main()"
    )
    return call(sys.executable, "-c", program, *arguments, status=status)


def test_a_signal_before_the_renames_changes_nothing_and_one_during_them_comes_too_late(tmp_path):
    before = snapshot(lay(tmp_path, {f"{name}.yaml": config_map(name) for name in "abc"}))
    signalled_at("fsync", "-e", LABEL, "-f", tmp_path, "-i", status=143)
    assert snapshot(tmp_path) == before
    signalled_at("replace", "-e", LABEL, "-f", tmp_path, "-i", status=0)
    assert [b"team: net" in content for content in snapshot(tmp_path).values()] == [True] * 3


def test_a_signal_does_not_cut_the_output_short(tmp_path):
    lay(tmp_path, {"a.yaml": LARGE * 10})
    assert signalled_at("write", "-e", NOTHING, "-f", tmp_path, status=0).stdout.encode() == LARGE * 10


def test_a_signal_ends_a_run_whose_reader_is_stuck(tmp_path):
    with start("-e", NOTHING, "-f", lay(tmp_path, {"a.yaml": LARGE * 10})) as process:
        process.stdout.read(1)
        process.terminate()
        assert process.wait(60) == 143


@linux
def test_the_spool_is_private_and_has_no_name(tmp_path):
    with start("-e", NOTHING, env=environment(TMPDIR=tmp_path)) as process:
        process.stdin.write(LARGE * 200)
        process.stdin.flush()
        descriptors = Path(f"/proc/{process.pid}/fd")
        spools = wait_for(lambda: [path for path in descriptors.iterdir() if str(tmp_path) in os.path.realpath(path)])
        assert {stat.S_IMODE(spool.stat().st_mode) for spool in spools} == {0o600}
        assert not list(tmp_path.iterdir())
        process.terminate()
        failure(process, status=143)


@pytest.mark.parametrize("flags", [[], ["--stream"]])
def test_a_reader_that_closes_the_pipe(tmp_path, flags):
    with start("-e", NOTHING, "-f", lay(tmp_path, {"a.yaml": LARGE * 10}), *flags) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert process.stderr.read() == b"postrender: the reader closed the pipe before the output was complete\n"
    assert process.returncode == 1


def test_a_closed_stdout_does_not_send_manifests_to_the_log(tmp_path):
    process = start("-e", NOTHING, "--log-file", tmp_path / "log", preexec_fn=lambda: os.close(1))
    assert failure(process, LARGE) == (tmp_path / "log").read_text()


@pytest.mark.parametrize("has_links", [True, False])
def test_a_failed_rename_puts_the_other_files_back(tmp_path, monkeypatch, has_links):
    def no_link(*paths):
        raise OSError(errno.EPERM, "as on a file system without links")

    if not has_links:
        monkeypatch.setattr(os, "link", no_link)
    lay(tmp_path, {"a": "old", "z": "old"})
    (tmp_path / "a").chmod(0o640)
    with closing(Replacement()) as replacement:
        for name in ("a", "new", "z"):
            replacement.stage(str(tmp_path / name), [b"new"])
        (tmp_path / "z").unlink()
        (tmp_path / "z").mkdir()
        with pytest.raises(Error, match="no file was changed"):
            replacement.commit()
    assert snapshot(tmp_path) == {"a": b"old"}
    assert stat.S_IMODE((tmp_path / "a").stat().st_mode) == 0o640


@linux
@pytest.mark.parametrize("writing", [[], ["-i"], ["--output-file", "out"]])
def test_memory_follows_the_largest_document(tmp_path, writing):
    lay(tmp_path, {"a.yaml": config_map("a").encode() + LARGE * 800})
    program = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    step = f"{{{LABEL}, match: {{name: a}}}}"
    done = call(sys.executable, "-c", program, POSTRENDER, "-e", step, "-f", "a.yaml", *writing, cwd=tmp_path)
    assert int(done.stdout) < 70_000  # in kB; the file has 80,000
