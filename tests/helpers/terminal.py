"""A pseudo-terminal for the programs that a test runs."""

import os
import pty
from concurrent.futures import ThreadPoolExecutor

_END = b"<end of the test>"


def with_terminal(run):
    """Calls `run` with a terminal's descriptor. Gives the text that appeared there, and what `run` returned.

    The text ends with a mark of our own. Closing the terminal would not do: its last output may be lost then.
    """
    ours, theirs = pty.openpty()

    def drain():
        seen = b""
        while not seen.endswith(_END):
            seen += os.read(ours, 1 << 16)
        return seen.removesuffix(_END).decode()

    try:
        with ThreadPoolExecutor() as pool:
            seen = pool.submit(drain)
            try:
                result = run(theirs)
            finally:
                os.write(theirs, _END)
        return seen.result(), result
    finally:
        os.close(theirs)
        os.close(ours)
