import runpy

from support import ROOT


def test_the_generated_tables_are_those_of_the_pinned_kubernetes():
    generator = runpy.run_path(str(ROOT / "scripts" / "generate-kube-tables.py"))
    with generator["EveryApi"]() as cluster:
        tables = generator["tables"](cluster)
    assert len(tables) == 2
    for name, text in tables.items():
        assert (ROOT / "postrender" / "kube" / "_generated" / name).read_text(encoding="utf-8") == text, (
            "run the generator"
        )
