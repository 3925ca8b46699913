"""What may be a scorer: one function that compares two codes, or a pair of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from pegcheck._languages.analysis import boards, game
from pegcheck._languages.analysis.candidate import ONLY_BY_NAME, PLAINLY_A_SCORER, SourceBoard
from pegcheck._languages.analysis.codebase import Codebase, Definition
from pegcheck._languages.analysis.comparers import LEAST, Comparer, comparers_in
from pegcheck._languages.analysis.outline import (
    ITEM,
    Expression,
    Function,
    Loop,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.trace import Place, Trace
from pegcheck._languages.analysis.values import Evaluator
from pegcheck._notation.words import source as words

_ONE_COUNT = 0.4
_FAIR = 0.5  # Worth a try even after another scorer has been found.
_DOUBTFUL = 0.6  # Below what marks a candidate as plainly a scorer.
_MOST_PAIRED = 6


@dataclass(frozen=True)
class ScorerFunctions:
    """One function, or a pair that give a count each, in the order of their calls."""

    parts: Sequence[Comparer]
    likelihood: float
    codebase: Codebase

    @property
    def first(self) -> Comparer:
        return self.parts[0]

    @property
    def owner(self) -> str:
        return self.first.function.owner

    @property
    def title(self) -> str:
        return "+".join([self.first.function.title, *(p.function.name for p in self.parts[1:])])

    @property
    def bounds(self) -> list[Expression]:
        return [bound for part in self.parts for bound in part.trace.bounds]

    @cached_property
    def board(self) -> SourceBoard:
        function = self.first.function
        bounds = [Evaluator(self.codebase, function).value(bound) for bound in self.bounds]
        return boards.board_of(function.file, self.codebase, bounds)

    @property
    def symbol_count(self) -> int:
        return len(self.board.alphabets[0]) if self.board.alphabets else 6

    @cached_property
    def total(self) -> Comparer | None:
        """That one of a pair from whose result the game takes the other's."""
        found = (p for p in self.parts if game.subtracts_from(p.function, self.codebase))
        return next(found, None)

    @cached_property
    def needed(self) -> list[Place]:
        """The fields and globals that it reads, other than the codes."""
        codes = {
            p.root for part in self.parts for p in (part.secret, part.guess) if not p.is_parameter
        }
        needed = dict.fromkeys(place for part in self.parts for place in part.trace.needed)
        return [place for place in needed if place.root not in codes or place.members]

    @cached_property
    def written(self) -> list[Place]:
        """The fields and globals that it changes, other than the codes."""
        codes = {p.whole for part in self.parts for p in (part.secret, part.guess)}
        changed = dict.fromkeys(place.whole for part in self.parts for place in part.trace.changed)
        return [p for p in changed if p.scope in ("field", "global") and p not in codes]

    @cached_property
    def never_reset(self) -> list[Place]:
        """What it both reads and changes, and that only the start of the program sets."""
        function, trace, codebase = self.first.function, self.first.trace, self.codebase
        others = [each for each in codebase.functions if each not in (function, *trace.called)]
        returned = {variable_of(node) for value in function.returned for node in walk(value)}

        def is_kept(place: Place) -> bool:
            change = trace.changed.get(place)
            if change == "count":
                return not any(map(_resets, codebase.definitions(place.name)))
            is_changed = place._replace(members=(ITEM,)) in trace.changed
            is_changed |= change == "append" and place.name in returned  # And so is no history.
            return is_changed and not any(_uses_in_play(each, place.name) for each in others)

        return list(filter(is_kept, self.needed))


def find_scorers(traces: Mapping[Function, Trace], codebase: Codebase) -> list[ScorerFunctions]:
    comparers = comparers_in(traces, codebase)
    groups = [[comparer] for comparer in comparers] + list(_pairs(comparers, codebase))
    return [ScorerFunctions(parts, _likelihood(parts, comparers), codebase) for parts in groups]


def _pairs(comparers: Sequence[Comparer], codebase: Codebase) -> Iterator[list[Comparer]]:
    """Two functions that one caller calls, or that nothing calls."""
    counters = [
        each
        for each in comparers
        if each.gives_one_count and not each.obstacle and each.gives != "truth"
        if each.gives != "nothing" or each.trace.changed
    ]
    counters = [each for each in counters if _has_own_comparison(each, counters)]
    for first in counters:
        home = (first.function.file, first.function.owner)
        near = [each for each in counters if (each.function.file, each.function.owner) == home]
        for pair in combinations(near[:_MOST_PAIRED], 2) if first is near[0] else ():
            if pair[0].takes_both != pair[1].takes_both:
                continue
            one, other = (codebase.sites(part.function) for part in pair)
            shared = [(a, b) for a in one for b in other if a.caller is b.caller]
            if shared:
                order = [site.call.name for site in sorted(shared[0], key=lambda s: s.position)]
                yield sorted(pair, key=lambda part: order.index(part.function.name))
            elif not (one and other) or _name_both_counts(pair):
                yield list(pair)


def _name_both_counts(parts: Sequence[Comparer]) -> bool:
    return words.names_both_counts(" ".join(part.function.name for part in parts))


def _has_own_comparison(comparer: Comparer, others: Sequence[Comparer]) -> bool:
    called = [other for other in others if other.function in comparer.trace.called]
    theirs = sum(other.trace.compared.total() for other in called)
    return len(called) < 2 and theirs < comparer.trace.compared.total()


def _likelihood(parts: Sequence[Comparer], comparers: Sequence[Comparer]) -> float:
    """A pair, a part of a scorer, and a caller of one are never plainly a scorer."""
    if len(parts) == 2:
        return _DOUBTFUL
    (part,) = parts
    function, codes = part.function, [part.secret.name, part.guess.name]
    names = [function.title, *map(variable_of, function.returned)]
    if any(map(words.is_keyboard, names)) or words.checks_hard_mode(function.title):
        return ONLY_BY_NAME
    found = max(words.likelihood(function.name, codes, function.text), LEAST)
    called = [other for other in comparers if other.function in part.trace.called]
    if any(not other.gives_one_count and not other.position for other in called):
        # One that does not take the guess is the game around the scorer.
        return _FAIR if part.guess.is_parameter or part.counts_itself else LEAST
    if called[1:]:  # It comes before its own pair.
        return max(found, PLAINLY_A_SCORER if _name_both_counts(called) else _DOUBTFUL + 0.05)
    is_half = part.gives == "number" and not part.has_effects
    if part.gives_one_count and (is_half or words.names_one_count(function.name)):
        return min(found, _ONE_COUNT)
    is_named = words.is_secret(part.secret.name) and words.names_marks(function.text)
    if is_named and not part.gives_one_count and found >= _FAIR:
        return max(found, PLAINLY_A_SCORER)
    if part.order_known or not part.gives_one_count:
        found = max(found, _FAIR)
    return min(found, _DOUBTFUL) if part.gives_one_count else found


def _uses_in_play(function: Function, name: str) -> bool:
    is_at_start = function.kind == "constructor" or not function.name
    parts = [n for n in function.nodes if isinstance(n, Loop)] if is_at_start else [function.body]
    return any(variable_of(node) == name for part in parts for node in walk(part))


def _resets(definition: Definition) -> bool:
    function, assignment = definition.function, definition.assignment
    if not assignment or assignment.operator or definition.is_local:
        return False
    loops = (node for node in function.nodes if isinstance(node, Loop))
    is_at_start = function.kind == "constructor" or not function.name
    return not is_at_start or any(assignment in walk(loop) for loop in loops)
