"""What the scripts in a page report."""

from msgspec import Struct

Rgb = tuple[int, int, int]


class TileColors(Struct, frozen=True):
    """The colours of a tile or a key, each blended with what lies behind it."""

    fill: Rgb
    ink: Rgb
    edge: Rgb
    faded: bool


class Sight(Struct, frozen=True, rename="camel"):
    """A page at rest, and what it has shown since the guess was begun."""

    is_at_rest: bool  # False if it was still busy, or waiting for its server.
    looks: list[list[TileColors]]  # Each way in which the row of the guess was drawn, in order.
    has_row: bool  # Whether that row is still there.
    earlier_rows: int  # How many of the earlier guesses are still on the board.
    empty_tiles: int
    blanks: list[TileColors]  # The ground of the row, and an empty tile.
    keys: dict[str, TileColors]
    open_boxes: list[bool]  # For each box to type in, whether it takes text.
    said: list[str]  # New messages and dialogs, also those that have gone again.
    text: str
    has_endless_dialogs: bool
    left_for: str  # The address of another site, if it tried to go there.


class Button(Struct, frozen=True, rename="camel"):
    selector: str
    label: str
    markup: str
    is_in_reach: bool  # Nothing covers it.
    is_link: bool


class Controls(Struct, frozen=True, rename="camel"):
    """What a page offers to a player."""

    title: str
    text: str
    keys: list[str]  # The symbols of its keyboard, if it has one.
    boxes: list[str]  # A selector for each box to type in.
    buttons: list[Button]
    has_canvas: bool
    frames: list[str]
