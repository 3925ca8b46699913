"""Reads a guess that is shown again as tiles, as in Wordle: `--reply '{tiles}'`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import permutations

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Reply
from pegcheck._learning.notations import is_named
from pegcheck._learning.text.legend import Legend
from pegcheck._learning.text.tokens import page_of, symbols_of
from pegcheck._notation.colors import mark_of_color
from pegcheck._notation.reading import Reading, feedback_in
from pegcheck._notation.result import Marks, Result
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.tiles import (
    HIDING_SIGNS,
    Aspect,
    TileRow,
    likeliest,
    rows_in_pairs,
    rows_of_guess,
)
from pegcheck._notation.words import EXACT_ROLE, MISPLACED_ROLE, says_refusal, sure_role
from pegcheck_oracle import Feedback

TILES = "{tiles}"

_ROWS_THAT_VARY = 8  # So many rows of marks differ at most positions.
_UNSEEN_COLORS = ("green", "yellow", "bright-black")  # For marks that have not come up.
_UNSEEN_TEXTS = ("(exact)", "(misplaced)", "(absent)")
_ENCLOSED = re.compile(r"([|*_])[^\W_]\1")
_WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass(frozen=True)
class TileFinder:
    aspect: Aspect
    hiding: bool = False  # A sign may stand in place of a symbol.
    enclosing: str = ""  # A sign that stands on both sides of a symbol.
    # The words of the pages whose row has several marks, and so is surely a reply.
    usual: frozenset[str] = field(default=frozenset(), compare=False)

    def learnt_from(self, responses: Sequence[Response]) -> "TileFinder":
        rows = ((response, self.row(response)) for response in responses)
        texts = (page_of(each).text for each, row in rows if row and row.is_mixed(self.aspect))
        words = Counter(word for text in texts for word in _words(text))
        usual = (word for word, count in words.items() if 2 * count > max(words.values()))
        return replace(self, usual=frozenset(usual))

    def row(self, response: Response) -> TileRow | None:
        page = page_of(response)
        rows = _rows(page, response.typed, self.hiding, self.enclosing)
        return likeliest([row for row in rows if self._is_a_reply(row, page)], self.aspect)

    def _is_a_reply(self, row: TileRow, page: ScreenText) -> bool:
        """A message may quote the guess, and an old row of signs fits any guess."""
        if row.changed and row.is_mixed(self.aspect):
            return True
        if self.usual and _words(row.beside) - self.usual:
            return False
        return not any(
            says_refusal(line.text) for line in page.lines if _words(line.text) - self.usual
        )


@dataclass(frozen=True)
class TilesReader:
    finder: TileFinder
    result: Result
    named: bool

    @property
    def flags(self) -> tuple[str, ...]:
        return ("--reply", TILES, "--result", self.result.text)

    def read(self, response: Response) -> tuple[Reply, str] | None:
        row = self.finder.row(response)
        found = row and feedback_in(self.result, row.looks(self.finder.aspect))
        if not found:
            return None
        reply = Reply(found.black, found.white, tuple(found.marks) or None)
        return reply, self.write(reply)

    def write(self, reply: Reply) -> str:
        tiles = self.result.write(Feedback(reply.black, reply.white, list(reply.marks or ())), [""])
        return (", " if " " in "".join(self.result.words) else " ").join(tiles)


def stated_tiles(result: Result, responses: Sequence[Response]) -> TilesReader:
    looks = [look for word in result.words for look in word.split("|")]
    finders = [TileFinder("color"), TileFinder("text", any(map(_is_hidden, looks)))]
    finders[:0] = _with_pairs(result.words)
    readers = [TilesReader(finder.learnt_from(responses), result, True) for finder in finders]
    # "green" may be the colour of a tile, or a word beside it.
    return max(readers, key=lambda reader: sum(bool(reader.read(each)) for each in responses))


def tile_readers(responses: Sequence[Response], legend: Legend) -> Iterator[TilesReader]:
    finders = [TileFinder("color"), TileFinder("text"), TileFinder("text", hiding=True)]
    for unlearnt in [*finders, *_with_pairs([page_of(each).text for each in responses])]:
        finder = unlearnt.learnt_from(responses)
        found = [(each.typed, row) for each in responses if (row := finder.row(each))]
        rows = [row.looks(finder.aspect) for _, row in found]
        if 2 * len(rows) <= len(responses) or not _may_be_marks(rows, finder.hiding):
            continue
        symbols = [symbol for typed, _ in found for symbol in symbols_of(typed)]
        looks = [look for row in rows for look in row]
        # Where each symbol has a look of its own, the row only shows the guess.
        if not len(set(zip(symbols, looks, strict=True))) == len(set(symbols)) == len(set(looks)):
            yield from _meanings(finder, [look for look, _ in Counter(looks).most_common()], legend)


def _with_pairs(texts: Sequence[str]) -> list[TileFinder]:
    signs = Counter(sign for text in texts for sign in _ENCLOSED.findall(text))
    return [TileFinder("text", enclosing=sign) for sign, _ in signs.most_common(1)]


def _may_be_marks(rows: Sequence[list[str]], hiding: bool) -> bool:
    """Marks differ within a row, and from one row to the next."""
    if hiding and not any(len(set(map(_is_hidden, row))) > 1 for row in rows):
        return False
    mixed = sum(len(set(row)) > 1 for row in rows)
    varying = sum(len(set(column)) > 1 for column in zip(*rows, strict=False))
    return 4 * mixed >= len(rows) and (2 * varying > len(rows[0]) or len(rows) < _ROWS_THAT_VARY)


def _is_hidden(look: str) -> bool:
    return look.strip("[](){}<>") in tuple(HIDING_SIGNS)


def _meanings(finder: TileFinder, looks: list[str], legend: Legend) -> Iterator[TilesReader]:
    """The order that the legend or the looks call for, or else every order."""
    is_colored = finder.aspect == "color"
    words = _by_hue(looks) if is_colored else looks
    unseen = _UNSEEN_COLORS if is_colored else _UNSEEN_TEXTS
    if len(words) > len(unseen):
        return
    orders = dict.fromkeys(permutations([*words, *[""] * (len(unseen) - len(words))]))
    results = [Marks(*(a or b for a, b in zip(order, unseen, strict=True))) for order in orders]
    results = [result for result in results if len(set(result.words)) == len(unseen)]
    named = [result for result in results if legend.names(result.words, _is_standard(result))]
    for result in named if len(named) == 1 else results:
        yield TilesReader(finder, result, named == [result])


def _by_hue(colors: Sequence[str]) -> list[str]:
    """Shades of one mark as one word, where three kinds of colour do not suffice without that."""
    if len(colors) <= len(_UNSEEN_COLORS) and sum(mark_of_color(c) == 0 for c in colors) < 2:
        return list(colors)
    shades: dict[int | str, list[str]] = {}
    for color in colors:
        mark = mark_of_color(color)
        shades.setdefault(color if mark is None else mark, []).append(color)
    return ["|".join(same) for same in shades.values()] if len(shades) > 2 else list(colors)


def _is_standard(marks: Marks) -> bool:
    exact, misplaced, absent = (word.split("|")[0] or word for word in marks.words)
    if (sure_role(exact), sure_role(misplaced)) == (EXACT_ROLE, MISPLACED_ROLE):
        return True
    return is_named(Reading(None, marks), [[exact, misplaced, absent]])


@lru_cache(maxsize=1024)
def _rows(page: ScreenText, typed: str, hiding: bool, enclosing: str) -> list[TileRow]:
    guess = symbols_of(typed)
    if enclosing:
        return rows_in_pairs(page, guess, enclosing)
    return rows_of_guess(page, guess, hiding)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))
