"""What every kind of game offers. A guess is never batched, repeated or remembered."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Protocol

from pegcheck._core.transcript import Reply

# A code as `Alphabet.spell` writes it. In a text, a line break parts what is typed at each prompt.
Typed = str | int | list[str] | list[int]
_NAME_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True)
class Response:
    """What a game showed in return for one guess."""

    value: object  # What readers read: text, a screen with its colours, or JSON.
    text: str
    over: bool = False  # The game takes no more guesses.
    refused: bool = False  # A status or an exception says that the guess was not scored.
    typed: str = ""  # The guess as it was sent.

    @property
    def said(self) -> str:
        """Its words. In JSON, a member's name counts only if it is set, as in `"won": true`."""
        return "\n".join(_texts(self.value)) if isinstance(self.value, dict | list) else self.text


def _texts(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        match pending.pop():
            case str(text):
                yield text.replace("_", " ")
            case list(items):
                pending += reversed(items)
            case dict(members):
                for name, member in reversed(members.items()):
                    pending += [member, _NAME_BREAK.sub(" ", name)] if member else []


class GameBroke(Exception):
    """The game crashed, hung or flooded in a turn. `response` is what it had shown by then."""

    def __init__(
        self,
        kind: Literal["crash", "timeout"],
        detail: str,
        screen: str = "",
        response: Response | None = None,
    ) -> None:
        super().__init__(detail)
        self.kind = kind
        self.detail = detail
        self.screen = screen
        self.response = response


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


class Reader(Protocol):
    """One way to find a reply in a response."""

    @property
    def flags(self) -> tuple[str, ...]:
        """The flags that pin it."""

    @property
    def named(self) -> bool:
        """Whether the user, words or a standard notation say what the reply means."""

    def read(self, response: Response) -> tuple[Reply, str] | None:
        """The reply and its own text, or None if the response holds no reply."""

    def write(self, reply: Reply) -> str:
        """A reply in the game's notation, or "" if it cannot be written."""
