"""JSON as the contracts read it, within limits of size and nesting."""

import json
import re
from typing import Any, NoReturn

import msgspec

MAX_BYTES = 2**20
MAX_DEPTH = 64
SPACE = " \t\r\n"


class NotJson(ValueError):
    """Text that is not JSON, or is past a limit."""


def number(text: str) -> int | float:
    """A number with no fraction is an integer, however it is written."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) <= 2**53 else value


def _refuse(constant: str) -> NoReturn:
    raise NotJson(f"{constant} is not JSON")


_decoder = json.JSONDecoder(parse_float=number, parse_constant=_refuse)
_compact = json.JSONEncoder(separators=(",", ":")).encode
_WORDS = re.compile(rb'(?:"[A-Za-z]*"|[{}:]|true|false)*')


def decode(data: bytes) -> Any:
    """Read a reply or an input."""
    if len(data) > MAX_BYTES:
        raise NotJson("it is longer than 1 MiB")
    try:
        return decode_text(data.decode(errors="replace").removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise NotJson(syntax_problem(error)) from None


def decode_text(text: str, depth: int = MAX_DEPTH) -> Any:
    """Read one whole document. Bad syntax raises `JSONDecodeError`, which has the line."""
    value, end = decode_at(text, len(text) - len(text.lstrip(SPACE)), depth)
    if rest := text[end:].lstrip(SPACE):
        raise json.JSONDecodeError("More text follows the value", text, len(text) - len(rest))
    return value


def decode_at(text: str, start: int, depth: int = MAX_DEPTH) -> tuple[Any, int]:
    """Read the value at `start`, and say where it ends."""
    try:
        value, end = _decoder.raw_decode(text, start)
        if text.count("[", start, end) + text.count("{", start, end) <= depth:
            return value, end
        if not _deeper(value, depth):
            return value, end
    except RecursionError:
        pass
    except (json.JSONDecodeError, NotJson):
        raise
    except ValueError:
        raise NotJson("it holds a number with thousands of digits") from None
    raise NotJson(f"it is nested more than {depth} levels deep")


def syntax_problem(error: json.JSONDecodeError) -> str:
    return f"it is not JSON ({error.msg.removesuffix(' at')})"


def _deeper(value: Any, depth: int) -> bool:
    level = [value]
    for _ in range(depth):
        members = (v.values() if isinstance(v, dict) else v for v in level)
        level = [item for items in members for item in items if isinstance(item, dict | list)]
    return bool(level)


def encode(value: Any) -> bytes:
    """One line of ASCII, as `json` writes it. A case's id is a hash of these bytes."""
    # msgspec is much quicker, and writes the same if there are only integers and plain words.
    try:
        line = msgspec.json.encode(value)
        if _WORDS.fullmatch(line.translate(None, b"0123456789[],-")):
            return line
    except (TypeError, ValueError):  # Such as half of a surrogate pair.
        pass
    text = _compact(value)
    if "Infinity" in text:
        text = _spell_infinity(text)
    return text.encode()


def pretty(value: Any) -> str:
    return _spell_infinity(json.dumps(value, indent=2)) + "\n"


def _spell_infinity(text: str) -> str:
    """Write back as a number the 1e999 that was read as infinity, leaving strings alone."""
    return re.sub(r'("[^"\\]*(?:\\.[^"\\]*)*")|Infinity', lambda found: found[1] or "1e999", text)
