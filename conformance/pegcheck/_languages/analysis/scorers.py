"""What may be a scorer: one function that compares two codes, or a pair of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

from pegcheck._languages import words
from pegcheck._languages.analysis.boards import board_of
from pegcheck._languages.analysis.candidate import ONLY_BY_NAME, PLAINLY_A_SCORER, SourceBoard
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.comparers import LEAST, Comparer, comparer_of
from pegcheck._languages.analysis.outline import (
    Assign,
    Call,
    Constant,
    Expression,
    Function,
    Member,
    Name,
    Operation,
    variable_of,
)
from pegcheck._languages.analysis.trace import Place, trace_of
from pegcheck._languages.analysis.values import value_of

_ONE_COUNT = 0.4
_FAIR = 0.5  # Worth a try even after another scorer has been found.
_DOUBTFUL = 0.6  # Below what marks a candidate as plainly a scorer.
_MOST_PAIRED = 6


@dataclass
class ScorerSource:
    """One function, or a pair that give a count each, in the order of their calls."""

    parts: Sequence[Comparer]
    likelihood: float

    def __post_init__(self) -> None:
        self.first, self.function = self.parts[0], self.parts[0].function
        self.functions = [part.function for part in self.parts]
        self.title = "+".join([self.function.title, *(each.name for each in self.functions[1:])])
        self.called = [each for part in self.parts for each in part.trace.called]
        self.bounds = [bound for part in self.parts for bound in part.trace.bounds]
        self.changed = {p: c for part in self.parts[::-1] for p, c in part.trace.changed.items()}

    @cached_property
    def board(self) -> SourceBoard:
        bound = value_of(next(iter(self.bounds), None))
        return board_of(self.function.file, self.function.codebase, bound)

    @property
    def symbol_count(self) -> int:
        return len(self.board.alphabets[0]) if self.board.alphabets else 6

    @cached_property
    def total(self) -> Comparer | None:
        """That one of a pair from whose result the game takes the other's."""
        return next((part for part in self.parts if _is_reduced(part.function)), None)

    @cached_property
    def needed(self) -> list[Place]:
        """The fields and globals that it reads, other than the codes."""
        codes = {code.root for part in self.parts for code in part.codes if not code.is_parameter}
        needed = dict.fromkeys(place for part in self.parts for place in part.trace.needed)
        return [place for place in needed if place.root not in codes or place.members]

    @cached_property
    def written(self) -> list[Place]:
        """The fields and globals that it changes, other than the codes."""
        codes = {code.whole for part in self.parts for code in part.codes}
        changed = dict.fromkeys(place.whole for part in self.parts for place in part.trace.changed)
        return [p for p in changed if p.scope in ("field", "global") and p not in codes]

    def is_length(self, name: str) -> bool:
        """The bound of a loop over the pegs is the length, under any name."""
        return words.is_length(name) or name in map(variable_of, self.bounds)


def find_scorers(functions: Iterable[Function]) -> list[ScorerSource]:
    comparers = list(filter(None, map(comparer_of, functions)))
    found = [ScorerSource([each], _likelihood(each, comparers)) for each in comparers]
    return found + [ScorerSource(pair, _DOUBTFUL) for pair in _pairs(comparers)]


def _pairs(comparers: Sequence[Comparer]) -> Iterator[list[Comparer]]:
    """Two functions of one file and class that one caller calls, or that nothing calls."""
    counters = [
        each
        for each in comparers
        if each.gives_one_count and not each.obstacle and each.gives != "truth"
        if each.gives != "nothing" or each.trace.changed
    ]
    homes: dict[object, list[Comparer]] = {}
    for each in counters:
        if _has_own_comparison(each, counters):
            homes.setdefault((each.function.file, each.function.owner), []).append(each)
    for pair in (pair for near in homes.values() for pair in combinations(near[:_MOST_PAIRED], 2)):
        if pair[0].takes_both != pair[1].takes_both:
            continue
        one, other = ([site.function for site in part.function.sites] for part in pair)
        if caller := next((each for each in one if each in other), None):
            order = [getattr(node, "name", None) for node in caller.nodes]
            yield sorted(pair, key=lambda part: order.index(part.function.name))
        elif not (one and other) or _name_both_counts(pair):
            yield list(pair)


def _name_both_counts(parts: Sequence[Comparer]) -> bool:
    return words.names_both_counts(" ".join(part.function.name for part in parts))


def _has_own_comparison(comparer: Comparer, others: Sequence[Comparer]) -> bool:
    called = [other for other in others if other.function in comparer.trace.called]
    theirs = sum(other.trace.compared.total() for other in called)
    return len(called) < 2 and theirs < comparer.trace.compared.total()


def _likelihood(part: Comparer, comparers: Sequence[Comparer]) -> float:
    """A part of a scorer, and a caller of one, are never plainly a scorer."""
    function, codes = part.function, [code.name for code in part.codes]
    names = map(variable_of, function.returned)
    if any(map(words.is_keyboard, names)) or words.is_beside_scoring(function.title):
        return ONLY_BY_NAME
    found = max(words.likelihood(function.name, codes, function.text), LEAST)
    called = [other for other in comparers if other.function in part.trace.called]
    if any(not other.gives_one_count and not other.position for other in called):
        # One that does not take the guess is the game around the scorer.
        return _FAIR if part.guess.is_parameter or part.counts_itself else LEAST
    if called[1:]:  # It comes before its own pair.
        return max(found, PLAINLY_A_SCORER if _name_both_counts(called) else _DOUBTFUL + 0.05)
    if not part.gives_one_count:
        is_named = words.is_secret(part.secret.name) and words.names_marks(function.text)
        return max(found, PLAINLY_A_SCORER if is_named and found >= _FAIR else _FAIR)
    if (part.gives == "number" and not part.has_effects) or words.plain_role(function.name):
        return min(found, _ONE_COUNT)
    return min(max(found, _FAIR) if part.order_known else found, _DOUBTFUL)


@lru_cache(1)
def reached_functions(codebase: Codebase) -> set[Function]:
    """All but those that only dead code mentions. A text may start one, as in onclick."""
    lines = {file: ["", "", *each.source.splitlines()] for file, each in codebase.outlines.items()}
    text = "\n".join(line for each in lines.values() for line in each)
    quoted = set(re.findall(r"[\"'](\w+)[(\"']", text))
    # A framework may make a class that has a parent or a decorator.
    classes = re.findall(r"(?m)^[^@\n]*\nclass (\w+) *[:{\n]", text)
    unmade = {name for name in classes if text.count(name) == 1}

    def may_be_started(each: Function) -> bool:
        is_offered = re.search(r"@\w|export", " ".join(lines[each.file][each.line :][:2]))
        return bool(each.owner or is_offered) or each.name in ("", "main") or each.name in quoted

    reached = set(waiting := list(filter(may_be_started, codebase.functions)))
    while waiting:
        waiting += (new := set(_mentioned(waiting.pop())) - reached)
        reached |= new
    return {each for each in reached if not (each.needs_object and each.owner in unmade)}


def _mentioned(function: Function) -> Iterator[Function]:
    """A bare name stands for the function of its own file, if there is one."""
    for node in (each for each in function.nodes if isinstance(each, Call | Name | Member)):
        named = function.codebase.named(node.name)
        is_bare = isinstance(node, Name) or (isinstance(node, Call) and not node.receiver)
        yield from [each for each in named if is_bare and each.file == function.file] or named


def _is_reduced(function: Function) -> bool:
    """Whether a caller takes something off its result, as in `matches(...) - black`."""
    holders = holders_of(function)
    return any(
        (left is site or variable_of(left) in holders) and not isinstance(right, Constant)
        for site in function.sites
        for left, right in subtractions(site.function)
    )


def is_marked_again(site: Call) -> bool:
    """Whether the caller hands the result, with both codes, to a function that gives it anew."""
    holders, codes = set(map(variable_of, takers_of(site))), set(map(variable_of, site.arguments))
    for call in site.function.calls:
        given = set(map(variable_of, call.arguments)) - {""}
        if call.callee and len(codes & given) > 1 and holders & given:
            changed = (place.root for place in trace_of(call.callee).changed)
            takers = map(variable_of, [*takers_of(call), *map(call.argument, changed)])
            if call in site.function.returned or holders.intersection(takers):
                return True
    return False


def subtractions(function: Function) -> Iterator[tuple[Expression, Expression]]:
    for node in function.nodes:
        match node:
            case Operation("-", left, right) | Assign(left, right, "-"):
                yield left, right


def holders_of(function: Function) -> set[str]:
    """The variables in which its callers put its result, or a part of it."""
    return {variable_of(each) for site in function.sites for each in takers_of(site)} - {""}


def takers_of(call: Call) -> list[Expression]:
    return [
        each.target
        for each in call.function.assignments
        if each.value is call or (isinstance(each.value, Member) and each.value.of is call)
    ]
