"""Times whole commands, and prints each beside its baseline."""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Inner(list):
    """A command that prints the seconds of its work, which then count in place of its life."""


class Failing(list):
    """A check that must exit with 1."""

    status = 1


class Undecided(list):
    """A check that must exit with 2."""

    status = 2


def once(command):
    inner = isinstance(command, Inner)
    started = time.perf_counter()
    output = subprocess.PIPE if inner else subprocess.DEVNULL
    process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=subprocess.DEVNULL)
    printed = process.stdout.read() if inner else None
    if sys.platform == "win32":
        megabytes = float("nan")
        process.wait()
    else:
        _, ending, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ending)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    seconds = time.perf_counter() - started
    if process.returncode != getattr(command, "status", 0):
        sys.exit(f"{' '.join(map(str, command))} exited with {process.returncode}")
    return Cost(float(printed) if inner else seconds, megabytes)


def costs(*commands, rounds=3):
    """The median time and the peak memory of each command. They take turns, to share any noise."""
    results = [[once(command) for command in commands] for _ in range(rounds)]
    return [
        Cost(statistics.median(c.seconds for c in own), max(c.megabytes for c in own))
        for own in zip(*results, strict=True)
    ]


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def report(work, cost, against=None, baseline=None):
    beside = f"{against}: {_seconds(baseline)}" if baseline else ""
    ratio = f"{cost.seconds / baseline.seconds:.3g}" if baseline else ""
    row(work, _seconds(cost), f"{cost.megabytes:.0f} MB", beside, ratio)


def _seconds(cost):
    return f"{cost.seconds:.3g} s"
