"""With a known secret: the pegs of each guess, whether its reply was right, and the whole game."""

from collections.abc import Iterator

from pegcheck._commands.explain.board import TypedGame
from pegcheck._commands.explain.guess import explain_guess
from pegcheck._config.records import ExplainConfig
from pegcheck._core.text import plural
from pegcheck._core.transcript import Code, has_repeats
from pegcheck_oracle import answer
from pegcheck_oracle._candidates import SHOWN
from pegcheck_oracle._game import FIXED_GUESSES
from pegcheck_oracle._solver import MAX_SEARCHED_CODES, next_guess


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
