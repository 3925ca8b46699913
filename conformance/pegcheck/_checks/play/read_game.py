"""One game under one reader: its transcript, and how it ended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pegcheck._checks.play.rows import GameLog, Row
from pegcheck._core.transcript import Board, Code, Transcript
from pegcheck._judging import transcript_judge
from pegcheck._judging.transcript_secrets import fitting

SHORTEST_GAME = 4  # Turns.

# The same games are judged again after each new one.
is_right = lru_cache(maxsize=4096)(transcript_judge.is_right)


@dataclass(frozen=True, eq=False)
class ReadGame:
    """A game's rows, less those of the kinds that it refuses."""

    board: Board
    log: GameLog
    rows: tuple[Row, ...]

    @cached_property
    def ending(self) -> Row | None:
        """The last row, if it ends the game with anything but a full reply.

        There a game may show its secret, a score or an old row in place of the reply. So such a
        row is no ground for blame.
        """
        last = self.rows[-1] if self.rows else None
        if not last or not last.is_last or last.is_all_black or last.failure:
            return None
        is_swapped_win = last.says_win and last.reply and last.reply.white == self.board.length
        return None if is_swapped_win else last

    @cached_property
    def hidden(self) -> Transcript:
        turns = (row.turn for row in self.rows if row is not self.ending)
        return Transcript(self.board, tuple(filter(None, turns)))

    @cached_property
    def stated(self) -> Transcript:
        """With the secret that was set or revealed, if there is one."""
        return replace(self.hidden, secret=self.log.secret)

    @cached_property
    def winning_guess(self) -> Code | None:
        last = self.rows[-1] if self.rows else None
        if last and last is self.ending and last.says_win:
            # "The computer wins" is also said to a last guess that cannot be the secret.
            is_possible = is_right(replace(self.hidden, secret=last.guess))
            return last.guess if is_possible or last.guess == self.log.secret else None
        return last.guess if last and (last.is_all_black or last.says_win) else None

    @property
    def is_win_shown(self) -> bool:
        """Whether the game itself took the winning guess for a win."""
        if self.winning_guess is None:
            return False
        return self.rows[-1].says_win or self.rows[-1].exchange.response.over

    @cached_property
    def secret(self) -> Code | None:
        """The secret, if it is stated, was guessed, or is the only one that fits."""
        if known := self.winning_guess or self.log.secret:
            return known
        secrets = fitting(self.hidden)
        return secrets.first(1)[0] if secrets.count == 1 else None

    @cached_property
    def silent(self) -> list[Row]:
        """The rows in the course of the game that are neither a reply nor a refusal."""
        rows = (row for row in self.rows if row is not self.ending and not row.failure)
        return [row for row in rows if row.reply is None and not row.is_refused]

    @cached_property
    def closing_refusals(self) -> tuple[Row, ...]:
        """Refusals after the last reply: the way in which many servers say that a game is over."""
        answered = [index for index, row in enumerate(self.rows) if not row.is_refused]
        return self.rows[answered[-1] + 1 :] if len(answered) >= SHORTEST_GAME - 1 else ()


def wrong_count(games: Sequence[ReadGame]) -> int:
    return sum(not is_right(game.stated) for game in games)
