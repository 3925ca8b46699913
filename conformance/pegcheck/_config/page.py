"""The options of a game in a browser."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypedDict
from urllib.parse import urlsplit

from pegcheck._config.options import OneOrMore, names
from pegcheck._core.errors import UsageError
from pegcheck._core.text import FilePath

SYMBOL = "{symbol}"
_SELECTORS = ("input", "key", "slot", "submit", "row", "black", "white")
PORTS = {"http": 80, "https": 443}


class PageOptions(TypedDict, total=False):
    page: FilePath
    browser: FilePath
    allow: OneOrMore
    click: OneOrMore
    input: str
    key: str
    slot: str
    submit: str
    row: str
    black: str
    white: str


@dataclass(frozen=True)
class PageConfig:
    page: str
    options: Mapping[str, Any]  # All that were given: the page may yet tell its board.
    browser: str | None = None
    allow: tuple[str, ...] = ()
    click: tuple[str, ...] = ()
    input: str | None = None
    key: str | None = None
    slot: str | None = None
    submit: str | None = None
    row: str | None = None
    black: str | None = None
    white: str | None = None

    @property
    def is_url(self) -> bool:
        return "://" in self.page

    @property
    def label(self) -> str:
        """Without a password."""
        return re.sub(r"(?<=://)[^/]*@", "", self.page)


def page_game(options: Mapping[str, Any]) -> PageConfig:
    game = PageConfig(
        page=os.fspath(options["page"]),
        options=options,
        browser=os.fspath(options.get("browser", "")) or None,
        allow=tuple(_stated_origin("--allow", url) for url in names(options.get("allow", ()))),
        click=names(options.get("click", ())),
        **{name: options.get(name) or None for name in _SELECTORS},
    )
    if game.is_url:
        _stated_origin("--page", game.page)
    if game.key and SYMBOL not in game.key:
        raise UsageError(f"--key needs {SYMBOL} in it, as in --key '[data-key=\"{SYMBOL}\"]'")
    if game.key and game.input:
        raise UsageError("a guess is typed in --input or clicked with --key, not both")
    if game.slot and not game.key:
        raise UsageError("--slot needs --key, to pick the colour that goes into it")
    if bool(game.black) != bool(game.white):
        raise UsageError("--black and --white go together")
    return game


def origin(url: str) -> str | None:
    """The scheme, host and port of a web address. A WebSocket counts as its site."""
    try:
        parts = urlsplit(url)
        scheme, host, port = parts.scheme.replace("ws", "http"), parts.hostname, parts.port
    except ValueError:
        return None
    if scheme not in PORTS or not host or not set(host).isdisjoint(" ,;*"):
        return None
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}" + (f":{port}" if port not in (None, PORTS[scheme]) else "")


def _stated_origin(option: str, url: str) -> str:
    if found := origin(url):
        return found
    raise UsageError(f"{option} takes an address such as http://localhost:8000, not {url!r}")
