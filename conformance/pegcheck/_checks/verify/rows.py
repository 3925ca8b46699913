"""Judges the rows of a table in a user's own format, and enters each in the ledger."""

import shlex
from collections.abc import Hashable, Sequence
from functools import partial
from statistics import multimode
from typing import Any
from unicodedata import normalize

import numpy as np
from msgspec import structs

from pegcheck._checks.verify import messages
from pegcheck._checks.verify.asides import Aside
from pegcheck._checks.verify.audit import OUTSIDE_PROFILE, SUITE, Audit
from pegcheck._checks.verify.codes import keys_of, quoted, symbols_of, written
from pegcheck._checks.verify.columns import Rows, SecretsOfGames, is_hidden
from pegcheck._checks.verify.games import HiddenGames, may_span_games
from pegcheck._checks.verify.hard_mode import HardMode
from pegcheck._checks.verify.layout import Layout
from pegcheck._checks.verify.refusals import Refusals
from pegcheck._checks.verify.reply_column import ReplyColumn
from pegcheck._checks.verify.table_row import DROPPED_ZERO, CannotJudge, TableRow, is_number
from pegcheck._config.records import MAX_SYMBOLS
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._core.case import Case
from pegcheck._core.ledger import Excuse, Excused, Unknown
from pegcheck._core.transcript import Reply, Turn
from pegcheck._judging.judge import Judgement
from pegcheck._judging.recorded_pairs import PairBatch, RecordedPairs
from pegcheck._judging.transcript_contradiction import impossible
from pegcheck._notation.result import COUNTS, MARKS
from pegcheck_oracle import feedback


class RowJudge:
    def __init__(self, layout: Layout, audit: Audit) -> None:
        self.layout, self._audit, self._ledger = layout, audit, audit.ledger
        profile = audit.config.profile()
        counts_only = profile.counts_only or not layout.has_marks
        self._profile = structs.replace(profile, counts_only=counts_only, validation=False)
        self._section = audit.section(audit.contract(), self._profile, layout.either_order)
        self._section.has_traits = False
        self._pairs = RecordedPairs(self._section.tally, self._profile, SUITE)
        self._secrets = SecretsOfGames()
        self._blank_is_no_pegs = bool(audit.config.result) or layout.columns.is_pipe_table
        self._usual_length = max(multimode(layout.lengths))
        self._games = HiddenGames(layout, audit)
        self._refusals = Refusals(layout.codes, audit.ledger)
        self._asides = [Aside(name, audit.ledger) for name in layout.asides()]
        self._hard_mode = HardMode(layout.codes.names, audit)

    def judge(self, rows: Rows) -> None:
        layout, columns = self.layout, self.layout.columns
        replies = [*layout.reply_names, *filter(None, [columns.error, columns.valid])]
        names = layout.secret, layout.guess, columns.id, *columns.signs
        used = filter(None, (*names, *replies, *layout.other_secrets))
        cells = {name: columns.column(rows, name) for name in used}
        games, guesses = columns.games_of(rows), layout.codes.read_all(cells[layout.guess])
        secrets, scored = [b""] * len(rows), list(guesses)
        if layout.secret:
            parts = (cells.get(name, [None] * len(rows)) for name in columns.signs)
            signs = list(zip(*parts, strict=True))
            filled = self._secrets.fill(cells[layout.secret], games, cells[layout.guess], signs)
            cells[layout.secret] = filled
            secrets = layout.codes.read_all(cells[layout.secret])
        if layout.replies[-1].is_pegs and not self._blank_is_no_pegs:
            last = cells[layout.replies[-1].names[0]]
            self._blank_is_no_pegs = any(map(_is_right_blank, secrets, guesses, last))
        row_at = partial(TableRow, layout, rows, cells, games)

        def judge_row(index: int) -> Judgement | None:
            row = row_at(index)
            try:
                scored[index] = b""
                if reason := row.why_no_record():
                    self._ledger.enter(Excused(Excuse.NOT_A_RECORD, reason))
                    return None
                secrets[index], guess = map(row.readable_code, (row.secret, row.guess))
                if not row.is_unscored():
                    scored[index] = guess
                    return self._judge_scored(row)
                self._enter_unscored(row, secrets[index], guess)
            except CannotJudge as problem:
                self._ledger.enter(Unknown(f"{row.place}: {problem}"))
            return None

        if self._audit.config.hard_mode or not layout.secret:
            for index in range(len(rows)):
                judge_row(index)
        else:
            keys = [keys_of(cells[name]) for name in replies]
            reply_keys: Sequence[Hashable] = list(zip(*keys, strict=True)) if keys[1:] else keys[0]
            pairs = PairBatch(secrets, guesses, reply_keys, np.full(len(rows), self._symbols()))
            # A row with the same reply and the same right answer as a judged one is only counted.
            self._pairs.count(pairs, judge_row, self._audit.wants_each_failure)
        self._refusals.saw_scored(secrets, scored)
        for aside in self._asides:
            aside.see(zip(columns.column(rows, aside.name), secrets, scored, strict=True), row_at)

    def finish(self) -> None:
        for aside in self._asides:
            aside.finish()
        for part in (self._refusals, self._hard_mode, self._games):
            part.finish()

    def _symbols(self) -> int:
        """How many were seen so far. Under --symbols, the board may have more."""
        low, high = self._profile.symbols
        return max(len(self.layout.codes.names), low if high < MAX_SYMBOLS else 1)

    def _enter_unscored(self, row: TableRow, secret: bytes, guess: bytes) -> None:
        if not guess or len(guess) != (len(secret) or self._usual_length):
            self._ledger.enter(Excused(Excuse.REFUSED, "the guess is no code of the board"))
        elif self._hard_mode.broken_by(row.game, secret, guess):
            self._ledger.enter(Excused(Excuse.REFUSED, "the guess breaks hard mode"))
        else:
            self._refusals.add(row, secret, guess)

    def _judge_scored(self, row: TableRow) -> Judgement | None:
        guess = row.code("guess", row.guess)
        if is_hidden(row.secret):
            self._add_to_game(row, guess)
            return None
        secret = row.code("secret", row.secret)
        if len(secret) != len(guess):
            shorter = row.guess if len(guess) < len(secret) else row.secret
            codes = f"the secret {quoted(row.secret)} and the guess {quoted(row.guess)}"
            is_short = is_number(shorter) and max(len(secret), len(guess)) <= self._usual_length
            raise CannotJudge(f"{codes} differ in length" + f": {DROPPED_ZERO}" * is_short)
        document = document_of(list(secret), list(guess), self._symbols())
        if not self._audit.contract().admits(self._profile, document):
            self._ledger.enter(OUTSIDE_PROFILE)
            return None
        turns, right = row.read_replies(guess, self._profile.counts_only), feedback(secret, guess)
        wrong = {c: turn for c, turn in turns.items() if not _is_right(turn.reply, secret, guess)}
        expected = [column.write(right, row.replies[column]) for column in wrong]
        for (column, turn), text in zip(wrong.items(), expected, strict=True):
            self._rule_out_other_causes(row, column, turn, text)
        doubts = [self.layout.doubt(c, turns.keys() - wrong, row.is_flagged) for c in wrong]
        if doubts and all(doubts):
            raise CannotJudge(messages.doubt(self.layout, doubts[0]))
        if not self._hard_mode.admits(row, secret, turns.values()):
            return None
        record = row.as_wrong(" ".join(expected), " ".join(turn.text for turn in wrong.values()))
        # The judge takes one answer, which must be wrong if any column is.
        reply = max((t.reply for t in (wrong or turns).values()), key=lambda r: bool(r.marks))
        marks = list(reply.marks or right.marks)
        output = {COUNTS[0]: reply.black, COUNTS[1]: reply.white, MARKS: marks}
        case, names = Case("feedback", SUITE, document, name=row.place), self.layout.codes.names
        return self._audit.judge(self._section, case, output, lambda _: record, names)

    def _rule_out_other_causes(
        self, row: TableRow, column: ReplyColumn, turn: Turn, expected: str
    ) -> None:
        """A row may look wrong because of what happened to the file, or of how we read it."""
        if row.may_be_cut and expected[:-1].startswith(turn.text):
            raise CannotJudge("the last line has no line end, so its reply may be cut off")
        if not turn.text and not self._blank_is_no_pegs:
            raise CannotJudge(
                f"the reply is blank, where {expected!r} is right; if a blank means no pegs and"
                f" not a refused guess, add {column.flag}"
            )
        for name, other in row.other_secrets.items():
            if _is_right(turn.reply, other, turn.guess):
                raise CannotJudge(messages.other_secret(self.layout, name))
        sharing = self._secrets.sharing.get(row.index, ())
        is_early = row.index in self._secrets.early and not written(row.signs[0])
        is_early = is_early and not impossible(turn.guess, turn.reply, self.layout.codes.names)
        if (is_early or may_span_games(sharing)) and not self.layout.columns.are_games_stated:
            raise CannotJudge(messages.doubt(self.layout, "its secret may be another game's"))
        if not column.supports_blame:
            raise CannotJudge(
                f"nothing says what {turn.text!r} means; if it is as read, add {column.flag}"
            )
        if len(turn.guess) < self._usual_length and is_number(row.secret) and is_number(row.guess):
            padded = [written(cell).zfill(self._usual_length) for cell in (row.secret, row.guess)]
            if _is_right(turn.reply, *padded):
                raise CannotJudge(f"the reply fits {' and '.join(padded)}: {DROPPED_ZERO}")
        codes, typed = self.layout.codes, (symbols_of(row.secret), symbols_of(row.guess))
        if len(turn.guess) not in self.layout.lengths and turn.reply.black > len(turn.guess):
            raise CannotJudge("the row is like no other; if it holds totals, take it out")
        if codes.is_stated or len(typed[0]) != len(typed[1]):
            return
        plain = ([normalize("NFD", s.lower())[0] + s[1:] for s in code] for code in typed)
        if _is_right(turn.reply, *plain):
            flag = shlex.join(["--alphabet", codes.text])
            raise CannotJudge(f"the reply is wrong only if accents count; if they do, add {flag}")
        if _is_right(turn.reply, *typed):
            both = dict.fromkeys(case(n) for case in (str.lower, str.upper) for n in codes.names)
            raise CannotJudge(
                "the reply is right only if capital and small letters are different symbols."
                f"\nIf they are: --alphabet {shlex.quote(','.join(both))}"
                f"\nIf they are not: --alphabet {shlex.quote(codes.text)}"
            )

    def _add_to_game(self, row: TableRow, guess: bytes) -> None:
        if row.other_secrets:
            raise CannotJudge(messages.other_secret(self.layout, min(row.other_secrets)))
        if not row.game:
            raise CannotJudge("there is a reply, but neither a secret nor a game for it")
        if is_number(row.guess) and len(guess) < self._usual_length:
            raise CannotJudge(f"the guess {quoted(row.guess)} is too short: {DROPPED_ZERO}")
        turns = row.read_replies(guess, self._profile.counts_only).values()
        if self._hard_mode.admits(row, b"", turns):
            self._games.add(row, turns)


def _is_right_blank(secret: bytes, guess: bytes, reply: Any) -> bool:
    return reply == "" and len(secret) == len(guess) > 0 and set(secret).isdisjoint(guess)


def _is_right(reply: Reply, secret: Sequence[Hashable], guess: Sequence[Hashable]) -> bool:
    black, white, marks = feedback(secret, guess)
    return (reply.black, reply.white) == (black, white) and reply.marks in (None, tuple(marks))
