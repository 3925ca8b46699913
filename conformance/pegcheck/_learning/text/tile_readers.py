"""Reads a guess that is shown again as tiles, as in Wordle: `--reply '{tiles}'`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, permutations, product
from operator import eq
from typing import get_args

from pegcheck._core.observation import Response
from pegcheck._learning.notations import is_named
from pegcheck._learning.reader import Reader, reader_of
from pegcheck._learning.text.cells import rows_of_cells
from pegcheck._learning.text.samples import Samples, TurnSample
from pegcheck._learning.text.tokens import page_of, symbols_of
from pegcheck._notation.colors import PLAIN, mark_of_color
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Marks, Result
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.tiles import (
    HIDING_SIGNS,
    Aspect,
    RowStyle,
    TileRow,
    layouts_with_blanks,
    likeliest,
    rows_of_guess,
)
from pegcheck._notation.words import EXACT_ROLE, MISPLACED_ROLE, says_refusal, sure_role, words_in

TILES = "{tiles}"

_ROWS_THAT_VARY = 8  # So many rows of marks differ at most positions.
_UNSEEN_COLORS = ("green", "yellow", "bright-black")  # For marks that have not come up.
_UNSEEN_TEXTS = ("(exact)", "(misplaced)", "(absent)")
_Rows = dict[TurnSample, TileRow]


@dataclass(frozen=True)
class _Finder:
    layout: RowStyle
    aspect: Aspect
    # The words of the pages whose row has several marks, and so is surely a reply.
    usual: frozenset[str] = frozenset()

    def learnt_from(self, responses: Sequence[Response]) -> "_Finder":
        rows = ((page_of(each), row) for each in responses if (row := self.row(each)))
        texts = (f"{page.text} {row.beside}" for page, row in rows if row.is_mixed(self.aspect))
        words = Counter(word for text in texts for word in words_in(text))
        usual = (word for word, count in words.items() if 2 * count > max(words.values()))
        return replace(self, usual=frozenset(usual))

    def row(self, response: Response) -> TileRow | None:
        page, guess, style = page_of(response), tuple(symbols_of(response.typed)), self.layout
        rows = rows_of_cells(response, style) if style.cells else rows_of_guess(page, guess, style)
        sure = [row for row in rows if row.changed and row.is_mixed(self.aspect)]
        return likeliest(sure or (rows and self._may_be_replies(rows, page)), self.aspect)

    def looks(self, response: Response) -> list[str] | None:
        return row.looks(self.aspect) if (row := self.row(response)) else None

    def reader(self, result: Result, named: bool) -> Reader:
        return reader_of(Reading(None, result), named, self.looks, TILES)

    def _may_be_replies(self, rows: Sequence[TileRow], page: ScreenText) -> list[TileRow]:
        """A message may quote the guess, and a blank or an old row of signs fits any guess."""
        unusual = [line for line in page.lines if words_in(line.text) - self.usual]
        if any(says_refusal(line.text) for line in unusual):
            return []

        def has_a_message(row: TileRow) -> bool:
            if self.layout.columns and not row.is_mixed(self.aspect):
                return any(line.changed or not row.changed for line in unusual)
            return bool(words_in(row.beside) - self.usual)

        return [row for row in rows if not (self.usual and has_a_message(row))]


def tile_readers(
    samples: Samples, layouts: Sequence[RowStyle], stated: Result | None, is_asked_for: bool
) -> Iterator[Reader]:
    responses = samples.responses
    finders = [_Finder(*way).learnt_from(responses) for way in product(layouts, get_args(Aspect))]
    if stated:
        yield from _stated(finders, Reading(None, stated), responses, is_asked_for)
        return
    for finder in finders:
        rows = {sample: row for sample in samples.turns if (row := finder.row(sample.response))}
        if 2 * len(rows) > len(responses) and _may_be_marks(rows, finder):
            yield from _meanings(finder, rows, samples)


def usual_layouts(responses: Sequence[Response]) -> list[RowStyle]:
    pages = [(page_of(response), symbols_of(response.typed)) for response in responses]
    lines = ((line, guess) for page, guess in pages for line in page.lines if line.changed)
    # Rows that show one symbol each fit several layouts equally.
    blanks = Counter(layout for line, guess in lines for layout in layouts_with_blanks(line, guess))
    most = max([len(pages) / 2, *blanks.values()])
    best = [layout for layout, count in blanks.items() if count == most]
    return [RowStyle(), RowStyle(hiding=True), *(best if len(best) == 1 else ())]


def _stated(
    finders: Sequence[_Finder], reading: Reading, responses: Sequence[Response], is_asked_for: bool
) -> list[Reader]:
    """The finder that reads most: "green" may be the colour of a tile, or a word beside it."""

    def rank(finder: _Finder) -> tuple[int, int]:
        rows = [row for row in map(finder.looks, responses) if row and reading.read(row)]
        return sum(reading.count_pegs(row) for row in rows if len(set(row)) > 1), len(rows)

    hides = any(_is_hidden(look) for word in reading.result.words for look in word.split("|"))
    best = max((each for each in finders if each.layout != RowStyle() or not hides), key=rank)
    return [best.reader(reading.result, True)] if is_asked_for or rank(best)[0] else []


def _may_be_marks(rows: _Rows, finder: _Finder) -> bool:
    """Marks differ within a row, and from one row to the next."""
    hidden = ({_is_hidden(tile.text) for tile in row.tiles} for row in rows.values())
    if finder.layout.hiding and {True, False} not in hidden:
        return False
    looks = [row.looks(finder.aspect) for row in rows.values()]
    symbols = [symbol for sample in rows for symbol in symbols_of(sample.response.typed)]
    pairs = set(zip(symbols, chain(*looks), strict=True))
    if len(pairs) == len(set(symbols)) == len(set(chain(*looks))):
        return False  # Each symbol has a look of its own, so the row only shows the guess.
    mixed = sum(len(set(row)) > 1 for row in looks)
    varying = sum(len(set(column)) > 1 for column in zip(*looks, strict=False))
    is_early = len(rows) < _ROWS_THAT_VARY and not finder.layout.cells
    return 4 * mixed >= len(rows) and (2 * varying > len(looks[0]) or is_early)


def _is_hidden(look: str) -> bool:
    return look.strip("[](){}<>") in tuple(HIDING_SIGNS)


def _meanings(finder: _Finder, rows: _Rows, samples: Samples) -> Iterator[Reader]:
    """The order that the legend or the looks call for, or else every order, the likeliest first."""
    looks = Counter(look for row in rows.values() for look in row.looks(finder.aspect))
    words, unseen = [look for look, _ in looks.most_common()], _UNSEEN_TEXTS
    if finder.aspect == "color":
        words, unseen = _by_hue(words), _UNSEEN_COLORS
    cells, turns = finder.layout.cells, samples.turns
    has_no_color = finder.aspect == "color" and set(words) <= {PLAIN, *HIDING_SIGNS, *cells}
    # After a few turns of one game, two kinds of cell are no reply, or two marks that look alike.
    wants_three = cells and (turns[-1].game > 0 or len(turns) >= _ROWS_THAT_VARY)
    if len(words) > len(unseen) or has_no_color or (wants_three and len(words) < len(unseen)):
        return
    orders = dict.fromkeys(permutations([*[""] * (len(unseen) - len(words)), *words[::-1]]))
    results = [Marks(*(a or b for a, b in zip(order, unseen, strict=True))) for order in orders]
    results = [result for result in results if len(set(result.words)) == len(unseen)]
    named = [r for r in results if samples.legend.names(r.words, _is_standard(r, finder.aspect))]
    for result in named if len(named) == 1 else sorted(results, key=_usualness, reverse=True):
        yield finder.reader(result, named == [result])


def _usualness(marks: Marks) -> int:
    """How many of its looks have their usual meaning. A capital is exact beside a small letter."""
    usual = [0 if _is_hidden(word) else mark_of_color(word.split("|")[0]) for word in marks.words]
    return sum(map(eq, usual, (2, 1, 0))) + (marks.words[:2] == ("A", "a"))


def _by_hue(colors: Sequence[str]) -> list[str]:
    """Shades of one mark as one word, where three kinds of colour do not suffice without that."""
    if len(colors) <= len(_UNSEEN_COLORS) and sum(mark_of_color(c) == 0 for c in colors) < 2:
        return list(colors)
    shades: dict[int | str, list[str]] = {}
    for color in colors:
        mark = mark_of_color(color)
        shades.setdefault(color if mark is None else mark, []).append(color)
    return ["|".join(same) for same in shades.values()] if len(shades) > 2 else list(colors)


def _is_standard(marks: Marks, aspect: Aspect) -> bool:
    exact, misplaced, absent = (word.split("|")[0] or word for word in marks.words)
    # As a colour, or beside a green, black is only a grey.
    are_words = aspect == "text" and 2 not in map(mark_of_color, words_in(absent))
    if are_words and (sure_role(exact), sure_role(misplaced)) == (EXACT_ROLE, MISPLACED_ROLE):
        return True
    return is_named(Reading(None, marks), [[exact, misplaced, absent]])
