"""What several guesses add to `explain`: candidates, certain misses, scores and Knuth's choice."""

import string
from collections.abc import Iterator, Sequence

from pegcheck._commands.explain.guess import explain_guess, plain
from pegcheck._core.case import Document
from pegcheck._core.errors import UsageError
from pegcheck._core.text import plural, safe
from pegcheck._mapping.alphabet import Names
from pegcheck_oracle import answer, feedback
from pegcheck_oracle._board import MAX_CODES, Board
from pegcheck_oracle._candidates import SHOWN, History, candidates
from pegcheck_oracle._game import FIXED_GUESSES
from pegcheck_oracle._solver import MAX_SEARCHED_CODES, next_guess

_CLASSIC_SYMBOLS = 6
_LONGEST, _MOST_SYMBOLS = 10, 100
_COLOR_INITIALS = set("bcgkmoprvwy")


def alphabet_for(codes: list[list[str]], stated: Names | None, count: int | None) -> list[str]:
    """The board's symbols in order: as stated, or the smallest usual set that holds the codes."""
    used = list(dict.fromkeys(symbol for code in codes for symbol in code))
    given = map(str, stated) if stated else _usual(used, count)
    names = [plain(name, "".join(used).isupper()) for name in given]
    if stated and count not in (None, len(names)):
        raise UsageError(f"--alphabet has {plural(len(names), 'symbol')}, but --symbols is {count}")
    if len(set(names)) < len(names):
        raise UsageError("explain ignores case and leading zeros, so these symbols do not differ")
    if unknown := [symbol for symbol in used if symbol not in names]:
        raise UsageError(f"{unknown[0]!r} is not among the symbols {_listed(names)}")
    return names


def _usual(used: list[str], count: int | None) -> Sequence[str]:
    if all(symbol.isascii() and symbol.isdecimal() and len(symbol) <= 3 for symbol in used):
        first, last = int("0" not in used), max(map(int, used))
        return [str(first + n) for n in range(count or max(_CLASSIC_SYMBOLS, last + 1 - first))]
    letters, alphabet = {symbol.lower() for symbol in used}, string.ascii_lowercase
    if letters <= set(alphabet[: count or 8]):
        return alphabet[: count or max(_CLASSIC_SYMBOLS, alphabet.index(max(letters)) + 1)]
    if letters <= set(alphabet) and not count and not letters <= _COLOR_INITIALS:
        return alphabet
    size = count or max(_CLASSIC_SYMBOLS, len(used))
    others = (f"other{n}" for n in range(1, size + 1) if f"other{n}" not in letters)
    return [*used, *others][:size]


def explain_game(codes: list[list[str]], names: list[str], repetition: bool) -> Iterator[str]:
    secret, *guesses = ([names.index(symbol) for symbol in code] for code in codes)
    board = Board(len(secret), len(names), repetition)
    if reason := _why_no_game(board, codes):
        for typed in codes[1:]:
            yield from (*explain_guess(codes[0], typed), "")
        yield f"No candidates or scores: {reason}."
        return
    yield (
        f"A board of {plural(board.length, 'peg')} and the symbols {_listed(names)},"
        f" {'with' if repetition else 'without'} repeats: {plural(board.size, 'code')}."
    )
    yield "(--alphabet, --symbols and --repeats change it.)"
    history: History = ()
    count, misses = board.size, 0
    for turn, guess in enumerate(guesses, 1):
        yield from ("", f"Guess {turn}", *explain_guess(codes[0], codes[turn]), "")
        if board.size <= MAX_SEARCHED_CODES:
            choice = next_guess(board, history, "worst-case")
            yield f"  Knuth's rule would have guessed {_spelled(choice, names)}."
        if count == 1 and guess != secret:
            misses += 1
            yield "  A certain miss: the earlier replies left only the secret."
        history = (*history, (tuple(guess), *feedback(secret, guess)[:2]))
        left = candidates(board, history)
        count, first = left.shape[1], (_spelled(code, names) for code in left[:, :SHOWN].T.tolist())
        more = " ..." if count > SHOWN else ""
        yield f"  {plural(count, 'candidate')} left: {' '.join(first)}{more}"
    if board.size > MAX_SEARCHED_CODES:
        yield from ("", f"Knuth's rule is only played up to {MAX_SEARCHED_CODES:,} codes.")
    game = board.document() | {"secretCode": secret, "guesses": guesses}
    yield from ("", f"Certain misses: {misses}.", _scores(game))


def _why_no_game(board: Board, codes: list[list[str]]) -> str | None:
    """Why the codes make no game, in the symbols that were typed."""
    if codes[0] in codes[1:-1]:
        return f"guess {codes.index(codes[0], 1)} won, and no guess may follow a win"
    if not board.repetition and any(len(set(code)) < len(code) for code in codes):
        return "a code repeats a symbol, against --repeats none"
    if board.length > _LONGEST or board.symbols > _MOST_SYMBOLS or board.size > MAX_CODES:
        return (
            f"a board has at most {_LONGEST} pegs, {_MOST_SYMBOLS} symbols and {MAX_CODES:,} codes,"
            f" and this one has {plural(board.length, 'peg')} and {plural(board.symbols, 'symbol')}"
        )
    return None


def _listed(names: list[str]) -> str:
    return safe(" ".join(names if len(names) <= 12 else [*names[:3], "...", names[-1]]))


def _spelled(code: Sequence[int], names: list[str]) -> str:
    symbols = [names[symbol] for symbol in code]
    return safe(("" if all(len(symbol) == 1 for symbol in symbols) else ",").join(symbols))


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
