"""`diff --into`: our patches change, and nothing else in the file does."""

import pytest
from support import postrender, read
from workbench import LABEL, config_map, lay, snapshot

RELEASE = """\
# The source.
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: net}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: net}
spec:
  values: {replicas: 0x2}  # hexadecimal
"""
OWN_PATCHES = """\
patches:
# Why this is here.
- target: {kind: ConfigMap, name: a}
  patch: |-
    - op: add  # mine
      path: /data/mine
      value: x
# And this.
- path: other.yaml
"""
FILES = {
    "release": RELEASE,
    "null": RELEASE + "  postRenderers:\n  interval: 1m\n",
    "empty list": RELEASE + "  postRenderers: []\n  interval: 1m\n",
    "images": RELEASE + "  postRenderers:\n  - kustomize:\n      images: [{name: a, newTag: '1'}]\n",
    "own patches": RELEASE
    + "  postRenderers:\n  - kustomize:\n"
    + "".join(f"      {line}\n" for line in OWN_PATCHES.splitlines()),
    "kustomization": "resources: [a.yaml]\n" + OWN_PATCHES + "namePrefix: x-\n",
    "component": "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n",
    "of Flux": "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nspec:\n  prune: true\n",
}
TWO = f"{config_map('a')}---\n{config_map('b')}"
NOTHING = "labels: {remove: [absent]}"


def into(path, step, *flags, stdin=TWO, status=0):
    done = postrender("diff", "-e", step, "--into", path, *flags, stdin=stdin, status=status)
    assert not done.stdout
    return done.stderr


def file_with(directory, content):
    return lay(directory, {"kustomization.yaml": content}) / "kustomization.yaml"


def keeps_lines(text, original):
    lines = iter(text.splitlines())
    return all(line in lines for line in original.splitlines() if not line.endswith("[]"))


@pytest.mark.parametrize("original", FILES.values(), ids=FILES)
def test_patches_come_change_and_go(tmp_path, original):
    path = file_with(tmp_path, original)
    assert "stale" in into(path, LABEL, "--exit-code", status=1)
    assert path.read_text() == original

    for step, count in [(LABEL, 2), ("{fields: {set: {data.key: new}}, match: {name: b}}", 1), (NOTHING, 0)]:
        assert not into(path, step)
        text = path.read_text()
        assert text.count("# written by postrender") == count and ("team" in text) == (step == LABEL)
        assert keeps_lines(text, original)
        assert "# Why" not in text or "here.\n-target:{kind:ConfigMap,name:a}" in text.replace(" ", "")
        assert not into(path, step, "--exit-code")
    if "patches" in original:
        assert path.read_text() == original


def test_our_patches_go_first_and_stay_where_they_are_moved(tmp_path):
    path = file_with(tmp_path, "patches:\n- path: mine.yaml\n")
    into(path, LABEL)
    assert ["path" in patch for patch in read(path.read_text())[0]["patches"]] == [False, False, True]
    path.write_text(path.read_text().replace("patches:\n", "patches:\n- path: first.yaml\n"))
    into(path, "{drop: {}, match: {name: a}}")
    assert ["path" in patch for patch in read(path.read_text())[0]["patches"]] == [True, False, True]


def test_a_current_file_is_not_touched(tmp_path):
    path = file_with(tmp_path, RELEASE)
    into(path, LABEL)
    inode = path.stat().st_ino
    into(path, LABEL)
    assert path.stat().st_ino == inode


def test_a_pasted_export_is_taken_over_only_if_it_is_current(tmp_path):
    step = "fields: {set: {data.key: new}}"
    pasted = postrender("diff", "--format", "kustomize", "-e", step, stdin=TWO).stdout
    path = file_with(tmp_path, pasted)
    assert not into(path, step, "--exit-code") and not into(path, step)
    assert len(read(path.read_text())[0]["patches"]) == 2

    path.write_text(pasted)
    assert "older export" in into(path, LABEL, "--warnings-as-errors", status=1)
    assert path.read_text() == pasted


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["CRLF", "BOM", "UTF-16", "no last newline"],
)
@pytest.mark.parametrize("name", ["release", "kustomization"])
def test_a_file_as_people_save_it_gives_the_same_data(tmp_path, save, name):
    clean, other = file_with(tmp_path / "clean", FILES[name]), file_with(tmp_path / "other", save(FILES[name]))
    into(clean, LABEL)
    into(other, LABEL)
    assert read(other.read_bytes()) == read(clean.read_bytes())
    assert other.read_bytes().count(b"\r\n") in (0, other.read_bytes().count(b"\n"))
    other.write_bytes(save(clean.read_text()))
    assert not into(other, LABEL, "--exit-code")


@pytest.mark.parametrize(
    ("content", "flags", "words"),
    [
        ("", [], "contains no HelmRelease or kustomization"),
        (config_map("a"), [], "contains no HelmRelease or kustomization"),
        (RELEASE, ["--format", "kustomize"], "contains no kustomization"),
        (f"{RELEASE}---\n{RELEASE}", [], "more than one"),
        (f"{RELEASE}---\nkind: Kustomization\n", [], "choose with --format"),
        (RELEASE + "  a: [\n", [], "kustomization.yaml:1"),
        (RELEASE + "  postRenderers: {kustomize: {}}\n", [], "postRenderers"),
        ("patches: [text]\n", [], "patches[0] is a string"),
        (RELEASE + "sops:\n    mac: ENC[x]\n", [], "SOPS"),
        (RELEASE, ["-e", "{drop: {}, match: {name: c}}"], "matched no resource"),
        (RELEASE, ["-e", "fields: {set: {data.key: '${A}'}}", "--warnings-as-errors"], "[flux-substitution]"),
    ],
)
def test_a_failure_changes_nothing(tmp_path, content, flags, words):
    path = file_with(tmp_path, content)
    before = snapshot(tmp_path)
    assert words in into(path, LABEL, *flags, status=1)
    assert snapshot(tmp_path) == before


def test_a_release_that_asks_for_hooks_gets_no_warning_about_them(tmp_path):
    hook = config_map("a\n  annotations: {helm.sh/hook: pre-install}")
    assert "[export-differs]" in into(file_with(tmp_path, RELEASE), LABEL, stdin=hook)
    assert not into(file_with(tmp_path, RELEASE + "  postRenderStrategy: combined\n"), LABEL, stdin=hook)
