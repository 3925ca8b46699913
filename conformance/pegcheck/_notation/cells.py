"""Cuts a result into a cell for each position. Without its letter, a cell is a mark."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pegcheck._notation.colors import without_colors
from pegcheck._notation.parts import members, tokens

_MOST_CELLS = 100
_LETTER = r"\b[^\W\d_]\b"
_CLOSING_TAG = r"</\w*>|\[/[^\[\]]*\]"
_TAGGED_LETTER = r"(?:<[^<>]*>\s*|\[[^\[\]]*\]\s*)*[^\W\d_]"


def cells(value: Any, count: int) -> list[str] | None:
    """The words and signs of each, with `A` or `a` for a letter. None if there are not so many."""
    rows = _rows_of_text(value) if isinstance(value, str) else _rows_of_members(value, count)
    return next((list(map(_look, row)) for row in rows if len(row) == count), None)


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
