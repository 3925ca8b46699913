"""What a check shares with the thread that shows it, and with Ctrl-C."""

import time

from msgspec import Struct


class Progress(Struct):
    """Where a run stands, for another thread to show."""

    stage: str = "starting"
    done: int = 0
    total: int = 0
    since: float = 0

    def begin(self, stage: str, total: int = 0) -> None:
        self.stage, self.done, self.total, self.since = stage, 0, total, time.monotonic()

    def advance(self, count: int) -> None:
        self.done += count


class Stop(Struct):
    """Once a stop is requested, nothing more is sent, and what is finished is reported."""

    requested: bool = False

    def request(self) -> None:
        self.requested = True
