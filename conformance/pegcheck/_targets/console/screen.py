"""What a game has drawn on its terminal since a line was typed, with the colours."""

import re
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import Any

import pyte
from pyte import graphics
from pyte.screens import Char

from pegcheck._notation.screen_text import Line

ROWS, COLUMNS = 100, 200
_MOST_GONE = 400  # Lines that are kept of those that have scrolled off or been cleared.

# A few blanks on a coloured background are a peg. More are a bar or a backdrop.
_WIDEST_BLOCK = 24
_BLOCK = "\N{FULL BLOCK}"
# pyte drops the text that follows a character of no width, such as the one that ends an emoji.
_NO_WIDTH = re.compile("[\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\x80-\x9f]")
_CODES = {name: code for code, name in (graphics.FG_ANSI | graphics.FG_AIXTERM).items()}


class Screen(pyte.Screen):
    """A screen that also keeps what has scrolled off it, or been cleared, since `begin_page`."""

    def __init__(self, answer: Callable[[bytes], object]) -> None:
        self._answer = answer
        self._gone: deque[Line] = deque(maxlen=_MOST_GONE)
        self._top = 0  # The first row of the page. ROWS if nothing was drawn since a clearing.
        self._cleared = False
        super().__init__(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self)

    def feed(self, output: bytes) -> None:
        for line in output.splitlines(keepends=True):
            try:
                self._stream.feed(line)
            except (TypeError, ValueError, IndexError):  # pyte raises on some malformed sequences.
                self._stream = pyte.ByteStream(self)

    def begin_page(self) -> None:
        self._gone.clear()
        self._top, self._cleared = self.cursor.y, False

    def page(self) -> list[Line]:
        return [*self._gone, *self._rows(self._top)]

    def visible(self) -> str:
        return "\n".join(line.text for line in self._rows(0)).strip("\n")

    def cursor_line(self) -> str:
        """The text before the cursor."""
        row = self.buffer[self.cursor.y]
        return "".join(row[x].data for x in range(self.cursor.x))

    def prompt(self) -> str:
        """The last text before the cursor, on its line or above."""
        above = (self._row(y).text for y in range(self.cursor.y - 1, -1, -1))
        return self.cursor_line().strip() or next(filter(None, map(str.strip, above)), "")

    def draw(self, data: str) -> None:
        if self.cursor.y < self._top:
            # A game that goes back up is redrawing parts of its board, so all of it is the page.
            self._top = self.cursor.y if self._cleared else 0
        super().draw(_NO_WIDTH.sub("", data))

    def index(self) -> None:
        if self.cursor.y == ROWS - 1 and self._top < ROWS:
            if self._top == 0:
                self._gone.append(self._row(0))
            self._top = max(0, self._top - 1)
        super().index()

    def erase_in_display(self, how: int = 0, *args: Any, **kwargs: Any) -> None:
        if how == 2 or (how == 0 and self.cursor.x == self.cursor.y == 0):
            self._keep_page()
            self.buffer.clear()
        elif how != 3:  # That one clears only what has scrolled off.
            super().erase_in_display(how)

    def reset(self) -> None:
        if self.buffer:
            self._keep_page()
        super().reset()

    def select_graphic_rendition(self, *attrs: int, **kwargs: Any) -> None:
        if not kwargs.get("private"):
            super().select_graphic_rendition(*attrs)

    def write_process_input(self, data: str) -> None:
        """Some runtimes ask where the cursor is, and wait for the answer."""
        self._answer(data.encode())

    def _keep_page(self) -> None:
        self._gone += self._rows(self._top)
        self._top, self._cleared = ROWS, True

    def _rows(self, top: int) -> list[Line]:
        bottom = max([self.cursor.y, *(y for y, row in self.buffer.items() if row)])
        return [self._row(y) for y in range(top, bottom + 1)]

    def _row(self, y: int) -> Line:
        row = self.buffer[y]
        text, colours = "", []
        cells = (row[x] for x in range(max(row, default=-1) + 1))
        for (front, back), run in groupby(cells, _colours):
            part = "".join(cell.data for cell in run)
            is_backdrop = back == "black" and front != "default"
            colour = _colour_code(front, "default" if is_backdrop else back)
            if back != "default" and part.isspace() and len(part) <= _WIDEST_BLOCK:
                part, colour = _BLOCK * len(part), _colour_code(back, "default")
            text += part
            colours += [colour] * len(part)
        return Line.of(text, colours)


def _colours(cell: Char) -> tuple[str, str]:
    if cell.reverse:
        return cell.bg, "white" if cell.fg == "default" else cell.fg
    return cell.fg, cell.bg


@lru_cache(maxsize=1024)
def _colour_code(front: str, back: str) -> str:
    """The parameters of the ANSI sequence that sets these colours."""
    codes = []
    for name, shift in ((front, 0), (back, 10)):
        if re.fullmatch("[0-9a-f]{6}", name):
            codes += [38 + shift, 2, *bytes.fromhex(name)]
        elif name != "default" and name in _CODES:
            codes.append(_CODES[name] + shift)
    return ";".join(map(str, codes))
