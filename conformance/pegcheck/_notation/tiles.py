"""Finds a guess that is shown again as a row of tiles, and says what each tile looks like.

A row is found by its symbols. It stands on one line, or has a line for each tile.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product
from typing import Literal, NamedTuple

from pegcheck._notation.colors import PLAIN, Style, mark_of_color
from pegcheck._notation.keyboard import without_keyboards
from pegcheck._notation.screen_text import Line, ScreenText, without_numbers
from pegcheck._notation.words import is_ordinal

Aspect = Literal["color", "text"]
_BARE = {PLAIN, "a", "A"}  # What a tile looks like in a guess that is merely repeated.
HIDING_SIGNS = "_*?!.#+~-"  # Some games show one in place of a letter that is not exact.

_BLANKS = " █"  # A screen gives a blank with a background as a block.
_WIDEST_TILE = 6
_LETTER = r"[^\W_]"  # Or a digit.
_START = r"(?<![^\W_])"
_END = r"(?=(?-i:[A-Z][a-z]{2})|[\W_]|$)"  # The next sentence may follow with no line break.
_OPENING, _CLOSING = r"[\[({<]", r"[\])}>]"
_BETWEEN_TILES = r"""\s,;'"|\u2500-\u259f"""  # With the lines and blocks that draw boxes.
_SIGNS = r"[\W_]{0,20}"
_SIGNS_AND_WORDS = r"(?:[:=(\[]\w)?[\W_]{1,20}(?:[^\W_]{2,20}[\W_]{1,20}){0,6}"
_WORD_OR_PICTURE = re.compile(r"[^\W_]+|[^\x00-\x7f\ufe0f\u2500-\u259f]")
# Unicode has alphabets in circles and in squares. As a tile, each letter looks like its own A.
_STYLES = {chr(ord(first) + n): first for first in "Ⓐⓐ🄰🅐🅰" for n in range(26)}
_PLAIN_LETTERS = {ord(char): ord("A") + ord(char) - ord(first) for char, first in _STYLES.items()}

_Spans = Sequence[tuple[int, int]]


class Tile(NamedTuple):
    color: str
    text: str  # Its words or its emoji. Else its signs, with `A` or `a` for the symbol: `[A]`.


@dataclass(frozen=True)
class TileRow:
    tiles: tuple[Tile, ...]
    beside: str  # The rest of its line.
    changed: bool

    def looks(self, aspect: Aspect) -> list[str]:
        return [getattr(tile, aspect) for tile in self.tiles]

    def is_mixed(self, aspect: Aspect) -> bool:
        return len(set(self.looks(aspect))) > 1


class RowStyle(NamedTuple):
    hiding: bool = False  # A sign may stand in place of a symbol.
    # Where a blank may stand in place of a symbol: the label of the row, and the column of each.
    label: str = ""
    columns: range = range(0)
    cells: frozenset[str] = frozenset()  # Those of a row of no usual shape, which has a label too.


@lru_cache(maxsize=1024)
def rows_of_guess(page: ScreenText, guess: Sequence[str], layout: RowStyle) -> list[TileRow]:
    wanted = [symbol.lower() for symbol in guess]
    if len(wanted) < 2:
        return []
    are_letters = all(len(symbol) == 1 and symbol.isalnum() for symbol in wanted)
    cell = _LETTER if are_letters else "|".join(map(re.escape, sorted(set(wanted))))
    signs = tuple(HIDING_SIGNS) if layout.hiding else ()

    def is_guess(shown: Sequence[str]) -> bool:
        return all(a.lower() in (b, *signs) for a, b in zip(shown, wanted, strict=True))

    lines, patterns = _lines(page), _row_patterns(cell, len(wanted), layout.hiding)
    if layout.columns:
        lines = [_with_signs(line, layout) for line in page.lines if _fits(line, wanted, layout)]
    rows = [row for line in lines for row in _in_one_line(line, patterns, is_guess)]
    return rows if layout.hiding else [*rows, *_line_by_line(lines, wanted)]


def layouts_with_blanks(line: Line, guess: Sequence[str]) -> Iterator[RowStyle]:
    """The columns in which a line may show some symbols of a guess, and blanks for the others."""
    wanted = [symbol.lower() for symbol in guess]
    shown = [found.start() for found in re.finditer(_LETTER, line.text)]
    if not shown or line.text[shown[-1]].lower() not in wanted:
        return
    for index, step in product(range(len(wanted)), range(1, _WIDEST_TILE + 1)):
        first = shown[-1] - index * step
        columns = range(first, first + step * len(wanted), step)
        layout = RowStyle(True, label=_label(line, first), columns=columns)
        if first >= 0 and not set(columns) <= set(shown) and _fits(line, wanted, layout):
            yield layout


def _fits(line: Line, guess: Sequence[str], layout: RowStyle) -> bool:
    """Whether the label is followed by nothing but signs, and symbols in their own columns."""
    first, symbols = layout.columns[0], dict(zip(layout.columns, guess, strict=False))
    return _label(line, first) == layout.label and all(
        char in (symbols[column], *_BLANKS) if column in symbols else not char.isalnum()
        for column, char in enumerate(line.text[first:].lower(), first)
    )


def _label(line: Line, end: int) -> str:
    return without_numbers(line.text[:end]).strip(_BLANKS)


def _with_signs(line: Line, layout: RowStyle) -> Line:
    """The line with `_` for each blank tile."""
    chars = enumerate(line.text.ljust(layout.columns.stop))
    text = "".join("_" if n in layout.columns and char in _BLANKS else char for n, char in chars)
    return Line(text, (*line.colours, *[Style()] * len(text)), line.changed)


def rows_of_any_guess(page: ScreenText, length: int) -> list[TileRow]:
    """For a reply that comes without its guess: any row of that many letters, or digits."""

    def is_guess(shown: Sequence[str]) -> bool:
        return len(set(map(str.isdigit, shown))) == 1

    patterns = _row_patterns(_LETTER, length, False)
    rows = [row for line in _lines(page) for row in _in_one_line(line, patterns, is_guess)]
    return [row for row in rows if not _is_label(row)] or rows


def _is_label(row: TileRow) -> bool:
    """A capitalised word in one colour, such as "Guess"."""
    return not row.is_mixed("color") and bool(re.match("Aa+\\W*$", "".join(row.looks("text"))))


def likeliest(rows: Sequence[TileRow], aspect: Aspect) -> TileRow | None:
    """A page may also hold old rows, and the guess as it was typed. Of equals, the last."""

    def rank(row: TileRow) -> tuple[bool, bool, bool]:
        is_mixed = row.is_mixed(aspect)
        return row.changed, is_mixed, is_mixed or row.looks(aspect)[0] not in _BARE

    return max(reversed(rows), key=rank, default=None)


def _lines(page: ScreenText) -> list[Line]:
    return [line for line in without_keyboards(page).lines if line.text]


@lru_cache(maxsize=256)
def _row_patterns(cell: str, length: int, hiding: bool) -> list[re.Pattern[str]]:
    """Each only looks ahead, so that rows which overlap are all found."""
    if hiding:
        sign = f"[{HIDING_SIGNS}]"
        gap = f"(?:[{_BETWEEN_TILES}]|{_OPENING}|{_CLOSING}){{0,20}}"
        rows = [f"(?<!{sign}){gap.join([f'({cell}|{sign})'] * length)}(?!{sign})"]
    else:
        rows = [gap.join([f"({cell})"] * length) for gap in (_SIGNS, _SIGNS_AND_WORDS)]
    return [re.compile(f"(?i){_START}(?={row}{_END})") for row in rows]


def _in_one_line(
    line: Line, patterns: Sequence[re.Pattern[str]], is_guess: Callable[[Sequence[str]], bool]
) -> Iterator[TileRow]:
    text = line.text.translate(_PLAIN_LETTERS)
    matches = (match for pattern in patterns for match in pattern.finditer(text))
    for spans in _apart({match.regs[1:] for match in matches if is_guess(match.groups())}):
        looks = (
            _STYLES.get(line.text[start]) or look
            for (start, _), look in zip(spans, _texts(text, spans), strict=True)
        )
        # A sign without a colour is told from a symbol without one.
        colors = (
            text[start] if color == PLAIN and text[start] in HIDING_SIGNS else color
            for (start, _), color in zip(spans, _colors(line, spans), strict=True)
        )
        beside = f"{text[: spans[0][0]]} {text[spans[-1][1] :]}"
        yield TileRow(tuple(map(Tile, colors, looks)), beside, line.changed)


def _apart(rows: Iterable[_Spans]) -> list[_Spans]:
    """Of rows that overlap, the most evenly spaced and last. A label is no part of a row."""

    def rank(spans: _Spans) -> tuple[int, int]:
        return len({start - end for (_, end), (start, _) in pairwise(spans)}), -spans[0][0]

    kept: list[_Spans] = []
    for row in sorted(rows, key=rank):
        if all(row[-1] < other[0] or other[-1] < row[0] for other in kept):
            kept.append(row)
    return sorted(kept, key=lambda spans: spans[0])


def _line_by_line(lines: Sequence[Line], guess: Sequence[str]) -> Iterator[TileRow]:
    """Lines such as `c: wrong place`, each with its symbol or its position."""
    words = [{word.lower() for word in _WORD_OR_PICTURE.findall(line.text)} for line in lines]
    # A line that holds a whole row is no tile: a column of the board may spell the guess.
    is_row = [len(re.findall(f"{_START}{_LETTER}{_END}", n.text)) >= len(guess) for n in lines]
    words = [set() if row else found for row, found in zip(is_row, words, strict=True)]
    for first, step in product(range(len(lines)), (1, 2)):  # Each may have a heading.
        places = range(first, len(lines), step)[: len(guess)]
        are_tiles = ({guess[n], str(n + 1)} & words[place] for n, place in enumerate(places))
        if len(places) == len(guess) and all(are_tiles):
            block = [lines[place] for place in places]
            tiles = tuple(map(_line_as_tile, block, guess))
            yield TileRow(tiles, "", any(line.changed for line in block))


def _line_as_tile(line: Line, symbol: str) -> Tile:
    found = list(_WORD_OR_PICTURE.finditer(line.text))
    place = next((word.start() for word in found if word[0].lower() == symbol), found[0].start())
    # A lone letter is left out, as "a" is the symbol in one turn and only a word in another.
    words = [word[0] for word in found if not re.fullmatch(r"\w|\d.*", word[0])]
    kept = [word for word in words if word.lower() != symbol and not is_ordinal(word.lower())]
    return Tile(color_of(line.colours[place]), " ".join(kept) or "a")


def _colors(line: Line, spans: _Spans) -> list[str]:
    """Those of the symbols or, if they have none and each has a frame, those of the frames."""
    names = [color_of(line.colours[start]) for start, _ in spans]
    gaps = ("".join(line.text[end:start].split()) for (_, end), (start, _) in pairwise(spans))
    if set(names) != {PLAIN} or any(len(gap) < 2 or re.search(r"\w", gap) for gap in gaps):
        return names
    return [
        color_of(line.colours[max(0, len(line.text[:start].rstrip()) - 1)]) for start, _ in spans
    ]


def color_of(style: Style) -> str:
    """A grey background does not hide coloured text."""
    is_backdrop = mark_of_color(style.background) == 0 and mark_of_color(style.ink or PLAIN) != 0
    return style.ink if is_backdrop else style.name


def _texts(text: str, spans: _Spans) -> list[str]:
    """What touches a symbol is part of its tile. What stands between two tiles follows the first,
    unless the row ends with a symbol and begins with a mark.
    """
    bounds = [0, *(bound for span in spans for bound in span), len(text)]
    head, *gaps, tail = (text[a:b] for a, b in zip(bounds[::2], bounds[1::2], strict=True))
    parts = [_parted(gap) for gap in (f" {head}", *gaps, f"{tail} ")]
    loose = [between for _, between, _ in parts]
    most = max(map(len, loose[1:-1]))
    marks_lead = bool(head.strip()) and all(loose[1:-1]) and not (loose[-1] or parts[-1][0])
    first = loose[0][len(loose[0]) - most + bool(parts[0][2]) :]
    last = loose[-1][: max(0, most - bool(_WORD_OR_PICTURE.search(parts[-1][0])))]
    marks = [first, *loose[1:-1]] if marks_lead else [*loose[1:-1], last]
    return [
        _text(before, text[start:end], after, mark)
        for (start, end), ((*_, before), (after, *_)), mark in zip(
            spans, pairwise(parts), marks, strict=True
        )
    ]


def _parted(gap: str) -> tuple[str, list[str], str]:
    """What touches the symbol before the gap, what touches neither, and what touches the next."""
    gap = re.sub(rf"""['"]|(?<={_OPENING}) +| +(?={_CLOSING})""", "", gap)
    left, *loose = re.split(f"[{_BETWEEN_TILES}]+", gap)
    if loose:
        return left, loose[:-1], loose[-1]
    _, closing, middle, opening, _ = re.split(f"^({_CLOSING}*)(.*?)({_OPENING}*)$", gap)
    return closing, [middle] if middle else [], opening


def _text(before: str, symbol: str, after: str, marks: Sequence[str]) -> str:
    if words := _WORD_OR_PICTURE.findall(" ".join([before, after, *marks])):
        return " ".join(words)
    # A bracket without its other half encloses the whole row.
    surplus = len(re.findall(_OPENING, before + after)) - len(re.findall(_CLOSING, before + after))
    before, after = before[max(0, surplus) :], after[: len(after) + min(0, surplus)]
    letter = symbol if symbol in tuple(HIDING_SIGNS) else "A" if symbol.isupper() else "a"
    return "".join([before, letter, after, *marks])
