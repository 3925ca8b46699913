"""The board, from the names and values of a project's constants."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pegcheck._languages import words
from pegcheck._languages.analysis.candidate import SourceBoard
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.outline import Call, Operation, Outline, Symbols
from pegcheck._languages.analysis.values import Draw, Value, value_of

_LENGTHS = range(3, 11)
_SIZES = range(4, 37)
_DRAWN_SIZES = range(5, 11)  # A draw from fewer or more is seldom that of a peg.
_LONGEST_NAME = 20
_MOST_ALPHABETS = 4


def board_of(file: Path, codebase: Codebase, bound: Value = None) -> SourceBoard:
    """What the file says comes first. `bound` is that of its scorer's loop over the pegs."""
    length, alphabets, outlines = None, list[Symbols](), codebase.outlines
    text = outlines[file].source
    near = sorted(outlines, key=lambda p: (p != file, p.stem not in text, p.parent != file.parent))
    for path in near:
        constants = list(_constants(path, codebase))
        lengths = {n for name, n in constants if words.is_length(name) and n in _LENGTHS}
        # A game with levels has several lengths, and then the source does not tell.
        length = length or (lengths.pop() if len(lengths) == 1 else None)
        alphabets = alphabets or list(_alphabets(constants)) or list(_drawn(outlines[path]))
        if length and alphabets:
            break
    # A loop that stops short of the named length is a fault, and no smaller board.
    known = [each for each in (length, bound) if isinstance(each, int) and each in _LENGTHS]
    return SourceBoard(max(known, default=None), tuple(dict.fromkeys(alphabets))[:_MOST_ALPHABETS])


def can_be_symbols(values: Symbols) -> bool:
    texts = [value for value in values if isinstance(value, str)]
    are_names = all(0 < len(t) <= _LONGEST_NAME and t.isprintable() and " " not in t for t in texts)
    is_alike = len(texts) in (0, len(values))
    return len(values) in _SIZES and len(set(values)) == len(values) and is_alike and are_names


def _constants(file: Path, codebase: Codebase) -> Iterator[tuple[str, Value]]:
    for each in codebase.all_definitions:
        is_set = each.function.file == file and not each.adds
        if is_set and (words.is_length(each.name) or words.is_alphabet(each.name)):
            yield each.name, value_of(each.value)


def _alphabets(constants: Sequence[tuple[str, Value]]) -> Iterator[Symbols]:
    named = [(name, value) for name, value in constants if words.is_alphabet(name)]
    for _, value in named:
        # In `color = "grey"`, the text is one symbol and not four.
        is_word = isinstance(value, str) and (value.startswith("#") or words.is_colour(value))
        if isinstance(value, str | tuple) and not is_word and can_be_symbols(tuple(value)):
            yield tuple(value)
    for name, count in named:
        if isinstance(count, int) and count in _SIZES and not words.is_length(name):
            yield from (tuple(range(count)), tuple(range(1, count + 1)))


def _drawn(outline: Outline) -> Iterator[Symbols]:
    for function in (each for each in outline.functions if "rand" in each.text.lower()):
        values = (value_of(node) for node in function.nodes if isinstance(node, Call | Operation))
        drawn = (each.symbols for each in values if isinstance(each, Draw))
        # The first is the outermost: `rand() % 6 + 1` holds `rand() % 6`.
        yield from [s for s in drawn if len(s) in _DRAWN_SIZES and can_be_symbols(s)][:1]
