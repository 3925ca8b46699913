"""Whether a game bars repeated symbols, in the secrets that it draws or the guesses it takes.

To bar them, code must tell that two symbols of one code are equal, or draw from what is left.
A plain test or draw shows a bar. The answer is "no" only if nothing could be one.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from pegcheck._core.transcript import has_repeats
from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.candidate import Bar
from pegcheck._languages.analysis.comparers import Comparer
from pegcheck._languages.analysis.origins import Origins, origins_of
from pegcheck._languages.analysis.outline import (
    Call,
    Constant,
    Expression,
    Function,
    Loop,
    Member,
    Name,
    Operation,
    Return,
    parts_of,
    root_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.repeat_tests import is_binding, may_test, tested_for_repeats
from pegcheck._languages.analysis.syntax import child
from pegcheck._languages.analysis.values import Draw, symbols_of, value_of

_DRAWS = library.DRAWS_ONE | library.DRAWS_NUMBER | {"sampleSize", "randomInt", "ints"}
# What an outline does not keep: a back-reference, a set in braces, a union, and the like.
_MAY_BAR = re.compile(r"\\1\b|len\(\{|\|= *\[|replace *= *False|permutation|\b1 *<<")
_MAY_LEAVE_OUT = library.READS_FILES | {"read", "filter", "select", "reject"}


def bars_of(comparer: Comparer, scoring: Collection[Function]) -> tuple[Bar, Bar]:
    """On the secret and on the guess. A test for repeats in the `scoring` bars none."""
    function, codebase = comparer.function, comparer.function.codebase
    others = [each for each in codebase.functions if each not in scoring]
    bound = value_of(next(iter(comparer.trace.bounds), None))
    length = bound if isinstance(bound, int) else 0
    tests = {code: origins_of([code]) for f in others for code in tested_for_repeats(f, length)}
    callers = {site.function for each in scoring for site in each.sites}
    callers |= {site.function for each in callers for site in each.sites}
    binding = {code: it for code, it in tests.items() if is_binding(code, {*scoring, *callers})}
    sources = [each.source for each in codebase.outlines.values()]
    is_said = any(map(words.bars_repeats, sources))

    def could_bar(code: Origins, other: Origins) -> bool:
        """A test that is not known to be of the other code counts too."""
        unplaced = (each.meets(code) or not each.meets(other) for each in tests.values())
        return any(unplaced) or any(map(_MAY_BAR.search, sources)) or may_test(code, others)

    def is_barred(code: Origins, drawn: Iterable[Expression], *handlers: Expression) -> bool:
        """Whether it is tested wherever it is typed, or drawn in a way that leaves repeats."""
        asked = (e for e in code.expressions if isinstance(e, Call) and e.asks and not e.callee)
        free = (each for each in drawn if not _leaves_no_repeats(each, code))
        return all(_is_tested(each, binding, function) for each in (*asked, *free, *handlers))

    secret, guess = comparer.origins
    # One call is enough to bring it repeats, whatever a solver does around the others.
    sites = function.sites if comparer.takes_both else ()
    given = ([origins_of([site.argument(c.root)]) for c in comparer.codes] for site in sites)
    pairs = [(secret, guess), *((s, g) for s, g in given if s.draws and (g.is_typed or g.draws))]
    on_guess: Bar = "hinted"
    # A guess that is not seen to be typed, as on a page, begins with the handler that tests it.
    handlers = () if guess.is_typed else {*_guess_testers(binding, callers)}
    drawn = guess.drawn - secret.drawn if guess.is_typed or guess.symbols else ()  # By a computer.
    typed = (each for each in binding.values() if each.is_typed and guess.is_typed)
    if handlers or any(map(guess.meets, typed)):
        on_guess = "shown" if is_barred(guess, drawn, *handlers) else "hinted"
    elif not (is_said or any(_disables(guess, each) for each in others)):
        on_guess = "hinted" if all(could_bar(g, s) for s, g in pairs) else "no"
    on_secret: Bar = "hinted"
    # As in a class SecretCode, which refuses repeats from anyone.
    is_guarded = any("secret" in code.function.title.lower() for code in binding)
    is_guarded &= all(draw.distinct is None for draw in secret.draws)
    if is_guarded or (secret.drawn and is_barred(secret, secret.drawn)):
        on_secret = "shown"
    elif any(_is_free(s, others) and not could_bar(s, g) for s, g in pairs):
        on_secret = "no" if secret.draws or on_guess == "no" else "hinted"
    return on_secret, on_guess


def _is_tested(start: Expression, binding: dict[Expression, Origins], scorer: Function) -> bool:
    """Whether each way from there to the scorer leads through a test of that code."""
    is_handler = start is start.function.body
    tests = {code: it for code, it in binding.items() if is_handler or start in it.expressions}
    known: dict[tuple[Expression, bool], bool] = {}  # Whether a step leaves the code untested.
    left_early = set[Expression]()

    def run(steps: Iterable[Expression], is_new: bool) -> bool:
        for step in steps:
            if (key := (step, is_new or step is start)) not in known:
                known[key] = False  # So it stays within a recursion.
                known[key] = step not in tests and (after(*key) or step in left_early)
            is_new = known[key]
        return is_new

    def after(step: Expression, is_new: bool) -> bool:
        condition, rest = _condition_and_rest(step)
        if isinstance(step, Loop):
            return run([*condition, *rest, *condition, *rest, *condition], is_new)
        is_new = run(condition, is_new)
        if not condition or (is_new and _is_about(condition[0], tests.values())):
            return run(rest, is_new)
        if is_new and any(isinstance(each, Return) for each in walk(step)):
            left_early.add(step.function.body)
        return run(rest[:1], is_new) | run(rest[1:], is_new)

    # A shuffle adds no repeats, and neither does an item that an earlier draw picks.
    if not tests or all(e.name == "shuffle" for e in walk(start) if isinstance(e, Call)):
        return bool(tests)
    with suppress(RecursionError):
        ends = [run([each.body], False) and not each.sites for each in scorer.codebase.functions]
        # What one handler draws, another may score.
        return (scorer.body, True) not in known and not (value_of(start) and any(ends))
    return False


def _condition_and_rest(step: Expression) -> tuple[list[Expression], list[Expression]]:
    """Of an `if` or a loop. The rest of a call includes the function that it calls."""
    called = step.callee.body if isinstance(step, Call) and step.callee else None
    parts = list(filter(None, [*parts_of(step.body if isinstance(step, Loop) else step), called]))
    written = step.node and child(step.node, "condition")
    span = range(*written.byte_range) if written else ()
    condition = [each for each in parts if each.node and each.node.start_byte in span]
    return condition, [each for each in parts if each not in condition]


def _is_about(condition: Expression, codes: Iterable[Origins]) -> bool:
    """As a test of a code's length is, or one of the index of a peg."""
    names = [each for each in walk(condition) if isinstance(each, Name)]
    is_index = any(variable_of(each) in condition.function.indexes for each in names)
    return is_index or any(map(origins_of(names).meets, codes))


def _guess_testers(tests: Iterable[Expression], callers: set[Function]) -> Iterator[Expression]:
    """The body of each caller that tests a code which is named as a guess."""
    for code in tests:
        for each in (code, *(given for site in code.function.sites for given in site.arguments)):
            if each.function in callers and any(words.is_guess(variable_of(e)) for e in walk(each)):
                yield each.function.body


def _disables(guess: Origins, function: Function) -> bool:
    """Whether it may turn a button off, or hide it, as it adds that colour to the guess."""
    adds = [each for each in function.calls if each.name == "push" and guess.passes(each.receiver)]
    roots = filter(None, (root_of(peg) for each in adds for peg in each.arguments))
    hiding = (rf"\b{re.escape(root.name.split('@')[0])}\.\S*(display|hidden)" for root in roots)
    return bool(adds and re.search("|".join(["(?i)disable", *hiding]), function.text))


def _leaves_no_repeats(drawn: Expression, secret: Origins) -> bool:
    """Several at once, unless one of them is kept each time; or from a list that loses it."""
    if isinstance(draw := value_of(drawn), Draw) and draw.distinct:
        firsts = (e.of for e in secret.expressions if isinstance(e, Member) and e.index)
        calls = (e for e in secret.expressions if isinstance(e, Call) and not e.arguments)
        taken = [*firsts, *(each.receiver for each in calls if each.name in library.TAKES_ITEM)]
        return not (drawn in taken or any(loop.bound for loop in drawn.loops))  # One for each peg.
    ifs = (e for e in _around(drawn) if _condition_and_rest(e)[0] and drawn not in walk(e))
    always = set(_around(drawn)).difference(*map(walk, ifs))
    removals = (e for e in always if isinstance(e, Call) and e.name in library.CHANGES)
    return any(0 < len(s) == len(set(s)) for s in (symbols_of(each.receiver) for each in removals))


def _is_free(secret: Origins, functions: Collection[Function]) -> bool:
    """Whether each symbol is drawn by itself, with nothing that retries, removes or compares."""
    if not secret.draws:
        fixed = [symbols_of(each) for each in secret.expressions if isinstance(each, Constant)]
        is_random = any(call.name in _DRAWS for each in functions for call in each.calls)
        repeats = {has_repeats(code) for code in fixed if code[2:]}
        return secret.is_typed or not (is_random or repeats == {False})
    whole = [tuple(s) for draw in secret.draws for s in draw.symbols if isinstance(s, str)]
    if any(draw.distinct is not False for draw in secret.draws):
        return False
    if len(set(map(len, whole))) == 1 and len(whole[0]) > 2 and not any(map(has_repeats, whole)):
        return False  # It picks one of a list of codes.
    # A whole code may be picked from a list, which must then be filled with every code.
    nodes = [node for each in secret.drawn for node in _around(each)]
    lists = origins_of(p for n in nodes if isinstance(value_of(n), Draw) for p in parts_of(n))
    appends = (c for f in functions for c in f.calls if c.name in library.APPENDS)
    added = {value for each in appends for value in each.arguments}
    fills = [each for each in lists.expressions if isinstance(each, Loop) or each in added]
    nodes += [node for each in fills for node in _around(each)]
    calls = secret.calls | {each.name for each in nodes if isinstance(each, Call)}
    set_items = {a.target for each in secret.drawn for a in each.function.assignments}
    items = [each for each in nodes if isinstance(each, Member) and each.index]
    written = {variable_of(each) for each in items if each in set_items}
    is_swapped = any(variable_of(each) in written for each in items if each not in set_items)
    tests = (each for each in nodes if isinstance(each, Operation) and each.operator == "==")
    compares = any(not isinstance(value_of(each.right), int) for each in tests)
    leaves_out = lists.calls & _MAY_LEAVE_OUT or calls & (library.SEARCHES | library.CHANGES)
    return not (is_swapped or compares or leaves_out)


def _around(drawn: Expression) -> Iterator[Expression]:
    """The loop that a draw is in, and the functions that this calls."""
    is_helper = drawn.function.name and not drawn.function.loops
    for node in walk(
        drawn.loops[-1] if drawn.loops else drawn.function.body if is_helper else drawn
    ):
        yield node
        yield from node.callee.nodes if isinstance(node, Call) and node.callee else ()
