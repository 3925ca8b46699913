"""Starts a browser that reaches only the origins it is given."""

import asyncio
import os
import shutil
import sys
import threading
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import urlsplit

from playwright.async_api import Browser, Error, Playwright, async_playwright

from pegcheck._config.page import PORTS
from pegcheck._core.errors import TargetError

T = TypeVar("T")

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_FLAGS = (
    # Chromium calls home by itself unless it is told not to.
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-domain-reliability", "--no-pings", "--disable-gpu"),
    # These would get past a proxy.
    *("--disable-quic", "--webrtc-ip-handling-policy=disable_non_proxied_udp"),
)
_UNWANTED = (
    # These draw the browser's own window, and doubled the cost of a game.
    *("InitialWebUI", "WebUIReloadButton", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    "RenderDocument",
    # This list takes the place of Playwright's, which has these.
    *("HttpsUpgrades", "PaintHolding", "DestroyProfileOnBrowserClose", "Translate"),
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
)
START_SECONDS = 60  # A cold start on a busy machine.


def launch_options(path: str | None = None) -> dict[str, Any]:
    """For Playwright's `launch`. Without a browser on `PATH`, it takes the one it installed."""
    return {
        "executable_path": path or next(filter(None, map(shutil.which, _NAMES)), None),
        "args": [*_FLAGS, f"--disable-features={','.join(_UNWANTED)}"],
        # The sandbox cannot run as root.
        "chromium_sandbox": not (os.name == "posix" and os.geteuid() == 0),
    }


class Chromium:
    """Playwright runs in a thread of its own, so that any wait for a page can be cut short."""

    def __init__(self, path: str | None) -> None:
        self._playwright: Playwright | None = None
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda *_: None)  # Calls that a closed page left behind.
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            self.browser = self.wait(self._launch(path), START_SECONDS)
        except BaseException:
            self.close()
            raise

    def wait(self, work: Coroutine[Any, Any, T], seconds: float) -> T:
        """Raises `TimeoutError`."""
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result(seconds)
        finally:
            future.cancel()

    def only(self, origins: Sequence[str]) -> Any:
        """Proxy settings that send every other request to a dead end.

        Unlike a filter on requests, that holds for redirects, workers and WebSockets too.
        """
        places = (
            each.netloc if each.port else f"{each.netloc}:{PORTS[each.scheme]}"
            for each in map(urlsplit, origins)
        )
        # Without the first rule, Chromium would let all of loopback through.
        return {"server": self._dead_end, "bypass": ",".join(["<-loopback>", *places])}

    def close(self) -> None:
        with suppress(Exception):
            self.wait(self._stop(), START_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _launch(self, path: str | None) -> Browser:
        if path and not shutil.which(path):
            raise TargetError(f"--browser names no program: {path}")
        self._server = await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1")
        self._dead_end = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self._playwright = await async_playwright().start()
        options = launch_options(path and shutil.which(path))
        chromium = self._playwright.chromium
        if not (options["executable_path"] or shutil.which(chromium.executable_path)):
            raise TargetError(
                "no Chromium or Chrome is on PATH. Name one with --browser PATH, or install one:"
                f" {sys.executable} -m playwright install chromium"
            )
        try:
            return await chromium.launch(
                **options,
                proxy=self.only(()),
                ignore_default_args=["--disable-popup-blocking"],
                handle_sigint=False,
            )
        except Error as error:
            problem = "the browser did not start; name another with --browser PATH"
            raise TargetError(f"{problem}\n{error.message[:800]}") from None

    async def _stop(self) -> None:
        """Playwright ends the browser, with all its processes, as it stops."""
        if self._playwright:
            self._server.close()
            await self._playwright.stop()
