"""What the games so far show, under one reader."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from pegcheck._checks.play.endings import cut_at_ends, with_late_errors_as_refusals
from pegcheck._checks.play.read_game import ReadGame, is_right, wrong_count
from pegcheck._checks.play.refusals import REPEATS, Kind, Refusal, refusals
from pegcheck._checks.play.rows import GameLog, Row, RowReader
from pegcheck._core.transcript import Board, Reply, Transcript, Turn, has_repeats
from pegcheck._judging import transcript_judge as judge
from pegcheck._judging.transcript_rules import Rule
from pegcheck._notation.screen_text import ScreenText
from pegcheck_oracle import feedback

_FEWEST_BLACKS_FOLLOWED = 3

# The same games are judged again after each new one.
_rules_that_fit = lru_cache(maxsize=4096)(judge.rules_that_fit)


class Evidence:
    def __init__(
        self, rows: RowReader, logs: Sequence[GameLog], board: Board, names: Sequence[str]
    ) -> None:
        rows.learn_usual_words(logs)
        self.row_reader, self.reader, self.board = rows, rows.reader, board
        games = [ReadGame(board, log, tuple(rows.rows(log))) for log in logs]
        games = with_late_errors_as_refusals(_with_unchanged_as_no_pegs(games))
        self.responses_read = sum(bool(rows.read(e)) for log in logs for e in log.exchanges)
        self.refusals: list[Refusal] = []
        self.possible_refusals: list[Refusal] = []
        for refusal in refusals([row for game in games for row in game.rows], names):
            without = _without(games, refusal.kind)
            if refusal.is_said or wrong_count(without) < wrong_count(_as_read(games, refusal.kind)):
                (self.refusals if refusal.is_repeated else self.possible_refusals).append(refusal)
                games = without if refusal.is_repeated else games
        self.games = cut_at_ends(games)
        self.ignores_repeats_in_secret = self._ignores_repeats_in_secret()
        if self.ignores_repeats_in_secret:
            self.games = [game for game in self.games if not has_repeats(game.log.secret or ())]

    @property
    def refused_kinds(self) -> list[Kind]:
        return [refusal.kind for refusal in self.refusals]

    def is_right_without(self, kind: Kind) -> bool:
        return not wrong_count(_without(self.games, kind))

    @cached_property
    def transcripts(self) -> list[Transcript]:
        """One for each game. It has a secret only where the stated one can be trusted."""
        return [game.stated if self._trusts(game) else game.hidden for game in self.games]

    @cached_property
    def wrong(self) -> list[ReadGame]:
        pairs = zip(self.games, self.transcripts, strict=True)
        return [game for game, transcript in pairs if not is_right(transcript)]

    @cached_property
    def disputed(self) -> list[ReadGame]:
        """The games whose replies do not belong to the secret that was set or revealed."""
        return [game for game in self.games if game.log.secret and not self._trusts(game)]

    @cached_property
    def with_marks(self) -> bool:
        return any(turn.reply.marks for game in self.transcripts for turn in game.turns)

    @property
    def has_right_counts(self) -> bool:
        def counts_of(game: Transcript) -> Transcript:
            turns = (Turn(each.guess, replace(each.reply, marks=None)) for each in game.turns)
            return replace(game, turns=tuple(turns))

        return all(is_right(counts_of(game)) for game in self.transcripts)

    @cached_property
    def faults(self) -> tuple[Rule, ...]:
        """The faults that would give every reply so far."""
        rules = tuple(judge.visible_faults(self.with_marks))
        for transcript in sorted(self.transcripts, key=is_right):
            rules = tuple(_rules_that_fit((transcript,), rules)) if rules else ()
        return rules

    @cached_property
    def replies(self) -> int:
        return sum(len(game.turns) for game in self.transcripts)

    @cached_property
    def wins_shown(self) -> int:
        return sum(game.is_win_shown for game in self.games)

    @cached_property
    def may_be_echo(self) -> bool:
        """A reader that counts one symbol in the echo of a guess follows the secret BBBB."""
        guessed = {s for game in self.transcripts for turn in game.turns for s in turn.guess}
        secrets = ((symbol,) * self.board.length for symbol in guessed)
        return not self.wins_shown and any(
            all(judge.is_right(replace(game.hidden, secret=secret)) for game in self.games)
            for secret in secrets
        )

    @cached_property
    def turn_limit(self) -> int | None:
        """The most replies that a game has given, once one has been lost."""
        lost = (g for g in self.games if (g.ending or g.closing_refusals) and not g.winning_guess)
        if next(lost, None) is None:
            return None
        return max(sum(row.reply is not None for row in game.rows) for game in self.games)

    @cached_property
    def unread(self) -> list[Row]:
        """Responses that hold no reply, and do not stand for "no pegs" either."""
        return [
            row for game in self.games for row in game.silent if not self._has_no_pegs(game, row)
        ]

    @property
    def is_complete(self) -> bool:
        """Whether the reading is right, and no other one could make more of the games."""
        has_won = any(game.winning_guess for game in self.games)
        return has_won and not (self.wrong or self.disputed or self.unread or self.may_be_echo)

    def _has_no_pegs(self, game: ReadGame, row: Row) -> bool:
        if any(refusal.kind.holds(row.guess) for refusal in self.possible_refusals):
            return True
        transcript = self.completed(game)
        turns = (*transcript.turns, *(Turn(each.guess, Reply(0, 0)) for each in game.silent))
        return is_right(replace(transcript, turns=turns))

    def completed(self, game: ReadGame) -> Transcript:
        """A game with its ending too, a win in words standing for the full reply."""
        row, transcript = game.ending, game.stated if self._trusts(game) else game.hidden
        turn = row.turn if row else None
        if row and game.winning_guess:
            reply = Reply.right(row.guess, row.guess, self.with_marks)
            turn = Turn(row.guess, reply, row.number, row.text, row.exchange.response.text)
        return replace(transcript, turns=(*transcript.turns, turn)) if turn else transcript

    def _trusts(self, game: ReadGame) -> bool:
        secret = game.log.secret
        if secret is None:
            return False
        is_proven = game.log.is_replay or game.winning_guess == secret
        if is_proven or is_right(game.stated) or self._blacks_follow:
            return True
        # No other secret fits, and a secret of this kind has won another game.
        won = (g.winning_guess for g in self.games if g.winning_guess == g.log.secret)
        is_like_a_winner = any(code and has_repeats(code) >= has_repeats(secret) for code in won)
        return is_like_a_winner and not is_right(game.hidden)

    @cached_property
    def _blacks_follow(self) -> bool:
        blacks = [
            (turn.reply.black, feedback(game.log.secret, turn.guess).black)
            for game in self.games
            if game.log.secret
            for turn in game.hidden.turns
        ]
        followed = sum(1 for given, _ in blacks if given)
        return followed >= _FEWEST_BLACKS_FOLLOWED and all(a == b for a, b in blacks)

    def _ignores_repeats_in_secret(self) -> bool:
        """Whether it takes a secret without repeats, and draws its own in place of any other."""
        stated = [game for game in self.games if game.log.secret]
        repeating = [game for game in stated if REPEATS.holds(game.log.secret or ())]
        plain = [game for game in stated if game not in repeating]
        return (
            len(repeating) > 1
            and any(game.winning_guess == game.log.secret for game in plain)
            and all(g.winning_guess != g.log.secret and is_right(g.hidden) for g in repeating)
            and not all(is_right(game.stated) for game in repeating)
        )


def _with_unchanged_as_no_pegs(games: list[ReadGame]) -> list[ReadGame]:
    """A board that gains a row of pegs each turn does not change when there are none."""

    def changed(row: Row) -> Row:
        page = row.exchange.response.value
        is_same = isinstance(page, ScreenText) and not any(line.changed for line in page.lines)
        return replace(row, reply=Reply(0, 0), text="") if row.is_stale and is_same else row

    if not wrong_count(games):
        return games
    others = [replace(game, rows=tuple(map(changed, game.rows))) for game in games]
    return games if wrong_count(others) else others


def _as_read(games: Sequence[ReadGame], kind: Kind) -> list[ReadGame]:
    """The games if guesses of this kind were scored after all, and silence means no pegs."""

    def scored(row: Row) -> Row:
        is_silent = row.reply is None and kind.holds(row.guess)
        return replace(row, reply=Reply(0, 0)) if is_silent else row

    return [replace(game, rows=tuple(map(scored, game.rows))) for game in games]


def _without(games: Sequence[ReadGame], kind: Kind) -> list[ReadGame]:
    """A secret of a refused kind is outside the game's board, so its game goes too."""
    return [
        replace(game, rows=tuple(row for row in game.rows if not kind.holds(row.guess)))
        for game in games
        if kind.name == "symbol" or not (game.log.secret and kind.holds(game.log.secret))
    ]
