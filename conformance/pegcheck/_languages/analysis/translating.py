"""From a tree-sitter tree to an outline's expressions: all that the languages have in common."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from tree_sitter import Node

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Constant,
    Expression,
    Function,
    Group,
    Items,
    Loop,
    Member,
    Name,
    Operation,
    OutlineParameter,
    RecordLiteral,
    Return,
    Scope,
    Steps,
)
from pegcheck._languages.analysis.syntax import child, field, parts, sign_of, text

DEEPEST = 80  # What is nested more deeply is not followed, so that Python's stack is enough.
_EQUALITIES = ("==", "===", "!=", "!==", "is", "is not")
_RESULT = "<result>"  # The variable that takes what a callback returns.


def kinds(**node_types: str) -> dict[str, str]:
    """For each type of node of a grammar, the kind that `Translator.expression` knows it as."""
    return {each: kind for kind, listed in node_types.items() for each in listed.split()}


class Translator:
    """Translates one function. A language's subclass adds what is its own."""

    KINDS: ClassVar[Mapping[str, str]]
    OUTER_SCOPE: ClassVar[Scope] = "global"  # That of a name which the function does not declare.
    own_object: Sequence[str] = ("this",)  # The name of a method's object, if it has one.

    def __init__(self) -> None:
        self.locals: set[str] = set()
        self.is_top_level = False
        self._depth = self._callbacks = 0
        # Two callbacks often give one name to different things, so each gets a name of its own.
        self._renamed: dict[str, str] = {}

    def top_level(self, root: Node, source: str) -> Function:
        self.is_top_level = True
        return Function("", self.translate(root), source, node=root)

    def function(
        self, node: Node, name: str, parameters: Sequence[OutlineParameter], **facts: Any
    ) -> Function:
        self.locals.update(each.name for each in parameters)
        body, line = child(node, "body"), node.start_point.row + 1
        return Function(
            name, self.translate(body), text(body), line, parameters, node=node, **facts
        )

    def translate(self, node: Node | None) -> Expression:
        if node is None or self._depth > DEEPEST:
            return Group()
        self._depth += 1
        expression = self.expression(node, parts(node))
        expression.node = expression.node or node
        self._depth -= 1
        return expression

    def all(self, nodes: Iterable[Node]) -> list[Expression]:
        return [self.translate(node) for node in nodes]

    def expression(self, node: Node, inner: Sequence[Node]) -> Expression:
        match self.KINDS.get(node.type), inner:
            case "name", _:
                known = self._renamed.get(text(node), text(node))
                return Name(known, "local" if text(node) in self.locals else self.OUTER_SCOPE)
            case "number", _:
                return Constant(int(text(node)) if re.fullmatch("[0-9]{1,9}", text(node)) else None)
            case "text", _:
                if inserted := [each for each in inner if self.KINDS.get(each.type) == "inserted"]:
                    return Call("str", self.all(inserted))
                return Constant(text(node).strip("\"'`"))
            case "ignored", _:
                return Constant()
            case "item", [whole, *_, index]:
                return self.item(self.translate(whole), index)
            case "member", [whole, *_, name]:
                if text(whole) in self.own_object:
                    return Name(text(name), "field")
                of = self.translate(whole)
                return Call("length", (), of) if text(name) == "length" else Member(of, text(name))
            case "assignment", [target, *_, value]:
                operator = sign_of(node).strip("=:|?")
                if field(value, "left") == text(target) and sign_of(value) == "+":
                    operator, value = "+", parts(value)[-1]
                return self._assign(target, self.translate(value), text(value), operator)
            case "declaration", [name, *_]:
                given = child(node, "value")
                if self._callbacks or not self.is_top_level:
                    self.locals.update(self.names_in(name))
                return self._assign(name, self.translate(given), text(given))
            case "update", [target]:
                counter = self.translate(target)
                return Steps([Assign(counter, Constant(1), "+"), counter])
            case "operation", [left, right, *_]:
                return self.operation(sign_of(node), self.translate(left), self.translate(right))
            case "items", _:
                return listed(self.all(inner))
            case "record", _:
                keys = [(field(each, "key") or text(each)).strip("\"':") for each in inner]
                values = self.all(child(each, "value") or each for each in inner)
                return RecordLiteral(dict(zip(keys, values, strict=True)))
            case "spread", [whole]:
                return Member(self.translate(whole), ITEM)
            case "steps", _:
                return Steps(self.all(inner))
            case "returning", [value]:
                result = self.translate(value)
                return Assign(Name(_RESULT, "local"), result) if self._callbacks else Return(result)
            case "for_each", _ if variable := child(node, "left", "name", "pattern"):
                items = self.translate(child(node, "right", "value"))
                steps = [self.each([variable], items), self.translate(child(node, "body"))]
                return Loop(Steps(steps), bound_of(items))
            case "loop", _:
                updates = [*node.children_by_field_name("update"), child(node, "increment")]
                steps = self.all(each for each in inner if each not in updates)
                return Loop(Steps(steps), self._bound(node))
            case "call", _:
                return self.call(node)
            case "callback", _:
                return self.callback(node, Group(), "")
            case "first", [value, *_]:
                return self.translate(value)
            case "last", [*_, value]:
                return self.translate(value)
        return Group(self.all(inner))

    def item(self, whole: Expression, index: Node) -> Expression:
        return Member(whole, ITEM, self.translate(index))

    def operation(self, operator: str, left: Expression, right: Expression) -> Expression:
        return Operation("==" if operator in _EQUALITIES else operator, left, right)

    def is_made_local(self, name: str) -> bool:
        """Whether assigning to a name declares it."""
        return False

    def names_in(self, target: Node) -> list[str]:
        if self.KINDS.get(target.type) == "name":
            return [text(target)]
        is_part = self.KINDS.get(target.type) in ("item", "member", "call")
        return [] if is_part else [name for each in parts(target) for name in self.names_in(each)]

    def _assign(self, target: Node, value: Expression, source: str, sign: str = "") -> Expression:
        self.locals.update(filter(self.is_made_local, self.names_in(target)))
        return _assigned(self.translate(target), value, source, sign)

    def each(self, targets: Sequence[Node], whole: Expression) -> Expression:
        """Gives the variables of a loop or a callback an item of `whole`."""
        self.locals.update(name for target in targets for name in self.names_in(target))
        return _each(Items(self.all(targets)) if targets[1:] else self.translate(targets[0]), whole)

    def call(self, node: Node) -> Expression:
        callee, subject = child(node, "function", "constructor", "name", "method", "type"), None
        if callee and callee.type == "parenthesized_expression":  # As in (function () {...})().
            return Steps([*self.all(self.arguments(node)), self.translate(callee)])
        if callee and self.KINDS.get(callee.type) == "member":
            subject, callee = parts(callee)[0], parts(callee)[-1]
        subject = subject or child(node, "object", "receiver")
        is_other = subject and text(subject) not in self.own_object
        receiver = self.translate(subject) if is_other else None
        name = re.sub(r"<.*|!$" if receiver else "<.*", "", text(callee))
        given = self.arguments(node)
        callbacks = [each for each in given if self.KINDS.get(each.type) == "callback"]
        call = Call(name, self.all(each for each in given if each not in callbacks), receiver)
        if not callbacks:
            return call
        # As in map(f, a, b), a.map(f) and Array.from(a, f).
        whole: Expression = Call("zip", call.arguments) if call.arguments[1:] else call
        if name not in ("zip", "map", "from") or not call.arguments:
            whole = receiver or Group(call.arguments)
        run = self.callback(callbacks[0], whole, name)
        is_new_list = name in library.MAPS or name in ("new", "Array")
        return Steps([call, Items([run])]) if is_new_list else Steps([run, call])

    def arguments(self, call: Node) -> list[Node]:
        found = child(call, "arguments")
        return [found] if found and found.type == "generator_expression" else parts(found)

    def callback(self, node: Node, whole: Expression, method: str) -> Expression:
        """`method` is what it is given to, such as `map`."""
        given, outer = child(node, "parameter", "parameters"), set(self.locals)
        parameters = [given] if given and given.type == "identifier" else parts(given)
        self.locals.update(name for each in parameters for name in self.names_in(each))
        self._callbacks += 1
        taking, renamed = self.item_parameters(parameters, method), self._renamed
        names = (name for each in taking for name in self.names_in(each))
        self._renamed = renamed | {name: f"{name}@{node.start_byte}" for name in names}
        steps = [self.each(taking, whole)] if taking else []
        steps.append(self.block_value(child(node, "body")))
        self._callbacks -= 1
        self.locals, self._renamed = outer, renamed
        return Loop(Group([Steps(steps), Name(_RESULT, "local")]), bound_of(whole))

    def block_value(self, body: Node | None) -> Expression:
        """The body of a callback, with the value that it gives without a `return`."""
        return self.translate(body)

    def item_parameters(self, parameters: Sequence[Node], method: str) -> Sequence[Node]:
        """Those of a callback that take an item, and not its index or a running total."""
        return parameters[1:2] if method in ("reduce", "inject") else parameters[:1]

    def _bound(self, loop: Node) -> Expression | None:
        """The `SIZE` of `i < SIZE` or `i != SIZE`, and the 4 of `i = 0; i <= 3`."""
        condition = self.translate(child(loop, "condition"))
        starts_at_zero = re.search(r"= *0\b", text(child(loop, "initializer", "init")))
        match condition:
            case Operation("<=", Name(), bound) if starts_at_zero:
                return Operation("+", bound, Constant(1))
            case Operation("<" | "==", Name(), bound):
                return bound
        return None


def listed(values: Sequence[Expression]) -> Expression:
    """A list of plain numbers and texts is one constant."""
    found = [each.value for each in values if isinstance(each, Constant)]
    symbols = tuple(each for each in found if isinstance(each, str | int))
    return Constant(symbols) if len(symbols) == len(values) else Items(values)


def bound_of(whole: Expression) -> Expression | None:
    match whole:
        case Call("range", [bound] | [Constant(0), bound]) | Call("times", [], bound):
            return bound
    return None


def _assigned(target: Expression, value: Expression, source: str, operator: str = "") -> Expression:
    """An assignment to a pattern, such as `black, white = ...`, is one for each variable."""
    match target, value:
        case Items(targets), Items(values) if len(targets) == len(values):
            return Steps([_assigned(*pair, "") for pair in zip(targets, values, strict=True)])
        case Items(targets), Constant(tuple(symbols)) if len(targets) == len(symbols):
            pairs = zip(targets, symbols, strict=True)
            return Steps([_assigned(each, Constant(v), repr(v)) for each, v in pairs])
        case Items(targets), _:
            items = [Member(value, ITEM, Constant(index)) for index in range(len(targets))]
            return Steps([_assigned(*pair, "") for pair in zip(targets, items, strict=True)])
        case RecordLiteral(members), _:
            return Steps([_assigned(v, Member(value, name), "") for name, v in members.items()])
    return Assign(target, value, operator, source)


def _each(target: Expression, whole: Expression) -> Expression:
    match target, whole:
        case Items(targets), Call("zip", arguments, receiver):
            lists = filter(None, [receiver, *arguments])
            return Steps([_each(*pair) for pair in zip(targets, lists, strict=False)])
        case Items([_, item]), Call("enumerate", [inner, *_]) | Call("entries", [], inner) if inner:
            return _each(item, inner)
    return _assigned(target, Member(whole, ITEM), "")
