"""What a click command is declared with: our Command class, and the shared options with their shell completion."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from postrender.cli.cli_options import Option
from postrender.cli.suggestions import unexpected_argument
from postrender.engine.registry import built_in_profiles
from postrender.io import reserved_stdout

Function = TypeVar("Function", bound=Callable[..., Any])


class Command(click.Command):
    """A command whose help starts with the lines that follow `Examples:` in its docstring.

    While it runs, print() goes to stderr. It writes its result with `terminal.show`.
    """

    def __init__(self, *arguments: Any, help: str | None = None, **settings: Any) -> None:
        description, _, self.examples = inspect.cleandoc(help or "").partition("\nExamples:\n")
        super().__init__(*arguments, **settings)
        self.help = description.strip()

    def format_help(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        if self.examples:
            with formatter.section("Examples"):
                for line in inspect.cleandoc("\n" + self.examples).splitlines():
                    formatter.write(f"  {line}".rstrip() + "\n")
            formatter.write_paragraph()
        super().format_help(context, formatter)

    def parse_args(self, context: click.Context, words: list[str]) -> list[str]:
        context.allow_extra_args = True  # click's own error does not say what to do
        extra_words = super().parse_args(context, words)
        if extra_words and not isinstance(self, click.Group) and not context.resilient_parsing:
            raise unexpected_argument(extra_words[0])
        return extra_words

    def invoke(self, context: click.Context) -> Any:
        if not isinstance(self, click.Group):  # a group has yet to parse its command, whose --help needs stdout
            reserved_stdout.reserve()
        return super().invoke(context)


def with_options(*options: Option) -> Callable[[Function], Function]:
    """Returns a decorator that gives a click command these options of cli_options.py."""

    def decorate(command: Function) -> Function:
        for option in reversed(options):  # decorators apply from the bottom up
            command = _click_option(option)(command)
        return command

    return decorate


def _click_option(option: Option) -> Callable[[Function], Function]:
    if not option.takes_value:
        return click.option(*option.flags, option.name, is_flag=True, help=option.help)
    help_text = option.help
    if option.repeatable:
        help_text += " Repeatable."
    return click.option(
        *option.flags,
        option.name,
        metavar=option.metavar,
        multiple=option.repeatable,
        help=help_text,
        shell_complete=_COMPLETION_BY_METAVAR.get(option.metavar),
    )


def _complete_file(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return [CompletionItem(typed, type="file")]


def _complete_profile(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    """Offers built-in profiles and files. A shell cannot mix our words with its own file names, so both are listed."""
    from glob import escape, glob

    names = [name for name in built_in_profiles() if name.startswith(typed)]
    if not names:
        return _complete_file(context, parameter, typed)
    files = sorted(glob(escape(typed) + "*"))
    return [CompletionItem(word) for word in names + files]


_COMPLETION_BY_METAVAR = {"FILE": _complete_file, "PATH": _complete_file, "FILE|NAME": _complete_profile}
