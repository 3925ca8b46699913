"""What a game's own legend says that its pegs mean."""

import re
from collections.abc import Collection

from pegcheck._notation.result import Marks, Pegs, Result
from pegcheck._notation.words import PEGS_EITHER_WAY, sure_role


def legend_roles(text: str, pegs: Collection[str]) -> dict[str, set[int]]:
    """The meanings of the sentences that speak of just one kind of peg."""
    patterns = {peg: _alone(peg) for peg in pegs}

    def mentioned(part: str) -> list[str]:
        return [peg for peg, pattern in patterns.items() if pattern.search(part)]

    roles: dict[str, set[int]] = {peg: set() for peg in pegs}
    for sentence in re.split(r"\n|[.;!] ", text):
        # "X = exact, O = misplaced" says two things, and "O: right colour, wrong place" one.
        is_several = len(mentioned(sentence)) > 1
        for part in re.split(r", | \| | and |  +", sentence) if is_several else [sentence]:
            if len(found := mentioned(part)) == 1:
                role = sure_role(patterns[found[0]].sub(" ", part))
                roles[found[0]] |= set() if role is None else {role}
    return roles


def legend_agrees(result: Result, roles: dict[str, set[int]]) -> bool | None:
    """Whether the legend gives the pegs these meanings. None if it does not explain them."""
    if not isinstance(result, Pegs | Marks):
        return None
    pegs = result.words[:2]
    for role, peg in enumerate(pegs):
        is_explained = roles.get(peg) or any(role in found for found in roles.values())
        if is_explained and role not in roles.get(peg, ()):
            return False
    # A legend seldom says whether its pegs follow the positions, so it vouches only for counts.
    if isinstance(result, Pegs) and [roles.get(peg) for peg in pegs] == [{0}, {1}]:
        return True
    return None


def go_either_way(*words: str) -> bool:
    """Whether games use this pair both ways round, so that either way may support blame."""
    bare = {re.sub(r"^bright-|\b(and|pegs?|pins?)\b| ", "", word.lower()) for word in words}
    return bare in PEGS_EITHER_WAY


def _alone(peg: str) -> re.Pattern[str]:
    """Matches a peg that is no part of a longer word, and no dash or bullet in a sentence."""
    escaped = re.escape(peg)
    if peg in ("-", "*", ".", "!", "?"):
        return re.compile(rf"""['"(\[]{escaped}['")\]]|(?<!\S){escaped}(?= *[=:])""")
    flags = re.IGNORECASE if len(peg) > 1 else re.NOFLAG
    return re.compile(rf"(?<![\w{re.escape(peg[:1])}]){escaped}(?!\w)", flags)
