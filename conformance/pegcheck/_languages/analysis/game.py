"""How a game uses its scorer: what it passes, what it keeps, and what it makes of the result."""

import re
from collections.abc import Collection, Iterator, Sequence

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.candidate import Bar, PassedCodes
from pegcheck._languages.analysis.codebase import CallSite, Codebase
from pegcheck._languages.analysis.origins import Mention, Origins, mentions_of, origins_of
from pegcheck._languages.analysis.outline import (
    Assign,
    Call,
    Constant,
    Expression,
    Function,
    Group,
    Items,
    Member,
    Name,
    Operation,
    Steps,
    root_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.trace import Place
from pegcheck._notation.words import source as words

_MOST_CALLERS = 4  # How far up a secret is followed, from a function to its callers.


def origins_at(place: Place, function: Function, codebase: Codebase) -> Origins:
    """Of what a function finds in one of its inputs."""
    if place.is_parameter and not place.fields:
        given = ((site.argument(function, place.root), site) for site in codebase.sites(function))
        return origins_of((Mention(each, site.caller) for each, site in given if each), codebase)
    return origins_of(mentions_of(place.name, codebase), codebase)


def codes_of(
    secret: Origins, guess: Origins, codebase: Codebase, scoring: Collection[Function]
) -> PassedCodes:
    """What the game draws and accepts. A test for repeats in its `scoring` bars none."""
    tests = [
        (function, origins_of([Mention(code, function)], codebase))
        for function in codebase.functions
        if function not in scoring
        for code in _tested_for_repeats(function)
    ]
    typed_bar: Bar = "no"
    if any(each.is_typed and each.variables & guess.variables for _, each in tests):
        typed_bar = "shown"
    elif any(words.bars_repeats(each.functions[0].text) for each in codebase.outlines.values()):
        typed_bar = "hinted"
    bars: list[Bar] = [_bar_on_secret(secret, tests, typed_bar), typed_bar]
    if any(map(words.is_option_for_repeats, {each.name for each in codebase.all_definitions})):
        bars = ["no" if bar == "no" else "hinted" for bar in bars]
    return PassedCodes(secret.symbols, bars[0], bars[1])


def _bar_on_secret(
    secret: Origins, tests: Sequence[tuple[Function, Origins]], typed_bar: Bar
) -> Bar:
    is_redrawn = any(each.draws and each.variables & secret.variables for _, each in tests)
    distinct = {is_redrawn or draw.distinct for draw in secret.draws}
    # As in a class SecretCode, which refuses repeats from anyone.
    if distinct <= {None} and any(words.secrecy(function.title) > 1 for function, _ in tests):
        return "shown"
    if distinct == {True}:  # A player may set the secret too.
        return "hinted" if secret.is_typed and typed_bar != "shown" else "shown"
    return "no" if distinct == {False} or (not distinct and typed_bar == "no") else "hinted"


def _tested_for_repeats(function: Function) -> Iterator[Expression]:
    """The `code` of `len(set(code)) != 4`, `code[i] == code[j]`, and `if x not in code: add`."""
    calls = [node for node in function.nodes if isinstance(node, Call)]
    filled = {variable_of(call.receiver) for call in calls if call.name in library.APPENDS}
    filled |= {variable_of(each.target) for each in function.assignments if each.operator}
    draws = any(call.name in library.DRAWS_NUMBER | library.DRAWS_ONE for call in calls)
    warnings = {part for each in _only_warned_of(function) for part in walk(each)}
    for node in (each for each in function.nodes if each not in warnings):
        match node:
            case Operation("==" | "<" | ">", left, right):
                yield from (code for side in (left, right) for code in _without_repeats(side))
                if (code := _list_of(left)) and _spelling(code) == _spelling(_list_of(right)):
                    yield code
            case Call(name, [_], code) if code and name in library.SEARCHES and draws:
                if variable_of(code) in filled - {""}:
                    yield code


def _only_warned_of(function: Function) -> Iterator[Expression]:
    """The tests of those `if` statements that print a line, and then go on as without it."""
    for step in (step for each in function.nodes if isinstance(each, Steps) for step in each.steps):
        match step:
            case Group(
                [test, Steps([Call(name, [Constant()])])] | [Call(name, [Constant()]), test]
            ):
                yield from [test] * (name in library.PRINTS)


def _without_repeats(side: Expression) -> Iterator[Expression]:
    match side:
        case Call("len", [inner]) | Call("length" | "size" | "count", [], inner) if inner:
            yield from _without_repeats(inner)
        case Member(inner, "size"):
            yield from _without_repeats(inner)
        case Call("set" | "Set", [code]) | Call("uniq" | "distinct", [], code) if code:
            yield code


def _spelling(variable: Expression | None) -> list[str]:
    return [getattr(part, "name", "") for part in walk(variable)] if variable else []


def _list_of(item: Expression) -> Expression | None:
    match item:
        case Member(code, "[]", Name()) | Call("charAt" | "get", [Name()], code):
            return code if variable_of(code) else None
    return None


def keeps(place: Place, function: Function, codebase: Codebase) -> bool | None:
    """Whether one value serves several calls. None if nothing calls the function."""
    if not (sites := codebase.sites(function)):
        return None
    if place.is_parameter:
        return any(_is_kept(s.argument(function, place.root), s, codebase) for s in sites)
    if _is_refreshed(place.name, codebase) or any(
        _restores(place.name, s, codebase) for s in sites
    ):
        return False
    return any(_is_object_kept(site, codebase) for site in sites)


def _is_object_kept(site: CallSite, codebase: Codebase, depth: int = 0) -> bool:
    """An object that is made for each guess may score it in its constructor, or in a helper."""
    if site.call.receiver or site.loops or not site.caller.owner or depth > _MOST_CALLERS:
        return _is_kept(site.call.receiver or Name("", "field"), site, codebase)
    above = codebase.sites(site.caller)
    is_kept = not above or any(_is_object_kept(each, codebase, depth + 1) for each in above)
    return is_kept and site.caller.kind != "constructor"


def _is_kept(given: Expression | None, site: CallSite, codebase: Codebase, depth: int = 0) -> bool:
    """What is computed for the call, or assigned in the loop around it, is new each time."""
    if not (root := root_of(given)):
        return False
    name, loops = variable_of(given), site.loops
    around = list(walk(loops[-1])) if loops else site.caller.nodes
    if (fills := [n for n in around if _fills(n, name)]) and (loops or root.scope == "local"):
        aliases = filter(None, map(_alias_of, fills if depth < _MOST_CALLERS else ()))
        return any(_is_kept(each, site, codebase, depth + 1) for each in aliases)
    if root.scope != "local" or isinstance(given, Member):
        return not _is_refreshed(name, codebase)
    if loops or depth > _MOST_CALLERS:
        return bool(loops)
    above = ((each.argument(site.caller, name), each) for each in codebase.sites(site.caller))
    return any(_is_kept(argument, each, codebase, depth + 1) for argument, each in above)


def _restores(name: str, site: CallSite, codebase: Codebase) -> bool:
    """Whether a caller puts it back from a copy, as in `code = list(saved)`."""
    for each in site.caller.assignments:
        if isinstance(each.target, Name) and _fills(each, name):
            calls = {node.name for node in walk(each.value) if isinstance(node, Call)}
            sources = {node.name for node in walk(each.value) if isinstance(node, Name)}
            is_copy = calls <= library.KEEPS and not all(map(codebase.is_constant, sources))
            if is_copy and not _is_kept(_alias_of(each), site, codebase):
                return True
    return False


def _fills(node: Expression, name: str) -> bool:
    match node:
        case _ if not name:  # The function's own object, or the program's globals.
            return False
        case Assign(target) | Call("arraycopy", [_, _, target, *_]):
            return variable_of(target) == name != ""
        case Call(function, [target, *_]) if function in library.FILLS:
            return variable_of(target) == name
    return False


def _alias_of(node: Expression) -> Name | None:
    """The `code` of `temp = code`, which makes no copy."""
    match node:
        case Assign(Name(), Name() as value, ""):
            return value
    return None


def _is_refreshed(name: str, codebase: Codebase) -> bool:
    """Whether it is a working copy, which the game fills from a secret that it keeps elsewhere."""
    return any(
        words.is_secret(variable_of(part)) and variable_of(part) != name
        for function in codebase.functions
        if function.kind != "constructor" and function.name
        for node in function.nodes
        if _fills(node, name) and not _alias_of(node)
        for part in walk(node)
        if (root := root_of(part)) and root.scope != "local" and not codebase.is_constant(root.name)
    )


def subtracts_from(function: Function, codebase: Codebase) -> bool:
    """Whether a caller takes something off its result, as in `matches(...) - black`."""
    holders = holders_of(function, codebase)
    for site in codebase.sites(function):
        for node in site.caller.nodes:
            match node:
                case Operation("-", left, right) | Assign(left, right, "-"):
                    is_result = left is site.call or variable_of(left) in holders
                    if is_result and not isinstance(right, Constant):
                        return True
    return False


def holders_of(function: Function, codebase: Codebase) -> set[str]:
    """The variables in which its callers put its result, or a part of it."""
    taking = (a for s in codebase.sites(function) for a in s.caller.assignments if _takes(a, s))
    return {variable_of(each.target) for each in taking} - {""}


def _takes(assignment: Assign, site: CallSite) -> bool:
    value = assignment.value
    return value is site.call or (isinstance(value, Member) and value.of is site.call)


def swapped_names(function: Function, codebase: Codebase) -> Sequence[str]:
    """The game's names for a function's two counts, unless its own names agree with them."""
    own = [_roles(v.values) for v in function.returned if isinstance(v, Items)]
    for site in codebase.sites(function):
        taken = [each.target for each in site.caller.assignments if _takes(each, site)]
        roles = _roles(taken)
        agrees = any(a == b for each in own for a, b in zip(each, roles, strict=False))
        if set(roles) == {"black", "white"} and len(roles) == 2 and own and not agrees:
            return list(map(variable_of, taken))
    return ()


def is_mislabelled(function: Function, codebase: Codebase) -> bool:
    """Whether a caller gives each count the other's name, as in `"Bulls: " + result[1]`."""
    own = [_roles(v.values) for v in function.returned if isinstance(v, Items)]
    holders = holders_of(function, codebase)
    lines = (line for site in codebase.sites(function) for line in site.caller.text.splitlines())
    labels: set[tuple[int, str]] = set()
    for line in lines:
        indexes = [int(i) for name, i in re.findall(r"(\w+)\[([01])\]", line) if name in holders]
        names = (name for name in re.findall(r"\w+", line) if name not in holders)
        roles = list(filter(None, map(words.plain_role, names)))
        if len(roles) == len(indexes):  # Labels come in the order of their counts.
            labels.update(zip(indexes, roles, strict=True))
    return len(labels) == 2 and any(labels == set(enumerate(each[::-1])) for each in own)


def _roles(variables: Sequence[Expression]) -> list[str | None]:
    return [words.plain_role(variable_of(each)) for each in variables]
