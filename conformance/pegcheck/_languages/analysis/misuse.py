"""How a game may go wrong around a right scorer: in what it passes and shows."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, product

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.candidate import SecondCount
from pegcheck._languages.analysis.origins import origins_of
from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Expression,
    Function,
    Items,
    Member,
    Name,
    Operation,
    RecordLiteral,
    Steps,
    parts_of,
    root_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.scorers import ScorerSource, holders_of, subtractions, takers_of
from pegcheck._languages.analysis.second_guess import is_kept
from pegcheck._languages.analysis.syntax import text
from pegcheck._languages.analysis.values import Draw, value_of

_TO_NUMBER = {"int", "to_i", "Number", "parseInt", "nextInt", "getNumericValue"}
_CONVERSIONS = _TO_NUMBER | {"str", "to_s", "map", "ord", "to_sym", "toString", "valueOf"}
_READS_TEXT = library.ASKS | {"getElementById", "querySelector", "next"}
_READS_NUMBER = re.compile(r"scanf.*%\d*[hl]*[diu]|-=? *('0'|48\b)")
# As `code[i] += '0'` does, and a text that numbers are added to.
_CONVERTS = re.compile(r"\] *[-+%&]=|= *(\"\"|'')|new StringB")
_KEEPS_TEXT = _READS_TEXT | library.KEEPS | {"replace", "gsub", "malloc", "calloc"}
_KEEPS_NUMBERS = _TO_NUMBER | _KEEPS_TEXT - library.MAKES_TEXT
_TEXT = re.compile(r"""(["'`]).*?\1""")


def misuses(scorer: ScorerSource) -> Iterator[str]:
    """Each completes "its game seems to". None is sure enough for blame."""
    first, sites = scorer.first, scorer.function.sites
    secret, guess = first.origins
    yield from _mismatches(scorer)
    if guess.is_typed and guess.calls & {"sort", "sorted"}:
        yield "sort the guess"
    pairs = [{variable_of(site.argument(code.root)) for code in first.codes} for site in sites]
    if guess.is_typed and first.takes_both and all(len(p) == 1 and "" not in p for p in pairs):
        yield "pass one code as both the secret and the guess"
    counted = [p for p, change in first.trace.changed.items() if change == "count"]
    for site, place in product(sites, sorted({*counted} - {*first.codes})):
        if site.loops and is_kept(total := site.argument(place.root), site):
            yield f"leave the counts of one guess in {variable_of(total)} for the next"
    calls = [site for each in scorer.functions for site in each.sites if not first.position]
    played = [each for each in calls if origins_of([each.argument(first.guess.root)]).is_typed]
    for site in played or calls:
        held = {name for each in scorer.functions for name in holders_of(each)}
        held |= {variable_of(site.argument(place.root)) or place.name for place in counted}
        yield from (f"change {count} before it is shown" for count in _changed(site, held))
    length, sizes = scorer.board.length, set(map(_pegs_drawn, secret.drawn))
    is_fixed = any(isinstance(value_of(each), int) for each in scorer.bounds)
    if length and is_fixed and len(sizes) == 1 and (size := sizes.pop()) > length:
        yield f"draw {size} pegs, of which it scores {length}"
    if guess.is_typed and any(_redraws(site, scorer) for site in sites):
        yield "draw a new secret for each guess"
    if _is_mislabelled(scorer.function):
        yield "show each count under the other's name"
    for function in scorer.function.codebase.functions:
        counts = [each.name for each in function.parameters if words.plain_role(each.name)]
        roles = list(map(words.plain_role, counts))
        for site in function.sites if len(set(roles)) == len(roles) == 2 else ():
            if _roles(map(site.argument, counts)) == roles[::-1]:
                yield f"pass the two counts to {function.name} the wrong way round"


def _changed(site: Call, held: set[str]) -> list[str]:
    """The counts that its caller does arithmetic on, and never hands on as they were given."""

    def count(value: Expression | None) -> str:
        return text(value.node) if value and variable_of(root_of(value)) in held else ""

    def is_number(value: Expression) -> bool:
        match value:
            case Operation("+" | "-" as sign, left, right):  # `second_count` tells of a difference.
                is_difference = sign == "-" and count(left) and count(right)
                return is_number(left) and is_number(right) and not is_difference
            case Call("min" | "max", arguments):
                return any(map(count, arguments))
        return bool(count(value)) or isinstance(value_of(value), int)

    turn = list(walk(site.loops[-1])) if site.loops else site.function.nodes
    fresh = {variable_of(e.target) for e in turn if isinstance(e, Assign) and not e.operator}
    every = site.function.codebase.all_definitions
    sums = {e.name for e in every if words.count_role(e.name) or value_of(e.value) == 0}
    kept, changed, replaced = set[str](), set[str](), set[str]()
    for node in dropwhile(lambda each: each is not site, turn):
        given = set(filter(None, map(count, parts_of(node)))) - replaced
        match node:
            case Assign(target, value, sign) if count(target):
                is_changed = is_number(Operation(sign, target, value) if sign == "-" else value)
                if is_changed and node.loops == site.loops:  # Else it counts pegs off.
                    replaced |= {count(target), variable_of(target), variable_of(root_of(target))}
                    changed.add(count(target))
            case Assign(target, _, "+") if variable_of(target) in sums - fresh:
                changed |= given
            case Operation("+" | "-") if is_number(node):
                changed |= given
            case Operation("<" | "<=", limit, _) | Call("range" | "upto" | "fill", [limit, *_]):
                kept |= {count(e) for e in walk(node) if not count(limit)}  # As in `i < black + 1`.
            case Member() | Operation("==" | ">" | ">="):
                pass
            case _:
                kept |= given
    return sorted(each for each in changed if not each.startswith(tuple(kept - {""})))


def _mismatches(scorer: ScorerSource) -> Iterator[str]:
    """How the symbols of the guess may never equal those of the secret."""
    (secret, guess), function = scorer.first.origins, scorer.function
    calls = {name for part in scorer.parts for name in part.trace.library_calls}
    is_strict = "===" in function.text or function.file.suffix in (".py", ".rb", ".c", ".java")
    steps = [text(e.node.parent) for e in secret.expressions | guess.expressions if e.node]
    is_converted = bool(calls & _CONVERSIONS or re.search(r"'0'|\b48\b", function.text))
    is_converted |= any(_CONVERTS.search(_READS_NUMBER.sub("", e)) for e in steps)
    may_convert = is_converted or any(map(_may_convert, guess.expressions))
    if secret.symbols and is_strict and not (may_convert or guess.is_looked_up or guess.draws):
        are_texts = [isinstance(each, str) and each[:1] != ":" for each in secret.symbols]
        if guess.calls & _TO_NUMBER or any(map(_READS_NUMBER.search, steps)):
            if guess.calls <= _KEEPS_NUMBERS and all(are_texts):
                yield "draw text, and pass the guess as numbers"
        elif guess.calls & _READS_TEXT and guess.calls <= _KEEPS_TEXT and not any(are_texts):
            yield "draw numbers or Symbols, and pass the guess as text"
    drawn = "".join(str(symbol) for draw in secret.draws for symbol in draw.symbols)
    own, typed = ({library.CASES[n] for n in c.calls & {*library.CASES}} for c in (secret, guess))
    own = own or {case for case in ("upper", "lower") if getattr(drawn, f"is{case}")()}
    if own and typed and not own & typed and not calls & {*library.CASES}:
        yield f"draw in {min(own)} case, and pass the guess in the other"


def _may_convert(step: Expression) -> bool:
    """As `+text`, `number + '0'` and `menu.selectedIndex` do."""
    is_other_member = isinstance(step, Member) and step.name not in (ITEM, "value")
    is_computed = step.node and re.search("unary|binary", step.node.type)
    return is_other_member or bool(is_computed and not _READS_NUMBER.search(text(step.node)))


def second_count(scorer: ScorerSource) -> SecondCount:
    """What the game takes the count beside the blacks for, if its names show that."""
    reduced = [  # What the blacks are taken from.
        variable_of(left)
        for function in scorer.function.codebase.functions
        if function not in (*scorer.functions, *scorer.called)
        for left, right in subtractions(function)
        if words.count_role(variable_of(right)) == "black"
    ]
    if len(scorer.parts) == 1 and "white" in map(words.plain_role, reduced):
        return "a total"
    if scorer.total:  # The entry of a pair subtracts as its game does.
        return None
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
    """As in `sample(colors, 5)`, or one peg in each of five rounds. The most, or 0 if unknown."""
    draw, loops = value_of(drawn), drawn.loops
    count = loops[-1].bound if loops and isinstance(draw, Draw) and draw.symbols else None
    if isinstance(drawn, Call) and drawn.name in ("sample", "choices") and drawn.arguments:
        last = drawn.arguments[-1]
        count = last.members.get("k") if isinstance(last, RecordLiteral) else last
    choices = [count] if value_of(count) else origins_of([count]).expressions  # Such as levels.
    return max((size for size in map(value_of, choices) if isinstance(size, int)), default=0)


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
