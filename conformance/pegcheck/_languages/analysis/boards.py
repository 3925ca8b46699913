"""The board, from the names and values of a file's constants."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pegcheck._languages.analysis import words
from pegcheck._languages.analysis.candidate import Board

Symbols = Sequence[str | int]
Constant = tuple[str, int | Symbols]  # A text counts as its characters.

_LENGTHS = range(3, 11)
_SIZES = range(3, 37)


def board_from(constants: Iterable[Constant], drawn: Iterable[range] = ()) -> Board:
    """`drawn` holds the ranges from which the file draws random integers."""
    lengths: Counter[int] = Counter()
    alphabets: list[tuple[str | int, ...]] = []
    for name, value in constants:
        if isinstance(value, int):
            if value in _LENGTHS and words.is_length(name):
                lengths[value] += 1
        elif words.is_alphabet(name) and _can_be_symbols(value):
            alphabets.append(tuple(value))
    alphabets = alphabets or [tuple(span) for span in drawn if 5 <= len(span) <= 10 and span[0] < 2]
    # A game with levels has several lengths, and then the source does not tell.
    length = next(iter(lengths)) if len(lengths) == 1 else None
    return Board(length, tuple(dict.fromkeys(alphabets))[:4])


def _can_be_symbols(values: Symbols) -> bool:
    texts = [value for value in values if isinstance(value, str)]
    are_names = all(
        0 < len(text) <= 20 and text.isprintable() and " " not in text for text in texts
    )
    is_alike = len(texts) in (0, len(values))
    return len(values) in _SIZES and len(set(values)) == len(values) and is_alike and are_names
