"""Ends the tests and comparisons of a run, also those that ask about an unknown."""

import operator
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pegcheck._languages.watching.unknowns import KEYBOARD, Unknown, general, is_letter, is_symbol

if TYPE_CHECKING:
    from pegcheck._languages.watching.runs import Rehearsal

_BARE_ITEM = re.compile(r"(self\.)?\w+\[0]")
_TILE = re.compile("(?i)tile|cell|grid|board|label|box|square")
_KEY = re.compile(f"{KEYBOARD.pattern}|button|btn|indicator")
_SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "Lt": operator.lt,
    "LtE": operator.le,
    "In": lambda item, whole: item in whole,
    "Is": lambda a, b: a is b or (isinstance(a, int) and isinstance(b, int) and a == b),
}
_OPPOSITES = {"NotEq": "Eq", "NotIn": "In", "IsNot": "Is", "GtE": "Lt", "Gt": "LtE"}


class Questions:
    """A test goes by its source, `said`. The one called `flipped` ends otherwise than wanted."""

    def __init__(self, run: "Rehearsal", flipped: str) -> None:
        self._run, self._record, self._flipped = run, run.record, flipped
        self._ends: dict[str, bool] = {}
        self.assumed: dict[str, bool] = {}  # Whether each is among the marks, and no gate to them.
        self.keys_asked: set[str] = set()  # In a search of the keyboard for a letter.
        self.compared: list[tuple[str, str]] = []  # The paths of the unknowns that met in a trial.
        self.open_tests = 0

    def assume(self, said: str, wanted: bool, may_be_mark: bool) -> bool:
        """How a test ends that nothing decides. Another run shows whether that matters."""
        self.assumed.setdefault(said, may_be_mark)
        return self._ends.setdefault(said, wanted != (said == self._flipped))

    def holds(self, value: Any, said: str, wanted: bool = False, is_gate: bool = False) -> Any:
        if not isinstance(value, Unknown):
            return value
        if (is_symbol(value) and value.name_ not in said) or self._is_unset(value):
            return is_symbol(value)
        self.open_tests += 1
        path = general(value.path_).rstrip("?")  # Its own notes on the letters are never a gate.
        is_gate &= not (path in self._run.piece.set_by_it or _BARE_ITEM.fullmatch(path))
        may_be_mark = value.by_letter_ or (bool(self._record.turns) and not is_gate)
        return self.assume(said, wanted, may_be_mark)

    def compare(self, said: str, sign: str, left: Any, right: Any) -> Any:
        if sign in _OPPOSITES:
            result = self.compare(said, _OPPOSITES[sign], left, right)
            return result if isinstance(result, Unknown) else not result
        left, right = self._record.known_again(left), self._record.known_again(right)
        if type(left) is type(right) is not Unknown:
            result = _SIGNS[sign](left, right)
        else:
            self.note_comparison(sign, left, right)
            result = self._compared(sign, left, right)
            if result is False and _may_be_one_colour(left, right):
                return self.assume(said, False, bool(self._record.turns))
        if result is True:
            self._run.piece.matched.add(said)
        return result

    def _compared(self, sign: str, left: Any, right: Any) -> Any:
        """True, False, or an unknown if that is open."""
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
            path, has_letter = open_sides[0].path_, is_letter(left) or is_letter(right)
            if _KEY.search(path) and (has_letter or path.endswith(".id")):
                self.keys_asked.add(path)
            elif has_letter and _TILE.search(path):  # It may seek its tiles by their letters.
                self._record.events[f"asked {general(path)}"] = []
        is_listed = sign == "In" and not isinstance(right, Unknown)
        if is_listed and (is_symbol(left) or all(isinstance(each, Unknown) for each in right)):
            return (str(left) if isinstance(right, str) else left) in right
        by_letter = (sign == "In" and is_letter(left)) or any(e.by_letter_ for e in open_sides)
        asked = right if sign == "In" else min(reversed(open_sides), key=is_symbol)
        return Unknown(self._run, f"{self._record.shown(asked)}?", by_letter_=by_letter)

    def note_comparison(self, sign: str, left: Any, right: Any) -> None:
        if self._run.is_trial and isinstance(left, Unknown):
            is_searched = sign == "In" and isinstance(right, Unknown | str | list)
            for each in map(self._record.known_again, [right, *(right if is_searched else ())]):
                self.compared += [(left.path_, each.path_)] if isinstance(each, Unknown) else []

    def _is_unset(self, value: Unknown) -> bool:
        """A new row has no marks yet. All else may still have those of the last guess."""
        is_of_tile = value.is_new_ and not (value.by_letter_ or self._run.is_trial)
        return is_of_tile and general(value.path_) in self._run.piece.set_by_it


def _may_be_one_colour(left: Any, right: Any) -> bool:
    """Whether two constants meet, of which one is known only by its name."""
    sides = [left, *right] if isinstance(right, list | tuple | set) else [left, right]
    constants = [each for each in sides if not (each is None or is_letter(each))]
    return len(constants) > 1 and any(map(is_symbol, constants))
