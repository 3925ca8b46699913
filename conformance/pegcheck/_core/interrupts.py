"""Turns the signals that end a program into one `KeyboardInterrupt`, so that a run can report."""

import math
import signal
import time

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_GRACE_SECONDS = 10.0


class Interrupts:
    """After the first signal, others are ignored for a while: they would lose the reports."""

    def __init__(self) -> None:
        self._first = math.inf
        self._deferred = False

    def install(self) -> None:
        """Signals that the parent process has us ignore, as under nohup, stay ignored."""
        for name in _NAMES:
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), self.handle)

    @property
    def received(self) -> bool:
        return self._first < math.inf

    def defer(self) -> None:
        """From now on even the first signal raises nothing: it only sets `received`."""
        self._deferred = True

    def handle(self, number: int, frame: object) -> None:
        now = time.monotonic()
        is_first, self._first = not self.received, min(self._first, now)
        if (is_first and not self._deferred) or now - self._first > _GRACE_SECONDS:
            raise KeyboardInterrupt


interrupts = Interrupts()
