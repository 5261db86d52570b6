"""Only a real --log-file names the log, whether or not the rest of the command line can be parsed."""

import shlex

import pytest
from support import environment, postrender

SECRET = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n"


@pytest.mark.parametrize(
    "line",
    [
        "--var flag=--log-file -f x",
        "--var=flag=--log-file -f x",
        "--var flag=--log-file x",
        "--var --log-file x",
        "-e --log-file=x",
        "-ve --log-file x",
        "-- --log-file x",
        "--log-file -f x",
        "diff --var flag=--log-file -f x",
        "diff --format --log-file x",
        "check --taint --log-file x",
    ],
)
def test_a_failed_run_creates_no_file_that_was_not_asked_for(line, tmp_path):
    assert postrender(*shlex.split(line), cwd=tmp_path, status=2).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "line",
    [
        "--log-file log",
        "--unknown --log-file=log",
        "--verbose=1 --log-file log",
        "'-p joined' --log-file log",
        "--log-file log -p",
        "--log-file log -i",
        "--log-file first --log-file log --unknown",
        "--var flag=--log-file --log-file log --unknown",
        "--log-file log diff",
        "diff --format unknown --log-file log",
        "check --taint a:b:c --log-file log",
    ],
)
def test_a_wrong_command_line_is_logged(line, tmp_path):
    done = postrender(*shlex.split(line), cwd=tmp_path, status=2)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"log": done.stderr}


def test_a_value_does_not_displace_the_log_of_the_environment(tmp_path):
    done = postrender("--var", "flag=--log-file", "x", env=environment(POSTRENDER_LOG="log"), cwd=tmp_path, status=2)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"log": done.stderr}


def test_a_value_may_look_like_an_option_joined_to_its_value(tmp_path):
    (tmp_path / "-p a.yaml").write_text(SECRET)
    done = postrender("diff", "-e", "labels: {set: {a: b}}", "-f", "-p a.yaml", cwd=tmp_path)
    assert "+    a: b" in done.stdout
