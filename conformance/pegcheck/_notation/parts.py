"""Takes a reply apart: into members that may be counts, or tokens that may be pegs."""

import json
import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from pegcheck._notation.colors import without_colors

NUMBER = re.compile("[0-9]{1,9}")
# What may stand between a number and its label: a few words of the same clause.
_GAP = r"(?:(?!\band\b)[^0-9\n,;.|]){0,60}?"
_NOT_AFTER_LETTER, _NOT_BEFORE_LETTER = r"(?<![^\W\d_])", r"(?![^\W\d_])"
_LEADING_LABEL = re.compile(r"^[A-Za-z ]{3,}: ?(?=[^:]*$)")  # As in "Hint: XXO".
_WORD = re.compile(r"""[^\s,'"\[\]]+""")


class Unreadable(ValueError):
    """A reply is not of the stated form."""


def members(value: Any) -> dict[str, Any]:
    """The parts of a reply by name or index. Those of a text such as 1A2B are its numbers."""
    if isinstance(value, str):
        value = [int(digits) for digits in NUMBER.findall(without_colors(value))]
    if isinstance(value, list):
        return {str(index): item for index, item in enumerate(value)}
    return value if isinstance(value, dict) else {}


def member(value: Any, name: str) -> Any:
    if "#" in name and isinstance(value, str):
        found = labelled_number(value, name)
        return int(found[1]) if found else 0
    parts = members(value)
    if name in parts:
        return parts[name]
    if not isinstance(value, dict):
        raise Unreadable(f"the result has no member {name!r}")
    if name in ("0", "1") and len(value) == 2 and not any(map(str.isdecimal, value)):
        return list(value.values())[int(name)]  # A named tuple, read by index.
    if not all(type(part) is int for part in value.values()):
        raise Unreadable(f"the result has no member {name!r}")
    return 0  # A tally leaves out what it never counted.


def labelled_number(text: str, label: str) -> re.Match[str] | None:
    """The last match of a label such as `# black`. Its first group is the number."""
    return [None, *_label_pattern(label).finditer(without_colors(text))][-1]


@lru_cache(maxsize=1024)
def _label_pattern(label: str) -> re.Pattern[str]:
    pattern = ""
    for piece in re.findall(r"#|\s+|[^#\s]+", label):
        if piece == "#":
            pattern += "(?<![0-9])([0-9]{1,9})"
        elif piece.isspace():
            pattern += _GAP
        else:  # A longer word may go on, as a plural does.
            pattern += _NOT_AFTER_LETTER if piece[0].isalpha() else ""
            pattern += re.escape(piece)
            pattern += _NOT_BEFORE_LETTER if len(piece) < 3 else ""
    return re.compile(pattern, re.IGNORECASE)


def tokens(value: Any, words: Collection[str] = ()) -> list[str]:
    """The pegs or marks of a list, or of a text: its characters, or its words if those are long."""
    if isinstance(value, list):
        found = list(map(_token, value))
        return [token if token in words else without_colors(token) for token in found]
    if not isinstance(value, str):
        raise Unreadable("the result is neither a list nor a string")
    text = _LEADING_LABEL.sub("", without_colors(value))
    if any(len(word) > 1 for word in words):
        return _WORD.findall(text)
    return [char for char in text if char in words or char not in ", \n\ufe0f"]


def _token(item: Any) -> str:
    if isinstance(item, str):
        return item.strip() or item
    return str(item) if type(item) is int else json.dumps(item)
