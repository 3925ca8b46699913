"""Translates Ruby's methods into the expressions that `dataflow` follows."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import reduce
from typing import TYPE_CHECKING

from pegcheck._languages.analysis import dataflow as flow
from pegcheck._languages.analysis.dataflow import ITEM, Expression, Group, Member
from pegcheck._languages.analysis.syntax import descendants, field, text

if TYPE_CHECKING:
    from tree_sitter import Node

STATE = ("instance_variable", "class_variable", "global_variable")
# The methods of Ruby's arrays and strings, by what they do with a code.
_EQUALS = {"==", "!=", "eql?", "equal?", "==="}
_SEARCHES = {"include?", "member?", "index", "find_index", "count", "any?", "delete"}
_ADDS = {"push", "append", "unshift", "prepend", "concat", "insert"}
_ITEMS = {"at", "fetch", "shift", "pop", "delete_at"}
_NUMBERS = {"size", "length", "count", "index", "find_index", "sum", "times", "each_index", "upto"}
_KEEPS = {
    *("dup", "clone", "chars", "split", "each_char", "digits", "to_a", "to_s", "to_i", "to_sym"),
    *("flatten", "compact", "sort", "uniq", "reverse", "join", "upcase", "downcase", "strip"),
    *("each", "each_with_index", "with_index", "map", "collect", "select", "reject", "filter"),
    *("chomp", "tally", "values", "freeze", "transpose", "partition", "filter_map", "shuffle"),
    "slice",
}


def owner_of(node: Node) -> tuple[str, str]:
    """The full name of the class or module around a node, and which of the two it is."""
    around = []
    while node.parent:
        node = node.parent
        if node.type in ("class", "module"):
            around.append(node)
    name = "::".join(field(each, "name") for each in reversed(around))
    return name, around[0].type if around else ""


def functions(root: Node) -> list[flow.Function]:
    nodes = list(descendants(root))
    attributes = {
        text(argument).lstrip(":")
        for node in nodes
        if node.type == "call" and field(node, "method") in ("attr_reader", "attr_accessor")
        for argument in _arguments(node)
    }
    return [_function(n, attributes) for n in nodes if n.type in ("method", "singleton_method")]


def _function(node: Node, attributes: Collection[str]) -> flow.Function:
    listed = node.child_by_field_name("parameters")
    parameters = [
        flow.Variable(
            field(each, "name") or text(each),
            "keyword" if each.type == "keyword_parameter" else "",
            is_optional=each.type != "identifier" and not text(each).endswith(":"),
        )
        for each in (listed.named_children if listed else [])
    ]
    translator = _Translator({parameter.name for parameter in parameters}, attributes)
    outer = node.parent.parent if node.parent else None
    return flow.Function(
        name=field(node, "name"),
        owner=owner_of(node)[0],
        parameters=parameters,
        body=translator.translate(node.child_by_field_name("body")),
        text=text(node),
        line=node.start_point.row + 1,
        is_static=node.type == "singleton_method"
        or bool(outer and outer.type == "singleton_class"),
    )


def _arguments(call: Node) -> list[Node]:
    listed = call.child_by_field_name("arguments")
    return listed.named_children if listed else []


class _Translator:
    def __init__(self, local_names: set[str], attributes: Collection[str]) -> None:
        self._locals = local_names
        self._depth = 0
        self._attributes = attributes

    def translate(self, node: Node | None) -> Expression:
        if node is None or self._depth > flow.DEEPEST:
            return Group()
        self._depth += 1
        expression = self._translate(node)
        self._depth -= 1
        return expression

    def _translate(self, node: Node) -> Expression:
        part = node.child_by_field_name
        match node.type:
            case "identifier":
                is_local = text(node) in self._locals
                return flow.Name(text(node), True) if is_local else self._own_call(text(node), [])
            case "instance_variable" | "class_variable" | "global_variable":
                return flow.Name(text(node), False)
            case "constant" if _is_secret_constant(node):
                return flow.Name(text(node), False)
            case "element_reference":
                whole, *indexes = self._all(node.named_children)
                return Group([_indexed(whole, node.named_children[-1])], indexes)
            case "assignment" | "operator_assignment":
                return self._assignment(node)
            case "binary":
                return self._binary(node)
            case "for":
                items = self._bind(part("pattern"), Member(self.translate(part("value")), ITEM))
                return flow.Loop(_bound(part("value")), Group([], [*items, self._body(node)]))
            case "call":
                return self._call(node)
            case "body_statement" | "block_body":
                parts = self._all(node.named_children)
                return Group([Group([], parts[:-1]), *parts[-1:]])
        return Group(self._all(node.named_children))

    def _all(self, nodes: Sequence[Node]) -> list[Expression]:
        return [self.translate(node) for node in nodes if node.type != "comment"]

    def _body(self, node: Node) -> Expression:
        return self.translate(node.child_by_field_name("body"))

    def _own_call(self, name: str, arguments: Sequence[Expression]) -> Expression:
        if name in self._attributes and not arguments:
            return flow.Name(f"@{name}", False)
        return flow.Call(name, arguments)

    def _binary(self, node: Node) -> Expression:
        left, right = (self.translate(node.child_by_field_name(side)) for side in ("left", "right"))
        if field(node, "operator") in _EQUALS:
            return flow.Compare(left, right)
        if field(node, "operator") == "<<":
            return flow.Assign(left, right, adds=True)
        return Group([left, right])

    def _assignment(self, node: Node) -> Expression:
        left, right = node.named_children[0], node.named_children[-1]
        targets = left.named_children if left.type == "left_assignment_list" else [left]
        sources = right.named_children if right.type == "right_assignment_list" else [right]
        values = self._all(sources)
        self._locals.update(text(target) for target in targets if target.type == "identifier")
        adds = node.type == "operator_assignment"
        return Group(
            [
                flow.Assign(self.translate(target), values[min(index, len(values) - 1)], adds)
                for index, target in enumerate(targets)
            ]
        )

    def _bind(self, pattern: Node | None, value: Expression) -> list[Expression]:
        nodes = [pattern, *descendants(pattern)] if pattern else []
        names = [text(node) for node in nodes if node.type == "identifier"]
        self._locals.update(names)
        return [flow.Assign(flow.Name(name, True), value) for name in names]

    def _call(self, node: Node) -> Expression:
        name, receiver = field(node, "method"), node.child_by_field_name("receiver")
        arguments = self._all(_arguments(node))
        if receiver is None or (
            receiver.type in ("self", "constant", "scope_resolution")
            and not _is_secret_constant(receiver)
        ):
            called = self._own_call(name, arguments)
            return Group([called], [self._block(node, Group())])
        whole = self.translate(receiver)
        block = flow.Loop(_bound(receiver), self._block(node, whole, name))
        return Group([_method(name.removesuffix("!"), whole, arguments, node)], [block])

    def _block(self, call: Node, whole: Expression, name: str = "") -> Expression:
        block = call.child_by_field_name("block")
        if block is None:
            return Group()
        listed = block.child_by_field_name("parameters")
        first, *others = listed.named_children if listed and listed.named_children else [None]
        items = Group() if name in ("times", "each_index", "upto") else Member(whole, ITEM)
        bound = self._bind(first, items)
        for other in others:
            self._bind(other, Group())
        return Group([], [*bound, self._body(block)])


def _is_secret_constant(node: Node) -> bool:
    """A script that plays one game may keep its secret in a constant, such as SECRET_CODE."""
    last_word = text(node).rpartition("_")[2]
    return node.type == "constant" and last_word in ("CODE", "SECRET", "SOLUTION", "ANSWER")


def _indexed(whole: Expression, index: Node) -> Expression:
    """A Symbol names a member: a Struct can stand in for a Hash that is read with one."""
    if index.type == "range":
        return whole
    return Member(whole, text(index)[1:] if index.type == "simple_symbol" else ITEM)


def _method(name: str, whole: Expression, arguments: list[Expression], call: Node) -> Expression:
    item = Member(whole, ITEM)
    if name in _EQUALS and arguments:
        return flow.Compare(whole, arguments[0])
    if name in _SEARCHES and arguments:
        return flow.Compare(item, arguments[0])
    if name == "zip" and arguments:
        return Group([whole], [flow.Compare(item, Member(arguments[0], ITEM))])
    if name == "dig":
        return reduce(_indexed, _arguments(call), whole)
    if name in _ADDS:
        return flow.Assign(whole, Group(arguments), adds=True)
    if name in _ITEMS or name in ("first", "last"):
        return Group([item], arguments)
    if name in _NUMBERS or name.endswith("?"):
        return Group([], [whole, *arguments])
    if name in _KEEPS or arguments or call.child_by_field_name("block"):
        return Group([whole], arguments)
    return Member(whole, name)


def _bound(node: Node | None) -> str:
    """How many values `4` (as in `4.times`), `0..3` or `(0...SIZE)` stands for."""
    while node and node.type in ("in", "parenthesized_statements") and node.named_children:
        node = node.named_children[0]
    if node and node.type == "range" and field(node, "begin") == "0":
        end = field(node, "end")
        if field(node, "operator") == "...":
            return end
        return str(int(end) + 1) if end.isdecimal() else ""
    return text(node) if node and node.type in ("integer", "constant") else ""
