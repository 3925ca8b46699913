"""The board that a JavaScript or TypeScript file names."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from pegcheck._languages.analysis.boards import Constant, Symbols, board_from
from pegcheck._languages.analysis.candidate import Board
from pegcheck._languages.analysis.syntax import descendants, field, text
from pegcheck._languages.javascript.parsing import parts, string_of

_NAMED_VALUES = {
    "variable_declarator": ("name", "value"),
    "public_field_definition": ("name", "value"),
    "assignment_expression": ("left", "right"),
    "required_parameter": ("pattern", "value"),
    "pair": ("key", "value"),
    "enum_declaration": ("name", "body"),
}
_DRAW = re.compile(r"(1\+)?Math\.floor\(\(?Math\.random\(\)\*(\d{1,2})\)?(\+1)?\)(\+1)?")


def board_in(tree: Node) -> Board:
    draws = _DRAW.findall("".join(text(tree).split()))
    drawn = [range(low := int(any((a, b, c))), low + int(count)) for a, count, b, c in draws]
    return board_from(_constants(tree), drawn)


def _constants(tree: Node) -> Iterator[Constant]:
    for node in descendants(tree):
        if node.type in _NAMED_VALUES:
            name, value = _NAMED_VALUES[node.type]
            if (literal := _literal(node.child_by_field_name(value))) is not None:
                yield field(node, name).rpartition(".")[2], literal


def _literal(node: Node | None) -> int | Symbols | None:
    while node and node.type in ("as_expression", "satisfies_expression"):
        node = parts(node)[0]
    if node is None or node.type not in ("array", "enum_body", "object"):
        return _symbol(node)
    items = parts(node)
    if node.type == "object":
        keys = [field(item, "key").strip("\"'") for item in items]
        return keys if all(key.islower() or key.isupper() for key in keys) else None  # No theme.
    if node.type == "enum_body":
        values = [item.child_by_field_name("value") for item in items]
        if not any(values):
            return range(len(items))
        symbols = list(map(_symbol, values))
    else:
        symbols = list(map(_symbol, items))
    return None if None in symbols else [symbol for symbol in symbols if symbol is not None]


def _symbol(node: Node | None) -> int | str | None:
    is_small = node and node.type == "number" and re.fullmatch("[0-9]{1,4}", text(node))
    return int(text(node)) if is_small else string_of(node)
