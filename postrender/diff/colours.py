"""Makes a line safe to print on a terminal, and colours it."""

# ANSI codes
BOLD = 1
RED = 31
GREEN = 32
CYAN = 36

COLOURS = {"-": RED, "+": GREEN}  # by the sign of a line in a diff


def paint(line: str, code: int | None, colour: bool) -> str:
    """Escapes control characters, with which a manifest could redraw the terminal, and applies `code` if `colour`."""
    if not line.isprintable():
        line = "".join(_escape(character) for character in line)
    if colour and code:
        return f"\x1b[{code}m{line}\x1b[0m"
    return line


def _escape(character: str) -> str:
    if character.isprintable() or character == "\t":
        return character
    return repr(character).strip("'")
