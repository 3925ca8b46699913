"""What replies say when the secret is not known: the codes that fit, or the rows that conflict."""

from collections.abc import Iterator

from pegcheck._commands.explain.board import TypedGame, wrapped
from pegcheck._config.records import ExplainConfig
from pegcheck._core.errors import UsageError
from pegcheck._core.text import plural
from pegcheck._core.transcript import Transcript
from pegcheck._judging.transcript_contradiction import contradiction
from pegcheck._judging.transcript_judge import is_right

_SHOWN = 100


def explain_hidden(game: TypedGame, config: ExplainConfig) -> tuple[list[str], bool]:
    """The lines to print, and whether some secret gives all the replies."""
    rows: list[str] = []
    for number, (turn, seen) in enumerate(zip(game.turns, filter(None, game.seen), strict=True), 1):
        text = seen.text or "(no pegs)"
        rows.append(f"{number:>3}  {game.spelled(turn.guess)}  {text}  ({seen.counts})")
        if reason := game.why_impossible(turn.guess, turn.reply):
            return [rows[-1], "", f"Row {number} is impossible for any secret. {reason}"], False
    if (reason := game.why_too_large) and (config.hard_mode or config.next_guess):
        return [*rows, "", f"Not checked: that some secret gives them all, since {reason}."], True
    if reason:
        raise UsageError(f"{reason}; give the secret, or a list with --words")
    lines, count, first = [*game.heading(), ""], 0, ""
    for index, turn in enumerate(game.turns):
        count, first = game.candidates(index + 1, _SHOWN)
        lines.append(f"{rows[index]}: {plural(count, 'candidate')} left")
        if earlier := game.ruled_out(turn.guess, index):
            lines.append(f"     It could not win: row {earlier} had ruled it out.")
    if not count:
        return [*lines, "", *_contradiction(game, config)], False
    title = "1 code fits:" if count == 1 else f"{count:,} codes fit:"
    return [*lines, "", *wrapped(f"{title} {first}")], True


def _contradiction(game: TypedGame, config: ExplainConfig) -> Iterator[str]:
    board, turns = game.board, tuple(game.turns)
    wider = Transcript(board._replace(symbols=board.symbols + 1), turns)
    if not (config.names or config.symbols or config.words) and is_right(wider):
        raise UsageError(
            f"only a secret with a symbol besides these {board.symbols} gives those replies; say"
            " which symbols the game has with --alphabet"
        )
    found = contradiction(Transcript(board, turns), game.names, game.words)
    assert found is not None
    *others, last = (str(row + 1) for row in found.rows)
    if others:
        yield f"Rows {', '.join(others)} and {last} contradict each other."
    else:
        yield f"No secret gives row {last}."
    yield from wrapped(found.reason)
    yield from game.faults() if game.words is None else ()
