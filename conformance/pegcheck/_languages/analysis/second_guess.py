"""Whether a game's second guess meets what the scorer changed on the first."""

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Expression,
    Function,
    Member,
    Name,
    root_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.scorers import ScorerSource
from pegcheck._languages.analysis.trace import Place

_MOST_CALLERS = 4  # How far up a secret is followed, from a function to its callers.


def meets_changes(scorer: ScorerSource) -> bool | None:
    """None if the source has no game that could show it."""
    first, function = scorer.first, scorer.function
    place = first.secret if first.spoils_secret else next(iter(never_reset(scorer)), None)
    if not place:
        return False
    if not (sites := function.sites):  # Unless it is in an object, it may be meant for copies.
        return None if place.scope == "field" else False
    if place.is_parameter:
        return any(is_kept(site.argument(place.root), site) for site in sites)
    if _is_refreshed(place.name, function.codebase) or any(_restores(place.name, s) for s in sites):
        return False
    return any(map(_is_object_kept, sites))


def never_reset(scorer: ScorerSource) -> list[Place]:
    """What it both reads and changes, and that only the start of the program sets."""
    function, trace, codebase = scorer.function, scorer.first.trace, scorer.function.codebase
    others = [each for each in codebase.functions if each not in (function, *trace.called)]
    returned = {variable_of(node) for value in function.returned for node in walk(value)}

    def is_never_reset(place: Place) -> bool:
        change = trace.changed.get(place)
        if change == "count":
            resets = (each for each in codebase.shared_definitions(place.name) if not each.adds)
            return not any(each.assignment in _in_play(each.function) for each in resets)
        is_changed = place._replace(members=(ITEM,)) in trace.changed
        is_changed |= change == "append" and place.name in returned  # And so is no history.
        return is_changed and all(place.name not in map(variable_of, _in_play(f)) for f in others)

    return list(filter(is_never_reset, scorer.needed))


def _in_play(function: Function) -> list[Expression]:
    """Those of its expressions that may run between two guesses."""
    if function.runs_at_start:
        return [node for loop in function.loops for node in walk(loop)]
    return function.nodes


def _is_object_kept(site: Call, depth: int = 0) -> bool:
    """An object that is made for each guess may score it in its constructor, or in a helper."""
    caller = site.function
    if site.receiver or site.loops or not caller.owner or depth > _MOST_CALLERS:
        return is_kept(site.receiver or Name("", "field"), site)
    lasts = not caller.sites or any(_is_object_kept(each, depth + 1) for each in caller.sites)
    return lasts and caller.kind != "constructor"


def is_kept(given: Expression | None, site: Call, depth: int = 0) -> bool:
    """What is computed for the call, or assigned in the loop around it, is new each time."""
    if not (root := root_of(given)):
        return False
    name, loops, caller = variable_of(given), site.loops, site.function
    around = list(walk(loops[-1])) if loops else caller.nodes
    if (fills := [n for n in around if _fills(n, name)]) and (loops or root.scope == "local"):
        return depth < _MOST_CALLERS and any(is_kept(_alias(n), site, depth + 1) for n in fills)
    if root.scope != "local" or isinstance(given, Member):
        return not _is_refreshed(name, caller.codebase)
    if loops or depth > _MOST_CALLERS:
        return bool(loops)
    return any(is_kept(each.argument(name), each, depth + 1) for each in caller.sites)


def _restores(name: str, site: Call) -> bool:
    """Whether a caller puts it back from a copy, as in `code = list(saved)`."""
    is_constant = site.function.codebase.is_constant
    for each in site.function.assignments:
        if isinstance(each.target, Name) and _fills(each, name):
            calls = {node.name for node in walk(each.value) if isinstance(node, Call)}
            sources = {node.name for node in walk(each.value) if isinstance(node, Name)}
            is_copy = calls <= library.KEEPS and not all(map(is_constant, sources))
            if is_copy and not is_kept(_alias(each), site):
                return True
    return False


def _fills(node: Expression, name: str) -> bool:
    """An empty name stands for the function's own object, or the program's globals."""
    match node:
        case Assign(target, _, "") | Call("arraycopy", [_, _, target, *_]):
            return variable_of(target) == name != ""
        case Call(function, [target, *_]) if function in library.FILLS:
            return variable_of(target) == name != ""
    return False


def _alias(node: Expression) -> Name | None:
    """The `code` of `temp = code`, which makes no copy."""
    match node:
        case Assign(Name(), Name() as value, ""):
            return value
    return None


def _is_refreshed(name: str, codebase: Codebase) -> bool:
    """Whether it is a working copy, which the game fills from a secret that it keeps elsewhere."""
    nodes = (node for each in codebase.functions if not each.runs_at_start for node in each.nodes)
    return any(
        words.is_secret(variable_of(part)) and variable_of(part) != name
        for node in nodes
        if _fills(node, name) and not _alias(node)
        for part in walk(node)
        if (root := root_of(part)) and root.scope != "local" and not codebase.is_constant(root.name)
    )
