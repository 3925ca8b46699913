"""A site in a browser, on which any number of games can be started."""

import shlex
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from pegcheck._config.page import PageConfig, origin
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Typed
from pegcheck._targets.game import GameBroke, GameLost
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.page.chromium import Chromium
from pegcheck._targets.page.game import Habits, OpenPage
from pegcheck._targets.page.site import Site, find_page
from pegcheck._targets.page.tab import Visit
from pegcheck._targets.page.typist import Typist


class PageTarget:
    sets_secret = False

    def __init__(self, game: PageConfig, launcher: Launcher, timeout: float) -> None:
        self.habits = Habits(Typist(game))
        self.file: Path | None = None  # The page that was found in a folder.
        self._started = 0
        url, given, paths = game.page, Path(game.page), ("", "")
        with ExitStack() as stack:
            if not game.is_url:
                site = stack.enter_context(closing(self._serve(given, launcher)))
                url, paths = site.url, (site.root, f"{(self.file or given).parent}/")
            chromium = stack.enter_context(closing(Chromium(game.browser)))
            self.close = stack.pop_all().close
        self.visit = Visit(chromium, url, [origin(url) or "", *game.allow], paths, timeout)

    def _serve(self, given: Path, launcher: Launcher) -> Site:
        path = launcher.after_build(given)
        original = Path(launcher.real(str(path)))
        page = find_page(path, str(given))
        if path.is_file():
            return Site(page, path.parent, original.parent)
        self.file = given / page.relative_to(path)
        return Site(page, path, original)

    def start(self, secret: Typed | None) -> OpenPage:
        self._started += 1
        return self.start_seeded(self._started)

    def start_seeded(self, seed: int) -> OpenPage:
        try:
            return OpenPage(self.visit.tab(), self.habits, seed)
        except GameBroke as failure:
            raise TargetError(f"{failure.detail}, before any guess") from None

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
        flags = " ".join(f"--allow {shlex.quote(each)}" for each in list(self.visit.blocked)[:8])
        return flags and f"It was kept from other sites. If it needs them: {flags}"

    def redact(self, text: str) -> str:
        return text
