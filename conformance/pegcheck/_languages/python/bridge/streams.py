"""What the user's code gets in place of a keyboard and a screen."""

from __future__ import annotations

import io
import sys
from typing import Any

KEPT_CHARACTERS = 1000
RESET = "\x1b[0m"


class Stopped(BaseException):
    """Ends the user's code from outside. `except Exception` does not catch it."""


class Waited(Stopped):
    """It tried to read input."""


class Overran(Stopped):
    """It ran too long."""


class NoInput(io.TextIOBase):
    def read(self, size: int | None = -1) -> str:
        raise Waited

    readline = read  # type: ignore[assignment]


class CapturedOutput(io.TextIOBase):
    """Keeps the end of what is printed. With `echo`, it also goes to stderr."""

    text = ""
    resets_colors = False  # After each write, as colorama's `autoreset` does.

    def __init__(self, echo: bool) -> None:
        self.echo = echo

    @property
    def buffer(self) -> Any:
        return sys.stderr.buffer

    def write(self, text: str) -> int:
        reset = RESET if self.resets_colors and "\x1b" in text else ""
        self.text = (self.text + text + reset)[-KEPT_CHARACTERS:]
        return sys.stderr.write(text) if self.echo else len(text)
