"""A site in a browser, on which any number of games can be started."""

import shlex
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from pegcheck._config.page import PageConfig, origin
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Typed
from pegcheck._targets.game import GameBroke, GameLost
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.page.chromium import Chromium
from pegcheck._targets.page.game import Habits, OpenPage
from pegcheck._targets.page.palette import Palette
from pegcheck._targets.page.site import Site, find_page
from pegcheck._targets.page.tab import Tab, Traffic
from pegcheck._targets.page.typist import Typist

# Games are dated in the year from here. It is late enough to follow the first day of most daily
# games, and early enough that their lists of words have not run out.
FIRST_DAY = date(2025, 1, 1)


class PageTarget:
    sets_secret = False

    def __init__(self, game: PageConfig, launcher: Launcher, timeout: float) -> None:
        self.first_day = FIRST_DAY
        self.file: Path | None = None  # The page that was found in a folder.
        self._timeout, self._url = timeout, game.page
        self._idle: list[Tab] = []
        self._seeds = count()
        with ExitStack() as stack:
            if not game.is_url:
                site = stack.enter_context(closing(self._serve(Path(game.page), launcher)))
                self._url = site.url
            self._chromium = stack.enter_context(closing(Chromium(game.browser)))
            self._stack = stack.pop_all()
        self.traffic = Traffic([origin(self._url) or "", *game.allow])
        self.habits = Habits(Typist(game), Palette(game.options.get("result")), self.traffic)
        if not game.is_url:
            self.traffic.paths = (site.root, f"{(self.file or Path(game.page)).parent}/")

    def _serve(self, given: Path, launcher: Launcher) -> Site:
        path = launcher.after_build(given)
        original = Path(launcher.real(str(path)))
        page = find_page(path, str(given))
        if path.is_file():
            return Site(page, path.parent, original.parent)
        self.file = given / page.relative_to(path)
        return Site(page, path, original)

    def start(self, secret: Typed | None) -> OpenPage:
        return self.start_seeded(next(self._seeds))

    def start_seeded(self, seed: int) -> OpenPage:
        try:
            tab = self._tab()
            try:
                load = partial(self._load, tab, seed)
                game = OpenPage(tab, self.habits, load, self._release)
            except (GameBroke, TargetError):
                self._release(tab)
                raise
        except GameBroke as failure:
            raise TargetError(f"{failure.detail}, before any guess") from None
        if game.sight.has_endless_dialogs:
            game.close()
            raise TargetError(
                "the page opens one dialog after another. If it asks for guesses that way, check"
                " its scoring function with pegcheck run --call"
            )
        return game

    def picture(self, seed: int, guesses: Sequence[Typed]) -> bytes:
        """A PNG of the board after these guesses, or nothing if they break the page."""
        with suppress(GameBroke, GameLost, TargetError), closing(self.start_seeded(seed)) as game:
            for guess in guesses:
                game.guess(guess)
            return game.tab.picture()
        return b""

    @property
    def blocked_advice(self) -> str:
        """What to type if the game needs the sites that it was kept from."""
        flags = [word for each in list(self.traffic.blocked)[:8] for word in ("--allow", each)]
        return (
            f"It was kept from other sites. If it needs them: {shlex.join(flags)}" if flags else ""
        )

    def redact(self, text: str) -> str:
        return text

    def close(self) -> None:
        self._stack.close()

    def _load(self, tab: Tab, seed: int, draw: int) -> None:
        tab.load(self._url, seed + draw, self.first_day)

    def _tab(self) -> Tab:
        """Wiping a tab costs a fifth of what a new one does."""
        with suppress(IndexError):
            return self._idle.pop()
        return Tab(self._chromium, self.traffic, self._timeout)

    def _release(self, tab: Tab) -> None:
        if tab.is_broken:
            tab.close()
        else:
            self._idle.append(tab)
