"""Follows values through a function, to learn which of its inputs it compares peg by peg.

Ruby, Java and C are each translated into the few kinds of `Expression` here. Only where a value
comes from is followed: a copy of a code, or a sorted one, counts as that code.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import TypeVar

from pegcheck._languages.analysis.words import is_length, is_secret

ITEM = "[]"
DEEPEST = 80  # What is nested more deeply is not followed.
_MOST_STEPS = 20_000  # For one function, with all that it calls.
_MOST_MEMBERS = 4
_MOST_PLACES = 8
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Name:
    name: str
    is_local: bool


@dataclass(frozen=True)
class Member:
    """A field of a value or, if the name is ITEM, one of its items."""

    of: "Expression"
    name: str


@dataclass(frozen=True)
class Call:
    """A call of a function that may be in the same file."""

    name: str
    arguments: Sequence["Expression"]


@dataclass(frozen=True)
class Assign:
    target: "Expression"
    value: "Expression"
    adds: bool = False  # As += and << do.


@dataclass(frozen=True)
class Compare:
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True)
class Loop:
    bound: str  # How often it runs: digits, a name, or "" if that is not plain.
    body: "Expression"


@dataclass(frozen=True)
class Group:
    """Anything else. Its value comes from `values`; `effects` are evaluated after them."""

    values: Sequence["Expression"] = ()
    effects: Sequence["Expression"] = ()


Expression = Name | Member | Call | Assign | Compare | Loop | Group


@dataclass(frozen=True)
class Variable:
    name: str
    type: str = ""
    is_optional: bool = False


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    owner: str  # Its class or module, if it has one.
    parameters: Sequence[Variable]
    body: Expression
    text: str
    line: int
    is_static: bool = False
    returns: str = ""  # The declared type.


@dataclass(frozen=True, order=True)
class Place:
    """An input of a function, or a part of one: a parameter, a field or a global."""

    root: str
    is_parameter: bool
    members: tuple[str, ...] = ()

    @property
    def fields(self) -> tuple[str, ...]:
        """Those that lead from the root to the code."""
        return tuple(takewhile(lambda member: member != ITEM, self.members))

    @property
    def name(self) -> str:
        """The name of the code that it holds."""
        return (self.root, *self.fields)[-1].lstrip("@$")

    @property
    def is_in_rows(self) -> bool:
        """Whether the code is one of a list, as on a board."""
        return self.members.count(ITEM) > 1


@dataclass
class Trace:
    """What a function does, with the functions that it calls. State is fields and globals."""

    compared: Counter[tuple[Place, Place]] = field(default_factory=Counter)
    bounds: list[str] = field(default_factory=list)  # Of the loops that hold those comparisons.
    state_needed: list[str] = field(default_factory=list)  # Read before it is assigned.
    state_written: list[str] = field(default_factory=list)
    changed: list[Place] = field(default_factory=list)  # Inputs that are changed in place.
    added_to: dict[str, set[str]] = field(default_factory=dict)  # By function. Locals too.
    calls: list[str] = field(default_factory=list)


def traces(functions: Sequence[Function]) -> dict[Function, Trace]:
    by_name: dict[str, list[Function]] = {}
    for function in functions:
        by_name.setdefault(function.name, []).append(function)
    tracers = {function: _Tracer(by_name) for function in functions}
    for function, tracer in tracers.items():
        tracer.call(function, [{Place(each.name, True)} for each in function.parameters])
    return {function: tracer.trace for function, tracer in tracers.items()}


_Places = set[Place]


class _Tracer:
    def __init__(self, functions: Mapping[str, Sequence[Function]]) -> None:
        self.trace = Trace()
        self._functions = functions
        self._stack: list[Function] = []
        self._locals: dict[str, _Places] = {}
        self._state: dict[str, _Places] = {}  # What has been assigned so far.
        self._bound = ""
        self._depth = self._steps = 0

    def call(self, function: Function, arguments: Sequence[_Places]) -> _Places:
        outer = self._locals
        self._locals = {p.name: a for p, a in zip(function.parameters, arguments, strict=False)}
        self._stack.append(function)
        returned = self._evaluate(function.body)
        self._stack.pop()
        self._locals = outer
        return returned

    def _evaluate(self, expression: Expression) -> _Places:
        self._steps += 1
        if self._depth > DEEPEST or self._steps > _MOST_STEPS:
            return set()
        self._depth += 1
        places = self._places_of(expression)
        self._depth -= 1
        return places

    def _places_of(self, expression: Expression) -> _Places:
        match expression:
            case Name(name, is_local=True):
                return self._locals.get(name, set())
            case Name(name):
                if name not in self._state:
                    _add(self.trace.state_needed, [name])
                return self._state.get(name, {Place(name, False)})
            case Member(of, name):
                whole = [p for p in self._evaluate(of) if len(p.members) < _MOST_MEMBERS]
                return {replace(place, members=(*place.members, name)) for place in whole}
            case Call():
                return self._follow(expression)
            case Assign():
                return self._assign(expression)
            case Compare(left, right):
                self._compare(self._evaluate(left), self._evaluate(right))
            case Loop(bound, body):
                outer, self._bound = self._bound, self._bound or bound
                self._evaluate(body)
                self._bound = outer
            case Group(values, effects):
                found = [place for value in values for place in self._evaluate(value)]
                for effect in effects:
                    self._evaluate(effect)
                return set(sorted(set(found))[:_MOST_PLACES])
        return set()

    def _follow(self, call: Call) -> _Places:
        arguments = [self._evaluate(argument) for argument in call.arguments]
        _add(self.trace.calls, [call.name])
        named = [f for f in self._functions.get(call.name, ()) if f not in self._stack]
        if not named:
            return set().union(*arguments)
        owner = self._stack[-1].owner
        callee = min(named, key=lambda f: (f.owner != owner, len(f.parameters) != len(arguments)))
        return self.call(callee, arguments)

    def _assign(self, assignment: Assign) -> _Places:
        value, target = self._evaluate(assignment.value), assignment.target
        is_whole = isinstance(target, Name) and not assignment.adds
        if not is_whole:
            _add(self.trace.changed, sorted(self._evaluate(target)))
            # A list that is filled with the items of a code is that code.
            value = {replace(p, members=p.members[:-1]) for p in value if p.members[-1:] == (ITEM,)}
        root = _root(target)
        if assignment.adds and root and not isinstance(target, Group):  # Not a tally's item.
            self.trace.added_to.setdefault(self._stack[-1].name, set()).add(root.name)
        if root and root.is_local:
            self._locals[root.name] = self._locals.get(root.name, set()) | value
        elif root:
            if not (is_whole and value):  # A working copy of a code is no result.
                _add(self.trace.state_written, [root.name])
            if is_whole or value:
                self._state[root.name] = value
        return value if is_whole else set()

    def _compare(self, left: _Places, right: _Places) -> None:
        for first in sorted(left):
            for second in sorted(right):
                if first != second and _may_be_peg(first) and _may_be_peg(second):
                    self.trace.compared[min(first, second), max(first, second)] += 1
                    _add(self.trace.bounds, [self._bound] if self._bound else [])


def _may_be_peg(place: Place) -> bool:
    """An item of a constant is one of the game's colours, not a peg of a code."""
    is_constant = place.root.lstrip("@$")[:1].isupper() and not place.is_parameter
    return ITEM in place.members and (
        not is_constant or (is_secret(place.root) and not is_length(place.root))
    )


def _root(target: Expression) -> Name | None:
    match target:
        case Name():
            return target
        case Member(of, _) | Group([of], _):
            return _root(of)
    return None


def _add(items: list[_Item], more: Iterable[_Item]) -> None:
    items += [item for item in more if item not in items]
