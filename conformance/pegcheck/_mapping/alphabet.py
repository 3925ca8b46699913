"""The names that a target has for the symbols 0, 1, 2 and so on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pegcheck._core.errors import UsageError

MAX_NAMES = 1000

Names = Sequence[int] | Sequence[str]


class Unspellable(ValueError):
    """The alphabet has no way to write a code, or to read one."""


@dataclass(frozen=True)
class Alphabet:
    names: Names = range(100)
    as_string: bool = False

    @property
    def text(self) -> str:
        """As `--alphabet` takes it."""
        if isinstance(self.names, range):
            return f"{self.names[0]}..{self.names[-1]}"
        letters = all(isinstance(name, str) and len(name) == 1 for name in self.names)
        return ("" if letters else ",").join(map(str, self.names))

    def begins(self, names: Names) -> bool:
        return tuple(names[: len(self.names)]) == tuple(self.names)

    def spell(self, code: Any) -> Any:
        """A code in the target's spelling. Where numbers only shift, an invalid code stays so."""
        names = self.names
        if isinstance(names, range) and not self.as_string:
            if not isinstance(code, list):
                return code
            return [symbol + names.start if type(symbol) is int else symbol for symbol in code]
        if not isinstance(code, list) or not all(
            type(symbol) is int and 0 <= symbol < len(names) for symbol in code
        ):
            raise Unspellable
        spelled = [names[symbol] for symbol in code]
        return "".join(map(str, spelled)) if self.as_string else spelled

    def read(self, code: Any) -> Any:
        names = self.names
        if isinstance(names, range) and not self.as_string:
            return Alphabet(range(-names.start, 0)).spell(code)
        symbols = {str(name): symbol for symbol, name in enumerate(names)}
        if not isinstance(code, list | str) or not all(str(name) in symbols for name in code):
            raise Unspellable(f"a code is not written in the alphabet {self.text}")
        return [symbols[str(name)] for name in code]


def parse_alphabet(text: str) -> Names:
    """`1..6` and `1,2,3` are integers; `A..F`, `RGBY`, `123` and `red,green` are strings."""
    text = text.strip()
    names: Names
    if found := re.fullmatch(r"(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})", text):
        names = range(int(found[1]), int(found[2]) + 1)
    elif re.fullmatch(r"(0|-?[1-9]\d{0,8})(\s*,\s*(0|-?[1-9]\d{0,8}))+", text):
        numbers = tuple(map(int, text.split(",")))
        counting = range(numbers[0], numbers[0] + len(numbers))
        names = counting if numbers == tuple(counting) else numbers
    elif found := re.fullmatch(r"(.)\.\.(.)", text):
        names = tuple(map(chr, range(ord(found[1]), ord(found[2]) + 1)))
    else:
        names = tuple(name.strip() for name in text.split(",")) if "," in text else tuple(text)
    if not 0 < len(names) <= MAX_NAMES or len(set(names)) < len(names) or "" in set(names):
        raise UsageError(
            f"--alphabet takes up to {MAX_NAMES} different names, such as 1..6, RGBY or red,green,"
            f" not {text!r}"
        )
    return names


def fits_string(names: Names) -> bool:
    return all(len(str(name)) == 1 for name in names)
