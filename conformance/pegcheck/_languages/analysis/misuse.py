"""How a game may go wrong around a right scorer: in what it passes and shows."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.candidate import SecondCount
from pegcheck._languages.analysis.origins import origins_of, sources_of
from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Constant,
    Expression,
    Function,
    Items,
    Member,
    Name,
    Operation,
    RecordLiteral,
    Steps,
    parts_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.results import results_of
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
_Count = tuple[Expression, str]  # What the scorer gives, and the member of that, if it has any.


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
    yield from (f"change {count} before it is shown" for count in sorted({*_changed(scorer)}))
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


def _counts_held(scorer: ScorerSource) -> dict[Expression, set[_Count]]:
    """Follows each expression of the game back to the scorer, through calls, fields and lists."""
    game = {*scorer.function.codebase.functions} - {*scorer.functions, *scorer.called}
    added = {each.value for f in game for each in f.assignments if each.operator}
    members = (e for e in scorer.function.nodes if isinstance(e, Member) and e.name != ITEM)
    taken = [e.name for e in members if scorer.function.parameter(variable_of(e.of))]
    state = {n for n in (*taken, *(p.name for p in scorer.written)) if not words.count_role(n)}
    state -= {place.name for place in results_of(scorer, [])[0]}  # That leaves such as the turn.

    def counts(value: Expression) -> set[_Count]:
        if value in held or variable_of(value) in state:
            return held.get(value, set())
        if value.function in scorer.functions:
            return {(value, "")}
        held[value] = set()  # So it stays if it depends on itself.
        same = sources_of(value, value.function.sites)[0]
        found = {count for each in same if each and each not in added for count in counts(each)}
        match value:
            case Items() if found:
                found.add((value, ""))
            case Member(_, "[]", Constant(int(at))) | Call("get", [Constant(int(at))]):
                rows = [e for e, _ in found if isinstance(e, Items) and e.function in game]
                picked = {count for row in rows for e in row.values[at:][:1] for count in counts(e)}
                found = picked if rows else {(origin, str(at)) for origin, _ in found}
            case Member(_, "[]"):
                found = {(origin, key or ITEM) for origin, key in found}
            case Name(name) if (p := value.function.parameter(name)) and p.passed == "in an object":
                given = (each for site in value.function.sites for each in site.arguments)
                found = {(o, name) for e in given for o, _ in counts(e) if words.count_role(name)}
            case Member(of, name) if words.count_role(name) and not found:
                found = {(origin, name) for origin, _ in counts(of)}
        held[value] = found
        return found

    held: dict[Expression, set[_Count]] = {}
    with suppress(RecursionError):
        return {node: counts(node) for each in game for node in each.nodes if counts(node)}
    return {}


def _changed(scorer: ScorerSource) -> Iterator[str]:
    """The counts that the game does arithmetic on, and never shows as they were given."""
    held, kept, changed = _counts_held(scorer), set[_Count](), list[Expression]()

    def is_among(value: Expression, counts: set[_Count]) -> bool:
        return any((origin, k) in counts for origin, key in held[value] for k in (key, "", ITEM))

    def is_number(value: Expression) -> bool:
        match value:
            case Operation("+" | "-" | "*" | "/" | "//" as sign, left, right):
                is_difference = sign == "-" and {left, right} <= held.keys()  # See `second_count`.
                return is_number(left) and is_number(right) and not is_difference
            case Call("min" | "max", arguments):
                return any(each in held for each in arguments)
        return value in held or isinstance(value_of(value), int)

    for function in {each.function for each in held}:
        handed_on, site = set[_Count](), None
        for node in function.nodes:
            given = [each for each in parts_of(node) if each and each in held]
            counts = {count for each in given for count in held[each]}
            match node:
                case Call(callee=by) | Assign(_, by, "") if by in scorer.functions or by in held:
                    site = node
                case Assign(target, value, sign) if target in held:
                    is_given = site or sign or function.parameter(text(target.node))
                    if node.loops != (site.loops if site else []):  # It counts pegs off.
                        kept |= counts
                    elif is_given and is_number(value) and not is_among(target, handed_on):
                        yield text(target.node)
                case Assign(target, _, "+") if given and _is_running_sum(target):
                    changed += given
                case Operation() | Call() if node not in held and is_number(node):
                    changed += given
                case Operation("<", _, Operation("-")) | Operation("=="):
                    kept |= {count for count in counts if count[1] == ITEM}  # Marks are tested.
                case Call("range", [Operation(sign, _, right)]) if sign == "-" or value_of(right):
                    pass
                case Operation("<" | "<=" | ">" | ">=") | Call("range" | "upto" | "fill"):
                    end = parts_of(node)[-1]  # `i < b + w` draws pegs, and `b < 4` draws none.
                    if not (isinstance(end, Constant) or words.is_length(variable_of(end))):
                        kept.update(*(held.get(each, ()) for each in walk(node)))
                case Call(name, _, _, callee) if callee or name in library.APPENDS:
                    handed_on |= counts
                case Member(_, _, index) if index in held:
                    kept |= held[index]
                case Call() | Operation() | Assign(_, _, "+"):
                    kept, handed_on = kept | counts, handed_on | counts
    yield from (text(each.node) for each in changed if not is_among(each, kept))


def _is_running_sum(total: Expression) -> bool:
    name, turn = variable_of(total), walk([total.function.body, *total.loops][-1])
    fresh = {variable_of(e.target) for e in turn if isinstance(e, Assign) and not e.operator}
    starts = (value_of(each.value) for each in total.function.codebase.definitions(name))
    return name not in fresh and bool(words.count_role(name) or 0 in starts)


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
    near = {f for s in function.sites for f in (s.function, *(c.callee for c in s.function.calls))}
    for line in (line for each in near - {function} if each for line in each.text.splitlines()):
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
