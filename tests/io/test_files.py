"""-f, --in-place and --output-file, when all goes well."""

import codecs
import json
import os
import shutil
import stat
import subprocess

import pytest
from support import POSTRENDER, call, environment, postrender, read, tool
from workbench import EXAMPLES, LABEL, config_map, home, lay, snapshot

NOTHING = "labels: {remove: [absent]}"
ODD_TEXT = "a/b \U0001f600 \x85"


def as_json(name, **settings):
    data = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": {"key": ODD_TEXT}}
    return json.dumps(data, **settings).replace("/", "\\/")


def test_the_example_rewrites_only_what_changes(tmp_path):
    directory = shutil.copytree(EXAMPLES / "gitops/rendered", tmp_path / "my repo")
    before = {path: path.stat() for path in directory.rglob("*.yaml")}
    done = postrender("-p", EXAMPLES / "gitops/profile.yaml", "-f", directory, "-i")
    assert not done.stdout and not done.stderr
    changed = [path for path, old in before.items() if path.stat().st_mtime_ns != old.st_mtime_ns]
    assert changed == [directory / "net/agent.yaml"]
    assert len(snapshot(directory)) == len(before)
    assert "operator: Exists" in call(tool("kustomize"), "build", directory, env=home(tmp_path)).stdout


def test_modes_owners_and_links_stay(tmp_path):
    lay(tmp_path, {"repo/a.yaml": config_map("a"), "elsewhere/b.yaml": config_map("b")})
    (tmp_path / "repo/link.yaml").symlink_to("../elsewhere/b.yaml")
    os.mkfifo(tmp_path / "repo/pipe.yaml")
    owner = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    modes = {tmp_path / "repo/a.yaml": 0o754, tmp_path / "elsewhere/b.yaml": 0o600}
    for path, mode in modes.items():
        os.chown(path, *owner)
        path.chmod(mode)
    postrender("-e", LABEL, "-f", tmp_path / "repo", "-i")
    assert (tmp_path / "repo/link.yaml").is_symlink()
    for path, mode in modes.items():
        assert "team: net" in path.read_text()
        assert (stat.S_IMODE(path.stat().st_mode), path.stat().st_uid, path.stat().st_gid) == (mode, *owner)


def test_each_file_keeps_its_own_form(tmp_path):
    crlf = codecs.BOM_UTF8 + config_map("a").replace("\n", "\r\n").rstrip().encode()
    untouched = config_map("c").encode("utf-16")
    lay(tmp_path, {"a.yaml": crlf, "b.JSON": as_json("b"), "c.yml": untouched})
    postrender("-e", "{fields: {set: {metadata.name: z}}, exclude: {name: c}}", "-f", tmp_path, "-i")
    wanted = {"a.yaml": crlf.replace(b"name: a", b"name: z"), "b.JSON": as_json("z").encode(), "c.yml": untouched}
    assert snapshot(tmp_path) == wanted


def test_a_whole_stream_step_sees_all_files(tmp_path):
    service = "apiVersion: v1\nkind: Service\nmetadata: {name: s}\nspec:\n  selector: {app: old}\n"
    pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: p\n  labels: {app: old}\nspec: {containers: [{name: c}]}\n"
    lay(tmp_path, {"a/service.yaml": service, "z/pod.yaml": pod})
    postrender("-e", "{relabel: {from: app=old, to: app=new}, match: {kind: Pod}}", "-f", tmp_path, "-i")
    assert (tmp_path / "a/service.yaml").read_text() == service.replace("old", "new")


def test_dropped_and_added_documents(tmp_path):
    three = f"{config_map('b')}---\n{config_map('c')}---\n{config_map('d')}"
    lay(tmp_path, {"a.yaml": config_map("a"), "b.yaml": three.rstrip(), "values.yaml": "a: 1\n"})
    add = "add: {resources: [{apiVersion: v1, kind: Namespace, metadata: {name: e}}]}"
    done = postrender("-e", "{drop: {}, match: {name: [a, b]}}", "-e", add, "-f", tmp_path, "-i")
    assert "a.yaml: all its documents are dropped" in done.stderr
    first = snapshot(tmp_path)
    assert (first["a.yaml"], first["values.yaml"]) == (b"", b"a: 1\n")
    assert [data["metadata"]["name"] for data in read(first["b.yaml"])] == ["c", "d", "e"]
    postrender("-e", add, "-f", tmp_path, "-i")
    assert snapshot(tmp_path) == first


@pytest.mark.parametrize(
    ("last", "step", "words"),
    [
        ("a: [", LABEL, "z.yaml:"),
        (config_map("z"), f"{{{LABEL}, expect: 3}}", "expected 3"),
        (config_map("z") + "sops:\n    mac: ENC[AES256_GCM,data:x]\n", LABEL, "encrypted with SOPS"),
    ],
)
def test_no_file_changes_if_any_fails(tmp_path, last, step, words):
    before = snapshot(lay(tmp_path, {"a.yaml": config_map("a"), "z.yaml": last}))
    assert words in postrender("-e", step, "-f", tmp_path, "-i", status=1).stderr
    assert snapshot(tmp_path) == before


def test_the_advice_on_sops_works(tmp_path):
    lay(tmp_path, {"a.yaml": config_map("a"), "z.yaml": config_map("z") + "sops:\n    mac: ENC[x]\n"})
    postrender("-e", f"{{{LABEL}, exclude: {{where: resource.sops}}}}", "-f", tmp_path, "-i")
    assert [name for name, content in snapshot(tmp_path).items() if b"team" in content] == ["a.yaml"]


@pytest.mark.parametrize(
    "files",
    [
        {"1.json": as_json("a", indent="\t"), "2.yaml": config_map("b"), "3.json": as_json("c") + as_json("d")},
        {"1.json": as_json("a"), "2.json": "\ufeff" + as_json("b") + as_json("c"), "3.json": config_map("d")},
        {
            "1.yaml": "\ufeff" + config_map("a", "|\n    text").rstrip(),
            "2.yaml": "\ufeff---\r\n" + config_map("b").replace("\n", "\r\n") + "---",
            "3.yaml": config_map("c").encode("utf-16"),
            "4.yaml": as_json("d", ensure_ascii=False),
        },
        {
            "1.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {}} # end",
            "2.yaml": config_map("b") + "...\n",
            "3.yaml": f"# first\n---\n{config_map('c')}---\n# last",
            "4.yaml": config_map("d"),
        },
    ],
)
def test_kubectl_reads_joined_files_as_each_alone(tmp_path, files):
    lay(tmp_path / "repo", files)
    joined = postrender("-e", NOTHING, "-f", tmp_path / "repo").stdout
    command = [tool("kubectl"), "label", "--local", "-f", "-", "seen=yes", "-o", "json"]
    found = read(call(*command, stdin=joined, env=home(tmp_path)).stdout)
    alone = [data for content in files.values() for data in read(content)]
    assert [data["metadata"]["name"] for data in found] == ["a", "b", "c", "d"]
    assert [data["data"] for data in found][1:] == [data["data"] for data in alone][1:]
    assert found[0]["data"].get("key") in (ODD_TEXT, "text\n", None)
    assert postrender("-e", NOTHING, stdin=joined).stdout == joined


def test_the_output_file_may_be_the_input(tmp_path):
    path = lay(tmp_path, {"a b.yaml": config_map("a")}) / "a b.yaml"
    path.chmod(0o640)
    assert not postrender("-e", LABEL, "-f", path, "--output-file", path).stdout
    assert "team: net" in path.read_text() and stat.S_IMODE(path.stat().st_mode) == 0o640


@pytest.mark.slow
def test_a_new_output_file_follows_the_umask_and_is_not_read_again(tmp_path):
    lay(tmp_path, {"a.yaml": config_map("a")})
    for _ in range(2):
        subprocess.run([POSTRENDER, "-e", LABEL, "-f", ".", "--output-file", "out.yaml"], cwd=tmp_path, umask=0o027)
    assert len(read((tmp_path / "out.yaml").read_text())) == 1
    assert stat.S_IMODE((tmp_path / "out.yaml").stat().st_mode) == 0o640


@pytest.mark.slow
@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/1"])
def test_an_output_file_that_is_stdout_is_not_replaced(tmp_path, name):
    path = lay(tmp_path, {"out": "# before\n"}) / "out"
    with open(path, "a") as out:
        command = [POSTRENDER, "-e", NOTHING, "--output-file", name]
        subprocess.run(command, input=config_map("a"), text=True, stdout=out, env=environment(), check=True)
    assert path.read_text() == "# before\n" + config_map("a")


def test_an_output_file_that_is_a_pipe_stays_one(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        postrender("-e", NOTHING, "--output-file", tmp_path / "pipe", stdin=config_map("a"))
        assert reader.read() == config_map("a")
    assert (tmp_path / "pipe").is_fifo()


def test_stream_writes_before_the_input_has_ended():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([POSTRENDER, "-e", NOTHING, "--stream"], env=environment(), text=True, **pipes) as process:
        process.stdin.write(config_map("a") + "---\na: ")
        process.stdin.flush()
        assert process.stdout.read(len(config_map("a"))) == config_map("a")
        rest, errors = process.communicate("[\n")
    assert (process.returncode, rest) == (1, "") and "<stdin>:" in errors


def test_a_file_that_would_be_left_empty_can_fail_the_run(tmp_path):
    before = snapshot(lay(tmp_path, {"a.yaml": config_map("a")}))
    done = postrender("-e", "{drop: {}, match: {name: a}}", "-f", tmp_path, "-i", "--warnings-as-errors", status=1)
    assert "[empty-file]" in done.stderr and snapshot(tmp_path) == before
