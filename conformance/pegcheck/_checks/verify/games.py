"""Groups rows that have no secret into games, and judges each game as a transcript."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as changed
from itertools import pairwise

from msgspec.structs import replace

from pegcheck._checks.verify.audit import OUTSIDE_PROFILE, Audit
from pegcheck._checks.verify.codes import written
from pegcheck._checks.verify.columns import FEWEST_TURNS, Signs
from pegcheck._checks.verify.layout import Layout
from pegcheck._checks.verify.messages import doubt
from pegcheck._checks.verify.table_row import CannotJudge, TableRow
from pegcheck._config.presets import PRESETS
from pegcheck._core.ledger import Right, Unknown, Wrong
from pegcheck._core.run import Totals, WrongRecord
from pegcheck._core.transcript import Board, Transcript, Turn, spelled
from pegcheck._diagnosis.transcripts import findings
from pegcheck._judging.transcript_contradiction import contradiction
from pegcheck._judging.transcript_judge import is_right, winning_guess, wrong_flag, wrong_turns
from pegcheck._judging.transcript_secrets import can_search
from pegcheck._notation.written_codes import usual_symbols

MAX_OPEN_GAMES, MAX_TURNS = 10_000, 1000
_FEW_TURNS = 3  # So few fit two games almost always, which then says nothing.
_GAMES_KEPT = 1000  # Of the right ones and of the wrong ones, to name the fault.


@dataclass
class _Game:
    own_id: str
    turns: list[Turn] = field(default_factory=list)
    signs: list[Signs] = field(default_factory=list)  # Of each row.


class HiddenGames:
    def __init__(self, layout: Layout, audit: Audit) -> None:
        self._layout, self._audit = layout, audit
        self._profile = audit.config.profile()
        self._open: dict[str, _Game] = {}
        self._right: list[Transcript] = []
        self._wrong: list[Transcript] = []
        self._wrong_count = 0
        self._hints_at_lag = False  # As a table does that opens without pegs.
        self._may_lag: bool | None = None  # The first game that fits no secret has it found out.

    def add(self, row: TableRow, turns: Collection[Turn]) -> None:
        """A row has a turn for each column of replies."""
        if not self._open:
            is_late = self._layout.replies[0].lags if self._layout.secret else row.index > 0
            self._hints_at_lag = is_late or not _with_pegs(turns)
        game = self._open.pop(row.game, None) or _Game(row.own_id)
        self._open[row.game] = game  # The last used comes last.
        if len(game.signs) == MAX_TURNS:
            raise CannotJudge(f"a game without a secret has at most {MAX_TURNS:,} rows")
        game.turns += turns
        game.signs.append(row.signs)
        if len(self._open) > MAX_OPEN_GAMES:
            self._judge(self._open.pop(next(iter(self._open))))

    def finish(self) -> None:
        try:
            for game in self._open.values():
                self._judge(game)
        finally:
            self._report()

    def _report(self) -> None:
        if games := [*self._wrong, *self._right]:
            self._audit.unchecked.append("the real secrets of games that have none in the file")
        if self._right and not any(_with_pegs(game.turns) for game in games):
            problem = "no reply has a peg, so any secret of other symbols fits"
            self._audit.ledger.lacks(f"{self._right[0].turns[0].place}: {problem}")
        for finding in findings(games, self._names()) if self._wrong else ():
            self._audit.findings.append(replace(finding, count=self._wrong_count))

    def _names(self) -> list[str]:
        """The symbols of the board. Unless they are stated, some may never have been guessed."""
        codes = self._layout.codes
        low, high = self._profile.symbols
        count = low if low == high else len(usual_symbols(codes.names))
        more = 0 if codes.is_stated else count - len(codes.names)
        return [*codes.names, *("?" for _ in range(more))]

    def _judge(self, game: _Game) -> None:
        length, names, rows = len(game.turns[0].guess), self._names(), len(game.signs)
        if not self._profile.length[0] <= length <= self._profile.length[1]:
            self._audit.ledger.enter(OUTSIDE_PROFILE, rows)
            return
        board = Board(length, len(names), self._profile.repeats in ("both", "secret"))
        transcript = Transcript(board, tuple(game.turns))
        won = changed(transcript, secret=winning_guess(transcript))
        if not can_search(board):  # A guess that won is the only secret that could fit.
            transcript = won
        problem = self._why_not_judged(transcript)
        fits = not problem and is_right(won if won.secret and board.repetition else transcript)
        if problem := problem or (None if fits else self._why_not_blamed(game, transcript)):
            self._audit.ledger.enter(Unknown(f"{game.turns[0].place}: {problem}"), rows)
            return
        self._audit.ledger.enter(Right() if fits else Wrong(), rows)
        self._audit.suites["games"] += Totals(cases=1, passed=int(fits), failed=int(not fits))
        if len(kept := self._right if fits else self._wrong) < _GAMES_KEPT:
            kept.append(transcript)
        if not fits:
            self._wrong_count += 1
            self._list(game, transcript, names)

    def _why_not_judged(self, transcript: Transcript) -> str | None:
        board = transcript.board
        if odd := [turn for turn in transcript.turns if len(turn.guess) != board.length]:
            return (
                f"this guess and the one at {odd[0].place} differ in length; has a spreadsheet"
                " dropped a leading zero?"
            )
        if not (transcript.secret or can_search(board)):
            return (
                f"without its secret or a win, a game of {board.length} pegs and {board.symbols}"
                " symbols is too large to judge"
            )
        return None

    def _why_not_blamed(self, game: _Game, transcript: Transcript) -> str | None:
        """A contradiction may come from the board, the grouping or the reading that we took."""
        if flag := wrong_flag([transcript], resize=False):
            return f"no secret of the board fits this game. {flag}"
        earlier = (turn for turn in game.turns if turn.place != game.turns[-1].place)
        goes_on = any(turn.reply.black == len(turn.guess) for turn in earlier)
        if goes_on or _has_a_turn_twice(game.signs):
            sign = "goes on after a win" if goes_on else "has one turn twice"
            return f"no secret fits this game, but it {sign}; give each game its own id"
        columns = self._layout.columns
        if self._may_lag is None:
            games = [Transcript(transcript.board, (*each.turns,)) for each in self._open.values()]
            is_long = any(each.turns[2:] and _with_pegs(each.turns) > 1 for each in games)
            self._may_lag = (self._hints_at_lag or is_long) and all(map(_fits_rows_above, games))
        if self._may_lag and not columns.stated_replies:
            return doubt(self._layout, "no secret fits, but each reply may answer the row above")
        may_be_lost = is_right(changed(transcript, turns=transcript.turns[:FEWEST_TURNS]))
        says_what_is_played = game.own_id.lower() in PRESETS
        may_be_several = says_what_is_played or may_span_games(game.signs, may_be_lost)
        may_be_several |= written(game.signs[0][0]) not in ("0", "1") and _may_restart(transcript)
        if may_be_several and not columns.are_games_stated:
            problem = "no secret fits what may be several games; give each game its own id"
            return doubt(self._layout, problem)
        if self._layout.is_guess_in_doubt:
            return doubt(self._layout, "no secret fits, but another column may hold the guesses")
        for column in (column for column in self._layout.replies if not column.supports_blame):
            return (
                "no secret fits this game, but nothing says what its replies mean; if they are as"
                f" read, add {column.flag}"
            )
        return None

    def _list(self, game: _Game, transcript: Transcript, names: list[str]) -> None:
        turns, notes = transcript.turns, {}
        if transcript.secret:
            notes = dict.fromkeys(wrong_turns(transcript), "The game was won with this secret.")
        elif self._audit.wants_each_failure and (found := contradiction(transcript, names)):
            last = found.rows[-1]
            notes = dict.fromkeys(found.rows, f"See {turns[last].place}.") | {last: found.reason}
        for row, note in notes.items():
            turn = turns[row]
            codes = spelled(transcript.secret or (), names), spelled(turn.guess, names)
            record = WrongRecord(turn.place, game.own_id, *codes, "", turn.text, note)
            self._audit.list_wrong(record)


def may_span_games(rows: Sequence[Signs], may_be_lost: bool = True) -> bool:
    """Whether the rows of one id may be of several games, as when they go on after a loss."""
    labels_change = any(above[1:] != row[1:] for above, row in pairwise(rows))
    return (may_be_lost and len(rows) > FEWEST_TURNS) or labels_change or _has_a_turn_twice(rows)


def _has_a_turn_twice(rows: Sequence[Signs]) -> bool:
    numbers = [number for row in rows if (number := written(row[0]))]
    return len(set(numbers)) < len(numbers)


def _with_pegs(turns: Collection[Turn]) -> int:
    return sum(turn.reply.black + turn.reply.white > 0 for turn in turns)


def _may_restart(game: Transcript) -> bool:
    """Whether its rows fit a few games, of which the last is not won by its first guess."""
    end = len(turns := game.turns)
    for _ in range(max(2, end // 3)) if end > _FEW_TURNS and can_search(game.board) else ():
        unfit = (n for n in range(end)[::-1] if not is_right(changed(game, turns=turns[n:end])))
        if (end := next(unfit, -1) + 1) == len(turns) - 1 and winning_guess(game):
            return False
    return end == 0


def _fits_rows_above(game: Transcript) -> bool:
    """Whether each reply may answer the guess above it. No guess follows a win, so none is one."""
    pairs = ((above, turn) for above, turn in pairwise(game.turns) if above.place != turn.place)
    lagged = changed(game, turns=tuple(changed(turn, guess=above.guess) for above, turn in pairs))
    is_even = {len(turn.guess) for turn in game.turns} == {game.board.length}
    return is_even and can_search(game.board) and not winning_guess(lagged) and is_right(lagged)
