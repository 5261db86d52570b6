"""What the engine makes of a plugin's class: its options, its old and new member names, and its exceptions."""

import importlib
import sys
import textwrap

import pytest
from support import read

import postrender
from postrender import api

pytestmark = pytest.mark.filterwarnings("ignore:.*has no field (seen|plain)")

POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers: [{name: web}]\n"
MARK = "def apply(self, resource):\n    resource.data['seen'] = self.value()\n    return True\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Installs a class with the given body as test/it, and gives the data after a step with it."""

    def install_and_run(body, options="{}", text=POD):
        head = "import sys\nfrom typing import *\nfrom postrender.api import *\nclass It(Transform):\n"
        (tmp_path / "plugin_under_test.py").write_text(head + textwrap.indent(body, "    "))
        info = tmp_path / "test-1.dist-info"
        info.mkdir(exist_ok=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: test\nVersion: 1\n")
        (info / "entry_points.txt").write_text("[postrender.transforms]\ntest/it = plugin_under_test:It\n")
        monkeypatch.syspath_prepend(tmp_path)
        importlib.invalidate_caches()
        return read(postrender.render(text, f"steps: [{{test/it: {options}}}]"))

    yield install_and_run
    sys.modules.pop("plugin_under_test", None)


@pytest.mark.parametrize("name", ["targets", "miss_reason", "update_references"])
@pytest.mark.parametrize("default", ["", " = 'default'"])
def test_an_option_may_have_a_name_that_came_later(run, name, default):
    body = f"{name}: str{default}\ndef value(self): return self.{name}\n{MARK}"
    key = {"miss_reason": "missReason", "update_references": "updateReferences"}.get(name, name)
    assert run(body, f"{{{key}: given}}")[0]["seen"] == "given"
    if default:
        assert run(body)[0]["seen"] == "default"
    else:
        with pytest.raises(postrender.Error, match=f"needs '{key}'"):
            run(body)


@pytest.mark.parametrize(
    "member",
    [
        "def targets(self): return ['a']\ndef value(self): return self.targets()",
        "def targets(self, word): return [word]\ndef value(self): return self.targets('a')",
        "@property\ndef targets(self): return ['a']\ndef value(self): return self.targets",
        "def validate(self): self.targets = ['a']\ndef value(self): return self.targets",
        "def update_references(self): return ['a']\ndef value(self): return self.update_references()",
        "def update_references(self, word): return [word]\ndef value(self): return self.update_references('a')",
        "def targets(self): return self.words\ndef value(self):\n    self.words = ['a']\n    return self.targets()",
    ],
)
def test_a_helper_may_have_a_name_that_came_later(run, member):
    assert run(f"{member}\n{MARK}")[0]["seen"] == ["a"]


@pytest.mark.parametrize("setting", ["subject: str = 'no port'", "reports_all: bool = True"])
def test_a_setting_may_be_annotated(run, setting):
    assert run(f"{setting}\ndef value(self): return 1\n{MARK}")[0]["seen"] == 1


@pytest.mark.parametrize(("targets", "reason"), [("targets", "miss_reason"), ("seeks", "subject")])
def test_a_miss_is_explained_under_either_name(run, targets, reason):
    body = f"{reason} = 'no port'\ndef {targets}(self): return [Target('port', 'x')]\ndef apply(self, r): return False"
    with pytest.raises(postrender.Error, match=r"nearest: Pod web \(it has no port\)"):
        run(body)


@pytest.mark.parametrize("name", ["update_references", "follow"])
def test_references_are_updated_under_either_name(run, name):
    body = f"def apply(self, r): return True\ndef {name}(self, r):\n    super().{name}(r)\n    r.data['seen'] = 1"
    assert run(body)[0]["seen"] == 1


@pytest.mark.parametrize(
    ("declaration", "words"),
    [
        ("ratio: float = 1.0", "'ratio' of It has the unsupported type float"),
        ("names: list = []", "unsupported type list"),
        ("pairs: Sequence[tuple[str, str]] = ()", "unsupported type tuple"),
        ("level: Literal[1, 2] = 1", "must be strings"),
        ("size: 'Missing' = 1", "cannot be read"),
        ("subject: str", "call it subject_"),
        ("prepare: bool = False", "call it prepare_"),
        ("given: str", "call it given_"),
    ],
)
def test_an_option_that_cannot_work_is_refused_on_loading(run, declaration, words):
    with pytest.raises(postrender.Error, match=words) as caught:
        run(f"{declaration}\ndef apply(self, resource): return True")
    assert caught.value.status == 2


@pytest.mark.parametrize("method", ["apply(self, resource)", "validate(self)", "prepare(self, stream)"])
@pytest.mark.parametrize(
    ("statement", "name"),
    [("{}['private']", "KeyError"), ("open('/private/x')", "FileNotFound"), ("sys.exit()", "Sys")],
)
def test_an_exception_shows_its_traceback_only_on_request(run, monkeypatch, method, statement, name):
    monkeypatch.delenv("POSTRENDER_DEBUG", raising=False)
    with pytest.raises(postrender.Error, match=f"step 1 .*raised {name}") as caught:
        run(f"def {method}: {statement}")
    assert "POSTRENDER_DEBUG=1" in str(caught.value) and "private" not in str(caught.value)

    monkeypatch.setenv("POSTRENDER_DEBUG", "1")
    with pytest.raises(postrender.Error, match=r"(?s)Traceback.*plugin_under_test.py"):
        run(f"def {method}: {statement}")


def test_raw_values_become_data_and_merge_by_their_type(run):
    body = """\
fragment: Mapping[str, RawValue]
def apply(self, resource):
    resource.data["plain"] = to_data(dict(self.fragment))
    merge_fields(resource.pods()[0].containers()[0], self.fragment, "Container")
    return True
"""
    (pod,) = run(body, "{fragment: {env: [{name: V, value: 1.10}]}}")
    assert pod["plain"] == {"env": [{"name": "V", "value": 1.1}]}
    assert pod["spec"]["containers"] == [{"name": "web", "env": [{"name": "V", "value": "1.10"}]}]


def test_what_a_plugin_writes_is_validated(run):
    with pytest.warns(UserWarning, match="step 1 .*Pod web: .* no field spec.hostNetwrk"):
        run("def apply(self, resource):\n    resource.data['spec']['hostNetwrk'] = True\n    return True")


@pytest.mark.parametrize("selector", ["app=web,!canary", {"app": "web"}, {"matchLabels": {"app": "web"}}])
def test_selectors_are_taken_in_every_form(selector):
    assert api.selects(selector, {"app": "web", "tier": "front"})
    assert not api.selects(selector, {"app": "db"})
