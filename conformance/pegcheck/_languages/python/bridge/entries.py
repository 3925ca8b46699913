"""From the text after the colon of --call to something that can be called."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

_CODES = ("secret", "guess")


def function_of(entry: str, scope: dict[str, Any]) -> Callable[..., Any]:
    """The function that `entry` names, or that its statements over secret and guess make."""
    tree = ast.parse(entry, "--call")
    *before, last = tree.body or [ast.Pass()]
    if not isinstance(last, ast.Expr):
        raise SyntaxError(f"{entry} must end in an expression")
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    is_name = re.fullmatch(r"[\w.]+", entry) or isinstance(last.value, ast.Lambda)
    if not before and (is_name or (used.isdisjoint(_CODES) and not entry.endswith(")"))):
        function: Callable[..., Any] = eval(entry, scope)
        if not callable(function):
            raise TypeError(f"{entry} is not a function")
        return function
    return _compiled(tree, _CODES, scope)


def define_nested(entry: str, scope: dict[str, Any]) -> None:
    """Makes a global of a nested function that the entry names, and of those beside it."""
    missing = set(re.findall(r"(?<![.\w])\w+", entry)).difference(scope, _CODES, dir(builtins))
    file = scope.get("__file__") or ""
    if not missing or not file.endswith(".py"):
        return
    for outer in ast.walk(ast.parse(Path(file).read_bytes())):
        body = outer.body if isinstance(outer, ast.FunctionDef) else []
        nested = [each for each in body if isinstance(each, ast.FunctionDef)]
        if missing.isdisjoint(each.name for each in nested):
            continue
        for statement in body:
            names = [node for node in ast.walk(statement) if isinstance(node, (ast.Name, ast.Call))]
            is_constant = isinstance(statement, ast.Assign) and len(names) == 1
            if is_constant or statement in nested:
                module = ast.fix_missing_locations(ast.Module([_Unnested().visit(statement)], []))
                exec(compile(module, file, "exec", dont_inherit=True), scope)


class _Unnested(ast.NodeTransformer):
    def visit_Nonlocal(self, node: ast.Nonlocal) -> ast.Global:
        return ast.Global(node.names)


def step_of(text: str, code: str, scope: dict[str, Any]) -> Callable[..., Any]:
    """The start of a game, or a guess in it, as a function of the code of that name."""
    return _compiled(ast.parse(text.strip(), "--call"), (code,), scope)


def _compiled(
    tree: ast.Module, codes: tuple[str, ...], scope: dict[str, Any]
) -> Callable[..., Any]:
    """A function of the codes that runs the statements, and returns the value of the last.

    What they assign is a global of the file, and so is a code that they do not mention.
    """
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    used = {name.id for name in names}
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    imported = [node for node in ast.walk(tree) if isinstance(node, ast.alias)]
    stored |= {(node.asname or node.name).split(".")[0] for node in imported}
    lines = [f"global {name}" for name in stored.difference(codes)]
    lines += [
        f"if {code} is not None: globals()[{code!r}] = {code}"
        for code in codes
        if (code in stored or code not in used) and not callable(scope.get(code))
    ]
    made: Any = ast.parse("\n ".join([f"def call({', '.join(codes)}):", *lines, "pass"]))
    body = made.body[0].body
    body += tree.body
    if isinstance(body[-1], ast.Expr):
        body[-1] = ast.copy_location(ast.Return(body[-1].value), body[-1])
    defined: dict[str, Callable[..., Any]] = {}
    exec(compile(made, "--call", "exec", dont_inherit=True), scope, defined)
    return defined["call"]
