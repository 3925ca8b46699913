"""What the names in a user's code say. They outrank its answers."""

import re
from collections.abc import Sequence

_GUESS = re.compile(
    r"(user|players?|current|my|the|new)?(guess(ed|es)?|attempt)"
    r"(code|word|list|arr|array|colou?rs|pegs|str|string|row)?"
)
_SECRET = re.compile("secret|solution|target|hidden|toguess")
_ROLES = (
    {"black", "exact", "correct", "bull", "hit", "green", "b", "\N{MEDIUM BLACK CIRCLE}"},
    {"white", "misplaced", "cow", "blow", "yellow", "near", "close", "partial", "present", "w"}
    | {"\N{MEDIUM WHITE CIRCLE}"},
    {"absent", "gray", "grey"},
)
_SURE = {"black", "exact", "bull", "white", "misplaced", "cow"}
_PLACES = [
    re.compile(f"({quality})(pos|place|spot|location)")
    for quality in ("(?<!in)correct|right|well", "wrong|incorrect|outof")
]


def is_guess(name: str) -> bool:
    return bool(_GUESS.fullmatch(_letters(name)))


def secret_first(parameters: Sequence[str]) -> bool | None:
    """What the names of the first two parameters say of their order, if they say anything."""
    first, second = (is_guess(n) - bool(_SECRET.search(_letters(n))) for n in parameters[:2])
    return None if first == second else first < second


def role(name: str) -> int | None:
    """0 if a name stands for exact matches, 1 for misplaced ones, 2 for absent symbols."""
    words = _words(name)
    if words & {"not", "non", "no"}:
        return None
    if found := [index for index, place in enumerate(_PLACES) if place.search(_letters(name))]:
        return found[0] if len(found) == 1 else None
    if "correct" in words and not words.isdisjoint({"color", "colour", "number", "digit"}):
        return None  # A correct colour is a misplaced one as often as not.
    found = [index for index, names in enumerate(_ROLES) if names & words]
    return found[0] if len(found) == 1 else None


def sure_role(name: str) -> int | None:
    """The role of a name that tells by itself, whatever the other count is called."""
    is_sure = _words(name) & _SURE or any(place.search(_letters(name)) for place in _PLACES)
    return role(name) if is_sure else None


def is_total(name: str) -> bool:
    return not _words(name).isdisjoint({"total", "common", "all"}) and role(name) is None


def may_be_total(name: str) -> bool:
    """Whether a count of this name may include the exact matches by design."""
    vague = {"correct", "right", "match", "matche", "matching", "color", "colour", "present"}
    return bool(_words(name) & vague) and "only" not in _words(name) and sure_role(name) is None


def _letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


def _words(name: str) -> set[str]:
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\x00-\x7f\ufe0f]", name)
    return {word.lower().removesuffix("s") for word in words}
