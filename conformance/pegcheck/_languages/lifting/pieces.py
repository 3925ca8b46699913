"""Finds where a function compares letters, and for JavaScript cuts out each piece to be watched."""

import json
import re
from collections.abc import Callable, Iterator, Sequence, Set

from tree_sitter import Node

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.masks import may_be_masked
from pegcheck._languages.analysis.origins import origins_of
from pegcheck._languages.analysis.outline import (
    Call,
    Expression,
    Function,
    Member,
    Name,
    Operation,
    walk,
)
from pegcheck._languages.analysis.scorers import reached_functions
from pegcheck._languages.analysis.syntax import (
    ancestors,
    child,
    descendants,
    encloses,
    field,
    parts,
    text,
)
from pegcheck._languages.analysis.trace import trace_of
from pegcheck._languages.javascript.instrumenting import Instrumenter
from pegcheck._languages.javascript.parsing import FUNCTIONS

_RUNS_ALONE = re.compile(r"(\w+\.)*(use[A-Z]\w*|computed|watch\w*|addEventListener|on)")
_REPEATS = re.compile(r".*\.(forEach|map|each)|(for|for_in|while|do)_statement", re.DOTALL)
_LITERAL = r"""'[^']*'|"[^"]*"|[`\d-].*|null|undefined|None|[tT]rue|[fF]alse"""
_NOT_A_LETTER = re.compile(rf"{_LITERAL}|.*\.length|typeof .*|[\w.]*\b[A-Z_][A-Z_]+")
_GETS_A_LIST = r" ?= ?(\[|Array|\S*split\()(?!.*join\()"
_USES_UP = re.compile(r"\] ?(--|-= ?1)|--[\w.]+\[")
_NUMBERS_A_TILE = re.compile(r"(?i)id|(letter|char|tile|cell|box)_?(num|number|id)")
_ADMITS_A_WORD = re.compile(r"(?i)valid|exist|dictionary|list")
_SMALL = re.compile(r"\d+$|.(#|rgb)")  # A number or a colour.
_MOST_HELPERS, _LONGEST_CONSTANT = 30, 800


def pieces(
    function: Function, length: int, styled: Set[str]
) -> Iterator[tuple[Node, list[Function], str]]:
    """For each: its first comparison, the functions that it calls, and its program.

    `styled` has the words of the classes in the project's style sheets.
    """
    source, goals = function.outline.source, dict[Node, list[Node]]()
    for goal in goals_of(function):
        goals.setdefault(_piece_around(goal), []).append(goal)
    for piece, inside in goals.items():
        helpers = [each for each in helpers_of(function, piece) if not _gets_the_guess(each)]
        nodes = {each: each.node for each in helpers if each.node}
        below = (each for node in (piece, *nodes.values()) for each in descendants(node))
        leaves = [each for each in below if "identifier" in each.type]
        names = sorted({*map(text, leaves)})
        members = {text(each).replace("#", "_") for each in leaves if "property" in each.type}
        written = {
            "main": Instrumenter(inside).piece(piece),
            "helpers": {
                helper.name.replace("#", "_"): Instrumenter([*goals_of(helper)]).helper(node)
                for helper, node in nodes.items()
            },
            "constants": dict(_constants(function, names)),
            "members": sorted(members - {"length", "name"}),
            "length": length,
            "isModule": bool(re.search(r"(?m)^\s*(import|export) ", source)),
            "mayBePart": _may_be_part(function, piece, helpers),
            "masked": sorted(_masked(function)),
            "shares": shares_squares(function),
            **_kinds(names, [function, *helpers], source),
        }
        written["styled"] = sorted(styled & {*re.findall(r"[^\W_]+", str(written))})
        yield inside[0], helpers, f"const tiles = __pegcheck.watch({json.dumps(written)});"


def _gets_the_guess(helper: Function) -> bool:
    """One that reads the guess, or looks it up, stays unknown: no player and no list is there."""
    admits = helper.name.startswith("is") and _ADMITS_A_WORD.search(helper.name)
    return bool(admits or (trace_of(helper).asks and not trace_of(helper).compared))


def _may_be_part(function: Function, piece: Node, helpers: list[Function]) -> bool:
    """Whether other code that may run uses up a tally, or callbacks wait for each other."""
    others = reached_functions(function.codebase).difference(helpers)
    steps = (each.node for other in others for each in other.nodes if isinstance(each, Member))
    around = (each.parent for each in steps if each and not encloses(piece, each))
    return "Each(async" in text(piece) or any(_USES_UP.search(text(each)) for each in around)


def _masked(function: Function) -> set[str]:
    """Its names for a word that may have letters crossed out."""
    values = {each.name: each for each in function.nodes if isinstance(each, Name | Member)}
    return {name for name, value in values.items() if may_be_masked(origins_of([value]))}


def shares_squares(function: Function) -> bool:
    """Whether its coloured squares may be only a text to share, beside tiles that are right."""
    return bool(re.search("(?i)clipboard|share", function.outline.source))


def _kinds(names: list[str], functions: list[Function], source: str) -> dict[str, list[str]]:
    """The names that may stand for each kind of thing."""
    limits = (text(loop.bound.node) for each in functions for loop in each.loops if loop.bound)
    bounds = {re.sub(r"\.(value|current)$", "", each).rpartition(".")[2] for each in limits}
    tests: dict[str, Callable[[str], object]] = {
        "secrets": lambda name: words.is_secret(name) and name not in ("word", "key"),
        "guesses": words.is_guess,
        "letters": words.is_letter,
        "wholeWords": re.compile("(?i)typed|word|entry|attempt").search,
        "positions": lambda name: words.is_position(name) or _NUMBERS_A_TILE.fullmatch(name),
        "lists": lambda name: _holds_words(name, functions[0]),
        "arrays": lambda name: re.search(rf"\b{re.escape(name)}{_GETS_A_LIST}", source),
        "lengths": lambda name: (
            (name in bounds or re.search("(?i)length|(size|len)$", name))
            and not words.is_position(name)
        ),
    }
    return {kind: [*filter(fits, names)] for kind, fits in tests.items()}


def _holds_words(name: str, function: Function) -> bool:
    """By its name, or since the source gives it a list of words."""
    values = (getattr(each.value, "value", None) for each in function.codebase.definitions(name))
    lists = (each for each in values if each and isinstance(each, tuple))
    return words.lists_words(name) or any(len(str(each[0])) > 1 for each in lists)


def _are_letters(*sides: Expression) -> bool:
    """By their names, or since one is picked from a list or a text, maybe through a variable."""
    said = [text(each.node) for each in sides]
    names = {text(each.node) for side in sides for each in walk(side) if isinstance(each, Name)}
    given = [e.value for e in sides[0].function.assignments if text(e.target.node) in names]
    steps = {getattr(step, "name", "") for each in (*sides, *given) for step in walk(each)}
    is_picked = steps & {*library.TAKES_ITEM, "indexOf", "[]"} or all(map(words.is_letter, said))
    return bool(is_picked) and not any(map(_NOT_A_LETTER.fullmatch, said))


def goals_of(function: Function, with_calls: bool = True) -> Iterator[Node]:
    """Where it may compare two letters: itself, by a function for one tile, or by two passes."""
    callees = {each.callee for each in function.calls if each.callee and with_calls}
    comparing = {each for each in callees if any(goals_of(each, with_calls=False))}
    passes = {each for each in comparing if each.loops}
    for each in function.nodes:
        match each:
            case Operation("==", one, two) | Call("equals" | "equalsIgnoreCase", [one], two) if two:
                is_goal = _are_letters(one, two)
            case Call("contains", [one], Member(_, "[]") as two):
                is_goal = _are_letters(one, two)
            case Call(callee=callee) if callee and callee in comparing:
                is_goal = len(passes) > 1 if callee.loops else bool(callee.parameters)
            case _:
                continue
        yield from [each.node] if is_goal and each.node else []


def _piece_around(goal: Node) -> Node:
    """The function that it is in, where a callback counts to the function that passes it."""
    *around, statement, _ = [goal, *ancestors(goal)]
    piece = statement
    for each in (*around, statement):
        holder, call, *_ = *ancestors(each), statement
        is_passed = holder.type in ("arguments", "parenthesized_expression")
        if each.type in FUNCTIONS:
            piece = each
            if not is_passed or _RUNS_ALONE.fullmatch(field(call, "function")):
                break
        elif _REPEATS.fullmatch(field(each, "function") or each.type):
            piece = statement  # Unless a function is around this loop.
    return piece


def helpers_of(function: Function, piece: Node) -> list[Function]:
    """The project's functions that it calls or passes on, and theirs. The rest are unknowns."""
    found = {function.name: function}
    uses = [each for each in function.nodes if encloses(piece, each.node)]
    for use in uses:
        named = function.codebase.named(use.name) if isinstance(use, Name | Member) else ()
        own = (each for each in named if each.file == use.function.file)
        helper = use.callee if isinstance(use, Call) else next(own, None)
        is_plain = helper and helper.kind not in ("constructor", "property")
        if helper and is_plain and helper.name not in found and len(found) <= _MOST_HELPERS:
            found[helper.name] = helper
            uses += helper.nodes
    return list(found.values())[1:]


def _constants(function: Function, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The enums and plain values that have one definition, but for the secret and what changes."""
    found: dict[str, list[Node]] = {}
    for outline in function.codebase.outlines.values():
        for statement in parts(outline.functions[0].node):
            declaration = child(statement, "declaration") or statement
            for each in [declaration] if "enum" in declaration.type else parts(declaration):
                name, value = field(each, "name"), child(each, "body", "value")
                is_own = outline is function.outline and field(declaration, "kind") == "const"
                if value and (name[:1].isupper() or (is_own and _SMALL.match(text(value)))):
                    found.setdefault(name, []).append(value)
    wanted = list(names)
    for name in (each for each in wanted if len(found.get(each, ())) == 1):
        said = text(found[name][0]).removeprefix("Object.freeze(")
        is_plain = len(said) < _LONGEST_CONSTANT and not re.search(r"\[|(?<!rgb)\(|{}", said)
        is_secret = re.search("(?i)word|answer|secret|solution|target", name)
        if said.isdecimal() or (is_plain and not is_secret):
            wanted += {*re.findall(r"\w+", said)}.difference(wanted)
            yield name, Instrumenter().written(found[name][0])
