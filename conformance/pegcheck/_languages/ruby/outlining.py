"""The outline of a Ruby file, and how an entry is written in Ruby."""

from collections.abc import Collection, Sequence
from functools import reduce
from pathlib import Path

import tree_sitter_ruby
from tree_sitter import Node

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.entries import EntryWriter, Way
from pegcheck._languages.analysis.outline import (
    ITEM,
    Call,
    Constant,
    Expression,
    Function,
    Items,
    Member,
    Name,
    Operation,
    Outline,
    OutlineParameter,
    Return,
    Steps,
    bare,
)
from pegcheck._languages.analysis.syntax import (
    ancestors,
    child,
    descendants,
    error_line,
    field,
    parse,
    parts,
    text,
)
from pegcheck._languages.analysis.trace import Place
from pegcheck._languages.analysis.translating import Translator, kinds

_METHODS = ("method", "singleton_method")
_REACHES_OUT = frozenset(["exec", "spawn", "rm_rf", "post", "post_form"])
# Any other method without arguments or a block reads an attribute.
_OF_THE_LIBRARY = library.KEEPS | library.GIVES_NUMBER | library.TAKES_ITEM | library.DRAWS_ONE
_OF_THE_LIBRARY |= {"new", "count", "digits", "to_i", "to_sym", "uniq", "tally", "transpose", "map"}
_OF_THE_LIBRARY |= {"each", "each_with_index", "with_index", "select", "reject", "gets", "clear"}
_COUNTS_ALONG = ("each_with_index", "with_index", "each_with_object", "with_object")


def outline(path: Path, source: str) -> Outline:
    root = parse(tree_sitter_ruby.language(), source)
    nodes = list(descendants(root))
    readers = (n for n in nodes if field(n, "method") in ("attr_reader", "attr_accessor"))
    attributes = {text(name)[1:] for node in readers for name in parts(child(node, "arguments"))}
    functions = [_Translator(attributes).top_level(root, source)]
    functions += [_function(node, attributes) for node in nodes if node.type in _METHODS]
    modules = {_owner(node): "module" for node in nodes if node.type == "module"}
    return Outline(functions, error_line(root), _REACHES_OUT, modules)


def _owner(node: Node) -> str:
    """The full name of the class or module that a node is, or is in."""
    around = [each for each in (node, *ancestors(node)) if each.type in ("class", "module")]
    return "::".join(field(each, "name") for each in reversed(around))


def _function(node: Node, attributes: Collection[str]) -> Function:
    name, owner = field(node, "name"), _owner(node)
    parameters = list(map(_parameter, parts(child(node, "parameters"))))
    function = _Translator(attributes).function(node, name, parameters, owner=owner)
    body = function.body
    *before, last = (body.steps if isinstance(body, Steps) else ()) or [body]
    function.body, function.text = Steps([*before, Return(last)]), text(node)
    is_static = any(each.type.startswith("singleton") for each in (node, *ancestors(node)))
    if owner and not is_static:
        function.kind = "constructor" if name == "initialize" else "method"
    function.gives = "truth" if name.endswith("?") else "unknown"
    return function


def _parameter(node: Node) -> OutlineParameter:
    name, is_keyword = field(node, "name") or text(node), node.type == "keyword_parameter"
    is_needed = node.type == "identifier" or text(node).endswith(":")
    default = None if is_needed else _Translator(()).translate(child(node, "value"))
    return OutlineParameter(name, "", default, "by keyword" if is_keyword else "in order")


class _Translator(Translator):
    own_object = ("self",)
    KINDS = kinds(
        name="identifier constant global_variable class_variable",
        number="integer",
        text="string bare_string simple_symbol",
        inserted="interpolation",
        ignored="true false nil method singleton_method",
        item="element_reference",
        assignment="assignment operator_assignment",
        operation="binary",
        items="array string_array symbol_array left_assignment_list right_assignment_list"
        " destructured_parameter",
        record="hash",
        spread="splat_argument",
        steps="program body_statement block_body then else do",
        returning="return",
        for_each="for",
        loop="while until while_modifier until_modifier",
        callback="block do_block",
        last="parenthesized_statements in scope_resolution",
    )

    def __init__(self, attributes: Collection[str]) -> None:
        super().__init__()
        self._attributes = attributes

    def expression(self, node: Node, inner: Sequence[Node]) -> Expression:
        match node.type, inner:
            case "identifier", _ if text(node) not in self.locals:
                is_field = text(node) in self._attributes
                return Name(f"@{text(node)}", "field") if is_field else Call(text(node))
            case "instance_variable", _:
                return Name(text(node), "field")
            case "bare_symbol", _:  # The bridge takes a Symbol with a colon before it.
                return Constant(f":{text(node)}")
            case "argument_list", [_, *_]:  # Of a `return`.
                return Items(self.all(inner)) if inner[1:] else self.translate(inner[0])
            case "range", [first, last]:
                start, stop = self.all([first, last])
                if first.type == "string":
                    return Operation("..", start, stop)
                if field(node, "operator") == "..":
                    stop = Operation("+", stop, Constant(1))
                return Call("range", [start, stop])
            case "call", _:
                return self._method(node, field(node, "method"), child(node, "receiver"))
        return super().expression(node, inner)

    def _method(self, node: Node, name: str, receiver: Node | None) -> Expression:
        given = self.arguments(node)
        if receiver and name == "dig":
            return reduce(self.item, given, self.translate(receiver))
        if receiver and name in library.MAPS and given and text(given[0]).startswith("&:"):
            item, method = Member(self.translate(receiver), ITEM), text(given[0])[2:]
            is_library = method in _OF_THE_LIBRARY
            return Items([Call(method, (), item) if is_library else Member(item, method)])
        if receiver and not given and name.rstrip("!") not in _OF_THE_LIBRARY and name[-1:] != "?":
            if receiver.type == "self":
                return Name(f"@{name}", "field") if name in self._attributes else Call(name)
            if receiver.type not in ("constant", "scope_resolution"):
                return Member(self.translate(receiver), name)
        return self.call(node)

    def arguments(self, call: Node) -> list[Node]:
        return [*super().arguments(call), *filter(None, [child(call, "block")])]

    def item(self, whole: Expression, index: Node) -> Expression:
        """A Symbol names a member: a Struct can stand in for a Hash that is read with one."""
        if index.type == "range":
            return Call("slice", (), whole)
        is_member = index.type == "simple_symbol"
        return Member(whole, text(index)[1:]) if is_member else super().item(whole, index)

    def operation(self, operator: str, left: Expression, right: Expression) -> Expression:
        if operator == "<<":
            return Call("push", [right], left)
        return super().operation(operator, left, right)

    def is_made_local(self, name: str) -> bool:
        return name[:1].islower()

    def callback(self, node: Node, whole: Expression, method: str) -> Expression:
        is_counted = isinstance(whole, Call) and whole.name in _COUNTS_ALONG
        return super().callback(node, whole, _COUNTS_ALONG[0] if is_counted else method)

    def item_parameters(self, parameters: Sequence[Node], method: str) -> Sequence[Node]:
        if method in _COUNTS_ALONG or method in ("reduce", "inject"):
            return super().item_parameters(parameters, method)
        return () if method in ("times", "each_index", "upto", "new") else parameters


class RubyWriter(EntryWriter):
    """Statements run inside the object, where its private methods and variables can be reached."""

    NEW = "{}.new({})"
    OBJECT = ""
    LENGTH = "guess.size"
    COPY = "{}.dup"
    JOINED = "{}.join"
    ROWS = "Array.new(20) {{ {} }}"
    EACH = "{1}.map {{ |peg| {0} }}"
    EACH_POSITION = "guess.each_with_index.map {{ |peg, i| {} }}"
    NOTHING = "nil"
    KEYWORD = "{}: {}"

    def plain(self) -> str:
        return super().plain() or f"{self.blank()}.method(:{self.function.name})"

    def blank(self) -> str:
        is_module = self.owner in self.function.outline.types
        return f"Object.new.extend({self.owner})" if is_module else f"{self.owner}.allocate"

    def in_order(self, made: Way, blank: Way) -> list[Way]:
        """A constructor may be slow, or start the game."""
        return [blank, made] if self.constructor.function and self.scorer.needed else [blank]

    def record(self, members: dict[str, str]) -> str:
        names = ", ".join(f":{bare(name)}" for name in members)
        return f"Struct.new({names}).new({', '.join(members.values())})"

    def result(self, members: dict[str, str]) -> str:
        items = (name.rstrip("?!") + f": {value}" for name, value in members.items())
        return f"{{ {', '.join(items)} }}"

    def sets_whole(self, place: Place, is_blank: bool) -> bool:
        return True

    def variable(self, place: Place, subject: str) -> str:
        return super().variable(place, "")

    def assignment(self, place: Place, subject: str, value: str) -> str:
        name, owner = place.root, self.owner or "Object"
        if place.scope == "function":
            return f"define_singleton_method(:{name}) {{ {value} }}"
        if name.startswith("@@"):
            return f"{owner}.class_variable_set(:{name}, {value})"
        if name[0].isupper():  # Without $VERBOSE = nil, Ruby would warn in each call.
            return f"$VERBOSE = nil; {owner}.const_set(:{name}, {value})"
        return super().assignment(place, subject, value)

    def call(self, subject: str, function: Function, arguments: str) -> str:
        return f"{function.name}({arguments})"

    def finished(self, make: str, statements: Sequence[str]) -> str:
        subject, body = make or self.owner, "; ".join(statements)
        return f"{subject}.instance_eval {{ {body} }}" if subject else body

    def filler(self, parameter: OutlineParameter) -> str:
        """A marker for a peg stands for itself. Turns count from 1."""
        if (value := super().filler(parameter)) != "0":
            return value
        return f'"{parameter.name}"' if words.count_role(parameter.name) else "1"

    def unset(self, place: Place) -> str:
        """Such as the number of the turn."""
        return "1" if f"[{place.root}" in self.function.text else ""
