"""How values move through a Python function."""

import ast
from collections.abc import Sequence

from pegcheck._languages.analysis.flow import Flow, Sources, items_of
from pegcheck._languages.python.nodes import assignments, mangled, name_of, reference_of

_ADDS = {"append", "add", "extend", "insert"}
_SEARCHES = {"count", "index", "find", "remove"}
_TAKE_EACH_PAIR = {"map", "equal", "count_nonzero", "sum"}  # As in sum(a == b) over arrays.


def flow_of(nodes: Sequence[ast.AST], own: str, owner: str) -> Flow:
    """`own` is the name of a method's first parameter, and `owner` that of its class."""
    flow = Flow()

    def sources(*expressions: ast.AST) -> Sources:
        found: Sources = frozenset()
        for node in expressions:
            if reference := reference_of(node, own, owner):
                found |= {(reference, False)}
            elif isinstance(node, ast.Subscript):
                whole = sources(node.value)
                found |= whole if isinstance(node.slice, ast.Slice) else items_of(whole)
            elif not isinstance(node, ast.Call):
                found |= sources(*ast.iter_child_nodes(node))
            elif name_of(node.func) not in ("len", "range"):
                found |= sources(*node.args, *ast.iter_child_nodes(node.func))
        return found

    def assign(target: ast.AST, value: Sources) -> None:
        flow.assignments += [(name, value) for name, _ in sources(target)]

    for node in nodes:
        for target, value in assignments(node):
            assign(target, sources(value))
        match node:
            case ast.For(target, value) | ast.comprehension(target, value):
                assign(target, items_of(sources(value)))
            case ast.Compare(
                left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn() | ast.Is(), *_], [right, *_]
            ):
                flow.comparisons.append((sources(left), sources(right)))
            case ast.BinOp(left, ast.BitAnd(), right):
                flow.comparisons.append((items_of(sources(left)), sources(right)))
            case ast.Call(ast.Attribute(target, method), [*_, value]) if method in _ADDS:
                assign(target, sources(value))
            case ast.Call(ast.Attribute(target, method), [value, *_]) if method in _SEARCHES:
                flow.comparisons.append((sources(target), sources(value)))
            case ast.Call(ast.Attribute(ast.Compare() as value, "sum")):
                flow.comparisons.append((items_of(sources(value)), sources(value)))
            case ast.Call(function, arguments) if name_of(function) in _TAKE_EACH_PAIR:
                if any(
                    isinstance(a, ast.Compare | ast.Lambda) or name_of(a) == "eq" for a in arguments
                ):
                    flow.comparisons.append((items_of(sources(*arguments)), sources(*arguments)))
        if isinstance(node, ast.Call):
            flow.calls.append((mangled(name_of(node.func), owner), list(map(sources, node.args))))
    return flow
