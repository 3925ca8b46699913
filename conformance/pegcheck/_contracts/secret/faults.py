"""The likely faults of `secret`. `serve` plays them; a run cannot name one from random answers."""

import random
from collections.abc import Callable

from pegcheck._contracts.base import Fault
from pegcheck._core.case import Document
from pegcheck_oracle._board import Board

_random, _seeded = random.Random(), random.Random(1)


def _by_symbol(board: Board, symbol: Callable[[list[int]], int]) -> list[int]:
    code: list[int] = []
    while len(code) < board.length:
        if (drawn := symbol(code)) not in code or board.repetition:
            code.append(drawn)
    return code


def _shuffled(board: Board) -> list[int]:
    if board.repetition:
        return _by_symbol(board, lambda _: _random.randrange(board.symbols))
    symbols = list(range(board.symbols))
    for i in range(board.symbols):
        j = _random.randrange(board.symbols)
        symbols[i], symbols[j] = symbols[j], symbols[i]
    return symbols[: board.length]


def _dependent(board: Board) -> list[int]:
    def symbol(code: list[int]) -> int:
        drawn = _random.randrange(board.symbols)
        return _random.randrange(board.symbols) if [drawn] == code[-1:] else drawn

    return _by_symbol(board, symbol)


def _fault(name: str, cause: str, fix: str, draw: Callable[[Board], list[int]]) -> Fault:
    def model(document: Document) -> Document:
        return {"secretCode": draw(Board.of(document))}

    return Fault(name, cause, fix, [model], explains=())


FAULTS = (
    _fault(
        "rounding-bias",
        "A random fraction is rounded, so the first and last symbols come half as often.",
        "Multiply by the symbol count and round down, or ask for a random integer.",
        lambda b: _by_symbol(b, lambda _: round(_random.random() * (b.symbols - 1))),
    ),
    _fault(
        "modulo-bias",
        "A random byte is taken modulo the symbol count, which favours the low symbols.",
        "Ask for a random integer below the count, or draw again when the byte is too high.",
        lambda b: _by_symbol(b, lambda _: _random.getrandbits(8) % b.symbols),
    ),
    _fault(
        "biased-shuffle",
        "The shuffle swaps each symbol with any other, so some orders are likelier.",
        "Swap each symbol only with itself or a later one.",
        _shuffled,
    ),
    _fault(
        "dependent-positions",
        "A symbol equal to its neighbour is drawn again, so doubles are too rare.",
        "Draw each position without looking at the others.",
        _dependent,
    ),
    _fault(
        "fixed-seed",
        "The generator has a fixed seed, so every start gives the same secrets.",
        "Seed it from the operating system.",
        lambda b: _by_symbol(b, lambda _: _seeded.randrange(b.symbols)),
    ),
)
