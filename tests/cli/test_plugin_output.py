"""What a plugin prints or raises, seen from outside a real process."""

import json
import os
import subprocess

import pytest
from support import POSTRENDER, call, environment, postrender

from postrender.engine import parallel

PLUGIN = '''
import os
import subprocess
import sys

from postrender.api import Transform


def make_noise(when):
    print(f"noise: print {when}")
    print(f"noise: original {when}", file=sys.__stdout__, flush=True)
    os.write(1, f"noise: write {when}\\n".encode())
    subprocess.run(["echo", f"noise: subprocess {when}"], check=True)


make_noise("import")
PARENT = os.getpid()
if os.environ.get("FAIL_AT") == "import":
    raise KeyError("at import")


class Noisy(Transform):
    """Print in every way."""

    def apply(self, resource):
        make_noise("parent" if os.getpid() == PARENT else "child")
        if os.environ.get("FAIL_AT") == resource.name:
            raise KeyError(resource.name.upper())
        resource.data["immutable"] = True
        return True
'''
STEP = "test/noisy: {}"
WAYS = ("print", "original", "write", "subprocess")


def config_map(name, size=1):
    return f"---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\ndata:\n  a: {'x' * size}\n"


SMALL = config_map("first")
EDITED = SMALL + "immutable: true\n"
LARGE = [config_map("first", 600_000), config_map("second", 500_000), config_map("last", 600_000)]


@pytest.fixture
def env(tmp_path):
    (tmp_path / "noisy.py").write_text(PLUGIN)
    info = tmp_path / "noisy-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: noisy\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[postrender.transforms]\ntest/noisy = noisy:Noisy\n")
    return environment(PYTHONPATH=tmp_path)


def noise(*moments):
    return [f"noise: {way} {when}" for when in moments for way in WAYS]


@pytest.mark.parametrize(
    "options", [[], ["--stream"], ["-nshop"], ["--output-file", "/dev/stdout"], ["--output-file", "link"]], ids=str
)
def test_what_a_plugin_prints_goes_to_stderr(env, options, tmp_path):
    (tmp_path / "link").symlink_to("/dev/stdout")
    done = postrender("-e", STEP, *options, stdin=SMALL, env=env, cwd=tmp_path, process=True)
    assert done.stdout == EDITED
    assert done.stderr.splitlines() == noise("import", "parent")


@pytest.mark.slow
@pytest.mark.skipif(not parallel.is_possible(), reason="needs two cores")
def test_so_does_what_it_prints_in_the_forked_child(env):
    done = postrender("-e", STEP, stdin="".join(LARGE), env=env, process=True)
    assert done.stdout == "".join(document + "immutable: true\n" for document in LARGE)
    assert [line for line in noise("import", "parent", "child") if line not in done.stderr] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [["diff", "--format=json", "-e", STEP], ["check", "--format=json", "-e", STEP], ["schema"]], ids=str
)
def test_the_json_of_other_commands_stays_valid(env, command):
    done = postrender(*command, stdin=SMALL, env=env, process=True)
    assert isinstance(json.loads(done.stdout), dict | list)
    assert done.stderr.splitlines()[: len(WAYS)] == noise("import")


def test_a_closed_stderr_does_not_send_prints_to_stdout(env, tmp_path):
    only_print = PLUGIN.replace('    print(f"noise: original', '    return\n    print(f"noise: original')
    (tmp_path / "noisy.py").write_text(only_print)
    assert call("sh", "-c", '"$@" 2>&-', "sh", POSTRENDER, "-e", STEP, stdin=SMALL, env=env).stdout == EDITED


def test_the_log_can_still_be_stdout():
    done = postrender("diff", "--log-file", "/dev/stdout", process=True, status=2)
    assert done.stdout == done.stderr != ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fail_at", "status", "function"), [("import", 2, "<module>"), ("first", 1, "apply"), ("last", 1, "apply")]
)
def test_an_exception_shows_its_traceback_only_when_debugging(env, fail_at, status, function):
    """With two cores, the last document is the forked child's."""
    env = {**env, "FAIL_AT": fail_at}
    plain = postrender("-e", STEP, stdin="".join(LARGE), env=env, process=True, status=status)
    assert plain.stdout == ""
    assert "KeyError" in plain.stderr and "POSTRENDER_DEBUG=1" in plain.stderr
    assert fail_at.upper() not in plain.stderr

    debugged = subprocess.run(
        [POSTRENDER, "-e", STEP],
        input="".join(LARGE),
        env={**env, "POSTRENDER_DEBUG": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (debugged.returncode, debugged.stdout) == (status, "")
    assert debugged.stderr.count("Traceback") == 1
    assert f"{os.sep}noisy.py" in debugged.stderr and f"in {function}" in debugged.stderr
