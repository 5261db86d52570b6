"""Turns the signals that stop a run into an exception, and keeps them from moments that must not be cut in half."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_GRACE_SECONDS = 2


class Stopped(BaseException):
    """A signal came. Raising it lets temporary files be removed on the way out."""

    def __init__(self, number: int) -> None:
        self.number = number


def raise_on_stop() -> None:
    _handle(_stop)


def ignore() -> None:
    """For the rest of the process: the result is about to become final, and must not be reported as a failure."""
    _handle(signal.SIG_IGN)
    signal.alarm(0)


def delay() -> None:
    """For the rest of the process: a stop waits a moment, since half an output is worse than a late exit."""

    def stop_soon(number: int, frame: object) -> None:
        ignore()  # timeout(1) signals twice
        signal.signal(signal.SIGALRM, lambda alarm, frame: _stop(number, frame))
        signal.alarm(_GRACE_SECONDS)

    _handle(stop_soon)


@contextmanager
def held() -> Iterator[None]:
    """A stop takes effect after the block."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _stop(number: int, frame: object) -> None:
    ignore()  # a second one must not cut the clearing up short
    raise Stopped(number)


def _handle(handler: Callable[[int, object], None] | signal.Handlers) -> None:
    for number in _STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, handler)
