"""Checks several targets, one after another."""

from collections.abc import Sequence

from pegcheck._core.progress import Progress, Stop
from pegcheck._core.run import Run
from pegcheck._engine.check import Check


def run_all(checks: Sequence[Check], progress: Progress) -> list[Run]:
    stop = Stop()
    return [check.run(progress, stop) for check in checks if not stop.requested]
