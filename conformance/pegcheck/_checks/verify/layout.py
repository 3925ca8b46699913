"""Works out which column of a table is which, from their names and their values."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import Any

from pegcheck._checks.verify.codes import CodeReader, is_blank, length_of, symbols_of
from pegcheck._checks.verify.columns import Columns, is_hidden, is_own, last_name, names_reply
from pegcheck._checks.verify.find_replies import counterpart, find_replies
from pegcheck._checks.verify.learn_column import TableSample, looks_like_replies
from pegcheck._checks.verify.reply_column import ReplyColumn, count_in
from pegcheck._config.presets import WORDLE
from pegcheck._learning.notations import standard_reading
from pegcheck._notation import words


@dataclass(frozen=True)
class Layout:
    columns: Columns
    secret: str | None
    guess: str
    replies: Sequence[ReplyColumn]
    codes: CodeReader
    lengths: Sequence[int]  # Of the sample's scored guesses.
    either_order: bool = False  # Nothing tells which of the two codes is the secret.

    @property
    def is_settled(self) -> bool:
        return not any(column.options for column in self.replies)

    @property
    def has_marks(self) -> bool:
        return any(column.has_marks for column in self.replies)

    @property
    def is_wordle(self) -> bool:
        return self.has_marks and _are_wordle_words(self.codes, self.lengths)

    @property
    def reply_names(self) -> list[str]:
        return [name for column in self.replies for name in column.names]

    @cached_property
    def other_secrets(self) -> list[str]:
        """The columns that are also named as the secret, such as `opponent_secret`."""
        return [name for name in self._unread if self.columns.is_named("secret", name)]

    @cached_property
    def is_guess_in_doubt(self) -> bool:
        """Whether another column may as well be the guess, if there is no secret to tell."""
        columns = self.columns
        alike = (n for n in self._unread if columns.role(n) == columns.role(self.guess))
        is_named = columns.is_named("guess", self.guess)
        return not is_named and any(map(columns.holds_codes, filter(is_own, alike)))

    def unread_replies(self) -> dict[str, bool]:
        """The filled columns that may hold replies but are not judged, and whether each does."""
        cells, candidates = self.columns.cells, self.columns.reply_candidates()
        unread = [n for n in self._unread if n in candidates and not all(map(is_blank, cells[n]))]
        return {
            name: words.role(last_name(name)) == words.MISPLACED_ROLE
            or words.sure_role(last_name(name)) == words.EXACT_ROLE
            or self._is_compared(name)
            or looks_like_replies(cells[name], self.replies, max(self.lengths))
            for name in unread
        }

    def asides(self) -> list[str]:
        """The columns that tell more than the pegs. Tiles may have the guess's letters."""
        tiles = [c.names[0] for c in self.replies if c.has_marks and c.reading.response]
        others = [name for name in self._unread if words.names_aside(last_name(name))]
        return [] if self.columns.stated else tiles + others

    def doubt(self, column: ReplyColumn, right: Iterable[ReplyColumn], is_flagged: bool) -> str:
        """Why a wrong cell may be no fault, beside the `right` columns of its row."""
        name = column.names[0]
        if name in self.columns.stated_replies:
            return ""
        if column.lags:
            return "each reply seems to answer the guess of the row above"
        is_main = (len(words.words_of(name)) == 1 and names_reply(name)) or self._is_compared(name)
        own, *others = ((type(each.reading.result), len(each.names)) for each in (column, *right))
        may_be_meant = is_flagged or (not is_main and (own in others or words.names_a_fault(name)))
        return f"{name!r} may be wrong on purpose" if may_be_meant else ""

    def is_record(self, cells: list[Any]) -> bool:
        """Whether cells that no name explains hold two codes of this board, and a reply."""
        codes = sum(len(code) in self.lengths for code in self.codes.read_all(cells))
        are_replies = (count_in(c) is not None or standard_reading([c], None) for c in cells)
        return codes > 1 and len(cells) > 2 and any(are_replies)

    def _is_compared(self, name: str) -> bool:
        return counterpart(name) in [each.lower() for each in self.reply_names]

    @property
    def _unread(self) -> list[str]:
        read = self.secret or self.guess, self.guess, *self.reply_names
        return [name for name in self.columns.names if not self.columns.overlap(name, *read)]


def learn_layout(columns: Columns) -> Layout | None:
    guesses = columns.candidates("guess")
    secrets = columns.candidates("secret")
    found: list[Layout] = []
    for guess, secret in product(guesses, secrets):
        if guess != secret and _are_pairs(columns.cells[secret], columns.cells[guess]):
            are_named = columns.is_likely("secret", secret) and columns.is_likely("guess", guess)
            layout = _layout(columns, secret, guess, are_named)
            if are_named and ((layout and layout.is_settled) or columns.is_named("secret", secret)):
                return layout
            if layout and (layout.is_settled or not columns.have_other_names(secret, guess)):
                found.append(layout)
    if any(layout.is_settled for layout in found):
        return _best(found)
    alone = [name for name in guesses if columns.may_be_guess(name) and columns.holds_codes(name)]
    named = [name for name in secrets if columns.is_named("secret", name)]
    if alone and named and columns.holds_codes(named[0]):  # Most rows have codes of two lengths.
        return _layout(columns, named[0], alone[0], are_named=True)
    hidden = (_layout(columns, None, name, are_named=True) for name in alone)
    return next(filter(None, hidden), _best(found) if found else None)


def _best(layouts: list[Layout]) -> Layout:
    """Of two orders that do equally well, names decide; or else the secret changes less often."""
    columns = layouts[0].columns

    def merit(layout: Layout) -> tuple[float, ...]:
        named = columns.is_named("secret", layout.secret) + columns.is_named("guess", layout.guess)
        right = min(column.right for column in layout.replies)
        return layout.is_settled, layout.has_marks, len(layout.replies), named, right

    def rank(layout: Layout) -> tuple[float, ...]:
        name = layout.secret or layout.guess
        return *merit(layout), -len(set(map(repr, columns.cells[name]))), -columns.names.index(name)

    best = max(layouts, key=rank)
    swapped = (o for o in layouts if (o.secret, o.guess) == (best.guess, best.secret))
    return replace(best, either_order=any(merit(other) == merit(best) for other in swapped))


def _layout(columns: Columns, secret: str | None, guess: str, are_named: bool) -> Layout | None:
    config = columns.config
    sides = columns.cells[secret or guess], columns.cells[guess]
    rows = [row for row, pair in enumerate(zip(*sides, strict=True)) if _is_pair(*pair)]
    # A secret such as aAb was not merely typed in capitals.
    pegs = (two for row in rows if secret for two in combinations(symbols_of(sides[0][row]), 2))
    keeps_case = any(a.islower() and a.upper() == b for a, b in pegs)

    def codes_of(rows: list[int]) -> CodeReader:
        return CodeReader(config.names, (side[row] for row in rows for side in sides), keeps_case)

    codes = codes_of(rows)
    secrets, guesses = (codes.read_all(side) for side in sides)
    rows = [row for row in rows if secrets[row] and len(secrets[row]) == len(guesses[row])]
    # Two columns without telling names are codes only if they share symbols, as in play.
    sharing = sum(not set(secrets[row]).isdisjoint(guesses[row]) for row in rows)
    if not rows or not (are_named or 5 * sharing > len(rows)):
        return None
    lengths = [len(guesses[row]) for row in rows]
    others = (
        n for n in columns.reply_candidates() if not columns.overlap(n, secret or guess, guess)
    )
    sample = TableSample(
        columns,
        {name: [columns.cells[name][row] for row in rows] for name in others},
        [secrets[row] for row in rows] if secret else [],
        [guesses[row] for row in rows],
        [columns.games[row] for row in rows],
        config.result,
        config.response,
        _are_wordle_words(codes, lengths) if config.needs_marks is None else config.needs_marks,
    )
    if not (replies := find_replies(sample, are_named)):
        return None

    def is_scored(row: int) -> bool:
        cells, length = [columns.cells[name][row] for name in replies[0].names], len(guesses[row])
        return (reply := replies[0].read(cells, length)) is not None and reply.black <= length

    rows = list(filter(is_scored, rows)) or rows  # Totals and units are no part of the board.
    lengths = [len(guesses[row]) for row in rows]
    return Layout(columns, secret, guess, replies, codes_of(rows), lengths)


def _are_wordle_words(codes: CodeReader, lengths: Sequence[int]) -> bool:
    """A refused guess may have another length."""
    return codes.are_letters and 2 * lengths.count(WORDLE.length) > len(lengths)


def _are_pairs(secrets: Sequence[Any], guesses: Sequence[Any]) -> bool:
    """Whether half the rows that have both cells have two codes of one length in them."""
    pairs = [pair for pair in zip(secrets, guesses, strict=True) if not any(map(is_blank, pair))]
    few = pairs[:: 1 + len(pairs) // 40]
    return bool(few) and 2 * sum(_is_pair(*pair) for pair in few) >= len(few)


def _is_pair(secret: Any, guess: Any) -> bool:
    return not is_hidden(secret) and length_of(secret) == length_of(guess) > 0
