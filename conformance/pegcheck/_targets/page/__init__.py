"""A game in a browser, driven with Playwright."""

from importlib.util import find_spec

from pegcheck._config.page import PageConfig
from pegcheck._core.errors import TargetError
from pegcheck._targets.game import GameTarget
from pegcheck._targets.launching.launcher import Launcher


def open_page(game: PageConfig, launcher: Launcher, timeout: float) -> GameTarget:
    if not find_spec("playwright"):
        raise TargetError("--page needs Playwright: pip install 'pegcheck[browser]'")
    from pegcheck._targets.page.target import PageTarget

    return PageTarget(game, launcher, timeout)
