"""What came back from a target, before anything is read into it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from pegcheck._core.run import Kind

Reason = Literal[
    "hung", "died", "raised", "unavailable", "too-long", "extra-lines", "batch", "answers-once"
]
_KINDS: dict[Reason, Kind] = {
    "hung": "timeout",
    "died": "crash",  # The process ended, the connection was dropped, or the status was 500.
    "raised": "crash",  # A function raised an exception, and its process lives on.
    "unavailable": "crash",  # A gateway or a busy server answered.
    "too-long": "bad-reply",
    "extra-lines": "bad-reply",
    "batch": "order-dependent",  # It fails on a batch, but on none of its parts.
    "answers-once": "order-dependent",  # As for "batch", and no process answered two inputs.
}


@dataclass(frozen=True)
class Rejected:
    """The target refused the input by a status, not by an error document."""

    detail: str


@dataclass(frozen=True)
class Broken:
    """The target gave no usable reply. `before` holds the earlier inputs that this needed."""

    reason: Reason
    detail: str
    output: bytes = b""
    stderr: str = ""
    before: tuple[bytes, ...] = ()
    by_mistake: bool = False  # An exception that the target's own code did not mean to raise.
    may_reject: bool = False  # Yet for an invalid input, its class would make it a rejection.

    @property
    def kind(self) -> Kind:
        return _KINDS[self.reason]


RawReply = bytes | Rejected | Broken | None  # None: not run.


# A code as `Alphabet.spell` writes it. In a text, a line break parts what is typed at each prompt.
Typed = str | int | list[str] | list[int]
_NAME_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True)
class TileBoard:
    """What a page shows around the row of a guess."""

    message: str  # What it says, if the row may end its game.
    hues: tuple[int, ...]  # The row's marks if green is exact and yellow misplaced, as on keys.
    empty_rows: int
    has_earlier_rows: bool  # All of them, so this is no new game.


@dataclass(frozen=True)
class Response:
    """What a game showed in return for one guess."""

    value: object  # What readers read: text, a screen with its colours, or JSON.
    text: str
    over: bool = False  # The game takes no more guesses.
    refused: bool = False  # A status or an exception says that the guess was not scored.
    asks_again: bool = False  # It shows the prompt of its first guess, or has a row left.
    typed: str = ""  # The guess as it was sent.
    has_emphasis: bool = False  # It has letters that are bold or underlined, and have no colour.
    may_reply_later: bool = False  # It came with HTTP 202.
    # The keyboard after this guess, if one can be read: for each key that shows a mark, its letter
    # in lower case, and 2 for exact, 1 for misplaced or 0 for absent.
    keyboard: Mapping[str, int] | None = None
    revealed: object = None  # On a page, the value of the expression of `--reveal`.
    board: TileBoard | None = None

    @property
    def said(self) -> str:
        """Its words. In JSON, a member's name counts only if it is set, as in `"won": true`."""
        if self.board:
            return self.board.message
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
