"""Where a scorer may leave its result, other than in what it returns."""

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Constant,
    Function,
    Member,
    Name,
    Operation,
    root_of,
    variable_of,
)
from pegcheck._languages.analysis.scorers import ScorerSource
from pegcheck._languages.analysis.trace import Place

_MOST_RESULTS = 3


def outputs_of(scorer: ScorerSource) -> list[Place]:
    """For a row of tiles, that is the guess itself."""
    found: dict[Place, Place] = {}
    for place in (each for each in scorer.changed if is_output(each, scorer)):
        found.setdefault(place.whole, place)
    return list(found.values())


def is_output(place: Place, scorer: ScorerSource) -> bool:
    if place.whole == scorer.first.guess.whole:
        return place.members[-1:] != (ITEM,) and ITEM in place.members
    is_code = place.whole == scorer.first.secret.whole or words.is_copy(place.name)
    is_page = "style" in place.fields or words.is_keyboard(place.name)
    return not (is_code or is_page or place.scope == "function")


def results_of(scorer: ScorerSource, own: list[Place]) -> list[list[Place]]:
    """The likeliest first. An empty list stands for what it returns or prints.

    `own` are those of its own variables that an entry can read after the call.
    """
    changes = {place: scorer.changed[place] for place in outputs_of(scorer)}
    counts = [p for p, change in changes.items() if change != "append" and ITEM not in p.members]
    named = [place for place in counts if words.count_role(place.name)]
    counters = [place for place in counts if changes[place] == "count"]
    by_name, by_use = (places if len(places) == 2 else [] for places in (named, counters))
    lists = [[place] for place in changes if place not in counts or words.is_result(place.name)]
    tiles = scorer.first.guess.whole
    lists.sort(key=lambda one: (one[0].whole != tiles, not words.is_result(one[0].name)))
    returns = all(part.gives not in ("nothing", "truth") for part in scorer.parts)
    ranked = [by_name, [] if returns else own, *lists[:1], [] if by_name else by_use, *lists[1:]]
    found = list(filter(None, ranked))[:_MOST_RESULTS]
    prints = any(part.trace.library_calls & library.PRINTS for part in scorer.parts)
    return [[], *found] if returns or not found else [*found, []] if prints else found


def local_results(function: Function) -> list[str]:
    """Two counters that it only counts and passes on, or else a list that it fills with marks."""
    counters, lists, computed_with = dict[str, None](), dict[str, None](), set()
    for node in function.nodes:
        match node:
            case Assign(Name(name, "local"), Constant(1), "+"):
                counters[name] = None
            case Assign(Member(Name(name, "local"), "[]"), Constant(str())):
                lists[name] = None
            case Call("push", [_], Name(name, "local")):
                lists[name] = None
            case Operation("-", left) | Member(_, "[]", left) if root_of(left):
                # As in `show(black, total - black)`, where the counter is not what the player sees.
                stored = (a for a in function.assignments if a.value is node)
                if all(variable_of(each.target) != variable_of(left) for each in stored):
                    computed_with.add(variable_of(left))
    found = [name for name in counters if name not in computed_with]
    marks = [name for name in lists if words.is_result(name) or words.is_alphabet(name)]
    return found if len(found) == 2 else marks[:1]
