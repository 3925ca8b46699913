"""Picks the functions that may be scorers from their traces, for Ruby, Java and C."""

import re
import string
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Literal

from pegcheck._languages.analysis import dataflow, words
from pegcheck._languages.analysis.candidate import PLAINLY_A_SCORER, Board, Candidate
from pegcheck._languages.analysis.dataflow import Function, Place, Trace

_LEAST_LIKELIHOOD = 0.3  # Comparing two inputs peg by peg is worth a try under any name.
_FAIR = 0.5  # Worth a try even after another scorer has been found.
_DOUBTFUL = 0.6  # Below what marks a candidate as plainly a scorer.
_LENGTHS = range(3, 11)
_SYMBOL_COUNTS = range(3, 27)
_MOST_PAIRED = 4

_PRINTS = {"puts", "print", "p", "printf", "println", "putchar", "write"}

Symbols = tuple[str | int, ...]
Gives = Literal["number", "truth", "nothing", "other", "unknown"]  # What a function returns.


@dataclass(frozen=True)
class Constants:
    """The values that a file gives to names."""

    numbers: Mapping[str, int]
    lists: Sequence[tuple[str, Symbols]] = ()


@dataclass(frozen=True)
class Comparer:
    """A function that compares two of its inputs peg by peg."""

    function: Function
    trace: Trace
    secret: Place
    guess: Place
    order_known: bool

    @property
    def takes_both(self) -> bool:
        return self.secret.is_parameter and self.guess.is_parameter

    @property
    def gives_one_count(self) -> bool:
        """Whether it adds to one thing at most, and so do the functions that it calls."""
        indexes = re.findall(r"(?:\[|\bcharAt\(|\bget\()\s*(\w+)", self.function.text)
        added = {name: to.difference(indexes) for name, to in self.trace.added_to.items()}
        own = added.pop(self.function.name, set())
        return len(own) <= 1 and sum(map(len, added.values())) <= 1


@dataclass(frozen=True)
class Scorer:
    """One function, or a pair that give a count each, in the order of their calls."""

    parts: Sequence[Comparer]
    likelihood: float
    board: Board

    @property
    def owner(self) -> str:
        return self.parts[0].function.owner

    @property
    def state_needed(self) -> list[str]:
        """The fields and globals that it reads, other than the codes."""
        needed: dict[str, None] = {}
        written: set[str] = set()
        for part in self.parts:
            needed |= dict.fromkeys(n for n in part.trace.state_needed if n not in written)
            written.update(part.trace.state_written)
        return [name for name in needed if name not in self.state_codes]

    @property
    def state_written(self) -> list[str]:
        written = (name for part in self.parts for name in part.trace.state_written)
        return [name for name in dict.fromkeys(written) if name not in self.state_codes]

    @property
    def state_codes(self) -> set[str]:
        places = (place for part in self.parts for place in (part.secret, part.guess))
        return {place.root for place in places if not place.is_parameter}

    @property
    def changes_its_codes(self) -> bool:
        first = self.parts[0]
        return any(p.root in (first.secret.root, first.guess.root) for p in first.trace.changed)

    def candidates(self, path: Path, entries: Iterable[str]) -> Iterator[Candidate]:
        names = "+".join(part.function.name for part in self.parts)
        for entry in dict.fromkeys(entries):
            yield Candidate(
                file=path,
                entry=entry,
                scorer=f"{self.owner}.{names}" if self.owner else names,
                likelihood=self.likelihood,
                line=self.parts[0].function.line,
                board=self.board,
                order_known=any(part.order_known for part in self.parts),
                calls=frozenset(name for part in self.parts for name in part.trace.calls),
            )


def find_scorers(
    functions: Sequence[Function],
    constants: Constants,
    reaches_outside: Callable[[Function], bool],
    gives: Callable[[Function], Gives],
) -> list[Scorer]:
    """A function that reads input, or uses files or the network, is never called."""
    outside = {function.name for function in functions if reaches_outside(function)}
    traces = dataflow.traces(functions)
    comparers = [
        _comparer(function, found)
        for function, found in traces.items()
        if found.compared and outside.isdisjoint([function.name, *found.calls])
        if function.name not in ("main", "initialize")
        if gives(function) != "truth" or _has_effects(found)
    ]
    comparers = [c for c in comparers if not _searches_many_codes(c) and _has_a_sign(c)]
    counters = [
        comparer for comparer in comparers if _may_count(comparer, gives(comparer.function))
    ]
    groups = [[comparer] for comparer in comparers] + list(_pairs(counters, traces))
    return [
        Scorer(parts, _likelihood(parts, comparers, gives), _board(parts, constants))
        for parts in groups
    ]


def board(constants: Constants) -> Board:
    """What the names of a file's constants say of its board."""
    numbers = constants.numbers.items()
    lengths = [n for name, n in numbers if words.is_length(name) and n in _LENGTHS]
    lists = [
        (not words.is_alphabet(name), symbols)
        for name, symbols in constants.lists
        if len(set(symbols)) == len(symbols) and len(symbols) in _SYMBOL_COUNTS
        if len(symbols) > 4 or (len(symbols) == 4 and words.is_alphabet(name))
    ]
    alphabets = [symbols for _, symbols in sorted(lists, key=lambda item: item[0])]
    counts = [n for name, n in numbers if _counts_symbols(name) and n in _SYMBOL_COUNTS[1:]]
    for count in counts[:1]:
        texts = (string.digits, string.digits[1:], string.ascii_uppercase, string.ascii_lowercase)
        alphabets += [tuple(range(count)), tuple(range(1, count + 1))]
        alphabets += [tuple(text[:count]) for text in texts if len(text) >= count]
    length = lengths[0] if len(set(lengths)) == 1 else None
    return Board(length, tuple(dict.fromkeys(alphabets)))


def _has_effects(found: Trace) -> bool:
    return bool(found.state_written or found.changed or _PRINTS.intersection(found.calls))


def _searches_many_codes(comparer: Comparer) -> bool:
    """A solver goes through a list of codes. A game may keep its guesses in one, and score one."""
    secret, guess = comparer.secret, comparer.guess
    is_given_list = guess.is_parameter and not guess.fields
    return secret.is_in_rows or (
        guess.is_in_rows and (is_given_list or _secrecy(secret) <= _secrecy(guess))
    )


def _has_a_sign(comparer: Comparer) -> bool:
    """Without names that say so, two lists in an object's state are seldom the two codes."""
    secret, guess = comparer.secret, comparer.guess
    is_named = words.is_secret(secret.name) and words.is_guess(guess.name)
    if is_named or guess.is_parameter or secret.name == guess.name:
        return True
    return words.likelihood(comparer.function.name, [], comparer.function.text) > _LEAST_LIKELIHOOD


def _may_count(comparer: Comparer, gives: Gives) -> bool:
    if gives == "nothing":
        return comparer.gives_one_count and bool(comparer.trace.state_written)
    return gives in ("number", "unknown") and comparer.gives_one_count


def _counts_symbols(name: str) -> bool:
    return words.is_alphabet(name) and not words.is_length(name)


def _board(parts: Sequence[Comparer], constants: Constants) -> Board:
    """The length is that of the function's own loop, if that is plain."""
    bounds = [bound for part in parts for bound in part.trace.bounds]
    lengths = [int(b) if b.isdecimal() else constants.numbers.get(b) for b in bounds]
    found = board(constants)
    return replace(found, length=next((n for n in lengths if n in _LENGTHS), found.length))


def _comparer(function: Function, found: Trace) -> Comparer:
    def evidence(pair: tuple[Place, Place]) -> tuple[int, int]:
        return sum(abs(_secrecy(place)) for place in pair), found.compared[pair]

    names = [parameter.name for parameter in function.parameters]

    def position(place: Place) -> int:
        return names.index(place.root) if place.is_parameter else -1

    pair = max(found.compared, key=evidence)
    secret, guess = sorted(pair, key=lambda place: (-_secrecy(place), position(place)))
    # Games call either code the answer, so that name tells nothing by itself.
    is_vague = "answer" in secret.name.lower() and not words.is_guess(guess.name)
    order_known = _secrecy(secret) != _secrecy(guess) and not is_vague
    return Comparer(function, found, secret, guess, order_known)


def _secrecy(place: Place) -> int:
    return words.is_secret(place.name) - words.is_guess(place.name)


def _pairs(
    counters: Sequence[Comparer], traces: Mapping[Function, Trace]
) -> Iterator[list[Comparer]]:
    def has_own_comparison(counter: Comparer) -> bool:
        called = [other for other in counters if other.function.name in counter.trace.calls]
        theirs = sum(other.trace.compared.total() for other in called)
        return len(called) < 2 and theirs < counter.trace.compared.total()

    for first, second in combinations([*filter(has_own_comparison, counters)][:_MOST_PAIRED], 2):
        names = [first.function.name, second.function.name]
        if first.function.owner != second.function.owner or names[0] == names[1]:
            continue
        if first.takes_both != second.takes_both:
            continue
        calls = next((t.calls for t in traces.values() if set(names) <= set(t.calls)), names)
        yield sorted([first, second], key=lambda part: calls.index(part.function.name))


def _likelihood(
    parts: Sequence[Comparer], comparers: Sequence[Comparer], gives: Callable[[Function], Gives]
) -> float:
    """A pair, a part of a scorer, and a caller of one are never plainly a scorer."""
    if len(parts) == 2:
        return _DOUBTFUL
    (part,) = parts
    function, codes = part.function, [part.secret.name, part.guess.name]
    found = max(words.likelihood(function.name, codes, function.text), _LEAST_LIKELIHOOD)
    called = [other for other in comparers if other.function.name in part.trace.calls]
    is_helper = any(function.name in other.trace.calls for other in comparers)
    is_wrapper = any(not other.gives_one_count for other in called)
    is_half = gives(function) == "number" and not _has_effects(part.trace)
    if is_wrapper or (part.gives_one_count and (is_half or (is_helper and not called))):
        return min(found, _DOUBTFUL) - 0.1
    if called[1:]:  # It comes before its own pair.
        is_sure = words.names_both_counts(" ".join(other.function.name for other in called))
        return max(found, PLAINLY_A_SCORER if is_sure else _DOUBTFUL + 0.05)
    if words.is_secret(part.secret.name) and not part.gives_one_count and found >= _FAIR:
        return max(found, PLAINLY_A_SCORER)
    if part.order_known or not part.gives_one_count:
        found = max(found, _FAIR)
    return min(found, _DOUBTFUL) if part.gives_one_count else found
