"""Tells a command line that runs a script, whose real flags are inside a string and so cannot be edited."""

import re
from collections.abc import Sequence

from postrender.edits.flags.interpreters import program_name

_SHELLS = ("sh", "bash", "ash", "dash", "ksh", "zsh", "fish")
_SCRIPT_OPTION = r"-[A-Za-z]*c[A-Za-z]*"
_OPTION_WITH_VALUE = r"[-+][A-Za-z]*[oO]"  # as in `-o pipefail`
# Other programs that take a script, with the options that say so wherever they stand.
_SCRIPT_RUNNERS = {
    **dict.fromkeys(("pwsh", "powershell"), ("-c", "-command", "-encodedcommand")),
    **dict.fromkeys(("su", "runuser", "flock"), ("-c", "--command")),
    "cmd": ("/c", "/k"),
}


def runs_script(words: Sequence[str]) -> bool:
    if _is_for_entrypoint_shell(words):
        return True
    for index, word in enumerate(words):
        program = program_name(word)
        if program in _SHELLS and _shell_gets_script(words[index:]):
            return True
        if program in _SCRIPT_RUNNERS:
            later = [option.lower() for option in words[index + 1 :]]
            if any(option in later for option in _SCRIPT_RUNNERS[program]):
                return True
    return False


def _is_for_entrypoint_shell(words: Sequence[str]) -> bool:
    """Whether the words are like `-c 'run this'`, as where the image's entrypoint is a shell."""
    if len(words) < 2 or not re.fullmatch("-[eux]*c[eux]*", words[0]):
        return False
    return re.match(r"\s*[^\s=]+\s+[^\s=]", words[1]) is not None


def _shell_gets_script(words: Sequence[str]) -> bool:
    """Whether `-c` is among the options of the shell that `words` start with."""
    for index in range(1, len(words)):
        word = words[index]
        if re.fullmatch(_SCRIPT_OPTION, word):
            return True
        if not word.startswith(("-", "+")) and not re.fullmatch(_OPTION_WITH_VALUE, words[index - 1]):
            return False  # a script's file, and what follows is its own
    return False
