"""The board that a Python file names."""

import ast
from collections.abc import Iterator

from pegcheck._languages.analysis.boards import Constant, Symbols, board_from
from pegcheck._languages.analysis.candidate import Board
from pegcheck._languages.python.nodes import assignments, name_of, tree_of


def board(source: str) -> Board:
    nodes = list(ast.walk(tree_of(source)))
    drawn = [
        range(low, high + (name_of(node.func) == "randint"))
        for node in nodes
        if isinstance(node, ast.Call) and name_of(node.func) in ("randint", "randrange")
        for low, high in _bounds(node)
    ]
    return board_from((found for node in nodes for found in _constants(node)), drawn)


def _constants(node: ast.AST) -> Iterator[Constant]:
    named = [(name_of(target), value) for target, value in assignments(node)]
    if isinstance(node, ast.arguments):
        names = [argument.arg for argument in (*node.posonlyargs, *node.args)]
        named += zip(names[::-1], node.defaults[::-1], strict=False)
    for name, value in named:
        if (literal := _literal(value)) is not None:
            yield name, literal


def _literal(node: ast.expr) -> int | Symbols | None:
    match node:
        case ast.Constant(int() | str() as value):
            return value
        case ast.List(items) | ast.Tuple(items) | ast.Set(items) | ast.Dict(items):
            values = [item.value for item in items if isinstance(item, ast.Constant)]
            symbols = [value for value in values if isinstance(value, str | int)]
            return symbols if len(symbols) == len(items) else None
        case ast.Call(ast.Name("list" | "tuple" | "set"), [inner]):
            return _literal(inner)
        case ast.Call(ast.Name("range")):
            return next((range(low, high) for low, high in _bounds(node)), None)
        case ast.Call(ast.Attribute(ast.Constant(str() as text), "split"), []):
            return text.split()
    return None


def _bounds(call: ast.Call) -> list[tuple[int, int]]:
    match call.args:
        case [ast.Constant(int() as high)] if high < 1000:
            return [(0, high)]
        case [ast.Constant(int() as low), ast.Constant(int() as high)] if high < 1000:
            return [(low, high)]
    return []
