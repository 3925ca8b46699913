"""From the outline of a file to its candidates."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

from pegcheck._languages.analysis import words
from pegcheck._languages.analysis.candidate import ONLY_BY_NAME, Candidate
from pegcheck._languages.analysis.entries import Syntax, entries_of
from pegcheck._languages.analysis.outline import Function, Outline, last_name
from pegcheck._languages.analysis.roles import Roles, results_of, roles_of

_ASKS_A_PLAYER = {"input", "raw_input", "getpass", "prompt", "question", "readline"}
_REACHES_OUT = {"open", "unlink", "rmtree", "system", "Popen", "exec", "execSync", "urlopen"}
_REACHES_OUT |= {"fetch", "post", "commit", "execute", "writeFile", "writeFileSync", "write_text"}
_PRINTS = {"print", "log", "write"}
_LEAST = 0.25  # The likelihood of any function that compares two codes.
_MOST_FUNCTIONS = 400
_MOST_HELPERS = 12
_MOST_ENTRIES = 6  # For one scorer.


def candidates_of(path: Path, outline: Outline, syntax: Syntax) -> list[Candidate]:
    functions = outline.functions[:_MOST_FUNCTIONS]
    for function in functions:
        function.compared = function.flow.compared()
    by_name = {function.name: function for function in functions}
    scorers = {f.name for f in functions if _likelihood(f, roles_of(f)) > 0.5}
    found: list[Candidate] = []
    counters: dict[str | None, list[tuple[Function, list[Roles]]]] = {"black": [], "white": []}

    def add(group: Sequence[Function], ways: Sequence[Sequence[Roles]], likelihood: float) -> None:
        entries = {
            entry: roles[0].order_known
            for roles in ways
            for entry in entries_of(group, roles, outline, syntax)
        }
        scorer = "+".join(function.title for function in group)
        calls = frozenset(name for function in group for name in function.calls)
        for entry, order_known in list(entries.items())[:_MOST_ENTRIES]:
            found.append(
                Candidate(
                    path,
                    entry,
                    scorer,
                    likelihood,
                    group[0].line,
                    order_known=order_known,
                    calls=calls,
                )
            )

    for own in functions:
        function = _with_helpers(own, by_name)
        if not (roles := roles_of(function)) or function.calls & _ASKS_A_PLAYER:
            continue
        likelihood = _likelihood(function, roles)
        role = words.count_role(function.name)
        if role and likelihood and not words.names_both_counts(own.name):
            counters[role].append((function, roles))
        if not own.flow.matches_items():  # It may do much besides calling its helpers.
            is_sure = words.tells_of_the_game(own.name, function.body)
            likelihood = min(likelihood, 0.6 if is_sure else 0.4)
        # What calls a whole scorer is the game around it, with turns and state of its own.
        # What uses files, programs or the network is not called with made-up codes.
        if (function.calls - {own.name}) & scorers or function.calls & _REACHES_OUT:
            likelihood = 0
        add([function], [[each] for each in roles], likelihood or ONLY_BY_NAME)
    for (black, black_roles), (white, white_roles) in product(*counters.values()):
        if black.owner == white.owner and black.needs_instance == white.needs_instance:
            is_sure = words.names_both_counts(f"{black.name} {white.name}")
            add([black, white], [[black_roles[0], white_roles[0]]], 0.65 if is_sure else 0.45)
    return found


def _with_helpers(function: Function, by_name: dict[str, Function], depth: int = 2) -> Function:
    for name in sorted((function.calls - {function.name}) & set(by_name))[:_MOST_HELPERS]:
        helper = by_name[name]
        if helper.owner in ("", function.owner):
            deeper = _with_helpers(helper, by_name, depth - 1) if depth > 1 else helper
            function = function.with_helper(deeper)
    return function


def _likelihood(function: Function, roles: Sequence[Roles]) -> float:
    if not roles or frozenset((roles[0].secret, roles[0].guess)) not in function.compared:
        return 0
    names = [last_name(roles[0].secret), last_name(roles[0].guess)]
    likelihood = max(_LEAST, words.likelihood(function.name, names, function.body))
    is_sure = words.tells_of_the_game(function.name, function.body)
    may_give_one_count = words.count_role(function.name) and not is_sure
    gives_one_count = words.names_one_count(function.name) or may_give_one_count
    shows_a_result = function.results or results_of(function, roles[0]) or function.calls & _PRINTS
    others = [each for each in function.parameters if not each.optional][3:]
    if gives_one_count or not shows_a_result or others:
        return min(likelihood, 0.4)
    if function.local_counts or any(map(words.is_many, names)):
        return min(likelihood, 0.6)
    return likelihood if is_sure else min(likelihood, 0.6)
