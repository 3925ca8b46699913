"""A game that a function of this process begins."""

import inspect
import json
import traceback
from collections.abc import Callable
from copy import copy
from typing import Any

from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response, Typed
from pegcheck._languages.python.bridge.facts import plain
from pegcheck._targets.game import GameBroke
from pegcheck._targets.responses import Responses, of_a_crash, refusal


class FunctionGames:
    def __init__(self, start: Callable[..., Any]) -> None:
        self._start = start
        parameters = list(inspect.signature(start).parameters.values())
        self.sets_secret = any(
            each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
            and (each.default is each.empty or each.name == "secret")
            for each in parameters[:1]
        )

    def start(self, secret: Typed | None) -> "FunctionGame":
        try:
            guess = self._start(secret) if self.sets_secret else self._start()
        except Exception as error:
            raise TargetError(f"the game did not start: {_described(error)}") from None
        if not callable(guess):
            wanted = "a function from a guess to its reply"
            raise TargetError(f"start must return {wanted}, not {guess!r:.80}")
        return FunctionGame(guess)

    def redact(self, text: str) -> str:
        return text

    def close(self) -> None:
        pass


class FunctionGame:
    def __init__(self, guess: Callable[[Typed], Any]) -> None:
        self._guess, self._responses = guess, Responses()
        self.opening = self._responses.of("")

    def guess(self, typed: Typed) -> Response:
        try:
            value = self._guess(copy(typed))
        except Exception as error:
            said = refusal(str(error), typed)
            if isinstance(error, ValueError):
                return said
            said = of_a_crash(str(error), said)
            raise GameBroke("crash", f"it raised {_described(error)}", response=said) from None
        return self._responses.of(json.loads(json.dumps(plain(value))), typed)

    def close(self) -> None:
        pass


def _described(error: Exception) -> str:
    return traceback.format_exception_only(error)[-1].strip()
