"""For Python and Java: writes the program that watches a function which compares letters."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import Function, Name, variable_of
from pegcheck._languages.analysis.syntax import text
from pegcheck._languages.analysis.trace import trace_of
from pegcheck._languages.analysis.values import value_of
from pegcheck._languages.java.as_python import Writer
from pegcheck._languages.lifting.pieces import goals_of, helpers_of
from pegcheck._languages.watching.looks import KEYBOARD

_GETS_A_WORD = library.DRAWS_ONE | library.DRAWS_NUMBER | library.READS_FILES
_PROGRAM = "from pegcheck._languages.watching.scoring import scorer_of\ntiles = scorer_of(**{!r})"


def pieces(function: Function, length: int) -> Iterator[tuple[Node, list[Function], str]]:
    """If it may score: its first comparison, the functions that it calls, and its program."""
    goal, is_java = next(goals_of(function), None), function.file.suffix == ".java"
    if not (goal and function.node) or (is_java and not function.name):
        return
    helpers = [*filter(_is_worth_running, helpers_of(function, function.node))]
    every = [function, *helpers]
    names = {e.name: e for f in every for e in f.nodes if isinstance(e, Name) and e.name.isupper()}
    bounds = {variable_of(loop.bound) for each in every for loop in each.loops} - {""}
    written = {
        "source": _source(function),
        "helpers": {each.name: _source(each) for each in helpers},
        "constants": {name: said for name, e in names.items() if (said := _constant(e, is_java))},
        "lengths": sorted(each for each in bounds if not words.is_position(each)),
        "length": length,
        "kind": "Java" if is_java else "function" if function.name else "script",
    }
    # Coloured squares may be only a text to share, beside tiles that are right.
    if re.search("(?i)clipboard|share", function.outline.source):
        written["source"] = re.sub("[🟩🟨]", "□", _source(function))
    if any(each.loops for each in every):
        yield goal, helpers, _PROGRAM.format(written)


def _is_worth_running(helper: Function) -> bool:
    """One that gets a word, draws, colours the keyboard or has a `switch` is left an unknown."""
    trace = trace_of(helper)
    draws = helper.name.startswith(("draw", "render")) or re.search(r"switch *\(", helper.text)
    is_beside = (draws or trace.library_calls & _GETS_A_WORD) and not trace.compared
    return not (is_beside or trace.asks or KEYBOARD.search(helper.name))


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
