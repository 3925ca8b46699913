"""What a choice among readings, or among ways to call a function, can come to."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

T = TypeVar("T")

# What only the user can say: what a reply means, whether a count is the total of black and white,
# whether marks have positions, which argument is the secret, or which symbols the game uses.
Question = Literal["meaning", "total", "positions", "order", "symbols"]


@dataclass(frozen=True)
class Chosen(Generic[T]):
    value: T


@dataclass(frozen=True)
class Ambiguous(Generic[T]):
    """The verdict depends on which of the options is meant."""

    options: tuple[T, ...]
    question: Question = "meaning"


@dataclass(frozen=True)
class NoFit(Generic[T]):
    nearest: T | None
