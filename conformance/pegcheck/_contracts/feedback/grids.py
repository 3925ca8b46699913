"""Every pair of a board, or every pattern of a length, made a tile at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegcheck._contracts.base import nearest, within
from pegcheck._contracts.feedback.suites import document_of, lengths
from pegcheck._core import jsontext
from pegcheck._core.case import Document
from pegcheck._core.errors import UsageError
from pegcheck._core.profile import Profile, Span
from pegcheck_oracle._board import Board
from pegcheck_oracle._kernel import Codes, as_codes, codes_at, marks

Spell = Callable[[list[int]], Any]

LONGEST_PATTERNS = 7  # Length 8 has more than 10^10.
_TILE = 2**14
_PAGE = 2**12


@dataclass(frozen=True, eq=False)
class _CodeList:
    """Codes in order, of which only the pages in use are held."""

    size: int
    at: Callable[[NDArray[np.int64]], Codes]

    def array(self, span: range) -> Codes:
        return _array(self, span)

    def texts(self, span: range, spell: Spell, before: bytes, after: bytes) -> list[bytes]:
        texts: list[bytes] = []
        for page in range(span.start // _PAGE, (span.stop - 1) // _PAGE + 1):
            start, stop = max(0, span.start - page * _PAGE), span.stop - page * _PAGE
            texts += _page(self, page, spell, before, after)[start:stop]
        return texts


@lru_cache(maxsize=4)  # Tile after tile asks for the same guesses.
def _array(codes: _CodeList, span: range) -> Codes:
    return codes.at(np.arange(span.start, span.stop))


@lru_cache(maxsize=72)
def _page(codes: _CodeList, page: int, spell: Spell, before: bytes, after: bytes) -> list[bytes]:
    span = range(page * _PAGE, min(codes.size, (page + 1) * _PAGE))
    return [before + jsontext.encode(spell(code)) + after for code in codes.array(span).T.tolist()]


@dataclass(frozen=True)
class Grid:
    """Every secret of one list against every guess of another, numbered row by row."""

    secrets: _CodeList
    guesses: _CodeList
    shape: Span
    counts_only: bool

    @property
    def size(self) -> int:
        return self.secrets.size * self.guesses.size

    def text(self, span: range, spell: Spell) -> bytes:
        """The inputs as they go on the wire."""
        end = b',"symbolCount":%d}\n' % self.shape[1]
        return self._joined(span, spell, b'{"secretCode":', b',"guessedCode":', end)

    def text_of_arguments(self, span: range, spell: Spell, guess_first: bool) -> bytes:
        """A line for each pair, with an array of its two codes."""
        if not guess_first:
            return self._joined(span, spell, b"[", b",", b"]\n")
        rows_text: list[bytes] = []
        for rows, columns in self._tiles(span):
            heads = self.guesses.texts(columns, spell, b"[", b",")
            for tail in self.secrets.texts(rows, spell, b"", b"]\n"):
                rows_text += (tail.join(heads), tail)
        return b"".join(rows_text)

    def _joined(self, span: range, spell: Spell, start: bytes, middle: bytes, end: bytes) -> bytes:
        """Lines with the secret first, joined from halves that are made once."""
        rows_text: list[bytes] = []
        for rows, columns in self._tiles(span):
            tails = self.guesses.texts(columns, spell, middle, end)
            for head in self.secrets.texts(rows, spell, start, b""):
                rows_text += (head, head.join(tails))
        return b"".join(rows_text)

    def inputs(self, span: range) -> list[Document]:
        inputs: list[Document] = []
        for rows, columns in self._tiles(span):
            guesses = self.guesses.array(columns).T.tolist()
            for secret in self.secrets.array(rows).T.tolist():
                inputs += [document_of(secret, guess, self.shape[1]) for guess in guesses]
        return inputs

    def keys(self, span: range) -> NDArray[np.int64]:
        """The `key` of each input's right answer, from the array kernel."""
        tiles = (marks(self.secrets.array(r), self.guesses.array(c)) for r, c in self._tiles(span))
        rows = (tile.reshape(len(tile), -1) for tile in tiles)
        return np.concatenate([answer_keys(each, self.counts_only) for each in rows])

    def codes(self, span: range) -> tuple[Codes, Codes]:
        """The secret and the guess of each pair."""
        tiles = [(self.secrets.array(r), self.guesses.array(c)) for r, c in self._tiles(span)]
        secrets = [rows.repeat(columns.shape[1], axis=1) for rows, columns in tiles]
        guesses = [np.tile(columns, rows.shape[1]) for rows, columns in tiles]
        return np.hstack(secrets), np.hstack(guesses)

    def first_rectangle(self, span: range, most: int) -> tuple[range, range]:
        """The rows and columns of up to `most` pairs at the start of the span."""
        width, room = self.guesses.size, min(len(span), most)
        row, column = divmod(span.start, width)
        rows = range(row, row + max(1, 0 if column else room // width))
        return rows, range(column, min(width, column + room))

    def key(self, output: Document) -> int:
        return int(answer_keys(as_codes([output["perPositionFeedback"]]), self.counts_only)[0])

    def _tiles(self, span: range) -> Iterator[tuple[range, range]]:
        while span:
            rows, columns = self.first_rectangle(span, _TILE)
            yield rows, columns
            span = span[len(rows) * len(columns) :]


def answer_keys(all_marks: Codes, counts_only: bool) -> NDArray[np.int64]:
    """For each column, a number that two answers share only if the profile sees no difference."""
    if counts_only:
        return np.asarray(np.array([0, 1, 2**16], np.int64)[all_marks].sum(0))
    keys = np.ones(all_marks.shape[1], np.int64)  # The leading digit tells the lengths apart.
    for row in all_marks[:39]:  # What 63 bits hold. A longer board has one pair or too many.
        keys = keys * 3 + row
    return keys


def of_boards(profile: Profile) -> list[Grid]:
    def codes(length: int, symbols: int, repetition: bool) -> _CodeList:
        board = Board(length, symbols, repetition)
        return _CodeList(board.size, partial(codes_at, board))

    return [
        Grid(
            codes(length, symbols, profile.secret_repeats),
            codes(length, symbols, profile.guess_repeats),
            (length, symbols),
            profile.counts_only,
        )
        for length in within(profile.length)
        for symbols in within(profile.symbols)
    ]


def of_patterns(profile: Profile) -> list[Grid]:
    """Secrets that use the same number of symbols have the same guesses, so they make a grid."""
    if lengths(profile)[-1] > LONGEST_PATTERNS:
        raise UsageError(
            f"there are more than 10^10 patterns of length {LONGEST_PATTERNS + 1};"
            f" give --length {LONGEST_PATTERNS} or less"
        )
    grids = []
    for length in lengths(profile):
        symbols = nearest(2 * length, profile.symbols)
        secrets = _patterns(length, 0, symbols, profile.secret_repeats)
        for used in range(1, min(length, symbols) + 1):
            alike = secrets.compress(secrets.max(0) == used - 1, axis=1)
            guesses = _patterns(length, used, symbols, profile.guess_repeats)
            grids.append(Grid(_held(alike), _held(guesses), (length, symbols), profile.counts_only))
    return grids


def _held(codes: Codes) -> _CodeList:
    return _CodeList(codes.shape[1], lambda ranks: codes.take(ranks, axis=1))


def _patterns(length: int, used: int, symbols: int, repetition: bool) -> Codes:
    """The codes in which every symbol from `used` up first comes after the one below it."""

    @cache
    def tails(length: int, used: int) -> Codes:
        if length == 0:
            return np.empty((0, 1), np.uint8)
        blocks = []
        for symbol in range(min(used + 1, symbols)):
            rest = tails(length - 1, max(used, symbol + 1))
            rest = rest if repetition else rest.compress((rest != symbol).all(0), axis=1)
            blocks.append(np.vstack([np.full(rest.shape[1], symbol, np.uint8), rest]))
        return np.hstack(blocks)

    codes = tails(length, used)
    tails.cache_clear()
    return codes
