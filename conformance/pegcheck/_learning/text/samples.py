"""The turns that a game's text is learnt from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pegcheck._core.observation import Response
from pegcheck._learning.text.legend import Legend
from pegcheck._learning.text.tokens import Token, page_of, tokens_of
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.words import says_end

Seen = Sequence[Sequence[Response]]  # Those of each game.

_MOST_TURNS = _MOST_LINES = 60
_LINES_OF_A_REPLY = 6  # So few may well be the same for several guesses.


@dataclass(frozen=True, eq=False)
class TurnSample:
    response: Response
    game: int
    turn: int

    @cached_property
    def page(self) -> ScreenText:
        return page_of(self.response)

    @cached_property
    def lines(self) -> dict[int, list[Token]]:
        """The tokens of the lines that have changed, and of those near them, by line number."""
        numbers = range(len(self.page.lines))
        near = {n + step for n in numbers if self.has_changed(n) for step in range(-3, 4)}
        kept = [n for n in numbers if n in near or not near or len(numbers) <= _MOST_LINES // 4]
        return {n: tokens_of(self.page, n, self.response.typed) for n in kept[:_MOST_LINES]}

    def has_changed(self, line: int) -> bool:
        return self.page.lines[line].changed


@dataclass(frozen=True)
class Samples:
    turns: Sequence[TurnSample]
    openings: Sequence[Response]
    length: int  # Of a code.

    @classmethod
    def of(cls, seen: Seen, openings: Sequence[Response], length: int) -> "Samples":
        """The first and the latest turns. A last turn shows more than a reply, and is left out."""
        ordinary: list[TurnSample] = []
        last: list[TurnSample] = []
        for game, turns in enumerate(seen):
            pages = [page_of(response) for response in turns]
            tell_end = [says_end(page.text) for page in pages]
            for turn, response in enumerate(turns):
                # A legend may speak of winning or losing in every turn.
                is_last = response.over or (tell_end[turn] and not tell_end[0])
                is_last = is_last or (turn > 0 and _is_a_menu(pages[turn + 1 :]))
                if not response.refused:
                    (last if is_last else ordinary).append(TurnSample(response, game, turn))
                if is_last:
                    break
        kept = ordinary if len(ordinary) > 2 else [*ordinary, *last]
        if len(kept) > _MOST_TURNS:
            kept = kept[: _MOST_TURNS // 2] + kept[-_MOST_TURNS // 2 :]
        return cls(kept, openings, length)

    @cached_property
    def responses(self) -> list[Response]:
        return [sample.response for sample in self.turns]

    @cached_property
    def legend(self) -> Legend:
        return Legend.of(self.openings, self.responses)


def _is_a_menu(pages: Sequence[ScreenText]) -> bool:
    """A game that has ended, in whatever words, shows the same screen to every later guess."""
    has_changed = any(line.changed for page in pages for line in page.lines)
    return bool(pages) and not has_changed and len(pages[0].lines) > _LINES_OF_A_REPLY
