import sys

import pytest
from support import call, postrender

START = """
import sys
from postrender.cli.yaml_import import import_yaml
import_yaml()
from postrender.yamltext.parse import parse
assert parse("a: 1").value == {"a": 1} and "yaml.scanner" not in sys.modules
"""
USE = """
import yaml
for loader in (yaml.SafeLoader, yaml.CSafeLoader):
    print(yaml.safe_dump(yaml.load("{a: 0x10, b: 2001-01-02}", loader)), end="")
    try:
        yaml.load("a: b: c", loader)
    except yaml.scanner.ScannerError:
        print("refused")
    assert type(next(yaml.scan("a", loader))) is yaml.StreamStartToken
    assert type(yaml.compose("a", loader)) is yaml.ScalarNode
"""


@pytest.mark.parametrize("first", ["", "from yaml import *", "from yaml.loader import SafeLoader", "import yaml.nodes"])
def test_pyyaml_stays_whole_for_plugins(first):
    assert call(sys.executable, "-c", START + first + USE).stdout == "a: 16\nb: 2001-01-02\nrefused\n" * 2


@pytest.mark.parametrize(
    ("text", "words"), [("a: 1\nb: \x01\n", ":2: the text contains"), ("a: b: c", ":1: broken YAML")]
)
def test_the_stand_ins_carry_the_place_of_an_error(text, words):
    assert words in postrender("-e", "checksum: {}", stdin=text, status=1, process=True).stderr
