"""The text that a game showed in one turn: its lines, their colours, and which of them are new."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pegcheck._notation.colors import Style, styled_runs

MAX_TEXT = 2**16  # Of longer text, the end is read.
_SHORT = 6  # Lines.


@dataclass(frozen=True)
class Line:
    text: str
    colours: tuple[Style, ...] = ()  # One for each character.
    changed: bool = True  # False if the turn before showed it too, as on a redrawn board.

    @classmethod
    def of(cls, text: str, colours: Sequence[Style]) -> "Line":
        """A line in which every kind of blank is a space, and none is at the end."""
        text = re.sub(r"\s", " ", text).rstrip()
        return cls(text, tuple(colours[: len(text)]))


@dataclass(frozen=True)
class ScreenText:
    lines: tuple[Line, ...]

    @classmethod
    def of_text(cls, text: str) -> "ScreenText":
        """Text that was printed or returned. It may hold ANSI codes for its colours."""
        runs = list(styled_runs(text))
        styles = [style.shown for run, style in runs for _ in run]
        lines, start = [], 0
        for line in "".join(run for run, _ in runs).splitlines(keepends=True):
            lines.append(Line.of(line, styles[start : start + len(line)]))
            start += len(line)
        return cls(tuple(lines))

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def excerpt(self) -> str:
        """All of a short page, and what has changed on a long one."""
        lines = [line for line in self.lines if line.text]
        if len(lines) > _SHORT:
            lines = [line for line in lines if line.changed] or lines
        return "\n".join(line.text for line in lines)

    @cached_property
    def colours(self) -> list[Style]:
        return [colour for line in self.lines for colour in (*line.colours, Style())]

    def coloured(self, start: int, end: int) -> str:
        """A part of `text`. If any of it has a colour, each character gets its own ANSI codes."""
        text, colours = self.text[start:end], self.colours[start:end]
        if set(colours) <= {Style()}:
            return text
        return "".join(
            char if char.isspace() else f"{colour.code}{char}\x1b[0m"
            for char, colour in zip(text, colours, strict=True)
        )

    def has_changed(self, start: int, end: int) -> bool:
        """Whether a part of `text` touches a changed line."""
        first = self.text.count("\n", 0, start)
        last = first + self.text.count("\n", start, end)
        return any(line.changed for line in self.lines[first : last + 1])

    def after(self, earlier: Sequence["ScreenText"]) -> "ScreenText":
        """The page with its changes marked, against whichever earlier page is most like it."""
        pages = [self._against(page) for page in earlier] or [self]
        return min(pages, key=lambda page: sum(line.changed for line in page.lines))

    def _against(self, earlier: "ScreenText") -> "ScreenText":
        left = Counter((line.text, line.colours) for line in earlier.lines)
        lines = []
        for line in self.lines:
            lines.append(replace(line, changed=left[line.text, line.colours] <= 0))
            left[line.text, line.colours] -= 1
        return ScreenText(tuple(lines))


def without_numbers(line: str) -> str:
    """What stays the same in a line that counts the turns."""
    return re.sub(r"\d+", "0", line)
