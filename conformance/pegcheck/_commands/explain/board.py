"""The game that `explain` was given, and the board on which it counts candidates."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pegcheck._commands.explain.typed import SeenReply, TypedSpelling, read_typed
from pegcheck._config.records import ExplainConfig
from pegcheck._contracts.shared.scorers import SCORERS
from pegcheck._core.errors import UsageError
from pegcheck._core.text import plural
from pegcheck._core.transcript import Board, Code, Reply, Transcript, Turn, has_repeats
from pegcheck._files.words import read_words
from pegcheck._judging.transcript_contradiction import impossible
from pegcheck._judging.transcript_judge import faults_that_fit
from pegcheck._judging.transcript_secrets import fitting, fitting_words
from pegcheck._notation.written_codes import usual_symbols
from pegcheck_oracle._board import MAX_CODES

_LONGEST, _MOST_SYMBOLS = 10, 100
_LETTERS_OF_A_LANGUAGE = 20


@dataclass(frozen=True)
class TypedGame:
    board: Board
    names: list[str]
    words: list[Code] | None  # The only secrets, if there is a list of them.
    is_of_words: bool
    secret: Code | None
    turns: list[Turn]  # With the right replies if the secret is known, or else with those seen.
    seen: list[SeenReply | None]  # For each turn.
    next_guess: Code | None

    @property
    def is_countable(self) -> bool:
        length, symbols, _ = self.board
        return length <= _LONGEST and symbols <= _MOST_SYMBOLS and self.board.size <= MAX_CODES

    @property
    def why_too_large(self) -> str | None:
        if self.is_countable or (self.words is not None and self.board.symbols <= _MOST_SYMBOLS):
            return None
        return (
            f"a board has at most {_LONGEST} pegs, {_MOST_SYMBOLS} symbols and {MAX_CODES:,} codes,"
            f" and this one has {plural(self.board.length, 'peg')} and"
            f" {plural(self.board.symbols, 'symbol')}"
        )

    def symbols(self, code: Sequence[int]) -> list[str]:
        return [self.names[symbol] for symbol in code]

    def spelled(self, code: Sequence[int]) -> str:
        symbols = self.symbols(code)
        return ("" if all(len(symbol) == 1 for symbol in symbols) else ",").join(symbols)

    def heading(self) -> Iterator[str]:
        (length, _, repetition), codes = self.board, plural(self.board.size, "code")
        if self.words is not None:
            yield f"The list has {plural(len(self.words), 'word')} of {plural(length, 'symbol')}."
        else:
            yield (
                f"A board of {plural(length, 'peg')} and the symbols {_listed(self.names)},"
                f" {'with' if repetition else 'without'} repeats: {codes}."
            )
            yield "(--alphabet, --symbols and --repeats change it.)"
        if all(turn.reply.marks for turn in self.turns):
            yield "A candidate fits the mark of each position."
        elif any(turn.reply.marks for turn in self.turns):
            yield "A candidate fits the marks where a reply has them, and else the counts."
        else:
            yield "A candidate fits the counts of black and white, whatever the marks."

    def candidates(self, turns: int, shown: int) -> tuple[int, str]:
        """How many secrets give the replies of so many turns, and the first of them."""
        transcript = Transcript(self.board, tuple(self.turns[:turns]))
        if self.words is not None:
            words = fitting_words(transcript, self.words)
            count, first = len(words), words[:shown]
        else:
            secrets = fitting(transcript)
            count, first = secrets.count, secrets.first(shown)
        return count, " ".join(map(self.spelled, first)) + " ..." * (count > shown)

    def ruled_out(self, guess: Code, turns: int) -> int | None:
        """Among so many turns, the number of the first whose reply this secret would not give."""
        for number, turn in enumerate(self.turns[:turns], 1):
            if turn.reply != Reply.right(guess, turn.guess, bool(turn.reply.marks)):
                return number
        return None

    def why_impossible(self, guess: Code, reply: Reply) -> str | None:
        """The longer names of symbols that were never typed would put commas in the guess."""
        return impossible(guess, reply, self.names[: max(guess) + 1])

    def faults(self) -> list[str]:
        """The lines that name the faults which would give the replies that were seen."""
        rows = zip(self.turns, self.seen, strict=True)
        turns = tuple(Turn(turn.guess, seen.reply) for turn, seen in rows if seen)
        fit = faults_that_fit([Transcript(self.board, turns, self.secret)])
        has_zero = self.names[0] == "0"
        shown = {s.name: s for s in SCORERS if has_zero or not s.singles_out_zero}
        if not (names := [name for name in fit if name in shown]):
            return []
        first, others = shown[names[0]], ", ".join(names[1:])
        more = f"So would: {others}. More replies would tell them apart." if others else ""
        lines = ["", f"The fault {first.name} would give these replies."]
        return [*lines, f"  {first.cause}", f"  Fix: {first.fix}", *wrapped(more)]


def read_game(config: ExplainConfig) -> TypedGame:
    spelling, codes, seen = read_typed(config)
    length = len(codes[0])
    words = [spelling.code(word) for word in read_words(config.words)] if config.words else []
    words = [word for word in words if len(word) == length]
    if config.words and not words:
        raise UsageError(f"{config.words} has no word of {plural(length, 'symbol')}")
    if config.words and config.secret is not None and codes[0] not in words:
        raise UsageError(f"the secret is not among the words of {config.words}")
    names = _alphabet([*codes, *words], config, spelling)
    number = {name: number for number, name in enumerate(names)}.__getitem__
    guesses, listed = ([tuple(map(number, code)) for code in each] for each in (codes, words))
    listed = [word for word in dict.fromkeys(listed) if config.repetition or not has_repeats(word)]
    secret = None if config.secret is None else guesses.pop(0)
    next_guess = None if config.next_guess is None else guesses.pop()
    letters = [name for name in names if len(name) == 1 and name.isalpha()]
    is_language = len(letters) >= _LETTERS_OF_A_LANGUAGE or not "".join(letters).isascii()
    is_of_words = is_language or (bool(words) and letters == names)
    turns = []
    for guess, own in zip(guesses, seen, strict=True):
        with_marks = bool(own.reply.marks) if own else is_of_words or config.hard_mode
        reply = own.reply if own and not secret else Reply.right(secret or (), guess, with_marks)
        turns.append(Turn(guess, reply))
    board, secrets = Board(length, len(names), config.repetition), listed if words else None
    return TypedGame(board, names, secrets, is_of_words, secret, turns, seen, next_guess)


def _alphabet(codes: list[list[str]], config: ExplainConfig, spelling: TypedSpelling) -> list[str]:
    """The board's symbols in order: as stated, or the smallest usual set that holds the codes."""
    used, count = list(dict.fromkeys(symbol for code in codes for symbol in code)), config.symbols
    given = list(map(str, config.names or usual_symbols(used, count)))
    if config.names and count not in (None, len(given)):
        raise UsageError(f"--alphabet has {plural(len(given), 'symbol')}, but --symbols is {count}")
    if len(set(map(TypedSpelling(()).symbol, given))) < len(given):
        raise UsageError("explain ignores case and leading zeros, so these symbols do not differ")
    names = list(dict.fromkeys(map(spelling.symbol, given)))
    if unknown := [symbol for symbol in used if symbol not in names]:
        raise UsageError(f"{unknown[0]!r} is not among the symbols {_listed(names)}")
    return names


def _listed(names: list[str]) -> str:
    return " ".join(names if len(names) <= 12 else [*names[:3], "...", names[-1]])


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, 100, break_on_hyphens=False)
