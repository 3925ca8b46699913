"""Judges the pairs of an exhaustive run as arrays.

Two facts keep the one judge from seeing every pair. A reply that it passed is right for every pair
with the same right answer. And pairs with the same pattern of equal symbols have the same answer,
under the rule and under each catalogued fault, so one of them stands for all that got its reply.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import factorial

import numpy as np
from numpy.typing import NDArray

from pegcheck._cases.exhaustive import pieces
from pegcheck._contracts.feedback.grids import Grid
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._contracts.shared.scorers import SCORERS
from pegcheck._core.case import Case, Document
from pegcheck._core.observation import RawReply
from pegcheck._core.run import Kind
from pegcheck._judging.judge import Judgement
from pegcheck._judging.tally import FailureGroup, Tally
from pegcheck_oracle._kernel import Codes

Numbers = NDArray[np.int64]
KindAndCause = tuple[Kind | None, str]  # The kind of failure, and its cause.

_TILE = 2**16
_REMEMBERED = 2**17
_PASS: KindAndCause = (None, "")
_ZERO_FAULTS = {scorer.name for scorer in SCORERS if scorer.singles_out_zero}


@dataclass(frozen=True)
class Replies:
    """Pair `span[i]` got `distinct[indexes[i]]`. `record` judges and counts a pair, given `i`."""

    span: range
    distinct: Sequence[RawReply]
    indexes: Numbers
    record: Callable[[int, Case, RawReply], Judgement | None]


class GridJudge:
    def __init__(self, grid: Grid, tally: Tally, suite: str) -> None:
        self._grid, self._tally, self._suite = grid, tally, suite
        self._passed: dict[RawReply, int] = {}  # With the key of the answer that each gives.
        self._outcomes: dict[tuple[bool, int, RawReply], KindAndCause] = {}

    def judge(self, replies: Replies) -> None:
        if len(self._passed) + len(self._outcomes) > _REMEMBERED:
            self._passed, self._outcomes = {}, {}
        is_missing = np.array([reply is None for reply in replies.distinct])
        passed_keys = np.array([self._passed.get(reply, -1) for reply in replies.distinct])
        for tile in pieces(range(len(replies.span)), _TILE):
            given = replies.indexes[tile.start : tile.stop]
            keys = self._grid.keys(replies.span[tile.start : tile.stop])
            # While a fault still matches, right answers are looked at too: they may rule it out.
            is_open = (passed_keys[given] != keys) | bool(self._tally.faults.matching())
            if missing := int(is_missing[given].sum()):
                self._tally.counts[self._suite]["not_run"] += missing
                is_open &= ~is_missing[given]
            chosen = np.flatnonzero(is_open)
            self._tally.add_alike(self._suite, self._grid.shape, len(tile) - len(chosen) - missing)
            if chosen.size:
                self._judge_by_pattern(replies, tile, chosen, keys, passed_keys)

    def _judge_by_pattern(
        self, replies: Replies, tile: range, chosen: Numbers, keys: Numbers, passed_keys: Numbers
    ) -> None:
        """`chosen` and `keys` count from the start of the tile."""
        span, matching = replies.span[tile.start : tile.stop], self._tally.faults.matching()
        codes = np.vstack(self._grid.codes(span)).take(chosen, axis=1)
        given, with_zero = replies.indexes[tile.start + chosen], bool(_ZERO_FAULTS & set(matching))
        patterns = -1 - span.start - chosen  # Where numbers would overflow, each pair stands alone.
        if factorial(len(codes) + with_zero) * len(replies.distinct) < 2**63:
            patterns = pattern_numbers(codes, with_zero)
        _, firsts, groups, sizes = np.unique(
            patterns * len(replies.distinct) + given, True, True, True
        )
        outcomes, totals = [_PASS] * len(firsts), Counter[KindAndCause]()
        order = np.argsort(firsts)
        columns = (firsts[order], sizes[order], patterns[firsts[order]], given[firsts[order]])
        for group, first, size, pattern, index in np.stack([order, *columns], 1).tolist():
            reply, pair = replies.distinct[index], chosen[first]
            outcome = self._outcomes.get((with_zero, pattern, reply))
            if not matching and passed_keys[index] == keys[pair]:
                outcome = _PASS
            if outcome is None:
                case = Case("feedback", self._suite, self._document(codes[:, first]))
                judgement, size = replies.record(tile[pair], case, reply), size - 1
                outcome = (judgement.kind, judgement.cause) if judgement else _PASS
                self._outcomes[with_zero, pattern, reply] = outcome
                if outcome == _PASS and case.output:
                    self._passed[reply] = passed_keys[index] = self._grid.key(case.output)
            outcomes[group] = outcome
            totals[outcome] += size
        for (kind, cause), count in totals.items():
            self._tally.add_alike(self._suite, self._grid.shape, count, kind, cause)
            if kind and count:
                failed = np.array([outcome == (kind, cause) for outcome in outcomes])[groups]
                self._add_symbols(self._tally.groups[kind, cause], codes.compress(failed, axis=1))

    def _add_symbols(self, group: FailureGroup, codes: Codes) -> None:
        """A pattern says nothing of the symbols, so add the failures that differ most in those."""
        highest = codes.max(0)
        lacking = ((codes == symbol).any(0).argmin() for symbol in set(codes[:, 0].tolist()))
        for index in {0, highest.argmin(), highest.argmax(), *lacking}:
            group.traits.add(self._tally.contract.measures(self._document(codes[:, index])), 0)

    def _document(self, column: Codes) -> Document:
        secret, guess = column.reshape(2, -1).tolist()
        return document_of(secret, guess, self._grid.shape[1])


def pattern_numbers(codes: Codes, with_zero: bool) -> Numbers:
    """A number for each column's pattern of equal symbols, and perhaps of where 0 stands."""
    rows = [np.zeros_like(codes[0]), *codes] if with_zero else list(codes)
    patterns = np.zeros(codes.shape[1], np.int64)
    for position, row in enumerate(rows):
        first = np.full(len(row), position, np.uint8)  # Where this symbol first stands.
        for earlier in range(position):
            place = (rows[earlier] != row) * np.uint8(position) + np.uint8(earlier)
            np.minimum(first, place, out=first)
        patterns = patterns * (position + 1) + first
    return patterns
