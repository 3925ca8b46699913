"""Terminal colours in a reply: leaving them out, or reading them as marks."""

import re

_ESCAPE = re.compile(r"\x1b\[([0-9;:?]{0,64})([A-Za-z])")
_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")


def without_colors(text: str) -> str:
    return _ESCAPE.sub("", text) if "\x1b" in text else text


def colors(text: str, only: str = "") -> list[str]:
    """The colour of each peg of a text, such as `red`, `on-green` or `plain`.

    A peg is a character, a word in a colour of its own, or a blank with a background. With `only`,
    it is just one of those characters.
    """
    found: list[str] = []
    ink, background = "", ""
    parts = _ESCAPE.split(text)  # A text, the numbers and the letter of a code, a text, and so on.
    for index in range(0, len(parts), 3):
        if index and parts[index - 1] == "m":
            ink, background = _after_code(parts[index - 2], ink, background)
        name = f"on-{background}" if background else ink or "plain"
        # In the terminal's own colour, these signs stand between the pegs.
        run = parts[index].strip(",[]|") if name == "plain" and not only else parts[index]
        found += [name] * _count_pegs(run, only, bool(background))
    return found


def _count_pegs(text: str, only: str, has_background: bool) -> int:
    if only:
        return sum(map(text.count, set(only)))
    words = text.replace("\ufe0f", "").split()
    if not words:
        return int(has_background and " " in text)
    if len(words) == 1 and len(set(words[0])) > 1:
        return 1
    return sum(map(len, words))


def _after_code(code: str, ink: str, background: str) -> tuple[str, str]:
    numbers = [int(digits) for digits in re.findall("[0-9]+", code)] or [0]
    while numbers:
        number = numbers.pop(0)
        if number in (38, 48):  # An index into 256 colours follows, or red, green and blue.
            size = 2 if numbers[:1] == [5] else 4
            name, numbers = "-".join(["color", *map(str, numbers[1:size])]), numbers[size:]
        else:
            name = _NAMES[number % 10] if number % 10 < len(_NAMES) else ""
        if number == 0:
            ink, background = "", ""
        elif number // 10 in (3, 9):
            ink = f"bright-{name}" if number >= 90 else name
        elif number // 10 in (4, 10):
            background = f"bright-{name}" if number >= 100 else name
    return ink, background
