import subprocess
import sys

PROGRAM = """
import re
from postrender.cli.yaml_import import import_yaml
import_yaml()
import yaml
assert isinstance(re.compile("a"), re.Pattern)
assert not isinstance(yaml.reader.Reader.NON_PRINTABLE, re.Pattern)
print(yaml.safe_dump(yaml.safe_load("{a: 0x10, b: 2001-01-02, c: '1.5'}")), end="")
"""


def test_pyyaml_stays_whole_for_plugins():
    result = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert result.stdout == "a: 16\nb: 2001-01-02\nc: '1.5'\n"
