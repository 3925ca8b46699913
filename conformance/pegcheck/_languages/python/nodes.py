"""Small helpers over Python's syntax trees."""

import ast
import warnings
from collections.abc import Iterator

from pegcheck._languages.analysis.outline import THIS, Reference

_MOST_BAD_LINES = 50


def tree_of(source: str) -> ast.Module:
    """Lines that this Python cannot parse are left out. Loading the file will tell of them."""
    lines = source.split("\n")
    for _ in range(_MOST_BAD_LINES):
        try:
            return _parse("\n".join(lines))
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            if not (statement := lines[index].strip()):
                break
            lines[index] = "" if statement == "pass" else lines[index].replace(statement, "pass")
        except (ValueError, RecursionError, MemoryError):
            break
    return ast.Module([], [])


def error_line(source: str) -> int | None:
    try:
        _parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return getattr(error, "lineno", None) or 1
    return None


def _parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    match node:
        case ast.Assign([ast.Tuple(targets)], value):
            values = value.elts if isinstance(value, ast.Tuple) else [value] * len(targets)
            yield from zip(targets, values, strict=False)
        case ast.Assign(targets, value):
            yield from ((target, value) for target in targets)
        case ast.AnnAssign(target, _, ast.expr() as value):
            yield target, value


def reference_of(node: ast.AST, own: str, owner: str) -> Reference | None:
    """`own` is the name of the method's first parameter."""
    steps: list[str] = []
    while not isinstance(node, ast.Name):
        match node:
            case ast.Attribute(node, name):
                steps.append("." + mangled(name, owner))
            case ast.Subscript(node, ast.Constant(str() as key)) if key.isidentifier():
                steps.append(f'["{key}"]')
            case _:
                return None
    return (THIS if node.id == own else node.id, *reversed(steps))


def mangled(name: str, owner: str) -> str:
    is_private = owner and name.startswith("__") and not name.endswith("__")
    return f"_{owner.lstrip('_')}{name}" if is_private else name


def name_of(node: ast.AST) -> str:
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))
