"""For Python and Java: writes the program that watches a function which compares letters."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import Function, Member, Name, variable_of
from pegcheck._languages.analysis.syntax import text
from pegcheck._languages.analysis.trace import trace_of
from pegcheck._languages.analysis.values import value_of
from pegcheck._languages.java.as_python import Writer
from pegcheck._languages.lifting.pieces import goals_of, helpers_of, shares_squares
from pegcheck._languages.watching import scoring  # A confined process could not save its bytecode.
from pegcheck._languages.watching.unknowns import KEYBOARD

_GETS_A_WORD = library.DRAWS_ONE | library.DRAWS_NUMBER | library.READS_FILES
_CHANGES = library.CHANGES | library.APPENDS | {"discard", "merge", "subtract"}
_PROGRAM = f"from {scoring.__name__} import scorer_of\ntiles = scorer_of(**{{!r}})"


def pieces(function: Function, length: int) -> Iterator[tuple[Node, list[Function], str]]:
    """If it may score: its first comparison, the functions that it calls, and its program."""
    goal, is_java = next(goals_of(function), None), function.file.suffix == ".java"
    if not (goal and function.node) or (is_java and not function.name):
        return
    called = helpers_of(function, function.node)
    called += _overloads([function, *called]) if is_java else []
    running = sorted({each.name for each in called if _is_worth_running(each, function)})
    helpers = [each for each in called if each.name in running]
    every = [function, *helpers]
    names = {e.name: e for f in every for e in f.nodes if isinstance(e, Name) and e.name.isupper()}
    bounds = {variable_of(loop.bound) for each in every for loop in each.loops} - {""}
    written = {
        "source": _source(function),
        "helpers": {name: [_source(e) for e in helpers if e.name == name] for name in running},
        "constants": {name: said for name, e in names.items() if (said := _constant(e, is_java))},
        "lengths": sorted(each for each in bounds if not words.is_position(each)),
        "length": length,
        "kind": "Java" if is_java else "function" if function.name else "script",
    }
    if shares_squares(function):
        written["source"] = re.sub("[🟩🟨]", "□", _source(function))
    if any(each.loops for each in every):
        yield goal, helpers, _PROGRAM.format(written)


def _overloads(known: list[Function]) -> list[Function]:
    """The other methods that have the name and the class of a known one, and their helpers."""
    others = [e for f in known for e in f.outline.functions if e.title == f.title]
    found = (e for f in others if f.node and f not in known for e in (f, *helpers_of(f, f.node)))
    return [each for each in dict.fromkeys(found) if each not in known]


def _changes_notes(helper: Function, caller: Function) -> bool:
    """Whether it changes a list or a tally that it is given, or that the caller assigns to."""
    notes = {variable_of(each.target) for each in caller.assignments}
    changed = [e.target.of for e in helper.assignments if isinstance(e.target, Member)]
    changed += [each.receiver for each in helper.calls if each.receiver and each.name in _CHANGES]
    return any(name in notes or helper.parameter(name) for name in map(variable_of, changed))


def _is_worth_running(helper: Function, caller: Function) -> bool:
    """One that only gets a word, draws, colours the keyboard or has a `switch` stays unknown."""
    trace = trace_of(helper)
    changes = any(_changes_notes(each, caller) for each in (helper, *trace.called))
    draws = helper.name.startswith(("draw", "render")) or re.search(r"switch *\(", helper.text)
    is_beside = (draws or trace.library_calls & _GETS_A_WORD) and not trace.compared
    return changes or not (is_beside or trace.asks or KEYBOARD.search(helper.name))


def _constant(name: Name, is_java: bool) -> str:
    """The source of a number or a text, unless it is the secret."""
    known, given = value_of(name), name.function.codebase.definitions(name.name)
    is_word = words.is_secret(name.name) and str(known).isalpha() and str(known)[3:]
    node = next((e.value.node for e in given if getattr(e.value, "value", ()) == known), None)
    if is_word or not (node and isinstance(known, int | str)):
        return ""
    return Writer(node).value(node) if is_java else text(node)


def _source(function: Function) -> str:
    if not (function.name and (node := function.node)):
        return function.text
    if function.file.suffix == ".java":
        return Writer(node).function("method", node, ["self"])
    lines = function.outline.source.split("\n")[node.start_point.row : node.end_point.row + 1]
    return "\n".join(["if True:"] * bool(node.start_point.column) + lines)
