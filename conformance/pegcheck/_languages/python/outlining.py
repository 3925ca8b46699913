"""What may be a scorer in a Python file."""

import ast
from collections.abc import Iterator
from pathlib import Path

from pegcheck._languages.analysis import words
from pegcheck._languages.analysis.candidate import PLAINLY_A_SCORER, Candidate
from pegcheck._languages.analysis.entries import Syntax
from pegcheck._languages.analysis.listing import candidates_of
from pegcheck._languages.analysis.outline import (
    THIS,
    Change,
    Class,
    Function,
    Outline,
    Parameter,
    Reference,
)
from pegcheck._languages.python.flows import flow_of
from pegcheck._languages.python.nodes import (
    assignments,
    error_line,
    mangled,
    name_of,
    reference_of,
    tree_of,
)

_Definition = ast.FunctionDef | ast.AsyncFunctionDef
_TAKE_SEQUENCES = {"zip", "list", "tuple", "set", "sorted", "enumerate", "len", "str", "Counter"}
_TAKE_SEQUENCES |= {"copy", "deepcopy", "array", "asarray", "map"}
_SEQUENCE_METHODS = {"copy", "count", "index", "find", "split", "upper", "lower", "remove"}
_APPENDS = {"append", "extend", "insert"}


def _record(members: dict[str, str]) -> str:
    if all(step.startswith("[") for step in members):
        return "{" + ", ".join(f"{step[1:-1]}: {value}" for step, value in members.items()) + "}"
    named = ", ".join(f"{step[1:]}={value}" for step, value in members.items() if step[0] == ".")
    return f'__import__("types").SimpleNamespace({named})'


_SYNTAX = Syntax(
    new="{}({})",
    bare="object.__new__({})",
    local="{} = {}",
    length="len(secret)",
    copy="{}[:]",
    symbols="sorted({*secret, *guess})",
    each_peg="[{} for i, peg in enumerate(guess)]",
    of_objects="[{} for peg in {}]",
    named="{}={}",
    left_out="",
    record=_record,
)


def candidates(path: Path, source: str) -> list[Candidate]:
    tree, lines, outline = tree_of(source), source.split("\n"), Outline()
    for node in _top_level(tree):
        if isinstance(node, _Definition):
            outline.functions.append(_function(node, lines, ""))
        elif isinstance(node, ast.ClassDef):
            methods = [each for each in node.body if isinstance(each, _Definition)]
            outline.classes[node.name] = _class(node, outline)
            outline.functions += [
                _function(each, lines, node.name) for each in methods if each.name != "__init__"
            ]
        elif isinstance(node, ast.Import | ast.ImportFrom):
            outline.constants |= {alias.asname or alias.name for alias in node.names}
        for target, value in assignments(node):
            calls = [each.func for each in ast.walk(value) if isinstance(each, ast.Call)]
            is_unset = isinstance(value, ast.Constant) and not value.value
            if not is_unset and set(map(name_of, calls)) <= {
                "len"
            }:  # Any other call may ask a player.
                outline.constants.add(name_of(target))
    found = candidates_of(path, outline, _SYNTAX)
    if (
        not any(each.plainly_scorer for each in found)
        and words.promise(path, source) > 1
        and error_line(source)
    ):
        # The error may be in the scorer. Loading this candidate tells the user where it is.
        found.append(Candidate(path, "score", "score", PLAINLY_A_SCORER))
    return found


def _top_level(node: ast.AST) -> Iterator[ast.stmt]:
    """The statements that loading runs. Those under `if __name__ == ...` it does not."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Try | ast.With):
            yield from _top_level(child)
        elif isinstance(child, ast.stmt):
            yield child


def _function(node: _Definition, lines: list[str], owner: str) -> Function:
    decorators = set(map(name_of, node.decorator_list))
    parameters = _parameters(node)
    own = (
        parameters.pop(0).name if owner and parameters and "staticmethod" not in decorators else ""
    )
    function = Function(
        mangled(node.name, owner),
        node.lineno,
        parameters,
        "\n".join(lines[node.body[0].lineno - 1 : node.end_lineno]),
        owner,
        needs_instance=bool(own) and "classmethod" not in decorators,
        is_property="property" in decorators,
    )
    nodes = [each for statement in node.body for each in ast.walk(statement)]
    function.flow = flow_of(nodes, own, owner)
    declared = {name for each in nodes if isinstance(each, ast.Global) for name in each.names}
    local = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    local |= {each.arg for each in nodes if isinstance(each, ast.arg)}
    local -= declared | {parameter.name for parameter in parameters}
    # Neither the `a` of `a.b` nor the `f` of `f()` is a value that it reads.
    parts = {
        id(n.value)
        for n in nodes
        if isinstance(n, ast.Attribute | ast.Subscript) and reference_of(n, own, owner)
    }
    parts |= {id(each.func) for each in nodes if isinstance(each, ast.Call)}

    def outer(expression: ast.AST) -> list[Reference]:
        reference = reference_of(expression, own, owner)
        return [reference] if reference and reference[0] not in local else []

    for each in nodes:
        if isinstance(getattr(each, "ctx", None), ast.Load) and id(each) not in parts:
            function.reads += outer(each)
        if (
            isinstance(each, ast.Return)
            and each.value
            and not _is_constant(each.value, None, True, False)
        ):
            function.results += 1
        if isinstance(each, ast.Call):
            function.calls.add(mangled(name_of(each.func), owner))
        for reference in (found for used in _sequences(each) for found in outer(used)):
            function.reads.append(reference)
            function.sequences.add(reference)
        if isinstance(each, ast.Attribute) and isinstance(each.value, ast.Subscript):
            for reference in outer(each.value.value) if id(each) not in parts else ():
                function.peg_members.setdefault(reference, f".{each.attr}")
        for target, change in _changes(each):
            for reference in outer(target):
                if function.changes.get(reference) != "assign":
                    function.changes[reference] = change
    return function


def _is_constant(node: ast.AST, *values: object) -> bool:
    return isinstance(node, ast.Constant) and any(node.value is value for value in values)


def _parameters(node: _Definition) -> list[Parameter]:
    names = [argument.arg for argument in (*node.args.posonlyargs, *node.args.args)]
    needed = len(names) - len(node.args.defaults)
    return [Parameter(name, index >= needed) for index, name in enumerate(names)]


def _sequences(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Subscript(value, index) if not isinstance(getattr(index, "value", 0), str):
            return [value]
        case ast.For(iter=value) | ast.comprehension(iter=value) | ast.Starred(value):
            return [value]
        case ast.Compare(_, [ast.In() | ast.NotIn()], values):
            return values
        case ast.Call(function, [_, *_] as arguments) if name_of(function) in _TAKE_SEQUENCES:
            return arguments
        case ast.Call(ast.Attribute(value, method)) if method in _SEQUENCE_METHODS:
            return [value]
    return []


def _changes(node: ast.AST) -> Iterator[tuple[ast.expr, Change]]:
    match node:
        case ast.Call(ast.Attribute(target, method)) if method in _APPENDS:
            yield target, "append"
        case ast.AugAssign(target, _, ast.Constant(int())):
            yield target, "count"
    for target, _ in assignments(node):
        if isinstance(target, ast.Subscript) and not isinstance(
            getattr(target.slice, "value", 0), str
        ):
            yield target.value, "item"
        else:
            yield target, "assign"


def _class(node: ast.ClassDef, outline: Outline) -> Class:
    constructors = [n for n in node.body if isinstance(n, _Definition) and n.name == "__init__"]
    if not constructors:
        fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        if not node.decorator_list or not fields:
            return next(filter(None, map(outline.classes.get, map(name_of, node.bases))), Class())
        parameters = [Parameter(name_of(each.target), each.value is not None) for each in fields]
        return Class(parameters, {(THIS, f".{each.name}"): each.name for each in parameters})
    own, *parameters = _parameters(constructors[0]) or [Parameter("self")]
    found = Class(parameters)
    for target, value in (pair for each in ast.walk(constructors[0]) for pair in assignments(each)):
        if (place := reference_of(target, own.name, node.name)) and place[0] == THIS:
            used = [each.id for each in ast.walk(value) if isinstance(each, ast.Name)]
            sources = [each.name for each in parameters if each.name in used]
            if sources and _passes_on(value, sources[0]):
                found.from_parameter[place] = sources[0]
            elif not used and len(text := ast.unparse(value)) < 200:
                found.literals[place] = text
    return found


def _passes_on(value: ast.expr, parameter: str) -> bool:
    """Whether a value is the parameter, a copy of it, or it unless it is left out."""
    while True:
        match value:
            case ast.BoolOp(_, [value, *_]) | ast.Subscript(value, ast.Slice()):
                pass
            case ast.IfExp(_, first, second):
                value = first if parameter in map(name_of, ast.walk(first)) else second
            case ast.Call(ast.Attribute(value), []):
                pass
            case ast.Call(function, [value]) if name_of(function) in _TAKE_SEQUENCES - {"len"}:
                pass
            case _:
                return name_of(value) == parameter
