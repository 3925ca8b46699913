"""Signs that a game goes wrong around a scorer that is right. None is sure enough for blame."""

from collections.abc import Iterator

from pegcheck._languages.analysis import game
from pegcheck._languages.analysis.candidate import SecondCount
from pegcheck._languages.analysis.outline import Assign, Operation, variable_of
from pegcheck._languages.analysis.scorers import ScorerFunctions
from pegcheck._notation.words import source as words

_CONVERSIONS = {"int", "str", "to_i", "to_s", "map", "ord"}


def misuses(scorer: ScorerFunctions) -> Iterator[str]:
    """Each completes "its game seems to"."""
    secret, guess = scorer.first.origins
    calls = {name for part in scorer.parts for name in part.trace.library_calls}
    is_untyped = not any(parameter.type for parameter in scorer.first.function.parameters)
    are_numbers = {type(symbol) for symbol in secret.symbols} == {int}
    if are_numbers and guess.is_text_as_typed and is_untyped and not calls & _CONVERSIONS:
        yield "draw numbers, and pass the guess as text"
    drawn = "".join(str(symbol) for draw in secret.draws for symbol in draw.symbols)
    own = "upper" if drawn.isupper() else "lower" if drawn.islower() else ""
    changes_case = secret.cases or any(map(words.case_of_call, calls))
    if own and guess.cases and own not in guess.cases and not changes_case:
        yield f"draw in {own} case, and pass the guess in the other"
    if game.is_mislabelled(scorer.first.function, scorer.codebase):
        yield "show each count under the other's name"
    for function in scorer.codebase.functions:
        roles = {
            p.name: words.plain_role(p.name)
            for p in function.parameters
            if words.plain_role(p.name)
        }
        for site in scorer.codebase.sites(function) if len(roles) == 2 else ():
            given = [words.plain_role(variable_of(site.argument(function, name))) for name in roles]
            if given == [*roles.values()][::-1] and given[0] != given[1]:
                yield f"pass the two counts to {function.name} the wrong way round"


def second_count(scorer: ScorerFunctions) -> SecondCount:
    """What the game takes the count beside the blacks for, if its names show that."""
    own = {each for part in scorer.parts for each in (part.function, *part.trace.called)}
    reduced = []  # What the blacks are taken from.
    for node in (n for each in scorer.codebase.functions if each not in own for n in each.nodes):
        match node:
            case Operation("-", left, right) | Assign(left, right, "-"):
                reduced += [variable_of(left)] * (words.count_role(variable_of(right)) == "black")
    if scorer.total:  # The entry of a pair subtracts as its game does.
        return (
            "a total"
            if len(scorer.parts) == 1 and "white" in map(words.plain_role, reduced)
            else None
        )
    holders = (h for part in scorer.parts for h in game.holders_of(part.function, scorer.codebase))
    return "the whites" if "white" in map(words.plain_role, holders) and not any(reduced) else None
