"""The functions that compare two codes peg by peg, and which of their inputs the codes are."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pegcheck._languages.analysis import game, library
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.origins import Origins
from pegcheck._languages.analysis.outline import (
    ITEM,
    Call,
    Constant,
    Expression,
    Function,
    Gives,
    Items,
    Member,
    Name,
    Operation,
    RecordLiteral,
    root_of,
    variable_of,
)
from pegcheck._languages.analysis.trace import Place, Trace
from pegcheck._notation.words import source as words

LEAST = 0.3  # The likelihood of any such function: it is worth a try under any name.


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
    def is_played(self) -> bool:
        return any(each.draws or each.is_typed for each in self.origins)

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
        if any(isinstance(v, Items | RecordLiteral) or _is_list(v) for v in function.returned):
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


def comparers_in(traces: Mapping[Function, Trace], codebase: Codebase) -> list[Comparer]:
    found = (_comparer(function, trace, codebase) for function, trace in traces.items())
    return [each for each in found if each and _may_score(each)]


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

    def evidence(pair: tuple[Place, Place]) -> tuple[int, ...]:
        are_inputs = all(place.scope != "local" for place in pair)
        are_named = sum(bool(_secrecy(p)) - words.is_copy(p.name) for p in pair)
        are_items = sum(ITEM in p.members for p in pair)
        are_given = all(p.is_parameter for p in pair)
        return are_inputs, are_named, are_items, are_given, trace.compared[pair]

    names = [parameter.name for parameter in function.parameters]
    pairs = [p for p in trace.compared if all(map(is_peg, p)) and p[0].whole != p[1].whole]
    if not pairs or function.kind == "constructor":
        return None
    # With nothing else to go by, the code that is kept outside is the secret.
    secret, guess = sorted(
        max(pairs, key=evidence),
        key=lambda p: (-_secrecy(p), names.index(p.root) if p.is_parameter else -1),
    )
    is_vague = words.names_either_code(secret.name) and not words.is_guess(guess.name)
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
    if (
        is_named
        or comparer.is_played
        or guess.is_parameter
        or secret.is_parameter
        or secret.name == guess.name
    ):
        return True
    return words.likelihood(function.name, [], function.text) > LEAST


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
