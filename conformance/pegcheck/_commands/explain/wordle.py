"""Beyond the pegs of each guess: the keyboard, hard mode, and whether a next guess could win."""

from collections.abc import Iterator, Sequence

from pegcheck._commands.explain.board import TypedGame
from pegcheck._core.errors import UsageError
from pegcheck._core.transcript import MARK_NAMES, Code, Reply, has_repeats
from pegcheck._diagnosis.hard_mode import broken_rule
from pegcheck_oracle import feedback, hard_mode_violation, keyboard


def explain_keyboard(game: TypedGame) -> Iterator[str]:
    if game.is_of_words and (keys := keyboard(_marked_rows(game))):
        yield from ("", "The keyboard shows the best mark that each letter has had:")
        for mark in sorted(set(keys.values()), reverse=True):
            letters = sorted(game.names[key] for key in keys if keys[key] == mark)
            yield f"  {MARK_NAMES[mark]:9}  {' '.join(letters)}"


def explain_hard_mode(game: TypedGame) -> tuple[list[str], bool]:
    """The lines to print, and whether every guess is legal, the next one included."""
    if not (rows := _marked_rows(game)):
        raise UsageError("--hard-mode needs the secret, or replies with a mark for each position")
    labelled = [(f"Guess {number}", turn.guess) for number, turn in enumerate(game.turns, 1)]
    labelled += [("The next guess", game.next_guess)] if game.next_guess else []
    lines, is_legal = [], True
    for index, (label, guess) in enumerate(labelled):
        if violation := hard_mode_violation(rows[:index], guess):
            rule, is_legal = broken_rule(violation, game.names.__getitem__), False
            lines.append(f"{label}, {game.spelled(guess)}, breaks hard mode: {rule}.")
        elif index == len(rows):
            lines.append(f"{label}, {game.spelled(guess)}, is legal in hard mode.")
    return ["", *(lines or ["Every guess is legal in hard mode."])], is_legal


def explain_next(game: TypedGame) -> Iterator[str]:
    """A guess could win if, as the secret, it would have given every reply so far."""
    if not (guess := game.next_guess):
        return
    word = game.spelled(guess)
    yield ""
    if number := game.ruled_out(guess, len(game.turns)):
        turn, seen = game.turns[number - 1], game.seen[number - 1]
        write = seen.written if seen else _standard_text
        would_get = write(Reply.right(guess, turn.guess, bool(turn.reply.marks)))
        yield (
            f"{word} cannot win: row {number} rules it out. If it were the secret,"
            f" {game.spelled(turn.guess)} would get {would_get}, and not {write(turn.reply)}."
        )
    elif has_repeats(guess) and not game.board.repetition:
        yield f"{word} fits every reply, but cannot win: it repeats a symbol."
    elif game.words is not None and guess not in game.words:
        yield f"{word} fits every reply, but cannot win: it is not in the list of words."
    else:
        yield f"{word} could still win: it fits every reply."


def _marked_rows(game: TypedGame) -> list[tuple[Code, Sequence[int]]]:
    """The right marks if the secret is known, or else those seen, if every reply has marks."""
    if game.secret:
        return [(turn.guess, feedback(game.secret, turn.guess).marks) for turn in game.turns]
    rows = [(turn.guess, turn.reply.marks) for turn in game.turns if turn.reply.marks]
    return [*rows] if len(rows) == len(game.turns) else []


def _standard_text(reply: Reply) -> str:
    return "".join("-YG"[mark] for mark in reply.marks or ()) or f"{reply.black}/{reply.white}"
