"""The one judge of transcripts, for `play`, `verify` and `explain`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from pegcheck._core.transcript import Board, Code, Reply, Transcript, Turn
from pegcheck._judging.transcript_rules import FAULTS, RIGHT, Rule, names_of
from pegcheck._judging.transcript_secrets import MAX_LENGTH, Secrets, TooManySecrets, fitting

# A fault's model is plain Python, and may be asked about this many patterns of a hidden secret.
_MAX_PATTERNS = 7**6
_GAMES_TO_RULE_OUT_PEGS = 8
_NO_SYMBOL = 254  # Pads a guess, and is in no secret.
# How many more pegs and symbols, and whether zeros stand before a guess, as when it is read as a
# number. On all of these boards, a secret may repeat a symbol.
_OTHER_BOARDS = (
    *((0, 0, False), (-1, 0, False), (0, 1, False)),
    *((1, 1, False), (1, 1, True), (2, 1, False), (2, 1, True), (-2, 1, False)),
)


def wrong_turns(transcript: Transcript, rule: Rule = RIGHT) -> list[int]:
    """The indexes of the replies that the known secret does not give."""
    secret = transcript.secret
    assert secret is not None
    due = (rule.reply(secret, t.guess, t.reply.marks is not None) for t in transcript.turns)
    return [index for index, reply in enumerate(due) if reply != transcript.turns[index].reply]


def is_right(transcript: Transcript, rule: Rule = RIGHT) -> bool:
    """Whether some secret gives every reply under `rule`."""
    if transcript.secret is None:
        return bool(fitting(transcript, rule))
    return not wrong_turns(transcript, rule)


def blacks_fit(transcript: Transcript) -> bool:
    """Whether some secret gives all the blacks, whatever the whites are."""
    known = [transcript.secret] if transcript.secret else None
    secrets = Secrets.of(transcript.board, RIGHT, known)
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
        left = [rule for rule in left if is_right(transcript, rule)]
    return left


def faults_that_fit(transcripts: Iterable[Transcript]) -> tuple[str, ...]:
    return names_of(rules_that_fit(transcripts, FAULTS))


def winning_guess(transcript: Transcript) -> Code | None:
    wins = (turn.guess for turn in transcript.turns if turn.reply.black == len(turn.guess))
    return next(wins, None)


def wrong_flag(
    transcripts: Sequence[Transcript],
    wins_said: int = 0,
    fault_fits: bool = False,
    resize: bool = True,
) -> str:
    """Which flag to change, if games with hidden secrets are wrong only on the stated board.

    `wins_said` counts the games that called a guess a win, which one that lacks a peg is not.
    `fault_fits` says that one catalogued fault gives every reply on the stated board.
    `resize` says that the length may be another than that of the guesses.
    """
    wrong = [transcript for transcript in transcripts if not is_right(transcript)]
    if not wrong or any(transcript.secret is not None for transcript in wrong):
        return ""
    hidden = [*wrong, *(t for t in transcripts if t.secret is None and t not in wrong)]
    # Unseen pegs can explain almost any extra white, but over many games they do not mimic a fault.
    is_fault = fault_fits and len(hidden) >= _GAMES_TO_RULE_OUT_PEGS and len(wrong) > 2
    board = wrong[0].board
    for pegs, symbols, in_front in (each for each in _OTHER_BOARDS if resize or not each[0]):
        # A guess that is read as a number does win where the secret begins with 0.
        most_wins = max(2, len(hidden) // 2) if in_front else 1
        other = Board(board.length + pegs, board.symbols + symbols, True)
        if not 0 < other.length <= MAX_LENGTH or (pegs > 0 and (is_fault or wins_said > most_wins)):
            continue
        games = (tuple(_resized(t, other.length, in_front) for t in game.turns) for game in hidden)
        with suppress(TooManySecrets):
            if not all(fitting(Transcript(other, turns)) for turns in games):
                continue
            if pegs:
                return f"The replies fit only another length: try --length {other.length}."
            if symbols:
                return "The replies fit only a symbol that was never guessed: check --alphabet."
            return "The replies fit only secrets that repeat a symbol: check --repeats."
    return ""


def _resized(turn: Turn, length: int, in_front: bool) -> Turn:
    reply, more = turn.reply, length - len(turn.guess)
    # A win in words was taken for a reply of all black.
    black = length if reply.black == len(turn.guess) > length else reply.black
    if in_front:
        return Turn((0,) * more + turn.guess, Reply(black, reply.white))
    marks = reply.marks and (reply.marks + (0,) * more)[:length]
    return Turn((turn.guess + (_NO_SYMBOL,) * more)[:length], Reply(black, reply.white, marks))
