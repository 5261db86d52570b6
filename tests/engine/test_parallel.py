"""A large input is shared with a second process, which must change nothing but the time."""

import os
import warnings

import pytest
from support import postrender as command

import postrender
from postrender.engine import parallel

POD = "---\napiVersion: v1\nkind: Pod\nmetadata:\n  name: p{}\nspec:\n  containers:\n  - name: c{}\n    args: [x]\n"
PODS = [POD.format(number, number % 7) for number in range(800)]
TOLERATE = "tolerations: {add: [a]}"


@pytest.mark.parametrize(
    "step, late",
    [
        (f"{{{TOLERATE}, expect: 800}}", "---\nno: resource\n"),
        (f"{{{TOLERATE}, expect: 799}}", ""),
        (f"{{{TOLERATE}, match: {{name: [p1, p799]}}}}", ""),
        (f"{{{TOLERATE}, match: {{name: p799x}}}}", ""),
        (TOLERATE, "---\nbroken: [\n"),
        (TOLERATE, "---\n{apiVersion: v1, kind: Pod, spec: {tolerations: 5}}\n"),
        (f"{{{TOLERATE}, onError: warn}}", "---\n{apiVersion: v1, kind: Pod, spec: {tolerations: 5}}\n"),
        ("args: {container: [c1, late], set: [--a]}", POD.format("", "").replace("name: c", "name: late")),
        ("require: {that: \"resource.metadata.name not in ['p1', 'p799']\"}", ""),
        ("{drop: {}, match: {name: 'p*9'}}", ""),
    ],
    ids=range(10),
)
def test_the_command_agrees_with_the_library_which_never_forks(step, late):
    text = "".join(PODS) + late
    done = command("-e", step, stdin=text, status=None)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            output, said = postrender.render(text, f"steps: [{step}]"), [f"warning: {w.message}" for w in caught]
        except postrender.Error as error:
            output, said = "", [str(error)]
    assert done.stdout == output
    expected = "".join(f"postrender: {message}\n" for message in said)
    assert done.stderr == expected.replace("<profile>:1", "-e").replace("<text>", "<stdin>")


def test_a_child_that_dies_gives_no_result():
    with parallel.forked(lambda: os._exit(3)) as wait:
        assert wait() is None
    with parallel.forked(lambda: b"x" * 1_000_000) as wait:
        assert wait() == b"x" * 1_000_000
