"""What an expression comes to, where the source tells: a constant, or a random draw."""

import string
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.outline import (
    ITEM,
    Call,
    Constant,
    Expression,
    Function,
    Group,
    Items,
    Member,
    Name,
    Operation,
    RecordLiteral,
    Symbols,
    root_of,
    variable_of,
)

_DEEPEST = 8  # Names that stand for names.
_MOST_SYMBOLS = 100
_OF_THE_LIBRARY = {"ascii_lowercase": string.ascii_lowercase, "digits": string.digits}
_OF_THE_LIBRARY["ascii_uppercase"] = string.ascii_uppercase
_ROUNDS_DOWN = ("floor", "trunc", "int", "parseInt")


@dataclass(frozen=True)
class Draw:
    """A random symbol, or several."""

    symbols: Symbols  # Empty if the source does not tell from which.
    distinct: bool | None = False  # None if it takes several from a list that may have repeats.


Value = int | str | Symbols | Draw | None


@dataclass(frozen=True)
class Evaluator:
    """For the expressions of one function."""

    codebase: Codebase
    function: Function
    depth: int = 0

    def value(self, expression: Expression | None) -> Value:
        known = self.codebase.values
        if expression and expression not in known:
            known[expression] = None  # A value that depends on itself is not known.
            known[expression] = self._value(expression)
        return known[expression] if expression else None

    def _value(self, expression: Expression) -> Value:
        match expression:
            case Constant(value):
                return value
            case RecordLiteral(members):
                return tuple(members)
            case Items([Member(whole, "[]", None)]):  # As in [..."RGBY"].
                return self.symbols(whole) or None
            case Items(items):
                values = [self._item(each) for each in items]
                symbols = tuple(each for each in values if isinstance(each, str | int))
                return symbols if len(symbols) == len(values) else None
            case Member(whole, "[]", index) | Call("charAt" | "get", [index], whole):
                return self._drawn_from(self.symbols(whole), self.value(index))
            case Name() | Member():
                return self._variable(expression)
            case Operation(operator, left, right):
                return self._operation(operator, left, right)
            case Call():
                return self._call(expression)
            case Group([only]):
                return self.value(only)
        return None

    def symbols(self, expression: Expression | None) -> Symbols:
        """A text counts as its characters."""
        value = self.value(expression)
        return tuple(value) if isinstance(value, str | tuple) else ()

    def _item(self, expression: Expression) -> Value:
        """A member of an enum, such as Color.RED, goes by its name."""
        is_member = isinstance(expression, Member) and expression.name != ITEM
        return variable_of(expression) if is_member else self.value(expression)

    def _variable(self, variable: Name | Member) -> Value:
        """Its value, if all that the nearest code gives it agree."""
        name, root = variable_of(variable), root_of(variable)
        every = self.codebase.definitions(name) if self.depth < _DEEPEST else ()
        if variable is root and root.scope == "local":
            every = [each for each in every if each.function is self.function]
            if any(parameter.name == name for parameter in self.function.parameters):
                return self._parameter(name)
        else:
            every = [each for each in every if not each.is_local]
            every = [each for each in every if each.function.file == self.function.file] or every
        if any(each.assignment and each.assignment.operator for each in every):
            return None
        declared_only = [e for e in every if isinstance(e.value, Group) and not e.value.values]
        values = {self._within(e.function).value(e.value) for e in every if e not in declared_only}
        return values.pop() if len(values) == 1 else None if every else _OF_THE_LIBRARY.get(name)

    def _parameter(self, name: str) -> Value:
        default = next(each.default for each in self.function.parameters if each.name == name)
        sites = self.codebase.sites(self.function) if self.depth < _DEEPEST else ()
        values = {
            self._within(site.caller).value(site.argument(self.function, name) or default)
            for site in sites[:_DEEPEST]
        }
        if not sites and self.depth < _DEEPEST:
            return self._within(self.function).value(default)
        return values.pop() if len(values) == 1 else None

    def _within(self, function: Function) -> "Evaluator":
        return replace(self, function=function, depth=self.depth + 1)

    def _drawn_from(self, symbols: Symbols, index: Value) -> Draw | None:
        if not isinstance(index, Draw):
            return None
        indexes = [each for each in index.symbols if isinstance(each, int)]
        fits = indexes and max(indexes) < len(symbols)
        return replace(index, symbols=tuple(symbols[each] for each in indexes) if fits else ())

    def _operation(self, operator: str, left: Expression, right: Expression) -> Value:
        match operator, left, right:
            case ("%", Call("rand" | "random", []), count) | ("*", Call("random", []), count):
                return Draw(_span(0, self.value(count)))
            case "*", count, Call("random", []):
                return Draw(_span(0, self.value(count)))
        match operator, self.value(left), self.value(right):
            case "+", int(first), int(second):
                return first + second
            case "-", int(first), int(second):
                return first - second
            case "..", int(first), int(last):
                return _span(first, last + 1)
            case "..", str(first), str(last) if len(first) == len(last) == 1:
                return tuple(map(chr, range(ord(first), ord(last) + 1)))
            case ("+", Draw() as draw, offset) | ("+", offset, Draw() as draw):
                return _shifted(draw, offset)
            case (_, Draw(), _) | (_, _, Draw()):
                return Draw(())
        return None

    def _call(self, call: Call) -> Value:
        if callee := self.codebase.callee(call, self.function):
            is_plain = len(callee.returned) == 1 and self.depth < _DEEPEST
            return self._within(callee).value(callee.returned[0]) if is_plain else None
        is_method = call.receiver and not self.codebase.is_class(call.receiver)
        given = [call.receiver, *call.arguments] if is_method else [*call.arguments]
        if call.name in library.DRAWS_NUMBER and not library.asks(call.name, len(call.arguments)):
            return Draw(_numbers(call.name, [self.value(each) for each in call.arguments]))
        match call.name, [self.value(each) for each in given]:
            case "range", [int(stop)]:
                return _span(0, stop)
            case "range", [int(start), int(stop)]:
                return _span(start, stop)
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
            case name, [Draw() as draw] if name in _ROUNDS_DOWN:
                return draw
            case "asList" | "of", [_, _, *_]:
                return self.value(Items(call.arguments))
            case name, [value] if name in SAME_SYMBOLS:
                return value
            case _, values if any(isinstance(each, Draw) for each in values[:1]):
                return Draw(()) if call.name in ("round", "chr", "fromCharCode", "upper") else None
        return None


_CHANGE_THE_CASE = {"upper", "lower", "upcase", "downcase", "toUpperCase", "toLowerCase"}
SAME_SYMBOLS = library.KEEPS - library.MAKES_TEXT - _CHANGE_THE_CASE | {"set", "Set", "frozenset"}


def _span(start: int, stop: Value) -> Symbols:
    is_small = isinstance(stop, int) and stop - start <= _MOST_SYMBOLS
    return tuple(range(start, stop)) if is_small and isinstance(stop, int) else ()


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
