"""What a game has drawn on its terminal since a line was typed, with the colours."""

import codecs
import re
import unicodedata
from collections import deque
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

import pyte
from pyte.screens import Char
from wcwidth import wcwidth

from pegcheck._notation.colors import COLOR_CODE, Style, style_after
from pegcheck._notation.screen_text import Line

ROWS, COLUMNS = 100, 200
_MOST_GONE = 400  # Lines that are kept of those that have scrolled off or been cleared.

# A few blanks on a coloured background are a peg. More are a bar or a backdrop.
_WIDEST_BLOCK = 24
_BLOCK = "\N{FULL BLOCK}"
_EMPHASES = attrgetter("bold", "italics", "underscore", "strikethrough", "blink")
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f]")


class _Stream(pyte.Stream):
    csi = pyte.Stream.csi | {"s": "save_cursor", "u": "restore_cursor"}


class Screen(pyte.Screen):
    """A screen that also keeps what has scrolled off it, or been cleared, since `begin_page`."""

    def __init__(self, answer: Callable[[bytes], object]) -> None:
        self._answer = answer
        self._gone: deque[Line] = deque(maxlen=_MOST_GONE)
        self._top = 0  # The first row of the page. ROWS if nothing was drawn since a clearing.
        self._cleared = False
        self.is_redrawn = False  # Whether the page was drawn over what was there.
        self.has_emphasis = False  # Whether it has letters that only `_EMPHASES` set apart.
        super().__init__(COLUMNS, ROWS)
        self._saved_cursor = copy(self.cursor)
        self._stream = _Stream(self)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    @property
    def style(self) -> Style:
        """That of the next character."""
        return _style(self.cursor.attrs).shown

    def feed(self, output: bytes) -> None:
        for line in self._decoder.decode(output).splitlines(keepends=True):
            # pyte misreads a colour code that holds colons, so it is given none.
            for index, part in enumerate(COLOR_CODE.split(line)):
                if index % 2:
                    self._set_colours(part)
                    continue
                try:
                    self._stream.feed(part)
                except (TypeError, ValueError, IndexError):  # As on some malformed sequences.
                    self._stream = _Stream(self)

    def begin_page(self) -> None:
        self._gone.clear()
        self._top, self._cleared, self.is_redrawn = self.cursor.y, False, False
        self.has_emphasis = False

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
            self.is_redrawn = True
        if any(_EMPHASES(self.cursor.attrs)) and self.style == Style():
            self.has_emphasis |= any(map(str.isalpha, data))
        # pyte drops the text after most characters of no width, so it is given none.
        for has_width, chars in groupby(data, lambda char: wcwidth(char) > 0):
            if has_width:
                super().draw("".join(chars))
            else:
                self._add_to_last_letter("".join(filter(_is_part_of_a_letter, chars)))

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

    def save_cursor(self, *args: int, **kwargs: Any) -> None:
        self._saved_cursor = copy(self.cursor)

    def restore_cursor(self, *args: int, **kwargs: Any) -> None:
        """pyte goes back there only once. With a parameter, `ESC[u` is about the keyboard."""
        if not (any(args) or kwargs.get("private")):
            self.cursor = copy(self._saved_cursor)

    def select_graphic_rendition(self, *attrs: int, **kwargs: Any) -> None:
        """pyte sees only a code that came in two parts."""
        if not kwargs.get("private"):
            self._set_colours(";".join(map(str, attrs)))

    def write_process_input(self, data: str) -> None:
        """Some runtimes ask where the cursor is, and wait for the answer."""
        self._answer(data.encode())

    def _set_colours(self, code: str) -> None:
        ink, background, is_reversed = style_after(_style(self.cursor.attrs), code)
        super().select_graphic_rendition(*(int(n.partition(":")[0] or 0) for n in code.split(";")))
        self.cursor.attrs = self.cursor.attrs._replace(
            fg=ink or "default", bg=background or "default", reverse=is_reversed
        )

    def _add_to_last_letter(self, signs: str) -> None:
        if signs and self.cursor.x:
            row, x = self.buffer[self.cursor.y], self.cursor.x - 1
            row[x] = row[x]._replace(data=unicodedata.normalize("NFC", row[x].data + signs))

    def _keep_page(self) -> None:
        self._gone += self._rows(self._top)
        self._top, self._cleared = ROWS, True

    def _rows(self, top: int) -> list[Line]:
        bottom = max([self.cursor.y, *(y for y, row in self.buffer.items() if row)])
        return [self._row(y) for y in range(top, bottom + 1)]

    def _row(self, y: int) -> Line:
        row = self.buffer[y]
        return _line(tuple(map(row.__getitem__, range(max(row, default=-1) + 1))))


@lru_cache(maxsize=256)  # A full-screen game draws the same rows again for each key.
def _line(cells: tuple[Char, ...]) -> Line:
    text, colours = "", []
    for style, run in groupby(cells, lambda cell: _style(cell).shown):
        part, colour = "".join(cell.data for cell in run), style
        if style.background and part.isspace() and len(part) <= _WIDEST_BLOCK:
            part, colour = _BLOCK * len(part), Style(style.background)
        elif style.background == "black" and style.ink:  # The backdrop of the whole screen.
            colour = Style(style.ink)
        text += part
        colours += [colour] * len(part)
    return Line.of(text, colours)


def _style(cell: Char) -> Style:
    return Style(cell.fg.replace("default", ""), cell.bg.replace("default", ""), cell.reverse)


def _is_part_of_a_letter(char: str) -> bool:
    """True for an accent or a vowel sign, and false for what only joins or frames an emoji."""
    return unicodedata.category(char) in ("Mn", "Mc") and not _VARIATION_SELECTOR.match(char)
