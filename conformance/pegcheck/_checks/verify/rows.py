"""Judges the rows of a table in a user's own format, and enters each in the ledger."""

import shlex
from collections.abc import Hashable, Sequence
from functools import partial
from statistics import multimode

import numpy as np
from msgspec.structs import replace

from pegcheck._checks.verify.audit import OUTSIDE_PROFILE, SUITE, Audit
from pegcheck._checks.verify.codes import MAX_SYMBOLS, keys_of, quoted, symbols_of, written
from pegcheck._checks.verify.columns import SecretsOfGames
from pegcheck._checks.verify.games import HiddenGames
from pegcheck._checks.verify.hard_mode import HardMode
from pegcheck._checks.verify.layout import Layout
from pegcheck._checks.verify.refusals import MALFORMED, Refusals
from pegcheck._checks.verify.reply_column import ReplyColumn
from pegcheck._checks.verify.table_row import DROPPED_ZERO, CannotJudge, TableRow, is_number
from pegcheck._checks.verify.wins import Wins
from pegcheck._config.records import VerifyConfig
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._core.case import Case, Document
from pegcheck._core.ledger import Excuse, Excused, Unknown
from pegcheck._core.run import Shown, ShownReply, ShownTurn, WrongRecord
from pegcheck._core.transcript import Reply, Turn
from pegcheck._files.tables import Rows
from pegcheck._judging.judge import Judgement
from pegcheck._judging.recorded_pairs import PairBatch, RecordedPairs
from pegcheck._notation.result import COUNTS, MARKS
from pegcheck_oracle import Feedback, feedback

_Replies = dict[ReplyColumn, Feedback]


class RowJudge:
    def __init__(self, layout: Layout, config: VerifyConfig, audit: Audit) -> None:
        self.layout, self._config, self._audit, self._ledger = layout, config, audit, audit.ledger
        profile = config.profile_for(config.feedback)
        counts_only = profile.counts_only or not layout.has_marks
        self._profile = replace(profile, counts_only=counts_only, validation=False)
        self._section = audit.section(config.feedback, self._profile, layout.either_order)
        self._section.has_traits = False
        self._pairs = RecordedPairs(self._section.tally, self._profile, SUITE)
        self._secrets = SecretsOfGames()
        self._blank_is_no_pegs = bool(config.result) or layout.columns.is_pipe_table
        self._usual_length = max(multimode(layout.lengths))
        self._games = HiddenGames(layout, config, audit)
        self._refusals = Refusals(layout.codes, audit.ledger)
        self._wins = Wins(layout, audit.ledger)
        self._hard_mode = HardMode(layout.codes, audit) if config.hard_mode else None

    def judge(self, rows: Rows) -> None:
        layout, columns = self.layout, self.layout.columns
        replies = [name for column in layout.replies for name in column.names]
        replies += filter(None, [columns.error, columns.valid])
        others = columns.outcome, columns.turn
        names = filter(None, [layout.secret, layout.guess, columns.id, *replies, *others])
        cells = {name: columns.column(rows, name) for name in dict.fromkeys(names)}
        games = columns.games_of(rows)
        if layout.secret and any(games):
            cells[layout.secret] = self._secrets.fill(cells[layout.secret], games)
        guesses = layout.codes.read_all(cells[layout.guess])
        secrets = (
            layout.codes.read_all(cells[layout.secret]) if layout.secret else [b""] * len(rows)
        )
        if layout.replies[-1].is_pegs and not self._blank_is_no_pegs:
            last = cells[layout.replies[-1].names[0]]
            self._blank_is_no_pegs = _uses_blanks(secrets, guesses, last)
        scored = list(guesses)

        def judge_row(index: int) -> Judgement | None:
            row = TableRow(layout, rows, cells, index, games[index])
            try:
                if not self._is_set_aside(row, secrets[index], guesses[index]):
                    return self._judge_scored(row)
                scored[index] = b""
            except CannotJudge as problem:
                self._ledger.enter(Unknown(f"{row.place}: {problem}"))
            return None

        if self._hard_mode or not layout.secret:
            for index in range(len(rows)):
                judge_row(index)
        else:
            keys = [keys_of(cells[name]) for name in replies]
            reply_keys: Sequence[Hashable] = list(zip(*keys, strict=True)) if keys[1:] else keys[0]
            pairs = PairBatch(
                secrets, guesses, reply_keys, np.full(len(rows), self._symbol_count())
            )
            self._pairs.count(pairs, judge_row, self._audit.wants_each_failure)
        self._refusals.saw_scored(secrets, scored)
        for index in range(len(rows) if columns.outcome else 0):
            row = TableRow(layout, rows, cells, index, games[index])
            self._wins.see(row, secrets[index], scored[index])

    def finish(self) -> None:
        self._refusals.finish()
        self._wins.finish()
        if self._hard_mode:
            self._hard_mode.finish()
        self._games.finish()

    def _symbol_count(self) -> int:
        """The symbols seen so far. Under --symbols, the board may have more."""
        low, high = self._profile.symbols
        return max(len(self.layout.codes.names), low if high < MAX_SYMBOLS else 1)

    def _is_set_aside(self, row: TableRow, secret: bytes, guess: bytes) -> bool:
        """Whether the row is no record, or its guess has no reply. A code may be empty here."""
        if reason := row.why_no_record():
            self._ledger.enter(Excused(Excuse.NOT_A_RECORD, reason))
        elif row.may_be_cut and None in row.reply_cells and row.secret:
            raise CannotJudge("the last line is cut off")
        elif not row.is_unscored():
            return False
        elif not guess or len(guess) != (len(secret) or self._usual_length):
            self._ledger.enter(MALFORMED)
        elif self._hard_mode and self._hard_mode.broken_by(row.game, secret, guess):
            self._ledger.enter(Excused(Excuse.REFUSED, "the guess breaks hard mode"))
        else:
            problem = (
                f"{row.place}: the guess {quoted(row.guess)} has no reply, and guesses like it were"
                " scored; if the game is right to refuse it, take the row out"
            )
            self._refusals.add(secret, guess, row.is_called_invalid(), problem)
        return True

    def _judge_scored(self, row: TableRow) -> Judgement | None:
        guess = row.code("guess", row.guess)
        if row.secret is None or not str(row.secret).strip("? "):
            self._add_to_game(row, guess)
            return None
        secret = row.code("secret", row.secret)
        if len(secret) != len(guess):
            shorter = row.guess if len(guess) < len(secret) else row.secret
            codes = f"the secret {quoted(row.secret)} and the guess {quoted(row.guess)}"
            is_short = is_number(shorter) and max(len(secret), len(guess)) <= self._usual_length
            raise CannotJudge(f"{codes} differ in length" + f": {DROPPED_ZERO}" * is_short)
        document = document_of(list(secret), list(guess), self._symbol_count())
        if not self._config.feedback.admits(self._profile, document):
            self._ledger.enter(OUTSIDE_PROFILE)
            return None
        replies, right = row.replies(len(guess), self._profile.counts_only), feedback(secret, guess)
        wrong = {column: reply for column, reply in replies.items() if not _agrees(reply, right)}
        for column, reply in wrong.items():
            self._rule_out_other_causes(row, column, reply, right)
        if not self._is_legal(row, secret, guess, replies):
            return None
        case = Case("feedback", SUITE, document, name=row.place)
        describe = partial(self._describe, row, wrong, right)
        return self._audit.judge(self._section, case, _output(wrong, right), describe)

    def _rule_out_other_causes(
        self, row: TableRow, column: ReplyColumn, reply: Feedback, right: Feedback
    ) -> None:
        """A row may look wrong because of what happened to the file, or of how we read it."""
        cells = row.cells_of(column)
        recorded, expected = column.recorded(cells), column.write(right, cells)
        if row.may_be_cut and expected[:-1].startswith(recorded):
            raise CannotJudge("the last line has no line end, so its reply may be cut off")
        if not recorded and not self._blank_is_no_pegs:
            raise CannotJudge(
                f"the reply is blank, where {expected!r} is right; if a blank means no pegs and"
                f" not a refused guess, add {column.flag}"
            )
        if not column.supports_blame:
            raise CannotJudge(
                f"nothing says what {recorded!r} means; if it is as read, add {column.flag}"
            )
        if len(right.marks) < self._usual_length and is_number(row.secret) and is_number(row.guess):
            padded = [written(cell).zfill(self._usual_length) for cell in (row.secret, row.guess)]
            if _agrees(reply, feedback(*padded)):
                raise CannotJudge(f"the reply fits {' and '.join(padded)}: {DROPPED_ZERO}")
        typed = symbols_of(row.secret), symbols_of(row.guess)
        is_comparable = len(typed[0]) == len(typed[1]) and not self.layout.codes.is_stated
        if is_comparable and _agrees(reply, feedback(*typed)):
            names = self.layout.codes.names
            both = dict.fromkeys(case(name) for case in (str.lower, str.upper) for name in names)
            raise CannotJudge(
                "the reply is right only if capital and small letters are different symbols."
                f"\nIf they are: --alphabet {shlex.quote(','.join(both))}"
                f"\nIf they are not: --alphabet {shlex.quote(self.layout.codes.text)}"
            )

    def _describe(
        self, row: TableRow, wrong: _Replies, right: Feedback, found: Judgement
    ) -> tuple[WrongRecord, Shown]:
        recorded = " ".join(column.recorded(row.cells_of(column)) for column in wrong)
        expected = " ".join(column.write(right, row.cells_of(column)) for column in wrong)
        reply = max(wrong.values(), key=lambda reply: len(reply.marks))
        secret, guess = (
            tuple(self.layout.codes.names[symbol] for symbol in found.case.input[name])
            for name in ("secretCode", "guessedCode")
        )
        turn = ShownTurn(
            guess,
            ShownReply(recorded, reply[:2], tuple(reply.marks)),
            ShownReply(expected, right[:2], tuple(right.marks) if reply.marks else ()),
            place=row.place,
            id=row.own_id,
        )
        return _record(row, expected, recorded), Shown((turn,), secret)

    def _add_to_game(self, row: TableRow, guess: bytes) -> None:
        if not row.game:
            raise CannotJudge("there is a reply, but neither a secret nor a game for it")
        if is_number(row.guess) and len(guess) < self._usual_length:
            raise CannotJudge(f"the guess {quoted(row.guess)} is too short: {DROPPED_ZERO}")
        replies = row.replies(len(guess), self._profile.counts_only)
        if self._is_legal(row, b"", guess, replies):
            self._games.add(row, _turns(row, guess, replies))

    def _is_legal(self, row: TableRow, secret: bytes, guess: bytes, replies: _Replies) -> bool:
        if not self._hard_mode:
            return True
        marked = (t for t in _turns(row, guess, replies) if len(t.reply.marks or ()) == len(guess))
        if not (turn := next(marked, None)):
            raise CannotJudge("--hard-mode needs a reply with a mark for each position")
        return self._hard_mode.scored(row.game, secret, turn, _record(row, "", turn.text))


def _record(row: TableRow, expected: str, actual: str) -> WrongRecord:
    codes = written(row.secret), written(row.guess)
    return WrongRecord(row.place, row.own_id, *codes, expected, actual)


def _turns(row: TableRow, guess: bytes, replies: _Replies) -> list[Turn]:
    """One for each column of replies."""
    turns = []
    for column, (black, white, marks) in replies.items():
        reply, text = (
            Reply(black, white, tuple(marks) or None),
            column.recorded(row.cells_of(column)),
        )
        turns.append(Turn(tuple(guess), reply, text=text, place=row.place))
    return turns


def _uses_blanks(secrets: list[bytes], guesses: list[bytes], replies: list[object]) -> bool:
    """Whether a blank has been the right reply."""
    return any(
        reply == "" and len(secret) == len(guess) > 0 and set(secret).isdisjoint(guess)
        for secret, guess, reply in zip(secrets, guesses, replies, strict=True)
    )


def _output(wrong: _Replies, right: Feedback) -> Document:
    """One answer for the judge, which is right only if every column is."""
    counts = next((reply for reply in wrong.values() if reply[:2] != right[:2]), right)
    marks = next((r.marks for r in wrong.values() if r.marks not in ([], right.marks)), right.marks)
    return {COUNTS[0]: counts.black, COUNTS[1]: counts.white, MARKS: marks}


def _agrees(reply: Feedback, right: Feedback) -> bool:
    return reply[:2] == right[:2] and reply.marks in ([], right.marks)
