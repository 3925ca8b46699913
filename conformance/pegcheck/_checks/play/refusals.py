"""Kinds of guess that a game never scores. A refusal is not a reply."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pegcheck._checks.play.rows import Row
from pegcheck._core.transcript import Code, has_repeats

# How many guesses of a kind must go unscored, with words that say so and without.
_SAID, _UNSAID = 2, 4


@dataclass(frozen=True)
class Kind:
    name: Literal["repeats", "leading-zero", "symbol"]
    symbol: int = 0

    def holds(self, code: Code) -> bool:
        if self.name == "repeats":
            return has_repeats(code)
        return code[0] == self.symbol if self.name == "leading-zero" else self.symbol in code


REPEATS = Kind("repeats")


@dataclass(frozen=True)
class Refusal:
    """Every guess of a kind went unscored, and other guesses did not."""

    kind: Kind
    example: Row
    is_said: bool  # If not, it gave no pegs or the previous reply, which may also be true.
    is_repeated: bool  # It happened too often for chance.


def special_kinds(names: Sequence[str]) -> list[Kind]:
    """The kinds of code that a right game may well refuse."""
    zeros = [Kind("leading-zero", symbol) for symbol, name in enumerate(names) if name == "0"]
    return [REPEATS, *zeros]


def refusals(rows: Sequence[Row], names: Sequence[str]) -> Iterator[Refusal]:
    # The row that ends a game may lack a reply for that reason alone.
    rows = [row for row in rows if row.is_refused or not row.is_last or row.is_all_black]
    for kind in (*special_kinds(names), *(Kind("symbol", s) for s in range(len(names)))):
        if refusal := _refusal(kind, rows):
            yield refusal
            if refusal.is_said or refusal.is_repeated:
                rows = [row for row in rows if not kind.holds(row.guess)]


def _refusal(kind: Kind, rows: Sequence[Row]) -> Refusal | None:
    unscored = []
    for row in rows:
        if kind.holds(row.guess):
            if not (row.is_refused or row.is_blank or row.is_stale or row.number == 1):
                return None
            unscored.append(row)
    others = (row for row in rows if row.number > 1 and not kind.holds(row.guess))
    if not unscored or all(row.is_blank or row.is_stale or row.is_refused for row in others):
        return None
    if all(row.is_refused for row in unscored):
        needed = _UNSAID if kind.name == "symbol" else _SAID
        return Refusal(kind, unscored[0], True, len(unscored) >= needed)
    if all(row.is_refused or row.is_blank for row in unscored):
        return Refusal(kind, unscored[0], False, len(unscored) >= _UNSAID)
    # In the first turn there is no previous guess to score again, so any reply may come.
    later = [row for row in unscored if row.number > 1]
    if later and all(row.reply is None or row.is_stale for row in later):
        return Refusal(kind, later[0], False, len(later) >= _UNSAID)
    return None
