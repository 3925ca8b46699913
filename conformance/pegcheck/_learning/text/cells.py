"""Learns a Wordle's row from its own turns: a label, and then one of three cells for each letter.

A cell is any text, such as `X`, `-1` or `(✓) a`, with `a` or `A` for the letter in its place.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice, product

from pegcheck._core.observation import Response
from pegcheck._learning.text.tokens import echo_pattern, page_of, symbols_of
from pegcheck._notation.colors import PLAIN
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.tiles import RowStyle, Tile, TileRow, color_of

_KINDS, _TURNS, _LAYOUTS = 3, 24, 2  # At most.
_START, _CHARACTER = re.compile(r"(?<![^\s\[({])[^\s│]"), re.compile(r"\S")
_PHRASE = re.compile(r"[^\s,.|│\[\]{}]( *[^\s,.|│\[\]{}])*")
_WORD, _LINE = re.compile(r"(?!\|\s)[^\s,│]+"), re.compile(r"\S.*")
_IN_A_LINE = (_PHRASE, 1), (_WORD, 3), (_CHARACTER, 3)  # With the most of them in a cell.
_ALONE = r"(?i)(?<![^\W\d_]){}(?![^\W\d_])"
_Cut = tuple[tuple[str, int, int], ...]  # Each cell, with its start and its end.


def learn_layouts(responses: Sequence[Response], stated: frozenset[str]) -> list[RowStyle]:
    """The stated cells, or else those whose rows vary, and fill the most turns and text."""
    seen: dict[RowStyle, dict[int, _Cut]] = defaultdict(dict)  # By turn.
    for (turn, response), known in product(enumerate(responses[:_TURNS]), {stated, frozenset()}):
        for label, cut in _cuts(page := page_of(response), response.typed, known):
            cells = known or frozenset(cell for cell, _, _ in cut)
            if cells not in ({"a"}, {"A"}) and page.has_changed(cut[0][1], cut[-1][2]):  # No echo.
                seen[RowStyle(label=label, cells=cells)][turn] = cut

    def merit(layout: RowStyle) -> tuple[int, ...]:
        found: dict[int, _Cut] = {}
        for cells in chain(*(combinations(sorted(layout.cells), n + 1) for n in range(_KINDS))):
            found |= seen.get(layout._replace(cells=frozenset(cells)), {})
        rows = [tuple(cell for cell, _, _ in cut) for cut in found.values()]
        width = sum(map(len, chain(*rows)))
        return layout.cells == stated, len(set(rows)) > 1, len(rows), width, -len(layout.cells)

    return sorted((each for each in seen if len(each.cells) > 1), key=merit)[::-1][:_LAYOUTS]


def rows_of_cells(response: Response, layout: RowStyle) -> list[TileRow]:
    """None where it would take a guess: `X` may be the cell for absent, and the letter too."""
    page, typed = page_of(response), response.typed

    def tile(cell: str, start: int, end: int) -> Tile:
        color = color_of(page.colours[(start + end) // 2])
        return Tile(cell if color == PLAIN and cell not in "aA" else color, cell)

    cuts = [cut for label, cut in _cuts(page, typed, layout.cells) if label == layout.label]
    ends = dict(sorted((cut[0][1], cut[-1][2]) for cut in cuts))  # The longest from each start.
    by_start: dict[int, set[TileRow]] = defaultdict(set)
    for cut in cuts:
        if ends[start := cut[0][1]] == cut[-1][2]:
            tiles = tuple(tile(*cell) for cell in cut)
            by_start[start].add(TileRow(tiles, "", page.has_changed(start, ends[start])))
    rows = set(chain(*by_start.values()))
    new = {row for row in rows if row.changed}
    likely = {row for row in new if len(set(row.tiles)) > 1} or new or rows
    is_sure = len(likely) == 1 and likely in by_start.values()
    return list(likely) if is_sure and (new or not response.over) else []


@lru_cache(maxsize=1024)
def _cuts(page: ScreenText, typed: str, known: frozenset[str]) -> list[tuple[str, _Cut]]:
    """With their labels. A cell is a phrase or a line, a few words, or a few characters."""
    text, guess, cuts = page.text, symbols_of(typed), list[tuple[str, _Cut]]()

    def cut_up(parts: Sequence[re.Match[str]], most: int, cut: _Cut = ()) -> Iterator[_Cut]:
        for size in range(min(most, len(parts))) if len(cut) < len(guess) else ():
            start, end = parts[0].start(), parts[size].end()
            for cell in _as_cell(text[start:end], guess[len(cut)], known):
                if len({cell, *(each for each, _, _ in cut)}) <= _KINDS:
                    yield from cut_up(parts[size + 1 :], most, (*cut, (cell, start, end)))
        if cut and len(cut) == len(guess) and not (parts and parts[0].re is _CHARACTER):
            yield cut

    for start in (found.start() for found in _START.finditer(text)):
        before, rest = text[:start].rpartition("\n")[2], text[start:].partition("\n")[0]
        # The number of the turn stays in the label, since it may look like a mark.
        label = re.sub(rf"{echo_pattern(typed)}| ", "", re.sub(r"\d+", "#", before))
        ways = [(_LINE, 1, len(text))] if not label else []
        if known or page.has_changed(start, start):
            ways += [(part, most, start + len(rest)) for part, most in _IN_A_LINE]
            ways += [(_CHARACTER, 8, start + len(rest.split()[0]))]
        for part, most, end in ways:
            parts = list(islice(part.finditer(text, start, end), most * len(guess) + 1))
            cuts += ((label, cut) for cut in cut_up(parts, most))
    return cuts


@lru_cache(maxsize=2**14)
def _as_cell(text: str, letter: str, known: frozenset[str]) -> list[str]:
    """What it may be. A `G` may be the letter or a mark, but an `a` must be the letter."""
    alone = re.compile(_ALONE.format(re.escape(letter)))
    if "   " in text or (re.search(_ALONE.format("a"), text) and not alone.search(text)):
        return []  # A wide gap parts a row from what stands beside it.
    cell = alone.sub(lambda found: "A" if found[0].isupper() else "a", text)
    return sorted(known & {cell, text}) if known else [cell]
