"""What replies say when the secret is not known: the codes that fit, or the rows that conflict."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegcheck._commands.explain.board import NamedBoard, ruled_out
from pegcheck._commands.explain.replies import describe_faults
from pegcheck._commands.explain.typed import TypedGame
from pegcheck._config.records import ExplainConfig
from pegcheck._contracts.shared.scorers import SCORERS
from pegcheck._core.errors import UsageError
from pegcheck._core.text import plural, safe
from pegcheck._core.transcript import Board, Transcript, Turn
from pegcheck._judging.transcript_judge import contradiction, faults_that_fit, impossible, is_right

_SHOWN = 100


def explain_hidden(
    typed: TypedGame, named: NamedBoard, config: ExplainConfig
) -> tuple[list[str], bool]:
    """The lines to print, and whether some secret gives all the replies."""
    rows = zip(typed.guesses, filter(None, typed.seen), strict=True)
    turns = [Turn(named.code(guess), seen.reply, text=seen.text) for guess, seen in rows]
    for number, turn in enumerate(turns, 1):
        if reason := impossible(turn.guess, turn.reply, named.names):
            verdict = f"Row {number} is impossible for any secret. {safe(reason)}"
            return [_row(named, number, turn), "", verdict], False
    if (reason := named.why_too_large) and (config.hard_mode or config.next_guess):
        listed = (_row(named, number, turn) for number, turn in enumerate(turns, 1))
        return [*listed, "", f"Not checked: that some secret gives them all, since {reason}."], True
    if reason:
        raise UsageError(f"{reason}; give the secret, or a list with --words")
    lines = [*named.heading([turn.reply.marks is not None for turn in turns]), ""]
    count, first = 0, ""
    for number, turn in enumerate(turns, 1):
        count, first = named.candidates(turns[:number], _SHOWN)
        lines.append(f"{_row(named, number, turn)}: {plural(count, 'candidate')} left")
        if earlier := ruled_out(turn.guess, turns[: number - 1]):
            lines.append(f"     It could not win: row {earlier} had ruled it out.")
    if count:
        title = "1 code fits:" if count == 1 else f"{count:,} codes fit:"
        return [*lines, "", *textwrap.wrap(f"{title} {first}", 100, break_on_hyphens=False)], True
    is_stated = bool(config.names or config.symbols or config.words)
    return [*lines, "", *_contradiction(named, turns, is_stated)], False


def _row(named: NamedBoard, number: int, turn: Turn) -> str:
    counts = f"{turn.reply.black} black, {turn.reply.white} white"
    return f"{number:>3}  {named.spelled(turn.guess)}  {safe(turn.text) or '(no pegs)'}  ({counts})"


def _contradiction(named: NamedBoard, turns: Sequence[Turn], is_stated: bool) -> Iterator[str]:
    board = named.board
    transcript = Transcript(board, tuple(turns))
    wider = replace(transcript, board=Board(board.length, board.symbols + 1, board.repetition))
    if not is_stated and is_right(wider):
        raise UsageError(
            f"only a secret with a symbol besides these {board.symbols} gives those replies; say"
            " which symbols the game has with --alphabet"
        )
    found = contradiction(transcript, named.names, named.words)
    assert found is not None
    numbers = [str(row + 1) for row in found.rows]
    if numbers[1:]:
        yield f"Rows {', '.join(numbers[:-1])} and {numbers[-1]} contradict each other."
    else:
        yield f"No secret gives row {numbers[0]}."
    yield from textwrap.wrap(safe(found.reason), 100)
    if named.words is None:
        has_zero = named.names[0] == "0"
        unseen = [scorer.name for scorer in SCORERS if scorer.singles_out_zero and not has_zero]
        if faults := [name for name in faults_that_fit([transcript]) if name not in unseen]:
            yield from ("", *describe_faults(faults))
