"""Judges the keyboard that a game shows: each key has the best mark that its letter has had."""

from collections.abc import Mapping
from functools import lru_cache

from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.games import ReadGame
from pegcheck._checks.play.log import Exchange
from pegcheck._checks.play.turns import ReadTurn, marked_rows
from pegcheck._core.transcript import MARK_NAMES
from pegcheck._notation.keyboard import keyboard_of
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.words import says_hint
from pegcheck_oracle import keyboard


class KeyJudge:
    def __init__(self, evidence: Evidence) -> None:
        self._letters = [name.lower() for name in evidence.config.names]
        games = evidence.games if evidence.with_marks else ()
        turns = (turn for game in games for turn in game.plain)
        games = () if any(map(_has_other_colors, turns)) else games
        shown = (self._keys(game, turn) for game in games for turn in game.plain if turn.reply)
        # Some keyboards show only that a letter is absent, and some only that it is not.
        self.marks_shown = {mark for keys in shown if keys for mark in keys.values()}

    def wrong_key(self, game: ReadGame, turn: ReadTurn) -> str:
        """A key that the game's own marks contradict. One that has ended need not renew them."""
        keys = self._keys(game, turn) if self.marks_shown and turn is not game.last else None
        so_far = [each for each in game.taken if each.number <= turn.number]
        rows = marked_rows(so_far)
        if keys is None or len(rows) < len(so_far):  # A row that was not read has marked keys too.
            return ""
        right = {self._letters[symbol]: mark for symbol, mark in keyboard(rows).items()}
        may_hint = any(each.new_words for each in so_far) or says_hint(game.log.opening.text)
        for letter in sorted({*keys, *right}):
            marks = keys.get(letter), right.get(letter)
            if may_hint and keys.get(letter, -1) > right.get(letter, -1):
                continue  # A hint may tell more than the rows.
            if marks[0] != marks[1] and marks[1] in (None, *self.marks_shown):
                shown, due = ("unmarked" if mark is None else MARK_NAMES[mark] for mark in marks)
                return f"The key {letter} is {shown}, and should be {due}."
        return ""

    def _keys(self, game: ReadGame, turn: ReadTurn) -> Mapping[str, int] | None:
        guessed = {s for each in game.taken if each.number <= turn.number for s in each.guess}
        if first := game.log.first_round:  # Its keys may have been left as they were.
            guessed.update(*(exchange.guess for exchange in first.exchanges))
        return _keys_shown(turn.exchange, frozenset(self._letters[s] for s in guessed))


def _has_other_colors(turn: ReadTurn) -> bool:
    """Keys are read as green and yellow, and a page may mark in orange and blue."""
    board = turn.exchange.response.board
    return bool(board and turn.reply and board.hues != turn.reply.marks)


@lru_cache(maxsize=4096)
def _keys_shown(exchange: Exchange, guessed: frozenset[str]) -> Mapping[str, int] | None:
    response = exchange.response
    if response.keyboard is None and isinstance(response.value, ScreenText):
        return keyboard_of(response.value, guessed)
    return response.keyboard
