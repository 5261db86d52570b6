"""Each limit is refused under a 1 GiB memory cap, wherever the text stands."""

import json
import random
import sys

import pytest
from support import POSTRENDER, call, postrender

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a memory cap")]

BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12)
)
HOSTILE = {
    "brackets": ("a: " + "[" * 200_000 + "]" * 200_000 + "\n", "200 levels"),
    "open braces": ("a: " + "{a: " * 200_000 + "\n", "200 levels"),
    "dashes": ("a:\n" + "- " * 100_000 + "x\n", "200 levels"),
    "question marks": ("a:\n  " + "? " * 100_000 + "x\n", "200 levels"),
    "indentation": ("".join(" " * n + "a:\n" for n in range(300)), "200 levels"),
    "alias bomb": (BOMB, "a million nodes"),
    "merge bomb": (
        BOMB.replace("[*", "{<<: [*").replace("]\n", "]}\n").replace("[x, x, x, x, x, x, x, x, x, x]}", "{x: x}"),
        "a million nodes",
    ),
    "long aliased text": ("a: &a " + "x" * 1_000_000 + "\nb: [" + "*a, " * 2000 + "]\n", "256 MiB"),
    "alias chain": ("a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 300)), "200 levels"),
    "alias cycle": ("a: &a [*a]\n", "contains it"),
    "control characters": ("a: \x00\x01\x02\n", "control character"),
}
SECRET = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n"


def capped(*args, script='exec "$@"', **options):
    return call("sh", "-c", f"ulimit -v 1048576; {script}", "sh", POSTRENDER, *args, **options)


def refused(done, words):
    assert words in done.stderr and not done.stdout


@pytest.mark.parametrize("name", HOSTILE)
def test_in_a_document_that_no_step_wants(name):
    text, words = HOSTILE[name]
    refused(capped("-e", "tolerations: {add: [a]}", stdin=SECRET + text, status=1), words)


@pytest.mark.parametrize("name", HOSTILE)
def test_in_embedded_yaml(name):
    text, words = HOSTILE[name]
    manifest = json.dumps({"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": text}})
    refused(capped("-e", "patch: {within: data.a, merge: {b: c}}", stdin=manifest, status=1), words)


@pytest.mark.parametrize("name", HOSTILE)
def test_in_a_profile(name, tmp_path):
    text, words = HOSTILE[name]
    (tmp_path / "profile.yaml").write_text("steps: []\n" + text)
    refused(capped("-p", tmp_path / "profile.yaml", stdin=SECRET, status=2), words)


@pytest.mark.parametrize("levels", [201, 200_000])
def test_nesting_in_json(levels):
    text = '{"apiVersion": "v1", "kind": "A", "a": ' + "[" * levels + "]" * levels + "}"
    refused(capped("-e", "tolerations: {add: [a]}", stdin=text, status=1), "200 levels")


def test_long_runs_of_blank_lines_and_digits_are_harmless():
    step = "annotations: {set: {a: \"${{ '1' * 200000 }}x\"}}"
    assert capped("-e", step, stdin="\n" * 5_000_000 + SECRET).stdout.endswith("1x\n")


def test_binary_data():
    noise = random.Random(0).randbytes(1_000_000)
    refused(capped("-e", "tolerations: {add: [a]}", stdin=noise, status=1), "binary")


@pytest.mark.parametrize("start", ["a: ", '{"a": "'])
def test_a_document_that_never_ends(start):
    script = f"{{ printf '%s' '{start}'; tr '\\0' x </dev/zero; }} 2>/dev/null | \"$@\""
    refused(capped("-e", "tolerations: {add: [a]}", script=script, status=1), "256 MiB")


def test_a_profile_that_never_ends():
    refused(capped("-p", "/dev/zero", stdin=SECRET, status=2), "256 MiB")


def test_profiles_that_multiply(tmp_path):
    for level in range(30):
        (tmp_path / f"{level}.yaml").write_text(
            f"steps: [{{profile: {level + 1}.yaml}}, {{profile: {level + 1}.yaml}}]"
        )
    (tmp_path / "30.yaml").write_text("steps: []")
    refused(capped("-p", tmp_path / "0.yaml", stdin=SECRET, status=2), "limit")


@pytest.mark.parametrize("doubled", ["'${{ vars.vN }}${{ vars.vN }}'", "['${{ vars.vN }}', '${{ vars.vN }}']"])
@pytest.mark.parametrize("seed", ["text", "'${{ resource.kind }}'"])
def test_variables_that_multiply(doubled, seed, tmp_path):
    lines = "".join(f"  v{n + 1}: {doubled.replace('N', str(n))}\n" for n in range(60))
    step = "annotations: {remove: '${{ vars.v60 }}'}"
    (tmp_path / "profile.yaml").write_text(f"vars:\n  v0: {seed}\n{lines}steps: [{{{step}}}]\n")
    refused(capped("-p", tmp_path / "profile.yaml", stdin=SECRET, status=None), "too much")


def test_the_deepest_allowed_data_passes_through_a_profile_and_an_edit():
    nested = "{a: " * 190 + "1" + "}" * 190
    done = postrender("-e", f"fields: {{set: {{spec: {nested}}}}}", stdin=SECRET)
    assert done.stdout.count("a:") == 191


def test_pyyaml_without_its_c_parser_is_refused():
    program = "import sys; sys.modules['yaml._yaml'] = None; from postrender.cli.main import main; main()"
    refused(call(sys.executable, "-c", program, "-e", "labels: {remove: a}", stdin=SECRET, status=2), "C parser")
