"""Runs the plugin's commands as Argo CD's plugin server would. test_argocd_sync.py has the real one."""

import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from support import call, postrender, read, tool
from workbench import EXAMPLES, LABEL, by_name, chart, config_map, home, lay

ARGO = {
    "ARGOCD_APP_NAME": "team_net",
    "ARGOCD_APP_NAMESPACE": "network",
    "ARGOCD_APP_PARAMETERS": "null",
    "KUBE_VERSION": "1.31.2",
    "KUBE_API_VERSIONS": "v1,example.com/v1/Thing",
}
both = pytest.mark.parametrize("helm", ["helm3", "helm4"])


@pytest.fixture
def checkout(tmp_path):
    """Where the plugin server would unpack the repository."""
    return tmp_path / "_cmp_server/request"


@pytest.fixture
def net(checkout):
    """A chart whose ConfigMap shows the value `a`."""
    return lay(chart(checkout, a=config_map("a", "{{ .Values.a | quote }}")), {"postrender.yaml": "steps: []"})


@pytest.fixture
def sidecar(checkout, tmp_path):
    """Runs init, and generate if that succeeds. `own` is the sidecar's environment."""
    spec = read(postrender("setup", "argocd").stdout)[0]["spec"]

    def run(directory, status=0, helm="helm3", own=(), **settings):
        env = home(tmp_path, helm, **ARGO, ARGOCD_APP_SOURCE_PATH=os.path.relpath(directory, checkout))
        env |= {f"ARGOCD_ENV_{name}": str(value) for name, value in settings.items()} | dict(own)
        for phase in ("init", "generate"):
            done = call(*spec[phase]["command"], *spec[phase]["args"], env=env, cwd=directory, status=None)
            if done.returncode:
                assert not done.stdout
                break
        assert done.returncode == status, done.stderr
        return done

    return run


def shown(done):
    return read(done.stdout)[0]["data"]["key"]


@both
def test_the_example_application(sidecar, checkout, helm):
    (application,) = read((EXAMPLES / "argocd/application.yaml").read_text())
    source = application["spec"]["source"]
    variables = {entry["name"]: entry["value"] for entry in source["plugin"]["env"]}
    shutil.copytree(EXAMPLES / "helm", checkout / "examples/helm")
    found = by_name(read(sidecar(checkout / source["path"], helm=helm, **variables).stdout))
    (container,) = found["Deployment/net-operator"]["spec"]["template"]["spec"]["containers"]
    assert container["args"] == ["--taint-nodes=false", "--log-level=debug"]
    assert found["Deployment/net-operator"]["metadata"]["namespace"] == "network"
    assert "Job/net-migrate" in found


@both
def test_the_cluster_and_the_settings_reach_the_chart(sidecar, checkout, helm):
    facts = '{{ .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has "example.com/v1/Thing" }} {{ .Values.a }}'
    directory = chart(checkout, a=config_map("{{ .Release.Name }}", facts))
    profile = f"steps: [{{{LABEL}, match: {{namespace: network}}}}]"
    lay(directory, {"postrender.yaml": profile, "one.yaml": "a: first", "two $x.yaml": "a: second"})
    done = sidecar(directory, helm=helm, HELM_VALUE_FILES="one.yaml,two $x.yaml", HELM_RELEASE_NAME="other")
    (data,) = read(done.stdout)
    assert data["metadata"] == {"name": "other", "labels": {"team": "net"}}
    assert data["data"]["key"].removeprefix("v") == "1.31.2 true second"


@both
def test_a_failing_chart_fails_the_command(sidecar, checkout, helm):
    directory = lay(chart(checkout, a=config_map("a"), b='{{ fail "no way" }}'), {"postrender.yaml": "steps: []"})
    done = sidecar(directory, helm=helm, status=1)
    assert "no way" in done.stderr and not done.stdout


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"POSTRENDER_PROFILE": "absent.yaml"}, "cannot read absent.yaml"),
        ({"POSTRENDER_PROFILE": "--stream"}, "no built-in profile or file '--stream'"),
        ({"POSTRENDER_PROFILE": "remove-criticl-pod"}, "did you mean 'remove-critical-pod'"),
        ({"POSTRENDER_PROFILE": "postrender.yaml, ../../p.yaml"}, "outside the repository"),
        ({"POSTRENDER_VARS_FILES": "/../v.yaml"}, "outside the repository"),
        ({"HELM_VALUE_FILES": "../../*/*.yaml"}, "outside the repository"),
        ({"HELM_VALUE_FILES": "env/*.yaml"}, "no file matches"),
        ({"POSTRENDER_PROFILES": "a.yaml"}, "did you mean 'POSTRENDER_PROFILE'"),
        ({"HELM_VALUES_FILES": "a.yaml"}, "did you mean 'HELM_VALUE_FILES'"),
        ({"own": {"ARGOCD_APP_PARAMETERS": '[{"name":"a","string":"b"}]'}}, "takes no parameters"),
    ],
)
def test_a_wrong_setting_is_refused(sidecar, net, settings, words):
    assert words in sidecar(net, status=2, **settings).stderr


def test_a_release_name_is_no_option(sidecar, net):
    assert 'release name "--debug"' in sidecar(net, status=1, HELM_RELEASE_NAME="--debug").stderr


@both
def test_a_comma_in_a_path_starts_no_other_path(sidecar, net, helm):
    lay(net, {'x,"y/values.yaml': "a: by glob", "one, two.yaml": "a: quoted"})
    assert shown(sidecar(net, helm=helm, HELM_VALUE_FILES="x*/values.yaml")) == "by glob"
    assert shown(sidecar(net, helm=helm, HELM_VALUE_FILES='x*/values.yaml\n"one, two.yaml"\n')) == "quoted"


def test_the_root_is_known_where_only_a_part_of_the_repository_is_sent(sidecar, net, checkout):
    lay(checkout, {"values.yaml": "a: found"})
    source = {"ARGOCD_APP_SOURCE_PATH": "teams/net/chart"}
    assert shown(sidecar(net, own=source, HELM_VALUE_FILES="/teams/net/values.yaml")) == "found"
    assert "outside the repository" in sidecar(net, 2, own=source, HELM_VALUE_FILES="/values.yaml").stderr


def test_the_sidecars_profile_is_the_default(sidecar, net, tmp_path):
    lay(tmp_path, {"own/profile.yaml": "vars: {a: x}\nsteps: [{fields: {set: {data.key: '${{ vars.a }}'}}}]"})
    own = {"POSTRENDER_PROFILE": str(tmp_path / "own/profile.yaml")}
    assert shown(sidecar(net, own=own, POSTRENDER_VAR_a="1.10")) == "1.10"


def test_a_charts_link_cannot_lead_out(sidecar, net, tmp_path):
    (net / "templates/b.yaml").symlink_to(lay(tmp_path, {"b.yaml": config_map("b")}) / "b.yaml")
    assert "templates/b.yaml leads outside the repository" in sidecar(net, status=2).stderr


@pytest.fixture
def served(tmp_path):
    """The URL of a chart repository with versions 1.0.0 and 1.1.0 of `part`, and the paths that were asked for."""
    directory, requests = tmp_path / "served", []
    for version in ("1.0.0", "1.1.0"):
        call(
            "helm",
            "package",
            part(tmp_path / "part", version),
            "-d",
            directory / "missing",
            env=home(tmp_path, "helm3"),
        )
    call("helm", "repo", "index", directory / "missing", env=home(tmp_path, "helm3"))

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=directory)) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/missing", requests
        server.shutdown()


def part(directory, version="1.0.0"):
    """A chart whose ConfigMap shows its version."""
    metadata = f"apiVersion: v2\nname: {directory.name}\nversion: {version}\n"
    return lay(directory, {"Chart.yaml": metadata, "templates/a.yaml": config_map("{{ .Chart.Name }}", version)})


def depend(directory, *dependencies, file="Chart.yaml"):
    entries = ", ".join(
        f"{{name: {name}, version: '{version}', repository: '{url}'}}" for name, version, url in dependencies
    )
    heading = "apiVersion: v2\nname: net\nversion: 1.0.0\n" if file == "Chart.yaml" else ""
    lay(directory, {file: f"{heading}dependencies: [{entries}]\n"})


def versions(done):
    return {
        data["metadata"]["name"]: data["data"]["key"] for data in read(done.stdout) if data["metadata"]["name"] != "a"
    }


@both
def test_only_missing_dependencies_are_fetched_at_their_locked_versions(sidecar, net, checkout, served, helm):
    url, requests = served
    part(net / "charts/private")
    part(checkout / "local")
    others = [("private", "1.0.0", url.replace("missing", "private")), ("local", "1.0.0", "file://../local")]
    depend(net, ("part", "1.x", url), *others)
    depend(net, ("part", "1.0.0", url), *others, file="Chart.lock")
    assert versions(sidecar(net, helm=helm)) == {"part": "1.0.0", "private": "1.0.0", "local": "1.0.0"}
    assert not [path for path in requests if "private" in path]


def test_without_a_lock_the_newest_version_is_fetched_and_a_committed_one_never(sidecar, net, served):
    url, requests = served
    depend(net, ("part", "1.x", url))
    assert versions(sidecar(net)) == {"part": "1.1.0"}
    requests.clear()
    assert versions(sidecar(net)) == {"part": "1.1.0"}
    assert not requests


def test_a_committed_archive_with_a_longer_name_hides_no_missing_dependency(sidecar, net, served, tmp_path):
    url, _ = served
    call("helm", "package", part(tmp_path / "part-two"), "-d", net / "charts", env=home(tmp_path, "helm3"))
    depend(net, ("part", "1.1.0", url), ("part-two", "1.0.0", url))
    assert versions(sidecar(net)) == {"part": "1.1.0", "part-two": "1.0.0"}


def test_a_stale_lock_is_refused(sidecar, net, served):
    url, _ = served
    depend(net, ("part", "1.1.0", url))
    for locked in (("other", "1.1.0", url), ("part", "1.0.0", url)):
        depend(net, locked, file="Chart.lock")
        assert "Chart.lock: it is out of date" in sidecar(net, status=1).stderr


def test_a_dependency_cannot_be_a_directory_outside(sidecar, net, tmp_path):
    depend(net, ("part", "1.0.0", f"file://{part(tmp_path / 'part')}"))
    assert "outside the repository" in sidecar(net, status=2).stderr


def test_the_sidecar_patch_adds_to_the_repo_server(tmp_path):
    server = (
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: argocd-repo-server}\nspec: {template: {spec: "
        "{containers: [{name: argocd-repo-server, image: argocd}], volumes: [{name: var-files}, {name: plugins}]}}}\n"
    )
    lay(tmp_path, {"server.yaml": server, "sidecar.yaml": postrender("setup", "argocd").stdout.split("---\n")[1]})
    command = ["patch", "--local", "-f", "server.yaml", "--patch-file", "sidecar.yaml", "-o", "yaml"]
    (patched,) = read(call(tool("kubectl"), *command, env=home(tmp_path), cwd=tmp_path).stdout)
    pod = patched["spec"]["template"]["spec"]
    containers = {container["name"]: container for container in pod["containers"]}
    assert set(containers) == {"argocd-repo-server", "postrender"}
    assert {mount["name"] for mount in containers["postrender"]["volumeMounts"]} == {v["name"] for v in pod["volumes"]}
    annotations = patched["spec"]["template"]["metadata"]["annotations"]
    assert annotations == {"kubectl.kubernetes.io/default-container": "argocd-repo-server"}
