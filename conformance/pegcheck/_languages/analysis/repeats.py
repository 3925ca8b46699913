"""Whether a game bars repeated symbols, in the secrets that it draws or the guesses it takes."""

from collections.abc import Collection, Iterator

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.candidate import Bar
from pegcheck._languages.analysis.comparers import Comparer
from pegcheck._languages.analysis.origins import Origins, origins_of
from pegcheck._languages.analysis.outline import (
    Call,
    Constant,
    Expression,
    Function,
    Group,
    Member,
    Name,
    Operation,
    Steps,
    variable_of,
    walk,
)


def bars_of(comparer: Comparer, scoring: Collection[Function]) -> list[Bar]:
    """On the secret and on the guess. A test for repeats in the `scoring` bars none."""
    (secret, guess), codebase = comparer.origins, comparer.function.codebase
    others = (each for each in codebase.functions if each not in scoring)
    tests = {code: origins_of([code]) for each in others for code in _tested_for_repeats(each)}
    typed_bar: Bar = "no"
    if any(each.is_typed and each.variables & guess.variables for each in tests.values()):
        typed_bar = "shown"
    elif any(words.bars_repeats(each.source) for each in codebase.outlines.values()):
        typed_bar = "hinted"
    bars: list[Bar] = [_bar_on_secret(secret, tests, typed_bar), typed_bar]
    if any(words.is_option_for_repeats(each.name) for each in codebase.all_definitions):
        return ["no" if bar == "no" else "hinted" for bar in bars]
    return bars


def _bar_on_secret(secret: Origins, tests: dict[Expression, Origins], typed_bar: Bar) -> Bar:
    is_redrawn = any(each.draws and each.variables & secret.variables for each in tests.values())
    distinct = {is_redrawn or draw.distinct for draw in secret.draws}
    # As in a class SecretCode, which refuses repeats from anyone.
    if distinct <= {None} and any(words.secrecy(code.function.title) > 1 for code in tests):
        return "shown"
    if distinct == {True}:  # A player may set the secret too.
        return "hinted" if secret.is_typed and typed_bar != "shown" else "shown"
    return "no" if distinct == {False} or (not distinct and typed_bar == "no") else "hinted"


def _tested_for_repeats(function: Function) -> Iterator[Expression]:
    """The `code` of `len(set(code)) != 4`, `code[i] == code[j]`, and `if x not in code: add`."""
    filled = {variable_of(call.receiver) for call in function.calls if call.name in library.APPENDS}
    filled |= {variable_of(each.target) for each in function.assignments if each.operator}
    draws = any(call.name in library.DRAWS_NUMBER | library.DRAWS_ONE for call in function.calls)
    warnings = {part for each in _only_warned_of(function) for part in walk(each)}
    for node in (each for each in function.nodes if each not in warnings):
        match node:
            case Operation("==" | "<" | ">", left, right):
                yield from filter(None, map(_without_repeats, (left, right)))
                if (code := _list_of(left)) and _spelling(code) == _spelling(_list_of(right)):
                    yield code
            case Call(name, [_], code) if code and name in library.SEARCHES and draws:
                if variable_of(code) in filled - {""}:
                    yield code


def _only_warned_of(function: Function) -> Iterator[Expression]:
    """The tests of those `if` statements that print a line, and then go on as without it."""
    for step in (step for each in function.nodes if isinstance(each, Steps) for step in each.steps):
        match step:
            case Group([test, Steps([Call(name, [Constant()])])]) if name in library.PRINTS:
                yield test
            case Group([Call(name, [Constant()]), test]) if name in library.PRINTS:
                yield test


def _without_repeats(side: Expression | None) -> Expression | None:
    match side:
        case Call("len", [of]) | Call("length" | "size" | "count", [], of) | Member(of, "size"):
            return _without_repeats(of)
        case Call("set" | "Set", [code]) | Call("uniq" | "distinct", [], code):
            return code
    return None


def _spelling(variable: Expression | None) -> list[str]:
    return [getattr(part, "name", "") for part in walk(variable)] if variable else []


def _list_of(item: Expression) -> Expression | None:
    match item:
        case Member(code, "[]", Name()) | Call("charAt" | "get", [Name()], code):
            return code if variable_of(code) else None
    return None
