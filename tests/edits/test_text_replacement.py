import pytest

from postrender.edits import text_replacement
from postrender.errors import StepError


def test_a_pattern_that_backtracks_without_end_is_stopped(monkeypatch):
    monkeypatch.setattr(text_replacement, "_RESERVE_SECONDS", 0.05)
    replacement = text_replacement.PatternReplacement("(a|aa)+$", "b")
    with pytest.raises(StepError, match="takes too long"):
        replacement.apply("a" * 200 + "!")


def test_slow_strings_share_one_reserve(monkeypatch):
    monkeypatch.setattr(text_replacement, "_RESERVE_SECONDS", 0.05)
    replacement = text_replacement.PatternReplacement("(a|aa)+$", "b")
    with pytest.raises(StepError, match="takes too long"):
        list(map(replacement.apply, ["a" * 18 + "!"] * 2000))


def test_a_text_cannot_grow_without_bound():
    replacement = text_replacement.PatternReplacement("(?=(a+))", r"-\1")
    with pytest.raises(StepError, match="16 MiB"):
        replacement.apply("a" * 20_000)
