"""Help, completion, the quick start, and what differs on a terminal."""

import os
import re
import subprocess

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import POSTRENDER, ROOT, call, environment, postrender
from terminal import with_terminal

from postrender.cli import command_group, progress
from postrender.cli.arguments import quick_parse
from postrender.cli.cli_options import FILTER_OPTIONS
from postrender.engine.document import Document

DEMO = ["-p", ROOT / "examples/demo/profile.yaml", "-f", ROOT / "examples/demo/chart.yaml"]
FLAGS = [flag for option in FILTER_OPTIONS for flag in option.flags]
VALUES = ["x", "", "-", "--", "a=b", "diff", "-h", "-px", "-vi", "--prof", "--version"]


def on_terminal(stream, *args, **env):
    """Runs with one stream on a terminal. Gives what appeared there, and the finished process."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    settings = {"env": environment(**{"TERM": "xterm", **env}), "timeout": 60}
    return with_terminal(lambda end: subprocess.run([POSTRENDER, *args], **settings, **{**pipes, stream: end}))


@pytest.mark.parametrize("command", [[], *([name] for name in command_group.COMMANDS)], ids=str)
def test_help_begins_with_examples(command):
    assert re.match(r"Examples:\n  .*postrender", postrender(*command, "--help").stdout)


def test_the_manual_has_every_option():
    page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    for own_page in re.findall(r"^\| \[`postrender .*?`\]\(([\w-]+\.md)", page, re.MULTILINE):
        page += (ROOT / "docs" / own_page).read_text(encoding="utf-8")
    context = click.Context(command_group.postrender)
    for command in [
        command_group.postrender,
        *(command_group.postrender.get_command(context, n) for n in command_group.COMMANDS),
    ]:
        for flag in [flag for option in command.params if isinstance(option, click.Option) for flag in option.opts]:
            assert re.search(rf"`{flag}[` ]", page), f"{command.name} {flag}"


@given(st.lists(st.sampled_from([*FLAGS, *VALUES, *(f"{flag}={v}" for flag in FLAGS for v in ("", "=a"))]), max_size=3))
def test_the_quick_start_reads_a_call_as_click_does(words):
    for start in ([], ["-p", "first", "-n", "first"]):
        if quick := quick_parse(start + words):
            context = command_group.postrender.make_context("postrender", start + words)
            assert {option.name: getattr(quick, option.name) for option in FILTER_OPTIONS} == context.params


@pytest.mark.parametrize("option", FILTER_OPTIONS, ids=lambda option: option.name)
def test_the_quick_start_takes_every_option(option):
    for flag in option.flags:
        words = [flag, "-x"] * 2 if option.metavar else [flag]
        wanted = command_group.postrender.make_context("postrender", list(words)).params[option.name]
        assert getattr(quick_parse(words), option.name) == wanted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("di", ["diff"]),
        ("--in", ["--in-place"]),
        ("diff --format j", ["json"]),
        ("-p daemon", ["daemonsets-tolerate-all", "daemon.yaml"]),
        ("diff --profile remove-c", ["remove-critical-pod"]),
        ("explain tol", ["tolerations"]),
        ("explain webhook-d", ["webhook-deadlock"]),
        ("nonsense --ver", ["--verbose", "--version"]),
    ],
)
def test_bash_completes(typed, offered, tmp_path):
    (tmp_path / "daemon.yaml").touch()
    script = f"""
        eval "$(_POSTRENDER_COMPLETE=bash_source postrender)"
        COMP_WORDS=(postrender {typed}) COMP_CWORD={len(typed.split())}
        _postrender_completion postrender
        echo "${{COMPREPLY[@]}}"
    """
    assert call("bash", "-c", script, cwd=tmp_path).stdout.split() == offered


@pytest.mark.parametrize("option", ["-f", "-p", "--output-file"])
def test_paths_are_left_to_the_shell(option):
    env = environment(_POSTRENDER_COMPLETE="bash_complete", COMP_WORDS=f"postrender {option} ./pr", COMP_CWORD=2)
    assert postrender(env=env).stdout == "file,./pr\n"


@pytest.mark.parametrize("command", [[], ["diff"], ["check"]], ids=str)
def test_a_terminal_on_stdin_gets_a_hint(command):
    _, done = on_terminal("stdin", *command, "-p", "remove-critical-pod")
    assert done.returncode == 2 and b"stdin is a terminal" in done.stderr and b"-f" in done.stderr


def test_diff_is_coloured_on_a_terminal_only():
    seen, done = on_terminal("stdout", "diff", *DEMO)
    assert done.returncode == 0, done.stderr
    assert "\x1b[32m+    team: network\x1b[0m" in seen and "\x1b[31m-" in seen
    plain = postrender("diff", *DEMO).stdout
    assert re.sub("\x1b\\[[0-9]+m|\r", "", seen) == plain
    for env in ({"NO_COLOR": "1"}, {"TERM": "dumb"}):
        seen, done = on_terminal("stdout", "diff", *DEMO, **env)
        assert seen.replace("\r", "") == plain, done.stderr


def test_progress_counts_files_and_leaves_a_clean_line(monkeypatch, capfd):
    clock = iter(range(100))
    monkeypatch.setattr(progress.time, "monotonic", lambda: next(clock))
    documents = [Document(b"", b"", file) for file in ("a", "b")]
    assert list(progress.Progress(["a", "b"]).track(list, documents)) == documents
    counts = [f"{read} of 2 files read, {done} done" for read, done in ((1, 0), (2, 0), (2, 1), (2, 2))]
    assert capfd.readouterr().err.split("\r") == [*counts, " " * len(counts[-1]), ""]


def test_progress_appears_on_a_terminal_only(tmp_path):
    """The second file is a pipe that stays empty for a while, which makes the run a long one."""
    os.mkfifo(tmp_path / "slow.yaml")
    args = [*DEMO, "-f", tmp_path / "slow.yaml"]

    def slowly(run):
        with subprocess.Popen(["sh", "-c", "exec > slow.yaml; sleep 0.6; echo '# nothing'"], cwd=tmp_path) as writer:
            try:
                return run()
            finally:
                writer.kill()  # it would wait for ever for a run that failed early

    assert "2 of 2 files read" in slowly(lambda: on_terminal("stderr", *args))[0]
    assert slowly(lambda: postrender(*args)).stderr == ""
