"""Whether a game bars repeated symbols, in the secrets that it draws or the guesses it takes.

To bar them, code must tell that two symbols of one code are equal, or draw from what is left.
A plain test or draw shows a bar. The answer is "no" only if nothing could be one.
"""

import re
from collections.abc import Collection, Iterator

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
    Operation,
    parts_of,
    root_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.repeat_tests import is_binding, may_test, tested_for_repeats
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
    for origins in comparer.origins:  # It is not enough to test the first guess, or secret.
        own = {code for code, tested in binding.items() if tested.meets(origins)}
        if own and any(map(own.isdisjoint, _rounds(origins, function))):
            binding = {code: tested for code, tested in binding.items() if code not in own}
    sources = [each.source for each in codebase.outlines.values()]
    is_said = any(map(words.bars_repeats, sources))

    def could_bar(code: Origins, other: Origins) -> bool:
        """A test that is not known to be of the other code counts too."""
        unplaced = (each.meets(code) or not each.meets(other) for each in tests.values())
        return any(unplaced) or any(map(_MAY_BAR.search, sources)) or may_test(code, others)

    secret, guess = comparer.origins
    # One call is enough to bring it repeats, whatever a solver does around the others.
    sites = function.sites if comparer.takes_both else ()
    given = ([origins_of([site.argument(c.root)]) for c in comparer.codes] for site in sites)
    pairs = [(secret, guess), *((s, g) for s, g in given if s.draws and (g.is_typed or g.draws))]
    on_guess: Bar = "hinted"
    if any(_is_of_guess(*test, guess, callers) for test in binding.items()):
        is_drawn_too = guess.symbols and guess.drawn - secret.drawn  # By a computer that plays.
        on_guess = "hinted" if is_drawn_too and not _is_distinct(guess, binding) else "shown"
    elif not (is_said or any(_disables(guess, each) for each in others)):
        on_guess = "hinted" if all(could_bar(g, s) for s, g in pairs) else "no"
    on_secret: Bar = "hinted"
    if _is_distinct(secret, binding):  # A player may set the secret too.
        is_tested = any(each.is_typed and each.meets(secret) for each in binding.values())
        on_secret = "hinted" if secret.is_typed and not is_tested else "shown"
    elif any(_is_free(s, others) and not could_bar(s, g) for s, g in pairs):
        on_secret = "no" if secret.draws or on_guess == "no" else "hinted"
    if any(words.is_option_for_repeats(each.name) for each in codebase.all_definitions):
        return ("no" if on_secret == "no" else "hinted"), ("no" if on_guess == "no" else "hinted")
    return on_secret, on_guess


def _rounds(code: Origins, scorer: Function) -> Iterator[set[Expression]]:
    """For each loop that gets a new code and scores it: all that it runs."""
    functions = scorer.codebase.functions
    new = code.drawn | {each for each in code.expressions if isinstance(each, Call) and each.asks}
    for loop in (loop for each in functions for loop in each.loops):
        run = set(walk(loop))
        while called := [f for f in functions if f.body not in run and run & {*f.sites}]:
            run.update(node for each in called for node in each.nodes)
        if run & new and scorer.body in run:
            yield run


def _is_of_guess(code: Expression, tested: Origins, guess: Origins, callers: set[Function]) -> bool:
    """One that is not seen to be typed, as on a page, is known by its name where it is scored."""
    if guess.is_typed:
        return tested.is_typed and tested.meets(guess)
    given = [code, *(argument for site in code.function.sites for argument in site.arguments)]
    parts = (part for each in given if each.function in callers for part in walk(each))
    return any(words.is_guess(variable_of(each)) for each in parts)


def _disables(guess: Origins, function: Function) -> bool:
    """Whether it may turn a button off, or hide it, as it adds that colour to the guess."""
    adds = [each for each in function.calls if each.name == "push" and guess.passes(each.receiver)]
    roots = filter(None, (root_of(peg) for each in adds for peg in each.arguments))
    hiding = (rf"\b{re.escape(root.name.split('@')[0])}\.\S*(display|hidden)" for root in roots)
    return bool(adds and re.search("|".join(["(?i)disable", *hiding]), function.text))


def _is_distinct(secret: Origins, tests: dict[Expression, Origins]) -> bool:
    # As in a class SecretCode, which refuses repeats from anyone.
    if all(draw.distinct is None for draw in secret.draws) and any(
        words.secrecy(code.function.title) > 1 for code in tests
    ):
        return True
    tested = {drawn for each in tests.values() if each.meets(secret) for drawn in each.drawn}
    return bool(secret.drawn) and all(_leaves_no_repeats(e, secret) for e in secret.drawn - tested)


def _leaves_no_repeats(drawn: Expression, secret: Origins) -> bool:
    """Several at once, unless one of them is kept each time; or from a list that loses it."""
    if isinstance(draw := value_of(drawn), Draw) and draw.distinct:
        firsts = (e.of for e in secret.expressions if isinstance(e, Member) and e.index)
        calls = (e for e in secret.expressions if isinstance(e, Call) and not e.arguments)
        taken = [*firsts, *(each.receiver for each in calls if each.name in library.TAKES_ITEM)]
        return not (drawn in taken or any(loop.bound for loop in drawn.loops))  # One for each peg.
    removals = (e for e in _around(drawn) if isinstance(e, Call) and e.name in library.CHANGES)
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
