"""A real validator, with the schema, agrees with the loader."""

import json

import jsonschema
import pytest
from cases import load_cases
from support import ROOT, postrender, read

from postrender.config.reader import read_config
from postrender.engine.loader import Profile
from postrender.errors import Error
from postrender.manual.declarations import keys_of, read_docstring
from postrender.manual.topics import built_in_transforms

TRANSFORMS = built_in_transforms()
LABELS = "labels: {set: {a: b}}"
SOUND = [
    "steps: []",
    "{apiVersion: postrender.dev/v1, kind: Profile, metadata: {name: a}, vars: null, expect: 1+, steps: []}",
    "{podPaths: [{kind: ScaledJob, path: spec.template}], steps: []}",
    "steps: [{tolerations: {add: gpu}}]",
    "steps: [{tolerations: {add: [gpu, {key: a, effect: NoExecute, tolerationSeconds: 5}]}}]",
    "steps: [{labels: {set: {a: 1.10, b: true}}, expect: 2, when: true, onError: warn}]",
    f"steps: [{{{LABELS}, match: [{{kind: Pod}}, {{labels: 'a=b'}}], exclude: {{labels: {{a: b}}, hook: true}}}}]",
    "steps: [{drop: null, match: {kind: Pod}}]",
    f"steps: [{{match: {{kind: Pod}}, steps: [{{{LABELS}}}, {{steps: [{{drop: null}}]}}]}}]",
    "steps: [{profile: remove-critical-pod, vars: {priorityClass: high}}]",
    "{vars: {v: {set: {a: b}}}, steps: [{labels: '${{ vars.v }}'}]}",
    "{vars: {v: {a: b}, w: pod}, steps: [{labels: {set: '${{ vars.v }}', at: '${{ vars.w }}'}}]}",
    "{vars: {v: true, w: 1}, steps: [{" + LABELS + ", match: {hook: '${{ vars.v }}'}, expect: '${{ vars.w }}'}]}",
]
FAULTY = [
    "[]",
    "{}",
    "steps: null",
    "steps: labels",
    "{vars: {v: []}, steps: '${{ vars.v }}'}",
    f"steps: {{{LABELS}}}",
    "{steps: [], step: []}",
    "{steps: [], kind: Pod}",
    "{steps: [], vars: [a]}",
    "{steps: [], description: [a]}",
    "{steps: [], podPaths: [{kind: Job}]}",
    "steps: [labels]",
    "steps: [{name: a}]",
    "steps: [{lables: {set: {a: b}}}]",
    f"steps: [{{{LABELS}, annotations: {{set: {{a: b}}}}}}]",
    f"steps: [{{{LABELS}, profile: remove-critical-pod}}]",
    f"steps: [{{{LABELS}, acme/other: {{}}}}]",
    f"steps: [{{{LABELS}, vars: {{a: b}}}}]",
    *(f"steps: [{{{LABELS}, {key}}}]" for key in ("expect: some", "expect: -1", "expect: 1.5", "expect: true")),
    *(f"steps: [{{{LABELS}, {key}}}]" for key in ("onError: skip", "when: [a]", "when: null", "name: {a: b}")),
    *(
        f"steps: [{{{LABELS}, match: {match}}}]"
        for match in ("{}", "[]", "[{}]", "null", "Pod", "{kinds: Pod}", "{hook: 'true'}", "{labels: {}}", "{name: {}}")
    ),
    *(
        f"steps: [{{labels: {options}}}]"
        for options in ("null", "{}", "[a]", "{at: pod}", "{set: [a]}", "{set: {a: null}}", "{set: {a: [b]}}")
    ),
    "steps: [{labels: {remove: {a: b}}}]",
    "steps: [{labels: {remove: [a], at: pods}}]",
    "steps: [{labels: {remove: [a], match: {kind: Pod}}}]",
    "steps: [{tolerations: {add: {key: a}}}]",
    "steps: [{tolerations: {add: [{key: a, effect: Never}]}}]",
    "steps: [{tolerations: {add: [{key: a, effect: NoExecute, tolerationSeconds: '5'}]}}]",
    "steps: [{relabel: {from: a=b}}]",
    "steps: [{drop: {}}]",
    "steps: [{steps: [{steps: [{drop: {}}]}]}]",
    "steps: [{steps: [{lables: {remove: a}}], match: {kind: Pod}}]",
    f"steps: [{{{LABELS}, steps: []}}]",
    "steps: [{steps: [], vars: {a: b}}]",
    "steps: [{patch: {json: [], merge: {}}, match: {kind: Pod}}]",
]


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(postrender("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def loads(text, directory=""):
    try:
        Profile().add_node(read_config(text.encode(), "profile"), "profile", str(directory))
    except Error:
        return False
    return True


@pytest.mark.parametrize("text", SOUND + FAULTY)
def test_the_schema_agrees_with_the_loader(text, validator):
    assert loads(text) == validator.is_valid(read(text)[0]) == (text in SOUND)


@pytest.mark.parametrize("name", TRANSFORMS)
def test_what_the_schema_refuses_in_an_option_the_loader_refuses(name, validator):
    (step,) = read(read_docstring(TRANSFORMS[name].__doc__).example.partition("\n---\n")[0] + "\n")
    validator.validate({"steps": [step]})
    step = step.get("steps", [step])[-1]
    refused = 0
    for key in ["unknown", *(key.name for key in keys_of(TRANSFORMS[name]))]:
        for value in (None, "a", 1, True, [], ["a"], [["a"]], {}, {"a": "b"}, {"a": ["b"]}, [{"a": "b"}], [None]):
            profile = {"steps": [{**step, name: {**(step[name] or {}), key: value}}]}
            if not validator.is_valid(profile):
                refused += 1
                assert not loads(json.dumps(profile)), profile
    assert refused


def test_the_schema_accepts_the_built_in_and_example_profiles(validator):
    files = [*(ROOT / "profiles").glob("*.yaml"), *(ROOT / "examples").rglob("*.yaml")]
    profiles = [text for file in files if "\nsteps:" in "\n" + (text := file.read_text(encoding="utf-8"))]
    assert len(profiles) > len(list((ROOT / "profiles").glob("*.yaml")))
    for text in profiles:
        validator.validate(read(text)[0])


@pytest.mark.slow
def test_the_schema_accepts_every_profile_of_the_cases_that_loads(validator):
    checked = 0
    for name, case in load_cases():
        if case.get("status") != 2 and ("profile" in case or "step" in case):
            profile = read(case["profile"])[0] if "profile" in case else {"steps": read(case["step"])}
            assert validator.is_valid(profile), name
            checked += 1
    assert checked > 50


def test_the_committed_schema_takes_any_installed_transform():
    committed = jsonschema.Draft7Validator(json.loads((ROOT / "profile.schema.json").read_text(encoding="utf-8")))
    assert committed.is_valid({"steps": [{"acme/sidecar": {"image": "a"}, "match": {"kind": "Pod"}}]})
