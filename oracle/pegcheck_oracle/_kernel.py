"""The scoring rule on arrays: written another way than `feedback`, and tested equal to it.

A set of codes is a uint8 array with a row per position and a column per code, so that every
step works on long contiguous rows.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import iadd

import numpy as np
from numpy.typing import NDArray

from pegcheck_oracle._board import Board

Codes = NDArray[np.uint8]

_CACHE_BYTES = 2**18  # A block of replies this size stays in the processor's cache.


def as_codes(codes: Sequence[Sequence[int]]) -> Codes:
    return np.ascontiguousarray(np.array(codes, np.uint8).T)


def codes_at(board: Board, ranks: NDArray[np.int64]) -> Codes:
    """The codes that have these ranks in the board's lexicographic order."""
    codes = np.empty((board.length, len(ranks)), np.uint8)
    for position in reversed(range(board.length)):
        choices = board.symbols if board.repetition else board.symbols - position
        ranks, codes[position] = np.divmod(ranks, choices)
        if not board.repetition:
            later = codes[position + 1 :]
            later += later >= codes[position]  # Later positions skip this symbol.
    return codes


@lru_cache(maxsize=2)
def all_codes(board: Board) -> Codes:
    """Every code of the board, in order: each first symbol, before every shorter code."""
    if board.length == 0:
        return np.empty((0, 1), np.uint8)
    symbols = board.symbols if board.repetition else board.symbols - 1
    tails = all_codes.__wrapped__(Board(board.length - 1, symbols, board.repetition))
    codes = np.empty((board.length, board.symbols, tails.shape[1]), np.uint8)
    for symbol in range(board.symbols):
        codes[0, symbol] = symbol
        codes[1:, symbol] = tails if board.repetition else tails + (tails >= symbol)
    codes.flags.writeable = False
    return codes.reshape(board.length, -1)


def marks(secrets: Codes, guesses: Codes) -> NDArray[np.uint8]:
    """The marks of every pair, indexed by position, secret and guess."""
    return paired_marks(secrets[:, :, None], guesses[:, None, :])


def paired_marks(secrets: Codes, guesses: Codes) -> NDArray[np.uint8]:
    """The marks of each secret with the guess in the same column.

    A peg that is not exact is misplaced if the secret has more unmatched copies of its symbol
    than the guess has before it.
    """
    unmatched = secrets != guesses
    result = np.empty(unmatched.shape, np.uint8)
    for position, symbol in enumerate(guesses):
        supply = (unmatched & (secrets == symbol)).sum(0, dtype=np.uint8)
        taken = (unmatched[:position] & (guesses[:position] == symbol)).sum(0, dtype=np.uint8)
        result[position] = np.where(unmatched[position], supply > taken, np.uint8(2))
    return result


def reply_key(length: int, black: int, white: int) -> int:
    return black * (length + 1) + white


def replies(guesses: Codes, codes: Codes) -> Iterator[NDArray[np.uint8]]:
    """The `reply_key` of every pair, in blocks of a row per guess. For thousands of codes at most.

    A key is `length` for each black peg and 1 for each match, and the nth copy of a symbol in the
    guess matches if the code has n copies. So each guess peg adds a ready row of a table.
    """
    length, count = codes.shape
    exact = codes[:, None] == np.arange(guesses.max() + 1, dtype=np.uint8)[:, None]
    matched = exact.sum(0, dtype=np.uint8) > np.arange(length, dtype=np.uint8)[:, None, None]
    tables = [exact[p] * np.uint8(length) + matched[: p + 1] for p in range(length)]
    earlier = [(guesses[:p] == guesses[p]).sum(0, dtype=np.uint8) for p in range(length)]
    step = max(1, _CACHE_BYTES // 8 // count)  # The caller widens the keys to count them.
    for start in range(0, guesses.shape[1], step):
        block = slice(start, start + step)
        rows = (tables[p][earlier[p][block], guesses[p, block]] for p in range(length))
        yield reduce(iadd, rows)


def replies_to(guess: Sequence[int], codes: Codes) -> NDArray[np.uint8]:
    """The `reply_key` that each code gives one guess, for any number of codes."""
    pegs = np.array(guess, np.uint8)[:, None]
    keys = np.empty(codes.shape[1], np.uint8)
    step = _CACHE_BYTES // len(guess)
    for start in range(0, len(keys), step):
        block, found = codes[:, start : start + step], keys[start : start + step]
        found[:] = (block == pegs).sum(0, dtype=np.uint8) * np.uint8(len(guess))
        for symbol in set(guess):
            found += np.minimum((block == symbol).sum(0, dtype=np.uint8), guess.count(symbol))
    return keys


def consistent(codes: Codes, guess: Sequence[int], black: int, white: int) -> Codes:
    """The codes that give `guess` this reply."""
    return codes.compress(replies_to(guess, codes) == reply_key(len(guess), black, white), axis=1)
