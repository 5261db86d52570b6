"""Flux's `${NAME}`, and the profile's variables that take its place.

Flux substitutes in text, before any YAML is read. So does this: each use becomes a mark that YAML takes for plain text,
and the marks become expressions when the profile is written.
"""

import re
from typing import NamedTuple

from postrender.errors import Error

_MARK = "\ufdd0([0-9]+)\ufdd1"  # Unicode keeps these out of all text
_USE = r"\$\$|\$\{(?P<body>(?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]*\})*\})*)\}"
_DEFAULT = "(?::=|:-|=)(.*)"
_FILTERS = {"": "", "^^": " | upper", ",,": " | lower"}
_NOT_ATTRIBUTES = ("get", "items", "keys", "values")


class _Use(NamedTuple):
    body: str  # between the braces
    is_quoted: bool
    where: str


def has_mark(text: str) -> bool:
    return re.search(_MARK, text) is not None


class FluxVariables:
    def __init__(self) -> None:
        self.defaults: dict[str, str | None] = {}  # of the variables that expressions have read so far
        self._uses: list[_Use] = []

    def mark(self, text: str, file: str) -> str:
        """The text with a mark for each use, and with Flux's escapes undone. Its lines stay where they are."""
        lines = text.split("\n")
        return "\n".join(self._mark_line(line, f"{file}:{number}") for number, line in enumerate(lines, 1))

    def _mark_line(self, line: str, where: str) -> str:
        def replace(found: re.Match[str]) -> str:
            if found["body"] is None:
                return "$"
            use = _Use(found["body"], line[: found.start()].endswith(("'", '"')), where)
            self._uses.append(use)
            return f"\ufdd0{len(self._uses) - 1}\ufdd1"

        return re.sub(_USE, replace, line)

    def original(self, text: str) -> str:
        """The text with each use as it was written, for messages."""
        return re.sub(_MARK, lambda found: f"${{{self._uses[int(found[1])].body}}}", text)

    def template(self, text: str, is_text: bool) -> str:
        """The text as a string of a profile. Unless it `is_text`, a lone use without quotes is read as YAML."""
        parts = re.split(_MARK, text)
        if len(parts) == 3 and parts[0] == parts[2] == "":
            use = self._uses[int(parts[1])]
            has_quoted_default = use.body.endswith(("'", '"'))
            is_yaml = not use.is_quoted and (has_quoted_default or not is_text)
            return f"${{{{ {self._expression(use)}{' | fromyaml' if is_yaml else ''} }}}}"
        result = ""
        for index, part in enumerate(parts):
            if index % 2 == 0:
                result += part.replace("${{", "$${{")
                continue
            head = result.rstrip("$")
            if dollars := result[len(head) :]:  # they would escape the expression
                result = f"{head}${{{{ '{dollars}' }}}}"
            result += f"${{{{ {self._expression(self._uses[int(part)])} }}}}"
        return result

    def text_expression(self, text: str) -> str:
        """An expression that gives the text."""
        terms = [
            self._expression(self._uses[int(part)]) if index % 2 else repr(part)
            for index, part in enumerate(re.split(_MARK, text))
            if part
        ]
        return " ~ ".join(terms) or "''"

    def _expression(self, use: _Use) -> str:
        found = re.fullmatch(r"([A-Za-z_]\w*)(.*)", use.body, re.ASCII)
        name, rest = found.groups() if found else ("", "?")
        variable = f"vars[{name!r}]" if name in _NOT_ATTRIBUTES else f"vars.{name}"
        if given := re.fullmatch(_DEFAULT, rest):
            return self._with_default(name, variable, given[1], use)
        if rest in _FILTERS:
            expression = variable + _FILTERS[rest]
        elif found := re.fullmatch(r"(//?)([^/*?\[$\\]+)/([^$\\]*)", rest):
            count = ", 1" if found[1] == "/" else ""
            expression = f"{variable} | replace({found[2]!r}, {found[3]!r}{count})"
        elif found := re.fullmatch(r":([0-9]+)(?::([0-9]+))?", rest):
            end = int(found[1]) + int(found[2]) if found[2] else ""
            expression = f"({variable} | string)[{int(found[1])}:{end}]"
        elif found := re.fullmatch(r"(##?|%%?)([^*?\[$\\]+)", rest):
            method = "removeprefix" if "#" in found[1] else "removesuffix"
            expression = f"({variable} | string).{method}({found[2]!r})"
        else:
            raise Error(
                f"cannot import ${{{use.body}}}",
                "put a plain ${NAME} there, and compute the value under 'vars'; for the text itself, Flux needs $${",
                where=use.where,
            )
        self.defaults.setdefault(name, None)
        return expression

    def _with_default(self, name: str, variable: str, default: str, use: _Use) -> str:
        if "$" not in default and len(self._stated_defaults(name)) == 1:
            self.defaults[name] = default
            return variable
        # Each use has a default of its own, so the variable is empty unless it is set, as in Flux.
        self.defaults[name] = ""
        return f"({variable} or {self.text_expression(self._mark_line(default, use.where))})"

    def _stated_defaults(self, name: str) -> set[str | None]:
        """The default in each use of the variable, or None for a use without one."""
        found = [re.fullmatch(rf"{name}(?:{_DEFAULT}|\W.*)?", use.body) for use in self._uses]
        return {use[1] for use in found if use}
