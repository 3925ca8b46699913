"""Splits a code as people write it into symbols, and says which spellings are one symbol."""

import re
import string
import unicodedata
from collections.abc import Iterable, Sequence

_CLASSIC_SYMBOLS = 6
_COLOR_INITIALS = set("bcgkmoprvwy")


def has_separators(text: str) -> bool:
    """Whether the symbols of a code are words, as in `1,10`, `[10]` or `red-blue`."""
    text = text.strip()
    return text != text.strip("[]()") or bool(re.search(r"[\s,;]|^\w+(-\w+)+$", text))


def split_code(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text.strip())
    if not has_separators(text):
        return _characters(text)
    if re.fullmatch(r"\w+(-\w+)+", text):
        return text.split("-")
    word = "[^,;]+" if re.search("[,;]", text) else r"""'[^']*'|"[^"]*"|\S+"""
    words = re.findall(word, text.strip("[]()"))
    return [word.strip().strip("'\"") for word in words if word.strip()]


def folded(symbol: str) -> str:
    """The spelling by which symbols are compared: without case, width or leading zeros."""
    symbol = unicodedata.normalize("NFKC", symbol.casefold().replace("\ufe0f", ""))
    return symbol.lstrip("0") or "0" if symbol.isdecimal() else symbol


def usual_symbols(used: Sequence[str], count: int | None = None) -> Sequence[str]:
    """The smallest usual set of symbols that holds those in use, or the one of `count` symbols."""
    if all(symbol.isascii() and symbol.isdecimal() and len(symbol) <= 3 for symbol in used):
        first, last = int("0" not in used), max(map(int, used))
        return [str(first + n) for n in range(count or max(_CLASSIC_SYMBOLS, last + 1 - first))]
    letters, alphabet = {symbol.lower() for symbol in used}, string.ascii_lowercase
    if letters <= set(alphabet[: count or 8]):
        return alphabet[: count or max(_CLASSIC_SYMBOLS, alphabet.index(max(letters)) + 1)]
    if letters <= set(alphabet) and not count and not are_color_initials(letters):
        return alphabet
    size = count or max(_CLASSIC_SYMBOLS, len(used))
    others = (f"other{n}" for n in range(1, size + 1) if f"other{n}" not in letters)
    return [*used, *others][:size]


def are_color_initials(letters: Iterable[str]) -> bool:
    return {letter.lower() for letter in letters} <= _COLOR_INITIALS


def _characters(text: str) -> list[str]:
    """A letter with its accents, or an emoji of several code points, is one written character."""
    if text.isascii():
        return list(text)
    import regex

    return regex.findall(r"\X", text)
