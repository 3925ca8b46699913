"""One run of a piece among unknowns: what its names stand for, its loops and its assignments."""

import itertools
import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from pegcheck._languages.watching import calls, java_library, python_library
from pegcheck._languages.watching.questions import Questions
from pegcheck._languages.watching.record import Record
from pegcheck._languages.watching.unknowns import Char, Unknown, general, is_by_letter, is_symbol

_MOST_TURNS = 2000  # Of all its loops together.


@dataclass(frozen=True)
class Piece:
    code: CodeType  # It defines `piece_`.
    outliving: Collection[str]  # Its variables that other code may read.
    length: int
    helpers: Mapping[str, Sequence[CodeType]]  # By name. Each defines `piece_` too.
    constants: Mapping[str, Any]
    lengths: Sequence[str]
    set_by_it: set[str] = field(default_factory=set)  # The general paths of what it assigns to.
    matched: set[str] = field(default_factory=set)  # The comparisons that held at some time.


class _Scope(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        return self["run_"].value(name, name)


class Rehearsal:
    """Making one runs it. `given` has values for paths, and the test `flipped` ends otherwise."""

    def __init__(self, piece: Piece, given: Mapping[str, Any], flipped: str = "") -> None:
        self.piece, self.values, self.record = piece, dict(given), Record()
        self.is_trial = not given  # With no words, it only shows which unknowns it compares.
        self.questions, self.call, self._all_turns = Questions(self, flipped), calls.call, 0
        self.callbacks: list[Callable[[], None]] = []  # To be called once the piece has ended.
        self.names: dict[str, str] = {}  # For a path, the variable that takes its value.
        self._scope = _Scope(python_library.NAMES, run_=self, java_=java_library, range=self._range)
        try:
            function = self.defined(piece.code)
            names = function.__code__.co_varnames[: function.__code__.co_argcount]
            self.record.kept["result"] = function(*(self.value(name, name) for name in names))
            for callback in self.turns(self.callbacks):
                callback()
        except Exception:
            self.failed()
        left = [(name, self._scope[name]) for name in piece.outliving if name in self._scope]
        self.record.handed_on += [("result", self.record.kept.get("result")), *left]
        self.values |= {name: self._scope[name] for name in self.values if name in self._scope}

    def defined(self, code: CodeType) -> Any:
        exec(code, self._scope)
        return self._scope["piece_"]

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
        by_letter, is_new = is_by_letter(owner), owner is not None and owner.is_new_
        for key in keys:
            by_letter |= is_by_letter(key)
            is_new |= isinstance(key, Unknown) and not is_symbol(key)
        return Unknown(self, path, name_=name, owner_=owner, by_letter_=by_letter, is_new_=is_new)

    def store(self, path: str, value: Any) -> None:
        self.values[path] = value
        self.piece.set_by_it.add(general(path))
        self.record.note(f"{general(path)} =", f"{path}={self.record.shown_and_kept(path, value)}")

    # What the instrumented code calls.

    def turns(self, items: Iterable[Any]) -> Iterator[Any]:
        turns, depth = self.record.turns, len(self.record.turns)
        try:
            for turn, item in enumerate(items):
                turns[depth:] = [turn]
                self._all_turns += 1
                if self._all_turns > _MOST_TURNS:
                    raise ValueError("a loop does not end")
                yield item
                if depth and len(self.questions.keys_asked) > 1:  # The other keys are alike.
                    self.questions.keys_asked.clear()
                    break
        finally:
            del turns[depth:]

    def until(self) -> Iterable[int]:
        """The turns of a `while`. Without words, nothing may come that would end it."""
        return range(self.piece.length + 1) if self.is_trial else itertools.count()

    def failed(self) -> None:
        if not self.is_trial:
            raise

    def keep(self, name: str, value: Any) -> Any:
        kept, is_in_loop = self.record.kept, self.record.turns
        if isinstance(value, Unknown):
            self.names.setdefault(value.path_, name)
        elif not is_in_loop and isinstance(value, list | dict | set):
            kept[self.record.numbered(f"list {name}")] = value
        elif isinstance(value, str) and (name in kept or not is_in_loop):
            kept[name] = value
        return value

    def unpack(self, value: Any, count: int) -> Any:
        return value[:count] if isinstance(value, Unknown) else self.keep("several", list(value))

    def append(self, name: str, value: Any) -> Any:
        if self.record.turns and (isinstance(value, str | Char) or is_symbol(value)):
            self.record.note(f"{name} +=", self.record.shown(value))
        return value

    def join(self, between: Any, items: Any) -> Any:
        if not isinstance(between, str):
            return between.join(items)
        items = self.keep("join", list(items))
        return between.join(str(each) if isinstance(each, Unknown) else each for each in items)

    def _range(self, *ends: Any) -> range:
        is_open = any(isinstance(each, Unknown) for each in ends) and not range(*ends)
        start = operator.index(ends[0]) if ends[1:] else 0
        return range(start, start + self.piece.length) if is_open else range(*ends)
