"""One game under one reader: its turns, which of them it took, and how it ended."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache

from pegcheck._checks.play.log import GameLog
from pegcheck._checks.play.turns import ReadTurn
from pegcheck._core.transcript import Board, Code, Transcript, Turn
from pegcheck._judging import transcript_judge
from pegcheck._judging.transcript_secrets import fitting

SHORTEST_GAME = 4  # Turns. No public game gives fewer.

# The same games are judged again after each new one.
is_right = lru_cache(maxsize=4096)(transcript_judge.is_right)


class Ending(Enum):
    NONE = auto()
    WON = auto()  # By what it shows. The guess need not have been the secret.
    LOST = auto()
    BROKE = auto()


@dataclass(frozen=True, eq=False)
class ReadGame:
    board: Board
    log: GameLog
    turns: tuple[ReadTurn, ...]  # One for each exchange of the log.
    refused: Collection[ReadTurn] = ()
    ending: Ending = Ending.NONE
    last: ReadTurn | None = None  # The turn that ended it.

    def ended(self, ending: Ending, last: ReadTurn) -> "ReadGame":
        return replace(self, ending=ending, last=last)

    @cached_property
    def played(self) -> tuple[ReadTurn, ...]:
        """The turns up to its end."""
        return self.turns[: self.last.number] if self.last else self.turns

    @cached_property
    def taken(self) -> tuple[ReadTurn, ...]:
        """Those of them that it did not refuse."""
        return tuple(turn for turn in self.played if turn not in self.refused)

    @cached_property
    def plain(self) -> tuple[ReadTurn, ...]:
        """Those of them whose screens are ordinary: a last one may show the secret, or a score."""
        is_full = self.ending is Ending.WON and self.last and self.last.is_all_black
        return tuple(turn for turn in self.taken if turn is not self.last or is_full)

    @cached_property
    def hidden(self) -> Transcript:
        return transcript_of(self.board, self.plain)

    @cached_property
    def stated(self) -> Transcript:
        """With the secret that was set or revealed, if there is one."""
        return replace(self.hidden, secret=self.log.secret)

    @property
    def afterwards(self) -> tuple[ReadTurn, ...]:
        return self.turns[len(self.played) :]

    @property
    def winning_guess(self) -> Code | None:
        return self.last.guess if self.last and self.ending is Ending.WON else None

    @property
    def is_win_shown(self) -> bool:
        """Whether the game itself took its last guess for a win, beyond giving it all black."""
        last = self.last if self.ending is Ending.WON else None
        return bool(
            last and (last.says_win or last.says_loss or last.is_over or not last.is_all_black)
        )

    @cached_property
    def length(self) -> int:
        """How many turns it had used when it last showed a reply that was no win."""
        turns = enumerate(self.taken, 1)
        return max((n for n, t in turns if not (t.is_blank or t.is_all_black)), default=0)

    @cached_property
    def secret(self) -> Code | None:
        """The secret, if it was guessed, is stated, or is the only one that fits."""
        if known := self.winning_guess or self.log.secret:
            return known
        secrets = fitting(self.hidden)
        return secrets.first(1)[0] if secrets.count == 1 else None

    def could_win(self, turn: ReadTurn) -> bool:
        """Whether the guess is the stated secret, or else one that the earlier replies allow."""
        if self.log.secret:
            return turn.guess == self.log.secret
        earlier = (each for each in self.taken if each.number < turn.number)
        return is_right(transcript_of(self.board, earlier, turn.guess))


def transcript_of(
    board: Board, turns: Iterable[ReadTurn], secret: Code | None = None
) -> Transcript:
    replies = (turn.with_reply(turn.reply) for turn in turns if turn.reply)
    return Transcript(board, tuple(replies), secret)


def with_turns(transcript: Transcript, *turns: Turn) -> Transcript:
    in_order = sorted((*transcript.turns, *turns), key=lambda turn: turn.number or 0)
    return replace(transcript, turns=tuple(in_order))


def wrong_count(games: Iterable[ReadGame]) -> int:
    return sum(not is_right(game.stated) for game in games)


def longest(games: Iterable[ReadGame]) -> int:
    return max((game.length for game in games), default=0)


def common_words(turns: Iterable[ReadTurn]) -> frozenset[str]:
    words = [turn.new_words for turn in turns]
    return frozenset.intersection(*words) if words else frozenset()
