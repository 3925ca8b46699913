"""Finds out how a page is played, by trying each way in a game of its own."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, timedelta

from pegcheck._config.page import PageConfig
from pegcheck._core.errors import TargetError
from pegcheck._core.text import clip
from pegcheck._targets.page import ways
from pegcheck._targets.page.game import KEY_MILLISECONDS, Habits
from pegcheck._targets.page.palette import Palette
from pegcheck._targets.page.sight import Controls
from pegcheck._targets.page.site import BUILD_ADVICE
from pegcheck._targets.page.tab import Tab
from pegcheck._targets.page.target import FIRST_DAY, PageTarget
from pegcheck._targets.page.trial import Trial, plain_code
from pegcheck._targets.page.typist import Typist, click_through

_MOST_CLICKS = 3
_LINES_SHOWN = 8
_NOT_BUILT = re.compile(r"module specifier|outside a module|require is not|token '<'")


@dataclass(frozen=True)
class GuessShape:
    """What a guess is made of, as far as it is known."""

    symbols: Sequence[str]
    length: int
    is_length_stated: bool
    words: Sequence[str] | None  # Those of --words.


class Survey:
    """It leaves in the target's `habits` the way that worked."""

    def __init__(self, target: PageTarget) -> None:
        self._target, self._given = target, target.habits.typist.game
        self._errors: list[str] = []
        self._failed: Trial | None = None
        self.opened, self.controls = self._open(self._given)

    def run(self, codes: GuessShape) -> Trial:
        """Raises `TargetError` if there is no way to play."""
        trial = self._search(codes)
        if (trial is None or trial.broke) and self._errors and not self._target.traffic.blocked:
            # Its list of daily words may begin after the date that was set.
            self._target.first_day = date.today() - timedelta(1)
            if (today := self._search(codes)) and not today.broke:
                return today
            self._target.first_day = FIRST_DAY
        if trial is None:
            raise TargetError(self._cannot_play(codes))
        self._target.habits = trial.habits
        return trial

    def _search(self, codes: GuessShape) -> Trial | None:
        for game, controls in self._starts():
            for typist in ways.typists(game, controls, codes.symbols):
                if not (length := self._length(typist, codes)):
                    continue
                for submit in ways.submits(typist.game, controls):
                    self._use(replace(typist, game=replace(typist.game, submit=submit)))
                    trial = Trial(self._target, codes.symbols, length, codes.words)
                    self._errors += trial.errors
                    if trial.works:
                        return trial
                    self._failed = max(self._failed or trial, trial, key=lambda each: each.progress)
                    if trial.said:
                        return None  # It heard the guesses, so another way would fare no better.
                if not typist.game.input:
                    return None  # This is the board.
        return None

    def _starts(self) -> Iterator[tuple[PageConfig, Controls]]:
        yield self.opened, self.controls
        if self._given.click:
            return
        for selector in ways.other_clicks(self.controls, self.opened.click):
            yield self._open(replace(self.opened, click=(*self.opened.click, selector)))

    def _open(self, game: PageConfig) -> tuple[PageConfig, Controls]:
        """The game with the clicks that get past its dialogs, and what it then offers."""
        self._use(Typist(game))
        with closing(self._target.start_seeded(0)) as page:
            controls = page.tab.controls()
            while not self._given.click and len(game.click) < _MOST_CLICKS:
                if not (selector := ways.obvious_click(controls, game.click)):
                    break
                game = replace(game, click=(*game.click, selector))
                click_through(page.tab, [selector])
                controls = page.tab.controls()
            page.tab.read_texts()
            self._errors += page.tab.errors
        return game, controls

    def _use(self, typist: Typist) -> None:
        palette = Palette(self._given.options.get("result"))
        self._target.habits = Habits(typist, palette, self._target.traffic)

    def _length(self, typist: Typist, codes: GuessShape) -> int:
        """The length of a guess, or 0 if nothing can be typed this way."""
        self._use(typist)
        with closing(self._target.start_seeded(0)) as page:
            if typist.game.slot:
                return _slots_filled(typist, page.tab, codes)
            code = plain_code(codes.symbols, codes.length)
            if not typist.type(page.tab, code):
                return 0
            text = page.tab.settle(KEY_MILLISECONDS).text
            self._errors += page.tab.errors
            width: int = page.tab.call("width", word := "".join(code).lower())
        if width and codes.is_length_stated and width != codes.length and not typist.game.input:
            raise TargetError(f"its rows have {width} tiles; give --length {width}")
        is_seen = typist.game.input or typist.game.black or word in "".join(text.lower().split())
        return (0 if codes.is_length_stated else width) or (codes.length if width or is_seen else 0)

    def _cannot_play(self, codes: GuessShape) -> str:
        controls, traffic = self.controls, self._target.traffic
        if self._failed:
            problem = self._failed.problem
        elif self._given.input or self._given.key:
            problem = (
                "no guess can be entered with these selectors; check them, and --alphabet. A board"
                " that is played by dragging cannot be played: try pegcheck run --call"
            )
        elif any(map(_NOT_BUILT.search, self._errors)):
            problem = f"its scripts need a build before a browser can run them. {BUILD_ADVICE}"
        elif controls.has_canvas:
            problem = (
                "it draws on a canvas, which cannot be read. Check its scoring function instead:"
                " pegcheck run --call"
            )
        elif not (controls.text.strip() or controls.frames or controls.buttons):
            problem = f"the page is blank. It may need a build. {BUILD_ADVICE}"
        elif controls.frames:
            problem = f"its game may be in a frame; give --page that address: {controls.frames[0]}"
        else:
            problem = (
                "no board was found: the keys that were pressed showed up nowhere. If something"
                " must be clicked first, give --click SELECTOR; for a box to type in, --input; for"
                " a board of pegs, --alphabet, --key, --submit, --black and --white"
            )
        lines = [problem]
        if self._errors:
            lines.append(f"A script threw {clip(self._errors[0].splitlines()[0], 200)}")
        if traffic.missing:
            lines.append(f"Not found: {clip(', '.join(traffic.missing), 200)}")
        shown = [line for line in map(str.strip, controls.text.splitlines()) if len(line) > 1]
        lines.append("The page shows:" if shown else "The page shows no text.")
        return "\n".join([*lines, *(f"  | {clip(line, 100)}" for line in shown[:_LINES_SHOWN])])


def _slots_filled(typist: Typist, tab: Tab, codes: GuessShape) -> int:
    """In the right order of clicks, two colours in turn fill the holes in turn."""
    empty = typist.slots(tab)
    if not typist.type(tab, [codes.symbols[place % 2] for place in range(len(empty))]):
        return 0
    tab.settle(KEY_MILLISECONDS)
    looks = typist.slots(tab)
    in_turn = len(set(looks)) == 2 and looks[2:] == looks[:-2]
    return len(empty) if in_turn and not set(looks) & set(empty) else 0
