"""Real Applications, through Argo CD's controller, repo-server and plugin server, into the API server."""

import shutil
from pathlib import Path

import pytest
from argo_servers import APPLICATIONS, ArgoCD, loopback_only
from support import postrender, read
from workbench import EXAMPLES, LABEL, chart, config_map, lay

# One worker runs all of these, so that the servers start once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("argocd")]

RELEASED_PLUGIN = (Path(__file__).parent / "files/released-plugin.yaml").read_text()
PROFILE = f"steps: [{{{LABEL}}}]"
OUTSIDE = "text-from-outside"


@pytest.fixture(scope="module")
def argo():
    plugin = postrender("setup", "argocd").stdout.split("---\n")[0]
    with loopback_only(), ArgoCD(plugin, RELEASED_PLUGIN.replace("name: postrender", "name: released")) as running:
        yield running


@pytest.fixture
def repository(tmp_path):
    """With a chart whose ConfigMap `a` shows the value `a`, and a profile that labels it."""
    lay(chart(tmp_path / "repository", a=config_map("a", "{{ .Values.a | quote }}")), {"postrender.yaml": PROFILE})
    lay(tmp_path / "repository", {"chart/values.yaml": "a: default"})
    return tmp_path / "repository"


def with_plugin(url, plugin="postrender", path="chart", **settings):
    env = [{"name": name, "value": str(value)} for name, value in settings.items()]
    return {"repoURL": url, "path": path, "plugin": {"name": plugin, "env": env}}


def with_helm(url, **options):
    return {"repoURL": url, "path": "chart", "helm": options}


def test_only_the_controllers_metrics_port_needs_the_network_namespace(argo):
    tables = [Path(f"/proc/thread-self/net/{name}") for name in ("tcp", "tcp6")]
    rows = [line.split() for table in tables if table.exists() for line in table.read_text().splitlines()[1:]]
    listening = [row[1].partition(":")[0] for row in rows if row[3] == "0A"]
    assert len([address for address in listening if address != "0100007F"]) <= 1 < len(listening)
    assert len(Path("/proc/thread-self/net/route").read_text().splitlines()) <= 1  # its heading


@pytest.mark.parametrize("plugin", ["postrender", "released"])
def test_the_example_application(argo, tmp_path, plugin):
    source = read((EXAMPLES / "argocd/application.yaml").read_text())[0]["spec"]["source"]
    shutil.copytree(EXAMPLES / "helm", tmp_path / "examples/helm")
    # Argo CD would wait for the hook's Job, and no kubelet runs it.
    (tmp_path / "examples/helm/chart/templates/migrate.yaml").unlink()
    source["repoURL"], source["plugin"]["name"] = argo.commit(tmp_path), plugin
    assert argo.sync(plugin, source) == ""
    deployment = argo.request("GET", f"/apis/apps/v1/namespaces/{plugin}/deployments/{plugin}-operator")
    assert deployment["spec"]["template"]["spec"]["containers"][0]["args"] == [
        "--taint-nodes=false",
        "--log-level=debug",
    ]


def test_an_edited_profile_is_synced(argo, repository):
    assert argo.sync("edited", with_plugin(argo.commit(repository))) == ""
    argo.commit(lay(repository, {"chart/postrender.yaml": "steps: [{labels: {set: {team: other}}}]"}))
    argo.refresh("edited", until=lambda: argo.config_maps("edited")["a"]["metadata"]["labels"]["team"] == "other")


def test_profiles_variables_and_their_files(argo, repository):
    files = {
        "profiles/first.yaml": "vars: {a: none, b: none}\nsteps: [{fields: {set: {data.key: '${{ vars.a }}'}}}]",
        "chart/second.yaml": "vars: {b: none}\nsteps: [{fields: {set: {data.b: '${{ vars.b }}'}}}]",
        "vars.yaml": "{a: from the file, b: from the file}",
    }
    text = "--log-file=x `false`; 'a\" *\nsecond line"
    settings = {
        "POSTRENDER_PROFILE": "/profiles/first.yaml, second.yaml",
        "POSTRENDER_VARS_FILES": "../vars.yaml",
        "POSTRENDER_VAR_a": text,
    }
    assert argo.sync("settings", with_plugin(argo.commit(lay(repository, files)), **settings)) == ""
    assert argo.config_maps("settings")["a"]["data"] == {"key": text, "b": "from the file"}


VALUES_FILES = {
    "root": (["/x.yaml"], "x"),
    "several": (["../x.yaml", "env/b.yaml"], "b"),
    "glob": (["env/*.yaml"], "z"),
    "deep-glob": (["env/**/*.yaml"], "nested"),
    "named-and-glob": (["env/z.yaml", "env/*.yaml"], "b"),
    "twice": (["/x.yaml", "env/b.yaml", "../x.yaml"], "b"),
}


@pytest.mark.parametrize("case", VALUES_FILES)
def test_values_files_are_found_as_by_argo_cd_itself(argo, repository, case):
    names, winner = VALUES_FILES[case]
    files = ["x.yaml", "chart/env/b.yaml", "chart/env/z.yaml", "chart/env/c/nested.yaml"]
    url = argo.commit(lay(repository, {file: f"a: {Path(file).stem}" for file in files}))
    sources = {
        f"{case}-own": with_helm(url, valueFiles=names),
        case: with_plugin(url, HELM_VALUE_FILES=", ".join(names)),
    }
    for name, source in sources.items():
        assert argo.sync(name, source) == ""
        assert argo.config_maps(name)["a"]["data"] == {"key": winner}, name


def test_a_chart_that_renders_nothing_syncs(argo, repository):
    url = argo.commit(lay(repository, {"chart/templates/a.yaml": "{{ if .Values.enabled }}a: b{{ end }}"}))
    assert argo.sync("nothing-own", with_helm(url)) == ""
    assert argo.sync("nothing", with_plugin(url)) == ""


def test_a_values_file_of_the_sidecar_is_out_of_reach(argo, repository, tmp_path):
    outside = lay(tmp_path, {"values.yaml": f"a: {OUTSIDE}"}) / "values.yaml"
    url = argo.commit(repository)
    assert "no such file" in argo.sync("absolute", with_plugin(url, HELM_VALUE_FILES=outside))
    assert "outside the repository" in argo.sync("upward", with_plugin(url, HELM_VALUE_FILES=f"{'../' * 20}{outside}"))
    assert "outside the repository" in argo.sync("shell", with_plugin(url, "released", HELM_VALUE_FILES=outside))
    assert not any(argo.config_maps(name) for name in ("absolute", "upward", "shell"))


@pytest.mark.parametrize("plugin", ["postrender", "released"])
def test_a_profile_cannot_add_a_file_of_the_sidecar(argo, repository, tmp_path, plugin):
    outside = lay(tmp_path, {"map.yaml": config_map("outside", OUTSIDE)}) / "map.yaml"
    url = argo.commit(lay(repository, {"chart/postrender.yaml": f"steps: [{{add: {{file: {outside}}}}}]"}))
    assert "outside the repository" in argo.sync(f"add-{plugin}", with_plugin(url, plugin))
    assert not argo.config_maps(f"add-{plugin}")


def test_a_step_that_misses_stops_the_sync_with_its_reason(argo, repository):
    url = argo.commit(lay(repository, {"chart/postrender.yaml": f"steps: [{{{LABEL}, match: {{name: b}}}}]"}))
    assert "matched no resource" in argo.sync("miss", with_plugin(url))
    assert not argo.config_maps("miss")


def test_a_check_step_stops_a_lock_out(argo, repository):
    # Its Service does not exist, so the API server has no address to call.
    webhook = """\
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: gate}
webhooks:
  - name: gate.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig: {service: {namespace: lock-out, name: gate}}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
"""

    def is_installed():
        path = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/gate"
        return argo.request("GET", path)["kind"] != "Status"

    lay(repository / "chart", {"templates/gate.yaml": webhook, "postrender.yaml": "steps: [{check: {}}]"})
    assert "webhook-deadlock" in argo.sync("lock-out", with_plugin(argo.commit(repository)))
    assert not is_installed() and not argo.config_maps("lock-out")

    cured = "steps: [{webhook: {failurePolicy: Ignore}}, {check: {}}]"
    argo.commit(lay(repository, {"chart/postrender.yaml": cured}))
    argo.refresh("lock-out", until=is_installed)


def test_argo_cd_refuses_helm_beside_a_plugin(argo, repository):
    """That is why helmValues fails on such a source."""
    url = argo.commit(repository)
    assert "multiple application sources" in argo.sync("both", with_plugin(url) | with_helm(url, valuesObject={"a": 1}))


@pytest.mark.parametrize(("flags", "kept"), [((), {}), (("--server-side",), {"a": None})])
def test_only_server_side_apply_keeps_the_null_that_helm_values_warns_of(argo, flags, kept):
    # Argo CD leaves an Application alone that is outside its own namespace.
    name = f"null-{len(flags)}"
    application = (
        f"apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: {name}, namespace: default}}\n"
        "spec: {source: {chart: net, helm: {valuesObject: {b: 1}}}}\n"
    )
    done = postrender("-e", "helmValues: {merge: {a: null}}", stdin=application)
    assert "null-value" in done.stderr
    for text in (application, done.stdout):
        argo.apply(text, *flags)
    saved = argo.request("GET", f"{APPLICATIONS.replace('/argocd/', '/default/')}/{name}")
    assert saved["spec"]["source"]["helm"]["valuesObject"] == {"b": 1, **kept}
