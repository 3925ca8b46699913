"""Beyond the pegs of each guess: the keyboard, hard mode, and whether a next guess could win."""

from collections.abc import Iterator, Sequence

from pegcheck._commands.explain.typed import TypedGame
from pegcheck._core.errors import UsageError
from pegcheck._core.text import safe
from pegcheck._core.transcript import MARK_NAMES, Reply
from pegcheck._diagnosis.hard_mode import broken_rule
from pegcheck_oracle import feedback, hard_mode_violation, keyboard

_MarkedRow = tuple[list[str], Sequence[int]]


def explain_keyboard(typed: TypedGame) -> Iterator[str]:
    if rows := _marked_rows(typed):
        keys = keyboard(rows)
        yield from ("", "The keyboard shows the best mark that each letter has had:")
        for mark in sorted(set(keys.values()), reverse=True):
            letters = " ".join(sorted(letter for letter in keys if keys[letter] == mark))
            yield f"  {MARK_NAMES[mark]:9}  {safe(letters)}"


def explain_hard_mode(typed: TypedGame) -> tuple[list[str], bool]:
    """The lines to print, and whether every guess is legal, the next one included."""
    if not (rows := _marked_rows(typed)):
        raise UsageError("--hard-mode needs the secret, or replies with a mark for each position")
    labelled = [(f"Guess {number}", guess) for number, guess in enumerate(typed.guesses, 1)]
    labelled += [("The next guess", typed.next_guess)] if typed.next_guess else []
    lines = [
        safe(f"{label}, {_spelled(guess)}, breaks hard mode: {broken_rule(violation)}.")
        for index, (label, guess) in enumerate(labelled)
        if (violation := hard_mode_violation(rows[:index], guess))
    ]
    is_legal = not lines
    if typed.next_guess and not hard_mode_violation(rows, typed.next_guess):
        lines.append(safe(f"The next guess, {_spelled(typed.next_guess)}, is legal in hard mode."))
    return ["", *(lines or ["Every guess is legal in hard mode."])], is_legal


def explain_next(typed: TypedGame, with_marks: bool, why_no_secret: str | None) -> Iterator[str]:
    """A guess could win if, as the secret, it would have given every reply so far."""
    assert typed.next_guess
    word = _spelled(typed.next_guess)
    yield ""
    for number, (guess, seen) in enumerate(zip(typed.guesses, typed.seen, strict=True), 1):
        has_marks = seen.reply.marks is not None if seen else with_marks
        given = _reply(typed.secret, guess, has_marks) if typed.secret else seen and seen.reply
        would_give = _reply(typed.next_guess, guess, has_marks)
        if given and given != would_give:
            write = seen.written if seen else _standard_text
            yield safe(
                f"{word} cannot win: row {number} rules it out. If it were the secret,"
                f" {_spelled(guess)} would get {write(would_give) or 'no pegs'}, and not"
                f" {write(given) or 'no pegs'}."
            )
            return
    if why_no_secret:
        yield safe(f"{word} fits every reply, but cannot win: {why_no_secret}.")
    else:
        yield safe(f"{word} could still win: it fits every reply.")


def _marked_rows(typed: TypedGame) -> list[_MarkedRow] | None:
    """The right marks if the secret is known, or else those seen, if every reply has marks."""
    if secret := typed.secret:
        return [(guess, feedback(secret, guess).marks) for guess in typed.guesses]
    marks = [seen.reply.marks for seen in typed.seen if seen and seen.reply.marks]
    return list(zip(typed.guesses, marks, strict=True)) if len(marks) == len(typed.seen) else None


def _reply(secret: list[str], guess: list[str], has_marks: bool) -> Reply:
    black, white, marks = feedback(secret, guess)
    return Reply(black, white, tuple(marks) if has_marks else None)


def _standard_text(reply: Reply) -> str:
    return "".join("-YG"[mark] for mark in reply.marks or ()) or f"{reply.black}/{reply.white}"


def _spelled(code: Sequence[str]) -> str:
    return ("" if all(len(symbol) == 1 for symbol in code) else ",").join(code)
