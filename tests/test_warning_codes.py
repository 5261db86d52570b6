"""Every warning of ours has a code that `explain` knows."""

import ast

from support import ROOT

from postrender.warning_codes import CODES

SOURCES = [*(ROOT / "postrender").rglob("*.py"), *(ROOT / "transforms").rglob("*.py")]
NODES = [
    node
    for file in SOURCES
    if "warn" in (text := file.read_text(encoding="utf-8")) or "report(" in text
    for node in ast.walk(ast.parse(text))
]


def calls_of(name):
    return [node for node in NODES if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == name]


def test_each_warning_about_a_resource_has_a_known_code():
    calls = [call for call in calls_of("warn") if ast.unparse(call.func).endswith("resource.warn")]
    assert calls
    for call in calls:
        arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
        assert len(arguments) == 2, ast.unparse(call)
        assert not isinstance(arguments[1], ast.Constant) or arguments[1].value in CODES, ast.unparse(call)


def test_each_other_warning_has_a_known_code():
    calls = calls_of("report") + calls_of("_report")
    codes = {call.args[0].value for call in calls if call.args and isinstance(call.args[0], ast.Constant)}
    assert codes and codes <= set(CODES)
