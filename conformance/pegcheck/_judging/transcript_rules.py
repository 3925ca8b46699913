"""The rule and each catalogued fault, applied to whole arrays of secrets.

A fault's answer depends only on which pegs of the secret equal which pegs of the guess, and for
a few faults on which pegs are symbol 0. So its plain model is asked once for each such pattern.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

import numpy as np

from pegcheck._contracts.shared.scorers import COUNTING, SCORERS
from pegcheck._core.transcript import Code, Reply
from pegcheck_oracle import Feedback, feedback
from pegcheck_oracle._kernel import Codes, as_codes, consistent, marks

_FEW = 12  # For so few secrets, asking the model is quicker than working on arrays.


@dataclass(frozen=True, eq=False)
class Rule:
    """A way to score: the right one, or a fault."""

    name: str
    score: Callable[[Sequence[int], Sequence[int]], Feedback]
    singles_out_zero: bool = False
    changes_counts: bool = True

    def reply(self, secret: Code, guess: Code, with_marks: bool) -> Reply:
        black, white, positions = self.score(secret, guess)
        shown = tuple(positions or feedback(secret, guess).marks) if with_marks else None
        return Reply(black, white, shown)

    def exact_matches(self, guess: Code, reply: Reply) -> range:
        """How many exact matches there can really be, if the rule gives `guess` this reply."""
        keeps_blacks, swaps, never_adds_blacks = _habits(self, guess[0] == 0)
        if keeps_blacks or swaps:
            count = reply.black if keeps_blacks else reply.white
            return range(count, count + 1)
        return range(reply.black if never_adds_blacks else 0, len(guess) + 1)


@cache
def _habits(rule: Rule, with_leading_zero: bool) -> tuple[bool, bool, bool]:
    """How a rule counts blacks, learnt from small codes. That spares its model most secrets."""
    pairs = product(product(range(2), repeat=3), repeat=2)
    rows = [(rule.score(s, g), feedback(s, g).black) for s, g in pairs if g[0] or with_leading_zero]
    return (
        all(given.black == exact for given, exact in rows),
        all(given.white == exact for given, exact in rows),
        all(given.black <= exact for given, exact in rows),
    )


@cache
def _marks_exact_matches(rule: Rule) -> bool:
    """Whether a rule marks as exact just the places that are, learnt in the same way."""
    pairs = product(product(range(3), repeat=3), repeat=2)
    marked = (zip(rule.reply(s, g, True).marks or (), s, g, strict=False) for s, g in pairs)
    return all((mark == 2) == (ours == theirs) for row in marked for mark, ours, theirs in row)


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


def giving(rule: Rule, guess: Code, reply: Reply, secrets: Codes) -> Codes:
    """The secrets that give `guess` this reply under `rule`."""
    with_marks = reply.marks is not None
    if secrets.shape[1] <= _FEW:
        codes = map(tuple, secrets.T.tolist())
        return secrets.compress([rule.reply(c, guess, with_marks) == reply for c in codes], axis=1)
    if rule is RIGHT:
        return _giving_rightly(secrets, guess, reply)
    if reply.marks and len(reply.marks) == len(guess) and _marks_exact_matches(rule):
        is_exact = as_codes([reply.marks]) == 2
        secrets = secrets.compress(((secrets == as_codes([guess])) == is_exact).all(0), axis=1)
    else:
        secrets = with_exact_matches(secrets, guess, rule.exact_matches(guess, reply))
    symbols = list(dict.fromkeys(guess))
    classes = np.full(256, len(symbols), np.int64)
    classes[symbols] = range(len(symbols))
    patterns = np.ravel_multi_index(tuple(classes[secrets]), (len(symbols) + 1,) * len(guess))
    distinct, firsts, which = np.unique(patterns, return_index=True, return_inverse=True)
    shape = tuple(0 if s == 0 and rule.singles_out_zero else symbols.index(s) + 1 for s in guess)
    known = _replies(rule, with_marks, shape)
    for pattern, first in zip(distinct.tolist(), firsts.tolist(), strict=True):
        if pattern not in known:
            known[pattern] = rule.reply(tuple(secrets[:, first].tolist()), guess, with_marks)
    gives = np.array([known[pattern] == reply for pattern in distinct.tolist()], np.bool_)
    return secrets.compress(gives[which], axis=1)


@lru_cache(maxsize=2048)
def _replies(rule: Rule, with_marks: bool, guess: Code) -> dict[int, Reply]:
    """A fault's replies to all guesses of this shape, by the pattern of the secret, so far."""
    return {}


def with_exact_matches(secrets: Codes, guess: Code, counts: range) -> Codes:
    is_wanted = np.array([count in counts for count in range(len(guess) + 1)])
    return secrets.compress(is_wanted[(secrets == as_codes([guess])).sum(0, np.uint8)], axis=1)


def _giving_rightly(secrets: Codes, guess: Code, reply: Reply) -> Codes:
    lacks_marks = reply.marks is not None and len(reply.marks) != len(guess)
    if lacks_marks or min(reply.black, reply.white) < 0 or reply.black + reply.white > len(guess):
        return secrets[:, :0]
    secrets = consistent(secrets, guess, reply.black, reply.white)
    if reply.marks is None:
        return secrets
    found = marks(secrets, as_codes([guess]))[:, :, 0]
    return secrets.compress((found == as_codes([reply.marks])).all(0), axis=1)
