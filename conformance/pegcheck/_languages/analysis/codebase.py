"""The outlines of a project's files in one language, linked: who calls what, and what sets what."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import (
    Assign,
    Call,
    Constant,
    Expression,
    Function,
    Group,
    Member,
    Name,
    Outline,
    RecordLiteral,
    variable_of,
    walk,
)

# `code.count(x)` is the library's, even if the game has a function called count.
_METHODS = library.SEARCHES | library.APPENDS | library.KEEPS | library.TAKES_ITEM | library.EQUALS


@dataclass(frozen=True)
class Definition:
    """A value that is given to a name: by an assignment, as a member, or as a default."""

    name: str
    value: Expression
    assignment: Assign | None = None
    is_local: bool = False  # Whether no other function sees it.

    @property
    def function(self) -> Function:
        return self.value.function

    @property
    def adds(self) -> bool:
        return bool(self.assignment and self.assignment.operator)


class Codebase:
    def __init__(self, outlines: Mapping[Path, Outline]) -> None:
        self.outlines = outlines
        self.functions = [each for outline in outlines.values() for each in outline.functions]
        self.values: dict[Expression, Any] = {}  # What `values.py` has worked out.
        # For each variable, the calls that it is given to or is the object of.
        self.calls_with: dict[str, list[Call]] = defaultdict(list)
        self._named: dict[str, list[Function]] = defaultdict(list)
        self._definitions: dict[str, list[Definition]] = defaultdict(list)
        for file, outline in outlines.items():
            for function in outline.functions:
                function.file, function.codebase = file, self
                name = function.owner if function.kind == "constructor" else function.name
                self._named[name.rpartition(":")[2]].append(function)
        for function in self.functions:
            self._link(function)
        self.all_definitions = [each for f in self.functions for each in _definitions_in(f)]
        for definition in self.all_definitions:
            self._definitions[definition.name].append(definition)

    def named(self, name: str) -> Sequence[Function]:
        """A constructor goes by the name of its class."""
        return self._named.get(name, ())

    def definitions(self, name: str) -> Sequence[Definition]:
        return self._definitions.get(name, ())

    def shared_definitions(self, name: str) -> list[Definition]:
        return [each for each in self.definitions(name) if not each.is_local]

    @property
    def asks_a_player(self) -> bool:
        return any(call.asks for function in self.functions for call in function.calls)

    def is_constant(self, name: str) -> bool:
        """Whether a name is a constant's, or that of a list which the source spells out."""
        values = [each.value for each in self.shared_definitions(name)]
        lists = [v for v in values if isinstance(v, Constant) and isinstance(v.value, tuple)]
        return name.isupper() or (bool(lists) and lists == values and all(v.value for v in lists))

    def is_class(self, expression: Expression) -> bool:
        """Whether the object of a call is a class or a module, such as Arrays or numpy."""
        if not isinstance(expression, Name) or expression.scope == "local":
            return False
        name = expression.name
        is_variable = self.definitions(variable_of(expression)) or name.isupper()
        return not is_variable and (name[:1].isupper() or name in library.MODULES)

    def _link(self, function: Function) -> None:
        others = [p.default for p in function.parameters] + [loop.bound for loop in function.loops]
        for node in (*function.nodes, *walk(Group(list(filter(None, others))))):
            node.function = function
            if isinstance(node, Call):
                node.callee = self._callee(node)
        for node in function.nodes:
            if isinstance(node, Member) and self.named(node.name):  # Ruby needs no brackets.
                node = Call(node.name, (), node.of)
                node.function = function
                node.callee = self._callee(node)
            if isinstance(node, Call) and node.callee:
                node.callee.sites.append(node)
        for call in function.calls:
            for name in {*map(variable_of, [call.receiver, *call.arguments])}:
                self.calls_with[name].append(call)

    def _callee(self, call: Call) -> Function | None:
        """Calls are known by name. Of several functions with that name, it is the nearest."""
        caller, subject = call.function, variable_of(call.receiver).lower()

        def distance(function: Function) -> tuple[bool, ...]:
            owners = (function.owner.rpartition(":")[2].lower(), function.file.stem.lower())
            return (
                subject not in owners if subject else function.owner not in ("", caller.owner),
                function is caller,
                function.file != caller.file,
                function.file.parent != caller.file.parent,
                len(function.parameters) != len(call.arguments),
            )

        name = variable_of(call.receiver) if call.name == "new" else call.name
        nearest = min(self.named(name) if name else (), key=distance, default=None)
        is_library = call.receiver and name in _METHODS and nearest and distance(nearest)[0]
        return None if is_library else nearest


def _definitions_in(function: Function) -> Iterator[Definition]:
    others = (f for f in function.outline.functions if f.kind == "nested" and f is not function)
    inner = (node for each in others if each.text in function.text for node in each.nodes)
    shared = {node.name for node in inner if isinstance(node, Name) and node.scope == "global"}
    yield from (Definition(p.name, p.default) for p in function.parameters if p.default)
    for node in function.nodes:
        match node:
            case Assign(Name(name, "local") as target, value) if name not in shared:
                yield Definition(variable_of(target), value, node, is_local=True)
            case Assign(target, value) if variable_of(target):
                yield Definition(variable_of(target), value, node)
            case RecordLiteral(members):
                yield from (Definition(name, value) for name, value in members.items())
    if function.name and not function.parameters:  # Such a function stands for its value.
        yield from (Definition(function.name, value) for value in function.returned)
