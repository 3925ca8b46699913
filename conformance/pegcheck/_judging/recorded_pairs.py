"""Counts recorded answers of `feedback` as arrays, and leaves the doubtful ones to the judge.

Once the judge has passed a reply, that reply is right for every pair whose right answer has the
same key. Once it has failed a reply for one right answer, that reply is wrong for all such pairs.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from pegcheck._contracts.feedback.grids import answer_keys
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._core.profile import Profile
from pegcheck._judging.grid_pairs import pattern_numbers
from pegcheck._judging.judge import Judgement
from pegcheck._judging.tally import Tally
from pegcheck_oracle._kernel import Codes, paired_marks

_LONGEST = 39  # The marks of a longer code do not fit a 64-bit key.
_LONGEST_PATTERN = 9
_MOST_REMEMBERED = 2**16
_NO_KEY, _NOT_PASSED = -1, -2

Keys = NDArray[np.int64]


@dataclass(frozen=True)
class PairBatch:
    """A code has a byte for each symbol, and is empty if it cannot be read."""

    secrets: Sequence[bytes]
    guesses: Sequence[bytes]
    replies: Sequence[Hashable]
    symbol_counts: NDArray[np.int64]


class RecordedPairs:
    def __init__(self, tally: Tally, profile: Profile, suite: str) -> None:
        self._tally = tally
        self._profile = profile
        self._suite = suite
        self._right_keys: dict[Hashable, int] = {}
        self._passed: dict[Hashable, Judgement] = {}
        self._failed: dict[tuple[Hashable, int, int], Judgement] = {}
        self._observed: set[tuple[int, Hashable]] = set()

    def count(
        self, pairs: PairBatch, judge: Callable[[int], Judgement | None], each_failure: bool
    ) -> int:
        """`judge` judges and counts one pair by its index. Returns how many failures it missed."""
        if len(self._passed) + len(self._failed) + len(self._observed) > _MOST_REMEMBERED:
            for remembered in (self._right_keys, self._passed, self._failed, self._observed):
                remembered.clear()
        keys, patterns = self._keys(pairs, with_patterns=bool(self._tally.faults.matching()))
        known = map(self._right_keys.get, pairs.replies, repeat(_NOT_PASSED))
        doubtful = np.flatnonzero(np.fromiter(known, np.int64, len(keys)) != keys)
        judged: list[int] = []
        failures: dict[int, Judgement] = {}
        for index, key in zip(doubtful.tolist(), keys[doubtful].tolist(), strict=True):
            reply = pairs.replies[index]
            if self._right_keys.get(reply) == key:
                continue
            mismatch = (reply, key, len(pairs.secrets[index]))
            if not each_failure and mismatch in self._failed:
                failures[index] = self._failed[mismatch]
                continue
            judged.append(index)
            if (judgement := judge(index)) and judgement.answered and key != _NO_KEY:
                if judgement.kind:
                    self._failed[mismatch] = judgement
                else:
                    self._right_keys[reply], self._passed[reply] = key, judgement
        rest = np.delete(np.arange(len(keys)), judged)
        self._add(pairs, rest, failures)
        if patterns is not None and self._tally.faults.matching():
            self._observe(pairs, rest, patterns, failures)
        return len(failures)

    def _keys(self, pairs: PairBatch, with_patterns: bool) -> tuple[Keys, Keys | None]:
        """The key of each right answer, for the pairs that are valid and inside the profile."""
        size, profile, counts = len(pairs.secrets), self._profile, pairs.symbol_counts
        keys, patterns = np.full(size, _NO_KEY), np.full(size, _NO_KEY)
        lengths = np.fromiter(map(len, pairs.secrets), np.int64, size)
        usable = lengths == np.fromiter(map(len, pairs.guesses), np.int64, size)
        usable &= (profile.length[0] <= lengths) & (lengths <= min(profile.length[1], _LONGEST))
        usable &= (profile.symbols[0] <= counts) & (counts <= profile.symbols[1])
        for length in np.flatnonzero(np.bincount(lengths[usable])).tolist():
            rows = np.flatnonzero(usable & (lengths == length))
            secrets, guesses = (_array(codes, rows) for codes in (pairs.secrets, pairs.guesses))
            valid = np.maximum(secrets.max(0), guesses.max(0)) < counts[rows]
            if profile.repeats in ("guess", "none"):
                valid &= ~_repeats(secrets)
            if profile.repeats in ("secret", "none"):
                valid &= ~_repeats(guesses)
            answers = answer_keys(paired_marks(secrets, guesses), profile.counts_only)
            keys[rows] = np.where(valid, answers, _NO_KEY)
            if with_patterns and length <= _LONGEST_PATTERN:
                numbers = pattern_numbers(np.vstack([secrets, guesses]), with_zero=True)
                patterns[rows] = numbers * (_LONGEST_PATTERN + 1) + length
        return keys, patterns if with_patterns else None

    def _add(self, pairs: PairBatch, rows: Keys, failures: dict[int, Judgement]) -> None:
        shapes = list(zip(map(len, pairs.secrets), pairs.symbol_counts.tolist(), strict=True))
        failed = Counter(map(shapes.__getitem__, failures))
        for shape, count in (Counter(map(shapes.__getitem__, rows.tolist())) - failed).items():
            self._tally.add_alike(self._suite, shape, count)
        for shape, count in failed.items():
            self._tally.add_alike(self._suite, shape, count, "wrong-answer")

    def _observe(
        self, pairs: PairBatch, rows: Keys, patterns: Keys, failures: dict[int, Judgement]
    ) -> None:
        """Show the fault matcher each pattern once with each reply that it got."""
        for index, pattern in zip(rows.tolist(), patterns[rows].tolist(), strict=True):
            reply = pairs.replies[index]
            if pattern == _NO_KEY or (pattern, reply) not in self._observed:
                self._observed.add((pattern, reply))
                secret, guess = list(pairs.secrets[index]), list(pairs.guesses[index])
                document = document_of(secret, guess, int(pairs.symbol_counts[index]))
                judgement = failures.get(index) or self._passed[reply]
                self._tally.faults.observe(document, judgement.actual)


def _array(codes: Sequence[bytes], rows: Keys) -> Codes:
    chosen = codes if len(rows) == len(codes) else map(codes.__getitem__, rows.tolist())
    return np.frombuffer(b"".join(chosen), np.uint8).reshape(len(rows), -1).T.copy()


def _repeats(codes: Codes) -> NDArray[np.bool_]:
    return np.asarray((np.diff(np.sort(codes, axis=0), axis=0) == 0).any(0))
