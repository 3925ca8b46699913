"""Where the pegs stand in a reply, and how they are written: `--response` and `--result`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pegcheck._notation.expressions import Inapplicable, search
from pegcheck._notation.parts import Unreadable, labelled_number
from pegcheck._notation.result import COUNTS, MARKS, Counts, Pegs, Result
from pegcheck_oracle import Feedback


@dataclass(frozen=True)
class Reading:
    response: str | None
    result: Result

    @property
    def options(self) -> dict[str, str]:
        """The options that state this reading."""
        response = {"response": self.response} if self.response else {}
        return {"result": self.result.text, **response}

    def part(self, reply: Any) -> Any:
        """The part of a reply that holds the pegs, or None."""
        return part_of(self.response, reply)

    def read(self, reply: Any, strict: bool = False) -> Feedback | None:
        """The pegs of a reply, with no marks if it holds only counts; None if it is unreadable.

        Pegs and labelled counts can be read out of any text, if only as none. `strict` refuses a
        text that is plainly something else, such as "n/a".
        """
        part = self.part(reply)
        try:
            output = self.result.read(part)
        except Unreadable:
            return None
        black, white = map(output.get, COUNTS)
        if type(black) is not int or type(white) is not int:
            return None
        is_other = strict and _holds_other_text(self.result, part)
        return None if is_other else Feedback(black, white, output.get(MARKS, []))

    def count_pegs(self, reply: Any) -> int:
        found = self.read(reply)
        return found.black + found.white if found else 0

    def within(self, path: str | None) -> "Reading":
        """The same reading, of what `path` picks out."""
        return Reading(" | ".join(filter(None, [path, self.response])) or None, self.result)


def unwrap(response: str | None, reply: Any) -> Any:
    try:
        return search("response", response, reply) if response else reply
    except Inapplicable as problem:
        raise Unreadable(str(problem)) from None


def part_of(response: str | None, reply: Any) -> Any:
    return _part_of(response, _ByIdentity(reply)) if response else reply


@dataclass(frozen=True, eq=False, slots=True)
class _ByIdentity:
    """A key for a reply, which may be a list or a dict and is never changed."""

    reply: Any

    def __hash__(self) -> int:
        return id(self.reply)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.reply is self.reply


@lru_cache(maxsize=2**13)  # Learning tries hundreds of readings on the same parts.
def _part_of(response: str, key: _ByIdentity) -> Any:
    try:
        return unwrap(response, key.reply)
    except Unreadable:
        return None


def _holds_other_text(result: Result, part: Any) -> bool:
    if isinstance(result, Pegs):  # One kind of token may fill the places that have no peg.
        fillers = set(result.others(part))
        return len(fillers) > 1 or bool(fillers & {"?", "!"})
    if isinstance(result, Counts) and "#" in result.black and isinstance(part, str):
        labels = (result.black, result.total or result.white)
        return bool(part.strip()) and not any(labelled_number(part, label) for label in labels)
    return False
