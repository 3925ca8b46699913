"""The functions that compare two codes peg by peg, and which of their inputs the codes are."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.masks import may_be_masked
from pegcheck._languages.analysis.origins import Origins, origins_at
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
from pegcheck._languages.analysis.trace import Place, Trace, trace_of
from pegcheck._notation.words import secret_first

LEAST = 0.3  # The likelihood of any such function: it is worth a try under any name.
_WIDEST_FIRST: tuple[Gives, ...] = ("other", "unknown", "truth")


@dataclass(frozen=True, eq=False)
class Comparer:
    """A function that compares two codes peg by peg, itself or through those that it calls."""

    function: Function
    trace: Trace
    secret: Place
    guess: Place
    order_known: bool
    origins: tuple[Origins, Origins]  # Of the secret and of the guess.

    @property
    def codes(self) -> tuple[Place, Place]:
        return self.secret, self.guess

    @property
    def obstacle(self) -> str:
        """Why it cannot be called."""
        if self.trace.asks:
            return "it waits for the player"
        if "local" in (self.secret.scope, self.guess.scope) or self.function.name in ("", "main"):
            return "it gets its codes by itself"
        if self.trace.library_calls & self.function.outline.reaches_out:
            return "it starts programs or uses the network"
        if self.position and may_be_masked(self.origins[0]):
            return "it marks one tile, and its game may cross letters out of the secret"
        return ""

    @property
    def is_played(self) -> bool:
        return any(each.draws or each.is_typed for each in self.origins)

    @property
    def is_order_shown(self) -> bool:
        """By the game's call, or by plain names that those of its callers do not contradict."""
        if _are_drawn_and_typed(*self.origins):
            return True
        secrets, guesses = ([name for name, _ in each.variables] for each in self.origins)
        pairs = product([self.secret.name, *secrets], [self.guess.name, *guesses])
        is_named = secret_first([self.secret.name, self.guess.name])
        if words.names_either_code(self.secret.name) and "word" in self.guess.name.lower():
            return False  # Beside `word`, a `guessWord` may be the word to guess.
        return bool(is_named) and all(secret_first(pair) is not False for pair in pairs)

    @property
    def is_called_reversed(self) -> bool:
        """As a function of `(guess, secret)` is by `score(secret, guess)`."""
        sites = self.function.sites if self.takes_both and not self.origins[0].draws else ()
        passed = [[variable_of(site.argument(p.root)) for p in self.codes] for site in sites]
        return bool(passed) and all(words.is_guess(a) and words.is_secret(b) for a, b in passed)

    @property
    def takes_both(self) -> bool:
        return self.secret.is_parameter and self.guess.is_parameter

    @cached_property
    def position(self) -> str:
        """For a function that marks one peg: the parameter that has the peg's position."""
        function = self.function
        names = [each.name for each in function.parameters if each.name in function.indexes]
        marks_one = function.returned and not self.trace.bounds
        return next(filter(words.is_position, names), "") if marks_one else ""

    @cached_property
    def gives(self) -> Gives:
        if self.function.gives != "unknown":
            return self.function.gives
        kinds = set(map(_kind_of, self.function.returned))
        return next((kind for kind in _WIDEST_FIRST if kind in kinds), "nothing")

    @cached_property
    def gives_one_count(self) -> bool:
        """Whether it adds to one thing at most, and so do the functions that it calls."""
        if self.gives == "other" or self.position:
            return False
        if words.plain_role(self.function.name):
            return True
        return sum(len(_counters(each)) for each in (self.function, *self.trace.called)) <= 1

    @property
    def counts_itself(self) -> bool:
        roles = {words.count_role(name) for name in _counters(self.function)}
        tests = (n for n in self.function.nodes if isinstance(n, Operation) and n.operator == "==")
        is_at_item = any(isinstance(n.left, Member) and n.left.name == ITEM for n in tests)
        return is_at_item and {"black", "white"} <= roles

    @property
    def has_effects(self) -> bool:
        return bool(self.trace.changed or self.trace.library_calls & library.PRINTS)

    @property
    def spoils_secret(self) -> bool:
        changed = (place for place in self.trace.changed if place.members or not place.is_parameter)
        return any(place.whole == self.secret.whole for place in changed)


def comparer_of(function: Function) -> Comparer | None:
    """None unless it may score."""
    trace, names = trace_of(function), [parameter.name for parameter in function.parameters]

    def is_peg(place: Place) -> bool:
        """An item of a constant is one of the game's colours, and no peg of a code."""
        name = place.name
        if place.is_parameter:
            is_id = name.endswith(("_id", "Id"))  # It is sought in a table, not in a code.
            return ITEM in place.members or (any(map(words.is_position, names)) and not is_id)
        is_alphabet = words.is_alphabet(name) and not words.is_guess(name)
        is_secret = words.is_secret(name) and not words.is_length(name)
        is_listed = is_alphabet or function.codebase.is_constant(name)
        return ITEM in place.members and (is_secret or not is_listed)

    def evidence(pair: tuple[Place, Place]) -> tuple[int, ...]:
        are_inputs = all(place.scope != "local" for place in pair)
        are_named = sum(bool(p.secrecy) - words.is_copy(p.name) for p in pair)
        are_items = sum(ITEM in p.members for p in pair)
        are_given = all(p.is_parameter for p in pair)
        return are_inputs, are_named, are_items, are_given, trace.compared[pair]

    pairs = [p for p in trace.compared if all(map(is_peg, p)) and p[0].whole != p[1].whole]
    if not pairs or function.kind == "constructor":
        return None
    # With nothing else to go by, the code that is kept outside is the secret.
    secret, guess = sorted(
        max(pairs, key=evidence),
        key=lambda p: (-p.secrecy, names.index(p.root) if p.is_parameter else -1),
    )
    is_vague = words.names_either_code(secret.name) and not words.is_guess(guess.name)
    order_known = secret.secrecy != guess.secrecy and not is_vague
    first, second = origins_at(secret, function), origins_at(guess, function)
    if _are_drawn_and_typed(second, first):
        secret, guess, first, second = guess, secret, second, first
    order_known |= _are_drawn_and_typed(first, second)
    found = Comparer(function, trace, secret, guess, order_known, (first, second))
    return found if _may_score(found) else None


def _are_drawn_and_typed(first: Origins, second: Origins) -> bool:
    return bool(first.draws and second.is_typed and not (first.is_typed or second.draws))


def _may_score(comparer: Comparer) -> bool:
    function, secret, guess = comparer.function, comparer.secret, comparer.guess
    if comparer.gives == "truth" and not comparer.has_effects:
        return False
    # A solver goes through a list of codes. A game may keep its guesses in one, and score one.
    is_of_a_player = secret.scope == "field" and guess.is_parameter and secret.secrecy > 0
    is_given_list = guess.is_parameter and not guess.fields and not comparer.position
    if secret.is_in_rows and not is_of_a_player:
        return False
    if guess.is_in_rows and (is_given_list or secret.secrecy <= guess.secrecy):
        return False
    if comparer.is_played or guess.is_parameter or secret.is_parameter:
        return True
    # Without names that say so, two lists in an object's state are seldom the two codes.
    is_named = words.is_secret(secret.name) and (words.is_guess(guess.name) or guess.is_in_rows)
    is_named |= secret.secrecy > max(1, guess.secrecy) or secret.name == guess.name
    return is_named or words.likelihood(function.name, [], function.text) > LEAST


def _counters(function: Function) -> set[str]:
    """What it adds to, such as `black` or `counts[0]`, without indexes and tallies."""
    added: list[tuple[Expression | None, Expression]] = []
    added += [(each.target, each.value) for each in function.assignments if each.operator]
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


def _kind_of(value: Expression) -> Gives:
    match value:
        case Items() | RecordLiteral() | Constant(tuple()):
            return "other"
        case Constant(None) | Operation("==") | Call("all" | "any" | "every" | "some"):
            return "truth"
    return "unknown"
