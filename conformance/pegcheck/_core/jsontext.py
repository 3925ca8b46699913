"""JSON as the contracts read it, within limits of size and nesting."""

import json
import re
from typing import Any, NoReturn

import msgspec

MAX_BYTES = 2**20
MAX_DEPTH = 64


class NotJson(ValueError):
    """Text that is not JSON, or is past a limit."""


class DoubledMember(NotJson):
    """An object gives one name two values. Parsers differ in which of them they keep."""


def number(text: str) -> int | float:
    """A number with no fraction is an integer, however it is written."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) <= 2**53 else value


def _refuse(constant: str) -> NoReturn:
    raise NotJson(f"{constant} is not JSON")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    for name, value in pairs if len(members) < len(pairs) else ():
        if value != members[name]:
            raise DoubledMember(f"it gives the member {name[:60]!r} two different values")
    return members


_decoder = json.JSONDecoder(parse_float=number, parse_constant=_refuse, object_pairs_hook=_object)
_lenient = json.JSONDecoder(parse_float=number, parse_constant=_refuse)
_compact = json.JSONEncoder(separators=(",", ":")).encode
_WORDS = re.compile(rb'(?:"[ !#-Z^-~]*"|[{}:]|true|false)*')


def decode(data: bytes, last_wins: bool = False) -> Any:
    """Read a reply, or with `last_wins` an input, which may give a member two values."""
    if len(data) > MAX_BYTES:
        raise NotJson("it is longer than 1 MiB")
    try:
        return decode_text(data.decode(errors="replace").removeprefix("\ufeff"), last_wins)
    except json.JSONDecodeError as error:
        raise NotJson(syntax_problem(error)) from None


def decode_text(text: str, last_wins: bool = False, depth: int = MAX_DEPTH) -> Any:
    """Read one whole document. Bad syntax raises `JSONDecodeError`, which has the line."""
    try:
        value = (_lenient if last_wins else _decoder).decode(text)
        if text.count("[") + text.count("{") <= depth or not _deeper(value, depth):
            return value
    except RecursionError:
        pass
    except (json.JSONDecodeError, NotJson):
        raise
    except ValueError:
        raise NotJson("it holds a number with thousands of digits") from None
    raise NotJson(f"it is nested more than {depth} levels deep")


def syntax_problem(error: json.JSONDecodeError) -> str:
    problem = error.msg.removesuffix(" at").replace("Extra data", "More text follows the value")
    return f"it is not JSON ({problem})"


def _deeper(value: Any, depth: int) -> bool:
    level = [value]
    for _ in range(depth):
        members = (v.values() if isinstance(v, dict) else v for v in level)
        level = [item for items in members for item in items if isinstance(item, dict | list)]
    return bool(level)


def encode(value: Any) -> bytes:
    """One line of ASCII, as `json` writes it. A case's id is a hash of these bytes."""
    # msgspec is much quicker, and writes the same if there are only integers and plain ASCII text.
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
