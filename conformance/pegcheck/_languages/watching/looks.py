"""Learns what a piece leaves behind for a tile of each mark, from words without repeats."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import Any

from pegcheck._languages.analysis import library
from pegcheck._languages.watching.runs import Rehearsal
from pegcheck._languages.watching.unknowns import KEYBOARD, is_letter
from pegcheck_oracle import feedback

MARKS = ("absent", "misplaced", "exact")
RARE_LETTERS = "qjzvkxwfbhpm"  # Those of the guesses to learn from. They stand for any letter.
COMMON_LETTERS = "aeiostnrlcdu"  # Those guesses have none of these.
_CONTRADICTS = ("green|yellow", "green", "yellow|present|misplaced|absent")
# Its own notes, a text for debugging, a call that sets nothing, or a list of letters.
_OWN = re.compile(r"^state|\+= |^\S+ \S*print|\(\)$|[(=,][\0\1]([,)]|$)")
# What comes after the last of its kind: a text, an item of a list, or a new thing.
_ADDERS = "|".join([*library.PRINTS, *library.APPENDS, "colored", r"[A-Z]\w*"])
_ADDS_TO_ROW = re.compile(rf"(\+=|\b({_ADDERS}))$")
_STORES = re.compile(r"(] =|\.(append|add))$")
_DEEPEST = 4
Rows = Sequence[Sequence[int]]
Facts = dict[str, list[str]]  # For each channel, in the order in which they came about.


class Unreadable(Exception):
    """What it does cannot be taken for marks."""


def facts_of(run: Rehearsal) -> Facts:
    kept = {f"state {k}": [*contents(run, "", v)] for k, v in run.record.kept.items()}
    return run.record.events | kept


def contents(run: Rehearsal, path: str, value: Any, depth: int = _DEEPEST) -> Iterator[str]:
    is_row = isinstance(value, str) and len(value) == run.piece.length and depth >= _DEEPEST - 1
    if not (is_row or isinstance(value, list | tuple | set | dict)) or not depth:
        yield f"{path}={run.record.shown(value)}"
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if not is_letter(key) or (path and len(value) == 1):  # Else it is a keyboard or a tally.
            yield from contents(run, f"{path}[{run.record.shown(key)}]", item, depth - 1)
        first = item[0] if isinstance(item, tuple | list) and item else item
        if type(first) is int and not isinstance(value, dict):  # It may list positions.
            yield f"{path} has {first}"


class _Channel:
    """One thing that it calls, assigns to or fills. `seen` has its facts for each row of marks."""

    def __init__(self, name: str, seen: Sequence[list[str]], rows: Rows) -> None:
        self.name, self._adds_up = name, re.search(r"^state|(\+=|\bprint\w*)$", name)
        letters = RARE_LETTERS[: len(rows[0])]
        blanks = str.maketrans(letters + letters.upper(), "\0" * len(letters) + "\1" * len(letters))
        counts = [Counter(fact.translate(blanks) for fact in facts) for facts in seen]
        self._most = reduce(Counter.__or__, counts)
        self.positions: dict[str, int] = {}  # Of the facts that follow the mark of one tile.
        self._is_noisy, tiles = False, list(zip(*rows, strict=True))
        for fact in self._most:
            is_there = [fact in each for each in counts]
            pairs = ({*zip(marks, is_there, strict=True)} for marks in tiles if not all(is_there))
            follows = [at for at, each in enumerate(pairs) if len(each) == len(MARKS)]
            self.positions |= dict.fromkeys([fact], follows[0]) if follows else {}
            self._is_noisy |= not follows and len({each[fact] for each in counts}) > 1
        # `paint(letter, colour)` and `found.add(letter)` name no position, and so may be for a key.
        telling = {e for facts in seen for e in facts if e.translate(blanks) in self.positions}
        has_letter = len(telling) > len(self.positions)
        is_row = _ADDS_TO_ROW.search(name) and len(self.positions) > len(letters)
        self.is_by_letter = name.startswith("turn") and has_letter and not is_row
        is_picked = self.is_by_letter and re.search(r"\[[\0\1]]", "".join(self.positions))
        is_changed = name.startswith("letter") and self._is_noisy
        self.paints_by_letter = is_picked or is_changed or name.startswith("asked")
        known = self.positions if self._is_noisy else self._most
        plainest = sorted(known, key=lambda fact: fact.count("\0") + fact.count("\1"))
        any_letter = {0: r"[^\W\dA-Z_]", 1: r"[^\W\da-z_]"}
        patterns = {e: re.compile(re.escape(e).translate(any_letter)) for e in plainest}
        self._known = cache(lambda it: next((e for e in patterns if patterns[e].fullmatch(it)), ""))

    def looks(self, facts: Sequence[str], length: int, guess: str = "") -> list[tuple[str, ...]]:
        """For each position: all that holds for it in a state or a text, or else the last event.

        An X is taken for a sign where it can be, or with `guess` for the letter of its tile.
        """
        lettered = {
            fact.translate({0: guess[at], 1: guess[at].upper()}): fact
            for fact, at in self.positions.items()
            if guess and re.search("[\0\1]", fact)
        }
        looks: list[set[str]] = [set() for _ in range(length)]
        others = Counter[str]()
        for fact in (lettered.get(each) or self._known(each) for each in facts):
            if (at := self.positions.get(fact)) is None:
                others[fact] = 1 if self.name.endswith(" =") else others[fact] + 1
            else:
                looks[at] = {*looks[at], fact} if self._adds_up else {fact}
        is_new = others - self._most if self.positions else "" in others
        if is_new and self.name.startswith(("in", "turn")) and not self._is_noisy:
            raise Unreadable(f"only repeated letters lead to more of {self.name}")
        return [tuple(sorted(each)) for each in looks]


class Looks:
    """`rows` are the right marks for the runs that gave `seen`. Raises Unreadable."""

    def __init__(self, seen: Sequence[Facts], rows: Rows, is_order_known: bool) -> None:
        self._length = len(rows[0])
        self._names = {name: None for facts in seen for name in facts}
        names = (name for name in self._names if not KEYBOARD.search(name))
        channels = {n: _Channel(n, [facts.get(n, []) for facts in seen], rows) for n in names}
        for name in [each[2:] for each in channels if each.startswith("in ")]:
            by_turn = not channels[f"in{name}"].positions and channels[f"turn{name}"].positions
            del channels[f"in{name}" if by_turn else f"turn{name}"]
        self._others = [e for e in channels.values() if e.name.startswith(("in ", "turn "))]
        telling = [each for each in channels.values() if each.positions and not each.is_by_letter]
        # Its own flags and tallies follow the marks too, but only as long as no letter repeats.
        whole = [each for each in telling if self._meanings([each], seen, rows)]
        shown = [each for each in telling if not _OWN.search(f"{each.name} {min(each.positions)}")]
        # Those of a secret would pass for marks, if it were taken for the guess.
        self._channels = [*whole, *shown] if whole else telling if is_order_known else []
        done = [each.name for each in self._channels if each in self._others]
        if not self._meanings(self._channels, seen, rows):
            raise Unreadable("nothing that it does follows the marks")
        # Marks that are only stored must agree with those of `paint(letter, mark)`.
        painting = (e for e in self._others if e.is_by_letter and not _ADDS_TO_ROW.search(e.name))
        self._channels += painting if all(map(_STORES.search, done)) else ()
        self._marks = self._meanings(self._channels, seen, rows)
        # What a letter picks is taken for a key only beside tiles that are marked by position.
        tiles = "(?i)tile|cell|grid|board" if done else ""
        if any(e.paints_by_letter and re.search(tiles, e.name) for e in channels.values()):
            raise Unreadable("it may paint its tiles by letter")
        said = {mark: str(look).lower() for (at, look), mark in self._marks.items() if at == 0}
        for mark, colours in enumerate(_CONTRADICTS):
            for word in re.findall(colours, said[mark]):
                if sum(word in each for each in said.values()) == 1:
                    raise Unreadable(f"it shows an {MARKS[mark]} letter as {word}")

    def marks(self, facts: Facts, secret: str, guess: str) -> list[str]:
        """What it does only on repeats may be a correction, so that too is unreadable.

        A tile that may be read in two ways, as a sign or as its letter, is right if one is.
        """
        for name in facts.keys() - self._names.keys():
            if name.startswith("in ") and not KEYBOARD.search(name):
                raise Unreadable(f"only repeated letters lead to {name}")
        for each in self._others:
            each.looks(facts.get(each.name, ()), self._length)
        marks = [*map(self._marks.get, self._looks(self._channels, facts))]
        if marks != (expected := [*feedback(secret, guess).marks]):
            as_letters = map(self._marks.get, self._looks(self._channels, facts, guess))
            tiles = zip(expected, marks, as_letters, strict=True)
            marks = [right if right == as_letter else mark for right, mark, as_letter in tiles]
        if None in marks:
            raise Unreadable("a tile has a look that only repeated letters give")
        return [MARKS[mark or 0] for mark in marks]

    def _looks(
        self, channels: Sequence[_Channel], facts: Facts, guess: str = ""
    ) -> list[tuple[int, Any]]:
        looks = (each.looks(facts.get(each.name, ()), self._length, guess) for each in channels)
        return list(enumerate(zip(*looks, strict=True)))

    def _meanings(
        self, channels: Sequence[_Channel], seen: Sequence[Facts], rows: Rows
    ) -> dict[tuple[int, Any], int]:
        """The mark of each look at each position. Empty unless the three differ everywhere."""
        pairs = {
            pair
            for facts, row in zip(seen, rows, strict=True)
            for pair in zip(self._looks(channels, facts), row, strict=False)
        }
        return dict(pairs) if len(dict(pairs)) == len(pairs) == len(MARKS) * self._length else {}
