"""What the click commands share: the options of options.py, their completion, and help that begins with examples."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from postrender.cli.cli_options import Option
from postrender.cli.suggestions import stray_word
from postrender.engine.registry import built_in_profiles

Function = TypeVar("Function", bound=Callable[..., Any])


class Command(click.Command):
    """The lines after `Examples:`, at the end of its docstring, open its help as they are written."""

    def __init__(self, *arguments: Any, help: str | None = None, **settings: Any) -> None:
        text, _, self.examples = inspect.cleandoc(help or "").partition("\nExamples:\n")
        super().__init__(*arguments, **settings)
        self.help = text.strip()

    def format_help(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        if self.examples:
            with formatter.section("Examples"):
                for line in inspect.cleandoc("\n" + self.examples).splitlines():
                    formatter.write(f"  {line}".rstrip() + "\n")
            formatter.write_paragraph()
        super().format_help(context, formatter)

    def parse_args(self, context: click.Context, words: list[str]) -> list[str]:
        is_leaf = not self.allow_extra_args
        context.allow_extra_args = True  # click's own refusal does not say what to do
        rest = super().parse_args(context, words)
        if rest and is_leaf and not context.resilient_parsing:
            raise stray_word(rest[0])
        return rest


def with_options(*options: Option) -> Callable[[Function], Function]:
    def decorate(command: Function) -> Function:
        for name, flags, metavar, text, repeatable in reversed(options):
            settings: dict[str, Any] = {"metavar": metavar, "multiple": repeatable} if metavar else {"is_flag": True}
            settings["shell_complete"] = _COMPLETIONS.get(metavar)
            command = click.option(*flags, name, help=text + " Repeatable." * repeatable, **settings)(command)
        return command

    return decorate


def _complete_file(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return [CompletionItem(typed, type="file")]


def _complete_profile(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    """Shells offer either our words or their own file names, so the files beside a built-in's name are listed here."""
    from glob import escape, glob

    names = [name for name in built_in_profiles() if name.startswith(typed)]
    if not names:
        return _complete_file(context, parameter, typed)
    return [CompletionItem(word) for word in (*names, *sorted(glob(escape(typed) + "*")))]


_COMPLETIONS = {"FILE": _complete_file, "PATH": _complete_file, "FILE|NAME": _complete_profile}
