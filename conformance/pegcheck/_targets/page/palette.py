"""Names the colours of a page's tiles, and reads the marks on its keys."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from math import dist

from pegcheck._core.errors import TargetError
from pegcheck._notation.colors import mark_of_rgb
from pegcheck._targets.page.sight import Rgb, Sight, TileColors

GREY, YELLOW, GREEN = _NAMES = ("grey", "yellow", "green")
_FEWEST_KEYS = 20  # A keyboard may leave out a few letters.
_CHANNELS = ("fill", "ink", "edge")
_SAME = 12  # Two colours this close, as points of red, green and blue, look the same.
_ALIKE = 60  # And these look like shades of one colour.


class Palette:
    """A colour is called green, yellow or grey, and any other by its code, such as #d02020."""

    def __init__(self, result: str | None) -> None:
        """`result` is the option `--result`. If it has codes, no other names are given."""
        self.channel: str | None = None  # What shows a mark: one of `_CHANNELS`.
        self.seen: set[str] = set()  # The names in the rows that were surely scored.
        self.paints_absent = False
        self._blanks: list[Rgb] = []
        self._colors: dict[str, Rgb] = {}
        self._stated: dict[str, Rgb] = {
            code: _rgb(code) for code in re.findall("#[0-9a-f]{6}", result or "")
        }
        self._names = [name for name in _NAMES if not self._stated or name in (result or "")]

    def learn(self, typed: Sight, scored: Sight) -> None:
        """The first row with two colours shows where to look."""
        if self.channel or not scored.looks:
            return
        for channel in _CHANNELS:
            colors = [getattr(tile, channel) for tile in scored.looks[-1]]
            blanks = [getattr(each, channel) for each in typed.blanks or scored.blanks]
            painted = [color for color in colors if not _is_among(color, blanks)]
            is_mixed = any(dist(color, colors[0]) > _SAME for color in colors)
            if is_mixed and (channel == "fill" or any(mark_of_rgb(*each) for each in painted)):
                self.channel, self._blanks = channel, blanks
                return

    def colors(self, row: Sequence[TileColors]) -> list[Rgb]:
        return [getattr(tile, self.channel or "fill") for tile in row]

    def is_blank(self, color: Rgb) -> bool:
        return _is_among(color, self._blanks)

    def name(self, color: Rgb) -> str:
        if self._stated:
            code = min(self._stated, key=lambda code: dist(color, self._stated[code]))
            if dist(color, self._stated[code]) < _ALIKE:
                return code
        mark = self.hue(color)
        return _code(color) if mark is None or _NAMES[mark] not in self._names else _NAMES[mark]

    def hue(self, color: Rgb) -> int | None:
        """2 for a green, 1 for a yellow, 0 for a grey or a blank tile, and None for any other."""
        return 0 if self.is_blank(color) else mark_of_rgb(*color)

    def is_mixed(self, colors: Sequence[Rgb]) -> bool:
        painted = [color for color in colors if not self.is_blank(color)]
        has_two_kinds = any(dist(color, painted[0]) > _ALIKE for color in painted)
        return has_two_kinds or len(set(map(self.name, colors))) > 1

    def keep(self, colors: Sequence[Rgb]) -> None:
        """Note the colours of a row with several marks."""
        self.seen.update(map(self.name, colors))
        for color in (color for color in colors if not self.is_blank(color)):
            name = self.name(color)
            self.paints_absent |= name not in (GREEN, YELLOW)
            if dist(color, first := self._colors.setdefault(name, color)) > _ALIKE:
                raise TargetError(
                    f"its tiles have two kinds of {name}, {_code(first)} and {_code(color)}. Give"
                    " the colours of exact, misplaced and absent, as in --result"
                    " 'marks:#6aaa64,#c9b458,#787c7e'"
                )

    def keyboard(
        self, first: Mapping[str, TileColors], now: Mapping[str, TileColors], guessed: Set[str]
    ) -> dict[str, int] | None:
        """The marks of the keys that no longer look as they did at first."""
        marks = {symbol: _key_mark(key, now.get(symbol)) for symbol, key in first.items()}
        shown = {symbol: mark for symbol, mark in marks.items() if mark is not None}
        # A key that is green or yellow from the start may only be dimmed, unless it is like a tile.
        tinted = (s for s, mark in shown.items() if mark and mark_of_rgb(*first[s].fill))
        if not all(_is_among(now[symbol].fill, self._colors.values()) for symbol in tinted):
            return None
        # If other keys have changed too, something else did it, such as a dialog that hides them.
        is_readable = len(first) >= _FEWEST_KEYS and shown.keys() <= guessed <= first.keys()
        return shown if is_readable else None


def _key_mark(first: TileColors, now: TileColors | None) -> int | None:
    if now is None:
        return 0
    for channel in _CHANNELS:
        if dist(color := getattr(now, channel), getattr(first, channel)) > _SAME:
            return mark_of_rgb(*color) or 0
    return 0 if now.faded != first.faded else None


def _is_among(color: Rgb, others: Iterable[Rgb]) -> bool:
    return any(dist(color, other) <= _SAME for other in others)


def _code(color: Rgb) -> str:
    return f"#{bytes(color).hex()}"


def _rgb(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue
