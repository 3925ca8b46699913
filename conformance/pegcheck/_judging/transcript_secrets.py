"""The secrets that fit a transcript, on arrays. It is tested equal to `fitting_secrets`.

All the symbols that no guess has held yet behave alike, so one wildcard stands for them. That keeps
a board such as Wordle's, with 11,881,376 codes, down to thousands of patterns.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from heapq import merge
from itertools import islice, permutations, product
from math import perm
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.errors import TargetError
from pegcheck._core.transcript import Board, Code, Transcript, Turn
from pegcheck._judging.transcript_rules import RIGHT, Rule, giving, with_exact_matches
from pegcheck_oracle._board import MAX_CODES
from pegcheck_oracle._kernel import Codes, all_codes, as_codes

MAX_LENGTH, MAX_SYMBOLS = 10, 100
LONG_CODE = 6  # From here on, a guess has too many patterns to ask a fault's model about all.
_WILDCARD = 255
_SMALL_BOARD = 2000  # Up to this many codes, it is quicker to list them all.
_all_codes = lru_cache(maxsize=16)(all_codes)


class TooManySecrets(TargetError):
    """The patterns outgrew `MAX_CODES`. That never happens on a board that `can_search` takes."""


def can_search(board: Board) -> bool:
    return board.length <= MAX_LENGTH and board.symbols <= MAX_SYMBOLS and board.size <= MAX_CODES


@dataclass(frozen=True, eq=False)
class Secrets:
    """The secrets that are still possible under one rule."""

    board: Board
    rule: Rule
    patterns: Codes
    unguessed: tuple[int, ...]  # The symbols that the wildcard stands for.

    @classmethod
    def of(cls, board: Board, rule: Rule = RIGHT, words: Sequence[Code] | None = None) -> Self:
        """All the codes of the board, or just `words`."""
        if words is not None:
            return cls(board, rule, as_codes(words).reshape(board.length, -1), ())
        if 0 < board.size <= _SMALL_BOARD:
            return cls(board, rule, _all_codes(board), ())
        patterns = np.full((board.length, int(board.size > 0)), _WILDCARD, np.uint8)
        return cls(board, rule, patterns, tuple(range(board.symbols)))

    def after(self, *turns: Turn) -> "Secrets":
        secrets: Secrets = self
        for turn in turns:
            secrets = secrets._kept(turn.guess, partial(giving, self.rule, turn.guess, turn.reply))
        return secrets

    def with_exact_matches(self, guess: Code, counts: range) -> "Secrets":
        return self._kept(guess, lambda codes: with_exact_matches(codes, guess, counts))

    def _kept(self, guess: Code, keep: Callable[[Codes], Codes]) -> "Secrets":
        if not self:
            return self
        new = [symbol for symbol in self.unguessed if symbol in guess]
        unguessed = tuple(symbol for symbol in self.unguessed if symbol not in new)
        patterns = self._with_symbols(new, len(unguessed)) if new else self.patterns
        return Secrets(self.board, self.rule, keep(patterns), unguessed)

    def __bool__(self) -> bool:
        return bool(self.patterns.shape[1])

    @property
    def count(self) -> int:
        if not (self and self.unguessed):
            return int(self.patterns.shape[1])
        return int(self._running_counts[-1])

    def first(self, count: int) -> list[Code]:
        """The lowest codes, in order."""
        lowest = self.patterns.copy()
        if self.unguessed:
            wild = lowest == _WILDCARD
            ranks = 0 * wild if self.board.repetition else np.maximum(wild.cumsum(0) - 1, 0)
            lowest = np.where(wild, np.array(self.unguessed, np.uint8)[ranks], lowest)
        chosen = self.patterns[:, np.lexsort(lowest[::-1])[:count]]
        return list(islice(merge(*map(self._codes, chosen.T.tolist())), count))

    def sample(self, rng: Rng, count: int) -> list[Code]:
        """Codes drawn evenly, or all of them if there are no more than `count`."""
        if self.count <= count:
            return [code for pattern in self.patterns.T.tolist() for code in self._codes(pattern)]
        draws = [rng.below(self.count) for _ in range(count)]
        if not self.unguessed:
            return list(map(tuple, self.patterns[:, draws].T.tolist()))
        chosen = self.patterns[:, np.searchsorted(self._running_counts, draws, side="right")]
        draw = rng.picks if self.board.repetition else rng.distinct
        return [
            _filled(pattern, draw(self.unguessed, pattern.count(_WILDCARD)))
            for pattern in chosen.T.tolist()
        ]

    @cached_property
    def _running_counts(self) -> NDArray[np.int64]:
        ways = pow if self.board.repetition else perm
        sizes = [ways(len(self.unguessed), wild) for wild in range(self.board.length + 1)]
        wildcards = (self.patterns == _WILDCARD).sum(0, np.uint8)
        counts: NDArray[np.int64] = np.array(sizes, np.int64)[wildcards].cumsum()
        return counts

    def _codes(self, pattern: list[int]) -> Iterator[Code]:
        wild = pattern.count(_WILDCARD)
        if self.board.repetition:
            return (_filled(pattern, symbols) for symbols in product(self.unguessed, repeat=wild))
        return (_filled(pattern, symbols) for symbols in permutations(self.unguessed, wild))

    def _with_symbols(self, new: Sequence[int], unguessed: int) -> Codes:
        """The patterns with each wildcard also as each of the `new` symbols."""
        patterns = self.patterns
        most_wild = self.board.length if self.board.repetition and unguessed else unguessed
        for position in range(self.board.length):
            is_wild = patterns[position] == _WILDCARD
            wild = patterns.compress(is_wild, axis=1)
            parts = [patterns]
            if most_wild <= position:
                before = (patterns[:position] == _WILDCARD).sum(0, np.uint8)
                parts = [patterns.compress(before + is_wild <= most_wild, axis=1)]
            for symbol in new:
                if self.board.repetition:
                    part = wild.copy()
                else:
                    part = wild.compress((wild != symbol).all(0), axis=1)
                part[position] = symbol
                parts.append(part)
                if sum(part.shape[1] for part in parts) > MAX_CODES:
                    raise TooManySecrets("too many secrets fit its replies to search them all")
            patterns = np.concatenate(parts, axis=1)
        return patterns


def fitting(
    transcript: Transcript, rule: Rule = RIGHT, words: Sequence[Code] | None = None
) -> Secrets:
    """The secrets that give every reply under `rule`: of `words`, or else of the whole board."""
    board = transcript.board
    words = [transcript.secret] if transcript.secret else words
    secrets = Secrets.of(board, rule, words)
    # The order changes only the work: many blacks leave few secrets, and few symbols few patterns.
    turns = sorted(transcript.turns, key=lambda turn: (-turn.reply.black, len(set(turn.guess))))
    # A fault's model is slow, so it is asked only about what the exact matches of all turns leave.
    if rule is not RIGHT and words is None and (board.length >= LONG_CODE or not secrets.unguessed):
        rows = tuple((turn.guess, rule.exact_matches(turn.guess, turn.reply)) for turn in turns)
        secrets = replace(_by_exact_matches(board, rows), rule=rule)
    return secrets.after(*turns)


@lru_cache(maxsize=4)  # Most faults agree on the exact matches.
def _by_exact_matches(board: Board, rows: tuple[tuple[Code, range], ...]) -> Secrets:
    secrets = Secrets.of(board)
    for guess, counts in rows:
        secrets = secrets.with_exact_matches(guess, counts)
    return secrets


def fitting_words(transcript: Transcript, words: Sequence[Code]) -> list[Code]:
    return list(map(tuple, fitting(transcript, RIGHT, words).patterns.T.tolist()))


def _filled(pattern: list[int], symbols: Sequence[int]) -> Code:
    rest = iter(symbols)
    return tuple(next(rest) if symbol == _WILDCARD else symbol for symbol in pattern)
