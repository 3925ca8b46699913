"""What several guesses add to `explain`: candidates, certain misses, scores and Knuth's choice."""

from collections.abc import Iterator

from pegcheck._commands.explain.board import NamedBoard, ruled_out
from pegcheck._commands.explain.replies import explain_turn
from pegcheck._commands.explain.typed import TypedGame
from pegcheck._core.case import Document
from pegcheck._core.text import plural
from pegcheck._core.transcript import Reply, Turn, has_repeats
from pegcheck_oracle import answer
from pegcheck_oracle._candidates import SHOWN
from pegcheck_oracle._game import FIXED_GUESSES
from pegcheck_oracle._solver import MAX_SEARCHED_CODES, next_guess


def explain_game(typed: TypedGame, named: NamedBoard) -> Iterator[str]:
    if reason := _why_no_game(typed.codes, named):
        for index in range(len(typed.guesses)):
            yield from (*explain_turn(typed, index), "")
        yield f"No candidates or scores: {reason}."
        return
    board, (secret, *guesses) = named.board, map(named.code, typed.codes)
    by_marks = [bool(seen.reply.marks) if seen else named.is_of_words for seen in typed.seen]
    # Knuth's rule and the scores take every code of the board, and only the counts.
    is_classic = not any(by_marks) and named.words is None
    yield from named.heading(by_marks)
    turns: list[Turn] = []
    count, misses = board.size if named.words is None else len(named.words), 0
    for index, guess in enumerate(guesses):
        yield from ("", f"Guess {index + 1}", *explain_turn(typed, index), "")
        if is_classic and board.size <= MAX_SEARCHED_CODES:
            history = tuple((turn.guess, turn.reply.black, turn.reply.white) for turn in turns)
            choice = next_guess(board, history, "worst-case")
            yield f"  Knuth's rule would have guessed {named.spelled(choice)}."
        if number := ruled_out(guess, turns):
            yield f"  It could not win: the reply to guess {number} had ruled it out."
        if count == 1 and guess != secret:
            misses += 1
            yield "  A certain miss: the earlier replies left only the secret."
        turns.append(Turn(guess, Reply.right(secret, guess, by_marks[index])))
        count, first = named.candidates(turns, SHOWN)
        yield f"  {plural(count, 'candidate')} left: {first}"
    if board.size > MAX_SEARCHED_CODES:
        yield from ("", f"Knuth's rule is only played up to {MAX_SEARCHED_CODES:,} codes.")
    yield from ("", f"Certain misses: {misses}.")
    if named.is_countable:
        yield _scores(
            board.document() | {"secretCode": list(secret), "guesses": list(map(list, guesses))}
        )
        if not is_classic and (guesses[-1] == secret or len(guesses) >= FIXED_GUESSES):
            yield "(The scores take every code of the board, and only the counts of each reply.)"


def _why_no_game(codes: list[list[str]], named: NamedBoard) -> str | None:
    if codes[0] in codes[1:-1]:
        return f"guess {codes.index(codes[0], 1)} won, and no guess may follow a win"
    if not named.board.repetition and any(map(has_repeats, codes)):
        return "a code repeats a symbol, against --repeats none"
    return named.why_too_large


def _scores(game: Document) -> str:
    guesses = game["guesses"]
    limits = {"turns": max(FIXED_GUESSES, len(guesses))}
    limits |= dict.fromkeys(("slagalica", "skill"), FIXED_GUESSES)
    results = {
        scoring: answer(
            "game", game | {"guesses": guesses[:n], "maxGuesses": n, "scoring": scoring}
        )
        for scoring, n in limits.items()
    }
    if results["turns"]["status"] == "playing":
        return f"No scores yet for turns, slagalica or skill: the game has {FIXED_GUESSES} guesses."
    scores = ", ".join(f"{scoring} {result['score']}" for scoring, result in results.items())
    return f"Scores: {scores}."
