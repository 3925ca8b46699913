"""Learns how a game refuses a guess, in any language or in silence, from some that are no words."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, cycle, islice

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Code
from pegcheck._learning.text.tokens import echo_pattern, page_of, shape

_GROUPS = 3  # Of letters. Hardly a word has none of the fifteen commonest.


def learn_refusal(
    guess: Callable[[list[int]], Response], words: Sequence[Code], opening: Response
) -> Callable[[Response], bool] | None:
    """A test for its refusals. None if it takes any letters, or if the test would be unsure."""
    # The guesses hold the commonest letters, some in two orders. No game would mark them all alike.
    common = [letter for letter, _ in Counter(chain(*words)).most_common()]
    letters = list(islice(cycle(common), _GROUPS * len(words[0])))
    first, *others = (sorted(letters[start::_GROUPS]) for start in range(_GROUPS))
    shown = _lines(refused := guess(first))
    message = set(shown) - set(_lines(opening))
    if refused.over or (message and not any(shape(text, "") for text, _ in message)):
        return None  # A bare guess may as well be a row with no marks.

    def is_like(response: Response) -> bool:
        # A message may stay on the screen, so nothing else may be new. Without one, or a board,
        # a row that is not new may still be a reply.
        news = _lines(response, only_new=bool(message) or len(shown) > len(first))
        return message <= set(_lines(response)) and set(news) <= set(shown)

    later = map(guess, ([*first[1:], first[0]], *others))
    return is_like if all(not each.over and _lines(each) == shown for each in later) else None


def _lines(response: Response, only_new: bool = False) -> list[tuple[str, object]]:
    """Each with a sign for the guess, and with its colours."""
    echo = echo_pattern(response.typed)
    lines = (line for line in page_of(response).lines if line.changed or not only_new)
    return [(re.sub(echo, "@", line.text), line.colours) for line in lines if line.text]
