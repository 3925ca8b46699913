"""One run of a piece among unknowns, and all that it does to them."""

import builtins
import collections
import copy
import itertools
import operator
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from inspect import signature
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from pegcheck._languages.analysis import library
from pegcheck._languages.watching import java_library, unknowns
from pegcheck._languages.watching.unknowns import (
    Char,
    Unknown,
    general,
    is_by_letter,
    is_letter,
    is_symbol,
)

_MOST_TURNS = 2000  # Of all its loops together.
_PURE = "abs bool chr dict enumerate filter int isinstance iter len list map max min next ord"
_PURE += " reversed set sorted sum tuple zip Exception"
_BUILT_IN = {name: value for name, value in vars(builtins).items() if name.endswith("Error")}
_BUILT_IN |= {name: getattr(builtins, name) for name in _PURE.split()}
_BUILT_IN |= {each.__name__: each for each in (collections, copy, itertools, string, unicodedata)}
_BUILT_IN |= {each.__name__: each for each in (Counter, collections.defaultdict, copy.deepcopy, re)}
_BUILT_IN |= {name: value for name, value in vars(string).items() if name.startswith("ascii")}
_BUILT_IN |= unknowns.BUILT_IN
_COPIES = {*library.CASES, "strip", "trim", "copy", "clone", "split", "toString", "stream"}
_ONLY_READS = library.PRINTS | library.APPENDS | library.SEARCHES
_ACCESSOR = re.compile(r"([gs])et(?:_|(?=[A-Z]))(\w)(\w*)")
_CALLS_LATER = re.compile(r"after|[lL]ater|Finished|KeyFrame|Timer|singleShot|schedule")
_MAKES_A_THING = re.compile(r"(?!Colou?r|Font|Background|Border)[A-Z]")
_BARE_ITEM = re.compile(r"(self\.)?\w+\[0]")
_SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "Lt": operator.lt,
    "LtE": operator.le,
    "In": lambda item, whole: item in whole,
    "Is": lambda a, b: a is b or (isinstance(a, int) and isinstance(b, int) and a == b),
}
_OPPOSITES = {"NotEq": "Eq", "NotIn": "In", "IsNot": "Is", "GtE": "Lt", "Gt": "LtE"}


@dataclass(frozen=True)
class Piece:
    code: CodeType  # It defines `piece_`.
    length: int
    helpers: Mapping[str, Sequence[CodeType]]  # By name. Each defines `piece_` too.
    constants: Mapping[str, Any]
    lengths: Sequence[str]
    set_by_it: set[str] = field(default_factory=set)  # The general paths of what it assigns to.
    matched: set[str] = field(default_factory=set)  # The comparisons that held at some time.


class Test(NamedTuple):
    """One that asks about an unknown."""

    end: bool
    may_be_mark: bool  # Whether it stands among the marks, and is no gate on the way to them.


class _Scope(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        return _BUILT_IN[name] if name in _BUILT_IN else self["run_"].value(name, name)


class Rehearsal:
    """Making one runs it. `given` has values for paths, and the test `flipped` ends otherwise."""

    def __init__(self, piece: Piece, given: Mapping[str, Any], flipped: str = "") -> None:
        self.piece, self.values, self._flipped = piece, dict(given), flipped
        self._is_trial = not given  # With no words, it only shows which unknowns it compares.
        # What it did, by channel: what it called or assigned to, whatever the tile.
        self.events: dict[str, list[str]] = collections.defaultdict(list)
        self.kept: dict[str, Any] = {}  # What may hold the marks at its end.
        self.tests: dict[str, Test] = {}
        self.compared: list[tuple[str, str]] = []
        self.names: dict[str, str] = {}  # For a path, the variable that takes its value.
        self.in_texts: dict[int, Unknown] = {}
        self._scope = _Scope(run_=self, java_=java_library, range=self.positions, __builtins__={})
        self._turns: list[int] = []
        self._callbacks: list[Callable[[], None]] = []
        self._made = Counter[str]()
        self._open_tests = self._all_turns = 0
        try:
            function = self._defined(piece.code)
            names = function.__code__.co_varnames[: function.__code__.co_argcount]
            self.kept["result"] = function(*(self.value(name, name) for name in names))
            for callback in self.turns(self._callbacks):
                callback()
        except Exception:
            self.failed()
        self.values |= {name: self._scope[name] for name in self.values if name in self._scope}

    def _defined(self, code: CodeType) -> Any:
        exec(code, self._scope)
        return self._scope["piece_"]

    def _assume(self, said: str, wanted: bool, may_be_mark: bool) -> bool:
        """How a test ends that nothing decides. Another run shows whether that matters."""
        return self.tests.setdefault(said, Test(wanted != (said == self._flipped), may_be_mark)).end

    # What an unknown does.

    def value(
        self, path: str, name: str = "", owner: Unknown | None = None, keys: Sequence[Any] = ()
    ) -> Any:
        """`keys` pick it from its owner: an index, or the arguments of a call."""
        if path in self.values:
            return self.values[path]
        if name in self.piece.constants and path.removeprefix("self.") == name:
            return self.piece.constants[name]
        if name in self.piece.lengths or name.lower() in ("word_length", "wordlength"):
            return self.piece.length
        by_letter = any(map(is_by_letter, [owner, *keys]))
        is_new = any(isinstance(each, Unknown) and not is_symbol(each) for each in keys)
        is_new |= owner is not None and owner.is_new_
        return Unknown(self, path, name_=name, owner_=owner, by_letter_=by_letter, is_new_=is_new)

    def store(self, path: str, value: Any) -> None:
        self.values[path] = value
        self.piece.set_by_it.add(general(path))
        self._note(general(path), f"{path}={self._shown_and_kept(path, value)}")

    def call(self, callee: Unknown, given: tuple[Any, ...], options: dict[str, Any]) -> Any:
        name, owner = callee.name_, callee.owner_
        if helper := self._helper(callee, given, options):
            open_before = self._open_tests
            result = helper(*given, **options)
            # One that seeks a tile or a word among unknowns cannot tell what it would find.
            is_sought = isinstance(result, Unknown | bool | None) and not is_symbol(result)
            if open_before == self._open_tests or not is_sought:
                return result
        elif self._turns:
            self._hand_over(callee, [*given, *options.values()])
        if owner is not None and not options:
            match _ACCESSOR.fullmatch(name), given:
                case None, _ if name in _COPIES or name.startswith("replace"):
                    return owner
                case None, [str(key)] if name in ("get", "cget") and key[1:]:
                    return owner[key]
                case None, _ if name in library.APPENDS:
                    self.piece.set_by_it.add(general(owner.path_))
                case None, [letter] if name in library.SEARCHES:
                    self._note_comparison("In", letter, owner)
                case re.Match() as found, [] if found[1] == "g":
                    return getattr(owner, found[2].lower() + found[3])
                case re.Match() as found, [value] if found[1] == "s":
                    return setattr(owner, found[2].lower() + found[3], value)
        named = [*enumerate(given), *options.items()]
        said = ",".join(self._shown_and_kept(f"{callee.path_}({k})", v) for k, v in named)
        path = f"{callee.path_}({said})"
        if name.startswith("config") and owner is not None:
            for key, value in options.items():
                setattr(owner, key, value)
        elif not callee.by_letter_:
            self._note(general(callee.path_), path)
        if _MAKES_A_THING.match(name) or name in library.ASKS:  # Each call gives another.
            self._made[name] += 1
            return self.value(f"{name}<{self._made[name]}>", keys=[Unknown(self, "new")])
        return self.value(path, "", callee, given)

    def _helper(self, callee: Unknown, given: Sequence[Any], options: Mapping[str, Any]) -> Any:
        """The project's function of that name which takes these arguments, or None."""
        fitting = []
        for helper in map(self._defined, self.piece.helpers.get(callee.name_, ())):
            own = [callee.owner_] * (helper.__code__.co_varnames[:1] in (("self",), ("cls",)))
            with suppress(TypeError):
                signature(helper).bind(*own, *given, **options)
                fitting.append(partial(helper, *own))
        if fitting[1:]:
            raise ValueError(f"several functions are called {callee.name_}")
        return fitting[0] if fitting else None

    def _hand_over(self, callee: Unknown, given: Sequence[Any]) -> None:
        """An unknown may call a function that it is given, or change a list."""
        for at, each in enumerate(given):
            if isinstance(each, FunctionType) and _CALLS_LATER.search(callee.name_):
                self._call_later(each, [*given[at + 1 :], callee])
            may_change = isinstance(each, list | dict | set) and callee.name_ not in _ONLY_READS
            if may_change and self._assume(f"what {callee.name_} changes", False, True):
                each.clear()

    def _call_later(self, function: FunctionType, given: Sequence[Any]) -> None:
        """An animation may colour the tile of this turn, once the piece has ended."""

        def variables() -> list[Any]:
            enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
            return [*enclosed, *map(self._scope.get, function.__code__.co_names)]

        def callback() -> None:
            if variables() != before:
                raise ValueError("a callback reads a variable that has changed since")
            self._turns[:] = turns
            function(*given[: function.__code__.co_argcount - len(function.__defaults__ or ())])

        turns, before = [*self._turns], variables()
        self._callbacks.append(callback)

    def shown(self, value: Any) -> str:
        if isinstance(value, Unknown):
            return value.path_
        if isinstance(value, str) and not value.isascii():
            return value.translate({key: each.path_ for key, each in self.in_texts.items()})
        return str(value) if isinstance(value, str | int | float | None) else "..."

    def _shown_and_kept(self, place: str, value: Any) -> str:
        if isinstance(value, tuple):
            return ",".join(map(self.shown, value))
        if isinstance(value, list | dict | set) or (isinstance(value, str) and not self._turns):
            self.kept[place] = value
        return self.shown(value)

    def _note(self, channel: str, said: str) -> None:
        self.events[f"{'in' if self._turns else 'after'} {channel}"].append(said)
        for turn in self._turns[:1]:  # A tile may be known by nothing else.
            self.events[f"turn {channel}"].append(f"{turn}: {said}")

    # What the instrumented code calls.

    def turns(self, items: Iterable[Any]) -> Iterator[Any]:
        depth = len(self._turns)
        try:
            for turn, item in enumerate(items):
                self._turns[depth:] = [turn]
                self._all_turns += 1
                if self._all_turns > _MOST_TURNS:
                    raise ValueError("a loop does not end")
                yield item
        finally:
            del self._turns[depth:]

    def until(self) -> Iterable[int]:
        """The turns of a `while`. Without words, nothing may come that would end it."""
        return range(self.piece.length + 1) if self._is_trial else itertools.count()

    def failed(self) -> None:
        if not self._is_trial:
            raise

    def holds(self, value: Any, said: str, wanted: bool = False, is_gate: bool = False) -> Any:
        if not isinstance(value, Unknown):
            return value
        if (is_symbol(value) and value.name_ not in said) or self._is_unset(value):
            return is_symbol(value)
        self._open_tests += 1
        path = general(value.path_).rstrip("?")  # Its own notes on the letters are never a gate.
        is_gate &= not (path in self.piece.set_by_it or _BARE_ITEM.fullmatch(path))
        may_be_mark = value.by_letter_ or (bool(self._turns) and not is_gate)
        return self._assume(said, wanted, may_be_mark)

    def compare(self, said: str, sign: str, left: Any, right: Any) -> Any:
        if sign in _OPPOSITES:
            result = self.compare(said, _OPPOSITES[sign], left, right)
            return result if isinstance(result, Unknown) else not result
        left, right = self._known_again(left), self._known_again(right)
        self._note_comparison(sign, left, right)
        result = self._compared(sign, left, right)
        sides = [left, *right] if isinstance(right, list | tuple | set) else [left, right]
        constants = [each for each in sides if not (each is None or is_letter(each))]
        if result is True:
            self.piece.matched.add(said)
        elif result is False and constants[1:] and any(map(is_symbol, constants)):
            return self._assume(
                said, False, bool(self._turns)
            )  # It may be one colour by two names.
        return result

    def _compared(self, sign: str, left: Any, right: Any) -> Any:
        open_sides = [each for each in (left, right) if isinstance(each, Unknown)]
        if not open_sides:
            return _SIGNS[sign](left, right)
        if sign in ("Eq", "Is"):
            # Two calls may give equal things, which are not the same.
            is_same = left == right and (sign == "Eq" or left is right or left.path_[-1] != ")")
            if is_same or all(map(is_symbol, open_sides)):
                return is_same
            if any(map(self._is_unset, open_sides)):
                return any(each in (None, 0, "") for each in (left, right))
        is_listed = sign == "In" and not isinstance(right, Unknown)
        if is_listed and (is_symbol(left) or all(isinstance(each, Unknown) for each in right)):
            return (str(left) if isinstance(right, str) else left) in right
        by_letter = (sign == "In" and is_letter(left)) or any(e.by_letter_ for e in open_sides)
        asked = self.shown(right if sign == "In" else min(reversed(open_sides), key=is_symbol))
        return Unknown(self, f"{asked}?", by_letter_=by_letter)

    def _known_again(self, value: Any) -> Any:
        is_one = self.in_texts and isinstance(value, str | Char) and len(str(value)) == 1
        return self.in_texts.get(ord(str(value)), value) if is_one else value

    def _note_comparison(self, sign: str, left: Any, right: Any) -> None:
        if self._is_trial and isinstance(left, Unknown):
            is_searched = sign == "In" and isinstance(right, Unknown | str | list)
            for each in map(self._known_again, [right, *(right if is_searched else ())]):
                self.compared += [(left.path_, each.path_)] if isinstance(each, Unknown) else []

    def _is_unset(self, value: Unknown) -> bool:
        """A new row has no marks yet. All else may still have those of the last guess."""
        is_of_tile = value.is_new_ and not (value.by_letter_ or self._is_trial)
        return is_of_tile and general(value.path_) in self.piece.set_by_it

    def keep(self, name: str, value: Any) -> Any:
        if isinstance(value, Unknown):
            self.names.setdefault(value.path_, name)
        elif not self._turns and isinstance(value, list | dict | set):
            self._made[name] += 1
            self.kept[f"{name} {self._made[name]}"] = value
        elif isinstance(value, str) and (name in self.kept or not self._turns):
            self.kept[name] = value
        return value

    def unpack(self, value: Any, count: int) -> Any:
        return value[:count] if isinstance(value, Unknown) else self.keep("several", list(value))

    def append(self, name: str, value: Any) -> Any:
        if self._turns and (isinstance(value, str | Char) or is_symbol(value)):
            self._note(f"{name} +=", self.shown(value))
        return value

    def join(self, between: Any, items: Any) -> Any:
        if not isinstance(between, str):
            return between.join(items)
        items = self.keep("join", list(items))
        return between.join(str(each) if isinstance(each, Unknown) else each for each in items)

    def positions(self, *ends: Any) -> range:
        is_open = any(isinstance(each, Unknown) for each in ends) and not range(*ends)
        start = operator.index(ends[0]) if ends[1:] else 0
        return range(start, start + self.piece.length) if is_open else range(*ends)
