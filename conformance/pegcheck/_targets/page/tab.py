"""One page in the browser. It is wiped and loaded again for each game."""

import asyncio
import json
import os
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
from playwright.async_api import Error, Page, Request

from pegcheck._config.page import origin
from pegcheck._core.errors import TargetError
from pegcheck._core.text import clip
from pegcheck._targets.game import GameBroke
from pegcheck._targets.page.chromium import START_SECONDS, Chromium
from pegcheck._targets.page.sight import Controls, Sight

T = TypeVar("T")

# Games are dated in the year from here. It is late enough to follow the first day of most daily
# games, and early enough that their lists of words have not run out.
FIRST_DAY = date(2025, 1, 1)
_CLOCK, _BOARD, _TURN = (
    files(__package__).joinpath(f"{name}.js").read_text("utf-8")
    for name in ("clock", "board", "turn")
)
_CODE = ("script", "stylesheet")
_NEEDED = (*_CODE, "document", "fetch", "xhr")  # A game can do without pictures and fonts.
_MOST_TEXTS, _MOST_LOADS = 200, 5


@dataclass
class Visit:
    """What the tabs on one site share, and what its pages asked for and threw."""

    chromium: Chromium
    url: str
    origins: Sequence[str]  # Those that it may reach, its own first.
    paths: tuple[str, str]  # The address of a served folder, and its path for the user.
    timeout: float
    first_day: date = FIRST_DAY
    idle: list["Tab"] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # By address.
    blocked: dict[str, None] = field(default_factory=dict)  # Origins, in order.
    missing: dict[str, None] = field(default_factory=dict)  # Paths that were not found.
    errors: dict[str, None] = field(default_factory=dict)

    def tab(self) -> "Tab":
        """Wiping a tab costs a fifth of what a new one does."""
        with suppress(IndexError):
            return self.idle.pop()
        return Tab(self)


class Tab:
    """Every method may raise `GameBroke`, if the page hangs or its process dies."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.timeout = visit, visit.timeout
        self.errors: list[str] = []  # What its scripts threw. The reader empties it.
        self._is_broken = False
        self._script = ""
        self._loading: list[asyncio.Future[None]] = []
        self._wait(self._open(), START_SECONDS)

    def load(self, seed: int) -> None:
        """A page with no memory of earlier games. The seed decides its chance and its date."""
        noon = datetime.combine(self.visit.first_day + timedelta(seed % 365), time(12), UTC)
        settings = {
            "seed": seed,
            "date": noon.timestamp() * 1000,
            "game": os.urandom(8).hex(),
            "patience": self.timeout * 800,  # Milliseconds: it gives up before we do.
        }
        script = (
            f"if (window === top && location.protocol !== 'about:') {{"
            f" const settings = {json.dumps(settings)}; const clock = (\n{_CLOCK})(settings);"
            f" (\n{_TURN})(clock, (\n{_BOARD})(clock), settings); }}"
        )
        self._wait(self._load(script))

    def call(self, name: str, *given: object) -> Any:
        """A function of turn.js."""
        return self._wait(self._call(name, given))

    def settle(self, *quiet: int) -> Sight:
        return msgspec.convert(self._wait(self._settle(quiet)), Sight)

    def controls(self) -> Controls:
        return msgspec.convert(self.call("controls"), Controls)

    def on(self, selector: str, body: str, *given: object) -> Any:
        """An expression in `matches`, the elements of a selector, and in `given`."""
        work = self._page.locator(selector).evaluate_all(f"(matches, given) => {body}", given)
        return self._wait(work)

    def evaluate(self, expression: str) -> Any:
        return self._wait(self._page.evaluate(expression))

    def type(self, text: str) -> None:
        self._wait(self._type(text))

    def press(self, key: str) -> None:
        self._wait(self._page.keyboard.press(key))

    def picture(self) -> bytes:
        frame = self.call("frame")
        return self._wait(self._page.screenshot(clip=frame, full_page=frame is not None))

    def release(self) -> None:
        if not self._is_broken:
            return self.visit.idle.append(self)
        with suppress(TimeoutError, Error):
            self.visit.chromium.wait(self._page.context.close(), self.timeout)

    def _wait(self, work: Coroutine[Any, Any, T], seconds: float = 0) -> T:
        try:
            return self.visit.chromium.wait(work, seconds or self.timeout)
        except TimeoutError:
            self._is_broken = True
            raise GameBroke("timeout", f"the page did not answer in {self.timeout:g} s") from None
        except Error as error:
            if self._is_broken:
                raise GameBroke("crash", "the page crashed its tab") from None
            problem = error.message.partition("\n")[0].partition(": ")[2]
            raise TargetError(f"the browser says: {clip(problem, 300)}") from None

    async def _open(self) -> None:
        context = await self.visit.chromium.browser.new_context(
            proxy=self.visit.chromium.only(self.visit.origins),
            viewport={"width": 1100, "height": 900},
            timezone_id="UTC",
            accept_downloads=False,
            service_workers="block",
        )
        context.set_default_timeout(0)
        self._page = page = await context.new_page()
        self._devtools = await context.new_cdp_session(page)
        await self._devtools.send("Page.enable")
        context.on("page", _close_popup)
        page.on("crash", lambda _: setattr(self, "_is_broken", True))
        page.on("pageerror", lambda error: self._on_error(error.stack or error.message))
        page.on("request", self._on_request)
        page.on("websocket", lambda socket: self._check_origin(socket.url))

    async def _load(self, script: str) -> None:
        send, url = self._devtools.send, self.visit.url
        if self._script:
            if "#" in url:
                await self._page.goto("about:blank")  # Or else it would only scroll.
            await send("Page.removeScriptToEvaluateOnNewDocument", {"identifier": self._script})
            await send("Network.clearBrowserCookies")
            for each in self.visit.origins:
                await send("Storage.clearDataForOrigin", {"origin": each, "storageTypes": "all"})
        added = await send("Page.addScriptToEvaluateOnNewDocument", {"source": script})
        self._script = added["identifier"]
        self.errors.clear()
        await self._page.goto(url)

    async def _type(self, text: str) -> None:
        if text.isascii():
            return await self._page.keyboard.type(text)
        for key in text:  # Playwright has no keys for other letters, and would only paste them.
            for event in ({"type": "keyDown", "text": key}, {"type": "keyUp"}):
                await self._devtools.send("Input.dispatchKeyEvent", {**event, "key": key})

    async def _settle(self, given: Sequence[object]) -> Any:
        """A page may load more of its code as it goes, which its own clock cannot see."""
        for _ in range(_MOST_LOADS):
            if loading := self._loading:
                self._loading = []
                await asyncio.wait(loading, timeout=self.timeout / 4)
            sight = await self._call("settle", given)
            if not self._loading:
                break
        return sight

    async def _call(self, name: str, given: Sequence[object]) -> Any:
        # As text, a result costs far less than in Playwright's own encoding.
        script = f"async (given) => JSON.stringify((await __pegcheck.{name}(...given)) ?? null)"
        for _ in range(_MOST_LOADS):
            try:
                return json.loads(await self._page.evaluate(script, given))
            except Error as error:
                if "navigat" not in error.message:
                    raise
                await self._page.wait_for_load_state()
        raise TargetError("the page keeps loading itself again")

    def _on_error(self, text: str) -> None:
        self.errors.append(text.replace(*self.visit.paths))
        self.visit.errors[first_line(self.errors[-1])] = None

    def _check_origin(self, url: str) -> None:
        if (found := origin(url)) and found not in self.visit.origins:
            self.visit.blocked[found] = None

    def _on_request(self, request: Request) -> None:
        texts, kind = self.visit.texts, request.resource_type
        if kind in _NEEDED:
            self._check_origin(request.url)
            if request.url not in texts and len(texts) < _MOST_TEXTS:
                texts[request.url] = ""
            elif kind not in _CODE:
                return
            self._loading.append(asyncio.ensure_future(self._read(request)))

    async def _read(self, request: Request) -> None:
        with suppress(Error):
            if (response := await request.response()) and response.status >= 400:
                self.visit.missing[request.url.removeprefix(self.visit.origins[0])] = None
            elif response:
                self.visit.texts[request.url] = (await response.body()).decode(errors="replace")


def first_line(error: str) -> str:
    return clip(error.partition("\n")[0], 200)


async def _close_popup(page: Page) -> None:
    with suppress(Error):
        await page.close()
