"""The rule and each catalogued fault, applied to whole arrays of secrets.

A fault's answer depends only on which pegs of the secret equal which pegs of the guess, and for
a few faults on which pegs are symbol 0. So its plain model is asked once for each such pattern.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from pegcheck._contracts.shared.scorers import COUNTING, SCORERS
from pegcheck._core.transcript import Code, Reply
from pegcheck_oracle import Feedback, feedback
from pegcheck_oracle._kernel import Codes, as_codes, marks, replies_to, reply_key

_NOT_GUESSED = 255
_FEW = 12  # For so few secrets, asking the model is quicker than working on arrays.
# Enough to learn how a model counts blacks.
_SMALL_CODES = list(product(range(2), repeat=3))
_SMALL_PAIRS = [(secret, guess) for secret in _SMALL_CODES for guess in _SMALL_CODES]


@dataclass(frozen=True, eq=False)
class Rule:
    """A way to score: the right one, or a fault."""

    name: str
    score: Callable[[Sequence[int], Sequence[int]], Feedback]
    singles_out_zero: bool = False
    changes_counts: bool = True

    def reply(self, secret: Code, guess: Code, with_marks: bool) -> Reply:
        black, white, positions = self.score(secret, guess)
        if not with_marks:
            return Reply(black, white)
        return Reply(black, white, tuple(positions or feedback(secret, guess).marks))

    def exact_matches(self, guess: Code, reply: Reply) -> range:
        """How many exact matches there can really be, if the rule gives `guess` this reply."""
        facts = self._facts_with_leading_zero if guess[0] == 0 else self._facts
        if facts.keeps_blacks or facts.swaps:
            count = reply.black if facts.keeps_blacks else reply.white
            return range(count, count + 1)
        return range(reply.black if facts.never_adds_blacks else 0, len(guess) + 1)

    @cached_property
    def _facts(self) -> "_Facts":
        return _Facts.of(self, [pair for pair in _SMALL_PAIRS if pair[1][0] != 0])

    @cached_property
    def _facts_with_leading_zero(self) -> "_Facts":
        return _Facts.of(self, _SMALL_PAIRS)


@dataclass(frozen=True)
class _Facts:
    """How a rule's reply bounds the exact matches. They spare its model most secrets."""

    keeps_blacks: bool
    swaps: bool
    never_adds_blacks: bool

    @classmethod
    def of(cls, rule: Rule, pairs: Sequence[tuple[Code, Code]]) -> "_Facts":
        rows = [(rule.score(*pair), feedback(*pair).black) for pair in pairs]
        return cls(
            keeps_blacks=all(given.black == exact for given, exact in rows),
            swaps=all(given.white == exact for given, exact in rows),
            never_adds_blacks=all(given.black <= exact for given, exact in rows),
        )


def _marks_swapped(secret: Sequence[int], guess: Sequence[int]) -> Feedback:
    black, white, positions = feedback(secret, guess)
    return Feedback(white, black, [(0, 2, 1)[mark] for mark in positions])


RIGHT = Rule("", feedback)
# A fault that programs write in several ways has a rule for each, all of one name.
_SCORERS = (
    Rule(scorer.name, score, scorer.singles_out_zero, scorer in COUNTING)
    for scorer in SCORERS
    for score in (scorer.score, *scorer.variants)
)
FAULTS = (*_SCORERS, Rule("pegs-swapped", _marks_swapped))


def names_of(rules: Iterable[Rule]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(rule.name for rule in rules))


def giving(rule: Rule, secrets: Codes, guess: Code, reply: Reply) -> Codes:
    """The secrets that give `guess` this reply under `rule`."""
    if secrets.shape[1] <= _FEW:
        with_marks, codes = reply.marks is not None, map(tuple, secrets.T.tolist())
        return secrets.compress([rule.reply(c, guess, with_marks) == reply for c in codes], axis=1)
    if rule is RIGHT:
        return _giving_rightly(secrets, guess, reply)
    secrets = with_exact_matches(secrets, guess, rule.exact_matches(guess, reply))
    symbols = list(dict.fromkeys(guess))
    classes = np.full(256, len(symbols), np.int64)
    classes[symbols] = range(len(symbols))
    patterns = np.zeros(secrets.shape[1], np.int64)
    for row in secrets:
        patterns = patterns * (len(symbols) + 1) + classes[row]
    renamed = tuple(
        0 if symbol == 0 and rule.singles_out_zero else symbols.index(symbol) + 1
        for symbol in guess
    )
    return secrets.compress(
        _table(rule, renamed, reply.marks is not None).gives(patterns, reply), 1
    )


def with_exact_matches(secrets: Codes, guess: Code, counts: range) -> Codes:
    is_wanted = np.array([count in counts for count in range(len(guess) + 1)])
    return secrets.compress(is_wanted[(secrets == as_codes([guess])).sum(0, np.uint8)], axis=1)


def _giving_rightly(secrets: Codes, guess: Code, reply: Reply) -> Codes:
    if min(reply.black, reply.white) < 0 or reply.black + reply.white > len(guess):
        return secrets[:, :0]
    key = reply_key(len(guess), reply.black, reply.white)
    secrets = secrets.compress(replies_to(guess, secrets) == key, axis=1)
    if reply.marks is None:
        return secrets
    if len(reply.marks) != len(guess):
        return secrets[:, :0]
    found = marks(secrets, as_codes([guess]))[:, :, 0]
    return secrets.compress((found == as_codes([reply.marks])).all(0), axis=1)


class _Table:
    """A fault's replies to one guess, for each pattern of a secret. It is filled as it is read."""

    def __init__(self, rule: Rule, guess: Code, with_marks: bool) -> None:
        self._rule, self._guess, self._with_marks = rule, guess, with_marks
        self._symbols = np.array([*dict.fromkeys(guess), _NOT_GUESSED])
        self._shape = (len(self._symbols),) * len(guess)
        self._lock = threading.Lock()
        self._numbers: dict[Reply, int] = {}  # Replies are numbered from 1.
        self._cells = np.zeros(len(self._symbols) ** len(guess), np.uint16)

    def gives(self, patterns: NDArray[np.int64], reply: Reply) -> NDArray[np.bool_]:
        missing = patterns[self._cells[patterns] == 0]
        if len(missing):
            missing = np.unique(missing)
            secrets = self._symbols[np.array(np.unravel_index(missing, self._shape))]
            with self._lock:  # Games that are played side by side share the table.
                self._cells[missing] = [self._number(secret) for secret in secrets.T.tolist()]
        if reply not in self._numbers:
            return np.zeros(len(patterns), np.bool_)
        found: NDArray[np.bool_] = self._cells[patterns] == self._numbers[reply]
        return found

    def _number(self, secret: list[int]) -> int:
        reply = self._rule.reply(tuple(secret), self._guess, self._with_marks)
        return self._numbers.setdefault(reply, len(self._numbers) + 1)


_table = lru_cache(maxsize=2048)(_Table)
