"""Puts anyone's text into Markdown so that it stays text."""

import re

_MARKUP = r"[\\`*_\[\]<>&|~$]|^[-+=#]|(?<=[0-9])[.)](?= )"
_BARE_LINK = r"(?<=www)\.|:(?=//)"


def one_line(text: str) -> str:
    """The text with line breaks and other control characters spelled out, as in `\\n`."""
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def escape(text: str) -> str:
    """For a paragraph, a heading, a list item or a table's cell. GitHub still links an @name or a URL in it."""
    return re.sub(_MARKUP, lambda found: _entity(found[0]), one_line(text).strip())


def code(text: str) -> str:
    """As inline code, in which GitHub links no @name and no URL. It works in a table's cell and a `<summary>` too."""
    unlinked = re.sub(_BARE_LINK, lambda found: _entity(found[0]), escape(text))
    return f"<code>{unlinked}</code>"


def fenced(text: str, language: str = "") -> str:
    """A code block that no line of the text can close. It must start at the margin, after an empty line."""
    longest = max((len(run) for run in re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    body = text.removesuffix("\n")
    return f"{fence}{language}\n{body}\n{fence}\n"


def _entity(char: str) -> str:
    # A backslash would not do inside HTML, such as a <summary>.
    return {"<": "&lt;", ">": "&gt;", "&": "&amp;"}.get(char, f"&#{ord(char)};")
