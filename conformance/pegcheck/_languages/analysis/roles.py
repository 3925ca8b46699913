"""Where a function may get its two codes from, and where it may leave its result."""

import re
from dataclasses import dataclass
from itertools import permutations

from pegcheck._languages.analysis import words
from pegcheck._languages.analysis.outline import THIS, Function, Reference, last_name

_INDEX = re.compile(r"(?i)[ij]|idx|\w*index|pos|position|slot|col")
_COPY = re.compile(r"(?i)cop[iy]|te?mp|clone|remaining")
_LEFT_OUT = 2  # What it costs to leave a parameter without a code.


@dataclass(frozen=True)
class Roles:
    secret: Reference
    guess: Reference
    order_known: bool
    index: str = ""  # For a function of one peg: the parameter that has the peg's position.


def roles_of(function: Function) -> list[Roles]:
    """The likeliest places for the two codes: none, one, or two if they are close."""
    places: list[Reference] = [(parameter.name,) for parameter in function.parameters]
    places += [r for r in dict.fromkeys(function.reads) if function.is_outside(r) and r != (THIS,)]
    places += sorted(r for r in function.sequences if len(r) == 2 and not function.is_outside(r))
    weights = {place: _weights(function, place) for place in places[:40]}
    possible = [
        (s, g) for s, g in permutations(weights, 2) if weights[s][0] > 0 and weights[g][1] > 0
    ]
    compared = [pair for pair in possible if frozenset(pair) in function.compared]
    ranked = sorted(
        (
            (
                weights[secret][0] + weights[guess][1] - _left_out(function, secret, guess),
                secret,
                guess,
            )
            for secret, guess in compared or possible
        ),
        key=lambda each: -each[0],
    )
    found: dict[frozenset[Reference], Roles] = {}
    for weight, secret, guess in ranked:
        if weight >= ranked[0][0] - 1 and len(found) < 2:
            is_known = (
                weights[secret][0] + weights[guess][1] > weights[secret][1] + weights[guess][0]
            )
            roles = Roles(secret, guess, is_known, _index(function))
            found.setdefault(frozenset((secret, guess)), roles)
    return list(found.values())


def _weights(function: Function, place: Reference) -> tuple[float, float]:
    """How well a place suits the secret, and the guess."""
    name, is_outside = last_name(place), function.is_outside(place)
    is_sequence = place in function.sequences or (
        not is_outside and any(place in pair for pair in function.compared) and not _index(function)
    )
    is_secret, is_guess = words.is_secret(name), words.is_guess(name)
    change = function.changes.get(place)
    # It may empty the guess for the next turn, once it has compared it.
    is_emptied = is_guess and any(place in pair for pair in function.compared)
    is_filled_here = change in ("count", "append") or (change == "assign" and not is_emptied)
    if is_outside and (is_filled_here or not (is_sequence or is_secret or is_guess)):
        return 0, 0
    if not is_sequence and (
        words.is_length(name) or words.is_number(name) or _INDEX.fullmatch(name)
    ):
        return 0, 0
    base = 2.0 * is_sequence + (0 if is_outside else 1.5)
    if is_outside and words.is_alphabet(name) and not (is_secret or is_guess):
        base -= 1.5
    if is_outside and _COPY.search(name):
        base -= 1.5
    lean = 2 * (is_secret - is_guess)
    # With nothing else to go by, the code that is kept outside is the secret.
    return base + lean + 0.25 * is_outside, base - lean


def _left_out(function: Function, *codes: Reference) -> float:
    return sum(
        _LEFT_OUT if (each.name,) in function.sequences or words.is_guess(each.name) else 0.5
        for each in function.parameters
        if not each.optional and all(each.name != code[0] for code in codes)
    )


def _index(function: Function) -> str:
    """A function of one peg is told a position, gives one of three marks, and changes nothing."""
    names = [each.name for each in function.parameters if _INDEX.fullmatch(each.name)]
    has_only_the_codes = len(function.sequences) <= 2 and not function.changes
    return names[0] if names and has_only_the_codes and function.results else ""


def copies_of(function: Function, roles: Roles) -> dict[Reference, str]:
    """The copies of the codes that it expects its caller to have made, and the code in each."""
    found = {}
    for place in dict.fromkeys(function.reads):
        name = last_name(place)
        is_free = function.is_outside(place) and place not in (roles.secret, roles.guess)
        is_code = words.is_secret(name) or words.is_guess(name)
        is_filled_here = function.changes.get(place) not in (None, "item")
        if is_free and is_code and _COPY.search(name) and not is_filled_here:
            found[place] = "secret" if words.is_secret(name) else "guess"
    return found


def results_of(function: Function, roles: Roles) -> list[list[Reference]]:
    """The sets of places outside it that may hold its result."""
    changed = {
        place: change
        for place, change in function.changes.items()
        if function.is_outside(place) and place not in (roles.secret, roles.guess)
        if not _COPY.search(last_name(place)) and ".style" not in place
    }
    counts = [place for place, change in changed.items() if change in ("count", "assign")]
    named = [place for place in counts if words.count_role(last_name(place))]
    counters = [place for place in counts if changed[place] == "count"]
    pairs = [places for places in (named, counters) if len(places) == 2]
    lists = [
        [place]
        for place, change in changed.items()
        if change != "count" and (change != "assign" or words.is_result(last_name(place)))
    ]
    lists.sort(key=lambda places: not words.is_result(last_name(places[0])))
    return [places for places in (function.local_counts, *pairs[:1], *lists) if places][:2]
