import os
import py_compile
import shutil
import sys

from support import ROOT, call

DESCRIBE = """
import importlib
for name in ("postrender.kube.references.reference_table", "postrender.profiles", "postrender.transforms.drop"):
    module = importlib.import_module(name)
    print(module.__file__, module.__package__, getattr(module, "__path__", None))
"""
INSTALL = "from postrender.cli.own_modules import install_finder; install_finder()"


def test_modules_are_those_that_python_finds(tmp_path):
    found = call(sys.executable, "-c", INSTALL + DESCRIBE, cwd=tmp_path).stdout
    assert found.count(".py ") == 3 and found == call(sys.executable, "-c", DESCRIBE, cwd=tmp_path).stdout


def test_modules_in_a_zip_file_are_left_to_python(tmp_path):
    archive = shutil.make_archive(tmp_path / "packed", "zip", ROOT, "postrender")
    program = f"import sys; sys.path.insert(0, {archive!r}); {INSTALL}; import postrender.data.raw as m; print(m)"
    assert archive in call(sys.executable, "-c", program, cwd=tmp_path).stdout


def test_a_cache_serves_only_while_its_source_is_unchanged(tmp_path):
    shutil.copytree(ROOT / "postrender", tmp_path / "postrender", ignore=shutil.ignore_patterns("__pycache__"))
    source = tmp_path / "postrender" / "sample.py"
    source.write_text("print('old')")
    py_compile.compile(source, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    compiled_at = source.stat().st_mtime

    def printed(text, modified_at):
        source.write_text(f"print({text!r})")
        os.utime(source, (modified_at, modified_at))
        return call(sys.executable, "-B", "-c", f"{INSTALL}; import postrender.sample", cwd=tmp_path).stdout

    assert printed("new", compiled_at) == "old\n"  # Python cannot tell this change either
    assert printed("new", compiled_at + 5) == "new\n"
    assert printed("longer", compiled_at) == "longer\n"
