"""Makes a `Response` of what a server, an object or a function gives."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from pegcheck._core.observation import Response
from pegcheck._core.text import with_texts
from pegcheck._notation.parts import members
from pegcheck._notation.screen_text import MAX_TEXT, ScreenText

_LONG_TEXT = 80  # A shorter text may be a reply that begins as the one before it did.
_NAME_IN_AN_ERROR = re.compile(r"""[`'"][\w.?]+['"]|[\w.]{1,80} is not (defined|a function)""")


class Responses:
    """The responses of one game. Text is compared with the text before it, as a screen is."""

    def __init__(self) -> None:
        self._pages: list[ScreenText] = []
        self._previous: Any = None

    def of(self, value: Any, typed: object = "", over: bool = False) -> Response:
        shown = " ".join(map(str, typed)) if isinstance(typed, list) else str(typed)
        whole = value
        value, self._previous = _news(whole, self._previous), whole
        if len(guess := _letters(typed)) > 1:  # One symbol may as well be a count.
            value = _with_own_row(value, guess)
        if not isinstance(value, str):
            text = json.dumps(value, ensure_ascii=False)[-MAX_TEXT:]
            return Response(value, text, over=over or _is_last_step(value), typed=shown)
        # The new end of a text is all new, and the next text is compared with the whole.
        page = ScreenText.of_text(value[-MAX_TEXT:]).after(self._pages if value == whole else ())
        self._pages = [ScreenText.of_text(whole[-MAX_TEXT:])]
        return Response(page, page.excerpt, over=over, typed=shown)


def refusal(value: Any, typed: object, heading: str = "", over: bool = False) -> Response:
    """What came with an error status or an exception. It is no page of the game."""
    response = Responses().of(value, typed, over)
    return replace(response, text=f"{heading} {response.text}".strip(), refused=True)


def of_a_crash(words: Any, response: Response) -> Response:
    """Only the game's own `words` may excuse a crash, and a variable such as `won` is none."""
    said = with_texts(words, partial(_NAME_IN_AN_ERROR.sub, ""))
    return replace(response, value=said if isinstance(said, dict | list) else [said])


def _news(value: Any, previous: Any) -> Any:
    """The value with only the new end of each text that tells the whole game so far."""
    match value, previous:
        case str(), str() if len(previous) >= _LONG_TEXT and value != previous:
            return value.removeprefix(previous)
        case list(), list() if len(value) == len(previous):
            return list(map(_news, value, previous))
        case dict(), dict():
            return {name: _news(member, previous.get(name)) for name, member in value.items()}
    return value


def _with_own_row(value: Any, guess: str) -> Any:
    """The value with each history cut down to the row of this guess, since its order may vary."""
    if isinstance(value, dict) and (rows := _rows_by_key(value, guess)):
        value = rows
    if isinstance(value, dict):
        return {name: _with_own_row(member, guess) for name, member in value.items()}
    if not isinstance(value, list) or not all(isinstance(row, dict | list) for row in value):
        return value
    own = [row for row in value if guess in map(_letters, members(row).values())]
    return own if len(own) == 1 else value


def _rows_by_key(value: dict[str, Any], guess: str) -> list[Any]:
    """The rows of a history that is keyed by the guess, or by the number of the turn."""
    if own := [row for key, row in value.items() if _letters(key) == guess]:
        return own
    numbers = [str(number) for number in range(len(value) + 1)]
    for keys in (numbers[:-1], numbers[1:]):
        if all(isinstance(value.get(key), dict | list) for key in keys):
            return [value[key] for key in keys]
    return []


def _letters(code: object) -> str:
    """A code without what stands between its symbols."""
    return re.sub(r"""[\s,'"\[\]]""", "", str(code)).lower()


def _is_last_step(value: Any) -> bool:
    """Whether it is the tuple of a gym's `step`, and says that the episode has ended."""
    match value:
        case [_, int() | float(), bool(terminated), bool(truncated), dict()]:
            return terminated or truncated
        case [_, int() | float(), bool(done), dict()] | [bool(done), dict()]:
            return done
    return False
