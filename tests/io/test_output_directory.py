"""--output-dir and --prune."""

import errno
import json
import os

import pytest
from support import call, postrender, read, tool
from workbench import LABEL, config_map, home, lay, snapshot

NOTHING = "labels: {remove: [absent]}"
LISTING = ".postrender-files"


def stream(*names):
    return "---\n".join(config_map(name) for name in names)


def split(directory, text, *flags, status=0):
    done = postrender("-e", NOTHING, "--output-dir", directory, *flags, stdin=text, status=status)
    assert not done.stdout
    return done.stderr


def resource(name, kind="ConfigMap", api_version="v1", **metadata):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **metadata}}


def test_each_document_keeps_its_text(tmp_path):
    first, second = "# Source: a.yaml\n" + config_map("a"), config_map("b\n  namespace: shop")
    split(tmp_path / "new/out", f"\ufeff---\n{first}---\n# only a comment\n--- # why\n{second.rstrip()}", "-n", "other")
    assert snapshot(tmp_path / "new/out") == {
        "configmap-a.yaml": first.encode(),
        "shop/configmap-b.yaml": f"--- # why\n{second}".encode(),
        LISTING: b"configmap-a.yaml\nshop/configmap-b.yaml\n",
    }


def test_any_name_gives_a_safe_and_distinct_file_in_any_order(tmp_path):
    names = ["a", "A", "a:b", "a_b", "a/b", "a__2", "../../up", "/abs", "", ".", "é", "a\nb\0", "x" * 300, "x" * 301]
    resources = [resource(name) for name in names]
    resources += [resource("a", namespace=namespace) for namespace in ("..", "/", "configmap-a.yaml", "n" * 300)]
    resources += [resource("a", api_version="a.io/v1"), resource("a", annotations={"helm.sh/hook": "test"})]
    resources += [resource("k" * 200, kind="../" + "K" * 300), resource({"a": "b"}, kind="Malformed")]
    for directory, order in (("one", resources), ("two", resources[::-1])):
        split(tmp_path / directory, "".join(map(json.dumps, order)))
    files = snapshot(tmp_path / "one")
    assert files == snapshot(tmp_path / "two") and len(snapshot(tmp_path)) == 2 * len(files)
    assert files.pop(LISTING).decode().split() == sorted(files)
    assert sorted(json.dumps(json.loads(text)) for text in files.values()) == sorted(map(json.dumps, resources))
    assert json.loads(files["configmap-a.yaml"]) == resource("a")
    split(tmp_path / "one", "", "--allow-empty", "--prune")
    assert os.listdir(tmp_path / "one") == [LISTING]


def test_kubectl_reads_the_same_resources_from_the_directory(tmp_path):
    text = (
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: flow}}\n---\n"
        '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "json"}, "data": {"a": "\\/"}}\n---\n'
        "apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: one}\n  data: &data {a: '1'}\n"
        "- metadata: {name: two, namespace: shop}\n  data: *data\n"
    )
    split(tmp_path / "out", text)
    label = [tool("kubectl"), "label", "--local", "-R", "-f", tmp_path / "out", "a=b", "-o", "json"]
    found = {data["metadata"]["name"]: data.get("data") for data in read(call(*label, env=home(tmp_path)).stdout)}
    assert found == {"flow": None, "json": {"a": "/"}, "one": {"a": "1"}, "two": {"a": "1"}}
    postrender("diff", "--against", tmp_path / "out", "--exit-code", stdin=text)


def test_a_stream_is_split_without_the_empty_lines_that_are_no_data(tmp_path):
    kept = config_map("b", "|+\n    x\n")
    postrender("-e", NOTHING, "--output-dir", tmp_path, stdin=f"{config_map('a')}\n\n---\n{kept}")
    assert (tmp_path / "configmap-a.yaml").read_text() == config_map("a")
    assert (tmp_path / "configmap-b.yaml").read_text() == kept


def test_the_same_resource_twice_gets_a_warning(tmp_path):
    hook = "a\n  annotations: {helm.sh/hook: test}"
    assert not split(tmp_path, stream("a", "A", hook, hook, "''", "''"))
    assert "configmap-a__2.yaml have the same kind" in split(tmp_path, stream("a", "a"))


def test_dropped_added_and_other_documents(tmp_path):
    steps = ["-e", "{drop: {}, match: {name: a}}", "-e", f"add: {{resources: [{json.dumps(resource('c'))}]}}"]
    assert "[not-a-resource]" in split(tmp_path, stream("a", "b") + "---\nPulled: chart\n", *steps)
    assert set(snapshot(tmp_path)) == {LISTING, "configmap-b.yaml", "configmap-c.yaml", "not-a-resource.yaml"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_listed_files_are_pruned_and_only_on_request(tmp_path, encoding):
    lay(tmp_path, {"README.md": "mine", "configmap-mine.yaml": config_map("mine")})
    split(tmp_path, stream("a", "b\n  namespace: shop"))
    inode = (tmp_path / "configmap-a.yaml").stat().st_ino
    split(tmp_path, stream("a"))
    assert (tmp_path / "shop/configmap-b.yaml").exists()
    (tmp_path / LISTING).write_text((tmp_path / LISTING).read_text() + " \n", encoding, newline="\r\n")
    split(tmp_path, stream("a"), "--prune")
    assert sorted(os.listdir(tmp_path)) == [LISTING, "README.md", "configmap-a.yaml", "configmap-mine.yaml"]
    assert (tmp_path / "configmap-a.yaml").stat().st_ino == inode


@pytest.mark.parametrize(
    ("files", "text", "flags", "words"),
    [
        ({"configmap-b.yaml": "mine"}, stream("b"), [], "will not overwrite"),
        ({"configmap-b.yaml/a": "mine"}, stream("b"), [], "not an ordinary file"),
        ({"shop": "mine"}, stream("b\n  namespace: new", "c\n  namespace: shop"), [], "cannot write"),
        ({LISTING: "../mine.yaml\n"}, stream("b"), [], f"{LISTING}:1: this is not the name"),
        ({LISTING: "configmap-a.yaml\n<<<<<<< HEAD\n"}, stream("b"), [], f"{LISTING}:2"),
        ({}, "", [], "no resources"),
        ({}, stream("b") + "---\na: [", [], "<stdin>:"),
        ({}, stream("b"), ["-e", f"{{{LABEL}, expect: 2}}"], "expected 2"),
        ({}, stream("b") + "---\na: b", ["--warnings-as-errors"], "[not-a-resource]"),
        ({}, stream("b", "b"), ["--warnings-as-errors"], "[duplicate-identity]"),
    ],
)
def test_a_failure_changes_nothing(tmp_path, files, text, flags, words):
    split(tmp_path / "out", stream("a"))
    lay(lay(tmp_path, {"mine.yaml": "mine"}) / "out", files)
    before = snapshot(tmp_path), set(tmp_path.rglob("*"))
    assert words in split(tmp_path / "out", text, "--prune", *flags, status=1)
    assert (snapshot(tmp_path), set(tmp_path.rglob("*"))) == before


@pytest.mark.parametrize("link", ["shop", "shop/configmap-a.yaml", LISTING])
def test_a_symbolic_link_is_not_followed(tmp_path, link):
    split(tmp_path / "out", stream("a\n  namespace: shop"))
    (tmp_path / "out" / link).rename(tmp_path / "elsewhere")
    (tmp_path / "out" / link).symlink_to(tmp_path / "elsewhere")
    before = snapshot(tmp_path)
    assert "symbolic link" in split(tmp_path / "out", stream("b"), "--prune", status=1)
    assert snapshot(tmp_path) == before


def test_a_failed_rename_brings_pruned_files_back(tmp_path, monkeypatch):
    split(tmp_path, stream("a"))
    before = snapshot(tmp_path)
    replace = os.replace

    def fail_on_last(source, target):
        if target.endswith("configmap-c.yaml"):
            raise OSError(errno.EIO, "Input/output error")
        replace(source, target)

    monkeypatch.setattr(os, "replace", fail_on_last)
    split(tmp_path, stream("b\n  namespace: shop", "c"), "--prune", status=1)
    assert snapshot(tmp_path) == before and not (tmp_path / "shop").exists()


def test_the_directory_is_not_read_as_input_of_the_next_run(tmp_path):
    lay(tmp_path, {"a.yaml": config_map("a")})
    for _ in range(2):
        split(tmp_path / "out", "", "-f", tmp_path)
    assert set(snapshot(tmp_path / "out")) == {LISTING, "configmap-a.yaml"}
