"""A large input is shared with a second process, which must change nothing but the time."""

import os
import warnings
from contextlib import contextmanager

import pytest
from support import postrender as command

import postrender
from postrender.engine import parallel

POD = "---\napiVersion: v1\nkind: Pod\nmetadata:\n  name: p{}\nspec:\n  containers:\n  - name: c{}\n    args: [x]\n"
PODS = [POD.format(number, number % 7) for number in range(80)]
TOLERATE = "tolerations: {add: [a]}"
INNER_MISS = f"{{steps: [{{{TOLERATE}}}, {{{TOLERATE}, match: {{name: p70x}}}}], match: {{name: 'p[1-6]*'}}}}"
MALFORMED_POD = "---\n{apiVersion: v1, kind: Pod, spec: {tolerations: 5}}\n"


@pytest.fixture
def delivered(monkeypatch):
    """For each child that the parent waited for, whether it gave a result. The output alone cannot show that."""
    outcomes = []
    real_forked = parallel.forked

    @contextmanager
    def watched(work):
        with real_forked(work) as wait:

            def wait_and_note():
                result = wait()
                outcomes.append(result is not None)
                return result

            yield wait_and_note

    monkeypatch.setattr(parallel, "forked", watched)
    monkeypatch.setattr(parallel, "is_possible", lambda: True)  # with one core too
    monkeypatch.setattr(parallel, "_WORTH_A_FORK", 100_000)  # so that a short input will do
    return outcomes


# The step, the text that ends the child's half, and whether the child can finish that half.
CASES = {
    "counts add up": (f"{{{TOLERATE}, expect: 80}}", "---\nno: resource\n", True),
    "one too many": (f"{{{TOLERATE}, expect: 79}}", "", True),
    "a name in each half": (f"{{{TOLERATE}, match: {{name: [p1, p79]}}}}", "", True),
    "the nearest miss is late": (f"{{{TOLERATE}, match: {{name: p79x}}}}", "", True),
    "broken YAML": (TOLERATE, "---\nbroken: [\n", False),
    "a step fails": (TOLERATE, MALFORMED_POD, False),
    "a step warns": (f"{{{TOLERATE}, onError: warn}}", MALFORMED_POD, True),
    "a late container": (
        "args: {container: [c1, late], set: [--a]}",
        POD.format("", "").replace(": c", ": late"),
        True,
    ),
    "a refusal in each half": ("require: {that: \"resource.metadata.name not in ['p1', 'p79']\"}", "", True),
    "drops": ("{drop: {}, match: {name: 'p*9'}}", "", True),
}


@pytest.mark.parametrize("step, late, child_finishes", CASES.values(), ids=CASES)
def test_the_command_agrees_with_the_library_which_never_forks(step, late, child_finishes, delivered):
    text = "".join(PODS) + late
    done = command("-e", step, stdin=text, status=None)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            output, said = postrender.render(text, f"steps: [{step}]"), [f"warning: {w.message}" for w in caught]
        except postrender.Error as error:
            output, said = "", list(map(str, getattr(error, "errors", [error])))
    assert done.stdout == output
    expected = "".join(f"postrender: {message}\n" for message in said)
    assert done.stderr == expected.replace("<profile>:1", "-e").replace("<text>", "<stdin>")
    assert delivered == [child_finishes]


def test_several_windows_keep_the_order_of_documents_and_warnings(delivered, monkeypatch):
    monkeypatch.setattr(parallel, "_WINDOW_WEIGHT", 120_000)
    text = "".join(pod + MALFORMED_POD for pod in PODS)
    arguments = ("-e", f"{{{TOLERATE}, onError: warn}}")
    shared = command(*arguments, stdin=text)
    assert delivered == [True, True]
    monkeypatch.setattr(parallel, "is_possible", lambda: False)
    alone = command(*arguments, stdin=text)
    assert (shared.stdout, shared.stderr) == (alone.stdout, alone.stderr)


@pytest.mark.parametrize("early", ["", MALFORMED_POD], ids=["alone", "after a failed step"])
def test_an_error_that_reading_ahead_meets_waits_for_its_turn(early, delivered, monkeypatch):
    monkeypatch.setattr(parallel, "_WINDOW_WEIGHT", 120_000)
    text = early + "".join(PODS * 2) + "--- late\n"
    shared = command("-e", TOLERATE, stdin=text, status=1)
    monkeypatch.setattr(parallel, "is_possible", lambda: False)
    assert shared.stderr == command("-e", TOLERATE, stdin=text, status=1).stderr
    assert ("after '---'" in shared.stderr) == (not early)


@pytest.mark.parametrize("step", [step for step, _, _ in CASES.values()] + [INNER_MISS], ids=[*CASES, "an inner miss"])
@pytest.mark.parametrize("taker", ["parent", "child"])
def test_it_does_not_matter_which_process_takes_the_batches(step, taker, delivered, monkeypatch):
    parent, real_tickets = os.getpid(), parallel.tickets

    @contextmanager
    def only_for_taker(count):
        with real_tickets(count) as take:
            yield lambda: (os.getpid() == parent) == (taker == "parent") and take()

    monkeypatch.setattr(parallel, "tickets", only_for_taker)
    monkeypatch.setattr(parallel, "_BATCH_WEIGHT", 10_000)
    shared = command("-v", "-e", step, stdin="".join(PODS), status=None)
    assert delivered == [True]
    monkeypatch.setattr(parallel, "is_possible", lambda: False)
    alone = command("-v", "-e", step, stdin="".join(PODS), status=None)
    assert (shared.stdout, shared.stderr) == (alone.stdout, alone.stderr)


@pytest.mark.slow
def test_a_real_process_gives_the_same_for_a_large_input():
    text = "".join(POD.format(number, 0) for number in range(800))
    assert command("-e", TOLERATE, stdin=text, process=True).stdout == postrender.render(text, f"steps: [{TOLERATE}]")


def test_a_child_that_dies_gives_no_result():
    with parallel.forked(lambda: os._exit(3)) as wait:
        assert wait() is None
    with parallel.forked(lambda: b"x" * 1_000_000) as wait:
        assert wait() == b"x" * 1_000_000
