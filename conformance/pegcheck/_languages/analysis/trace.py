"""Follows values through a function, to learn which of its inputs it compares peg by peg.

Only where a value comes from is followed: a copy of a code, or a sorted one, counts as that code.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product, takewhile
from typing import Literal, NamedTuple

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Expression,
    Function,
    Group,
    Items,
    Loop,
    Member,
    Name,
    Operation,
    RecordLiteral,
    Return,
    Steps,
    bare,
)

_DEEPEST = 120  # With the functions that it calls. It keeps within Python's stack.
_MOST_STEPS = 10_000
_MOST_MEMBERS = 4
_MOST_VALUES = 12
_ANY = "*"  # Any member of an object that was made from a value.

Change = Literal["count", "append", "assign"]


class Place(NamedTuple):
    """A variable, or a part of one. A "function" is called for its value, as `todaysWord()` is."""

    root: str
    scope: Literal["parameter", "field", "global", "function", "local"]
    members: tuple[str, ...] = ()

    @property
    def is_parameter(self) -> bool:
        return self.scope == "parameter"

    @property
    def fields(self) -> tuple[str, ...]:
        """Those that lead from the root to a list."""
        return tuple(takewhile(lambda member: member != ITEM, self.members))

    @property
    def whole(self) -> "Place":
        """The list of which it is an item."""
        return self._replace(members=self.fields)

    @property
    def name(self) -> str:
        return bare((self.root, *self.fields)[-1])

    @property
    def secrecy(self) -> int:
        return words.secrecy(self.name)

    @property
    def is_in_rows(self) -> bool:
        """Whether the code is one of a list, as on a board."""
        return self.members.count(ITEM) > 1


class _Value(NamedTuple):
    place: Place
    inside: tuple[str, ...] = ()  # The members that lead to it, if it was put into something.
    is_copy: bool = False


@dataclass
class Trace:
    """What a function does, with the functions that it calls. State is fields and globals."""

    compared: Counter[tuple[Place, Place]] = field(default_factory=Counter)
    bounds: list[Expression] = field(default_factory=list)  # Of the loops with those comparisons.
    needed: dict[Place, None] = field(default_factory=dict)  # State read before it is assigned.
    changed: dict[Place, Change] = field(default_factory=dict)  # With the first change to each.
    stored: dict[Place, set[Place]] = field(default_factory=dict)  # What it puts into state.
    texts: set[Place] = field(default_factory=set)  # What must be a text, and no list.
    called: dict[Function, None] = field(default_factory=dict)
    library_calls: set[str] = field(default_factory=set)
    looks_up_codes: bool = False  # Whether it seeks a whole code in a list, as of allowed words.
    asks: bool = False  # Whether it reads what a player types.


def trace_of(function: Function) -> Trace:
    tracer = _Tracer(function)
    tracer.enter(function, [{_Value(Place(p.name, "parameter"))} for p in function.parameters])
    return tracer.trace


_Values = set[_Value]


@dataclass
class _Frame:
    function: Function
    locals: dict[str, _Values]
    subject: _Values | None  # Its object, if that is not the traced function's own.
    returned: _Values = field(default_factory=set)


class _Tracer:
    def __init__(self, function: Function) -> None:
        self.trace = Trace()
        self._codebase, self._file = function.codebase, function.file
        self._frames: list[_Frame] = []
        self._state: dict[Place, _Values] = {}  # What has been assigned so far.
        self._bound: Expression | None = None
        self._depth = self._steps = 0

    def enter(
        self, function: Function, arguments: list[_Values], subject: _Values | None = None
    ) -> _Values:
        around = self._frames[-1].locals if self._frames and function.kind == "nested" else {}
        given = {p.name: values for p, values in zip(function.parameters, arguments, strict=False)}
        self._frames.append(_Frame(function, around | given, subject))
        self._evaluate(function.body)
        return self._frames.pop().returned

    def _evaluate(self, *expressions: Expression | None) -> _Values:
        self._steps += 1
        if self._depth > _DEEPEST or self._steps > _MOST_STEPS:
            return set()
        self._depth += 1
        values = set().union(*(self._values_of(each) for each in expressions if each))
        self._depth -= 1
        if len(values) <= _MOST_VALUES:
            return values
        return set(sorted(values, key=lambda v: (v.place.scope == "local", v))[:_MOST_VALUES])

    def _values_of(self, expression: Expression) -> _Values:
        match expression:
            case Name():
                return self._read(expression)
            case Member(of, name, index):
                self._evaluate(index)
                values = _members(self._evaluate(of), name)
                if words.is_length(name):
                    own = (v.place for v in values if v.place.scope == "field" and not v.inside)
                    self.trace.needed |= dict.fromkeys(own)
                return values
            case Call():
                return self._call(expression)
            case Assign(target, value, adds):
                values = self._evaluate(value)
                self._change(target, _put(values, ITEM) if adds else values, _kind(expression))
                return set() if adds else values
            case Operation(operator, left, right):
                return self._operate(operator, self._evaluate(left), self._evaluate(right))
            case Loop(body, bound):
                outer, self._bound = self._bound, self._bound or bound
                values, self._bound = self._evaluate(body), outer
                return values
            case Items(items):
                return _put(self._evaluate(*items), ITEM)
            case RecordLiteral(members):
                return set().union(*(_put(self._evaluate(v), k) for k, v in members.items()))
            case Return(value):
                self._frames[-1].returned |= self._evaluate(value)
            case Steps([*before, last]):
                self._evaluate(*before)
                return self._evaluate(last)
            case Group(parts):
                return self._evaluate(*parts)
        return set()

    def _is_local(self, name: Name) -> bool:
        """To a nested function, the variables around it are globals."""
        frame = self._frames[-1]
        is_out_of_reach = frame.function.file != self._file
        is_around = name.scope == "global" and (name.name in frame.locals or is_out_of_reach)
        return name.scope == "local" or is_around

    def _read(self, name: Name) -> _Values:
        frame = self._frames[-1]
        if self._is_local(name):
            return frame.locals.get(name.name) or {_Value(Place(name.name, "local"))}
        if name.scope == "field" and frame.subject is not None:
            return _members(frame.subject, bare(name.name))
        if self._codebase.is_class(name):
            return set()
        place = Place(name.name, name.scope)
        if place not in self._state:
            self.trace.needed[place] = None
        return self._state.get(place) or {_Value(place)}

    def _change(self, target: Expression, values: _Values, change: Change) -> None:
        values = {value for value in values if value.place.scope != "local"}
        if isinstance(target, Member) or change != "assign":
            for value in sorted(self._evaluate(target)):
                if not (value.is_copy or value.inside or value.place.scope == "local"):
                    self.trace.changed.setdefault(value.place, change)
        is_whole = isinstance(target, Name) and change == "assign"
        while isinstance(target, Member):
            values = _put(values, target.name)
            target = target.of
        if not isinstance(target, Name):
            return
        frame, place = self._frames[-1], Place(target.name, target.scope)
        if self._is_local(target):
            # Branches are not told apart, so it may still hold what it did, but is not that list.
            before = frame.locals.get(target.name, set())
            frame.locals[target.name] = (_copies(before) if is_whole else before) | values
        elif is_whole and not (target.scope == "field" and frame.subject):
            self.trace.changed.setdefault(place, change)
            self.trace.stored[place] = {value.place for value in values}
            self._state[place] = values
        elif place in self._state:
            self._state[place] = (self._state[place] or {_Value(place)}) | values

    def _operate(self, operator: str, left: _Values, right: _Values) -> _Values:
        if operator == "&":
            self._compare(_members(left, ITEM), _members(right, ITEM))
        if operator == "==":
            self._compare(left, right)
        return set() if operator in ("==", "<", ">", "<=", ">=") else _copies(left | right)

    def _compare(self, left: _Values, right: _Values) -> None:
        for pair in product(*({v.place for v in side if not v.inside} for side in (left, right))):
            if pair[0] != pair[1] and any(ITEM in place.members for place in pair):
                self.trace.compared[min(pair), max(pair)] += 1
                if self._bound and self._bound not in self.trace.bounds:
                    self.trace.bounds.append(self._bound)

    def _call(self, call: Call) -> _Values:
        frame, callee = self._frames[-1], call.callee
        is_static = callee and not callee.needs_object
        subject = self._evaluate(call.receiver) if call.receiver and not is_static else None
        arguments = [self._evaluate(argument) for argument in call.arguments]
        if not callee or callee.kind == "constructor":
            return self._library_call(call, subject, arguments)
        self.trace.called[callee] = None
        if any(callee is each.function for each in self._frames):
            return set()
        values = self.enter(callee, arguments, frame.subject if subject is None else subject)
        roots = (value.place.root for value in values if value.place.scope != "local")
        is_drawn = all(map(self._codebase.is_constant, roots))
        return {_Value(Place(callee.name, "function"))} if is_drawn and not arguments else values

    def _library_call(self, call: Call, subject: _Values | None, given: list[_Values]) -> _Values:
        """The object of a method is its first argument, unless it is a class such as Arrays."""
        name, written = call.name, list(call.arguments)
        self.trace.library_calls.add(name)
        self.trace.asks |= call.asks
        if call.receiver and subject is not None and not self._codebase.is_class(call.receiver):
            given, written = [subject, *given], [call.receiver, *written]
        first, rest = (given[0] if given else set()), set().union(*given[1:])
        if name in library.NEEDS_TEXT:
            self.trace.texts |= {value.place for value in first if not value.is_copy}
        if name in library.CHANGES and call.receiver and written:
            self._change(Member(written[0], ITEM), set(), "assign")
        match name, written:
            case "sum" | "count_nonzero", [Operation("==", left, right)]:  # Of two NumPy arrays.
                self._operate("&", self._evaluate(left), self._evaluate(right))
            case "map", [Name("eq") | Member(_, "eq"), _, _]:
                self._operate("&", given[1], given[2])
            case "arraycopy", [_, _, target, *_]:
                self._change(Member(target, ITEM), _members(first, ITEM), "assign")
            case "slice", _:
                return _copies(first)
            case "zip", _:
                return _put(_put(_members(first | rest, ITEM), ITEM), ITEM)
            case _, [target, *_] if name in library.FILLS:
                self._change(Member(target, ITEM), _members(rest, ITEM), "assign")
            case _, [target, _, *_] if name in library.APPENDS:
                self._change(target, _put(rest, ITEM), "append")
            case _, [_, _, *_] if name in library.EQUALS or name == "min":
                self._compare(first, rest)
            case _, [_, _, *_] if name in library.PAIRS_UP:
                self._operate("&", first, rest)
            case _, [_, _, *_] if name in library.SEARCHES:
                self._compare(_members(first, ITEM), given[1])
                whole = (v for v in given[1] if v.inside or ITEM not in v.place.members)
                self.trace.looks_up_codes |= any(v.place.scope != "local" for v in whole)
                return _members(first, ITEM) if name in ("count", "remove") else set()
            case _ if name in library.TAKES_ITEM:
                return _members(first, ITEM)
            case _ if name not in library.GIVES_NUMBER and name not in library.SEARCHES:
                is_new_object = name == "new" or name[:1].isupper()
                return _put(first | rest, _ANY) if is_new_object else _copies(first | rest)
        return set()


def _kind(assignment: Assign) -> Change:
    if not assignment.operator:
        return "assign"
    is_list_or_text = isinstance(assignment.value, Items) or set("\"'") & set(assignment.source)
    return "append" if is_list_or_text else "count"


def _copies(values: Iterable[_Value]) -> _Values:
    return {value._replace(is_copy=True) for value in values}


def _put(values: Iterable[_Value], member: str) -> _Values:
    """The values as members of something new."""
    kept = (value for value in values if len(value.inside) < _MOST_MEMBERS)
    return {_Value(place, (bare(member), *inside), True) for place, inside, _ in kept}


def _members(values: Iterable[_Value], name: str) -> _Values:
    found = set()
    for place, inside, is_copy in values:
        if inside[:1] == (_ANY,) and name == ITEM:  # As in `new ArrayList<>(code)`.
            inside = inside[1:]
        if not inside and len(place.members) < _MOST_MEMBERS:
            found.add(_Value(place._replace(members=(*place.members, name)), (), is_copy))
        elif inside and (inside[0] in (bare(name), _ANY) or name == ITEM):
            found.add(_Value(place, inside[1:], is_copy))
    return found
