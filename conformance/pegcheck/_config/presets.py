"""`--preset`: the board and the reply of a well-known game, under one name."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from pegcheck._contracts import contract_named
from pegcheck._core.errors import UsageError, unknown
from pegcheck._core.profile import Repeats


class Preset(Struct, frozen=True):
    name: str
    length: int
    first_symbol: str
    symbols: int
    repeats: Repeats
    by_position: bool = False  # A reply has a mark for each position, and counts alone are no pass.

    def alphabet(self, symbols: int | None = None) -> str:
        """As `--alphabet` takes it."""
        first, steps = self.first_symbol, (symbols or self.symbols) - 1
        return f"{first}..{int(first) + steps if first.isdigit() else chr(ord(first) + steps)}"


WORDLE = Preset("wordle", 5, "a", 26, "both", by_position=True)
PRESETS = {
    preset.name: preset
    for preset in (
        Preset("mastermind", 4, "1", 6, "both"),
        WORDLE,
        Preset("bulls-and-cows", 4, "0", 10, "none"),
    )
}


def preset_of(options: Mapping[str, Any]) -> Preset | None:
    name = options.get("preset")
    if name is not None and name not in PRESETS:
        raise UsageError(unknown("preset", str(name), list(PRESETS)))
    return PRESETS[name] if name else None


def with_preset(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options with the board of their preset, where they state none."""
    if not (preset := preset_of(options)):
        return dict(options)
    # A range of symbol counts needs names for the largest.
    counts = re.findall(r"[0-9]{1,3}", str(options.get("symbols", "")))
    board: dict[str, Any] = {"length": preset.length, "repeats": preset.repeats}
    if contract_named(options.get("contract", "feedback")).codes:
        board["alphabet"] = preset.alphabet(max(map(int, counts), default=None))
    else:
        board["symbols"] = preset.symbols
    return board | dict(options)
