"""What every kind of game offers. A guess is never batched, repeated or remembered."""

from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from pegcheck._core.observation import Response, Typed


@dataclass(eq=False)
class GameBroke(Exception):
    """The game crashed, hung or flooded in a turn. `response` is what it had shown by then."""

    kind: Literal["crash", "timeout"]
    detail: str
    screen: str = ""
    response: Response | None = None

    def __str__(self) -> str:
        return self.detail


class GameLost(Exception):
    """The connection dropped, so it is not known whether the guess was taken."""


class Game(Protocol):
    opening: Response  # What it showed before the first guess.

    def guess(self, typed: Typed) -> Response:
        """Raises `GameBroke` or `GameLost`."""

    def close(self) -> None: ...


class GameTarget(Protocol):
    sets_secret: bool

    def start(self, secret: Typed | None) -> Game:
        """Begin a new game, or raise `TargetError`. Several threads may call it at once."""

    def redact(self, text: str) -> str:
        """The text without header values and cookies."""

    def close(self) -> None: ...


@runtime_checkable
class SeededTarget(Protocol):
    """A `GameTarget` that cannot be told its secret, but can draw the same one again."""

    def start_seeded(self, seed: int) -> Game:
        """As `start`. One seed should give one secret; the player checks that it does."""
