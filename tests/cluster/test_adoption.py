"""What docs/platform.md says of handing resources that kubectl created over to Helm."""

import pytest
from helm_client import Helm
from scene import predicted
from support import postrender
from workbench import EXAMPLES

PLATFORM = EXAMPLES / "platform"
CHART = PLATFORM / "charts/shop"
OPTIONS = [
    f"--profile={PLATFORM}/releases/shop.yaml",
    f"--vars-file={PLATFORM}/environments/prod.yaml",
    "--default-namespace=shop",
]
SCALE = "--var=replicas=4"
DROP_VARIABLE = "--step=env: {remove: [SELF_URL]}"


@pytest.fixture(params=["helm3", "helm4"])
def helm(request, scene, tmp_path):
    return Helm(request.param, scene, tmp_path)


def render(helm):
    return postrender(*OPTIONS, stdin=helm("template", "shop", CHART).stdout).stdout


def upgrade(helm, *flags, options=(), status=0):
    first, *others = [*OPTIONS, *options]
    renderer = [*helm.post_renderer(first), *(f"--post-renderer-args={option}" for option in others)]
    return helm("upgrade", "--install", "shop", CHART, *renderer, *flags, status=status)


def adopt(helm, *flags, status=0):
    client_side = ["--server-side=false"] if helm.version == "helm4" else []
    return upgrade(helm, "--take-ownership", *client_side, *flags, status=status)


def deployment(scene):
    [found] = scene.list("deployments")
    return found


def variables(scene):
    [container] = deployment(scene)["spec"]["template"]["spec"]["containers"]
    return [entry["name"] for entry in container.get("env", [])]


def test_helm_takes_over_what_is_running(scene, helm):
    rendered = render(helm)
    scene.apply(rendered)
    before = deployment(scene)
    scene.kubectl("diff", "-f", "-", stdin=rendered)

    owner = f"meta.helm.sh/release-name: shop, meta.helm.sh/release-namespace: {scene.namespace}"
    claims = ["--step=labels: {set: {app.kubernetes.io/managed-by: Helm}}", f"--step=annotations: {{set: {{{owner}}}}}"]
    assert "invalid ownership metadata" in upgrade(helm, options=claims, status=1).stderr

    adopt(helm)
    after = deployment(scene)
    assert after["metadata"]["annotations"]["meta.helm.sh/release-name"] == "shop"
    assert (after["metadata"]["uid"], after["spec"]) == (before["metadata"]["uid"], before["spec"])

    upgrade(helm, options=[SCALE, DROP_VARIABLE])
    assert (deployment(scene)["spec"]["replicas"], variables(scene)) == (4, [])


def test_check_finds_another_selector_beforehand(scene, tmp_path):
    rendered = render(Helm("helm3", scene, tmp_path))
    scene.apply(rendered.replace("app: web", "app: old"))
    live = tmp_path / "live.yaml"
    live.write_text(scene.kubectl("get", "deployments,services,poddisruptionbudgets", "-o", "yaml").stdout)
    assert predicted(rendered, "--context", live) == [("immutable-change", "web")]


def test_a_field_that_the_release_lacks_stays(scene, helm):
    rendered = render(helm)
    scene.apply(postrender("-e", "env: {set: {OLD: x}}", stdin=rendered).stdout)
    assert "OLD" in scene.kubectl("diff", "-f", "-", stdin=rendered, status=1).stdout
    adopt(helm)
    upgrade(helm, options=[SCALE])
    assert "OLD" in variables(scene)


def test_a_failed_atomic_install_deletes_what_it_adopted(scene, helm):
    scene.apply(render(helm))
    atomic = "--rollback-on-failure" if helm.version == "helm4" else "--atomic"
    # Without a kubelet no pod gets ready.
    assert "has been uninstalled" in adopt(helm, atomic, "--timeout=2s", status=1).stderr
    assert scene.list("deployments") == []


def test_server_side_apply_shares_the_fields_with_kubectl(scene, tmp_path):
    helm = Helm("helm4", scene, tmp_path)
    scene.apply(render(helm))
    upgrade(helm, "--take-ownership")
    assert 'conflict with "kubectl-client-side-apply"' in upgrade(helm, options=[SCALE], status=1).stderr
    upgrade(helm, "--force-conflicts", options=[SCALE, DROP_VARIABLE])
    assert (deployment(scene)["spec"]["replicas"], variables(scene)) == (4, ["SELF_URL"])
