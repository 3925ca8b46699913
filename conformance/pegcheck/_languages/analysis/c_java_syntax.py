"""Translates the body of a C or Java function into the expressions that `dataflow` follows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pegcheck._languages.analysis.dataflow import (
    DEEPEST,
    ITEM,
    Assign,
    Call,
    Compare,
    Expression,
    Group,
    Loop,
    Member,
    Name,
)
from pegcheck._languages.analysis.syntax import field, text

if TYPE_CHECKING:
    from tree_sitter import Node

# The functions of the standard libraries, by what they do with a code.
_EQUALS = {"equals", "equalsIgnoreCase", "compareTo", "strcmp", "strncmp", "strcasecmp"}
_SEARCHES = {"contains", "indexOf", "strchr", "memchr"}
_COPIES = {"strcpy", "strncpy", "memcpy", "memmove", "memset", "sprintf", "snprintf", "fill"}
_ADDS = {"add", "append", "push", "put", "set", "setCharAt", "strcat", "clear"}
_ITEMS = {"charAt", "substring", "elementAt", "remove"}
_NUMBERS = {"length", "size", "strlen", "malloc", "calloc"}


def translate(body: Node | None, parameters: Iterable[str]) -> Expression:
    return _Translator(set(parameters)).translate(body)


def declared_name(declarator: Node) -> str:
    """The `x` of `*x[4] = {0}`."""
    while inner := declarator.child_by_field_name("declarator"):
        declarator = inner
    return field(declarator, "name") or text(declarator)


def items_used(source: str, name: str) -> int | None:
    """How many items of an array a function uses, if it indexes it with numbers alone."""
    indexes = re.findall(rf"\b{re.escape(name)}\s*\[\s*(\w*)", source)
    indexes = [index for index in indexes if index]
    if indexes and all(index.isdecimal() for index in indexes):
        return max(map(int, indexes)) + 1
    return None


class _Translator:
    def __init__(self, local_names: set[str]) -> None:
        self._locals = local_names
        self._depth = 0

    def translate(self, node: Node | None) -> Expression:
        if node is None or self._depth > DEEPEST or node.type == "sizeof_expression":
            return Group()
        self._depth += 1
        expression = self._translate(node)
        self._depth -= 1
        return expression

    def _translate(self, node: Node) -> Expression:
        children = [child for child in node.named_children if "comment" not in child.type]
        match node.type:
            case "identifier":
                return Name(text(node), text(node) in self._locals)
            case "subscript_expression" | "array_access":
                whole, *indexes = self._all(children)
                return Group([Member(whole, ITEM)], indexes)
            case "field_expression" | "field_access":
                return self._field(children[0], field(node, "field"))
            case "pointer_expression" if field(node, "operator") == "*":
                return Member(self.translate(children[0]), ITEM)
            case "assignment_expression":
                return self._assignment(children[0], children[-1], field(node, "operator"))
            case "update_expression":
                target = self.translate(children[0])
                return Group([target], [Assign(target, Group(), adds=True)])
            case "binary_expression" if field(node, "operator") in ("==", "!="):
                return Compare(self.translate(children[0]), self.translate(children[-1]))
            case "binary_expression" if (
                field(node, "operator") == "%" and text(children[-1]) == "10"
            ):
                return Member(self.translate(children[0]), ITEM)  # A digit of a number.
            case "declaration" | "local_variable_declaration":
                return Group([], [*map(self._declare, node.children_by_field_name("declarator"))])
            case "enhanced_for_statement":
                items = Member(self.translate(node.child_by_field_name("value")), ITEM)
                self._locals.add(field(node, "name"))
                item = Assign(Name(field(node, "name"), True), items)
                return Loop("", Group([item, self.translate(children[-1])]))
            case "for_statement" | "while_statement":
                steps = node.children_by_field_name("update")
                return Loop(_bound(node), Group(self._all([c for c in children if c not in steps])))
            case "call_expression" | "method_invocation":
                return self._call(node)
            case "expression_statement":
                return Group([], self._all(children))
        return Group(self._all(children))

    def _all(self, nodes: Sequence[Node]) -> list[Expression]:
        return [self.translate(node) for node in nodes]

    def _field(self, whole: Node, name: str) -> Expression:
        if whole.type == "this":
            return Name(name, False)
        return Group() if name == "length" else Member(self.translate(whole), name)

    def _assignment(self, target: Node, value: Node, operator: str) -> Expression:
        adds = operator != "=" or field(value, "left") == text(target)
        return Assign(self.translate(target), self.translate(value), adds)

    def _declare(self, declarator: Node) -> Expression:
        name = declared_name(declarator)
        self._locals.add(name)
        return Assign(Name(name, True), self.translate(declarator.child_by_field_name("value")))

    def _call(self, node: Node) -> Expression:
        name = field(node, "function") or field(node, "name")
        listed, receiver = (node.child_by_field_name(part) for part in ("arguments", "object"))
        arguments = self._all(listed.named_children if listed else [])
        is_class = receiver and receiver.type == "identifier" and text(receiver)[0].isupper()
        if receiver is None or receiver.type == "this" or is_class:
            return _standard(name, arguments) or Call(name, arguments)
        whole = self.translate(receiver)
        if name.startswith("get") and arguments:
            return Group([Member(whole, ITEM)], arguments)
        if name.startswith("get") and name[3:]:
            return Member(whole, name[3].lower() + name[4:])
        return _standard(name, [whole, *arguments]) or Group([whole], [Call(name, arguments)])


def _standard(name: str, arguments: Sequence[Expression]) -> Expression | None:
    """A method's object is its first argument."""
    first, *others = arguments or [Group()]
    if name in _EQUALS and others:
        return Compare(first, others[0])
    if name in _SEARCHES and others:
        return Compare(Member(first, ITEM), others[0])
    if name in _COPIES:
        return Assign(Member(first, ITEM), Member(Group(others), ITEM))
    if name in _ADDS:
        return Assign(first, Group(others), adds=True)
    if name == "arraycopy" and others[1:]:
        return Assign(Member(others[1], ITEM), Member(first, ITEM))
    if name in _ITEMS:
        return Group([Member(first, ITEM)], others)
    return Group([], arguments) if name in _NUMBERS else None


def _bound(loop: Node) -> str:
    """The `4`, `SIZE` or `game.size` of `i < 4`, `i <= 3`, `i != SIZE` or `i < game->size`."""
    condition = field(loop, "condition").replace("->", ".")
    found = re.fullmatch(r"\(?\w+ *(<=|<|!=) *(?:this\.)?([\w.]+)\)?", condition)
    if not found or found[1] != "<=":
        return found[2] if found else ""
    starts_at_zero = re.search(r"= *0\b", field(loop, "initializer") or field(loop, "init"))
    return str(int(found[2]) + 1) if starts_at_zero and found[2].isdecimal() else ""
