"""Reads the codes of a user's file, and numbers their symbols."""

import json
import re
import string
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from pegcheck._config.records import MAX_SYMBOLS
from pegcheck._core.text import clip
from pegcheck._files.text import is_unicode
from pegcheck._notation.alphabet import Alphabet, Names, fits_string
from pegcheck._notation.written_codes import folded, has_separators, split_code, usual_symbols

MAX_LENGTH = 128
_MOST_REMEMBERED = 2**16
_LONGEST_TEXT = 4096
_WITH_EXPONENT = re.compile(r"([1-9])[.,]([0-9]+)[Ee]\+([0-9]{1,2})")
_WITH_THOUSANDS = re.compile(r"[0-9]{1,3}([,.'\u2019\s][0-9]{3})+")

_encode = msgspec.json.Encoder().encode


class NotACode(ValueError):
    """The message follows the words "the secret" or "the guess"."""


class Remembered(dict[Hashable, bytes]):
    """Codes by their text, faster than with `lru_cache`. One that cannot be read is empty."""

    def __init__(self, read: Callable[[Any], bytes]) -> None:
        self._read = read

    def __missing__(self, text: Hashable) -> bytes:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        with suppress(ValueError):
            return self.setdefault(text, self._read(text))
        return b""


class CodeReader:
    """Without a stated alphabet, it takes the symbols of `sample` and any that come later."""

    def __init__(self, stated: Names | None, sample: Iterable[Any], keeps_case: bool = False):
        self.is_stated = stated is not None
        self.names = [str(name) for name in stated or ()]
        if stated:
            keeps_case = len(set(map(folded, self.names))) < len(self.names)
        self._key: Callable[[str], str] = str if keeps_case else folded
        if stated is None:
            sample = list(sample)
            self._are_words = _are_words(sample)
            self.names = _usual_names(self._spellings(sample))
        else:
            self._are_words = not fits_string(stated)
        self._numbers = {self._key(name): number for number, name in enumerate(self.names)}
        self._remembered = Remembered(self._read_known)

    @property
    def are_letters(self) -> bool:
        """Whether the symbols are a whole alphabet, so that the codes are words."""
        return {name.lower() for name in self.names} >= set(string.ascii_lowercase)

    @property
    def text(self) -> str:
        """As `--alphabet` takes it."""
        names = self.names
        if all(map(str.isdecimal, names)):
            numbers = range(int(names[0]), int(names[0]) + len(names))
            if names == list(map(str, numbers)):
                return Alphabet(numbers).text
        return Alphabet(tuple(names)).text

    def read(self, cell: Any) -> bytes:
        return bytes(map(self._number, self._symbols(cell)))

    def read_all(self, cells: list[Any]) -> list[bytes]:
        """A code with a new symbol is empty, since its row may be no record. `read` learns it."""
        return list(map(self._remembered.__getitem__, keys_of(cells)))

    def _read_known(self, key: Hashable) -> bytes:
        symbols = self._symbols(json.loads(key) if isinstance(key, bytes) else key)
        return bytes(self._numbers.get(self._key(symbol), -1) for symbol in symbols)

    def _symbols(self, cell: Any) -> list[str]:
        """Where symbols are words, a cell without separators is a code of one symbol."""
        symbols = symbols_of(cell)
        is_one_word = self._are_words and isinstance(cell, str) and not has_separators(cell)
        if is_one_word and not (self.is_stated and self._key(cell.strip()) not in self._numbers):
            return [cell.strip()]
        return symbols

    def _number(self, symbol: str) -> int:
        key = self._key(symbol)
        if key not in self._numbers:
            if self.is_stated:
                raise NotACode(f"holds {symbol!r}, which --alphabet {self.text} does not")
            if len(self.names) == MAX_SYMBOLS:
                raise NotACode(f"takes the file past {MAX_SYMBOLS} different symbols")
            self._numbers[key] = len(self.names)
            self.names.append(symbol)
        return self._numbers[key]

    def _spellings(self, sample: Iterable[Any]) -> list[str]:
        spellings: dict[str, str] = {}
        for cell in sample:
            with suppress(NotACode):
                for symbol in self._symbols(cell):
                    key = self._key(symbol)
                    spellings.setdefault(key, key if key.isdecimal() else symbol)
        return list(spellings.values())[:MAX_SYMBOLS]


def _are_words(sample: list[Any]) -> bool:
    separated = [cell for cell in sample if isinstance(cell, str) and has_separators(cell)]
    longer = (len(symbol) > 1 for cell in separated for symbol in split_code(cell))
    return 2 * len(separated) > len(sample) and any(longer)


def _usual_names(used: list[str]) -> list[str]:
    if used and all(name.isascii() and name.isdecimal() and len(name) <= 3 for name in used):
        numbers = range(min(1, *map(int, used)), max(map(int, used)) + 1)
        if len(numbers) <= MAX_SYMBOLS:
            return list(map(str, numbers))
    letters = set("".join(used).lower())
    are_letters = len(letters) == len(used) and letters <= set(string.ascii_lowercase)
    if used and are_letters and len(usual_symbols(used)) == len(string.ascii_lowercase):
        return list(string.ascii_uppercase if "".join(used).isupper() else string.ascii_lowercase)
    return sorted(used, key=folded)


def symbols_of(cell: Any) -> list[str]:
    if isinstance(cell, list) and set(map(type, cell)) in ({int}, {str}) and "" not in cell:
        symbols = [str(symbol).strip() for symbol in cell]
    elif (type(cell) is int and cell >= 0) or (type(cell) is str and len(cell) <= _LONGEST_TEXT):
        symbols = split_code(_without_spreadsheet_marks(str(cell)))
    else:
        raise NotACode("is not a code")
    if not is_unicode("".join(symbols)):
        raise NotACode("is not UTF-8; save the file as UTF-8")
    if not 0 < len(symbols) <= MAX_LENGTH:
        raise NotACode(f"has {len(symbols)} symbols, and a code has 1 to {MAX_LENGTH}")
    return symbols


def length_of(cell: Any) -> int:
    """The number of symbols, or 0 if the cell is no code."""
    with suppress(NotACode):
        return len(symbols_of(cell))
    return 0


def _without_spreadsheet_marks(text: str) -> str:
    """A number may come as `'0123` or `="0123"`, which keep its zeros, or be formatted."""
    digits = re.sub(r"\.00?$", "", text.strip()).lstrip("'=").strip('"')
    if (found := _WITH_EXPONENT.fullmatch(digits)) and len(found[2]) == int(found[3]):
        return found[1] + found[2]  # With fewer digits, the code has been rounded.
    if _WITH_THOUSANDS.fullmatch(digits):
        return re.sub(r"\D", "", digits)
    return digits if digits.isdecimal() else text


def keys_of(cells: list[Any]) -> Sequence[Hashable]:
    """The cells if all are text or whole numbers; or else their JSON, since 1 == True."""
    if set(map(type, cells)) <= {str, int, type(None)}:
        return cells
    try:
        return list(map(_encode, cells))
    except (ValueError, RecursionError):  # Half of a surrogate pair.
        return [json.dumps(cell).encode() for cell in cells]


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def written(cell: Any) -> str:
    """A cell as the file has it."""
    if cell is None:
        return ""
    return cell.strip() if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)


def quoted(cell: Any) -> str:
    return repr(clip(cell.strip(), 60)) if isinstance(cell, str) else clip(json.dumps(cell), 60)
