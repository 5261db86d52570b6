"""Times whole processes, taking turns so that a change in the machine's load hits all alike."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

# A child starts with its parent's peak memory on record, so a fresh, small process must be the one to start it.
_LAUNCHER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(status, time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""


@dataclass
class Contender:
    command: list
    stdin: Path
    statuses: tuple = (0,)
    before_each: Callable[[], None] | None = None
    runs: list = field(default_factory=list)

    def run(self, output):
        """Runs it between two pipes, as Helm does. On a device such as /dev/null, yq would spend time on colours."""
        if self.before_each:
            self.before_each()
        words = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, self.command)]
        with (
            subprocess.Popen(["cat", self.stdin], stdout=subprocess.PIPE) as writer,
            subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=output) as reader,
        ):
            done = subprocess.run(words, stdin=writer.stdout, stdout=reader.stdin, stderr=subprocess.PIPE, text=True)
        report = done.stderr
        status, seconds, processor, memory = map(float, report.splitlines()[-1].split())
        if os.waitstatus_to_exitcode(int(status)) not in self.statuses:
            raise SystemExit(f"{self.command[0]} failed:\n{report}")
        return seconds, processor, memory / (1e6 if sys.platform == "darwin" else 1e6 / 1024)

    @property
    def seconds(self):
        return statistics.median(run[0] for run in self.runs)

    @property
    def processor_seconds(self):
        return statistics.median(run[1] for run in self.runs)

    @property
    def megabytes(self):
        """The peak of the largest single process."""
        return max(run[2] for run in self.runs)


def race(contenders, rounds, verify, scratch):
    """Runs each once to warm the caches and to `verify` its output, and then in turns."""
    for contender in contenders:
        with open(scratch, "wb") as output:
            contender.run(output)
        verify(scratch)
    for _ in range(rounds):
        for contender in contenders:
            contender.runs.append(contender.run(subprocess.DEVNULL))
