"""Turns SIGINT, SIGTERM and SIGHUP into an exception, and defers them while output is being written."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # the same, but for the enums, which take a millisecond to make

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_GRACE_SECONDS = 2


class Stopped(BaseException):
    """A stop signal arrived. Raising this lets temporary files be removed on the way out."""

    def __init__(self, number: int) -> None:
        self.number = number


def raise_on_stop() -> None:
    """Makes a stop signal raise Stopped."""
    _set_handler(_stop)


def ignore() -> None:
    """Ignores stop signals from now on, so that a result that becomes final is not reported as a failure."""
    _set_handler(signal.SIG_IGN)
    signal.alarm(0)


def delay() -> None:
    """Makes stop signals wait a moment from now on, since half an output is worse than a late exit."""

    def stop_soon(number: int, frame: object) -> None:
        ignore()  # timeout(1) signals twice
        signal.signal(signal.SIGALRM, lambda alarm, frame: _stop(number, frame))
        signal.alarm(_GRACE_SECONDS)

    _set_handler(stop_soon)


@contextmanager
def blocked() -> Iterator[None]:
    """Defers stop signals until the end of the `with` block."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _stop(number: int, frame: object) -> None:
    ignore()  # a second signal must not interrupt the cleanup
    raise Stopped(number)


def _set_handler(handler: Callable[[int, object], None] | int) -> None:
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # one that is ignored, as under nohup, stays so
            signal.signal(number, handler)
