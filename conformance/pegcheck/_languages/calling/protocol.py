"""What pegcheck and a bridge say to each other: a line of JSON for each line of JSON.

A bridge is a program that loads one entry of a user's file. It reports facts and judges nothing.
Besides the requests below, a JSON array is a call with those arguments. If the entry could not be
loaded, every request is answered with a `Problem`. Members with their default may be left out.
"""

from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct

MAX_PAIRS = 2**16 - 1  # In one request, so that an index fits in two bytes.


class _Request(Struct, frozen=True, tag_field="op", tag=str.lower):
    def line(self) -> bytes:
        return msgspec.json.encode(self)


class Describe(_Request, frozen=True):
    """Answered with a `Description`."""


class Document(_Request, frozen=True):
    """Parse the text as JSON, and call the function with that as its one argument."""

    text: str


class Pairs(_Request, frozen=True):
    """For each secret, for each guess, call with fresh copies. Answered with an `OutcomeTable`."""

    secrets: list[Any]
    guesses: list[Any]
    guess_first: bool
    extra: list[Any]  # The arguments after the two codes.


class Start(_Request, frozen=True):
    """Run the statements that begin a game."""

    secret: Any


class Guess(_Request, frozen=True):
    """Evaluate the entry's expression in the game that was started last."""

    guess: Any


class Error(Struct, frozen=True):
    """An exception. Its own class comes first in `classes`, and then those it derives from."""

    classes: tuple[str, ...] = ()
    message: str = ""
    place: str = ""
    kind: Literal["missing-name", "missing-package", "syntax", "wrong-type", "other"] = "other"
    name: str = ""  # Of what is missing.
    by_mistake: bool = False  # The language or a library raised it, and not the user's own code.

    @property
    def unconvertible(self) -> bool:
        """The bridge could not give a code the declared type, so the function was not called."""
        return self.kind == "wrong-type" and not self.classes

    @property
    def text(self) -> str:
        return ": ".join(filter(None, [*self.classes[:1], self.message]))


class Parameter(Struct, frozen=True):
    name: str = ""
    optional: bool = False
    rest: bool = False  # It takes all further arguments.


class StoppedStatement(Struct, frozen=True):
    """A top-level statement that was cut short."""

    place: str
    why: Literal["raised", "waited", "overran"]
    error: Error | None = None


class _Reply(Struct, frozen=True, tag_field="is", tag=str.lower):
    pass


class Description(_Reply, frozen=True):
    parameters: tuple[Parameter, ...] = ()
    constants: tuple[tuple[str, ...], ...] = ()  # The short lists of strings in its scope.
    enums: tuple[tuple[str, ...], ...] = ()  # The names in each enum that its parameters take.
    source: str = ""  # The function's text, from a language that cannot name its parameters.
    file: str = ""
    stopped: tuple[StoppedStatement, ...] = ()


class Problem(_Reply, frozen=True):
    error: Error
    defines: tuple[str, ...] = ()
    stopped: tuple[StoppedStatement, ...] = ()


class Returned(_Reply, frozen=True):
    value: Raw = Raw(b"null")
    printed: str = ""


class Raised(_Reply, frozen=True):
    error: Error
    printed: str = ""
    returned: bool = False  # It gave the exception as its result.


class Exited(_Reply, frozen=True):
    """It tried to end the program."""

    status: int = 0
    printed: str = ""


class Waited(_Reply, frozen=True):
    """It tried to read input."""

    printed: str = ""


Outcome = Returned | Raised | Exited | Waited


class OutcomeTable(_Reply, frozen=True, tag="table"):
    """Each distinct outcome once, and for each pair its index, as two little-endian bytes."""

    outcomes: tuple[Outcome, ...]
    indexes: bytes  # In base64 on the wire.


Message = Description | Problem | Outcome | OutcomeTable
_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def decode(line: bytes) -> Message | None:
    """None if the line is not of the protocol, as when the user's code writes between replies."""
    try:
        return _DECODER.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
