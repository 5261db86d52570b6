"""Tells a slip of the fingers from another word. A warning needs more certainty than the hint of an error."""

import re
from os.path import commonprefix

_SHORTEST = 5  # shorter words are too often one letter away from each other


def is_misspelling(word: str, known: str, with_wrong_letter: bool = False) -> bool:
    """Whether `word` is `known` but for its letter case and separators, two swapped letters, or one more or less.

    With `with_wrong_letter`, one letter may also stand for another.
    """
    word, known = _letters(word), _letters(known)
    if word == known:
        return True
    if len(known) < _SHORTEST:
        return False
    start = len(commonprefix([word, known]))
    word, known = word[start:], known[start:]
    if not (word[:1] + known[:1]).isalpha():  # zone and zone2
        return False
    if word[1:] == known or word == known[1:]:
        return True
    if word[:2] == known[:2][::-1] and word[2:] == known[2:]:
        return True
    return with_wrong_letter and word[1:] == known[1:]


def _letters(word: str) -> str:
    return re.sub(r"[-_ ]", "", word.lower())
