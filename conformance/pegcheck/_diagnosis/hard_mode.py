"""Says in words which rule of hard mode a guess breaks."""

from collections.abc import Callable
from typing import Any

from pegcheck_oracle import ExactLetterMoved, LetterMissing


def broken_rule(
    violation: ExactLetterMoved | LetterMissing, name_of: Callable[[Any], str] = str
) -> str:
    """A clause, to follow "breaks hard mode:"."""
    letter, earlier = name_of(violation.letter), f"guess {violation.row + 1}"
    if isinstance(violation, ExactLetterMoved):
        return f"{earlier} had {letter} exact at position {violation.position + 1}, so it must stay"
    if violation.needed == 1:
        return f"{earlier} revealed {letter}, so it must be used"
    return f"{earlier} revealed {violation.needed} copies of {letter}, so as many must be used"
