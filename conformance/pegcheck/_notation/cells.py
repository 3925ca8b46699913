"""Cuts a result into a cell for each position. Without its letter, a cell is a mark."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any
from unicodedata import normalize

from pegcheck._notation.colors import without_colors
from pegcheck._notation.parts import members, tokens

_MOST_CELLS = 100
_LETTER = r"\b[^\W\d_]\b"
_CLOSING_TAG = r"</\w*>|\[/[^\[\]]*\]"
_TAGGED_LETTER = r"(?:<[^<>]*>\s*|\[[^\[\]]*\]\s*)*[^\W\d_]"


def cells(value: Any, count: int) -> list[str] | None:
    """The words and signs of each, with `A` or `a` for a letter. None if there are not so many."""
    return list(map(_look, _row(value, count))) or None


def with_other_letters(rows: Sequence[tuple[Any, Sequence[str], Sequence[int]]]) -> int | None:
    """The first row, of a result, a guess and its marks, with a letter that was not guessed.

    What is the same in all cells of one mark is a sign, and may stand in place of the letter.
    But if a record has a member for its letter, then all have.
    """
    tiles = [
        (index, cell, _plain(symbol), mark)
        for index, (value, guess, marks) in enumerate(rows)
        for cell, symbol, mark in zip(_row(value, len(guess)), guess, marks, strict=False)
        if re.fullmatch(_LETTER, symbol)
    ]
    kinds = Counter(mark for mark, _ in {(mark, _letters(cell)) for _, cell, _, mark in tiles})
    lettered = {mark for mark in kinds if kinds[mark] > 1}
    for index, cell, letter, mark in tiles:
        has_a_letter = mark in lettered if isinstance(cell, str) else lettered
        if has_a_letter and letter not in _letters(cell):
            return index
    return None


def _letters(cell: Any) -> frozenset[str]:
    parts = [cell] if isinstance(cell, str) else members(cell).values()
    text = " ".join(without_colors(part) for part in parts if isinstance(part, str))
    return frozenset(map(_plain, re.findall(_LETTER, text)))


def _plain(letter: str) -> str:
    return normalize("NFKD", letter).upper()[0]


def _row(value: Any, count: int) -> Sequence[Any]:
    rows = _rows_of_text(value) if isinstance(value, str) else _rows_of_members(value, count)
    return next((row for row in rows if len(row) == count), ())


def _rows_of_text(text: str) -> Iterator[Sequence[str]]:
    text = without_colors(text)
    if re.search(_CLOSING_TAG, text):
        yield re.findall(_TAGGED_LETTER, re.sub(_CLOSING_TAG, " ", text))
    yield text.strip().splitlines()
    yield re.findall(r":(\w\w+):", text)  # The names of emoji in a chat.
    yield from (tokens(text, sample) for sample in (["words"], [], [" "]))


def _rows_of_members(value: Any, count: int) -> Iterator[Sequence[Any]]:
    """Two or three lists may each say which positions have one mark."""
    named = members(value)
    marked = {name: at for name, part in named.items() if (at := _positions(part)) is not None}
    if len(marked) in (2, 3) and count <= _MOST_CELLS:
        yield [" ".join(name for name in marked if n in marked[name]) for n in range(count)]
    yield list(named.values())


def _positions(part: Any) -> list[int] | None:
    """Of a list of flags, or of indexes."""
    if not isinstance(part, list) or not all(isinstance(item, int) for item in part):
        return None
    are_flags = all(type(item) is bool for item in part)
    return [n for n, flag in enumerate(part) if flag] if are_flags else part


def _look(cell: Any) -> str:
    text = cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)
    text = re.sub(_LETTER, lambda letter: "A" if letter[0].isupper() else "a", text)
    # Quotes, commas and bars have meanings of their own in --result.
    return " ".join(re.findall(r"""[^\s'",|{}]+""", text)) or "-"
