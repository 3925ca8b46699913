"""A game as it was played: a board, guesses with their replies, and the secret if it is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from msgspec import Struct

from pegcheck_oracle import feedback
from pegcheck_oracle._board import Board

__all__ = ["MARK_NAMES", "Board", "Code", "Reply", "Transcript", "Turn", "has_repeats", "spelled"]

Code = tuple[int, ...]
MARK_NAMES = ("absent", "misplaced", "exact")


class Reply(Struct, frozen=True):
    """The counts, and a mark for each position if the game gives them."""

    black: int
    white: int
    marks: tuple[int, ...] | None = None

    @classmethod
    def of_marks(cls, marks: Sequence[int]) -> Self:
        return cls(marks.count(2), marks.count(1), tuple(marks))

    @classmethod
    def right(cls, secret: Code, guess: Code, with_marks: bool) -> Self:
        black, white, marks = feedback(secret, guess)
        return cls(black, white, tuple(marks) if with_marks else None)


@dataclass(frozen=True)
class Turn:
    guess: Code
    reply: Reply
    number: int | None = None  # From 1.
    text: str = ""  # The reply in the game's own notation.
    screen: str = ""  # All that the game showed in this turn.
    place: str = ""  # Where a file has it.


@dataclass(frozen=True)
class Transcript:
    board: Board  # Its rule on repetition binds the secret, and not the guesses.
    turns: tuple[Turn, ...]
    secret: Code | None = None


def has_repeats(code: Sequence[object]) -> bool:
    return len(set(code)) < len(code)


def spelled(code: Code, names: Sequence[str]) -> str:
    """A code as a sentence shows it: 1123, or red,red,blue,green."""
    separator = "" if all(len(name) == 1 for name in names) else ","
    return separator.join(names[symbol] for symbol in code)
