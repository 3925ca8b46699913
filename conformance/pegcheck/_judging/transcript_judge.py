"""The one judge of transcripts, for `play`, `verify` and `explain`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pegcheck._core.transcript import Board, Code, Reply, Transcript, Turn
from pegcheck._judging.transcript_contradiction import Contradiction, contradiction, impossible
from pegcheck._judging.transcript_rules import FAULTS, RIGHT, Rule, names_of
from pegcheck._judging.transcript_secrets import MAX_LENGTH, Secrets, TooManySecrets, fitting

__all__ = [
    "Contradiction",
    "WrongFlag",
    "contradiction",
    "faults_that_fit",
    "fits",
    "impossible",
    "is_right",
    "wrong_flag",
    "wrong_turns",
]

# A fault's model is plain Python, and may be asked about this many patterns of a hidden secret.
_MAX_PATTERNS = 7**6
_GAMES_TO_RULE_OUT_PEGS = 8
_NO_SYMBOL = 254  # Pads a guess, and is in no secret.


@dataclass(frozen=True)
class WrongFlag:
    """The games are right on another board than the stated one."""

    option: Literal["repeats", "alphabet", "length"]
    length: int
    message: str


def wrong_turns(transcript: Transcript, rule: Rule = RIGHT) -> list[int]:
    """The indexes of the replies that the known secret does not give."""
    secret = transcript.secret
    assert secret is not None
    return [
        index
        for index, turn in enumerate(transcript.turns)
        if turn.reply != rule.reply(secret, turn.guess, turn.reply.marks is not None)
    ]


def fits(transcript: Transcript, rule: Rule) -> bool:
    """Whether some secret gives every reply under `rule`."""
    if transcript.secret is None:
        return bool(fitting(transcript, rule))
    return not wrong_turns(transcript, rule)


def is_right(transcript: Transcript) -> bool:
    return fits(transcript, RIGHT)


def blacks_fit(transcript: Transcript) -> bool:
    """Whether some secret gives all the blacks, whatever the whites are."""
    secrets = Secrets.of(transcript.board, RIGHT, transcript.secret)
    for turn in sorted(transcript.turns, key=lambda turn: -turn.reply.black):
        black = turn.reply.black
        secrets = secrets.with_exact_matches(turn.guess, range(black, black + 1))
    return bool(secrets)


def can_search_faults(board: Board) -> bool:
    return bool((min(board.length, board.symbols) + 1) ** board.length <= _MAX_PATTERNS)


def rules_that_fit(transcripts: Iterable[Transcript], rules: Sequence[Rule]) -> list[Rule]:
    """Those of `rules` under which every game has a secret.

    On a board too large to search under a fault, only a known secret or a win can show that.
    """
    left = list(rules)
    for transcript in transcripts:
        if transcript.secret is None and not can_search_faults(transcript.board):
            transcript = replace(transcript, secret=winning_guess(transcript))
            if transcript.secret is None:
                left = [rule for rule in left if rule is RIGHT]
        left = [rule for rule in left if fits(transcript, rule)]
    return left


def faults_that_fit(transcripts: Iterable[Transcript]) -> tuple[str, ...]:
    return names_of(rules_that_fit(transcripts, FAULTS))


def visible_faults(with_marks: bool) -> list[Rule]:
    """The faults that can show in marks, or else in counts."""
    return [rule for rule in FAULTS if with_marks or rule.changes_counts]


def winning_guess(transcript: Transcript) -> Code | None:
    wins = (turn.guess for turn in transcript.turns if turn.reply.black == len(turn.guess))
    return next(wins, None)


def wrong_flag(
    transcripts: Sequence[Transcript], wins_said: int = 0, fault_fits: bool = False
) -> WrongFlag | None:
    """The flag to change, if games with hidden secrets are wrong only on the stated board.

    `wins_said` counts the games that called a guess a win, which one that lacks a peg is not.
    `fault_fits` says that one catalogued fault gives every reply on the stated board.
    """
    wrong = [transcript for transcript in transcripts if not is_right(transcript)]
    if not wrong or any(transcript.secret is not None for transcript in wrong):
        return None
    hidden = [*wrong, *(t for t in transcripts if t.secret is None and t not in wrong)]
    # Unseen pegs can explain almost any extra white, but over many games they do not mimic a fault.
    is_fault = fault_fits and len(hidden) >= _GAMES_TO_RULE_OUT_PEGS and len(wrong) > 2
    for flag, change in _other_boards(wrong[0].board):
        # A guess that is read as a number does win where the secret begins with 0.
        most_wins = max(2, len(hidden) // 2) if change.pads_in_front else 1
        if change.more_pegs > 0 and (is_fault or wins_said > most_wins):
            continue
        try:
            if all(fitting(change.applied(transcript)) for transcript in hidden):
                return flag
        except TooManySecrets:
            continue
    return None


@dataclass(frozen=True)
class _BoardChange:
    more_symbols: int = 0
    more_pegs: int = 0
    pads_in_front: bool = False  # With symbol 0, as when a guess is read as a number.

    def applied(self, transcript: Transcript) -> Transcript:
        board = transcript.board
        length = board.length + self.more_pegs
        turns = tuple(self._resized(turn, length) for turn in transcript.turns)
        return Transcript(Board(length, board.symbols + self.more_symbols, True), turns)

    def _resized(self, turn: Turn, length: int) -> Turn:
        black, white, marks = turn.reply.black, turn.reply.white, turn.reply.marks
        if black == len(turn.guess) > length:  # A win in words was taken for this reply.
            black = length
        if self.pads_in_front:
            return Turn((0,) * self.more_pegs + turn.guess, Reply(black, white))
        if marks is not None:
            marks = (*marks, *(0,) * self.more_pegs)[:length]
        guess = (*turn.guess, *(_NO_SYMBOL,) * self.more_pegs)[:length]
        return Turn(guess, Reply(black, white, marks))


def _other_boards(board: Board) -> Iterator[tuple[WrongFlag, _BoardChange]]:
    length = board.length
    if not board.repetition:
        message = "The replies fit only secrets that repeat a symbol: check --repeats."
        yield WrongFlag("repeats", length, message), _BoardChange()
    if length > 1:
        yield _wrong_length(length - 1), _BoardChange(more_pegs=-1)
    message = "The replies fit only secrets with a symbol that was never guessed: check --alphabet."
    yield WrongFlag("alphabet", length, message), _BoardChange(more_symbols=1)
    for more in (1, 2):
        if length + more <= MAX_LENGTH:
            yield _wrong_length(length + more), _BoardChange(1, more)
            yield _wrong_length(length + more), _BoardChange(1, more, pads_in_front=True)
    if length > 2:
        yield _wrong_length(length - 2), _BoardChange(1, -2)


def _wrong_length(length: int) -> WrongFlag:
    message = f"The replies fit only secrets of another length: try --length {length}."
    return WrongFlag("length", length, message)
