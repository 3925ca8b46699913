"""From what a bridge saw in a call to the function's reply: a result, a refusal or a crash."""

import json
import re
from dataclasses import dataclass

from pegcheck._core.observation import Broken
from pegcheck._languages.calling.protocol import (
    Error,
    Exited,
    Message,
    Problem,
    Raised,
    Returned,
    Waited,
)
from pegcheck._languages.language import Language
from pegcheck._notation.words import suggests_win

# What Java and Ruby raise by themselves, in a frame of the user's.
_SLIPS = re.compile(r"IndexOutOfBounds|NullPointer|Arithmetic|IndexError|ZeroDivision|Stack")


@dataclass(frozen=True)
class Crash(Broken):
    error: Error | None = None


@dataclass
class ReplyReader:
    """What it printed is part of a reply if it returned nothing or a bool, or with `printed`."""

    language: Language
    takes_document: bool = False
    printed: bool = False
    has_printed: bool = False  # Whether any call has printed beside a result.

    def read(self, message: Message | None) -> bytes | Broken:
        rejects = self.language.rejects
        match message:
            case Returned():
                return self._result(message)
            case Raised(error, _, returned) if returned or (
                rejects(error) and not error.by_mistake
            ):
                return json.dumps({"error": error.text}).encode()
            case Raised(error) | Problem(error):
                return self._crash(error)
            case Exited(0, text) if not self.takes_document and suggests_win(text):
                return self._result(Returned(printed=text))
            case Exited(status):
                return Crash("raised", f"it ends the program with status {status}")
            case Waited():
                return Crash("raised", "it waits for input")
        return Broken("extra-lines", "it wrote to the stream that carries its replies")

    def _crash(self, error: Error) -> Crash:
        place = f" at {error.place}" if error.place else ""
        is_slip = error.kind != "other" or any(map(_SLIPS.search, error.classes))
        return Crash(
            "raised",
            f"it raised {error.text}{place}",
            by_mistake=error.by_mistake or is_slip,
            may_reject=self.language.rejects(error),
            error=error,
        )

    def _result(self, outcome: Returned) -> bytes:
        value = bytes(outcome.value)
        if self.takes_document:
            return value
        self.has_printed |= bool(outcome.printed)
        if not self.printed and not (outcome.printed and value in (b"null", b"true", b"false")):
            return value
        printed = json.dumps(outcome.printed.strip("\n")).encode()
        if value == b"null" and not self.printed:
            return b'{"printed": %b}' % printed
        return b'{"printed": %b, "returned": %b}' % (printed, value)
