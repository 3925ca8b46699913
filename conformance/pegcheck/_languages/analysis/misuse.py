"""Signs that a game goes wrong around a scorer that is right."""

import re
from collections.abc import Iterable, Iterator

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.candidate import SecondCount
from pegcheck._languages.analysis.outline import Expression, Function, Items, variable_of
from pegcheck._languages.analysis.scorers import Scorer, holders_of, subtractions, takers_of

_CONVERSIONS = {"int", "str", "to_i", "to_s", "map", "ord"}


def misuses(scorer: Scorer) -> Iterator[str]:
    """Each completes "its game seems to". None is sure enough for blame."""
    secret, guess = scorer.first.origins
    calls = {name for part in scorer.parts for name in part.trace.library_calls}
    # In Python and Ruby, a text never equals a number.
    is_text = guess.is_typed and guess.typed_as <= {"input", "gets"} and not calls & _CONVERSIONS
    is_untyped = not any(parameter.type for parameter in scorer.function.parameters)
    if is_text and is_untyped and set(map(type, secret.symbols)) == {int}:
        yield "draw numbers, and pass the guess as text"
    drawn = "".join(str(symbol) for draw in secret.draws for symbol in draw.symbols)
    own = "upper" if drawn.isupper() else "lower" if drawn.islower() else ""
    changes_case = secret.cases or calls & set(library.CASES)
    if own and guess.cases and own not in guess.cases and not changes_case:
        yield f"draw in {own} case, and pass the guess in the other"
    if _is_mislabelled(scorer.function):
        yield "show each count under the other's name"
    for function in scorer.function.codebase.functions:
        counts = [each.name for each in function.parameters if words.plain_role(each.name)]
        roles = list(map(words.plain_role, counts))
        for site in function.sites if len(set(roles)) == len(roles) == 2 else ():
            if _roles(map(site.argument, counts)) == roles[::-1]:
                yield f"pass the two counts to {function.name} the wrong way round"


def second_count(scorer: Scorer) -> SecondCount:
    """What the game takes the count beside the blacks for, if its names show that."""
    reduced = [  # What the blacks are taken from.
        variable_of(left)
        for function in scorer.function.codebase.functions
        if function not in (*scorer.functions, *scorer.called)
        for left, right in subtractions(function)
        if words.count_role(variable_of(right)) == "black"
    ]
    if scorer.total:  # The entry of a pair subtracts as its game does.
        is_total = len(scorer.parts) == 1 and "white" in map(words.plain_role, reduced)
        return "a total" if is_total else None
    holders = (name for function in scorer.functions for name in holders_of(function))
    return "the whites" if "white" in map(words.plain_role, holders) and not any(reduced) else None


def swapped_names(function: Function) -> list[str]:
    """The game's names for a function's two counts, unless its own names agree with them."""
    own = _own_roles(function)
    for taken in map(takers_of, function.sites):
        roles = _roles(taken)
        agrees = any(a == b for each in own for a, b in zip(each, roles, strict=False))
        if set(roles) == {"black", "white"} and len(roles) == 2 and own and not agrees:
            return list(map(variable_of, taken))
    return []


def _is_mislabelled(function: Function) -> bool:
    """Whether a caller gives each count the other's name, as in `"Bulls: " + result[1]`."""
    holders, labels = holders_of(function), set[tuple[int, str]]()
    for line in (line for site in function.sites for line in site.function.text.splitlines()):
        indexes = [int(i) for name, i in re.findall(r"(\w+)\[([01])\]", line) if name in holders]
        names = (name for name in re.findall(r"\w+", line) if name not in holders)
        roles = list(filter(None, map(words.plain_role, names)))
        if len(roles) == len(indexes):  # Labels come in the order of their counts.
            labels.update(zip(indexes, roles, strict=True))
    return len(labels) == 2 and labels in [set(enumerate(r[::-1])) for r in _own_roles(function)]


def _own_roles(function: Function) -> list[list[str | None]]:
    return [_roles(each.values) for each in function.returned if isinstance(each, Items)]


def _roles(variables: Iterable[Expression | None]) -> list[str | None]:
    return [words.plain_role(variable_of(each)) for each in variables]
