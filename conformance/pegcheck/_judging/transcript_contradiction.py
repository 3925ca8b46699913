"""The fewest replies of a game that cannot all be true, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations

from pegcheck._core.text import joined
from pegcheck._core.transcript import (
    MARK_NAMES,
    Board,
    Code,
    Reply,
    Transcript,
    Turn,
    has_repeats,
    spelled,
)
from pegcheck._judging.transcript_secrets import Secrets, fitting

# The search for fewer rows stops after this many patterns; a step counts as `_STEP` at least.
_MAX_WORK, _STEP = 5_000_000, 2000
_MOST_LISTED = 3


@dataclass(frozen=True)
class Contradiction:
    rows: tuple[int, ...]  # Indexes of turns. None of them can be left out.
    reason: str
    is_fewest: bool = True  # If not, the search for fewer rows was cut short.


def contradiction(
    transcript: Transcript, names: Sequence[str], words: Sequence[Code] | None = None
) -> Contradiction | None:
    """None if some secret, or some one of `words`, gives every reply."""
    turns, work = transcript.turns, 0
    if fitting(Transcript(transcript.board, turns), words=words):
        return None
    start = Secrets.of(transcript.board, words=words)

    def contradicting(secrets: Secrets, size: int, first: int = 0) -> tuple[int, ...] | None:
        """`size` rows, from `first` on, that leave none of `secrets`."""
        nonlocal work
        for row in range(first, len(turns) - size + 1):
            if work > _MAX_WORK:
                break
            left = secrets.after(turns[row])
            work += max(_STEP, secrets.patterns.shape[1], left.patterns.shape[1])
            if not left:
                return (row,)
            if size > 1 and (rest := contradicting(left, size - 1, row + 1)):
                return row, *rest
        return None

    rows = _irreducible(start, turns)
    rows = next(filter(None, (contradicting(start, size) for size in range(1, len(rows)))), rows)
    reason = _reason(start, [turns[row] for row in rows], names, is_list=words is not None)
    return Contradiction(rows, reason, work <= _MAX_WORK)


def impossible(guess: Code, reply: Reply, names: Sequence[str]) -> str | None:
    """Why no secret at all, of any symbols, gives `guess` this reply."""
    length, shown = len(guess), spelled(guess, names)
    black, white = reply.black, reply.white
    if black + white > length:
        return f"{_counts(reply)} make {black + white} pegs, but a code has only {length}."
    if (black, white) == (length - 1, 1):
        return f"With {black} black, the one peg that is left has no other place to belong in."
    if white and len(set(guess)) == 1:
        return f"{shown} holds one symbol, so every match is exact and none can be misplaced."
    symbols = list(dict.fromkeys(guess))
    renamed, board = tuple(map(symbols.index, guess)), Board(length, len(symbols) + 1, True)

    def is_possible(reply: Reply) -> bool:
        return bool(Secrets.of(board).after(Turn(renamed, reply)))

    if (len(symbols) + 1) ** length > _MAX_WORK or is_possible(reply):
        return None
    if reply.marks is not None and is_possible(Reply(black, white)):
        return _impossible_marks(guess, reply.marks, names)
    most = max((n for n in range(white) if is_possible(Reply(black, n))), default=0)
    return f"With {black} black, {shown} can get at most {most} white, whatever the secret is."


def _impossible_marks(guess: Code, marks: Sequence[int], names: Sequence[str]) -> str:
    shown = spelled(guess, names)
    for (symbol, mark), (later, later_mark) in combinations(zip(guess, marks, strict=False), 2):
        if symbol == later and (mark, later_mark) == (0, 1):
            return (
                f"In {shown}, one {names[symbol]} is absent and a later one is misplaced, but"
                " misplaced marks go to the first copies."
            )
    return f"No secret gives {shown} these marks: the misplaced pegs have no places to belong in."


def _irreducible(start: Secrets, turns: Sequence[Turn]) -> tuple[int, ...]:
    """Rows that contradict, and stop doing so if any one is left out."""
    needed: list[int] = []
    while secrets := start.after(*(turns[row] for row in needed)):
        left = accumulate(turns, Secrets.after, initial=secrets)
        needed.append(next(row for row, each in enumerate(left, -1) if not each))
    return tuple(sorted(needed))


def _reason(start: Secrets, turns: Sequence[Turn], names: Sequence[str], is_list: bool) -> str:
    if not turns:
        return "There is no secret to choose from."
    if len(turns) == 1:
        return _reason_for_one(start.board, turns[0], names, is_list)
    if len(turns) == 2 and turns[0].guess == turns[1].guess:
        return f"The same guess, {spelled(turns[0].guess, names)}, got two different replies."
    # The plainest reason is the one in which the other rows leave the fewest secrets.
    others = [[*turns[:index], *turns[index + 1 :]] for index in range(len(turns))]
    left = [start.after(*rest) for rest in others]
    index = min(reversed(range(len(turns))), key=lambda index: left[index].count)
    guesses = joined([spelled(turn.guess, names) for turn in others[index]])
    opening = (
        f"The reply to {guesses} leaves" if len(turns) == 2 else f"The replies to {guesses} leave"
    )
    return f"{opening} {_what_they_give(left[index], turns[index], names)}."


def _reason_for_one(board: Board, turn: Turn, names: Sequence[str], is_list: bool) -> str:
    if reason := impossible(turn.guess, turn.reply, names):
        return reason
    shown = spelled(turn.guess, names)
    if is_list:
        return f"No word of the list gives {shown} this reply."
    with_repeats = Secrets.of(Board(board.length, board.symbols, True)).after(turn)
    if any(map(has_repeats, with_repeats.first(1))):
        return f"Only a secret that repeats a symbol gives {shown} this reply."
    return f"No secret of these {board.symbols} symbols gives {shown} this reply."


def _what_they_give(secrets: Secrets, turn: Turn, names: Sequence[str]) -> str:
    guess, reply = spelled(turn.guess, names), turn.reply
    first = secrets.first(_MOST_LISTED)
    given = [Reply.right(code, turn.guess, False) for code in first]
    codes = [spelled(code, names) for code in first]
    is_in_marks = Reply(reply.black, reply.white) in given
    if secrets.count <= _MOST_LISTED:
        subject = f"only the {'secrets' if codes[1:] else 'secret'} {joined(codes)}"
        due = joined(list(dict.fromkeys(map(_counts, given))), "or")
        due = "other marks than it got" if is_in_marks else f"{due}, not {_counts(reply)}"
        if reply.marks and secrets.count == 1:
            return f"{subject}, {_first_wrong_mark(first[0], turn, names)}"
        return f"{subject}, which would give {guess} {due}"
    none = f"{secrets.count:,} secrets, and none of them gives {guess}"
    if reply.marks:
        return f"{none} the marks that it got"
    return f"{none} {_counts(reply)}: {codes[0]}, for one, gives it {_counts(given[0])}"


def _first_wrong_mark(secret: Code, turn: Turn, names: Sequence[str]) -> str:
    right, shown = Reply.right(secret, turn.guess, True).marks or (), turn.reply.marks or ()
    place = next(n for n, mark in enumerate(shown) if mark != right[n])
    return (
        f"so in {spelled(turn.guess, names)} the {names[turn.guess[place]]} at position"
        f" {place + 1} is {MARK_NAMES[right[place]]}, not {MARK_NAMES[shown[place]]}"
    )


def _counts(reply: Reply) -> str:
    return f"{reply.black} black and {reply.white} white"
