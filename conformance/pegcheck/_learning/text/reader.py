"""Reads a reply from a game's text, as `--reply` and `--result` say."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from pegcheck._core.errors import UsageError
from pegcheck._core.observation import Response
from pegcheck._core.transcript import Reply
from pegcheck._learning.text.tokens import BARS, CELLS, GUESS, echo_pattern, page_of, shape
from pegcheck._notation.colors import without_colors
from pegcheck._notation.reading import Reading
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.words import NUMBER_WORDS, says_loss, says_no_match, says_refusal, says_win
from pegcheck_oracle import Feedback

_COUNT_GROUPS = ("black", "white", "total")


@dataclass(frozen=True)
class ReplyPlace:
    """Where a reply stands: a `--reply` pattern, and the lines that usually come with a reply."""

    pattern: str
    usual: frozenset[str] = field(default=frozenset(), compare=False)

    @property
    def has_counts(self) -> bool:
        return not set(_COUNT_GROUPS).isdisjoint(compiled(self.pattern, "").groupindex)

    def find(self, response: Response) -> re.Match[str] | None:
        """The last match on a line that has changed. An empty one only if there is no other."""
        page = page_of(response)
        matches = _matches(self.pattern, response.typed, page)
        filled = [match for match in matches if match[0]]
        if not filled:
            return matches[-1] if matches and self._means_no_pegs(response) else None
        fresh = [match for match in filled if page.has_changed(*match.span())]
        if fresh and not response.over:
            match = fresh[-1]
        elif len({_held(page, match) for match in fresh or filled}) == 1:
            match = (fresh or filled)[-1]  # The same reply again, or the only one on the last page.
        else:
            return None  # Old rows of a board, or a secret that is shown at the end.
        is_blank = not any(re.search(r"[^\s,\[\]]", text or "") for text in match.groups(match[0]))
        if (is_blank and self._tells_more(response)) or (response.over and not fresh):
            return None
        return match

    def value(self, response: Response) -> str | None:
        """The text of the first group, with its colours and without brackets or quotes."""
        match = self.find(response)
        if match is None:
            return None
        group = min(1, match.re.groups)
        text = page_of(response).coloured(*match.span(group))
        if CELLS.search(match[group] or ""):
            text = re.sub(f"[{BARS}]", " ", text)
        return re.sub(r"""(?<!\x1b)[][()'"]""", " ", text)

    def is_sure(self, responses: Sequence[Response]) -> bool:
        return not any(map(self._guesses_no_pegs, responses))

    def _guesses_no_pegs(self, response: Response) -> bool:
        """Whether it takes for "no pegs" a message that may as well be a refusal."""
        match, unusual = self.find(response), "\n".join(self._unusual(response))
        return bool(match and not match[0] and unusual) and not says_no_match(unusual)

    def _means_no_pegs(self, response: Response) -> bool:
        """Whether a page without a reply is an ordinary one, with at most a line for "nothing"."""
        return len(self._unusual(response)) <= 1 and not self._tells_more(response)

    def _tells_more(self, response: Response) -> bool:
        """Whether the game has ended, or says that it has, or that it refuses the guess."""
        text = "\n".join(self._unusual(response))
        return response.over or says_refusal(text) or says_win(text) or says_loss(text)

    def _unusual(self, response: Response) -> list[str]:
        lines = (line.text for line in page_of(response).lines)
        return [text for text in lines if shape(text, response.typed) not in {"", *self.usual}]


@dataclass(frozen=True)
class CountsReader:
    place: ReplyPlace
    named: bool
    example: Response | None = field(default=None, compare=False)  # It shows both as numbers.

    @property
    def flags(self) -> tuple[str, ...]:
        return ("--reply", self.place.pattern)

    def read(self, response: Response) -> tuple[Reply, str] | None:
        match = self.place.find(response)
        if match is None:
            return None
        groups = match.groupdict()
        black, white, total = (_count(groups.get(name)) for name in _COUNT_GROUPS)
        if black is None or white is None or total is None:
            return None
        reply = Reply(black, total - black if "total" in groups else white)
        return reply, _without_echo(match[0], response)

    def write(self, reply: Reply) -> str:
        """The example's text with other counts."""
        match = self.example and self.place.find(self.example)
        if not self.example or not match:
            return ""
        counts = {"black": reply.black, "white": reply.white, "total": reply.black + reply.white}
        written, position = "", match.start()
        for name in sorted(counts.keys() & match.re.groupindex.keys(), key=match.start):
            written += match.string[position : match.start(name)] + str(counts[name])
            position = match.end(name)
        return _without_echo(written + match.string[position : match.end()], self.example)


@dataclass(frozen=True)
class PegsReader:
    """Reads the first group of the pattern with a `--result`."""

    place: ReplyPlace
    reading: Reading
    named: bool
    examples: tuple[str, ...] = field(default=(), compare=False)  # Rows as the game writes them.

    @property
    def flags(self) -> tuple[str, ...]:
        stated = [("--reply", self.place.pattern)]
        stated += [(f"--{name}", value) for name, value in self.reading.options.items()]
        return tuple(word for flag in stated for word in flag)

    def read(self, response: Response) -> tuple[Reply, str] | None:
        value = self.place.value(response)
        feedback = None if value is None else self.reading.read(value)
        if value is None or feedback is None:
            return None
        reply = Reply(feedback.black, feedback.white, tuple(feedback.marks) or None)
        # Pegs that only colour tells apart are quoted by the names of their colours.
        return reply, self.write(reply) if self.reading.response else _one_line(value)

    def write(self, reply: Reply) -> str:
        """Shaped like the row with the fewest pegs, which shows what fills the other places."""
        like = None if self.reading.response else min(self.examples, key=self._pegs, default=None)
        feedback = Feedback(reply.black, reply.white, list(reply.marks or ()))
        return self.reading.result.show(feedback, like and _one_line(like))

    def _pegs(self, value: str) -> int:
        return sum((self.reading.read(value) or (0, 0))[:2])


@lru_cache(maxsize=1024)
def compiled(pattern: str, typed: str) -> re.Pattern[str]:
    if typed and GUESS not in pattern:
        return compiled(pattern, "")
    try:
        return re.compile(pattern.replace(GUESS, f"(?:{echo_pattern(typed)})"), re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        raise UsageError(f"--reply is not a regular expression: {reason}") from None


def _matches(pattern: str, typed: str, page: ScreenText) -> list[re.Match[str]]:
    return list(compiled(pattern, typed).finditer(page.text))


def _held(page: ScreenText, match: re.Match[str]) -> tuple[str, ...]:
    return tuple(page.coloured(*match.span(n + 1)).strip() for n in range(match.re.groups))


def _count(text: str | None) -> int | None:
    """A number, its word, or one peg written that many times. A group that took no part is 0."""
    text = "".join((text or "").split())
    if text.removeprefix("-").isdecimal():
        return int(text) if len(text) < 10 else None
    if text.lower() in NUMBER_WORDS:
        return NUMBER_WORDS[text.lower()]
    return len(text) if len(set(text)) <= 1 else None


def _without_echo(text: str, response: Response) -> str:
    """The text on one line, without the guess and the sides of a box."""
    text = re.sub(echo_pattern(response.typed), "", text, count=1)
    return _one_line("\n".join(line.strip(f"{BARS} ") for line in text.split("\n")))


def _one_line(text: str) -> str:
    lines = (" ".join(line.split()) for line in without_colors(text).split("\n"))
    return ", ".join(filter(None, lines))
