"""How values move through a JavaScript function."""

from collections.abc import Sequence

from tree_sitter import Node

from pegcheck._languages.analysis.flow import Flow, Reference, Sources, items_of
from pegcheck._languages.analysis.outline import THIS
from pegcheck._languages.analysis.syntax import field, text
from pegcheck._languages.javascript.parsing import (
    FUNCTION_VALUES,
    bound_names,
    parameters_of,
    parts,
)

_EQUALITIES = ("==", "===", "!=", "!==")
_SEARCHES = ("includes", "indexOf", "lastIndexOf", "has")
_TAKE_ONE = ("charAt", "at", "shift", "pop", "charCodeAt")


def flow_of(nodes: Sequence[Node]) -> Flow:
    flow = Flow()

    def bind(pattern: Node | None, value: Sources) -> None:
        flow.assignments += [((name,), value) for name in bound_names(pattern)]

    for node in nodes:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if node.type == "variable_declarator":
            bind(node, _sources(node.child_by_field_name("value")))
        elif node.type == "assignment_expression":
            flow.assignments += [(name, _sources(right)) for name, _ in _sources(left)]
        elif node.type == "for_in_statement" and field(node, "operator") == "of":
            bind(left, items_of(_sources(right)))
        elif node.type == "binary_expression" and field(node, "operator") in _EQUALITIES:
            flow.comparisons.append((_sources(left), _sources(right)))
        elif node.type == "call_expression" and (callee := node.child_by_field_name("function")):
            method, arguments = (
                field(callee, "property"),
                parts(node.child_by_field_name("arguments")),
            )
            subject = _sources(callee.child_by_field_name("object"))
            flow.calls.append((method or text(callee), list(map(_sources, arguments))))
            if method in _SEARCHES:
                flow.comparisons.append((subject, _sources(*arguments[:1])))
            elif method in ("push", "add"):
                flow.assignments += [(name, _sources(*arguments)) for name, _ in subject]
            for callback in (each for each in arguments if each.type in FUNCTION_VALUES):
                position = int(method == "reduce")  # Which of its parameters is the item.
                for parameter in parameters_of(callback)[position : position + 1]:
                    bind(parameter, items_of(subject | _sources(*arguments)))
    return flow


def _sources(*expressions: Node | None) -> Sources:
    found: Sources = frozenset()
    for node in filter(None, expressions):
        if node.type in FUNCTION_VALUES or field(node, "property") == "length":
            continue
        if reference := reference_of(node):
            found |= {(reference, False)}
        elif node.type == "subscript_expression":
            found |= items_of(_sources(node.child_by_field_name("object")))
        elif node.type == "call_expression" and (callee := node.child_by_field_name("function")):
            subject = _sources(callee.child_by_field_name("object"))
            if field(callee, "property") in _TAKE_ONE:
                found |= items_of(subject)
            else:
                found |= subject | _sources(node.child_by_field_name("arguments"))
        else:
            found |= _sources(*node.named_children)
    return found


def reference_of(node: Node | None) -> Reference | None:
    steps = []
    while node and node.type == "member_expression":
        steps.append("." + field(node, "property"))
        node = node.child_by_field_name("object")
    if node and node.type in ("identifier", "this", "shorthand_property_identifier"):
        return (THIS if node.type == "this" else text(node), *reversed(steps))
    return None
