"""Finds out how a page is played, by trying each way in a game of its own."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from pegcheck._config.page import PageConfig
from pegcheck._core.errors import TargetError
from pegcheck._core.text import clip
from pegcheck._files.word_runs import word_runs
from pegcheck._targets.page import ways
from pegcheck._targets.page.game import KEY_MILLISECONDS, Habits, OpenPage
from pegcheck._targets.page.sight import Controls
from pegcheck._targets.page.site import BUILD_ADVICE
from pegcheck._targets.page.tab import FIRST_DAY
from pegcheck._targets.page.target import PageTarget
from pegcheck._targets.page.trial import GuessShape, Trial
from pegcheck._targets.page.typist import Typist, click_through

_MOST_CLICKS = 3
_MOST_TRIALS = 5  # Each takes a second or two, and a refusal should come within about ten.
_FEWEST_WORDS = 4  # Fewer words of one length may stand together in any script.
_LINES_SHOWN = 8
_NOT_BUILT = re.compile(r"module specifier|outside a module|require is not|token '<'")


class Survey:
    """It leaves in the target's `habits` the way that worked."""

    def __init__(self, target: PageTarget) -> None:
        self._target, self._visit, self._given = target, target.visit, target.habits.typist.game
        self._failed: list[Trial] = []
        self._opened, self.controls = self._open(self._given)

    def run(self, shape: GuessShape, words: list[str]) -> Trial:
        """`words` take the place of the page's own. Raises `TargetError` if it cannot be played."""
        trial, visit = self._search(shape, words), self._visit
        if (trial is None or trial.broke) and visit.errors and not visit.blocked:
            # Its list of daily words may begin after the date that was set.
            visit.first_day = date.today() - timedelta(1)
            if (today := self._search(shape, words, most=1)) and not today.broke:
                return today
            visit.first_day = FIRST_DAY
        if trial is None:
            raise TargetError("\n".join([self._problem(), *self._seen()]))
        self._target.habits = trial.habits
        return trial

    def word_lists(self, fitting: GuessShape | None = None) -> list[list[str]]:
        """The lists in what the page has loaded, in lower case, the longest first."""
        found = []
        for text in list(self._visit.texts.values()):
            is_code = not set(text).isdisjoint("{}=<[")
            runs = [run for _, run in word_runs(text)] if is_code else [re.findall(r"\w+", text)]
            found += [list(dict.fromkeys(map(str.lower, run))) for run in runs]
        lists = map(fitting.fitting, found) if fitting else found
        return sorted((each for each in lists if len(each) >= _FEWEST_WORDS), key=len, reverse=True)

    def _search(
        self, shape: GuessShape, words: list[str], most: int = _MOST_TRIALS
    ) -> Trial | None:
        for measured in islice(self._ways(shape), most):
            trial = Trial(self._target, measured, [words] if words else self.word_lists(measured))
            if trial.works:
                return trial
            self._failed.append(trial)
            if trial.said:
                break  # It heard the guesses, so another way would fare no better.
        return None

    def _ways(self, shape: GuessShape) -> Iterator[GuessShape]:
        """Give the target each way in turn that gets a guess in, and tell that guess's shape."""
        for game, controls in self._starts():
            for typist in ways.typists(game, controls, shape.symbols):
                if length := self._length(typist, shape):
                    for submit in ways.submits(typist.game, controls):
                        way = replace(typist, game=replace(typist.game, submit=submit))
                        self._target.habits = Habits(way)
                        yield replace(shape, length=length)
                    if not typist.game.input:
                        return  # This is the board.

    def _starts(self) -> Iterator[tuple[PageConfig, Controls]]:
        game = self._opened
        yield game, self.controls
        for selector in () if self._given.click else ways.other_clicks(self.controls, game.click):
            yield self._open(replace(game, click=(*game.click, selector)))

    def _page(self, typist: Typist) -> closing[OpenPage]:
        self._target.habits = Habits(typist)
        return closing(self._target.start_seeded(0))

    def _open(self, game: PageConfig) -> tuple[PageConfig, Controls]:
        """The game with the clicks that get past its dialogs, and what it then offers."""
        with self._page(Typist(game)) as page:
            controls = page.tab.controls()
            while not self._given.click and len(game.click) < _MOST_CLICKS:
                if not (selector := ways.obvious_click(controls, game.click)):
                    break
                game = replace(game, click=(*game.click, selector))
                click_through(page.tab, [selector])
                controls = page.tab.controls()
        return game, controls

    def _length(self, typist: Typist, shape: GuessShape) -> int:
        """The length of a guess, or 0 if nothing can be typed this way."""
        game, code = typist.game, shape.plain_code()
        with self._page(typist) as page:
            if game.slot:
                return typist.fills_slots(page.tab, shape.symbols)
            if not typist.type(page.tab, code):
                return 0
            text = page.tab.settle(KEY_MILLISECONDS).text
            width: int = page.tab.call("width", word := "".join(code).lower())
        if width and not shape.is_length_stated:
            return width
        if width not in (0, shape.length) and not game.input:
            raise TargetError(f"its rows have {width} tiles; give --length {width}")
        is_seen = width or game.input or game.black or word in "".join(text.lower().split())
        return shape.length if is_seen else 0

    def _problem(self) -> str:
        controls, call = self.controls, "check its scoring function with pegcheck run --call"
        if self._failed:
            return max(self._failed, key=lambda each: (len(each.scored), len(each.said))).problem
        if self._given.input or self._given.key:
            problem = "no guess can be entered with these selectors; check them, and --alphabet"
            return f"{problem}. If it is played by dragging, {call}"
        if any(map(_NOT_BUILT.search, self._visit.errors)):
            return f"its scripts need a build before a browser can run them. {BUILD_ADVICE}"
        if controls.has_canvas:
            return f"it draws on a canvas, which cannot be read; {call}"
        if controls.frames:
            return f"its game may be in a frame; give --page that address: {controls.frames[0]}"
        if not (controls.text.strip() or controls.buttons):
            return f"the page is blank. It may need a build. {BUILD_ADVICE}"
        return (
            "no board was found: the keys that were pressed showed up nowhere. If something must"
            " be clicked first, give --click SELECTOR; for a box to type in, --input; for a board"
            " of pegs, --alphabet, --key, --submit, --black and --white"
        )

    def _seen(self) -> Iterator[str]:
        yield from (f"A script threw {error}" for error in list(self._visit.errors)[:1])
        if self._visit.missing:
            yield f"Not found: {clip(', '.join(self._visit.missing), 200)}"
        shown = [line for line in map(str.strip, self.controls.text.splitlines()) if len(line) > 1]
        yield "The page shows:" if shown else "The page shows no text."
        yield from (f"  | {clip(line, 100)}" for line in shown[:_LINES_SHOWN])
