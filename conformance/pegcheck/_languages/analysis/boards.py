"""The board, from the names and values of a project's constants."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pegcheck._languages.analysis.candidate import SourceBoard
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.outline import Call, Operation, Symbols
from pegcheck._languages.analysis.values import Draw, Evaluator, Value
from pegcheck._notation.words import source as words

LENGTHS = range(3, 11)
_SIZES = range(4, 37)
_LONGEST_NAME = 20
_MOST_ALPHABETS = 4


def board_of(file: Path, codebase: Codebase, bounds: Sequence[Value] = ()) -> SourceBoard:
    """What the file says comes first. `bounds` are those of its scorer's loops over the pegs."""
    length, alphabets = None, list[Symbols]()
    text = codebase.outlines[file].functions[0].text
    for each in sorted(
        codebase.outlines, key=lambda p: (p != file, p.stem not in text, p.parent != file.parent)
    ):
        constants = list(_constants(each, codebase))
        lengths = {n for name, n in constants if words.is_length(name) and n in LENGTHS}
        # A game with levels has several lengths, and then the source does not tell.
        length = length or (lengths.pop() if len(lengths) == 1 else None)
        alphabets = alphabets or list(_alphabets(constants)) or list(_drawn(each, codebase))
        if length and alphabets:
            break
    # A loop that stops short of the named length is a fault, and no smaller board.
    known = [each for each in (length, *bounds[:1]) if isinstance(each, int) and each in LENGTHS]
    return SourceBoard(max(known, default=None), tuple(dict.fromkeys(alphabets))[:_MOST_ALPHABETS])


def can_be_symbols(values: Symbols) -> bool:
    texts = [value for value in values if isinstance(value, str)]
    are_names = all(0 < len(t) <= _LONGEST_NAME and t.isprintable() and " " not in t for t in texts)
    is_alike = len(texts) in (0, len(values))
    return len(values) in _SIZES and len(set(values)) == len(values) and is_alike and are_names


def _constants(file: Path, codebase: Codebase) -> Iterator[tuple[str, Value]]:
    for each in codebase.all_definitions:
        is_set = each.function.file == file and not (each.assignment and each.assignment.operator)
        if is_set and (words.is_length(each.name) or words.is_alphabet(each.name)):
            yield each.name, Evaluator(codebase, each.function).value(each.value)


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


def _drawn(file: Path, codebase: Codebase) -> Iterator[Symbols]:
    for function in codebase.outlines[file].functions:
        if "rand" in function.text.lower():
            evaluator = Evaluator(codebase, function)
            nodes = (node for node in function.nodes if isinstance(node, Call | Operation))
            draws = (draw for draw in map(evaluator.value, nodes) if isinstance(draw, Draw))
            # The first is the outermost: `rand() % 6 + 1` holds `rand() % 6`.
            yield from [
                d.symbols for d in draws if 5 <= len(d.symbols) <= 10 and can_be_symbols(d.symbols)
            ][:1]
