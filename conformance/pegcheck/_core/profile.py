"""The part of a contract that a target claims to implement."""

from typing import Literal

from msgspec import Struct, field

Repeats = Literal["both", "guess", "secret", "none"]
Span = tuple[int, int]

DEFAULT_GUESSES = 10


class Profile(Struct, frozen=True, rename="camel"):
    """The part of a contract that a target claims. Valid inputs outside it are never sent."""

    length: Span
    symbols: Span
    repeats: Repeats = "both"
    counts_only: bool = False
    validation: bool = True
    strict_json: bool = False
    set: dict[str, str | bool] = field(default_factory=dict)
    knuth_ties: bool = False
    max_guesses: int = DEFAULT_GUESSES
    draws: int = 40_000

    @property
    def secret_repeats(self) -> bool:
        """Whether a secret may hold a symbol twice."""
        return self.repeats in ("both", "secret")

    @property
    def guess_repeats(self) -> bool:
        return self.repeats in ("both", "guess")
