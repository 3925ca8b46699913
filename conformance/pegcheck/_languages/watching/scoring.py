"""Finds where the two words go into a piece, and gives its marks if they can be trusted."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import permutations, product, takewhile
from random import Random
from typing import Any, Literal

from pegcheck._languages import words
from pegcheck._languages.watching import java_library
from pegcheck._languages.watching.instrumenting import helper_of, pieces_of
from pegcheck._languages.watching.looks import (
    COMMON_LETTERS,
    RARE_LETTERS,
    Looks,
    Unreadable,
    facts_of,
)
from pegcheck._languages.watching.outlets import fate_of_marks
from pegcheck._languages.watching.runs import Piece, Rehearsal
from pegcheck._languages.watching.unknowns import NUMBER, general

_PAIRS = 28  # With so many, nothing follows a mark by chance.
_SECONDS = 1.0  # Of processor time, to find where the words go.
_Sources = Mapping[str, str]
_Kind = Literal["plain", "simple", "repeating"]
_Helpers = Mapping[str, Sequence[str]]
_FORMS: Sequence[Callable[[str], Any]] = (str, list)
_CASES = [(str.lower, str.lower), (str.upper, str.upper), *permutations((str.lower, str.upper))]


@dataclass(frozen=True)
class _Word:
    """Where a word goes in: whole, or else a letter at each path."""

    paths: tuple[str, ...]
    is_whole: bool
    form: Callable[[str], Any] = str
    case: Callable[[str], str] = str.lower

    def values(self, word: str) -> dict[str, Any]:
        word = self.case(word)
        if self.is_whole:
            return {path: self.form(word) for path in self.paths}
        return dict(zip(self.paths, map(self.form, word), strict=True))


@dataclass(frozen=True)
class _Way:
    piece: Piece
    secret: _Word
    guess: _Word
    is_named: bool  # Whether their names tell which is which.
    flipped: str = ""
    learns_from: _Kind = "plain"
    _done: dict[_Kind, list[Rehearsal]] = field(default_factory=dict, init=False, compare=False)

    def spelled(self, aspect: str, of_secret: Any, of_guess: Any) -> "_Way":
        """With another `case` or `form` for each word."""
        secret = replace(self.secret, **{aspect: of_secret})
        return replace(self, secret=secret, guess=replace(self.guess, **{aspect: of_guess}))

    def run(self, secret: str, guess: str) -> Rehearsal:
        given = self.secret.values(secret) | self.guess.values(guess)
        run = Rehearsal(self.piece, given, self.flipped)
        for path in self.secret.paths if secret != guess else ():
            if "".join(map(str, run.values[path])).lower() != secret:
                raise Unreadable("the next guess would meet another secret")
        return run

    def heeds_the_secret(self) -> bool:
        """These first runs also show what the piece assigns to."""
        first, guess = _pairs(self.piece.length, "plain")[0]
        with suppress(Exception):
            runs = [self.run(each, guess) for each in (first, COMMON_LETTERS[: len(guess)], first)]
            return facts_of(runs[1]) != facts_of(runs[2])
        return False

    def _runs(self, kind: _Kind) -> list[Rehearsal]:
        if kind not in self._done:
            self._done[kind] = [self.run(*pair) for pair in _pairs(self.piece.length, kind)]
        return self._done[kind]

    @cached_property
    def looks(self) -> Looks | None:
        pairs = _pairs(self.piece.length, self.learns_from)
        rows = [[(g in one) + (one[at] == g) for at, g in enumerate(two)] for one, two in pairs]
        with suppress(Exception):  # Whatever the user's code raises.
            return Looks([*map(facts_of, self._runs(self.learns_from))], rows, self.is_named)
        return None

    def marks(self, secret: str, guess: str) -> list[str] | str:
        assert self.looks
        if not guess:
            return fate_of_marks(self.run, self.piece.length)
        if secret != guess:
            return self.looks.marks(facts_of(self.run(secret, guess)), secret, guess)
        with suppress(Exception):  # A win may mark no tile, and start the next game.
            marks = self.looks.marks(facts_of(self.run(secret, guess)), secret, guess)
            return marks if "exact" in marks else "win"
        return "win"

    def has_marks_of(self, other: "_Way", looks: Looks | None) -> bool:
        """On words with repeats, if its own runs are read by `looks`."""
        with suppress(Exception):
            return self.marks_on_repeats(looks) == other.marks_on_repeats(other.looks)
        return False

    def marks_on_repeats(self, looks: Looks | None) -> list[list[str]]:
        runs = zip(self._runs("repeating"), _pairs(self.piece.length, "repeating"), strict=True)
        return [looks.marks(facts_of(run), *pair) for run, pair in runs if looks]

    def require_that_no_test_matters(self) -> None:
        """A test of an unknown may choose another way to score, or be a part of this one."""
        runs = self._runs(self.learns_from) + self._runs("repeating")
        tests = {k: v for run in runs for k, v in run.questions.assumed.items()}
        for said in sorted(tests.keys() - self.piece.matched):
            other = replace(self, flipped=said)
            is_same = other.has_marks_of(self, self.looks) or other.has_marks_of(self, other.looks)
            if not is_same and (other.looks or tests[said]):
                raise Unreadable(f"its marks hang on {said}")


@cache
def _pairs(length: int, kind: _Kind) -> list[tuple[str, str]]:
    """A simple one has only exact letters, or one that is misplaced. Few faults show in those."""
    rng, letters, pairs = Random(0), RARE_LETTERS[:length], list[tuple[str, str]]()
    while len(pairs) < (_PAIRS // 2 if kind == "repeating" else _PAIRS):
        guess, marks = rng.sample(letters, length), rng.choices(range(3), (3, 5, 3), k=length)
        if kind == "simple":
            misplaced = [int(at == len(pairs) // 2 % length) for at in range(length)]
            marks = [2 * (mark == 1) for mark in marks] if len(pairs) % 2 else misplaced
        rest = [
            guess[at] if mark else COMMON_LETTERS[at] for at, mark in enumerate(marks) if mark < 2
        ]
        rng.shuffle(rest)
        secret = [guess[at] if mark == 2 else rest.pop() for at, mark in enumerate(marks)]
        if kind == "repeating":
            secret, guess = (rng.choices(COMMON_LETTERS[:4], k=length) for _ in range(2))
        is_as_meant = kind != "simple" or sum(map(str.__eq__, secret, guess)) == marks.count(2)
        pairs += [("".join(secret), "".join(guess))] if is_as_meant and secret != guess else []
    return pairs


def _word_of(paths: set[str]) -> _Word:
    ordered = sorted(paths, key=lambda path: [*map(int, NUMBER.findall(path))])
    whole = ordered[0].removesuffix("[0]")
    if ordered == [f"{whole}[{at}]" for at in range(len(ordered))]:
        return _Word((whole,), True)
    return _Word(tuple(re.sub(r"\[0]$", "", path) for path in ordered), False)


def _places(piece: Piece) -> Iterator[tuple[_Word, _Word, bool]]:
    """Each secret and guess whose letters meet, in both orders unless their names tell."""
    trial = Rehearsal(piece, {})
    met: dict[tuple[str, ...], tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for pair in trial.questions.compared:
        for side, path in zip(met[tuple(map(general, pair))], pair, strict=True):
            side.add(path)
    rows = (sides for sides in met.values() if {*map(len, sides)} == {piece.length})
    pairs = [(_word_of(one), _word_of(other)) for one, other in rows if one != other]
    pairs = list(dict.fromkeys([*pairs, *((other, one) for one, other in pairs)]))

    def secrecy(word: _Word) -> int:
        path = word.paths[0]
        names = [trial.names.get(path, ""), *reversed(re.findall(r"\w+", path))]
        return -2 if "request" in names else next(filter(None, map(words.secrecy, names)), 0)

    for secret, guess in sorted(pairs, key=lambda pair: secrecy(pair[1]) - secrecy(pair[0])):
        told = secrecy(secret), secrecy(guess)
        is_swapped = told[0] < told[1] and (told[0] < 0 or told[1] > 1)
        if secret.is_whole and not is_swapped:
            yield secret, guess, told[0] > told[1]
            # It may have the secret in two forms.
            forms = [one for one, other in pairs if other == guess and one.is_whole]
            if forms[1:] and any(secrecy(each) > 0 for each in forms):
                yield replace(secret, paths=tuple(each.paths[0] for each in forms)), guess, False


def _in_each_form(way: _Way, is_java: bool) -> list[_Way]:
    whole, letter = (java_library.WORDS, java_library.LETTERS) if is_java else (_FORMS, _FORMS[:1])
    forms = product(whole, whole if way.guess.is_whole else letter)
    return [way.spelled("form", *each) for each in forms]


def _ways(pieces: Iterator[Piece], is_java: bool) -> Iterator[_Way]:
    deadline, tried = time.process_time() + _SECONDS, list[_Way]()
    for piece in takewhile(lambda _: time.process_time() < deadline, pieces):
        is_new = all(piece.code != each.piece.code for each in tried)
        for cases, place in product(_CASES, _places(piece) if is_new else ()):
            for way in _in_each_form(_Way(piece, *place).spelled("case", *cases), is_java):
                if time.process_time() < deadline and way.heeds_the_secret():
                    tried.append(way)
                    yield way
    # It may miss letters even where none repeats. One channel must then have all three marks.
    yield from [replace(e, learns_from="simple", is_named=False) for e in tried if e.is_named][:8]


def _way_of(pieces: Iterator[Piece], is_java: bool) -> _Way:
    """The first that gives marks, which must not hang on anything that is only assumed."""
    if not (way := next((each for each in _ways(pieces, is_java) if each.looks), None)):
        raise Unreadable("nothing that it does follows the marks")
    way.marks_on_repeats(way.looks)
    way.require_that_no_test_matters()
    for each in (*_in_each_form(way, is_java), *(way.spelled("case", *e) for e in _CASES)):
        differs = each != way and each.heeds_the_secret() and not each.has_marks_of(way, way.looks)
        if differs and each.looks and not each.has_marks_of(way, each.looks):
            raise Unreadable("its marks hang on the type or the case of its words")
    return way


def scorer_of(
    source: str, helpers: _Helpers, constants: _Sources, lengths: list[str], length: int, kind: str
) -> Callable[[Any, Any], list[str] | str]:
    """`source` and the helpers each define a function. The constants are expressions."""
    known = {name: eval(value, {"java_": java_library}) for name, value in constants.items()}
    codes = {name: [*map(helper_of, each)] for name, each in helpers.items()}
    pieces = pieces_of(source, kind == "script", helpers)
    way = _way_of((Piece(*each, length, codes, known, lengths) for each in pieces), kind == "Java")
    return lambda secret, guess: way.marks(*("".join(each).lower() for each in (secret, guess)))
