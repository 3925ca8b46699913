"""The board on which `explain` counts candidates, and how it words them."""

from collections.abc import Sequence
from dataclasses import dataclass

from pegcheck._commands.explain.typed import TypedGame, TypedSpelling
from pegcheck._config.records import ExplainConfig
from pegcheck._core.errors import UsageError
from pegcheck._core.text import plural, safe
from pegcheck._core.transcript import Board, Code, Reply, Transcript, Turn, has_repeats
from pegcheck._files.words import read_words
from pegcheck._judging.transcript_secrets import fitting, fitting_words
from pegcheck._notation.alphabet import Names
from pegcheck._notation.written_codes import usual_symbols
from pegcheck_oracle._board import MAX_CODES

_LONGEST, _MOST_SYMBOLS = 10, 100
_LETTERS_OF_A_LANGUAGE = 20


@dataclass(frozen=True)
class NamedBoard:
    board: Board
    names: list[str]
    words: list[Code] | None  # The only secrets, if there is a list of them.

    @property
    def is_of_words(self) -> bool:
        letters = [name for name in self.names if len(name) == 1 and name.isalpha()]
        is_language = len(letters) >= _LETTERS_OF_A_LANGUAGE or not "".join(letters).isascii()
        return is_language or (self.words is not None and len(letters) == len(self.names))

    @property
    def is_countable(self) -> bool:
        board = self.board
        return (
            board.length <= _LONGEST and board.symbols <= _MOST_SYMBOLS and board.size <= MAX_CODES
        )

    @property
    def why_too_large(self) -> str | None:
        if self.is_countable or (self.words is not None and self.board.symbols <= _MOST_SYMBOLS):
            return None
        return (
            f"a board has at most {_LONGEST} pegs, {_MOST_SYMBOLS} symbols and {MAX_CODES:,} codes,"
            f" and this one has {plural(self.board.length, 'peg')} and"
            f" {plural(self.board.symbols, 'symbol')}"
        )

    def why_no_secret(self, symbols: Sequence[str]) -> str | None:
        if not self.board.repetition and has_repeats(self.code(symbols)):
            return "it repeats a symbol"
        is_unlisted = self.words is not None and self.code(symbols) not in self.words
        return "it is not in the list of words" if is_unlisted else None

    def code(self, symbols: Sequence[str]) -> Code:
        return tuple(map(self.names.index, symbols))

    def spelled(self, code: Sequence[int]) -> str:
        symbols = [self.names[symbol] for symbol in code]
        return safe(("" if all(len(symbol) == 1 for symbol in symbols) else ",").join(symbols))

    def heading(self, by_marks: Sequence[bool]) -> list[str]:
        board = self.board
        if self.words is not None:
            words, length = plural(len(self.words), "word"), plural(board.length, "symbol")
            lines = [f"The list has {words} of {length}."]
        else:
            lines = [
                f"A board of {plural(board.length, 'peg')} and the symbols {listed(self.names)},"
                f" {'with' if board.repetition else 'without'} repeats:"
                f" {plural(board.size, 'code')}.",
                "(--alphabet, --symbols and --repeats change it.)",
            ]
        if all(by_marks):
            return [*lines, "A candidate fits the mark of each position."]
        if any(by_marks):
            return [
                *lines,
                "A candidate fits the marks where a reply has them, and else the counts.",
            ]
        return [*lines, "A candidate fits the counts of black and white, whatever the marks."]

    def candidates(self, turns: Sequence[Turn], shown: int) -> tuple[int, str]:
        """How many secrets give these replies, and the first of them."""
        transcript = Transcript(self.board, tuple(turns))
        if self.words is not None:
            words = fitting_words(transcript, self.words)
            count, first = len(words), words[:shown]
        else:
            secrets = fitting(transcript)
            count, first = secrets.count, secrets.first(shown)
        more = " ..." if count > shown else ""
        return count, " ".join(map(self.spelled, first)) + more


def board_for(typed: TypedGame, config: ExplainConfig) -> NamedBoard:
    length, words = len(typed.codes[0]), None
    if config.words:
        words = [w for w in map(typed.spelling.code, read_words(config.words)) if len(w) == length]
        if not words:
            raise UsageError(f"{config.words} has no word of {plural(length, 'symbol')}")
        if typed.secret and typed.secret not in words:
            raise UsageError(f"the secret is not among the words of {config.words}")
    used = [*typed.codes, typed.next_guess or [], *(words or ())]
    names = alphabet_for(used, config.names, config.symbols, typed.spelling)
    board = Board(length, len(names), config.repetition)
    if words is None:
        return NamedBoard(board, names, None)
    numbers = {name: number for number, name in enumerate(names)}
    codes = dict.fromkeys(tuple(numbers[symbol] for symbol in word) for word in words)
    return NamedBoard(board, names, [c for c in codes if config.repetition or not has_repeats(c)])


def alphabet_for(
    codes: list[list[str]], stated: Names | None, count: int | None, spelling: TypedSpelling
) -> list[str]:
    """The board's symbols in order: as stated, or the smallest usual set that holds the codes."""
    used = list(dict.fromkeys(symbol for code in codes for symbol in code))
    given = list(map(str, stated or usual_symbols(used, count)))
    if stated and count not in (None, len(given)):
        raise UsageError(f"--alphabet has {plural(len(given), 'symbol')}, but --symbols is {count}")
    if len(set(map(TypedSpelling(()).symbol, given))) < len(given):
        raise UsageError("explain ignores case and leading zeros, so these symbols do not differ")
    names = list(dict.fromkeys(map(spelling.symbol, given)))
    if unknown := [symbol for symbol in used if symbol not in names]:
        raise UsageError(f"{unknown[0]!r} is not among the symbols {listed(names)}")
    return names


def listed(names: list[str]) -> str:
    return safe(" ".join(names if len(names) <= 12 else [*names[:3], "...", names[-1]]))


def ruled_out(guess: Code, earlier: Sequence[Turn]) -> int | None:
    """The number of the first reply that this guess, were it the secret, would not have given."""
    for number, turn in enumerate(earlier, 1):
        if turn.reply != Reply.right(guess, turn.guess, turn.reply.marks is not None):
            return number
    return None
