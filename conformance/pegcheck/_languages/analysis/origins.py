"""Follows a code back through the game, to the random draw or the typed text that it comes from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Expression,
    Function,
    Member,
    Name,
    Operation,
    Steps,
    Symbols,
    parts_of,
    root_of,
    variable_of,
)
from pegcheck._languages.analysis.values import SAME_SYMBOLS, Draw, Evaluator
from pegcheck._notation.words import source as words

_MOST_STEPS = 1000


class Mention(NamedTuple):
    """An expression in a function, and what the way from there to the code does to a symbol."""

    expression: Expression
    function: Function
    makes_text: bool = False
    alters: bool = False


@dataclass
class Origins:
    draws: set[Draw] = field(default_factory=set)
    is_looked_up: bool = False  # A symbol may be an item of a constant list.
    # All that it passes through. A local variable is known by its function too.
    variables: set[tuple[str, Function | None]] = field(default_factory=set)
    cases: set[str] = field(default_factory=set)  # Those that it is put into on its way.
    typed_as: set[str] = field(default_factory=set)  # The calls that read it; "" if it is altered.

    @property
    def is_typed(self) -> bool:
        return bool(self.typed_as)

    @property
    def is_text_as_typed(self) -> bool:
        """In Python and Ruby, where a text never equals a number."""
        return self.is_typed and self.typed_as <= {"input", "gets"}

    @property
    def symbols(self) -> Symbols:
        """Those that are drawn, if there is no doubt of them."""
        found = {draw.symbols for draw in self.draws}
        return found.pop() if len(found) == 1 and not self.is_looked_up else ()


def origins_of(mentions: Iterable[Mention], codebase: Codebase) -> Origins:
    found, waiting, seen = Origins(), list(mentions), set[Mention]()
    followed = set()
    while waiting and len(seen) < _MOST_STEPS:
        if (mention := waiting.pop()) in seen:
            continue
        seen.add(mention)
        expression, evaluator = mention.expression, Evaluator(codebase, mention.function)
        is_variable = bool(variable_of(expression)) and getattr(expression, "name", "") != ITEM
        if is_variable:
            is_local = isinstance(expression, Name) and expression.scope == "local"
            variable = variable_of(expression), mention.function if is_local else None
            if (way := (*variable, mention.makes_text, mention.alters)) in followed:
                continue
            followed.add(way)
            found.variables.add(variable)
        if not is_variable and isinstance(draw := evaluator.value(expression), Draw):
            symbols = tuple(map(str, draw.symbols)) if mention.makes_text else draw.symbols
            found.draws.add(replace(draw, symbols=() if mention.alters else symbols))
        elif isinstance(expression, Call) and _asks(expression, mention.function, codebase):
            found.typed_as.add("" if mention.alters else expression.name)
        elif isinstance(expression, Member) and evaluator.symbols(expression.of):
            found.is_looked_up = True
        else:
            if isinstance(expression, Call):
                found.cases |= {words.case_of_call(expression.name)} - {""}
            waiting += _sources(mention, codebase)
    found.draws |= {Draw(())} if waiting else set()  # What was not followed may draw anything.
    return found


def mentions_of(name: str, codebase: Codebase) -> Iterator[Mention]:
    """Where a field or a global gets its value."""
    for definition in codebase.definitions(name):
        if not definition.is_local:
            yield Mention(definition.value, definition.function)
    for function in codebase.functions:
        if name in function.calls_with:
            yield from _filled(name, function, codebase)


def _asks(call: Call, function: Function, codebase: Codebase) -> bool:
    return library.asks(call.name, len(call.arguments)) and not codebase.callee(call, function)


def _sources(mention: Mention, codebase: Codebase) -> Iterator[Mention]:
    expression, function = mention.expression, mention.function

    def passed_on(found: Iterable[Mention]) -> Iterator[Mention]:
        return (mention._replace(expression=m.expression, function=m.function) for m in found)

    def here(
        parts: Iterable[Expression | None], makes_text: bool = False, alters: bool = False
    ) -> Iterator[Mention]:
        changes = makes_text or mention.makes_text, alters or mention.alters
        return (Mention(part, function, *changes) for part in parts if part)

    match expression:
        case Name(name, "local"):
            yield from passed_on(_of_local(name, function, codebase))
        case Member(of, "[]"):
            yield from here([of])
        case Name() | Member():
            yield from passed_on(mentions_of(variable_of(expression), codebase))
            if isinstance(expression, Member) and not codebase.definitions(expression.name):
                yield from here([expression.of], alters=True)
        case Call() if (callee := codebase.callee(expression, function)) and callee.returned:
            yield from passed_on(Mention(value, callee) for value in callee.returned)
        case Call(name) if name not in library.GIVES_NUMBER:
            keeps = name in SAME_SYMBOLS or name in library.MAKES_TEXT or name in library.TAKES_ITEM
            is_text = name in library.MAKES_TEXT
            yield from here(parts_of(expression), makes_text=is_text, alters=not keeps)
        case Operation(operator, left, right) if operator != "==":
            yield from here([left, right], alters=True)
        case Assign(_, value) | Steps([*_, value]):
            yield from here([value])
        case _ if not isinstance(expression, Call | Operation):
            yield from here(parts_of(expression))


def _of_local(name: str, function: Function, codebase: Codebase) -> Iterator[Mention]:
    yield from _filled(name, function, codebase)
    for assignment in function.assignments:
        if (root := root_of(assignment.target)) and root.name == name:
            yield Mention(assignment.value, function)
    if any(parameter.name == name for parameter in function.parameters):
        for site in codebase.sites(function):
            if argument := site.argument(function, name):
                yield Mention(argument, site.caller)


def _filled(name: str, function: Function, codebase: Codebase) -> Iterator[Mention]:
    """What calls put into a list: `code.append(x)`, `scanf("%s", code)` or `draw(code)`."""
    for call in function.calls_with.get(name, ()):
        given = list(map(variable_of, call.arguments))
        if variable_of(call.receiver) == name and call.name in library.APPENDS:
            yield from (Mention(argument, function) for argument in call.arguments[-1:])
        elif name not in given:
            continue
        elif callee := codebase.callee(call, function):
            names = [each.name for each in callee.parameters[given.index(name) :][:1]]
            filling = (each for each in callee.assignments if isinstance(each.target, Member))
            yield from (Mention(e.value, callee) for e in filling if variable_of(e.target) in names)
            inner = (each for own in names for each in callee.calls_with.get(own, ()))
            yield from (Mention(each, callee) for each in inner if each.name in library.ASKS)
        elif call.name in library.ASKS or call.name.startswith("shuffle"):
            yield Mention(call, function)
        elif call.name in library.FILLS and given[0] == name:
            yield from (Mention(argument, function) for argument in call.arguments[1:2])
