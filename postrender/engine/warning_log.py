"""Where all warnings of a run go."""

from collections.abc import Callable

from postrender.errors import Error, combine

Report = Callable[[str, str], None]  # takes a code from warning_codes.py, and the message
STEP_FAILED = "step-failed"


class WarningLog:
    """Prints each warning at once. With `as_errors` it keeps them for an error instead, which every host shows."""

    def __init__(self, print_warning: Callable[[str], None], as_errors: bool) -> None:
        self._print = print_warning
        self._as_errors = as_errors
        self._fatal: list[str] = []

    def report(self, code: str, message: str) -> None:
        first_line, line_break, rest = message.partition("\n")
        text = f"{first_line} [{code}]{line_break}{rest}"
        if self._as_errors and code != STEP_FAILED:
            self._fatal.append(text)
        else:
            self._print(text)

    @property
    def has_fatal(self) -> bool:
        return bool(self._fatal)

    def take_errors(self) -> list[Error]:
        """The warnings since the last call that must fail the run."""
        errors = [Error(text) for text in self._fatal]
        self._fatal.clear()
        if errors:
            count = "1 warning counts as an error" if len(errors) == 1 else f"{len(errors)} warnings count as errors"
            errors.append(
                Error(count, "'postrender explain CODE' describes one; a step accepts it with ignoreWarnings")
            )
        return errors

    def raise_if_fatal(self) -> None:
        """For a command that reports warnings of its own after the run has ended."""
        if errors := self.take_errors():
            raise combine(errors)
