"""Signs that a game goes wrong around a scorer that is right."""

import re
from collections.abc import Iterable, Iterator

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.candidate import SecondCount
from pegcheck._languages.analysis.outline import (
    Assign,
    Call,
    Expression,
    Function,
    Items,
    Name,
    RecordLiteral,
    Steps,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.scorers import ScorerSource, holders_of, subtractions, takers_of
from pegcheck._languages.analysis.values import Draw, value_of

_CONVERSIONS = {"int", "str", "to_i", "to_s", "map", "ord", "to_sym", "Number", "parseInt"}
_SORTS = ("sort", "sorted")
_TEXT = re.compile(r"""(["'`]).*?\1""")


def misuses(scorer: ScorerSource) -> Iterator[str]:
    """Each completes "its game seems to". None is sure enough for blame."""
    secret, guess = scorer.first.origins
    calls = {name for part in scorer.parts for name in part.trace.library_calls}
    # A text never equals a number or a Ruby Symbol, unless JavaScript's == converts it.
    readers = {"input", "gets", *["prompt", "question"] * ("===" in scorer.function.text)}
    is_text = guess.is_typed and guess.typed_as <= readers and not calls & _CONVERSIONS
    is_untyped = not any(parameter.type for parameter in scorer.function.parameters)
    are_texts = [isinstance(each, str) and each[:1] != ":" for each in secret.symbols]
    if is_text and is_untyped and are_texts and not any(are_texts):
        yield "draw numbers or Symbols, and pass the guess as text"
    drawn = "".join(str(symbol) for draw in secret.draws for symbol in draw.symbols)
    own = secret.cases or {case for case in ("upper", "lower") if getattr(drawn, f"is{case}")()}
    if own and guess.cases and not own & guess.cases and not calls & set(library.CASES):
        yield f"draw in {min(own)} case, and pass the guess in the other"
    if guess.is_typed and any(isinstance(e, Call) and e.name in _SORTS for e in guess.expressions):
        yield "sort the guess"
    length, sizes = scorer.board.length, set(map(_pegs_drawn, secret.drawn))
    if length and scorer.bounds and len(sizes) == 1 and (size := sizes.pop()) > length:
        yield f"draw {size} pegs, of which it scores {length}"
    if guess.is_typed and any(_redraws(site, scorer) for site in scorer.function.sites):
        yield "draw a new secret for each guess"
    if _is_mislabelled(scorer.function):
        yield "show each count under the other's name"
    for function in scorer.function.codebase.functions:
        counts = [each.name for each in function.parameters if words.plain_role(each.name)]
        roles = list(map(words.plain_role, counts))
        for site in function.sites if len(set(roles)) == len(roles) == 2 else ():
            if _roles(map(site.argument, counts)) == roles[::-1]:
                yield f"pass the two counts to {function.name} the wrong way round"


def second_count(scorer: ScorerSource) -> SecondCount:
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


def _pegs_drawn(drawn: Expression) -> int:
    """As in `sample(colors, 5)`, or one peg in each of five rounds. 0 if that is not plain."""
    draw, loops = value_of(drawn), [each for each in drawn.function.loops if drawn in walk(each)]
    count = loops[-1].bound if loops and isinstance(draw, Draw) and draw.symbols else None
    if isinstance(drawn, Call) and drawn.name in ("sample", "choices") and drawn.arguments:
        last = drawn.arguments[-1]
        count = last.members.get("k") if isinstance(last, RecordLiteral) else last
    return size if isinstance(size := value_of(count), int) else 0


def _redraws(site: Call, scorer: ScorerSource) -> bool:
    """Whether each round of the loop around a call assigns a new draw to the secret."""
    secret, bodies = site.argument(scorer.first.secret.root), [e.body for e in site.loops[-1:]]
    for step in bodies:
        bodies += step.steps if isinstance(step, Steps) else ()
    assigned = (e for e in bodies if isinstance(e, Assign) and isinstance(e.target, Name))
    values = [each.value for each in assigned if variable_of(each.target) == variable_of(secret)]
    return any(part in scorer.first.origins[0].drawn for each in values for part in walk(each))


def _is_mislabelled(function: Function) -> bool:
    """Whether a caller gives each count the other's name, as in `"Bulls: " + result[1]`."""
    holders, shown = holders_of(function), set[tuple[str | None, str | None]]()
    own = next((roles for roles in _own_roles(function) if len(roles) == 2), [None, None])
    for line in (line for site in function.sites for line in site.function.text.splitlines()):
        texts = " ".join(re.sub(r"\{.*?\}", " ", each[0]) for each in _TEXT.finditer(line))
        code = _TEXT.sub(lambda each: " ".join(re.findall(r"\{.*?\}", each[0])), line)
        labels = list(filter(None, map(words.plain_role, re.findall(r"\w+", texts))))
        values = [
            own[int(index)] if index and name in holders else words.plain_role(name)
            for name, index in re.findall(r"(\w+)(?:\[([01])\])?", code)
        ]
        if len(counts := list(filter(None, values))) == len(labels):  # They come in one order.
            shown.update(zip(labels, counts, strict=True))
    return shown == {("black", "white"), ("white", "black")}


def _own_roles(function: Function) -> list[list[str | None]]:
    return [_roles(each.values) for each in function.returned if isinstance(each, Items)]


def _roles(variables: Iterable[Expression | None]) -> list[str | None]:
    return [words.plain_role(variable_of(each)) for each in variables]
