import os
import subprocess
import sys

import pytest
from cases import changed_lines
from support import POSTRENDER, call, postrender, read, tool
from terminal import with_terminal
from workbench import CHART, EXAMPLES, LABEL, PROFILE, by_name, chart, config_map, home, lay, snapshot

MISS = "--step=args: {container: operatr, set: [--a=1]}"
both = pytest.mark.parametrize("version", ["helm3", "helm4"])


def ready(directory, version, *tools):
    env = home(directory, version, *tools)
    postrender("setup", "helm", env=env)
    return env


def template(*arguments, chart=CHART):
    passed = [f"--post-renderer-args={word}" for word in arguments]
    return ["helm", "template", "net", str(chart), "--post-renderer", "postrender", *passed]


def test_helm_3_gives_a_diff_of_one_line(tmp_path):
    env = home(tmp_path, "helm3")
    before = call("helm", "template", "net", CHART, env=env).stdout
    after = call(*template(f"--profile={PROFILE}"), env=env).stdout
    assert changed_lines(before, after) == [
        "-            - --taint-nodes=true  # the chart has no value for this",
        "+            - --taint-nodes=false  # the chart has no value for this",
    ]


@both
@pytest.mark.parametrize(
    "step",
    [
        LABEL,
        "patch: {merge: {metadata: {annotations: null, labels: {team: net}}}}",
        "add: {resources: [{apiVersion: apps/v1, kind: Deployment,"
        " metadata: {name: net-operator, namespace: default, labels: {team: net}}}]}",
    ],
)
def test_show_only_keeps_working(tmp_path, version, step):
    done = call(*template(f"--step={step}"), "--show-only", "templates/operator.yaml", env=ready(tmp_path, version))
    (deployment,) = read(done.stdout)
    assert deployment["metadata"]["labels"] == {"team": "net"}
    assert "postrender" not in done.stdout


@both
def test_only_helm_4_sends_hooks(tmp_path, version):
    job = by_name(read(call(*template(f"--step={LABEL}"), env=ready(tmp_path, version)).stdout))["Job/net-migrate"]
    assert ("labels" in job["metadata"]) == (version == "helm4")
    assert job["metadata"]["annotations"] == {"helm.sh/hook": "pre-upgrade"}


@both
def test_the_reason_of_a_failure_reaches_a_pipe_once(tmp_path, version):
    done = call(*template(MISS), env=ready(tmp_path, version), status=1)
    assert done.stderr.count("nearest: container 'operator'") == 1
    assert not done.stdout


def test_a_warning_gets_past_helm_4(tmp_path):
    done = call(*template("--step={args: {container: x, set: [--a]}, onError: warn}"), env=ready(tmp_path, "helm4"))
    assert "postrender: warning:" in done.stderr
    assert len(read(done.stdout)) == 2


@pytest.mark.parametrize("mode", ["w", "a"])
def test_helm_4_does_not_overwrite_the_reason_in_a_file(tmp_path, mode):
    with open(tmp_path / "errors", mode) as errors:
        subprocess.run(template(MISS), stderr=errors, env=ready(tmp_path, "helm4"))
    text = (tmp_path / "errors").read_text()
    assert "postrender: -e: step 1 (args) matched no resource" in text
    assert "Error: error while running post render" in text


@pytest.mark.parametrize("stderr", ["the terminal", "a socket"])
def test_the_reason_reaches_a_terminal_once(tmp_path, stderr):
    """A socket cannot be opened through /proc, so that is the way of systems which have none."""
    launcher = (
        "import fcntl, os, socket, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); ends = socket.socketpair();"
        f"[end.set_inheritable(True) for end in ends]; os.dup2(ends[0].fileno() if {stderr == 'a socket'} else 0, 2);"
        "os.execvp('helm', sys.argv[1:])"
    )
    command = [sys.executable, "-c", launcher, *template(MISS)]
    settings = {"env": ready(tmp_path, "helm4"), "start_new_session": True, "timeout": 60}
    shown, _ = with_terminal(lambda end: subprocess.run(command, stdin=end, **settings))
    assert shown.count("nearest: container 'operator'") == 1


@pytest.mark.parametrize("argument", [MISS, "--no-such-option"])
def test_the_log_file_is_the_fallback(tmp_path, argument):
    env = ready(tmp_path, "helm4")
    call(*template(argument, f"--log-file={tmp_path}/flag.log"), env=env, status=1)
    call(*template(argument), env={**env, "POSTRENDER_LOG": f"{tmp_path}/env.log"}, status=1)
    assert (tmp_path / "flag.log").read_text() == (tmp_path / "env.log").read_text() != ""


def test_helm_4_accepts_an_empty_chart_and_one_that_is_dropped(tmp_path):
    env = ready(tmp_path, "helm4")
    assert not read(call(*template(f"--step={LABEL}", chart=chart(tmp_path)), env=env).stdout)
    assert not read(call(*template("--step={drop: {}, match: {kind: '*'}}"), env=env).stdout)


def test_helm_3_fails_where_it_would_skip_the_post_renderer(tmp_path):
    done = call(*template(f"--step={LABEL}"), "--output-dir", tmp_path / "out", env=home(tmp_path, "helm3"), status=1)
    assert "contains no resources" in done.stderr


def test_helm_4s_annotation_does_not_leak_through_an_alias(tmp_path):
    text = (
        "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: a\n  annotations: &shared\n    old: x\n"
        "spec:\n  template:\n    metadata:\n      annotations: *shared\n    spec:\n      containers: [{name: c}]\n"
    )
    command = template("--step=annotations: {set: {new: z}}", chart=chart(tmp_path, a=text))
    (deployment,) = read(call(*command, env=ready(tmp_path, "helm4")).stdout)
    assert deployment["metadata"]["annotations"] == {"old": "x", "new": "z"}
    assert deployment["spec"]["template"]["metadata"]["annotations"] == {"old": "x"}


@both
def test_an_added_resource_arrives(tmp_path, version):
    lay(tmp_path, {"new.yaml": config_map("new")})
    done = call(*template("--step=add: {file: new.yaml}"), env=ready(tmp_path, version), cwd=tmp_path)
    assert set(by_name(read(done.stdout))) == {"Deployment/net-operator", "Job/net-migrate", "ConfigMap/new"}


@both
def test_helmfile(tmp_path, version):
    env = ready(tmp_path, version)
    command = [tool("helmfile"), "--file", EXAMPLES / "helmfile" / "helmfile.yaml", "template", "--skip-deps"]
    assert "--taint-nodes=false" in call(*command, env=env).stdout
    release = f"releases: [{{name: a, chart: '{CHART}', postRenderer: postrender, postRendererArgs: ['{MISS}']}}]"
    command[2] = lay(tmp_path, {"helmfile.yaml": release}) / "helmfile.yaml"
    assert "nearest: container 'operator'" in call(*command, env=env, status=1).stderr


def test_setup_needs_no_path_and_bears_spaces(tmp_path):
    installed = lay(tmp_path / "my $tools", {"postrender": POSTRENDER.read_bytes()}) / "postrender"
    installed.chmod(0o755)
    env = home(tmp_path, HELM_PLUGINS=f"{tmp_path}/first one{os.pathsep}{tmp_path}/second", PATH=tool("helm4").parent)
    call(installed, "setup", "helm", env=env)
    assert (tmp_path / "first one/postrender/postrender").resolve() == installed
    assert "--taint-nodes=false" in call(*template(f"--profile={PROFILE}"), env=env).stdout


@pytest.mark.parametrize(
    "undo", [("helm", "plugin", "uninstall", "postrender"), (POSTRENDER, "setup", "helm", "--uninstall")]
)
def test_setup_can_be_repeated_and_undone(tmp_path, undo):
    env = ready(tmp_path, "helm4")
    first = snapshot(tmp_path)
    assert not call(sys.executable, "-m", "postrender", "setup", "helm", env=env).stderr
    assert snapshot(tmp_path) == first
    assert "postrenderer/v1" in call("helm", "plugin", "list", env=env).stdout
    call(*undo, env=env)
    assert not snapshot(tmp_path)
    assert POSTRENDER.exists()
    assert "not installed" in postrender("setup", "helm", "--uninstall", env=env).stdout


def test_setup_writes_nothing_for_helm_3(tmp_path):
    done = postrender("setup", "helm", env=home(tmp_path, "helm3"))
    assert "needs no plugin" in done.stdout and not done.stderr
    assert not list((tmp_path / "home").iterdir())


def test_setup_warns_where_both_versions_share_a_directory(tmp_path):
    assert "Helm 3" in postrender("setup", "helm", env=home(tmp_path, "helm4", "helm3")).stderr
    env = home(tmp_path, "helm3")
    assert "HELM_PLUGINS" in postrender("setup", "helm", env=env).stderr
    postrender("setup", "helm", "--uninstall", env=env)
    assert not call("helm", "plugin", "list", env=env).stderr


def test_setup_takes_an_old_plugin_as_a_sign_of_helm_3(tmp_path):
    lay(tmp_path, {"plugins/old/plugin.yaml": "name: old\nversion: 1.0.0\ncommand: 'true'\n"})
    env = home(tmp_path, "helm4", HELM_PLUGINS=tmp_path / "plugins")
    assert "old is a plugin in its format" in postrender("setup", "helm", env=env).stderr


def test_setup_leaves_a_plugin_that_it_did_not_write(tmp_path):
    lay(tmp_path, {"plugins/mine/plugin.yaml": "name: postrender\n"})
    env = home(tmp_path, "helm4", HELM_PLUGINS=tmp_path / "plugins")
    for flags in ([], ["--uninstall"]):
        assert "did not write" in postrender("setup", "helm", *flags, env=env, status=1).stderr
    assert list(snapshot(tmp_path)) == ["plugins/mine/plugin.yaml"]


def test_setup_without_helm(tmp_path):
    assert "no helm on PATH" in postrender("setup", "helm", env=home(tmp_path, PATH=tmp_path), status=1).stderr


def test_an_alias_between_the_items_of_a_list_is_explained_under_helm_4(tmp_path):
    items = """\
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: &shared {key: x}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: *shared}
"""
    env, directory = ready(tmp_path, "helm4"), chart(tmp_path, items=items)
    refusal = call(*template(f"--step={LABEL}", chart=directory), env=env, status=1).stderr
    assert "templates/items.yaml" in refusal and "Helm 4 splits a List" in refusal and "quote it" not in refusal
    # The advice works.
    edited = postrender("-e", LABEL, stdin=call("helm", "template", directory, env=env).stdout).stdout
    assert [item["metadata"]["labels"] for item in read(edited)[0]["items"]] == [{"team": "net"}] * 2
