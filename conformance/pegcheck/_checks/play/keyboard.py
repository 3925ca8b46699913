"""Judges a Wordle's keyboard against the game's own marks, wherever one can be read."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.log import Exchange
from pegcheck._checks.play.read_game import ReadGame
from pegcheck._checks.play.turns import ReadTurn, marked_rows
from pegcheck._notation.keyboard import keyboard_of
from pegcheck._notation.screen_text import ScreenText
from pegcheck_oracle import keyboard


@dataclass(frozen=True)
class WrongKey:
    letter: str
    shown: int | None
    right: int | None


class KeyboardJudge:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    @cached_property
    def marks_shown(self) -> set[int]:
        """Some keyboards show only that a letter is absent, and some only that it is not."""
        games = self._evidence.games if self._evidence.with_marks else ()
        shown = (self._keys(game, turn) for game in games for turn in game.plain if turn.reply)
        return {mark for keys in shown if keys for mark in keys.values()}

    def wrong_keys(self, game: ReadGame, turn: ReadTurn) -> list[WrongKey]:
        """A last screen is left out: a game that has ended need not renew its keyboard."""
        keys = self._keys(game, turn) if self.marks_shown and turn is not game.last else None
        if keys is None:
            return []
        rows = marked_rows([each for each in game.taken if each.number <= turn.number])
        names = self._evidence.config.names
        right = {names[symbol].lower(): mark for symbol, mark in keyboard(rows).items()}
        return [
            WrongKey(letter, keys.get(letter), right.get(letter))
            for letter in sorted({*keys, *right})
            if keys.get(letter) != right.get(letter)
            and right.get(letter) in (None, *self.marks_shown)
        ]

    def _keys(self, game: ReadGame, turn: ReadTurn) -> Mapping[str, int] | None:
        names = self._evidence.config.names
        guesses = (each.guess for each in game.taken if each.number <= turn.number)
        return _keys(turn.exchange, frozenset(names[s].lower() for g in guesses for s in g))


@lru_cache(maxsize=4096)
def _keys(exchange: Exchange, guessed: frozenset[str]) -> Mapping[str, int] | None:
    response = exchange.response
    if response.keyboard is None and isinstance(response.value, ScreenText):
        return keyboard_of(response.value, guessed)
    return response.keyboard
