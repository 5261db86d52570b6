"""Kubernetes' reading of YAML, with real kubectl and kustomize as the oracles."""

import json
import random

import pytest
from styled import AWKWARD, TEXTS, WORDS, Writer, random_edit, random_map
from support import call, shared, tool

from postrender.data.values import first_difference
from postrender.yamltext import scalars
from postrender.yamltext.edit import edit
from postrender.yamltext.limits import TextError
from postrender.yamltext.parse import parse

HEAD = {"apiVersion": "example.com/v1", "kind": "Sample", "metadata": {"name": "sample"}}


def table():
    lines = shared("reference/scalars.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return [line.split("\t")[:2] for line in lines]


def kubectl_reads(text):
    done = call(tool("kubectl"), "label", "--local", "-f", "-", "a=b", "-o", "json", stdin=text)
    return json.loads(done.stdout)["spec"]


def manifest(spec):
    return edit(parse(""), HEAD) + spec


def lookalikes():
    """Strings that some parser might take for something else."""
    rng = random.Random(1)
    made = ["".join(rng.choices("0011789+-._:eExXoObB", k=rng.randint(1, 5))) for _ in range(3000)]
    dates = ["2024-1-1", "2024-01-01 10:00:00", "2024-01-01T10:00:00Z", "2001-12-14t21:59:43.10-05:00"]
    return sorted({*made, *dates, *AWKWARD, *TEXTS, *WORDS, "Y", "Off", "NULL", "-.INF", "x" * 1100})


def test_the_shortcuts_for_numbers_agree_with_the_pattern():
    rng = random.Random(2)
    texts = ["".join(rng.choices("00178989+-._eExXobBfm٣", k=rng.randint(1, 6))) for _ in range(20_000)]
    for text in [*texts, *(digit * length for digit in "079" for length in range(17, 23))]:
        if text[0] in scalars.NUMBER_STARTS:
            assert repr(scalars.resolve(text)) == repr(scalars._number_or_text(text)), text


def test_every_row_of_the_table_is_read_as_kubernetes_reads_it():
    for literal, answer in table():
        if answer == "ERROR":
            with pytest.raises(TextError):
                parse(f"key: {literal}")
        elif literal != "9223372036854775808":  # Kubernetes loses digits there
            wanted = json.loads(answer, parse_int=lambda text: int(text) if len(text) < 20 else float(text))
            assert first_difference(parse(f"key: {literal}").value["key"], wanted) is None, literal


def test_every_row_of_the_table_is_written_so_that_kubectl_reads_it_back():
    values = [
        [literal, json.loads(answer) if answer != "ERROR" and len(answer) < 19 else 0] for literal, answer in table()
    ]
    assert first_difference(kubectl_reads(edit(parse(""), {**HEAD, "spec": values})), values) is None


def test_plain_scalars_and_keys_are_read_as_kubectl_reads_them():
    words = [word for word in lookalikes() if set(word) <= set("0123456789+-._:eExXoObB") and word.strip("-:") == word]
    words = [word for word in words if 0 < len(word) < 99 and not word.startswith("...")]
    text = manifest("spec:\n" + "".join(f"- {word}: {word}\n" for word in words))
    for word, ours, theirs in zip(words, parse(text).value["spec"], kubectl_reads(text), strict=True):
        assert list(ours) == list(theirs), word
        assert list(ours.values()) == pytest.approx(list(theirs.values())), word


@pytest.mark.parametrize("start", ["spec:\n- first\n", "spec: [first]\n"], ids=["block", "flow"])
def test_new_text_reads_the_same_in_kubectl_and_kustomize(start, tmp_path):
    # kustomize cannot carry NEL, NUL or a key named << at all.
    words = [word for word in lookalikes() if "\x85" not in word and word != "<<"]
    spec = ["first", *words, 1e21, 1e-7, -0.5, 2**63 - 1, *({word: word} for word in words[::7])]
    text = edit(parse(manifest(start)), {**HEAD, "spec": spec})
    assert kubectl_reads(text) == spec
    (tmp_path / "sample.yaml").write_text(text, encoding="utf-8")
    (tmp_path / "kustomization.yaml").write_text("resources: [sample.yaml]")
    assert kubectl_reads(call(tool("kustomize"), "build", tmp_path).stdout) == spec


def test_kubectl_reads_random_edits_as_we_do():
    rng = random.Random(2)
    writer = Writer(rng, aliases=True)
    data = {"spec": {f"part{number}": random_map(rng, 3) for number in range(150)}}
    text, data = writer.with_aliases(writer.block(data, 0), data)
    for _ in range(150):
        data["spec"] = random_edit(rng, data["spec"])
    edited = edit(parse(manifest(text)), {**HEAD, **data})
    assert first_difference(kubectl_reads(edited), data["spec"]) is None


def test_a_final_colon_in_brackets_is_read_as_kubectl_reads_it():
    text = manifest("spec: [a:, {b:,c: d:}, [arn:aws:s3:::], 1:]\n")
    assert parse(text).value["spec"] == kubectl_reads(text)
