"""The ways that a function's results might be read as pegs."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations
from typing import Any, NamedTuple

from pegcheck._calibration.names import is_total, may_be_total, role, sure_role
from pegcheck._mapping.result import COUNTS, MARKS, NUMBER, Result, Unreadable, members, tokens

_MOST_MEMBERS = 12
_MOST_PEGS = 6


class Reading(NamedTuple):
    response: str | None
    result: Result


def readings(values: Sequence[Any]) -> Iterator[Reading]:
    """Every reading that the shapes allow. The answers decide among them later."""
    if isinstance(values[0], dict) and {*COUNTS, MARKS} <= set(values[0]):
        yield from _contract_readings(values)
    else:
        for response, parts in _selections(None, values):
            forms = [*_mark_forms(parts), *_count_forms(parts), *_peg_forms(parts)]
            yield from (Reading(response, result) for result in forms)


def places(values: Sequence[Any], stated: Result) -> Iterator[Reading]:
    """Where a result of a stated form might be."""
    return (Reading(response, stated) for response, _ in _selections(None, values))


def _contract_readings(values: Sequence[Any]) -> Iterator[Reading]:
    """A result with the contract's own names is held to their meaning."""
    fields = ", ".join(f"{name}: {name}" for name in (*COUNTS, MARKS))
    response = None if len(values[0]) == 3 else f"{{{fields}}}"
    yield Reading(response, Result("marks", ("2", "1", "0")))
    for result in _mark_forms([members(value).get(MARKS, []) for value in values]):
        if not {"2", "1"} <= set(result.words):
            yield Reading(response, result)


def _selections(
    path: str | None, values: Sequence[Any], depth: int = 2
) -> Iterator[tuple[str | None, Sequence[Any]]]:
    """The results themselves, each of their members, and one member of each of their items."""
    first = values[0]
    values = [value for value in values if type(value) is type(first)]
    yield path, values
    if not depth:
        return
    if isinstance(first, dict | list):
        for key in list(members(first))[:_MOST_MEMBERS]:
            parts = [members(value).get(key) for value in values]
            if isinstance(parts[0], dict | list | str):
                yield from _selections(step(path, first, key), parts, depth - 1)
    if isinstance(first, dict) and all(map(str.isdecimal, first)):
        yield f"values({path or '@'})", [list(value.values()) for value in values]
    if isinstance(first, list) and first and isinstance(first[0], dict | list):
        for key in list(members(first[0]))[:_MOST_MEMBERS]:
            parts = [[members(item).get(key) for item in value] for value in values]
            yield f"map(&{step(None, first[0], key)}, {path or '@'})", parts


def step(path: str | None, container: Any, key: str) -> str:
    """The JMESPath expression for a member."""
    if isinstance(container, list):
        return f"{path or ''}[{key}]"
    name = key if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", key) else json.dumps(key)
    return f"{path}.{name}" if path else name


def _count_forms(values: Sequence[Any]) -> Iterator[Result]:
    found = {n: None for value in values for n, v in members(value).items() if type(v) is int}
    names = [name for name in found if not is_total(name)][:_MOST_MEMBERS]
    yield from (Result("counts", pair) for pair in permutations(names, 2))
    for total in filter(is_total, found):
        yield from (Result("counts", (black, f"{total}-{black}")) for black in names)


def _mark_forms(values: Sequence[Any]) -> Iterator[Result]:
    for tallies in _tallies(values):
        words = [word for word, _ in sum(tallies, Counter[str]()).most_common(3)]
        words += ["?", "!", "~"][len(words) :]  # For marks that the board cannot bring up.
        yield from (Result("marks", chosen) for chosen in permutations(words))


def _peg_forms(values: Sequence[Any]) -> Iterator[Result]:
    for tallies in _tallies(values):
        common = [word for word, _ in sum(tallies, Counter[str]()).most_common(50)]
        words = [word for word in common if any(t[word] != tallies[0][word] for t in tallies)]
        words = [*(words or common)[:_MOST_PEGS], "?"]  # A board of one peg has no whites.
        yield from (Result("pegs", chosen) for chosen in permutations(dict.fromkeys(words), 2))


def _tallies(values: Sequence[Any]) -> Iterator[list[Counter[str]]]:
    """The tokens of each result. A text has words, or characters with or without blanks."""
    for sample in (("words",), (), (" ",)) if isinstance(values[0], str) else ((),):
        with suppress(Unreadable):
            yield [Counter(tokens(value, sample)) for value in values]


def labels(result: Result, value: Any) -> list[str]:
    """The names of what a result reads. In a text, the words before or after each number."""
    if result.form != "counts" or not isinstance(value, str):
        return list(result.words)
    texts = NUMBER.split(value)
    first, last = (role(text) is not None or may_be_total(text) for text in (texts[0], texts[-1]))
    found = members([] if first == last else texts[:-1] if first else texts[1:])
    return [found.get(word, "") for word in result.words]


def by_names(result: Result, value: Any) -> Result:
    """Names outrank answers: what is called black is read as black, whatever it holds."""
    names, words = labels(result, value), result.words
    roles = [role(name) for name in names]
    misnamed = (sure_role(names[1]) == 0 != roles[0]) or (sure_role(names[0]) == 1 != roles[1])
    if not result.subtracts and (roles[:2] == [1, 0] or (result.form == "counts" and misnamed)):
        return Result(result.form, (words[1], words[0], *words[2:]))
    if roles == [0, 2, 1] and "w" not in names[2].lower()[:1]:  # White may be an empty hole.
        return Result(result.form, (words[0], words[2], words[1]))
    return result


def named_counts(value: Any) -> Result | None:
    """The two members of a result whose names say that they count the pegs."""
    roles = {role(name): name for name, member in members(value).items() if type(member) is int}
    return Result("counts", (roles[0], roles[1])) if {0, 1} <= set(roles) else None
