"""Only a step that calls `find` pays for another pass."""

import pytest

from postrender.engine.loader import Profile
from postrender.engine.passes import split_into_passes

PLAIN = "{labels: {set: {a: '${{ resource.kind | sha256 }}'}}}"
FIND = "find('Service', 'web').spec"


@pytest.mark.parametrize(
    ("step", "sizes"),
    [
        (PLAIN, [3]),
        ("{add: {resources: [{apiVersion: v1, kind: Pod, metadata: {name: a}}]}}", [2, 1]),
        (f'{{require: {{that: "{FIND}"}}}}', [1, 2]),
        (f'{{when: "{FIND}", steps: [{PLAIN}, {PLAIN}]}}', [1, 3]),
        (f'{{match: {{where: "{FIND}"}}, steps: [{PLAIN}, {PLAIN}]}}', [1, 1, 2]),
        (f'{{when: "false", require: {{that: "{FIND}"}}}}', [2]),
    ],
)
def test_the_steps_in_each_pass(step, sizes):
    profile = Profile()
    for text in (PLAIN, step, PLAIN):
        profile.add_step(text)
    assert [len(steps) for steps in split_into_passes(profile.steps)] == sizes
