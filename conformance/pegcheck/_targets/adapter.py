"""What every adapter takes and gives."""

import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, runtime_checkable

from msgspec import Struct, field

from pegcheck._core.observation import RawReply
from pegcheck._core.progress import Stop
from pegcheck._targets.launching.launcher import Launcher

START_UP_SECONDS = 15.0  # The allowance until a target's own start-up time is known.


class Lines(Protocol):
    """A batch of inputs. A list will do; a large batch makes its lines as they are asked for."""

    def __len__(self) -> int: ...
    def __getitem__(self, span: slice, /) -> list[bytes]: ...


@runtime_checkable
class Joinable(Protocol):
    """A batch that has a quicker way to its text than joining its lines."""

    def text(self, span: slice, /) -> bytes: ...


def text_of(lines: Lines, span: slice) -> bytes:
    return lines.text(span) if isinstance(lines, Joinable) else b"\n".join([*lines[span], b""])


class Budget(Struct):
    """The limits of a call to `send`. Once they are spent, the rest of the batch is not run.

    `breaks` is how many inputs may crash or hang the target, and `found` how many have. `seconds`
    is how long the failed attempts may take. It binds only after the first break, since until then
    the target may just be slow. With no `breaks`, a batch that fails is not split.
    """

    breaks: int
    seconds: float = math.inf
    deadline: float = math.inf
    timeout: float = math.inf  # For one input, where it is shorter than the user's.
    in_order: bool = False  # Whether to use one job, whatever the user allows.
    found: int = 0

    @property
    def overdue(self) -> bool:
        return time.monotonic() > self.deadline

    @property
    def spent(self) -> bool:
        return self.overdue or self.found >= (1 if self.seconds <= 0 else max(1, self.breaks))


class Settings(Struct, frozen=True):
    """Any working target answers one of the `liveness_inputs`."""

    contract: str
    timeout: float
    jobs: int
    liveness_inputs: Callable[[], Sequence[bytes]]
    launcher: Launcher = field(default_factory=Launcher)
    stop: Stop = field(default_factory=Stop)
    on_replies: Callable[[int], None] = lambda count: None

    @property
    def folder(self) -> Path:
        """Where to read the target's files."""
        return self.launcher.folder


class Adapter(ABC):
    batch: int  # How many inputs to send at once.
    restarts = True  # Whether every batch meets a fresh target.
    starts_slowly = False  # Whether starting it costs about as much as the answers to a suite.
    may_reply_later = False  # Whether it has said so, by HTTP 202.

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.stop = settings.stop
        self.stderr = ""  # Of the latest exchange.
        self.notes: list[str] = []

    def send(self, lines: Lines, budget: Budget) -> list[RawReply]:
        """A reply for each line. After Ctrl-C, those that were finished."""
        replies: list[RawReply] = [None] * len(lines)
        try:
            self._fill(lines, replies, budget)
        except KeyboardInterrupt:
            self.stop.request()
            return replies.copy()  # Workers may still write to the original.
        return replies

    def _jobs(self, budget: Budget) -> int:
        return 1 if budget.in_order else self.settings.jobs

    def _timeout(self, budget: Budget) -> float:
        return min(self.settings.timeout, budget.timeout)

    @abstractmethod
    def _fill(self, lines: Lines, replies: list[RawReply], budget: Budget) -> None: ...

    @abstractmethod
    def reproduce(self, lines: Sequence[bytes]) -> str:
        """A shell command that sends these lines to the target."""

    def prompt(self) -> str:
        """What the target prints when it is given no input, as a console game would."""
        return ""

    def redact(self, text: str) -> str:
        """Text without the adapter's secrets."""
        return text

    def close(self) -> None:
        """Stop all that was started."""
        return None


def in_parallel(work: Callable[[int], None], count: int) -> None:
    """Call `work(0)` to `work(count - 1)` on threads that Ctrl-C need not wait for."""
    errors: list[Exception] = []

    def guarded(index: int) -> None:
        try:
            work(index)
        except Exception as error:
            errors.append(error)

    threads = [threading.Thread(target=guarded, args=(i,), daemon=True) for i in range(count)]
    for thread in threads:
        thread.start()
    for thread in threads:
        while thread.is_alive() and not errors:
            thread.join(0.1)
    if errors:
        raise errors[0]
