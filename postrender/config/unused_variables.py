"""Finds the variables that are set to no effect.

A variable counts as read wherever an expression names it, even one that this run skips.
"""

from collections.abc import Iterator, Mapping, Sequence

from postrender.config.misspellings import is_misspelling
from postrender.config.nodes import ConfigNode
from postrender.config.variables import Variable
from postrender.data.values import same

CODE = "unused-variable"


def find_unused(
    variables: Sequence[Variable], from_caller: Mapping[str, str], from_files: Mapping[str, ConfigNode]
) -> Iterator[str]:
    """Yields the warnings. `variables` are all that the profiles declare; `from_caller` has each name's place."""
    by_name: dict[str, list[Variable]] = {}
    for variable in variables:
        by_name.setdefault(variable.name, []).append(variable)

    for name, where in ({name: node.where for name, node in from_files.items()} | dict(from_caller)).items():
        if name in by_name:
            yield from _check_given(by_name[name], where, must_be_read=name in from_caller)
        else:
            yield from _check_spelling(name, where, variables)
    for variable in variables:
        if not variable.is_read and variable.source in ("step", "default"):
            yield from _check_unread(variable, by_name[variable.name])


def _check_given(declared: Sequence[Variable], where: str, must_be_read: bool) -> Iterator[str]:
    """For a value from the caller or from a file, which the variables in `declared` could take."""
    if any(variable.is_read and variable.source != "step" for variable in declared):
        return
    name = declared[0].name
    reported = [variable for variable in declared if _is_reported(variable)]
    if overriding := [variable for variable in reported if variable.source == "step"]:
        yield (
            f"{where}: the value of {name!r} has no effect, since 'vars' at {overriding[0].node.where} wins\n"
            f"  to let it through, declare {name} in that profile, and pass on {_passed_on(name)}"
        )
    elif must_be_read and len(reported) == len(declared):
        yield f"{where}: the value of {name!r} has no effect, since no step reads it"


def _check_spelling(name: str, where: str, variables: Sequence[Variable]) -> Iterator[str]:
    """For a name in a file that no profile declares. It is another release's, unless it is a typo for one of ours."""
    for variable in variables:
        is_plural = name.removesuffix("s") == variable.name.removesuffix("s")
        is_left_unset = variable.source == "default" and variable.is_read and _is_reported(variable)
        if is_left_unset and not is_plural and is_misspelling(name, variable.name):
            yield f"{where}: no profile declares the variable {name!r}\n  did you mean {variable.name!r}?"
            return


def _check_unread(variable: Variable, namesakes: Sequence[Variable]) -> Iterator[str]:
    """For a variable that its own profile does not read, and so does not pass on either."""
    name = variable.name
    for inner in namesakes:
        is_left_out = inner.source == "default" and inner.profile.is_inside(variable.profile)
        if is_left_out and inner.is_read and _is_reported(inner) and not _has_same_value(inner, variable):
            yield (
                f"{variable.node.where}: the variable {name!r} has no effect: nothing reads it here, and the included "
                f"profile keeps its own default, at {inner.node.where}\n"
                f"  write vars: {{{name}: {_passed_on(name)}}} in the step that includes it"
            )
            return
    if variable.source == "step" and _is_reported(variable):
        yield f"{variable.node.where}: the value of {name!r} has no effect, since the included profile does not read it"


def _is_reported(variable: Variable) -> bool:
    return variable.is_active and CODE not in variable.profile.ignored_warnings


def _has_same_value(first: Variable, second: Variable) -> bool:
    return same(first.node.plain(), second.node.plain())


def _passed_on(name: str) -> str:
    return '"${{ vars.' + name + ' }}"'
