"""Which files a plain run may read when Argo CD's plugin server has started it."""

import pytest
from support import environment, postrender
from workbench import config_map, lay

OUTSIDE = "text-from-outside"
REFUSAL = "leads outside the repository"


@pytest.fixture
def run(tmp_path):
    """Runs in the directory `app` of a repository, beside another request's repository and the sidecar's files."""
    files = {"map.yaml": config_map(OUTSIDE), "profile.yaml": "steps: [{add: {file: map.yaml}}]"}
    for directory in ("sidecar", "elsewhere", "_cmp_server/request-2", "_cmp_server/request"):
        lay(tmp_path / directory, files)
    app = tmp_path / "_cmp_server/request/app"
    app.mkdir()
    (app / "linked").symlink_to(tmp_path / "sidecar")
    (app / "linked.yaml").symlink_to(tmp_path / "sidecar/profile.yaml")

    def start(*words, profile="steps: []", status=0, stdin=None, **variables):
        lay(app, {"postrender.yaml": profile})
        env = environment(ARGOCD_APP_SOURCE_PATH="app", **{"POSTRENDER_PROFILE": "postrender.yaml", **variables})
        return postrender(*words, stdin=stdin or config_map("a"), env=env, cwd=app, status=status)

    return start


STEPS = {
    "add": "add: {file: PATH/map.yaml}",
    "include": "profile: PATH/profile.yaml",
    "patch": "patch: {file: PATH/map.yaml}",
    "avoidWebhook": "avoidWebhook: {name: a, file: PATH/map.yaml}",
    "check": "check: {context: [PATH/map.yaml]}",
    "file()": "annotations: {set: {a: \"${{ file('PATH/map.yaml') }}\"}}",
    "an absent file": "add: {file: PATH/absent.yaml}",
    "a computed path": "add: {file: \"${{ 'PATH' ~ '/map.yaml' }}\"}",
}


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
@pytest.mark.parametrize("path", ["SIDECAR", "../../request-2", "linked"])
def test_the_repositorys_profile_cannot_leave_it(run, tmp_path, step, path):
    step = step.replace("PATH", path.replace("SIDECAR", str(tmp_path / "sidecar")))
    done = run(profile=f"steps:\n  - {step}", status=2)
    assert REFUSAL in done.stderr and OUTSIDE not in done.stderr


def test_the_whole_repository_and_the_built_in_profiles_are_in_reach(run):
    steps = "steps: [{profile: ../profile.yaml}, {profile: daemonsets-tolerate-all, expect: any}]"
    daemon_set = (
        "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: d}, spec: {template: {spec: {containers: []}}}}"
    )
    done = run(profile=steps.replace("[", f"[{{add: {{resources: [{daemon_set}]}}}}, ", 1))
    assert OUTSIDE in done.stdout and "Exists" in done.stdout


@pytest.mark.parametrize("name", ["SIDECAR/profile.yaml", "linked/profile.yaml", "../../request-2/profile.yaml"])
def test_the_application_cannot_name_a_profile_outside(run, tmp_path, name):
    """The released plugin passes the setting on in the environment, and one of the user's own may use -p."""
    name = name.replace("SIDECAR", str(tmp_path / "sidecar"))
    assert REFUSAL in run(POSTRENDER_PROFILE=name, ARGOCD_ENV_POSTRENDER_PROFILE=name, status=2).stderr
    assert REFUSAL in run("--profile", name, ARGOCD_ENV_POSTRENDER_PROFILE=name, status=2).stderr


def test_the_default_profile_cannot_be_a_link_that_leads_out(run):
    assert REFUSAL in run(POSTRENDER_PROFILE="linked.yaml", status=2).stderr


def test_the_sidecars_profile_reads_any_file(run, tmp_path):
    lay(tmp_path, {"sidecar/own.yaml": "steps: [{profile: ../elsewhere/profile.yaml}]"})
    assert OUTSIDE in run(POSTRENDER_PROFILE=tmp_path / "sidecar/own.yaml").stdout


def test_an_applications_variable_cannot_lead_the_sidecars_profile_out_of_its_directory(run, tmp_path):
    lay(tmp_path, {"sidecar/own.yaml": "vars: {name: null}\nsteps: [{add: {file: '${{ vars.name }}'}}]"})

    def add(name, status):
        words = ("--profile", tmp_path / "sidecar/own.yaml", "--var", f"name={name}")
        return run(*words, ARGOCD_ENV_POSTRENDER_VAR_name=name, status=status)

    assert OUTSIDE in add("map.yaml", status=0).stdout
    assert REFUSAL in add("../elsewhere/map.yaml", status=2).stderr


def test_a_path_that_the_chart_supplies_is_confined_too(run):
    step = 'patch: {file: "linked/m${{ resource.metadata.name }}p.yaml"}'
    assert REFUSAL in run(profile=f"steps:\n  - {step}\n    match: {{name: a}}", status=None).stderr


def test_variables_that_the_released_plugin_would_drop_are_refused(run):
    assert "setup argocd" in run(ARGOCD_APP_NAME="net", ARGOCD_ENV_POSTRENDER_VAR_a="b", status=2).stderr


@pytest.mark.parametrize(
    "rendered", [None, "{apiVersion: config.kubernetes.io/v1, kind: ResourceList, functionConfig: {steps: []}}"]
)
def test_the_released_plugins_values_files_are_checked_whatever_the_chart_renders(run, tmp_path, rendered):
    settings = {"ARGOCD_APP_NAME": "net", "ARGOCD_ENV_HELM_VALUE_FILES": tmp_path / "sidecar/map.yaml"}
    assert REFUSAL in run(stdin=rendered, status=None, **settings).stderr
