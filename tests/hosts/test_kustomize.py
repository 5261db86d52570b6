import pytest
from support import call, corpus, postrender, read, tool
from workbench import EXAMPLES, LABEL, by_name, config_map, home, lay, snapshot

FUNCTION = "  annotations:\n    config.kubernetes.io/function: |\n      exec: {path: postrender}\n"
OPERATOR = (EXAMPLES / "kustomize/base/operator.yaml").read_text()
LOCAL = (
    "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: local\n"
    "  annotations: {config.kubernetes.io/local-config: 'true'}\n"
)
BASE = (
    "resources: [local.yaml, operator.yaml]\ntransformers: [profile.yaml]\n"
    "configMapGenerator: [{name: settings, literals: [region=north]}]\n"
    "secretGenerator: [{name: token, literals: [key=hunter2hunter2]}]\n"
)


def krm(directory):
    return [tool("kustomize"), "build", "--enable-alpha-plugins", "--enable-exec", directory]


def legacy(directory):
    return [tool("kubectl"), "kustomize", "--enable-alpha-plugins", directory]


@pytest.fixture(params=[krm, legacy])
def build(request, tmp_path):
    """Builds an overlay whose base runs the steps."""
    env = home(tmp_path)
    postrender("setup", "kustomize", env=env)

    def run(*steps, files=(), status=0):
        profile = "apiVersion: postrender.dev/v1\nkind: Profile\nmetadata:\n  name: mine\n"
        profile += FUNCTION * (request.param is krm) + f"steps: [{', '.join(steps)}]\n"
        base = {"kustomization.yaml": BASE, "operator.yaml": OPERATOR, "local.yaml": LOCAL, "profile.yaml": profile}
        lay(tmp_path / "the base", {**base, **dict(files)})
        lay(tmp_path / "overlay", {"kustomization.yaml": "namePrefix: prod-\nresources: [../the base]\n"})
        return call(*request.param(tmp_path / "overlay"), env=env, status=status)

    return run


def generated_names(text):
    """The generated ConfigMap's name, and the name by which the Deployment refers to it."""
    kinds = {data["kind"]: data for data in read(text)}
    (container,) = kinds["Deployment"]["spec"]["template"]["spec"]["containers"]
    return kinds["ConfigMap"]["metadata"]["name"], container["envFrom"][0]["configMapRef"]["name"]


def test_the_krm_example(tmp_path):
    text = call(*krm(EXAMPLES / "kustomize/overlay"), env=home(tmp_path)).stdout
    assert "--taint-nodes=false" in text
    assert generated_names(text) == ("prod-settings-6m6565hcf4",) * 2


def test_the_legacy_example_needs_no_path(tmp_path):
    env = home(tmp_path, PATH="")
    postrender("setup", "kustomize", env=env)
    assert "--taint-nodes=false" in call(*legacy(EXAMPLES / "kustomize-legacy"), env=env).stdout


def test_kustomize_skips_a_krm_function_without_enable_exec(tmp_path):
    """The docs warn of this."""
    assert "--taint-nodes=true" in call(*legacy(EXAMPLES / "kustomize/overlay"), env=home(tmp_path)).stdout


@pytest.mark.parametrize(
    "step",
    [
        "{annotations: {remove: ['*']}}",
        "{fields: {set: {metadata.annotations: {a: b}}}}",
        "{fields: {remove: [metadata.annotations]}}",
        "{annotations: {set: {internal.config.kubernetes.io/needsHashSuffix: disabled}}}",
    ],
)
def test_hash_suffixes_and_references_survive_any_step(build, step):
    text = build(step).stdout
    assert generated_names(text) == ("prod-settings-6m6565hcf4",) * 2
    assert "local" not in text and "config.k" not in text


def test_a_changed_generated_config_map_gets_a_new_hash(build):
    name, reference = generated_names(build("{fields: {set: {data.region: south}}, match: {name: settings}}").stdout)
    assert name == reference != "prod-settings-6m6565hcf4"


def test_local_config_is_kept_from_steps_in_every_pass(build):
    steps = [f"{{{LABEL}, expect: 3}}", "{relabel: {from: app=operator, to: app=other}}"]
    found = by_name(read(build(*steps, "{drop: {}, match: {kind: Secret}}").stdout))
    assert len(found) == 2
    assert found["Deployment/prod-operator"]["spec"]["selector"] == {"matchLabels": {"app": "other"}}


def test_added_resources_get_later_steps_and_the_overlay(build):
    text = build("{add: {file: new.yaml}}", f"{{{LABEL}}}", files={"new.yaml": config_map("new")}).stdout
    assert by_name(read(text))["ConfigMap/prod-new"]["metadata"] == {"name": "prod-new", "labels": {"team": "net"}}


def test_everything_can_be_dropped(build):
    assert not read(build("{drop: {}, match: {kind: '*'}}").stdout)


def test_a_failure_shows_its_reason_and_no_secret(build):
    done = build("{args: {container: operatr, set: [--a=1]}}", status=1)
    assert "Profile mine: step 1 (args) matched no resource" in done.stderr
    assert "aHVudGVy" not in done.stderr and not done.stdout


def test_a_number_keeps_its_spelling_only_in_a_file_of_its_own(build):
    step = "{labels: {set: {version: 1.10}}}"
    assert "lost its spelling" in build(step, status=1).stderr
    assert 'version: "1.10"' in build("{profile: ./real.yaml}", files={"real.yaml": f"steps: [{step}]"}).stdout


def test_a_real_chart_gets_what_the_filter_gives(build, tmp_path):
    text, step = corpus("cilium-1.19.6.yaml"), "{tolerations: {add: [gpu]}}"
    files = {"kustomization.yaml": "resources: [chart.yaml]\ntransformers: [profile.yaml]\n"}
    wanted = build(files={**files, "chart.yaml": postrender("-e", step, stdin=text).stdout}).stdout
    assert build(step, files={**files, "chart.yaml": text}).stdout == wanted
    assert "key: gpu" in wanted


@pytest.mark.parametrize(
    ("command", "passed"),
    [(krm, FUNCTION.replace("}", ", args: [--var, team=web]}")), (legacy, "argsOneLiner: --var team=web\n")],
)
def test_options_can_be_passed(tmp_path, command, passed):
    env = home(tmp_path)
    postrender("setup", "kustomize", env=env)
    profile = f"apiVersion: postrender.dev/v1\nkind: Profile\nmetadata:\n  name: mine\n{passed}vars: {{team: null}}\n"
    profile += "steps: [{labels: {set: {team: '${{ vars.team }}'}}}]\n"
    kustomization = "resources: [a.yaml]\ntransformers: [profile.yaml]\n"
    lay(tmp_path / "app", {"kustomization.yaml": kustomization, "a.yaml": config_map("a"), "profile.yaml": profile})
    assert "team: web" in call(*command(tmp_path / "app"), env=env).stdout


@pytest.mark.parametrize("variable", ["KUSTOMIZE_PLUGIN_HOME", "XDG_CONFIG_HOME"])
def test_setup_can_be_repeated_and_undone(tmp_path, variable):
    env = home(tmp_path, **{variable: tmp_path / "my config"})
    for _ in range(2):
        assert "my config" in postrender("setup", "kustomize", env=env).stdout
    assert "--taint-nodes=false" in call(*legacy(EXAMPLES / "kustomize-legacy"), env=env).stdout
    postrender("setup", "kustomize", "--uninstall", env=env)
    assert not snapshot(tmp_path)
    call(*legacy(EXAMPLES / "kustomize-legacy"), env=env, status=1)


def test_setup_joins_the_plugins_that_are_there(tmp_path):
    lay(tmp_path, {"home/kustomize/plugin/other/v1/thing/Thing": ""})
    postrender("setup", "kustomize", env=home(tmp_path))
    assert (tmp_path / "home/kustomize/plugin/postrender.dev/v1/profile/Profile").exists()
    assert not (tmp_path / "home/.config").exists()


def test_a_failed_resource_list_gets_results_and_its_items_back():
    text = (
        "apiVersion: config.kubernetes.io/v1\nkind: ResourceList\n"
        "items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}]\nfunctionConfig: {steps: [STEPS]}\n"
    )
    for steps, status in ((f"{{{LABEL}}}, {{{LABEL}, expect: 2}}", 1), ("{lables: {}}", 2)):
        given = text.replace("STEPS", steps)
        done = postrender(stdin=given, status=status)
        result = {"message": done.stderr.removeprefix("postrender: ").rstrip(), "severity": "error"}
        assert read(done.stdout) == [{**read(given)[0], "results": [result]}]
