"""Lists the ways to call the scorers of a Ruby file, and reads its board."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pegcheck._languages.analysis import dataflow_scorers, words
from pegcheck._languages.analysis.candidate import Board, Candidate
from pegcheck._languages.analysis.dataflow import ITEM, Function, Place
from pegcheck._languages.analysis.dataflow_scorers import (
    Comparer,
    Constants,
    Gives,
    Scorer,
    Symbols,
)
from pegcheck._languages.analysis.syntax import descendants, field, parse, text
from pegcheck._languages.ruby import flows as ruby_syntax
from pegcheck._languages.ruby.flows import STATE, owner_of

if TYPE_CHECKING:
    from tree_sitter import Node

_OUTSIDE = {"gets", "getch", "readline", "File", "FileUtils", "Net", "TCPSocket", "exec", "spawn"}
_LITERALS = ("integer", "array", "string_array", "symbol_array", "range")
_MOST_SYMBOLS = 26


def candidates(path: Path, source: str) -> list[Candidate]:
    root = _parse(source)
    functions = ruby_syntax.functions(root)
    outside = {
        node.start_point.row + 1
        for node in descendants(root)
        if node.type in ("method", "singleton_method") and _names(node) & _OUTSIDE
    }
    scorers = dataflow_scorers.find_scorers(
        functions, _constants(root), lambda function: function.line in outside, _gives
    )
    found = [
        candidate
        for scorer in scorers
        for joins in (False, True)
        for candidate in scorer.candidates(path, _Entries(scorer, root, functions, joins).all())
    ]
    return list(dict.fromkeys(found))


def board(source: str) -> Board:
    return dataflow_scorers.board(_constants(_parse(source)))


def _parse(source: str) -> Node:
    import tree_sitter_ruby

    return parse(tree_sitter_ruby.language(), source)


def _names(node: Node) -> set[str]:
    return {text(each) for each in descendants(node) if each.type in ("identifier", "constant")}


def _gives(function: Function) -> Gives:
    return "truth" if function.name.endswith("?") else "unknown"


def _constants(root: Node) -> Constants:
    numbers, lists = {}, []
    for node in (each for each in descendants(root) if each.type in _LITERALS):
        name = _assigned_name(node)
        if node.type == "integer" and name and name[0].isupper() and text(node).isdecimal():
            numbers[name] = int(text(node)[:9])
        elif symbols := _symbols(node, name):
            lists.append((name, symbols))
    return Constants(numbers, lists)


def _assigned_name(node: Node) -> str:
    """The name that a value is given, as in `COLORS = %w[red blue].freeze`, or as its method's."""
    for wrapper in ("parenthesized_statements", "call", "call"):
        if node.parent and node.parent.type == wrapper:
            node = node.parent
    outer = node.parent
    if outer and outer.type == "body_statement" and outer.parent:
        return field(outer.parent, "name")
    return field(outer, "left") if outer and outer.type == "assignment" else ""


def _symbols(node: Node, name: str) -> Symbols:
    """The items of a literal list, as the bridge takes them: a Symbol has a colon before it."""
    items = [each for each in node.named_children if each.type != "comment"]
    if node.type == "string_array":
        return tuple(map(text, items))
    if node.type == "symbol_array":
        return tuple(f":{text(item)}" for item in items)
    if node.type == "array" and all(item.type in ("string", "simple_symbol") for item in items):
        return tuple(text(item).strip("'\"") for item in items)
    if not words.is_alphabet(name) or not all(text(item).isdecimal() for item in items):
        return ()
    if node.type == "range" and len(items) == 2 and field(node, "operator") == "..":
        return tuple(range(int(text(items[0])), int(text(items[1])) + 1)[: _MOST_SYMBOLS + 1])
    return tuple(int(text(item)) for item in items) if node.type == "array" else ()


class _Entries:
    """Writes the Ruby that calls one scorer. With `joins`, a code that it splits is a string."""

    def __init__(
        self, scorer: Scorer, root: Node, functions: Sequence[Function], joins: bool
    ) -> None:
        self._scorer = scorer
        self._joins = joins
        self._first = scorer.parts[0]
        own = [node for node in descendants(root) if _belongs_to(node, scorer.owner)]
        self._assignments = [node for node in own if node.type != "method"]
        self._is_module = any(owner_of(node)[1] == "module" for node in own[:1])
        constructors = [f for f in functions if (f.owner, f.name) == (scorer.owner, "initialize")]
        self._constructor = constructors[-1] if constructors else None

    def all(self) -> Iterator[str]:
        if plain := self._plain_entry():
            yield plain
        for make, setup in self._objects():
            for calls in self._calls():
                for result in self._results(calls):
                    if not (plain and result == calls[0]):
                        yield self._entry(make, [*setup, result])

    def _plain_entry(self) -> str:
        """Its name, if it needs nothing but two codes."""
        scorer, function = self._scorer, self._first.function
        required = [each for each in function.parameters if not each.is_optional]
        if len(scorer.parts) > 1 or scorer.state_needed or len(required) != 2:
            return ""
        if self._code_arguments(self._first) != {"secret", "guess"} or not self._first.takes_both:
            return ""
        if not function.owner:
            return function.name
        if function.is_static:
            return f"{function.owner}.{function.name}"
        return f"{self._blank_object()}.method(:{function.name})"

    def _entry(self, make: str, statements: Sequence[str]) -> str:
        body = "; ".join(statements)
        return f"{make}.instance_eval {{ {body} }}" if make else body

    def _blank_object(self) -> str:
        owner = self._scorer.owner
        if not owner or self._first.function.is_static:
            return owner
        return f"Object.new.extend({owner})" if self._is_module else f"{owner}.allocate"

    def _objects(self) -> Iterator[tuple[str, list[str]]]:
        """Each way to make the object, with the statements that give it its state.

        `allocate` comes first, since a constructor may be slow, or start the game.
        """
        scorer = self._scorer
        codes = [self._set(root, self._value(root, False)) for root in sorted(scorer.state_codes)]
        known = {name: self._first_value(name) for name in scorer.state_needed}
        others = [self._set(name, value) for name, value in known.items() if value]
        yield self._blank_object(), codes + others
        if self._constructor and not all(known.values()) and not self._first.function.is_static:
            made = self._constructor.text
            unset = [
                self._set(n, value or "1")
                for n, value in known.items()
                if n not in made and (value or self._is_index(n))
            ]
            yield (
                f"{scorer.owner}.new{self._constructor_arguments(self._constructor)}",
                codes + unset,
            )

    def _is_index(self, name: str) -> bool:
        """Such as the number of the turn."""
        return any(f"[{name}]" in text(assignment) for assignment in self._assignments)

    def _set(self, name: str, value: str) -> str:
        if name.startswith("@@"):
            return f"{self._scorer.owner}.class_variable_set(:{name}, {value})"
        if name[0].isupper():  # Without $VERBOSE = nil, Ruby would warn in each call.
            return f"$VERBOSE = nil; {self._scorer.owner or 'Object'}.const_set(:{name}, {value})"
        return f"{name} = {value}"

    def _first_value(self, name: str) -> str:
        """What the file assigns to a variable, if that needs nothing but the codes."""
        for assignment in self._assignments:
            if assignment.type != "assignment" or field(assignment, "left") != name:
                continue
            value = assignment.named_children[-1]
            nodes = [value, *descendants(value)]
            state = {text(node) for node in nodes if node.type in STATE}
            is_one_line = all(node.type not in ("comment", "heredoc_beginning") for node in nodes)
            if (
                is_one_line
                and state <= self._scorer.state_codes
                and not any(map(_is_variable, nodes))
            ):
                return " ".join(text(value).split())
        return ""

    def _constructor_arguments(self, constructor: Function) -> str:
        required = [each for each in constructor.parameters if not each.is_optional]
        arguments = [
            "secret.dup" if words.is_secret(each.name) else _filler(each.name) for each in required
        ]
        return f"({', '.join(arguments)})" if arguments else ""

    def _calls(self) -> Iterator[list[str]]:
        """A pair's second function may need the marks that the first left in the codes, or not."""
        calls = [self._call(part) for part in self._scorer.parts]
        yield calls
        if len(calls) == 2 and self._scorer.changes_its_codes and self._first.takes_both:
            yield [re.sub(r"\b(secret|guess)(?=[,)])", r"\1.dup", calls[0]), calls[1]]

    def _call(self, part: Comparer) -> str:
        arguments = []
        for parameter in part.function.parameters:
            value = self._value(parameter.name, True, part)
            if value or not parameter.is_optional:
                label = f"{parameter.name}: " if parameter.type == "keyword" else ""
                arguments.append(label + (value or self._argument(parameter.name, part)))
        name = part.function.name
        return (
            f"{name}({', '.join(arguments)})" if arguments or name in ("secret", "guess") else name
        )

    def _argument(self, name: str, part: Comparer) -> str:
        if any(place.root == name and place.is_parameter for place in part.trace.changed):
            return "[]"
        return _filler(name)

    def _code_arguments(self, part: Comparer) -> set[str]:
        return {self._value(place.root, True, part) for place in (part.secret, part.guess)}

    def _value(self, root: str, is_parameter: bool, part: Comparer | None = None) -> str:
        """What an input must hold for the codes to be where the function looks for them."""
        found: dict[tuple[str, ...], str] = {}
        for each in [part] if part else self._scorer.parts:
            for place, code in ((each.secret, "secret"), (each.guess, "guess")):
                if (place.root, place.is_parameter) == (root, is_parameter):
                    joined = self._joins and _splits_only(place, each)
                    found.setdefault(place.members, f"{code}.join" if joined else code)
        holders = {m[0]: _holder(m[1:], code) for m, code in found.items() if m[0] != ITEM}
        if holders:
            return _struct(holders)
        return next((_holder(members, code) for members, code in found.items()), "")

    def _results(self, calls: Sequence[str]) -> Iterator[str]:
        """What it returns or prints, and then what it leaves in variables."""
        names = [part.function.name for part in self._scorer.parts]
        yield calls[0] if len(calls) == 1 else _hash(dict(zip(names, calls, strict=True)))
        written = [name for name in self._scorer.state_written if not name.startswith("@@")]
        if written:
            result = _hash({name: name for name in written}) if written[1:] else written[0]
            yield "; ".join([*calls, result])


def _belongs_to(node: Node, owner: str) -> bool:
    return (
        node.type in ("assignment", "operator_assignment", "method") and owner_of(node)[0] == owner
    )


def _is_variable(node: Node) -> bool:
    """Whether it is a parameter, a local or a call of the object's own method."""
    if node.type == "self":
        return True
    if node.type != "identifier" or not node.parent:
        return False
    return node.parent.type != "call" or node.prev_sibling is None


def _splits_only(place: Place, part: Comparer) -> bool:
    """A function may split a typed guess, and hold the secret as a list."""
    other = part.guess if place is part.secret else part.secret

    def is_split(each: Place) -> bool:
        return bool(re.search(rf"\b{each.name}\.(split|chars|each_char)\b", part.function.text))

    return is_split(place) and not is_split(other)


def _holder(members: tuple[str, ...], code: str) -> str:
    """A value in which these members lead to the pegs of the code."""
    first, *rest = members
    if first != ITEM:
        return _struct({first: _holder(tuple(rest), code)})
    if ITEM in rest:  # The rows of a board, of which this turn's is wanted.
        return f"Array.new(20) {{ {_holder(tuple(rest), code)} }}"
    if rest:
        return f"{code}.map(&Struct.new(:{rest[0]}).method(:new))"
    return code


def _struct(members: dict[str, str]) -> str:
    names = ", ".join(f":{name}" for name in members)
    return f"Struct.new({names}).new({', '.join(members.values())})"


def _hash(members: dict[str, str]) -> str:
    items = (f"{name.strip('@$?!')}: {value}" for name, value in members.items())
    return f"{{ {', '.join(items)} }}"


def _filler(name: str) -> str:
    """An argument that is no code: a marker for a peg stands for itself."""
    if words.is_length(name):
        return "guess.size"
    return f'"{name}"' if words.count_role(name) else "1"
