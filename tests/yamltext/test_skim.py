import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from styled import Writer, random_map
from support import CORPUS, corpus

from postrender.yamltext.limits import TextError
from postrender.yamltext.parse import parse
from postrender.yamltext.skim import is_sound, skim_head, skim_type
from postrender.yamltext.split import decode, split

HEAD = "apiVersion: v1\nkind: ConfigMap\n"
TRAPS = [
    "kind: Other\n",
    "a:\nkind: Other\n",
    '"kind": Other\n',
    "? kind\n: Other\n",
    "<<: {kind: Other}\n",
    "&a kind: Other\n",
    "kind : Other\n",
    "a: b\rkind: Other\n",
    "a: b\u2028kind: Other\n",
    "  continued\n",
    'a: "text\nmetadata:\n  name: fake\nb: c"\n',
    "a: [b,\nmetadata: c,\nd: e]\n",
    "metadata:\n  name: twice\n",
    "metadata: {name: flow,\nb: c}\n",
    "a: *undefined\n",
    "a: !!int text\n",
    "a: .inf\n",
    "a: [1,-.Inf]\n",
    "a:\n  null: 1\n",
    "a:\n  ~: 1\n",
    "a:\n  [b]: 1\n",
    "a:\n  {}: 1\n",
    "a:\n  <<: 1\n",
    "a:\n  ? b: c\n",
    "a: {{ unrendered }}\n",
    "a: " + "[" * 201 + "]" * 201 + "\n",
    "a:\n" + "- " * 201 + "b\n",
    "".join(" " * column + "a:\n" for column in range(202)),
    "".join(f"{' ' * column}a:\n{' ' * column}-\n" for column in range(101)),
    "".join(" " * column + "a:\n" for column in range(79)) + " " * 79 + "- " * 125 + "b\n",
    "...\nmore: 1\n",
    "a: b: c\n",
    "\ufeffa: b\n",
]


def check_agreement(text):
    body = text.encode()
    skimmed = skim_type(body)
    try:
        data = parse(decode(body)).value
    except TextError:
        assert not (skimmed and is_sound(body))
        return None
    if skimmed:
        assert skimmed == (data["apiVersion"], data["kind"])
        head = skim_head(body)
        assert head is None or head.value["metadata"] == data["metadata"]
    return skimmed if skimmed and is_sound(body) else None


@pytest.mark.parametrize("trap", TRAPS, ids=range(len(TRAPS)))
def test_a_trap_is_never_misread(trap):
    assert check_agreement(HEAD + "metadata:\n  name: a\nz: 1\n") == ("v1", "ConfigMap")
    check_agreement(HEAD + trap + "z: 1\n")
    check_agreement(HEAD + "metadata:\n  name: a\n" + trap + "z: 1\n")
    check_agreement(trap + HEAD + "z: 1\n")


@given(st.integers(0, 2**32).map(random.Random))
def test_the_shortcut_agrees_with_a_full_parse(rng):
    for _ in range(20):
        writer = Writer(rng, aliases=rng.random() < 0.2)
        parts = [writer.block({key: random_map(rng, 2)}, 0) for key in ("metadata", "spec")]
        parts.insert(rng.randint(0, 2), rng.choice(TRAPS) if rng.random() < 0.3 else "")
        text = HEAD + "".join(parts)
        if rng.random() < 0.5:
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(["", *"*&!?~<[]{}:#'\"\n\r\t-,|"]) + text[at + rng.randint(0, 1) :]
        check_agreement(text)


@pytest.mark.parametrize("name", CORPUS)
def test_real_charts_agree_and_mostly_take_the_shortcut(name):
    bodies = [body.decode() for _, body, _ in split([corpus(name).encode()])]
    skimmed = sum(len(body) for body in bodies if check_agreement(body))
    assert skimmed > 0.8 * sum(map(len, bodies))
