"""Enters a guess: by keys, by clicks, or in boxes."""

from collections.abc import Sequence
from dataclasses import dataclass

from pegcheck._config.page import SYMBOL, PageConfig
from pegcheck._core.errors import TargetError
from pegcheck._targets.page.tab import Tab

_LOOK_OF_SLOTS = (
    "matches.filter(__pegcheck.isShown).map((each) => JSON.stringify([each.innerText,"
    " __pegcheck.paint(each.firstElementChild ?? each).fill, each.firstElementChild?.src]))"
)


@dataclass(frozen=True)
class Typist:
    game: PageConfig
    erase_key: str | None = None  # What to click to take a symbol back.
    slot_first: bool = False  # A hole is picked and then its colour, not the other way round.

    def type(self, tab: Tab, symbols: Sequence[str]) -> bool:
        """False if there is nothing to type in or to click."""
        if self.game.key:
            return all(self._put(tab, symbol, place) for place, symbol in enumerate(symbols))
        boxes = self._focus(tab, 0, len(symbols)) if self.game.input else 1
        if boxes == 1:
            tab.type("".join(symbols))
        for place, symbol in enumerate(symbols if boxes > 1 else ()):
            self._focus(tab, place, len(symbols))
            tab.type(symbol)
        return boxes > 0

    def submit(self, tab: Tab) -> None:
        if self.game.submit:
            click(tab, self.game.submit)
        else:
            tab.press("Enter")

    def erase(self, tab: Tab, places: Sequence[int], length: int) -> None:
        """Take back the symbols at these places, the last first."""
        for place in places:
            if self.erase_key:
                click(tab, self.erase_key)
            elif not self.game.input or self._focus(tab, place, length):
                tab.press("Backspace")

    def fills_slots(self, tab: Tab, symbols: Sequence[str]) -> int:
        """How many holes a row has, if two colours in turn fill them in turn. Otherwise 0."""
        empty = tab.on(self.game.slot or "", _LOOK_OF_SLOTS)
        self.type(tab, [symbols[place % 2] for place in range(len(empty))])
        tab.settle()
        looks = tab.on(self.game.slot or "", _LOOK_OF_SLOTS)
        in_turn = len(set(looks)) == 2 and looks[2:] == looks[:-2]
        return len(empty) if in_turn and not set(looks) & set(empty) else 0

    def _focus(self, tab: Tab, place: int, length: int) -> int:
        focus = "__pegcheck.focus(matches, ...given)"
        return int(tab.on(self.game.input or "", focus, place, length))

    def _put(self, tab: Tab, symbol: str, place: int) -> bool:
        key = (self.game.key or "").replace(SYMBOL, symbol)
        if not self.game.slot:
            return click(tab, key)
        steps = [key, f"{self.game.slot} >> visible=true >> nth={place}"]
        return all(click(tab, step) for step in (steps[::-1] if self.slot_first else steps))


def click(tab: Tab, selector: str) -> bool:
    """False if nothing that is shown matches."""
    return bool(tab.on(selector, "__pegcheck.click(matches)"))


def click_through(tab: Tab, selectors: Sequence[str]) -> None:
    for selector in selectors:
        if not click(tab, selector):
            raise TargetError(f"--click {selector!r} matches nothing that the page shows")
        tab.settle()
