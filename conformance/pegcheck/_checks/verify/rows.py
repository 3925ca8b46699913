"""Judges the rows of a table in a user's own format."""

from collections.abc import Hashable, Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from pegcheck._checks.verify.audit import SUITE, Audit, Entry, Skipped
from pegcheck._checks.verify.codes import MAX_SYMBOLS, is_blank, keys_of, quoted, written
from pegcheck._checks.verify.columns import Columns, SecretsOfGames
from pegcheck._checks.verify.games import HiddenGames
from pegcheck._checks.verify.layout import Layout
from pegcheck._checks.verify.row import DROPPED_ZERO, CannotJudge, Row, is_number
from pegcheck._config.records import VerifyConfig
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._core.case import Case, Document
from pegcheck._core.run import Shown, ShownReply, ShownTurn, WrongRecord
from pegcheck._core.transcript import Reply, Turn
from pegcheck._files.tables import Rows, TextRows
from pegcheck._judging.judge import Judgement
from pegcheck._judging.recorded_pairs import Pairs, RecordedPairs
from pegcheck._notation.result import COUNTS, MARKS
from pegcheck_oracle import Feedback, feedback


class RowJudge:
    def __init__(self, columns: Columns, layout: Layout, config: VerifyConfig, audit: Audit):
        self._columns, self._layout, self._config, self._audit = columns, layout, config, audit
        profile = config.profile_for(config.feedback)
        counts_only = profile.counts_only or not any(answer.has_marks for answer in layout.answers)
        self._profile = replace(profile, counts_only=counts_only, validation=False)
        self._section = audit.section(config.feedback, self._profile, layout.either_order)
        self._section.has_traits = False
        self._pairs = RecordedPairs(self._section.tally, self._profile, SUITE)
        self._secrets = SecretsOfGames()
        self._blank_is_no_pegs = bool(config.result)
        sample = [*columns.cells[layout.guess], *columns.cells.get(layout.secret or "", ())]
        lengths = list(map(len, filter(None, layout.codes.read_all(sample)))) or [0]
        self._usual_length = max(set(lengths), key=lambda length: (lengths.count(length), length))
        self.games = HiddenGames(layout, config, audit)

    def judge(self, rows: Rows) -> None:
        layout, columns = self._layout, self._columns
        replies = [name for answer in layout.answers for name in answer.columns]
        replies += filter(None, [columns.error, columns.valid])
        names = filter(None, [layout.secret, layout.guess, columns.game, columns.id, *replies])
        cells = {name: rows.column(name) for name in dict.fromkeys(names)}

        def judge_row(index: int) -> Judgement | None:
            row = Row(columns, layout, rows, cells, index)
            try:
                return self._judge_row(row)
            except CannotJudge as problem:
                self._audit.cannot_judge(f"{row.place}: {problem}")
                return None

        if not layout.secret:
            for index in range(len(rows)):
                judge_row(index)
            return
        if columns.game:
            cells[layout.secret] = self._secrets.fill(cells[layout.secret], cells[columns.game])
        secrets, guesses = (layout.codes.read_all(cells[n]) for n in (layout.secret, layout.guess))
        keys = [keys_of(cells[name]) for name in replies]
        reply_keys: Sequence[Hashable] = list(zip(*keys, strict=True)) if keys[1:] else keys[0]
        pairs = Pairs(secrets, guesses, reply_keys, np.full(len(rows), self._symbol_count()))
        if layout.answers[-1].is_pegs and not self._blank_is_no_pegs:
            self._blank_is_no_pegs = _uses_blanks(rows, pairs, cells[layout.answers[-1].columns[0]])
        self._pairs.count(pairs, judge_row, self._audit.wants_each_failure)

    def _symbol_count(self) -> int:
        """The symbols seen so far. Under --symbols, the board may have more."""
        low, high = self._profile.symbols
        return max(len(self._layout.codes.names), low if high < MAX_SYMBOLS else 1)

    def _judge_row(self, row: Row) -> Judgement | None:
        if row.is_filler:
            return None
        if row.may_be_cut and None in row.reply_cells and not is_blank(row.guess):
            raise CannotJudge("the last line is cut off")
        if row.is_refused():
            self._audit.skipped[Skipped.NO_GUESS if is_blank(row.guess) else Skipped.REFUSED] += 1
            return None
        guess = row.code("guess", row.guess)
        if row.secret is None:
            self._add_turn(row, guess)
            return None
        return self._judge_pair(row, row.code("secret", row.secret), guess)

    def _judge_pair(self, row: Row, secret: bytes, guess: bytes) -> Judgement | None:
        if len(secret) != len(guess):
            shorter = row.guess if len(guess) < len(secret) else row.secret
            codes = f"the secret {quoted(row.secret)} and the guess {quoted(row.guess)}"
            is_short = is_number(shorter) and max(len(secret), len(guess)) <= self._usual_length
            cause = f": {DROPPED_ZERO}" if is_short else ""
            raise CannotJudge(f"{codes} differ in length{cause}")
        document = document_of(list(secret), list(guess), self._symbol_count())
        if not self._config.feedback.admits(self._profile, document):
            self._audit.skipped[Skipped.OUTSIDE] += 1
            return None
        replies, right = row.replies(len(guess), self._profile.counts_only), feedback(secret, guess)
        if not all(_agrees(reply, right) for reply in replies):
            self._rule_out_other_causes(row, replies[-1], right)
        case = Case("feedback", SUITE, document, name=row.place)
        describe = partial(self._entry, row, replies, right)
        return self._audit.judge(self._section, case, _output(replies, right), describe)

    def _rule_out_other_causes(self, row: Row, reply: Feedback, right: Feedback) -> None:
        """A row may look wrong because of what happened to the file."""
        answer = self._layout.answers[-1]
        cells = row.cells_of(answer)
        recorded = answer.recorded(cells)
        if row.may_be_cut and answer.write(right, cells)[:-1].startswith(recorded):
            raise CannotJudge("the last line has no line end, so its reply may be cut off")
        if not recorded and not self._blank_is_no_pegs:
            raise CannotJudge(
                f"the reply is blank, where {answer.write(right, cells)!r} is right; if a blank"
                f" means no pegs and not a refused guess, add {answer.flag}"
            )
        if len(right.marks) < self._usual_length and is_number(row.secret) and is_number(row.guess):
            secret, guess = (written(c).zfill(self._usual_length) for c in (row.secret, row.guess))
            if _agrees(reply, feedback(secret, guess)):
                raise CannotJudge(f"the reply fits {secret} and {guess}: {DROPPED_ZERO}")

    def _entry(self, row: Row, replies: list[Feedback], right: Feedback, found: Judgement) -> Entry:
        pairs = zip(self._layout.answers, replies, strict=True)
        wrong = [(answer, reply) for answer, reply in pairs if not _agrees(reply, right)]
        recorded = " ".join(answer.recorded(row.cells_of(answer)) for answer, _ in wrong)
        expected = " ".join(answer.write(right, row.cells_of(answer)) for answer, _ in wrong)
        reply = max((reply for _, reply in wrong), key=lambda reply: len(reply.marks))
        secret, guess = (
            tuple(self._layout.codes.names[symbol] for symbol in found.case.input[name])
            for name in ("secretCode", "guessedCode")
        )
        turn = ShownTurn(
            guess,
            ShownReply(recorded, reply[:2], tuple(reply.marks)),
            ShownReply(expected, right[:2], tuple(right.marks) if reply.marks else ()),
            place=row.place,
            id=row.own_id,
        )
        codes = written(row.secret), written(row.guess)
        record = WrongRecord(row.place, row.own_id, codes[0], codes[1], expected, recorded)
        return Entry(record, Shown((turn,), secret))

    def _add_turn(self, row: Row, guess: bytes) -> None:
        game = "" if self._config.columns.is_one_game else row.game
        if game is None:
            raise CannotJudge("there is a reply, but neither a secret nor a game for it")
        if is_number(row.guess) and len(guess) < self.games.length_of(game):
            raise CannotJudge(f"the guess {quoted(row.guess)} is too short: {DROPPED_ZERO}")
        replies = row.replies(len(guess), self._profile.counts_only)
        for answer, (black, white, marks) in zip(self._layout.answers, replies, strict=True):
            text = answer.recorded(row.cells_of(answer))
            reply = Reply(black, white, tuple(marks) or None)
            self.games.add(game, row.own_id, Turn(tuple(guess), reply, text=text, place=row.place))


def _uses_blanks(rows: Rows, pairs: Pairs, replies: Sequence[object]) -> bool:
    """A blank is no pegs in a pipe table, or where it has been the right reply."""
    if isinstance(rows, TextRows) and rows.is_pipe_table:
        return True
    return any(
        reply == "" and len(secret) == len(guess) > 0 and set(secret).isdisjoint(guess)
        for secret, guess, reply in zip(pairs.secrets, pairs.guesses, replies, strict=True)
    )


def _output(replies: Sequence[Feedback], right: Feedback) -> Document:
    """One answer for the judge, which is right only if every column is."""
    counts = next((reply for reply in replies if reply[:2] != right[:2]), right)
    marks = [reply.marks for reply in replies if reply.marks]
    output: Document = dict(zip(COUNTS, counts[:2], strict=True))
    return output | {MARKS: next((m for m in marks if m != right.marks), right.marks)}


def _agrees(reply: Feedback, right: Feedback) -> bool:
    return reply[:2] == right[:2] and reply.marks in ([], right.marks)
