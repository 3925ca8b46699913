"""Makes the calls of unknowns in a run: it runs the project's helpers, and records the rest."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from inspect import signature
from types import FunctionType
from typing import Any

from pegcheck._languages.analysis import library
from pegcheck._languages.watching.unknowns import Unknown, general, is_letter, is_symbol

_COPIES = {*library.CASES, "strip", "trim", "copy", "clone", "split", "toString", "stream"}
_ONLY_READS = library.PRINTS | library.APPENDS | library.SEARCHES
_ACCESSOR = re.compile(r"([gs])et(?:_|(?=[A-Z]))(\w)(\w*)")
_CALLS_LATER = re.compile(r"after|[lL]ater|Finished|KeyFrame|Timer|singleShot|schedule")
_MAKES_A_THING = re.compile(r"(?!Colou?r|Font|Background|Border)[A-Z]")
_MAKES_A_STYLE = re.compile(r"(Q?Colou?r|Font)(\.\w+)?")


def call(callee: Unknown, given: tuple[Any, ...], options: dict[str, Any]) -> Any:
    name, owner, run = callee.name_, callee.owner_, callee.run_
    if helper := _helper(callee, given, options):
        open_before = run.questions.open_tests
        result = helper(*given, **options)
        # One that seeks a tile or a word among unknowns cannot tell what it would find.
        is_sought = isinstance(result, Unknown | bool | None) and not is_symbol(result)
        if open_before == run.questions.open_tests or not is_sought:
            return result
    elif run.record.turns:
        _hand_over(callee, [*given, *options.values()])
    if owner is not None and not options:
        match _ACCESSOR.fullmatch(name), given:
            case None, _ if name in _COPIES or name.startswith("replace"):
                return owner
            case None, [str(key)] if name in ("get", "cget") and key[1:]:
                return owner[key]
            case None, _ if name in library.APPENDS:
                run.piece.set_by_it.add(general(owner.path_))
            case None, [Unknown() as item] if "index" in name and item.owner_ == owner:
                return list(owner).index(item)
            case None, [letter] if name in library.SEARCHES:
                run.questions.note_comparison("In", letter, owner)
            case re.Match() as found, [] if found[1] == "g":
                return getattr(owner, found[2].lower() + found[3])
            case re.Match() as found, [value] if found[1] == "s":
                return setattr(owner, found[2].lower() + found[3], value)
    return _recorded(callee, given, options)


def _recorded(callee: Unknown, given: tuple[Any, ...], options: dict[str, Any]) -> Any:
    name, owner, run = callee.name_, callee.owner_, callee.run_
    named = [*enumerate(given), *options.items()]
    said = ",".join(run.record.shown_and_kept(f"{callee.path_}({k})", v) for k, v in named)
    path, is_style = f"{callee.path_}({said})", _MAKES_A_STYLE.fullmatch(callee.path_)
    if is_style and not any(is_letter(e) or isinstance(e, Unknown) for _, e in named):
        return Unknown(run, path, name_="Style")  # A constant, such as Color.web("#6aaa64").
    if name.startswith("config") and owner is not None:
        for key, value in options.items():
            setattr(owner, key, value)
    elif not callee.by_letter_:
        run.record.note(general(callee.path_), path)
    if _MAKES_A_THING.match(name) or name in library.ASKS:  # Each call gives another.
        return run.value(run.record.numbered(name), keys=[Unknown(run, "new")])
    return run.value(path, "", callee, given)


def _helper(callee: Unknown, given: Sequence[Any], options: Mapping[str, Any]) -> Any:
    """The project's function of that name which takes these arguments, or None."""
    fitting, overloads = [], callee.run_.piece.helpers.get(callee.name_, ())
    for helper in map(callee.run_.defined, overloads):
        own = [callee.owner_] * (helper.__code__.co_varnames[:1] in (("self",), ("cls",)))
        with suppress(TypeError):
            if overloads[1:] or helper.__code__.co_argcount != len(own) + len(given):
                signature(helper).bind(*own, *given, **options)  # It is slow.
            fitting.append(partial(helper, *own))
    if fitting[1:]:
        raise ValueError(f"several functions are called {callee.name_}")
    return fitting[0] if fitting else None


def _hand_over(callee: Unknown, given: Sequence[Any]) -> None:
    """An unknown may call a function that it is given, or change a list."""
    name, run = callee.name_, callee.run_
    for at, each in enumerate(given):
        if isinstance(each, FunctionType) and _CALLS_LATER.search(name):
            _call_later(callee, each, [*given[at + 1 :], callee])
        may_change = isinstance(each, list | dict | set) and name not in _ONLY_READS
        if may_change and run.questions.assume(f"what {name} changes", False, True):
            each.clear()


def _call_later(callee: Unknown, function: FunctionType, given: Sequence[Any]) -> None:
    """An animation may colour the tile of this turn, once the piece has ended."""

    def variables() -> list[Any]:
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        return [*enclosed, *map(function.__globals__.get, function.__code__.co_names)]

    def callback() -> None:
        if variables() != before:
            raise ValueError("a callback reads a variable that has changed since")
        callee.run_.record.turns[:] = turns
        function(*given[: function.__code__.co_argcount - len(function.__defaults__ or ())])

    turns, before = [*callee.run_.record.turns], variables()
    callee.run_.callbacks.append(callback)
