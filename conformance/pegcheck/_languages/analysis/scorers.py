"""Picks the functions that may be scorers, from their traces."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from pegcheck._languages.analysis import boards, game, library
from pegcheck._languages.analysis.candidate import ONLY_BY_NAME, PLAINLY_A_SCORER, Board
from pegcheck._languages.analysis.codebase import Codebase, Definition
from pegcheck._languages.analysis.origins import Origins
from pegcheck._languages.analysis.outline import (
    ITEM,
    Call,
    Constant,
    Expression,
    Function,
    Gives,
    Items,
    Loop,
    Member,
    Name,
    Operation,
    Record,
    root_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.trace import Place, Trace
from pegcheck._languages.analysis.values import Evaluator
from pegcheck._notation.words import source as words

_LEAST = 0.3  # Comparing two inputs peg by peg is worth a try under any name.
_ONE_COUNT = 0.4
_FAIR = 0.5  # Worth a try even after another scorer has been found.
_DOUBTFUL = 0.6  # Below what marks a candidate as plainly a scorer.
_MOST_PAIRED = 6


@dataclass(frozen=True, eq=False)
class Comparer:
    """A function that compares two codes peg by peg, itself or through those that it calls."""

    function: Function
    trace: Trace
    secret: Place
    guess: Place
    order_known: bool
    origins: tuple[Origins, Origins]  # Of the secret and of the guess.
    obstacle: str = ""  # Why it cannot be called.

    @property
    def takes_both(self) -> bool:
        return self.secret.is_parameter and self.guess.is_parameter

    @cached_property
    def position(self) -> str:
        """For a function that marks one peg: the parameter that has the peg's position."""
        function = self.function
        indexes = {variable_of(node.index) for node in function.nodes if isinstance(node, Member)}
        names = [
            p.name for p in function.parameters if words.is_position(p.name) and p.name in indexes
        ]
        return names[0] if names and function.returned and not self.trace.bounds else ""

    @cached_property
    def gives(self) -> Gives:
        function = self.function
        if function.gives != "unknown":
            return function.gives
        if any(isinstance(v, Items | Record) or _is_list(v) for v in function.returned):
            return "other"
        if all(map(_is_truth, function.returned)):
            return "truth" if function.returned else "nothing"
        return "unknown"

    @cached_property
    def gives_one_count(self) -> bool:
        """Whether it adds to one thing at most, and so do the functions that it calls."""
        if self.gives == "other" or self.position:
            return False
        if words.names_one_count(self.function.name):
            return True
        return sum(len(_counters(each)) for each in (self.function, *self.trace.called)) <= 1

    @property
    def counts_itself(self) -> bool:
        roles = {words.count_role(name) for name in _counters(self.function)}
        is_at_item = any(
            isinstance(n, Operation)
            and n.operator == "=="
            and isinstance(n.left, Member)
            and n.left.name == ITEM
            for n in self.function.nodes
        )
        return is_at_item and {"black", "white"} <= roles

    @property
    def has_effects(self) -> bool:
        return bool(self.trace.changed or self.trace.library_calls & library.PRINTS)

    @property
    def spoils_secret(self) -> bool:
        changed = (place for place in self.trace.changed if place.members or not place.is_parameter)
        return any(place.whole == self.secret.whole for place in changed)


@dataclass(frozen=True)
class Scorer:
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
    def board(self) -> Board:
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
        """Counts of pegs that it adds to, and that only the start of the program sets."""
        counts = [p for p in self.needed if self.first.trace.changed.get(p) == "count"]
        return [
            place
            for place in counts
            if words.names_one_count(place.name)
            if not any(_resets(each) for each in self.codebase.definitions(place.name))
        ]

    @property
    def changes_its_codes(self) -> bool:
        codes = (self.first.secret.whole, self.first.guess.whole)
        return any(place.whole in codes for place in self.first.trace.changed)


def find_scorers(traces: Mapping[Function, Trace], codebase: Codebase) -> list[Scorer]:
    found = (_comparer(function, trace, codebase) for function, trace in traces.items())
    comparers = [each for each in found if each and _may_score(each)]
    groups = [[comparer] for comparer in comparers] + list(_pairs(comparers, codebase))
    return [Scorer(parts, _likelihood(parts, comparers), codebase) for parts in groups]


def _comparer(function: Function, trace: Trace, codebase: Codebase) -> Comparer | None:
    def is_peg(place: Place) -> bool:
        """An item of a constant is one of the game's colours, and no peg of a code."""
        is_listed = codebase.is_constant(place.name) or (
            words.is_alphabet(place.name) and not words.is_guess(place.name)
        )
        is_constant = is_listed and not place.is_parameter
        is_secret = words.is_secret(place.name) and not words.is_length(place.name)
        is_one_peg = place.is_parameter and any(words.is_position(name) for name in names)
        return (ITEM in place.members or is_one_peg) and (is_secret or not is_constant)

    def evidence(pair: tuple[Place, Place]) -> tuple[bool, int, int, int]:
        are_inputs = all(place.scope != "local" for place in pair)
        are_named = sum(bool(_secrecy(p)) - words.is_copy(p.name) for p in pair)
        return are_inputs, are_named, sum(ITEM in p.members for p in pair), trace.compared[pair]

    names = [parameter.name for parameter in function.parameters]
    pairs = [p for p in trace.compared if all(map(is_peg, p)) and p[0].whole != p[1].whole]
    if not pairs or function.kind == "constructor":
        return None
    # With nothing else to go by, the code that is kept outside is the secret.
    secret, guess = sorted(
        max(pairs, key=evidence),
        key=lambda p: (-_secrecy(p), names.index(p.root) if p.is_parameter else -1),
    )
    # Games call either code the answer, so that name tells nothing by itself.
    is_vague = "answer" in secret.name.lower() and not words.is_guess(guess.name)
    order_known = _secrecy(secret) != _secrecy(guess) and not is_vague
    first, second = (game.origins_at(place, function, codebase) for place in (secret, guess))
    if first.is_typed and second.draws and not (first.draws or second.is_typed):
        secret, guess, first, second = guess, secret, second, first
    order_known |= bool(first.draws and second.is_typed and not (first.is_typed or second.draws))
    obstacle = ""
    if trace.library_calls & codebase.outlines[function.file].reaches_out:
        obstacle = "it starts programs or uses the network"
    if "local" in (secret.scope, guess.scope) or function.name in ("", "main"):
        obstacle = "it gets its codes by itself"
    if trace.asks:
        obstacle = "it waits for the player"
    return Comparer(function, trace, secret, guess, order_known, (first, second), obstacle)


def _secrecy(place: Place) -> int:
    return words.secrecy(place.name)


def _may_score(comparer: Comparer) -> bool:
    function, secret, guess = comparer.function, comparer.secret, comparer.guess
    if comparer.gives == "truth" and not comparer.has_effects:
        return False
    # A solver goes through a list of codes. A game may keep its guesses in one, and score one.
    is_given_list = guess.is_parameter and not guess.fields and not comparer.position
    is_vague = _secrecy(secret) <= _secrecy(guess)
    is_of_a_player = secret.scope == "field" and guess.is_parameter and _secrecy(secret) > 0
    if (secret.is_in_rows and not is_of_a_player) or (
        guess.is_in_rows and (is_given_list or is_vague)
    ):
        return False
    # Without names that say so, two lists in an object's state are seldom the two codes.
    is_named = words.is_secret(secret.name) and (words.is_guess(guess.name) or guess.is_in_rows)
    is_named |= _secrecy(secret) > max(1, _secrecy(guess))
    if is_named or guess.is_parameter or secret.is_parameter or secret.name == guess.name:
        return True
    return words.likelihood(function.name, [], function.text) > _LEAST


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
            elif words.names_both_counts(" ".join(p.function.name for p in pair)) or not (
                one and other
            ):
                yield list(pair)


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
    if any(map(words.is_keyboard, [function.title, *map(variable_of, function.returned)])):
        return ONLY_BY_NAME
    found = max(words.likelihood(function.name, codes, function.text), _LEAST)
    called = [other for other in comparers if other.function in part.trace.called]
    if any(not other.gives_one_count and not other.position for other in called):
        # One that does not take the guess is the game around the scorer.
        return _FAIR if part.guess.is_parameter or part.counts_itself else _LEAST
    if called[1:]:  # It comes before its own pair.
        is_sure = words.names_both_counts(" ".join(other.function.name for other in called))
        return max(found, PLAINLY_A_SCORER if is_sure else _DOUBTFUL + 0.05)
    is_half = part.gives == "number" and not part.has_effects
    if part.gives_one_count and (is_half or words.names_one_count(function.name)):
        return min(found, _ONE_COUNT)
    is_named = words.is_secret(part.secret.name) and words.names_marks(function.text)
    if is_named and not part.gives_one_count and found >= _FAIR:
        return max(found, PLAINLY_A_SCORER)
    if part.order_known or not part.gives_one_count:
        found = max(found, _FAIR)
    return min(found, _DOUBTFUL) if part.gives_one_count else found


def _counters(function: Function) -> set[str]:
    """What it adds to, such as `black` or `counts[0]`, without indexes and tallies."""
    added: list[tuple[Expression | None, Expression]] = [
        (a.target, a.value) for a in function.assignments if a.operator
    ]
    indexes = set()
    for node in function.nodes:
        match node:
            case Call(name, [*_, value], receiver) if name in library.APPENDS:
                added.append((receiver, value))
            case Member(_, "[]", index) | Call("charAt" | "get", [index]):
                indexes.add(variable_of(index))
    return {
        f"{variable_of(target)} {_constant(getattr(target, 'index', None))} {_peg(value)}"
        for target, value in added
        if variable_of(target) not in indexes
        if not (isinstance(target, Member) and root_of(target.index))
    }


def _resets(definition: Definition) -> bool:
    function, assignment = definition.function, definition.assignment
    if not assignment or assignment.operator or definition.is_local:
        return False
    loops = (node for node in function.nodes if isinstance(node, Loop))
    is_at_start = function.kind == "constructor" or not function.name
    return not is_at_start or any(assignment in walk(loop) for loop in loops)


def _constant(expression: Expression | None) -> str:
    return str(expression.value) if isinstance(expression, Constant) else ""


def _peg(added: Expression) -> str:
    """Two kinds of peg in one list are two counts."""
    return variable_of(added) if isinstance(added, Name) else _constant(added).removeprefix("1")


def _is_list(value: Expression) -> bool:
    return isinstance(value, Constant) and isinstance(value.value, tuple)


def _is_truth(value: Expression) -> bool:
    match value:
        case Constant(None) | Operation("==") | Call("all" | "any" | "every" | "some"):
            return True
    return False
