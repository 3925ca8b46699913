"""Wordle's keyboard and hard mode. These functions are the specification: keep them plain.

A row is a guess and its marks: 2 exact, 1 misplaced, 0 absent. Rows and positions count from 0.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pegcheck_oracle._feedback import ABSENT, EXACT

Letter = TypeVar("Letter", bound=Hashable)


@dataclass(frozen=True)
class ExactLetterMoved:
    """Row `row` marked `letter` exact at `position`, and the guess has another letter there."""

    row: int
    letter: Hashable
    position: int


@dataclass(frozen=True)
class LetterMissing:
    """Row `row` marked `needed` copies of `letter` exact or misplaced, and the guess has fewer."""

    row: int
    letter: Hashable
    needed: int


def keyboard(rows: Iterable[tuple[Sequence[Letter], Sequence[int]]]) -> dict[Letter, int]:
    """The best mark that each letter has had. A letter that was not guessed has no entry."""
    keys: dict[Letter, int] = {}
    for guess, marks in rows:
        for letter, mark in zip(guess, marks, strict=True):
            keys[letter] = max(mark, keys.get(letter, ABSENT))
    return keys


def hard_mode_violation(
    rows: Iterable[tuple[Sequence[Letter], Sequence[int]]], guess: Sequence[Letter]
) -> ExactLetterMoved | LetterMissing | None:
    """The first rule of hard mode that `guess` breaks after these rows, or None if it is legal.

    An absent letter may be used again, and a misplaced one may stay where it was.
    """
    for row, (earlier, marks) in enumerate(rows):
        found: Counter[Letter] = Counter()
        for position, (letter, mark, now) in enumerate(zip(earlier, marks, guess, strict=True)):
            if mark == EXACT and now != letter:
                return ExactLetterMoved(row, letter, position)
            if mark != ABSENT:
                found[letter] += 1
        for letter, needed in found.items():
            if list(guess).count(letter) < needed:
                return LetterMissing(row, letter, needed)
    return None
