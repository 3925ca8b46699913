"""One game under one reader: its turns, which of them it took, and where and how it ended."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import chain, pairwise

from pegcheck._checks.play.log import GameLog
from pegcheck._checks.play.turns import ReadTurn
from pegcheck._core.transcript import Board, Code, Reply, Transcript, Turn
from pegcheck._judging import transcript_judge
from pegcheck._judging.transcript_secrets import fitting
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.words import may_be_a_warning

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

    @cached_property
    def goes_on(self) -> bool:
        """Whether it scores the guesses after its win, and with the same secret."""
        scored = [turn for turn in self.afterwards if not turn.is_blank]
        scored = [turn for turn in scored if not turn.is_last] or scored
        replies = transcript_of(self.board, scored, self.winning_guess)
        return bool(scored) and self.winning_guess is not None and is_right(replies)

    @property
    def winning_guess(self) -> Code | None:
        return self.last.guess if self.last and self.ending is Ending.WON else None

    @property
    def is_win_shown(self) -> bool:
        """Whether the game itself took its last guess for a win, beyond giving it all black."""
        last = self.last if self.ending is Ending.WON else None
        has_ended = last and (last.says_win or last.says_loss or last.is_over)
        return bool(has_ended or (last and not last.is_all_black))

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

    def announces(self, says: Callable[[str], bool]) -> bool:
        """In its last turn. A game that starts again may repeat the rules that it opened with."""
        last, opening = self.played[-1], self.log.opening.said.lower()
        news = (clause for clause, words in last.exchange.clauses.items() if words & last.new_words)
        news = (clause for clause in news if clause not in opening)
        parts = ([clause] if may_be_a_warning(clause) else clause.split(",") for clause in news)
        return any(map(says, chain.from_iterable(parts)))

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


def shared_words(turns: Iterable[ReadTurn]) -> frozenset[str]:
    words = [turn.new_words for turn in turns]
    return frozenset.intersection(*words) if words else frozenset()


def with_shown_end(game: ReadGame) -> ReadGame:
    """End a game at the first turn that says or shows that it is over."""
    for turn, following in zip(game.turns, [*game.turns[1:], None], strict=False):
        if turn.crash:
            return game.ended(Ending.BROKE, turn)
        stops = following and following.is_blank and (following.is_refused or following.says_loss)
        if turn.says_win or (turn.mentions_win and stops):
            return game.ended(Ending.WON, turn)
        if turn.is_all_black and (game.could_win(turn) or not turn.says_loss):
            return game.ended(Ending.WON, turn)
        if turn.is_last:
            return game.ended(Ending.NONE if turn in game.refused else Ending.LOST, turn)
    return game


def with_hidden_ends(games: Sequence[ReadGame]) -> list[ReadGame]:
    """Many games end in no words that pegcheck knows, so go by what the games have in common."""
    most = longest(games)
    wins = [g.last for g in games if g.last and g.last.mentions_win and _may_be_won(g, most)]
    games = [_with_quiet_win(_with_win_by_words(game, wins, most), most) for game in games]
    no_pegs = {
        turn.new_words
        for game in games
        for turn, following in pairwise(game.taken)
        if turn.is_blank and turn.new_words and not following.is_blank
    }
    return _with_restarts([_with_quiet_loss(game, most, no_pegs) for game in games])


def _may_be_won(game: ReadGame, most: int) -> bool:
    """A loss may speak of wins, as statistics do. Its own reply then shows that it is none."""
    last = game.played[-1]
    lacks_blacks = not (last.is_blank or last.is_stale or last.is_all_black or game.log.secret)
    return game.could_win(last) and not (lacks_blacks and last.number >= most)


def _with_win_by_words(game: ReadGame, wins: Sequence[ReadTurn], most: int) -> ReadGame:
    """Words of praise are a win if they are those of the true wins. "The computer won" is none."""
    words = shared_words([win for win in wins if win.is_over or win.is_all_black] or wins)
    for turn in game.taken:
        if turn is not game.last and turn.mentions_win and words and words <= turn.new_words:
            return game.ended(Ending.WON, turn)
    last = game.last
    if not (last and last.mentions_win) or last.is_all_black or _may_be_won(game, most):
        return game
    is_praise = words and not (last.is_over or words & last.new_words)
    is_loss = last.number >= most and all(last.new_words != win.new_words for win in wins)
    return game.ended(Ending.LOST, last) if is_praise or is_loss else game


def _with_quiet_win(game: ReadGame, most: int) -> ReadGame:
    """A win may get no reply. The guess could be the secret, and the game is not as before."""
    for used, turn in enumerate(game.taken, 1):
        if not turn.is_blank or turn.crash or turn.says_win or not game.could_win(turn):
            continue
        later = game.taken[used:]
        stops = turn.is_over or (bool(later) and all(each.is_blank for each in later))
        if later and not (stops or turn.new_words):
            continue
        onward = transcript_of(game.board, game.taken)
        onward = with_turns(onward, turn.with_reply(turn.unsure_reply or Reply(0, 0)))
        # In the last turn, a game that is lost may leave out the reply too.
        is_unlike_a_loss = used <= most or not (turn.says_loss or stops or turn is game.last)
        is_likely = (stops and used < most) or (is_unlike_a_loss and not is_right(onward))
        is_asked_for = isinstance(turn.exchange.response.value, ScreenText) and used == most + 1
        if game.log.secret or is_likely or (is_asked_for and turn.guess == game.secret):
            return game.ended(Ending.WON, turn)
    return game


def _with_quiet_loss(game: ReadGame, most: int, no_pegs: set[frozenset[str]]) -> ReadGame:
    """End a game where its replies stop for good, if no game has had a reply in so late a turn.

    `no_pegs` holds the words, such as "no matches", that stand for a reply in the course of a game.
    """
    if game.ending is Ending.WON or most < SHORTEST_GAME - 1:
        return game
    answered = [t.number for t in game.taken if not t.is_blank or t.new_words in no_pegs]
    answered += [turn.number for turn in game.taken[:most] if turn.just_goes_on]
    rest = game.played[max(answered, default=0) :]
    if game.length >= most and len(rest) > 1 and all(turn in game.refused for turn in rest):
        return game.ended(Ending.LOST, rest[0])
    late = [turn for turn in rest if turn.number > most and turn not in game.refused]
    is_over = late and not late[0].crash and (late[1:] or late[0].new_words)
    return game.ended(Ending.LOST, late[0]) if is_over else game


def _with_restarts(games: list[ReadGame]) -> list[ReadGame]:
    """End the games where they all say much what a loss does, and go on with a new secret."""
    if not wrong_count(games):
        return games
    for last in range(SHORTEST_GAME, max(len(game.taken) for game in games)):
        longer = [game for game in games if len(game.taken) > last]
        words = shared_words(game.taken[last - 1] for game in longer)
        loss = shared_words(game.played[-1] for game in longer if game.ending is Ending.LOST)
        if not words or 2 * len(words & loss) < min(len(words), len(loss)):  # A hint, perhaps.
            continue
        cut = [g.ended(Ending.LOST, g.taken[last - 1]) if g in longer else g for g in games]
        rests = (transcript_of(game.board, game.taken[last : 2 * last - 1]) for game in longer)
        if not wrong_count(cut) and all(map(is_right, rests)):
            return cut
    return games
