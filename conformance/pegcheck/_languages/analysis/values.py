"""What an expression comes to, where the source tells: a constant, or a random draw."""

import string
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import (
    ITEM,
    Call,
    Constant,
    Expression,
    Group,
    Items,
    Member,
    Name,
    Operation,
    RecordLiteral,
    Symbols,
    variable_of,
)

_MOST_CALLERS = 8
_MOST_SYMBOLS = 100
_OF_THE_LIBRARY = {n: getattr(string, n) for n in ("ascii_lowercase", "ascii_uppercase", "digits")}


@dataclass(frozen=True)
class Draw:
    """A random symbol, or several."""

    symbols: Symbols  # Empty if the source does not tell from which.
    distinct: bool | None = False  # None if it takes several from a list that may have repeats.


Value = int | str | Symbols | Draw | None


def value_of(expression: Expression | None) -> Value:
    if not expression:
        return None
    known: dict[Expression, Value] = expression.function.codebase.values
    if expression not in known:
        known[expression] = None  # So it stays if it depends on itself, or on too long a chain.
        with suppress(RecursionError):
            known[expression] = _value(expression)
    return known[expression]


def symbols_of(expression: Expression | None) -> Symbols:
    """A text counts as its characters."""
    value = value_of(expression)
    return tuple(value) if isinstance(value, str | tuple) else ()


def _value(expression: Expression) -> Value:
    match expression:
        case Constant(value):
            return value
        case RecordLiteral(members):
            return tuple(members)
        case Items([Member(whole, "[]", None)]):  # As in [..."RGBY"].
            return symbols_of(whole) or None
        case Items(items):
            return _listed(items)
        case Member(whole, "[]", index) | Call("charAt" | "get", [index], whole):
            return _drawn_from(symbols_of(whole), value_of(index))
        case Name() | Member():
            return _variable(expression)
        case Operation(operator, left, right):
            return _operation(operator, left, right)
        case Call(callee=None):
            return _library_call(expression)
        case Call(callee=callee) if callee and len(callee.returned) == 1:
            return value_of(callee.returned[0])
        case Group([only]):
            return value_of(only)
    return None


def _listed(items: Sequence[Expression]) -> Symbols | None:
    """A member of an enum, such as Color.RED, goes by its name."""
    values = [
        variable_of(each) if isinstance(each, Member) and each.name != ITEM else value_of(each)
        for each in items
    ]
    symbols = tuple(each for each in values if isinstance(each, str | int))
    return symbols if len(symbols) == len(values) else None


def _variable(variable: Name | Member) -> Value:
    """Its value, if all that the nearest code gives it agree."""
    name, function = variable_of(variable), variable.function
    if isinstance(variable, Name) and variable.scope == "local":
        if parameter := function.parameter(name):
            given = [site.argument(name) for site in function.sites[:_MOST_CALLERS]] or [None]
            return _agreed(each or parameter.default for each in given)
        every = [each for each in function.codebase.definitions(name) if each.function is function]
    else:
        every = function.codebase.shared_definitions(name)
        every = [each for each in every if each.function.file == function.file] or every
    if not every:
        return _OF_THE_LIBRARY.get(name)
    if any(each.adds for each in every):
        return None
    # An empty group is the value of a variable that is only declared.
    return _agreed(e.value for e in every if not isinstance(e.value, Group) or e.value.values)


def _agreed(expressions: Iterable[Expression | None]) -> Value:
    values = set(map(value_of, expressions))
    return values.pop() if len(values) == 1 else None


def _drawn_from(symbols: Symbols, index: Value) -> Draw | None:
    if not isinstance(index, Draw):
        return None
    indexes = [each for each in index.symbols if isinstance(each, int)]
    fits = indexes and max(indexes) < len(symbols)
    return replace(index, symbols=tuple(symbols[each] for each in indexes) if fits else ())


def _operation(operator: str, left: Expression, right: Expression) -> Value:
    match operator, left, right:
        case ("%", Call("rand" | "random", []), count) | ("*", Call("random", []), count):
            return Draw(_span(0, value_of(count)))
        case "*", count, Call("random", []):
            return Draw(_span(0, value_of(count)))
    match operator, value_of(left), value_of(right):
        case "+", int(first), int(second):
            return first + second
        case "-", int(first), int(second):
            return first - second
        case "..", str(first), str(last) if len(first) == len(last) == 1:
            return tuple(map(chr, range(ord(first), ord(last) + 1)))
        case ("+", Draw() as draw, offset) | ("+", offset, Draw() as draw):
            return _shifted(draw, offset)
        case (_, Draw(), _) | (_, _, Draw()):
            return Draw(())
    return None


def _library_call(call: Call) -> Value:
    given = list(map(value_of, call.arguments))
    if call.name in library.DRAWS_NUMBER and not call.asks:
        return Draw(_numbers(call.name, given))
    if call.receiver and not call.function.codebase.is_class(call.receiver):
        given.insert(0, value_of(call.receiver))
    match call.name, given:
        case "range", [int()] | [int(), int()]:
            return _numbers("range", given)
        case "len" | "length" | "size" | "count" | "strlen", [str(whole) | tuple(whole)]:
            return len(whole)
        case "split", [str(whole), *by] if all(isinstance(each, str) for each in by):
            return tuple(whole if by == [""] else whole.split(str(by[0]) if by else None))
        case name, [source, *rest] if name in library.DRAWS_ONE:
            is_one = name.startswith("choice") or (name == "sample" and not rest)
            symbols = tuple(source) if isinstance(source, str | tuple) else ()
            is_distinct = 0 < len(symbols) == len(set(symbols)) or None
            return Draw(symbols, not is_one and is_distinct)
        case "ceil", [Draw() as draw]:
            return _shifted(draw, 1)
        case "floor" | "trunc" | "int" | "parseInt", [Draw() as draw]:
            return draw
        case "round", [Draw((*_, int(last)) as symbols)]:
            return Draw((*symbols, last + 1))
        case "round" | "chr" | "fromCharCode" | "upper", [Draw(), *_]:
            return Draw(())
        case "asList" | "of", [_, _, *_]:
            return _listed(call.arguments)
        case name, [value] if name in library.SAME_SYMBOLS:
            return value
    return None


def _span(start: int, stop: Value) -> Symbols:
    if isinstance(stop, int) and stop - start <= _MOST_SYMBOLS:
        return tuple(range(start, stop))
    return ()


def _numbers(name: str, arguments: Sequence[Value]) -> Symbols:
    match arguments:
        case [tuple(symbols)]:
            return symbols
        case [int(stop)]:
            return _span(0, stop)
        case [int(start), int(stop)] if name != "random":
            return _span(start, stop + (name == "randint"))
    return ()


def _shifted(draw: Draw, offset: Value) -> Draw:
    """As in `rand() % 6 + 1`, and `'A' + rand() % 6` or its 65."""
    numbers = [each for each in draw.symbols if isinstance(each, int)]
    offset = chr(offset) if isinstance(offset, int) and offset in map(ord, "01Aa") else offset
    if isinstance(offset, str) and len(offset) == 1:
        return Draw(tuple(chr(ord(offset) + each) for each in numbers))
    return Draw(tuple(each + offset for each in numbers) if isinstance(offset, int) else ())
