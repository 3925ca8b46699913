"""One browser for all the pages that the tests play."""

from contextlib import ExitStack, closing

import pytest

from pegcheck._checks.play import Play
from pegcheck._checks.play.page import surveyed
from pegcheck._checks.play.setup import stated_setup
from pegcheck._config.play import play_config
from pegcheck._core.progress import Progress, Stop
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.page import open_page, target
from pegcheck._targets.page.chromium import Chromium
from support import LIGHT_BROWSER, need


class KeptChromium(Chromium):
    def close(self):
        for context in self.browser.contexts:
            self.wait(context.close(), 30)


@pytest.fixture(scope="session")
def kept_chromium():
    need("chromium")
    chromium = KeptChromium(LIGHT_BROWSER)
    yield chromium
    Chromium.close(chromium)


@pytest.fixture
def shared(kept_chromium, monkeypatch):
    monkeypatch.setattr(target, "Chromium", lambda path: kept_chromium)


def config_of(**options):
    """For the page in the current folder."""
    return play_config({"page": ".", "timeout": 30.0, **options})


@pytest.fixture
def opened(shared):
    """Gives the page's target without a survey. That will do for a Wordle that is typed at."""
    with ExitStack() as stack:

        def opened(**options):
            config = config_of(**options)
            return stack.enter_context(closing(open_page(config.game, Launcher(), config.timeout)))

        yield opened


@pytest.fixture
def meet(opened):
    """Gives the page's target, and what a survey has learnt of it."""

    def meet(**options):
        page = opened(**options)
        return page, surveyed(stated_setup(config_of(**options)), page)

    return meet


@pytest.fixture
def play(shared):
    return lambda **options: Play(config_of(**options)).run(Progress(), Stop())
