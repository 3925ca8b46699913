"""Follows a code back through the game, to the random draw or the typed text that it comes from."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from pegcheck._languages.analysis import library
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
from pegcheck._languages.analysis.syntax import text
from pegcheck._languages.analysis.trace import Place
from pegcheck._languages.analysis.values import Draw, symbols_of, value_of

_MOST_STEPS = 1000
_Parts = Iterable[Expression | None]
_KEEP_SYMBOLS = library.SAME_SYMBOLS | library.MAKES_TEXT | library.TAKES_ITEM
# A cross is added, an item is set, a letter is replaced, or two words are compared by position.
_CROSSES = r"""([\])] *\+ *|\+= *|^\()['"][^\w\s/.,]['"]|^\((null|None)\)|^[\w.]+\[.*\] *=[^=]"""
_MASKS = re.compile(rf"{_CROSSES}|replace\w*\([a-z]|[!=]= *[\w.]+(\[|\.charAt)|zip\(")


@dataclass
class Origins:
    draws: set[Draw] = field(default_factory=set)
    is_looked_up: bool = False  # A symbol may be an item of a constant list.
    # All that it passes through. A local variable is known by its function too.
    variables: set[tuple[str, Function | None]] = field(default_factory=set)
    expressions: set[Expression] = field(default_factory=set)
    drawn: set[Expression] = field(default_factory=set)  # Those of them that are the draws.
    is_typed: bool = False

    @property
    def calls(self) -> set[str]:
        """The functions of the library that it passes through."""
        return {e.name for e in self.expressions if isinstance(e, Call) and not e.callee}

    @property
    def may_be_masked(self) -> bool:
        """Whether it may be a copy of a code with some symbols crossed out."""
        return any(_MASKS.search(text(e.node.parent)) for e in self.expressions if e.node)

    def meets(self, other: "Origins") -> bool:
        return bool(self.variables & other.variables)

    def passes(self, expression: Expression | None) -> bool:
        """Whether the code passes through that variable."""
        return bool(expression and _variable(expression) in self.variables)

    @property
    def symbols(self) -> Symbols:
        """Those that are drawn, if there is no doubt of them."""
        found = {draw.symbols for draw in self.draws}
        return found.pop() if len(found) == 1 and not self.is_looked_up else ()


def origins_at(place: Place, function: Function) -> Origins:
    """Of what a function finds in one of its inputs."""
    if place.is_parameter and not place.fields:
        return origins_of(site.argument(place.root) for site in function.sites)
    found = origins_of(_given_to(place.name, function))
    return replace(found, variables=found.variables | {(place.name, None)})


def origins_of(expressions: Iterable[Expression | None]) -> Origins:
    found, seen = Origins(), set[object]()
    # With each: whether the way from there to the code makes a symbol a text, or alters it; and
    # the call by which its function was entered, since a helper may serve both codes.
    waiting = [(each, False, False, Call("")) for each in expressions if each]
    while waiting and len(seen) < _MOST_STEPS:
        expression, makes_text, alters, entry = waiting.pop()
        variable = _variable(expression)
        sites = (entry,) if entry.callee is expression.function else ()
        if (step := (variable or expression, makes_text, alters, sites)) in seen:
            continue
        seen.add(step)
        found.expressions.add(expression)
        if variable and not symbols_of(expression):  # Both codes may come from one constant.
            found.variables.add(variable)
        if not variable and isinstance(draw := value_of(expression), Draw):
            symbols = tuple(map(str, draw.symbols)) if makes_text else draw.symbols
            found.drawn.add(expression)
            found.draws.add(replace(draw, symbols=() if alters else symbols))
        elif isinstance(expression, Call) and expression.asks and not expression.callee:
            found.is_typed = True
        elif isinstance(expression, Member) and symbols_of(expression.of):
            found.is_looked_up = True
        else:
            makes_text |= isinstance(expression, Call) and expression.name in library.MAKES_TEXT
            same, altered = sources_of(expression, sites or expression.function.sites)
            entry = expression if isinstance(expression, Call) and expression.callee else entry
            waiting += [(each, makes_text, alters, entry) for each in same if each]
            waiting += [(each, makes_text, True, entry) for each in altered if each]
    found.draws |= {Draw(())} if waiting else set()  # What was not followed may draw anything.
    return found


def _variable(expression: Expression) -> tuple[str, Function | None] | None:
    match expression:
        case Name(_, "local"):
            return variable_of(expression), expression.function
        case Name(name) | Member(_, name) if name != ITEM:
            return variable_of(expression), None
    return None


def sources_of(expression: Expression, sites: Iterable[Call]) -> tuple[_Parts, _Parts]:
    """What its symbols come from: as they are, and altered."""
    function = expression.function
    match expression:
        case Name(name, "local"):
            parameter = function.parameter(name)
            given = (site.argument(name) or parameter.default for site in sites if parameter)
            return [*_given_to(name, function, is_local=True), *given], ()
        case Member(of, "[]") | Call("get" | "charAt", [_], of, None):
            return [of], ()
        case Member(of, name) if not function.codebase.definitions(name):
            return _given_to(variable_of(expression), function), [of]
        case Name() | Member():
            return _given_to(variable_of(expression), function), ()
        case Call(callee=callee) if callee and callee.returned:
            return callee.returned, ()
        case Call(name) if name in library.GIVES_NUMBER:
            return (), ()
        case Call(name) if name not in _KEEP_SYMBOLS:
            return (), parts_of(expression)
        case Operation(operator, left, right):
            return (), () if operator == "==" else (left, right)
        case Assign(_, value) | Steps([*_, value]):
            return [value], ()
    return parts_of(expression), ()


def _given_to(name: str, function: Function, is_local: bool = False) -> Iterator[Expression]:
    """The values of a variable of that function, or else of a field or a global."""
    if is_local:
        roots = ((root_of(each.target), each.value) for each in function.assignments)
        yield from (value for root, value in roots if root and root.name == name)
    else:
        yield from (each.value for each in function.codebase.shared_definitions(name))
    for call in function.codebase.calls_with[name]:
        yield from _put_into(name, call) if call.function is function or not is_local else ()


def _put_into(name: str, call: Call) -> Iterator[Expression]:
    """What a call puts into a list: `code.append(x)`, `scanf("%s", code)` or `draw(code)`."""
    given = list(map(variable_of, call.arguments))
    if variable_of(call.receiver) == name and call.name in library.APPENDS:
        yield from call.arguments[-1:]
    elif name not in given:
        return
    elif callee := call.callee:
        for own in (each.name for each in callee.parameters[given.index(name) :][:1]):
            filling = (each for each in callee.assignments if isinstance(each.target, Member))
            yield from (each.value for each in filling if variable_of(each.target) == own)
            inner = (each for each in callee.codebase.calls_with[own] if each.function is callee)
            yield from (each for each in inner if each.name in library.ASKS)
    elif call.name in library.ASKS or call.name.startswith("shuffle"):
        yield call
    elif call.name in library.FILLS and given[0] == name:
        yield from call.arguments[1:2]
