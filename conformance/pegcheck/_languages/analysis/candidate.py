"""What a language's lister finds."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

PLAINLY_A_SCORER = 0.7
ONLY_BY_NAME = 0.01  # The likelihood of what is tried only if the user names it.


@dataclass(frozen=True)
class Board:
    """What the source says of the board. The likeliest alphabet comes first."""

    length: int | None = None
    alphabets: tuple[tuple[str | int, ...], ...] = ()

    def completed(self, other: "Board") -> "Board":
        return Board(self.length or other.length, self.alphabets or other.alphabets)


@dataclass(frozen=True)
class Candidate:
    """One way to call what may be a scorer. Those with one `file` and `scorer` are alternatives."""

    file: Path
    entry: str  # What follows the colon in --call.
    scorer: str  # "check", "Game.check", or "blacks+whites" for a pair of functions.
    likelihood: float  # From 0 to 1.
    line: int = 0
    board: Board = field(default_factory=Board)
    order_known: bool = True  # False if the names do not tell which code is the secret.
    calls: frozenset[str] = frozenset()  # The functions that it calls, directly or not.

    @property
    def call(self) -> str:
        return f"{self.file}:{self.entry}"

    @property
    def names(self) -> tuple[str, ...]:
        """The names of its functions, without their classes."""
        return tuple(re.split(r"[.#:]+", part)[-1] for part in self.scorer.split("+"))

    @property
    def plainly_scorer(self) -> bool:
        return self.likelihood >= PLAINLY_A_SCORER

    @property
    def swapped(self) -> "Candidate":
        """The same call, with the secret and the guess in each other's places."""
        other = {"secret": "guess", "guess": "secret"}
        # A member, a key or the target of an assignment keeps its name.
        code = r"""(?<![\w.@$:"'])(secret|guess)\b(?!\s*[=:(](?![=:]))"""
        return replace(self, entry=re.sub(code, lambda found: other[found[1]], self.entry))
