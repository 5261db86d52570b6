import pytest
from support import CORPUS, corpus, read
from support import postrender as command

import postrender

SECRET = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n"
PROFILE = "vars: {team: net}\nsteps:\n- labels: {set: {team: '${{ vars.team }}'}}\n"
LABELLED = SECRET + "  labels:\n    team: net\n"


def test_a_profile_may_be_text_data_or_a_file(tmp_path):
    file = tmp_path / "my profile.yaml"
    file.write_text(PROFILE)
    for profile in (PROFILE, read(PROFILE)[0], file, str(file)):
        assert postrender.render(SECRET, profile) == LABELLED


def test_a_profile_may_be_a_built_in_name():
    text = "{apiVersion: apps/v1, kind: DaemonSet, spec: {template: {spec: {}}}}"
    assert "tolerations: [{operator: Exists}]" in postrender.render(text, "daemonsets-tolerate-all")


def test_variables_may_be_text_or_data():
    assert postrender.render(SECRET, PROFILE, {"team": "ops"}).endswith("team: ops\n")
    assert postrender.render(SECRET, PROFILE, vars={"team": 7}).endswith('team: "7"\n')


@pytest.mark.parametrize(
    "text, profile", [("a: [", PROFILE), ("", PROFILE), ("\ud800", PROFILE), (SECRET, "gone.yaml")]
)
def test_every_failure_is_an_error(text, profile):
    with pytest.raises(postrender.Error):
        postrender.render(text, profile)


def test_warnings_go_through_the_warnings_module():
    with pytest.warns(UserWarning, match="no apiVersion and kind"):
        postrender.render(SECRET + "---\na: b\n", PROFILE)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_utf16_comes_back_as_utf8(encoding):
    content = ("\ufeff" * (encoding != "utf-16") + "# é🙂\n" + SECRET).encode(encoding)
    assert command("-e", "labels: {set: {team: net}}", stdin=content).stdout == "# é🙂\n" + LABELLED


@pytest.mark.parametrize("name", CORPUS)
def test_a_chart_passes_byte_for_byte(name):
    assert postrender.render(corpus(name), "steps: []") == corpus(name)


@pytest.mark.parametrize("name", CORPUS)
def test_an_edit_to_every_resource_of_a_chart_only_adds_lines(name):
    text = corpus(name)
    lines = postrender.render(text, "steps: [{labels: {set: {added: here}, at: both}}]").splitlines()
    assert sum(line.strip() == "added: here" for line in lines) >= len(read(text))
    remaining = iter(lines)
    assert all(line in remaining for line in text.splitlines() if not line.endswith(("{}", "null")))


LABEL_IN_SHOP = {"steps": [{"labels": {"set": {"team": "net"}}, "match": {"namespace": "shop"}}]}


def test_the_namespace_is_that_of_resources_which_state_none():
    elsewhere = "---\n" + SECRET + "  namespace: other\n"
    assert postrender.render(SECRET + elsewhere, LABEL_IN_SHOP, namespace="shop") == LABELLED + elsewhere


@pytest.mark.parametrize(("namespace", "message"), [(None, "states no namespace"), ("other", "matched no resource")])
def test_a_step_for_a_namespace_fails_in_an_unknown_or_different_one(namespace, message):
    with pytest.raises(postrender.Error, match=message):
        postrender.render(SECRET, LABEL_IN_SHOP, namespace=namespace)


@pytest.mark.parametrize("namespace", ["", "Not_Valid"])
def test_an_invalid_namespace_is_refused(namespace):
    with pytest.raises(postrender.Error, match=r"^namespace: "):
        postrender.render(SECRET, PROFILE, namespace=namespace)
