"""A run that leaves containers and volumes as text must give what it gives after a full parse."""

import random
from unittest.mock import patch

import pytest
from styled import Writer, random_map
from support import CORPUS, corpus, outcome
from support import postrender as command

from postrender.engine.body_text import BodyText
from postrender.kube.pod_templates import INDEPENDENT_FIELDS, LARGE_LISTS
from postrender.kube.validation.rules import AREAS, WHOLE, rules_for
from postrender.yamltext import folding
from postrender.yamltext.embedded import read_all

# Each kind, and the lines that lead to its pod spec.
FRAMES = [
    "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  labels:\n    app: a\nspec:\n",
    "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: a\nspec:\n  selector:\n    matchLabels:\n      app: a\n"
    "  template:\n    metadata:\n      labels:\n        app: a\n        tier: b\n    spec:\n",
    "apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: a\nspec:\n  jobTemplate:\n    spec:\n      template:\n"
    "        spec:\n",
    "apiVersion: apps/v1\nkind: DaemonSet\nmetadata:\n  name: a\nspec:\n  template: &pod\n    spec:\n",
]
# What may follow a list's first entry. Lines that start with ^ stand in the column of its key.
LIST_ENDINGS = [
    "- name: b\n  args:\n  - |\n    script\n\n    # data\n",
    "- name: b\n  args:\n  - |+\n    kept\n\n",
    "- name: b\n  args:\n  - >-  # why\n    a |\n    b\n     \n",
    "- name: b\n  args:\n  - |\n    script\n  image: c\n  # deeper\n\n^# of the next key\n",
    "- name:\n      |\n    alone\n  # comment\n",
    "- name:\n      |\n    alone\n\n    # data\n",
    "- |\n  text\n\n  # data\n",
    "- |#why\n  text\n\n  # data\n",
    "- name:\n    # a |\n      |+\n  text\n  # data\n\n",
    "- name: >9\n\n           # data\n",
    "- name: a > b\n  # comment\n",
    '- name: "open\n^hostname: closed"\n',
    "- name: 'open\n  # closed'\n",
    "- args: [a,\n^hostname: b]\n",
    "- name: &shared b\n^hostname: *shared\n",
    "- name: plain\n    continued\n",
    "- name:\n",
    "-\n  name: b\n",
    "^# between entries\n- name: b\n",
    "^-key: x\n",
    "- name: a: b\n",
    "- name: b\n image: c\n",
    "- null: b\n",
    "- name: .inf\n",
    "- name: \x07\n",
    "- name: ünï\t# tab\n",
    "- name: postrender-folded-list-0\n",
    "- tolerations:\n  - key: a\n",
]
OTHER_FIELDS = [
    "tolerations:\n- key: old\n  operator: Exists\n  # deeper\n",
    "tolerations: []\n",
    "tolerations:\n",
    "tolerations: wrong\n",
    "nodeSelector:\n  old: x\n",
    "hostNetwork: true\n",
    "# a comment\n\n",
    "script: |\n  containers:\n  - name: text\n",
    'script: "\n  volumes:\n  - name: text\n  "\n',
    "<<:\n  volumes:\n  - name: merged\n",
    "other:\n- volumes:\n  - name: inner\n- name: a\n  volumes:\n  - name: inner\n",
]
RESTS = ["status: {}\n", "copy: *pod\n", "broken: a: b\n", "spec: {}\n"]
TOLERATE = {"tolerations": {"add": ["new"]}}
SPEC = "spec.template.spec"
STEPS = [
    TOLERATE,
    {"tolerations": {"remove": ["*"]}},
    {"labels": {"set": {"team": "net"}}},
    {"labels": {"set": {"team": "net"}, "at": "all"}},
    {"labels": {"remove": ["tier"]}},
    {"pod": {"merge": {"nodeSelector": {"old": None, "pool": "a"}, "priorityClassName": "high"}}},
    {"pod": {"default": {"topologySpreadConstraints": [{"topologyKey": "zone"}], "priorityClassName": "a"}}},
    {
        "fields": {
            "append": {f"{SPEC}.tolerations": [{"operator": "Equal"}]},
            "remove": [f"{SPEC}.nodeSelector"],
        }
    },
    {"fields": {"set": {"spec.replicas": -1, f"{SPEC}.affinity": {"nodeAffinity": {"unknown": "a\nb\n"}}}}},
]
# With one of these in the profile, nothing is folded.
READING_STEPS = [
    {"env": {"set": {"A": "b"}}},
    {"pod": {"merge": {"hostNetwork": True}}},
    {"pod": {"merge": {"volumes": [{"name": "new", "emptyDir": {}}]}}},
    {"fields": {"remove": [f"{SPEC}.volumes"]}},
    {"fields": {"remove": ["spec.template"]}},
    {"labels": {"set": {"first": "${{ pod.spec.containers[0].name }}"}}},
    {**TOLERATE, "match": {"where": "pod.spec.containers[0].image"}},
    {**TOLERATE, "when": "pod.spec.containers[0].name == 'a'"},
    {"steps": [TOLERATE], "exclude": {"where": "pod.spec.volumes[0].name"}},
    {"rename": {"prefix": "new-"}},
]


def indented(text, column):
    return "".join(" " * column + line if line.strip("\n") else line for line in text.splitlines(keepends=True))


def random_list(rng, key, has_any_style):
    column = rng.choice([0, 2])
    entries = "- name: a\n  image: b\n"
    if has_any_style:
        entries += Writer(rng, aliases=rng.random() < 0.1).block([random_map(rng, least=1)], 0)
    if rng.random() < 0.5:
        entries += rng.choice(LIST_ENDINGS)
    lines = indented(entries, column).replace(" " * column + "^", "")
    return f"{key}:\n" + rng.choice(["", "", "# first\n\n"]) + lines


def random_document(rng, has_any_style):
    frame = rng.choice(FRAMES)
    parts = [random_list(rng, key, has_any_style) for key in rng.choices(LARGE_LISTS, k=rng.randint(1, 3))]
    parts += rng.sample(OTHER_FIELDS, rng.randint(0, 3))
    rng.shuffle(parts)
    text = frame + indented("".join(parts), frame.splitlines()[-1].index("spec") + 2)
    if rng.random() < 0.2:
        text += rng.choice(RESTS)
    return text.removesuffix("\n") if rng.random() < 0.05 else text


def random_profile(rng):
    steps = rng.choices(STEPS, k=rng.randint(1, 3))
    if rng.random() < 0.1:
        steps.insert(rng.randint(0, len(steps)), rng.choice(READING_STEPS))
    if rng.random() < 0.2:  # the edits so far are undone
        return {"steps": [{"steps": [*steps, {"labels": {"remove": ["app"]}}], "onError": "warn"}]}
    return {"steps": steps}


def both_outcomes(text, profile):
    """With and without folding, and whether the first edited a folded text."""
    with patch.object(BodyText, "_write_folded", autospec=True, side_effect=BodyText._write_folded) as spy:
        found = outcome(text, profile)
    with patch.object(folding, "fold", return_value=None):
        return found, outcome(text, profile), spy.called


def without_indentation(result):
    text, messages = result
    if text == "failed":
        return result
    return read_all(text, "the output"), [line.lstrip() for line in text.split("\n")], messages


SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 10))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("has_any_style", [False, True])
def test_random_edits_agree_with_a_full_parse(seed, has_any_style):
    """A new map takes its indentation from the first that was parsed, which matters only where those differ."""
    rng = random.Random(seed)
    folded = 0
    for _ in range(80):
        text, profile = random_document(rng, has_any_style), random_profile(rng)
        found, expected, was_folded = both_outcomes(text, profile)
        if has_any_style:
            found, expected = without_indentation(found), without_indentation(expected)
        assert found == expected, (text, profile)
        folded += was_folded
    assert folded > 5


@pytest.mark.slow
@pytest.mark.parametrize("name", CORPUS)
def test_real_charts_agree(name):
    for steps in ([TOLERATE], STEPS[1:7]):
        found, expected, _ = both_outcomes(corpus(name), {"steps": steps})
        assert found == expected and found[0] != "failed"


WORKLOAD = FRAMES[1] + indented("containers:\n- name: a\n  image: b\nvolumes:\n  - name: c\n", 6)


@pytest.mark.parametrize("step", STEPS[:1] + STEPS[3:], ids=str)
def test_these_steps_fold(step):
    found, expected, was_folded = both_outcomes(WORKLOAD, {"steps": [step]})
    assert was_folded and found == expected


@pytest.mark.parametrize("step", READING_STEPS, ids=str)
def test_these_steps_do_not(step):
    found, expected, was_folded = both_outcomes(WORKLOAD, {"steps": [STEPS[3], step]})
    assert not was_folded and found == expected and found[0] != "failed"


@pytest.mark.parametrize("ending", LIST_ENDINGS)
@pytest.mark.parametrize("following", ["", "nodeSelector:\n  old: x\n        # deeper\n"])
def test_an_edit_just_after_a_list_agrees(ending, following):
    text = FRAMES[0] + indented("containers:\n- name: a\n" + ending.replace("^", "") + following, 2)
    found, expected, _ = both_outcomes(text, {"steps": [{"pod": {"merge": {"nodeSelector": None}}}, TOLERATE]})
    assert found == expected


def test_a_list_of_the_same_name_in_another_place_is_parsed():
    text = FRAMES[0] + indented("affinity:\n  volumes:\n  - one\n  - two\n", 2)
    output, _ = outcome(text, {"steps": [{"fields": {"remove": ["spec.affinity.volumes[0]"]}}]})
    assert output == text.replace("    - one\n", "")


def test_an_edit_that_moves_a_folded_list_is_made_on_the_whole_text():
    with patch.object(folding.Folded, "unfold_text", return_value=None):
        found, expected, was_folded = both_outcomes(WORKLOAD, {"steps": [TOLERATE]})
    assert was_folded and found == expected


@pytest.mark.parametrize(
    "words",
    [["diff"], ["diff", "--format", "json"], ["diff", "--format", "flux"], ["check", "--format", "json"], ["-v"]],
    ids=" ".join,
)
def test_no_placeholder_outlasts_the_run(words):
    text = WORKLOAD.replace("name: c", "name: c\n          secret:\n            secretName: d")
    arguments = [*words, "-e", "tolerations: {add: [a]}", "-e", "labels: {remove: [tier]}"]
    found = command(*arguments, stdin=text, status=None)
    with patch.object(folding, "fold", return_value=None):
        expected = command(*arguments, stdin=text, status=None)
    assert found.stdout + found.stderr and (found.stdout, found.stderr) == (expected.stdout, expected.stderr)


def test_no_rule_judges_an_independent_field_together_with_a_folded_list():
    for record in " ".join(AREAS.values()).split():
        for rule in rules_for(record, frozenset([WHOLE])):
            keys = set(".".join(rule.fields).split("."))
            assert keys.isdisjoint(LARGE_LISTS) or keys.isdisjoint(INDEPENDENT_FIELDS), (record, rule.fields)
