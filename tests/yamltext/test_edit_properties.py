import json
import random
import re

import yaml
from hypothesis import given
from hypothesis import strategies as st
from styled import Writer, random_edit, random_map

from postrender.data.values import revise, same
from postrender.yamltext.edit import edit
from postrender.yamltext.parse import parse

# One seed gives many documents, which is far quicker than drawing each choice.
seeds = st.integers(0, 2**32).map(random.Random)


def edited(rng, data):
    for _ in range(rng.randint(1, 3)):
        data = random_edit(rng, data)
    return data


@given(seeds)
def test_edited_text_reads_back_as_the_edited_data(rng):
    for _ in range(10):
        writer = Writer(rng, aliases=rng.random() < 0.5)
        data = random_map(rng, 4, least=1)
        text, data = writer.with_aliases(writer.document(data), data)
        assert same(parse(text).value, data), text
        new = edited(rng, data)
        assert same(parse(edit(parse(text), new)).value, new)


@given(seeds)
def test_another_parser_reads_the_same(rng):
    for _ in range(5):
        data = random_map(rng, 4, least=1)
        text = Writer(rng).document(data).replace("1e+21", "1.0e+21")
        new = edited(rng, data)
        assert same(yaml.load(edit(parse(text), new), yaml.CSafeLoader), new)


@given(seeds)
def test_lines_of_other_entries_stay(rng):
    for _ in range(10):
        writer = Writer(rng)
        parts = [{f"part{number}": random_map(rng, 3, least=1)} for number in range(3)]
        before, middle, after = (writer.block(part, 0) + writer.filler(0) for part in parts)
        new = {**parts[0], "part1": edited(rng, parts[1]["part1"]), **parts[2]}
        text = edit(parse(before + middle + after), new)
        assert text.startswith(before) and text.endswith(after)


@given(seeds)
def test_an_added_key_removes_no_line_of_a_block(rng):
    for _ in range(10):
        data = random_map(rng, 4, least=1)
        text = Writer(rng).document(data)
        tree = parse(text)
        new = json.loads(json.dumps(data))
        node, place = tree.root, new
        while blocks := [(key, inner) for key, inner in tree.pairs(node) if inner.style == ":" and rng.random() < 0.7]:
            place, node = place[blocks[0][0].value], blocks[0][1]
        place["added"] = random_map(rng, 2)
        remaining = iter(edit(tree, new).splitlines(keepends=True))
        assert all(line in remaining for line in text.splitlines(keepends=True))


@given(seeds)
def test_json_stays_json_in_its_own_layout(rng):
    for _ in range(5):
        layout = rng.choice([{"indent": 2}, {"indent": "\t"}, {"separators": (",", ":")}, {}])
        data = {"first": 1, **random_map(rng, 4)}
        new = edited(rng, data)
        text = edit(parse(json.dumps(data, **layout)), new)
        assert same(json.loads(text), new)
        assert json.dumps(json.loads(text), **layout).count("\n") == text.count("\n")


@given(seeds)
def test_a_changed_number_changes_nothing_else(rng):
    for _ in range(10):
        data = random_map(rng, 4, least=1)
        text = Writer(rng).document(data)
        new = json.loads(re.sub(r"-7(?=[],}])", "-8", json.dumps(data)))
        assert edit(parse(text), new) == text.replace("-7", "-8")


def test_a_very_large_text_is_read_and_edited_like_any_other(monkeypatch):
    rng = random.Random(0)
    for _ in range(60):
        writer, data = Writer(rng, aliases=True), random_map(rng, least=1)
        text, data = writer.with_aliases(writer.document(data), data)
        new = random_edit(rng, data)
        usual = parse(text)
        with monkeypatch.context() as patched:
            patched.setattr("postrender.yamltext.parse._VERY_LARGE", 0)
            compact = parse(text)
        assert [compact.spans[index] for index in range(len(compact.spans))] == usual.spans
        assert edit(compact, new) == edit(usual, new)


def test_new_data_that_shares_parts_with_the_tree_gives_the_same_text():
    rng = random.Random(0)
    for _ in range(300):
        writer, data = Writer(rng, aliases=rng.random() < 0.2), random_map(rng, 4, least=1)
        text, data = writer.with_aliases(writer.document(data), data)
        tree, new = parse(text), random_edit(rng, data)
        shared, _ = revise(tree.value, new)
        assert same(shared, new)
        assert edit(tree, shared) == edit(tree, new)
