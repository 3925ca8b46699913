"""Reads a reply that is drawn as black and white pegs."""

from dataclasses import dataclass
from typing import Self

from pegcheck._config.page import PageConfig
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response
from pegcheck._notation.words import says_loss, says_refusal, says_win
from pegcheck._targets.page.tab import Tab
from pegcheck._targets.responses import Responses, refusal

_COUNT = "matches.filter(__pegcheck.isShown).length"


@dataclass(frozen=True)
class PegBoard:
    black: int
    white: int
    rows: int
    markup: str

    @classmethod
    def on(cls, tab: Tab, game: PageConfig) -> Self:
        within = f"{game.row} >> " if game.row else ""
        black, white = (tab.on(f"{within}{pegs}", _COUNT) for pegs in (game.black, game.white))
        rows = tab.on(game.row, _COUNT) if game.row else 0
        return cls(black, white, rows, tab.evaluate("document.body.innerHTML"))

    def reply(self, before: Self, said: str) -> Response:
        """The pegs that are new. But if `--row` names one element, it shows each reply in turn."""
        black, white = self.black, self.white
        if not self.rows == before.rows == 1:
            black, white = black - before.black, white - before.white
        is_over, is_wiped = says_win(said) or says_loss(said), min(black, white) < 0
        if is_wiped and not is_over:
            raise TargetError("pegs that it had shown are gone; name the last reply with --row")
        has_no_news = self == before or black == white == 0
        if is_wiped or (has_no_news and is_over):
            return Responses().of(said, over=True)
        if self == before or (has_no_news and says_refusal(said)):
            return refusal(said, "")
        text = f"{black} black, {white} white\n{said}".strip()
        return Response({"black": black, "white": white}, text, over=is_over)
