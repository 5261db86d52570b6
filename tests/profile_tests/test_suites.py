"""`postrender test` on small repositories."""

import codecs

import pytest
from support import postrender
from workbench import config_map, lay, snapshot

PROFILE = "vars: {team: null}\nsteps:\n- labels: {set: {team: '${{ vars.team }}'}}\n  match: {name: web}\n"
SUITE = """\
profile: ../prod.yaml
cases:
- {name: web, input: web.yaml, vars: {team: 1.10}, diff: web.diff}
- {name: from a file, input: web.yaml, varsFile: vars.yaml, diff: web.diff}
- {name: an old chart is refused, input: old.yaml, vars: {team: a}, fails: matched no resource}
"""
DIFF = """\
# ConfigMap web: changed
@@ -2,5 @@
 kind: ConfigMap
 metadata:
   name: web
+  labels:
+    team: "1.10"
 data:
   key: x
"""
FILES = {
    "prod.yaml": PROFILE,
    "tests/prod.test.yaml": SUITE,
    "tests/web.yaml": config_map("web"),
    "tests/old.yaml": config_map("old"),
    "tests/vars.yaml": "team: 1.10\n",
    "tests/web.diff": DIFF,
}


def run(directory, *words, status=0):
    """Runs the command, and checks that it wrote nothing unless it was asked to and succeeded."""
    before = snapshot(directory)
    done = postrender("test", *words, cwd=directory, status=status)
    if status or "--update" not in words:
        assert snapshot(directory) == before
    return done


def suite(*cases):
    return {"tests/prod.test.yaml": f"profile: ../prod.yaml\ncases: [{', '.join(cases)}]\n"}


def test_a_directory_is_searched_for_tests_and_profiles(tmp_path):
    done = run(lay(tmp_path, FILES))
    assert done.stdout.splitlines() == [
        "ok   prod.yaml",
        "ok   tests/prod.test.yaml:3: web",
        "ok   tests/prod.test.yaml:4: from a file",
        "ok   tests/prod.test.yaml:5: an old chart is refused",
        "4 passed, 0 failed",
    ]
    assert done.stderr == ""


def test_the_result_does_not_depend_on_where_it_runs_or_on_the_layout_of_the_profile(tmp_path):
    lay(tmp_path, {**FILES, "prod.yaml": "# a comment\n" + PROFILE + "  name: renamed\n"})
    assert "3 passed" in run(tmp_path / "tests", "prod.test.yaml").stdout


def test_a_change_to_another_resource_leaves_the_diff_as_it_is(tmp_path):
    run(lay(tmp_path, {**FILES, "tests/web.yaml": f"{config_map('other')}---\n{config_map('web')}"}))


def test_a_failure_shows_what_differs_and_update_records_it(tmp_path):
    lay(tmp_path, {**FILES, "prod.yaml": PROFILE.replace("{team: '", "{owner: '")})
    shown = run(tmp_path, status=1).stdout
    assert "FAIL tests/prod.test.yaml:3: web" in shown and "2 passed, 2 failed" in shown
    assert '-+    team: "1.10"\n     ++    owner: "1.10"' in shown

    assert "wrote tests/web.diff" in run(tmp_path, "--update").stdout
    assert (tmp_path / "tests/web.diff").read_text() == DIFF.replace("team", "owner")
    assert "wrote" not in run(tmp_path, "--update").stdout
    run(tmp_path)


def test_a_diff_that_is_not_there_fails_until_it_is_recorded(tmp_path):
    lay(tmp_path, {**FILES, **suite("{name: a, input: web.yaml, vars: {team: 1.10}, diff: new/a.diff}")})
    assert "there is no tests/new/a.diff" in run(tmp_path, status=1).stdout
    run(tmp_path, "--update")
    assert (tmp_path / "tests/new/a.diff").read_text() == DIFF


def test_an_empty_diff_means_no_change(tmp_path):
    lay(tmp_path, {**FILES, "prod.yaml": "steps: []", **suite("{name: a, input: web.yaml, diff: web.diff}")})
    run(tmp_path, "--update")
    assert (tmp_path / "tests/web.diff").read_text() == ""


def test_secrets_are_masked(tmp_path):
    secret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: web\nstringData:\n  a: hunter2\n"
    profile = "steps: [{fields: {set: {stringData.a: swordfish}}}]"
    case = "{name: a, input: web.yaml, diff: web.diff}"
    lay(tmp_path, {**FILES, "prod.yaml": profile, "tests/web.yaml": secret, **suite(case)})
    shown = run(tmp_path, status=1).stdout + run(tmp_path, "--update").stdout
    shown += (tmp_path / "tests/web.diff").read_text()
    assert "*** (after)" in shown and "hunter2" not in shown and "swordfish" not in shown
    run(tmp_path)


@pytest.mark.parametrize(
    ("case", "status", "words"),
    [
        ("input: old.yaml, vars: {team: a}", 1, "matched no resource"),
        ("input: web.yaml, vars: {team: a}, fails: matched no", 1, "the run succeeded"),
        ("input: old.yaml, vars: {team: a}, fails: other words", 1, "the error does not say 'other words'"),
        ("input: web.yaml", 2, "the variable 'team' is required"),
        ("input: web.yaml, vars: {team: a, taem: b}", 2, "prod.test.yaml:2: no profile declares the variable 'taem'"),
        ("input: web.yaml, vars: {team: b}, diff: new.diff", 1, "another result"),
    ],
)
def test_a_failing_case_keeps_update_from_writing(tmp_path, case, status, words):
    good = "{name: good, input: web.yaml, vars: {team: a}, diff: new.diff}"
    shown = run(lay(tmp_path, {**FILES, **suite(good, f"{{name: bad, {case}}}")}), "--update", status=status).stdout
    assert words in shown and "no diff was written" in shown


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "must be a map"),
        ("profile: [", "broken YAML"),
        ("profile: ../prod.yaml\ncase: []", "did you mean 'cases'"),
        ("profile: ../prod.yaml\ncases: []", "nothing would be tested"),
        ("profile: prod.yaml\ncases: [{name: a, input: web.yaml, fails: cannot}]", "cannot read tests/prod.yaml"),
        ("{name: a, input: gone.yaml, fails: cannot read}", "relative to the test file"),
        ("{name: a, input: web.yaml, varsFile: gone.yaml}", "cannot read tests/gone.yaml"),
        ("{name: a}", "case 1 needs 'input'"),
        ("{name: a, input: web.yaml, diff: a.diff, fails: x}", "both diff and fails"),
        ("{name: a, input: web.yaml, fails: ''}", "fails is empty"),
        ("{name: a, input: web.yaml, diff: web.yaml}", "must end in .diff"),
        ("{name: a, input: web.yaml, namespace: Not_One}", "Not_One"),
        ("{name: a, input: web.yaml}, {name: a, input: old.yaml}", "two cases have the name"),
    ],
)
def test_a_wrong_test_file(tmp_path, text, words):
    wrong = suite(text) if text.startswith("{") else {"tests/prod.test.yaml": text}
    done = run(lay(tmp_path, {**FILES, **wrong}), "--update", status=2)
    assert "tests/prod.test.yaml" in done.stderr and words in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip("\n").encode(),
    ],
    ids=["windows", "powershell", "no last newline"],
)
def test_files_as_people_save_them(tmp_path, save):
    lay(tmp_path, {name: save(text) for name, text in FILES.items()})
    assert "4 passed, 0 failed" in run(tmp_path).stdout


def test_only_profiles_are_taken_from_a_directory(tmp_path):
    others = {
        "cloudbuild.yaml": "steps:\n- name: builder\n  args: [build]\n",
        "azure-pipelines.yml": "steps:\n- script: make\n  env: {A: b}\n",
        "task.yaml": "apiVersion: tekton.dev/v1\nkind: Task\nspec:\n  steps: [{env: {a: b}}]\n",
        "values.yaml": "a: {{ broken\n",
        "values.test.yaml": "a: {{ broken\n",
        "docker-compose.test.yml": "services: {}\n",
        "rendered/certificate-shop.test.yaml": "{apiVersion: a.io/v1, kind: Certificate, metadata: {name: shop.test}}",
        ".hidden/a.yaml": "steps: [{labels: {nope: 1}}]",
    }
    profiles = {
        "broken.yaml": "steps:\n- labels: {\n",
        "flow.json": '{"steps": [{"steps": [{"profile": "remove-critical-pod"}]}]}',
        "typo.yml": "steps:\n- toleration: {add: [gpu]}\n",
    }
    lines = run(lay(tmp_path, others | profiles), status=2).stdout.splitlines()
    assert [line for line in lines if not line.startswith(" ")] == [
        "FAIL broken.yaml",
        "ok   flow.json",
        "FAIL typo.yml",
        "1 passed, 2 failed",
    ]


def test_finding_nothing_is_an_error(tmp_path):
    assert "has no test files and no profiles" in run(tmp_path, status=2).stderr


def test_a_profile_with_required_variables_is_still_checked(tmp_path):
    lay(tmp_path, {"a.yaml": PROFILE + "- labels: {sett: {a: b}}\n"})
    assert "did you mean 'set'" in run(tmp_path, "a.yaml", status=2).stdout


def test_a_bare_profile_gives_its_warnings(tmp_path):
    profile = "steps: [{labels: {remove: a}, exclude: {kind: Deploymnet}}]\n"
    lay(tmp_path, {"a.yaml": profile, "b.yaml": profile + "warningsAsErrors: true\n"})
    assert "[unknown-kind]" in run(tmp_path, "a.yaml").stderr
    assert "[unknown-kind]" in run(tmp_path, "b.yaml", status=1).stdout
