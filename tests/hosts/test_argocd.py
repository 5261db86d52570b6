"""Runs the plugin's commands as Argo CD's sidecar would. No Argo CD is run."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from support import call, postrender, read, tool
from workbench import CHART, EXAMPLES, LABEL, by_name, chart, config_map, home, lay

ARGO = {
    "ARGOCD_APP_NAME": "team_net",
    "ARGOCD_APP_NAMESPACE": "network",
    "ARGOCD_APP_REVISION": "abc",
    "KUBE_VERSION": "1.31.2",
    "KUBE_API_VERSIONS": "v1,example.com/v1/Thing",
}


@pytest.fixture(scope="module")
def printed():
    return read(postrender("setup", "argocd").stdout)


@pytest.fixture(params=["helm3", "helm4"])
def sidecar(request, printed, tmp_path):
    def run(directory, status=0, **variables):
        env, spec = home(tmp_path, request.param, **ARGO, **variables), printed[0]["spec"]
        call(*spec["init"]["command"], *spec["init"]["args"], env=env, cwd=directory)
        return call(*spec["generate"]["command"], *spec["generate"]["args"], env=env, cwd=directory, status=status)

    return run


def test_the_example_application(sidecar):
    (application,) = read((EXAMPLES / "argocd/application.yaml").read_text())
    source = application["spec"]["source"]
    variables = {f"ARGOCD_ENV_{entry['name']}": entry["value"] for entry in source["plugin"]["env"]}
    found = by_name(read(sidecar(EXAMPLES.parent / source["path"], **variables).stdout))
    (container,) = found["Deployment/net-operator"]["spec"]["template"]["spec"]["containers"]
    assert container["args"] == ["--taint-nodes=false", "--log-level=debug"]
    assert found["Deployment/net-operator"]["metadata"]["namespace"] == "network"
    assert "Job/net-migrate" in found


def test_the_cluster_and_the_settings_reach_the_chart(sidecar, tmp_path):
    facts = '{{ .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has "example.com/v1/Thing" }} {{ .Values.a }}'
    directory = chart(tmp_path, a=config_map("{{ .Release.Name }}", facts))
    profile = f"steps: [{{{LABEL}, match: {{namespace: network}}}}]"
    lay(directory, {"postrender.yaml": profile, "one.yaml": "a: first", "two $x.yaml": "a: second"})
    done = sidecar(directory, ARGOCD_ENV_HELM_VALUE_FILES="one.yaml,two $x.yaml", ARGOCD_ENV_HELM_RELEASE_NAME="other")
    (data,) = read(done.stdout)
    assert data["metadata"] == {"name": "other", "labels": {"team": "net"}}
    assert data["data"]["key"].removeprefix("v") == "1.31.2 true second"


def test_a_failing_chart_fails_the_command(sidecar, tmp_path):
    directory = lay(chart(tmp_path, a=config_map("a"), b='{{ fail "no way" }}'), {"postrender.yaml": "steps: []"})
    done = sidecar(directory, status=1)
    assert "no way" in done.stderr and not done.stdout


def test_a_missing_profile_fails_the_command(sidecar):
    done = sidecar(CHART, status=2)
    assert "postrender.yaml" in done.stderr and not done.stdout


def test_locked_dependencies_are_fetched(sidecar, tmp_path):
    env, served = home(tmp_path, "helm3"), tmp_path / "served"
    call("helm", "package", CHART, "--destination", served, env=env)
    call("helm", "repo", "index", served, env=env)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            needs = (
                f"dependencies: [{{name: net, version: 1.0.0, repository: 'http://127.0.0.1:{server.server_port}'}}]"
            )
            files = {"Chart.yaml": f"apiVersion: v2\nname: top\nversion: 1.0.0\n{needs}\n", "p.yaml": "steps: []"}
            directory = lay(tmp_path / "top", files)
            call("helm", "dependency", "update", directory, env=env)
            shutil.rmtree(directory / "charts")
            assert "net-operator" in sidecar(directory, ARGOCD_ENV_POSTRENDER_PROFILE="p.yaml").stdout
        finally:
            server.shutdown()


def test_the_sidecar_patch_adds_to_the_repo_server(tmp_path):
    server = (
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: argocd-repo-server}\nspec: {template: {spec: "
        "{containers: [{name: server, image: argocd}], volumes: [{name: var-files}, {name: plugins}]}}}\n"
    )
    lay(tmp_path, {"server.yaml": server, "sidecar.yaml": postrender("setup", "argocd").stdout.split("---\n")[1]})
    command = ["patch", "--local", "-f", "server.yaml", "--patch-file", "sidecar.yaml", "-o", "yaml"]
    (patched,) = read(call(tool("kubectl"), *command, env=home(tmp_path), cwd=tmp_path).stdout)
    pod = patched["spec"]["template"]["spec"]
    containers = {container["name"]: container for container in pod["containers"]}
    assert set(containers) == {"server", "postrender"}
    assert {mount["name"] for mount in containers["postrender"]["volumeMounts"]} == {v["name"] for v in pod["volumes"]}
