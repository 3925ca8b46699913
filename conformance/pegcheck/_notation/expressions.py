"""The JMESPath expressions of `--request` and `--response`, and the functions that we add."""

import json
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from pegcheck._core.errors import UsageError
from pegcheck._notation.cells import cells
from pegcheck._notation.colors import colors, without_colors

_MOST_DIGITS = 1000
_MOST_TILES = 100


class Inapplicable(UsageError):
    """An expression does not suit one document."""


def search(option: str, expression: str, value: Any) -> Any:
    try:
        return compiled(option, expression).search(value, _options())
    except re.error as problem:
        raise UsageError(f"--{option} holds a wrong regular expression: {problem}") from None
    except (ValueError, TypeError, ArithmeticError, RecursionError) as problem:
        from jmespath.exceptions import ArityError, UnknownFunctionError

        is_mistyped = isinstance(problem, ArityError | UnknownFunctionError)
        kind = UsageError if is_mistyped else Inapplicable
        raise kind(f"--{option} cannot be applied: {problem}") from None


@lru_cache(maxsize=1024)
def compiled(option: str, expression: str) -> Any:
    import jmespath

    try:
        return jmespath.compile(expression)
    except (ValueError, RecursionError) as problem:
        raise UsageError(f"--{option} is not a JMESPath expression: {problem}") from None


def members_named(option: str, expression: str) -> Iterator[str]:
    """The names of the members that an expression uses, from left to right."""
    return (node["value"] for node in _nodes(option, expression) if node["type"] == "field")


def _nodes(option: str, expression: str) -> Iterator[dict[str, Any]]:
    waiting = [compiled(option, expression).parsed]
    while waiting:
        yield (node := waiting.pop())
        waiting += [child for child in reversed(node["children"]) if isinstance(child, dict)]


def names_member(response: str | None, name: str) -> bool:
    return response is not None and name in members_named("response", response)


def reads_colors(response: str | None) -> bool:
    nodes = _nodes("response", response) if response else ()
    return any(
        node["type"] == "function_expression" and node["value"] == "colors" for node in nodes
    )


def picks_member(response: str | None) -> bool:
    """Whether an expression keeps one part of a reply, and drops the rest."""
    picking = ("field", "subexpression", "index_expression")
    return response is not None and compiled("response", response).parsed["type"] in picking


def member_path(path: str | None, container: Any, key: str) -> str:
    """The expression for a member of the list or object that stands at `path`."""
    if isinstance(container, list):
        return f"{path or ''}[{key}]"
    name = key if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", key) else json.dumps(key)
    return f"{path}.{name}" if path else name


def parts_of(value: Any, path: str = "", depth: int = 4) -> Iterator[tuple[str, Any]]:
    """The first members at any depth, each with its path. A list's last may end a history."""
    yield path, value
    keys: list[Any] = list(value)[:16] if isinstance(value, dict) else []
    if isinstance(value, list) and value:
        keys = [-1, *range(len(value))[:6]]
    for key in keys if depth else ():
        yield from parts_of(value[key], member_path(path, value, key), depth - 1)


def literal(value: Any) -> str:
    return "`" + json.dumps(value, ensure_ascii=False).replace("`", "\\`") + "`"


def joined(value: Any) -> str:
    """A text, or the items of a list as one text."""
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _with_pegs(value: Any) -> str:
    """As `joined`, but an item that is only the code of a colour, or null, is given a peg."""
    if not isinstance(value, list) or any(without_colors(str(item or "")) for item in value):
        return joined(value)
    return joined([f"{item or ''}#\x1b[0m" for item in value])


def find_all(value: Any, pattern: str) -> list[str]:
    """The first group of each match, or the whole match if there is no group."""
    matches = re.finditer(pattern, without_colors(joined(value)))
    return [match[1 if match.re.groups else 0] or "" for match in matches]


def tiles(value: Any, count: Any) -> list[dict[str, str]] | None:
    """The colour and the text of each tile, in the last row of `count` letters or digits."""
    from pegcheck._notation.screen_text import MAX_TEXT, ScreenText
    from pegcheck._notation.tiles import likeliest, rows_of_any_guess

    if type(count) is not int or not 1 < count <= _MOST_TILES:
        raise ValueError(f"tiles() takes a count from 2 to {_MOST_TILES}")
    text = joined(value)[-MAX_TEXT:]
    rows = rows_of_any_guess(ScreenText.of_text(text), count)
    row = likeliest(rows, "color" if "\x1b" in text else "text")
    return [tile._asdict() for tile in row.tiles] if row else None


def digits(number: Any, base: Any, count: Any) -> list[int]:
    """The first digit takes all that is left over, so that no two numbers read alike."""
    if not all(type(each) is int for each in (number, base, count)) or number < 0:
        raise ValueError("digits() takes whole numbers from 0")
    if base < 2 or not 0 < count <= _MOST_DIGITS:
        raise ValueError(f"digits() takes a base from 2, and a count from 1 to {_MOST_DIGITS}")
    found: list[int] = []
    for _ in range(count - 1):
        number, digit = divmod(number, base)
        found.append(digit)
    return [number, *reversed(found)]


@cache
def _options() -> Any:
    from jmespath import Options, functions

    signature: Any = functions.signature
    text: Any = {"types": ["string", "array"]}
    string: Any = {"types": ["string"]}
    number: Any = {"types": ["number"]}

    class Functions(functions.Functions):
        _func_find = signature(text, string)(lambda _, *given: ["", *find_all(*given)][-1])
        _func_find_all = signature(text, string)(lambda _, *given: find_all(*given))
        _func_tiles = signature(text, number)(lambda _, *given: tiles(*given))
        _func_cells = signature({"types": []}, number)(lambda _, *given: cells(*given))
        _func_digits = signature(number, number, number)(lambda _, *given: digits(*given))
        _func_colors = signature(text | {"variadic": True})(
            lambda _, value, *only: colors(_with_pegs(value), "".join(only))
        )

    return Options(custom_functions=Functions())
