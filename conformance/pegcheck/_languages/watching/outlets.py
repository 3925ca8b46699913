"""Whether a piece hands its marks on: returns, prints or paints them, or keeps them for its game.

Its own lists may hold the right marks, though the player never gets them. So the mark of one tile
at a time is changed, and what it hands on must change too.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle, islice

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.candidate import Fate
from pegcheck._languages.watching.looks import COMMON_LETTERS, RARE_LETTERS, contents
from pegcheck._languages.watching.runs import Rehearsal
from pegcheck._languages.watching.unknowns import KEYBOARD
from pegcheck._notation.colors import styled_runs

_MAKES_A_TEXT = re.compile(r"\+=$|\bcolored\b")
_PRINTS = re.compile(rf"\b({'|'.join(library.PRINTS)})\b")
_Fact = tuple[int | None, bool, str]  # Its place in a row, whether it is a text, and what it says.


def fate_of_marks(run: Callable[[str, str], Rehearsal], length: int) -> Fate:
    guess = RARE_LETTERS[:length]
    fate: Fate = "handed on"

    def handed_on(row: list[int]) -> Counter[_Fact]:
        """What two secrets with these marks have in common."""
        one, other = (Counter(_facts(run(_secret(guess, row, way), guess))) for way in (1, -1))
        return one & other

    rest = [*islice(cycle((1, 0, 2)), length - 1)]  # The other tiles have marks of each kind.
    for at in range(length):
        rows = ([*rest[:at], mark, *rest[at:]] for mark in range(3))
        absent, misplaced, exact = map(handed_on, rows)
        # Only an absent letter may go without a sign.
        for added in (
            misplaced - absent,
            exact - absent,
            (exact | misplaced) - (exact & misplaced),
        ):
            are_texts = [is_text for place, is_text, _ in added if place in (None, at)]
            if not are_texts:
                return "lost"
            fate = "in a text" if all(are_texts) else fate
    return fate


def _secret(guess: str, row: list[int], way: int) -> str:
    """The letters that are not exact move on by one place, to the left or to the right."""
    others = COMMON_LETTERS[::way]
    rest = [guess[at] if mark else others[at] for at, mark in enumerate(row) if mark < 2]
    moved = iter(rest[way:] + rest[:way])
    return "".join(guess[at] if mark == 2 else next(moved) for at, mark in enumerate(row))


def _facts(run: Rehearsal) -> Iterator[_Fact]:
    for channel, events in run.record.events.items():
        if not (_MAKES_A_TEXT.search(channel) or KEYBOARD.search(channel)):
            yield from ((None, bool(_PRINTS.search(channel)), _as_seen(each)) for each in events)
    for place, value in run.record.handed_on:
        if _MAKES_A_TEXT.search(place) or KEYBOARD.search(place):
            continue
        items = [*"".join(value.split())] if isinstance(value, str) else value
        if isinstance(items, list) and len(items) == run.piece.length:
            for at, item in enumerate(items):
                yield from ((at, False, _as_seen(each)) for each in contents(run, place, item))
        else:
            is_text = isinstance(value, str) or bool(_PRINTS.search(place))
            yield from ((None, is_text, _as_seen(each)) for each in contents(run, place, value))


def _as_seen(text: str) -> str:
    """A colour lasts until it is reset. The # takes that of a code which stands alone."""
    return "".join(f"{each}{style.name}" for run, style in styled_runs(f"{text}#") for each in run)
