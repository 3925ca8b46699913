"""What the user's code gets in place of a keyboard and a screen."""

from __future__ import annotations

import io
import sys
from typing import Any

KEPT_CHARACTERS = 1000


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


class Screen(io.TextIOBase):
    """Keeps the end of what is printed. With `echo`, it also goes to stderr."""

    text = ""

    def __init__(self, echo: bool) -> None:
        self.echo = echo

    @property
    def buffer(self) -> Any:
        return sys.stderr.buffer

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-KEPT_CHARACTERS:]
        return sys.stderr.write(text) if self.echo else len(text)
