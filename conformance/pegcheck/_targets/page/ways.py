"""The ways in which a page may be played, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegcheck._config.page import SYMBOL, PageConfig
from pegcheck._targets.page.sight import Button, Controls
from pegcheck._targets.page.typist import Typist

_ANY_KEY = rf"text=/^\s*{SYMBOL}\s*$/i"
_OPENS = re.compile(
    r"\W*((let.?s )?(play|start|begin)( (the |a )?(game|now|playing|wordle))?|let.?s go|close|ok"
    r"|okay|got it|continue|skip|dismiss|[x×✕✖❌])\W*",  # noqa: RUF001
    re.IGNORECASE,
)
_MAY_OPEN = re.compile(
    r"play|start|begin|new|close|game|wordle|easy|normal|classic|daily", re.IGNORECASE
)
_SUBMITS = re.compile(r"enter\b|submit|guess|check|\b(go|ok|try)\b|[↵⏎↩✓✔]", re.IGNORECASE)
_ERASES = re.compile(r"backspace|\bdel|\bback\b|erase|[⌫←⬅«]|&lt;", re.IGNORECASE)
_MOST_BUTTONS = 3  # Each costs a game.


def obvious_click(controls: Controls, clicked: Sequence[str]) -> str | None:
    """A button that says that it starts the game, or closes what covers it."""
    buttons = _in_reach(controls, clicked)
    found = [each for each in buttons if _OPENS.fullmatch(each.label)]
    if len(buttons) == 1 and not all(each.is_in_reach for each in controls.buttons):
        found = buttons  # It is the only one on a dialog that covers the others.
    return found[0].selector if found else None


def other_clicks(controls: Controls, clicked: Sequence[str]) -> list[str]:
    """Buttons that may start the game, if nothing else has."""
    buttons = _in_reach(controls, clicked)
    buttons.sort(key=lambda each: (not _MAY_OPEN.search(each.markup), each.is_link))
    return [each.selector for each in buttons[:_MOST_BUTTONS]]


def typists(game: PageConfig, controls: Controls, symbols: Sequence[str]) -> Iterator[Typist]:
    erase_key = next(iter(_matching(_ERASES, controls.buttons)), None)
    if game.slot:
        yield from (Typist(game), Typist(game, slot_first=True))
    elif game.key or game.input:
        yield Typist(game, erase_key if game.key else None)
    else:
        if len(controls.boxes) > 1:
            yield Typist(replace(game, input="input:is([type=text], :not([type]))"))
        if controls.boxes:
            yield Typist(replace(game, input=controls.boxes[0]))
        yield Typist(game)
        if 2 * len({*controls.keys} & {*symbols}) > len(symbols):
            yield Typist(replace(game, key=_ANY_KEY), erase_key)


def submits(game: PageConfig, controls: Controls) -> list[str | None]:
    """What to click after a guess. None stands for pressing Enter."""
    if game.submit:
        return [game.submit]
    buttons = _in_reach(controls, game.click)
    named = _matching(_SUBMITS, buttons) or [each.selector for each in buttons if not each.is_link]
    clicks = named[: _MOST_BUTTONS - 1]
    return [*clicks, None] if game.key else [None, *clicks]


def _in_reach(controls: Controls, clicked: Sequence[str]) -> list[Button]:
    return [each for each in controls.buttons if each.is_in_reach and each.selector not in clicked]


def _matching(pattern: re.Pattern[str], buttons: Sequence[Button]) -> list[str]:
    """By their label, or else by their markup, since a button may show only an icon."""
    found = [each for each in buttons if pattern.search(each.label)]
    return [each.selector for each in found or (b for b in buttons if pattern.search(b.markup))]
