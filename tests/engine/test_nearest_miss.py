"""A resource that a step rejects by its kind is parsed only to explain a miss."""

from unittest.mock import patch

import pytest
from support import outcome

from postrender.engine import body_text, expectations

TYPE = "apiVersion: v1\nkind: ConfigMap\n"
METADATA = "metadata:\n  name: settings\n  namespace: shop\n"
DATA = f"data:\n  a: {'x' * 3000}\n"
LAYOUTS = {
    "short": TYPE + METADATA,
    "long data": TYPE + METADATA + DATA,
    "long metadata": f"{TYPE}{METADATA}  annotations:\n    a: {'x' * 3000}\n{DATA}",
    "metadata last": TYPE + DATA + METADATA,
    "metadata twice": f"{TYPE}metadata:\n  name: overridden\n{DATA}{METADATA}",
    "a long comment first": f"# {'x' * 1950}\n{TYPE}{METADATA}{DATA}",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_the_nearest_miss_is_named(text, line_end):
    step = {"labels": {"remove": ["a"]}, "match": {"kind": "Secret"}}
    _, error = outcome(text.replace("\n", line_end), {"steps": [step]})
    assert "nearest: ConfigMap shop/settings (kind is not 'Secret')" in error


@pytest.mark.parametrize("layout", ["short", "long data"])
def test_without_a_miss_it_is_not_parsed(layout):
    text = f"{LAYOUTS[layout]}---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: a\ntype: Opaque\n"
    with patch.object(body_text, "skim_head", side_effect=body_text.skim_head) as spy:
        output, _ = outcome(text, {"steps": [{"labels": {"set": {"a": "b"}}, "match": {"kind": "Secret"}}]})
    assert "a: b" in output and spy.called
    assert not any(b"ConfigMap" in call.args[0] for call in spy.call_args_list)


def test_a_step_keeps_only_so_much_text():
    text = f"---\n{LAYOUTS['short']}# {'x' * 1000}\n" * 300 + "---\napiVersion: v1\nkind: Secret\n" + METADATA
    with patch.object(expectations, "describe", side_effect=expectations.describe) as spy:
        outcome(text, {"steps": [{"labels": {"set": {"a": "b"}}, "match": {"kind": "Secret"}}]})
    assert 100 < spy.call_count < 200
