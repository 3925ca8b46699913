"""What a game's own legend says that its pegs, marks or labels mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pegcheck._core.observation import Response
from pegcheck._learning.text.tokens import page_of
from pegcheck._notation.standards import PEGS_EITHER_WAY
from pegcheck._notation.words import sure_role

# As a tile, "A" is any capital and "a" any small letter.
_CASES = {"A": "|(?i:upper.?case|capital)", "a": "|(?i:lower.?case|small letter)"}
_BRACKETS = {"[]": "|(?i:square bracket)", "()": "|(?i:parenthes[ei]s|round bracket)"}


@dataclass(frozen=True)
class Legend:
    text: str

    @classmethod
    def of(cls, openings: Sequence[Response], responses: Sequence[Response]) -> "Legend":
        """What a game shows before its second guess, but for counts such as "Exact: 1"."""
        pages = [page_of(response).text.split("\n") for response in responses]
        first, *later = pages or [[]]
        usual = {line for line in first if 2 * sum(line in page for page in later) > len(later)}
        lines = (line for line in first if line in usual or not re.search(r"\d", line))
        return cls("\n".join([*(page_of(opening).text for opening in openings[:1]), *lines]))

    def agrees(self, words: Sequence[str]) -> bool | None:
        """Whether it gives the first word for exact and the second for misplaced.

        None if it explains too little to tell.
        """
        roles = _roles(self.text, frozenset(map(_bare, words)) - {""})
        first_two = [roles.get(_bare(word), set()) for word in words[:2]]
        for role, found in enumerate(first_two):
            if role not in found and (found or any(role in other for other in roles.values())):
                return False
        return first_two == [{0}, {1}] or None

    def names(self, words: Sequence[str], is_standard: bool) -> bool:
        """Whether the words are known to mean that. The legend outranks their usual meaning."""
        agrees = self.agrees(words)
        return is_standard if agrees is None else agrees


def go_either_way(*words: str) -> bool:
    """Whether games use this pair both ways round, so that either way may support blame."""
    return {_bare(word).lower() for word in words} in PEGS_EITHER_WAY


def _bare(word: str) -> str:
    """A label or a colour as a sentence would have it: `cow` for "cows and"."""
    word = word.split("|")[0] or word
    word = re.sub(r"(?i)^(on-)?(bright-)?|\b(and|pegs?|pins?)\b", "", word).strip()
    return word.removesuffix("s") if len(word) > 3 else word


@lru_cache(maxsize=256)
def _roles(text: str, pegs: frozenset[str]) -> dict[str, set[int]]:
    """The meanings of the sentences that speak of just one kind of peg."""
    patterns = {peg: _alone(peg) for peg in sorted(pegs, key=len, reverse=True)}

    def mentioned(part: str) -> Iterator[str]:
        for peg, pattern in patterns.items():
            part, count = pattern.subn(" ", part)  # So "[a]" does not mention "a" too.
            yield from [peg] if count else ()

    roles: dict[str, set[int]] = {peg: set() for peg in pegs}
    for sentence in re.split(r"\n|(?<=\S)[.;!] (?![=:])", text):
        # "X = exact, O = misplaced" says two things, and "O: right colour, wrong place" one.
        is_several = len([*mentioned(sentence)]) > 1
        for part in re.split(r", | \| | and |  +", sentence) if is_several else [sentence]:
            if len(found := [*mentioned(part)]) == 1:
                role = sure_role(patterns[found[0]].sub(" ", part))
                roles[found[0]] |= set() if role is None else {role}
    return roles


def _alone(peg: str) -> re.Pattern[str]:
    """Matches a peg that is no part of a longer word, and no dash or bullet in a sentence."""
    escaped = re.escape(peg)
    if peg in ("-", "*", ".", "!", "?", "a", "A"):
        pattern = rf"""['"(\[]{escaped}['")\]]|(?<!\S){escaped}(?= *[=:])"""
        return re.compile(pattern + _CASES.get(peg, ""))
    if tile := re.fullmatch(r"([^\w\s]*) ?[aA] ?([^\w\s]*)", peg):  # With any letter, or none.
        (before, after), signs = map(re.escape, tile.groups()), tile[1] + tile[2]
        bare = f"{before} ?{after}" if before and after else _alone(signs).pattern
        lettered = rf"(?<!\w){before} ?(\w|letter) ?{after}(?!\w)"
        return re.compile(f"{lettered}|{bare}{_BRACKETS.get(signs, '')}")
    if len(peg) > 1:
        return re.compile(rf"(?<!\w)(?i:{escaped}s?)(?!\w)")
    return re.compile(rf"(?<![\w{escaped}]){escaped}(?!\w)")
