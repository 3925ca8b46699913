"""The outlines of a project's files in one language, and who calls what in them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import (
    Assign,
    Call,
    Constant,
    Expression,
    Function,
    Loop,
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
class CallSite:
    caller: Function
    call: Call

    def argument(self, callee: Function, parameter: str) -> Expression | None:
        given = dict(zip((p.name for p in callee.parameters), self.call.arguments, strict=False))
        for argument in self.call.arguments:
            if isinstance(argument, RecordLiteral):  # Keywords, or the members of one object.
                given = {k: v for k, v in given.items() if v is not argument} | {**argument.members}
        return given.get(parameter)

    @property
    def position(self) -> int:
        """Among its caller's expressions."""
        named = (getattr(node, "name", None) == self.call.name for node in self.caller.nodes)
        return list(named).index(True)

    @property
    def loops(self) -> list[Loop]:
        """Those around the call, the outermost first."""
        every = (node for node in self.caller.nodes if isinstance(node, Loop))
        return [loop for loop in every if self.call in walk(loop)]


@dataclass(frozen=True)
class Definition:
    """A value that is given to a name: by an assignment, as a member, or as a default."""

    name: str
    value: Expression
    function: Function
    assignment: Assign | None = None
    is_local: bool = False  # Whether no other function sees it.


class Codebase:
    def __init__(self, outlines: Mapping[Path, Outline]) -> None:
        self.outlines = outlines
        self.functions = [each for outline in outlines.values() for each in outline.functions]
        self._named: dict[str, list[Function]] = defaultdict(list)
        for file, outline in outlines.items():
            for function in outline.functions:
                function.file = file
                name = function.owner if function.kind == "constructor" else function.name
                self._named[name.rpartition(":")[2]].append(function)
        self.values: dict[Expression, Any] = {}  # What `values.py` has worked out.
        self._callees: dict[Call, Function | None] = {}

    def named(self, name: str) -> Sequence[Function]:
        """A constructor goes by the name of its class."""
        return self._named.get(name, ())

    def callee(self, call: Call, caller: Function) -> Function | None:
        """Calls are known by name. Of several functions with that name, it is the nearest."""
        if call not in self._callees:
            self._callees[call] = self._nearest(call, caller)
        return self._callees[call]

    def _nearest(self, call: Call, caller: Function) -> Function | None:
        subject = variable_of(call.receiver).lower()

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

    def sites(self, function: Function) -> Sequence[CallSite]:
        return self._sites.get(function, ())

    @cached_property
    def _sites(self) -> dict[Function, list[CallSite]]:
        found = defaultdict(list)
        for caller in self.functions:
            for node in caller.nodes:
                if isinstance(node, Member) and self.named(node.name):  # Ruby needs no brackets.
                    node = Call(node.name, (), node.of)
                if isinstance(node, Call) and (callee := self.callee(node, caller)):
                    found[callee].append(CallSite(caller, node))
        return found

    def definitions(self, name: str) -> Sequence[Definition]:
        return self._definitions.get(name, ())

    @cached_property
    def all_definitions(self) -> list[Definition]:
        return [
            each
            for outline in self.outlines.values()
            for function in outline.functions
            for each in _definitions_in(function, _shared_by(function, outline))
        ]

    @cached_property
    def _definitions(self) -> dict[str, list[Definition]]:
        found = defaultdict(list)
        for definition in self.all_definitions:
            found[definition.name].append(definition)
        return found

    @property
    def asks_a_player(self) -> bool:
        calls = (node for each in self.functions for node in each.nodes if isinstance(node, Call))
        return any(library.asks(call.name, len(call.arguments)) for call in calls)

    def is_constant(self, name: str) -> bool:
        """Whether a name is a constant's, or that of a list which the source spells out."""
        values = [each.value for each in self.definitions(name) if not each.is_local]
        is_list = [
            isinstance(v, Constant) and isinstance(v.value, tuple) and v.value for v in values
        ]
        return name.isupper() or (all(is_list) and bool(values))

    def is_class(self, expression: Expression) -> bool:
        """Whether the object of a call is a class or a module, such as Arrays or numpy."""
        if not isinstance(expression, Name) or expression.scope == "local":
            return False
        is_variable = self.definitions(variable_of(expression)) or expression.name.isupper()
        return not is_variable and (expression.name[:1].isupper() or expression.name in _MODULES)


_MODULES = (
    "document",
    "window",
    "console",
    "int",
    "str",
    "re",
    "np",
    "numpy",
    "random",
    "copy",
    "collections",
    "secrets",
    "_",
)


def _shared_by(function: Function, outline: Outline) -> set[str]:
    """The names that the functions nested in it take from around them."""
    nested = (
        f
        for f in outline.functions
        if f.kind == "nested" and f is not function and f.text in function.text
    )
    names = (node for each in nested for node in each.nodes if isinstance(node, Name))
    return {each.name for each in names if each.scope == "global"}


def _definitions_in(function: Function, shared: set[str]) -> Iterator[Definition]:
    for parameter in function.parameters:
        if parameter.default:
            yield Definition(parameter.name, parameter.default, function)
    for node in function.nodes:
        match node:
            case Assign(target, value) if variable_of(target):
                is_local = (
                    isinstance(target, Name)
                    and target.scope == "local"
                    and target.name not in shared
                )
                yield Definition(variable_of(target), value, function, node, is_local)
            case RecordLiteral(members):
                yield from (Definition(name, value, function) for name, value in members.items())
    if function.name and not function.parameters:  # Such a function stands for its value.
        yield from (Definition(function.name, value, function) for value in function.returned)
