"""Terminal colours: reading their codes, and the mark that a colour stands for."""

import re
from collections.abc import Iterator
from colorsys import rgb_to_hls
from functools import lru_cache
from typing import NamedTuple

PLAIN = "plain"
COLOR_CODE = re.compile(r"\x1b\[([0-9;:]{0,64})m")
_ANY_CODE = re.compile(r"\x1b\[[0-9;:?]{0,64}[A-Za-z]")
COLOR_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)  # Of colours 16 to 231 in xterm's palette.

# These told the three marks apart in each of seven public Wordles.
_GREY_SATURATION = 0.25
_YELLOW_HUES, _GREEN_HUES = range(25, 70), range(70, 176)
_TINT = 40  # Of 255. A slate or an off-white is saturated, yet its channels lie this close.


class Style(NamedTuple):
    """Colours by name: `red`, `bright-red`, `color-208`, `color-255-135-0`, or "" for none."""

    ink: str = ""
    background: str = ""
    is_reversed: bool = False

    @property
    def shown(self) -> "Style":
        """With the two colours as they appear."""
        return Style(self.background, self.ink or "white") if self.is_reversed else self

    @property
    def name(self) -> str:
        """As `colors(@)` gives it. A background hides the colour of the text."""
        ink, background, _ = self.shown
        return f"on-{background}" if background else ink or PLAIN

    @property
    def code(self) -> str:
        """The escape sequence that sets it."""
        ink, background, _ = self.shown
        return f"\x1b[{';'.join(filter(None, [_code(ink, 30), _code(background, 40)]))}m"


@lru_cache(maxsize=4096)
def style_after(style: Style, code: str) -> Style:
    """`code` is what stands between `ESC[` and `m`."""
    parameters = code.split(";")
    while parameters:
        first, *rest = parameters.pop(0).split(":")
        number = int(first or 0)
        if number in (38, 48, 58):  # An index into 256 colours follows, or red, green and blue.
            size = 1 if (rest or parameters)[:1] == ["5"] else 3
            if not rest:
                rest, parameters = parameters[: size + 1], parameters[size + 1 :]
            if not rest:  # Terminals pass over a 48 that nothing follows.
                continue
            name = "-".join(["color", *(str(int(part or 0)) for part in rest[1:][-size:])])
        else:
            name = COLOR_NAMES[number % 10] if number % 10 < len(COLOR_NAMES) else ""
            name = f"bright-{name}" if name and number >= 90 else name
        if number == 0:
            style = Style()
        elif number in (7, 27):
            style = style._replace(is_reversed=number == 7)
        elif number // 10 in (3, 9):
            style = style._replace(ink=name)
        elif number // 10 in (4, 10):
            style = style._replace(background=name)
    return style


def styled_runs(text: str) -> Iterator[tuple[str, Style]]:
    """The parts of a text between its colour codes, without any other escape sequence."""
    parts, style = COLOR_CODE.split(text), Style()
    yield without_colors(parts[0]), style
    for code, part in zip(parts[1::2], parts[2::2], strict=True):
        style = style_after(style, code)
        yield without_colors(part), style


def without_colors(text: str) -> str:
    return _ANY_CODE.sub("", text) if "\x1b" in text else text


def colors(text: str, only: str = "") -> list[str]:
    """The colour of each peg of a text, such as `red`, `on-green` or `plain`.

    A peg is a character, a word in a colour of its own, or a blank with a background. With `only`,
    it is just one of those characters.
    """
    found: list[str] = []
    for run, style in styled_runs(text):
        # In the terminal's own colour, these signs stand between the pegs.
        pegs = run.strip(",[]|") if style.name == PLAIN and not only else run
        found += [style.name] * _count_pegs(pegs, only, bool(style.shown.background))
    return found


def mark_of_rgb(red: float, green: float, blue: float) -> int | None:
    """2 for a green, 1 for a yellow, 0 for a grey, and None for any other. Each is 0 to 255."""
    hue, _, saturation = rgb_to_hls(red / 255, green / 255, blue / 255)
    if saturation < _GREY_SATURATION:
        return 0
    degrees = round(hue * 360)
    if degrees in _YELLOW_HUES or degrees in _GREEN_HUES:
        return 1 if degrees in _YELLOW_HUES else 2
    return 0 if max(red, green, blue) - min(red, green, blue) < _TINT else None


def mark_of_color(name: str) -> int | None:
    """The mark of a name that `colors` gives. Text without a colour is absent."""
    name = name.removeprefix("on-").removeprefix("bright-")
    if name == PLAIN:
        return 0
    if name in COLOR_NAMES:
        return mark_of_rgb(*_palette(COLOR_NAMES.index(name)))
    if not re.fullmatch(r"color-[0-9]{1,3}((-[0-9]{1,3}){2})?", name):
        return None
    numbers = [min(int(part), 255) for part in name.split("-")[1:]]
    return mark_of_rgb(*(numbers if len(numbers) == 3 else _palette(numbers[0])))


def _palette(index: int) -> list[int]:
    if index < 16:
        return [255 * (index >> bit & 1) for bit in range(3)]
    if index < 232:
        return [_CUBE_LEVELS[(index - 16) // step % 6] for step in (36, 6, 1)]
    return [8 + 10 * (index - 232)] * 3


def _code(name: str, first: int) -> str:
    """`first` is the code of black: 30 for the text, and 40 for its background."""
    kind, *numbers = name.split("-")
    if kind == "color":
        return ";".join([str(first + 8), "5" if len(numbers) == 1 else "2", *numbers])
    if kind == "bright":
        return str(first + 60 + COLOR_NAMES.index(numbers[0]))
    return name and str(first + COLOR_NAMES.index(name))


def _count_pegs(text: str, only: str, has_background: bool) -> int:
    if only:
        return sum(map(text.count, set(only)))
    words = text.replace("\ufe0f", "").split()
    if not words:
        return int(has_background and " " in text)
    if len(words) == 1 and len(set(words[0])) > 1:
        return 1
    return sum(map(len, words))
