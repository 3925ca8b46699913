"""Finds the keyboard or the alphabet that a Wordle prints beside its rows."""

import re
from collections.abc import Collection
from dataclasses import replace
from string import ascii_lowercase

from pegcheck._notation.colors import mark_of_color
from pegcheck._notation.screen_text import ScreenText

_LAYOUTS = (
    ascii_lowercase,
    "qwertyuiopasdfghjklzxcvbnm",
    "qwertzuiopasdfghjklyxcvbnm",
    "azertyuiopqsdfghjklmwxcvbn",
)
_KEYBOARD = re.compile("(?i)" + "|".join(r"[\W_]*".join(keys) for keys in _LAYOUTS), re.ASCII)
_FEWEST_UNUSED_KEYS = 8


def keyboard_of(page: ScreenText, guessed: Collection[str]) -> dict[str, int] | None:
    """The mark of each key that shows one, by its small letter. None if no keyboard can be read.

    `guessed` holds the small letters of this game's guesses. The others show what no mark is like.
    """
    found = [None, *_KEYBOARD.finditer(page.text)][-1] or _with_gaps(page, guessed)
    if found is None:
        return None
    places = (place for place in range(*found.span()) if page.text[place].lower() in _LAYOUTS[0])
    colors = {page.text[place].lower(): page.colours[place].name for place in places}
    unmarked = {color for key, color in colors.items() if key not in guessed}
    marks = {key: mark_of_color(color) for key, color in colors.items() if color not in unmarked}
    # One colour may be red, for absent. Keys of several such colours follow some other scheme.
    others = {colors[key] for key, mark in marks.items() if not mark}
    if len(unmarked) != 1 or len(others) > 1 or not any(marks.values()):
        return None
    gone = dict.fromkeys(set(ascii_lowercase) - colors.keys(), 0)
    return gone | {key: mark or 0 for key, mark in marks.items()}


def _with_gaps(page: ScreenText, guessed: Collection[str]) -> re.Match[str] | None:
    """A keyboard that leaves out the letters that are absent."""
    unused = set(ascii_lowercase).difference(guessed)
    if len(unused) < _FEWEST_UNUSED_KEYS or not unused <= set(page.text.lower()):
        return None
    keys = {key: rf"(?:{key}[\W_]*){'?' * (key in guessed)}" for key in ascii_lowercase}
    layouts = ("".join(map(keys.__getitem__, layout)) for layout in _LAYOUTS)
    return [None, *re.finditer("(?i)" + "|".join(layouts), page.text, re.ASCII)][-1]


def without_keyboards(page: ScreenText) -> ScreenText:
    """The page with blanks in their place, since a run of keys may spell a guess."""
    text = _KEYBOARD.sub(lambda found: re.sub(r"\w", " ", found[0]), page.text)
    if text == page.text:
        return page
    lines = zip(page.lines, text.split("\n"), strict=True)
    return ScreenText(tuple(replace(line, text=text) for line, text in lines))
