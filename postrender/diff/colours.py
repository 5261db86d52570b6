"""Makes a line safe to print on a terminal or in a CI log, and colours it."""

import re

# ANSI codes
BOLD = 1
RED = 31
GREEN = 32
CYAN = 36

COLOURS = {"-": RED, "+": GREEN}  # by the sign of a line in a diff

# GitHub Actions takes a line of a log for a command if it starts with "::name::" or contains "##[name]".
_WORKFLOW_COMMAND = r"^\s*::[A-Za-z][\w-]*(?=::| .*::)|##\["


def paint(line: str, code: int | None, colour: bool) -> str:
    """Escapes what would let a manifest redraw the terminal or command a CI job, and applies `code` if `colour`."""
    if not line.isprintable():
        line = "".join(_escape(character) for character in line)
    if "::" in line or "##[" in line:
        line = re.sub(_WORKFLOW_COMMAND, _defuse, line)
    if colour and code:
        return f"\x1b[{code}m{line}\x1b[0m"
    return line


def _defuse(command: re.Match[str]) -> str:
    return command[0].replace(":", r"\x3a", 1).replace("[", r"\x5b")


def _escape(character: str) -> str:
    if character.isprintable() or character == "\t":
        return character
    return repr(character).strip("'")
