"""Finds a reply on a page, by the pattern of `--reply`."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from pegcheck._core.errors import UsageError
from pegcheck._core.observation import Response
from pegcheck._learning.text.tokens import BARS, GUESS, echo_pattern, page_of, shape
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.words import says_end, says_no_match, says_refusal

OR_NOTHING = r"|\Z"  # Ends a pattern, so that a page without a reply is one with no pegs.
_EMPTY_ROWS = 3  # So many new rows that are alike, at the end of a board, are yet to be played.
# Bars with more than a blank between them part the cells of a table, and are no pegs.
_CELLS = re.compile(rf"([{BARS}](?! [{BARS}])[^{BARS}]+){{2}}[{BARS}]")


@dataclass(frozen=True)
class ReplyPlace:
    pattern: str
    # The shapes of the lines that come with most replies. A refusal is not among those.
    usual: frozenset[str] = field(default=frozenset(), compare=False)

    @classmethod
    def learn(cls, pattern: str, responses: Sequence[Response]) -> "ReplyPlace":
        place = cls(pattern)
        pages = [
            {shape(line.text, response.typed) for line in page_of(response).lines}
            for response in responses
            if any(text.strip() for match in place.matches(response) for text in match.groups(""))
        ]
        usual = (
            text
            for text, turns in Counter(text for page in pages for text in page).items()
            if turns > 0.9 * len(pages) or (turns > 0.2 * len(pages) and not says_refusal(text))
        )
        return replace(place, usual=frozenset(usual))

    def has_group(self, *names: str) -> bool:
        return any(name in _compiled(self.pattern, "").groupindex for name in names)

    def matches(self, response: Response) -> list[re.Match[str]]:
        typed = response.typed if GUESS in self.pattern else ""
        return list(_compiled(self.pattern, typed).finditer(page_of(response).text))

    def find(self, response: Response) -> re.Match[str] | None:
        """The last match on a line that has changed. An empty one only if there is no other."""
        page, matches = page_of(response), self.matches(response)
        filled = [match for match in matches if match[0]]
        if not filled:  # The page must be an ordinary one, with at most a line for "nothing".
            is_empty = matches and len(self._unusual(response)) <= 1
            return matches[-1] if is_empty and not self.tells_more(response) else None
        fresh = [match for match in filled if page.has_changed(*match.span())]
        last = [_held(page, match) for match in fresh[-_EMPTY_ROWS:]]
        if len(last) == _EMPTY_ROWS and len(set(last)) == 1:
            fresh = [match for match in fresh if _held(page, match) != last[0]] or fresh
        # The old rows of a board are no reply, and nor is a secret that is shown at the end.
        held = {_held(page, match) for match in fresh or filled}
        is_one = (fresh and not response.over) or len(held) == 1
        if not is_one or (response.over and not fresh):
            return None
        match = (fresh or filled)[-1]
        is_blank = not any(re.search(r"[^\s,\[\]]", text) for text in match.groups(match[0]))
        return None if is_blank and self.tells_more(response) else match

    def value(self, response: Response) -> str | None:
        """The text of the first group, with its colours and without brackets or quotes."""
        match = self.find(response)
        if match is None:
            return None
        group = min(1, match.re.groups)
        text = page_of(response).coloured(*match.span(group))
        if _CELLS.search(match[group] or ""):
            text = re.sub(f"[{BARS}]", " ", text)
        return re.sub(r"""(?<!\x1b)[][()'"]""", " ", text)

    def is_sure(self, responses: Sequence[Response]) -> bool:
        """Whether it takes for "no pegs" no message that may as well be a refusal."""
        empty = (each for each in responses if (match := self.find(each)) and not match[0])
        return all(says_no_match("\n".join(lines)) for lines in map(self._unusual, empty) if lines)

    def tells_more(self, response: Response) -> bool:
        """Whether the game has ended, or says that it has, or that it refuses the guess."""
        text = "\n".join(self._unusual(response))
        return response.over or says_refusal(text) or says_end(text)

    def _unusual(self, response: Response) -> list[str]:
        lines = (line.text for line in page_of(response).lines)
        return [text for text in lines if shape(text, response.typed) not in {"", *self.usual}]


@lru_cache(maxsize=1024)
def _compiled(pattern: str, typed: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern.replace(GUESS, f"(?:{echo_pattern(typed)})"), re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        raise UsageError(f"--reply is not a regular expression: {reason}") from None


def _held(page: ScreenText, match: re.Match[str]) -> tuple[str, ...]:
    return tuple(page.coloured(*match.span(n + 1)).strip() for n in range(match.re.groups))
