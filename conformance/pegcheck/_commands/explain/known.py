"""With a known secret: the pegs of each guess, whether its reply was right, and the whole game."""

import sys
from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from pegcheck._commands.explain.board import TypedGame
from pegcheck._config.records import ExplainConfig
from pegcheck._contracts.shared.scorers import SCORERS
from pegcheck._core.text import plural, safe
from pegcheck._core.transcript import MARK_NAMES, Code, has_repeats
from pegcheck_oracle import answer, feedback
from pegcheck_oracle._candidates import SHOWN
from pegcheck_oracle._game import FIXED_GUESSES
from pegcheck_oracle._solver import MAX_SEARCHED_CODES, next_guess

_PEGS, _ASCII_PEGS = "·○●", ".o*"


def explain_known(game: TypedGame, config: ExplainConfig) -> tuple[list[str], bool]:
    """The lines to print, and whether the replies that were seen are right."""
    assert game.secret
    if len(game.turns) == 1 and not config.states_board:
        lines = list(_turn(game, 0))
    elif reason := _why_no_game(game, game.secret):
        lines = [line for index in range(len(game.turns)) for line in (*_turn(game, index), "")]
        lines.append(f"No candidates or scores: {reason}.")
    else:
        lines = list(_whole_game(game, game.secret))
    if all(not s or s.reply == t.reply for s, t in zip(game.seen, game.turns, strict=True)):
        return lines, True
    return lines + (game.faults() or ["", "No catalogued fault gives these replies."]), False


def _turn(game: TypedGame, index: int) -> Iterator[str]:
    turn, seen = game.turns[index], game.seen[index]
    yield from explain_guess(game.symbols(game.secret or ()), game.symbols(turn.guess), not seen)
    if not seen:
        return
    said = f"The reply {seen.text or 'of no pegs'} ({seen.counts})"
    if seen.reply == turn.reply:
        yield from ("", f"{said} is right.")
        return
    yield from ("", f"{said} is wrong: it should be {seen.written(turn.reply)}.")
    if reason := game.why_impossible(turn.guess, seen.reply):
        yield f"It is impossible for any secret. {reason}"


def explain_guess(secret: list[str], guess: list[str], with_hint: bool = True) -> Iterator[str]:
    black, white, marks = feedback(secret, guess)
    width = max(1, *(cell_len(safe(symbol)) for symbol in secret + guess))
    pegs = _PEGS if sys.stdout.encoding.lower().startswith("utf") else _ASCII_PEGS
    for label, cells in (("secret", secret), ("guess", guess), ("pegs", [pegs[m] for m in marks])):
        yield f"{label:8}" + " ".join(set_cell_size(safe(cell), width) for cell in cells).rstrip()
    yield f"{'':8}{black} black, {white} white{_outcome(black, white, len(guess))}"
    yield ""
    for position, reason in enumerate(_reasons(secret, guess, marks)):
        symbol, mark = set_cell_size(safe(guess[position]), width), MARK_NAMES[marks[position]]
        yield f"  {position + 1:>3}  {symbol}  {mark:9}  {reason}"
    naive = SCORERS[0].score(secret, guess)
    if with_hint and naive.white != white:
        yield ""
        yield (
            f"Expected {plural(naive.white, 'white')}? That is {SCORERS[0].name}: it forgets that"
            " each secret peg answers for only one guess peg."
        )


def _outcome(black: int, white: int, length: int) -> str:
    if black == length:
        return ": a win"
    return ": no win, which needs every position exact" if black + white == length else ""


def _reasons(secret: list[str], guess: list[str], marks: list[int]) -> Iterator[str]:
    takers = {i: i for i, mark in enumerate(marks) if mark == 2}  # Secret position: guess position.
    for position, symbol in enumerate(guess):
        copies = [i for i, s in enumerate(secret) if s == symbol]
        if marks[position] == 2:
            yield f"the secret has {symbol} here too"
        elif marks[position] == 1:
            match = next(i for i in copies if i not in takers)
            takers[match] = position
            yield f"it takes the secret's {symbol} at position {match + 1}"
        elif not copies:
            yield f"the secret has no {symbol}"
        else:
            users = ", ".join(str(p + 1) for p in sorted(takers[i] for i in copies))
            if len(copies) == 1:
                yield f"the secret's only {symbol} is taken by position {users}"
            else:
                yield f"all the secret's copies of {symbol} are taken, by positions {users}"


def _why_no_game(game: TypedGame, secret: Code) -> str | None:
    guesses = [turn.guess for turn in game.turns]
    if secret in guesses[:-1]:
        return f"guess {guesses.index(secret) + 1} won, and no guess may follow a win"
    if not game.board.repetition and any(map(has_repeats, [secret, *guesses])):
        return "a code repeats a symbol, against --repeats none"
    return game.why_too_large


def _whole_game(game: TypedGame, secret: Code) -> Iterator[str]:
    board, guesses = game.board, [turn.guess for turn in game.turns]
    history = tuple((turn.guess, turn.reply.black, turn.reply.white) for turn in game.turns)
    # Knuth's rule and the scores take every code of the board, and only the counts.
    is_classic = game.words is None and not any(turn.reply.marks for turn in game.turns)
    yield from game.heading()
    count, misses = board.size if game.words is None else len(game.words), 0
    for index, guess in enumerate(guesses):
        yield from ("", f"Guess {index + 1}", *_turn(game, index), "")
        if is_classic and board.size <= MAX_SEARCHED_CODES:
            choice = next_guess(board, history[:index], "worst-case")
            yield f"  Knuth's rule would have guessed {game.spelled(choice)}."
        if number := game.ruled_out(guess, index):
            yield f"  It could not win: the reply to guess {number} had ruled it out."
        if count == 1 and guess != secret:
            misses += 1
            yield "  A certain miss: the earlier replies left only the secret."
        count, first = game.candidates(index + 1, SHOWN)
        yield f"  {plural(count, 'candidate')} left: {first}"
    if board.size > MAX_SEARCHED_CODES:
        yield from ("", f"Knuth's rule is only played up to {MAX_SEARCHED_CODES:,} codes.")
    yield from ("", f"Certain misses: {misses}.")
    if game.is_countable and guesses[-1] != secret and len(guesses) < FIXED_GUESSES:
        yield f"No scores yet for turns, slagalica or skill: the game has {FIXED_GUESSES} guesses."
    elif game.is_countable:
        yield f"Scores: {', '.join(_scores(game, secret))}."
        if not is_classic:
            yield "(The scores take every code of the board, and only the counts of each reply.)"


def _scores(game: TypedGame, secret: Code) -> Iterator[str]:
    guesses = [list(turn.guess) for turn in game.turns]
    for scoring in ("turns", "slagalica", "skill"):
        limit = max(FIXED_GUESSES, len(guesses)) if scoring == "turns" else FIXED_GUESSES
        played = {"secretCode": list(secret), "guesses": guesses[:limit], "maxGuesses": limit}
        result = answer("game", game.board.document() | played | {"scoring": scoring})
        yield f"{scoring} {result['score']}"
