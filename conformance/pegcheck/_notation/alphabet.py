"""The names that a target has for the symbols 0, 1, 2 and so on, and how it joins them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase
from typing import Any, Literal, get_args

from pegcheck._core.errors import UsageError

MAX_NAMES = 1000

Names = Sequence[int] | Sequence[str]
CodeForm = Literal["list", "string", "spaces", "commas", "lines", "number"]

_SEPARATORS = {"string": "", "spaces": " ", "commas": ",", "lines": "\n", "number": ""}


class Unspellable(ValueError):
    """The alphabet has no way to write a code, or to read one."""


@dataclass(frozen=True)
class Alphabet:
    names: Names = range(100)
    form: CodeForm = "list"

    @property
    def text(self) -> str:
        """As `--alphabet` takes it."""
        if isinstance(self.names, range):
            return f"{self.names[0]}..{self.names[-1]}"
        letters = all(isinstance(name, str) and len(name) == 1 for name in self.names)
        if letters and "".join(map(str, self.names)) in (ascii_lowercase, ascii_uppercase):
            return f"{self.names[0]}..{self.names[-1]}"
        return ("" if letters else ",").join(map(str, self.names))

    @property
    def problem(self) -> str | None:
        """Why codes of these names cannot be written in this form, if they cannot."""
        names = [str(name) for name in self.names]
        if self.form == "string" and not fits_string(self.names):
            return "--code-as string needs an --alphabet of single characters"
        if self.form == "number" and not set(names) <= set("0123456789"):
            return "--code-as number needs an --alphabet of single digits"
        if (separator := _SEPARATORS.get(self.form)) and any(separator in name for name in names):
            return f"--code-as {self.form} needs an --alphabet whose names hold no {separator!r}"
        return None

    def is_start_of(self, names: Names) -> bool:
        return tuple(names[: len(self.names)]) == tuple(self.names)

    def spell(self, code: Any) -> Any:
        """A code as the target takes it. Where numbers only shift, an invalid code stays so."""
        names = self.names
        if isinstance(names, range) and self.form == "list":
            return _shifted(code, names.start)
        if not isinstance(code, list) or not all(
            type(symbol) is int and 0 <= symbol < len(names) for symbol in code
        ):
            raise Unspellable
        spelled = [names[symbol] for symbol in code]
        if self.form == "list":
            return spelled
        text = _SEPARATORS[self.form].join(map(str, spelled))
        if self.form == "number" and not text:
            raise Unspellable
        return int(text) if self.form == "number" else text

    def read(self, code: Any) -> Any:
        """The inverse of `spell`."""
        if isinstance(self.names, range) and self.form == "list":
            return _shifted(code, -self.names.start)
        if self.form == "number" and type(code) is int:
            code = str(code)
        elif isinstance(code, str) and (separator := _SEPARATORS.get(self.form)):
            code = [name.strip() for name in code.split(separator) if name.strip()]
        symbols = {str(name): symbol for symbol, name in enumerate(self.names)}
        if not isinstance(code, list | str) or not all(str(name) in symbols for name in code):
            raise Unspellable(f"a code is not written in the alphabet {self.text}")
        return [symbols[str(name)] for name in code]

    def show(self, code: Sequence[int]) -> str:
        """A valid code on one line, for people."""
        separator = "" if fits_string(self.names) else " "
        return separator.join(str(self.names[symbol]) for symbol in code)


def _shifted(code: Any, offset: int) -> Any:
    if not isinstance(code, list):
        return code
    return [symbol + offset if type(symbol) is int else symbol for symbol in code]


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


def parse_code_form(text: str) -> CodeForm:
    forms: tuple[CodeForm, ...] = get_args(CodeForm)
    for form in forms:
        if form == text:
            return form
    raise UsageError(f"--code-as takes {', '.join(forms[:-1])} or {forms[-1]}, not {text!r}")


def fits_string(names: Names) -> bool:
    return all(len(str(name)) == 1 for name in names)
