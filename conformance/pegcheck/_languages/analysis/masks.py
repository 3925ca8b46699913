"""Whether a game may hand its scorer a copy of the secret with some symbols crossed out."""

from collections.abc import Iterator

from pegcheck._languages.analysis import library, outline
from pegcheck._languages.analysis.origins import Origins, origins_of
from pegcheck._languages.analysis.outline import Call, Expression, Member, variable_of
from pegcheck._languages.analysis.syntax import text

_CHANGES = library.CHANGES | library.APPENDS | library.FILLS
_REBUILDS = {"replace", "replaceAll", "filter", "reduce", "concat", "with", "toSpliced"}
_DRAWS = library.DRAWS_ONE | library.DRAWS_NUMBER


def may_be_masked(origins: Origins) -> bool:
    """So it is if it was changed or put together anew, after it was picked or read."""
    steps = set[Expression]()
    while origins.expressions and not origins.may_be_masked:
        earlier = origins_of(each for step in origins.expressions for each in _picked_from(step))
        new = origins.expressions - earlier.expressions - steps
        steps |= new
        origins = origins_of(each for step in new for each in _handed_to(step))
    return origins.may_be_masked or any(_is_rebuilt(e) and not _makes_pegs(e) for e in steps)


def _picked_from(step: Expression) -> list[Expression | None]:
    """The list of words or the address that it comes from, which is no code yet."""
    if isinstance(step, Call) and step.name not in _REBUILDS | library.KEEPS | library.MAPS:
        return [] if step.callee else [step.receiver, *step.arguments]
    return [step.of, step.index] if isinstance(step, Member) and step.index else []


def _handed_to(step: Expression) -> Iterator[Expression]:
    """What React gives `word`: by setWord(left), or by <Tile word={left} />."""
    name = variable_of(step)
    for function in step.function.codebase.functions if name else ():
        setters = (each for each in function.calls if each.name.lower() == f"set{name.lower()}")
        yield from (given for each in setters for given in each.arguments[:1])
        if f"<{step.function.name or '?'}" in function.text:
            named = ((e.node.prev_named_sibling, e) for e in function.nodes if e.node)
            yield from (value for attribute, value in named if text(attribute) == name)


def _is_rebuilt(step: Expression) -> bool:
    match step:
        case outline.Operation("+") | outline.Items([outline.Loop()]):
            return True
        case Call(name, arguments, _, None):
            return name in _REBUILDS or (name in ("slice", "substring") and bool(arguments))
    name, codebase = variable_of(step), step.function.codebase
    given = (each.assignment for each in codebase.definitions(name) if each.assignment)
    calls = (each for each in codebase.calls_with[name] if variable_of(each.receiver) == name)
    changes = [e.function for e in given if e.operator or getattr(e.target, "index", None)]
    changes += [each.function for each in calls if name and each.name in _CHANGES]
    return step.function in changes if getattr(step, "scope", "") == "local" else bool(changes)


def _makes_pegs(step: Expression) -> bool:
    """A code of pegs is put together as it is drawn or typed."""
    return any(each.asks or (each.name in _DRAWS and each.loops) for each in step.function.calls)
