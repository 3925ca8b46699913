"""Calls the user's function, and says what came of it."""

from __future__ import annotations

import binascii
import json
import marshal
import sys
import types
from array import array
from collections.abc import Callable, Sequence
from typing import Any

from .facts import error_of, plain
from .streams import CapturedOutput, Waited

_BUILT_IN = frozenset({tuple, list, dict, str, int})


def call(
    function: Callable[..., Any],
    arguments: Sequence[Any],
    screen: CapturedOutput,
    of_enum: str = "name",
) -> dict[str, Any]:
    screen.text = ""
    try:
        return _returned(function(*arguments), screen, of_enum)
    except BaseException as error:
        return _raised(error, screen)


def call_with_document(
    function: Callable[..., Any], text: str, screen: CapturedOutput
) -> dict[str, Any]:
    return call(lambda: function(json.loads(text)), (), screen, of_enum="value")


def call_with_pairs(
    function: Callable[..., Any], request: dict[str, Any], screen: CapturedOutput
) -> dict[str, Any]:
    """Each distinct outcome once, and an index for each pair. This loop is all of a proof."""
    secrets, guesses, extra = request["secrets"], request["guesses"], request.get("extra")
    if extra:
        given = function
        function = lambda first, second: given(first, second, *extra)  # noqa: E731
    guess_first = request.get("guess_first")
    copy: Callable[[Any], Any] = list.copy if isinstance(guesses[0], list) else type(guesses[0])
    outcomes: list[dict[str, Any]] = []
    places: dict[str, int] = {}

    def index_of(outcome: dict[str, Any]) -> int:
        screen.text = ""
        index = places.setdefault(repr(outcome), len(outcomes))
        if index == len(outcomes):
            outcomes.append(json.loads(json.dumps(outcome)))  # The function may reuse its list.
        return index

    # marshal is the quickest way to a key that tells 1 from True, and takes lists.
    known: dict[bytes, int] = {}
    found: list[int] = []
    key_of = marshal.dumps
    screen.text = ""
    for secret in secrets:
        for guess in guesses:
            try:
                if guess_first:
                    result = function(copy(guess), copy(secret))
                else:
                    result = function(copy(secret), copy(guess))
                try:
                    key = key_of(result if type(result) in _BUILT_IN else _fields(result), 2)
                except ValueError:  # It holds objects of the user's own.
                    key = b""
                index = known.get(key)
                if index is None or screen.text:
                    is_reusable = key and not screen.text
                    index = index_of(_returned(result, screen, "name"))
                    if is_reusable:
                        known[key] = index
            except BaseException as error:
                index = index_of(_raised(error, screen))
            found.append(index)
    indexes = array("H", found)
    if sys.byteorder == "big":
        indexes.byteswap()
    return {
        "is": "table",
        "outcomes": outcomes,
        "indexes": binascii.b2a_base64(indexes.tobytes(), newline=False).decode(),
    }


def _fields(record: Any) -> Any:
    """What a named tuple or a dataclass holds, marked by its class."""
    if isinstance(record, tuple):
        return (..., id(type(record)), *record)
    if hasattr(record, "__dataclass_fields__") and hasattr(record, "__dict__"):
        return ..., id(type(record)), vars(record)
    raise ValueError


def _returned(result: Any, screen: CapturedOutput, of_enum: str) -> dict[str, Any]:
    if isinstance(result, types.CoroutineType):
        import asyncio

        result = asyncio.run(result)
    if isinstance(result, Exception):
        return {**_raised(result, screen), "returned": True}
    return {"is": "returned", "value": plain(result, of_enum), "printed": screen.text}


def _raised(error: BaseException, screen: CapturedOutput) -> dict[str, Any]:
    if isinstance(error, KeyboardInterrupt):
        raise error
    if isinstance(error, Waited):
        return {"is": "waited", "printed": screen.text}
    if isinstance(error, SystemExit):
        status = error.code if isinstance(error.code, int) else int(error.code is not None)
        return {"is": "exited", "status": int(status), "printed": screen.text}
    return {"is": "raised", "error": error_of(error), "printed": screen.text}
