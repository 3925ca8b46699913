"""A console game from independent choices, with one fault or none."""

import string
from collections import Counter
from dataclasses import dataclass
from textwrap import indent

from pegcheck._files.words import common_words
from small_games import scorers
from small_games.languages import LANGUAGES, source


@dataclass(frozen=True)
class Board:
    length: int
    symbols: str
    turns: int
    flags: tuple[str, ...] = ()
    repeats: bool = True
    words: tuple[str, ...] = ()


def _words():
    """Many have an anagram. Else a win on one would hardly ever show, even to a person."""
    letters = {word: "".join(sorted(word)) for word in common_words()}
    counts = Counter(letters.values())
    return tuple(w for n, w in enumerate(letters) if counts[letters[w]] > 1 or n % 5 == 0)


BOARDS = {
    "digits": Board(4, "123456", 10),
    "colours": Board(4, "RGBYOP", 12, ("--alphabet", "RGBYOP")),
    "bulls and cows": Board(4, string.digits, 12, ("--alphabet", "0..9"), repeats=False),
    "wordle": Board(5, string.ascii_lowercase, 6, words=_words()),
}


def _counts(before, between, after):
    return f'say "{before}"\nsay_number black\nsay "{between}"\nsay_number white\nsay "{after}"'


def _pegs(black, white):
    return f'for i:\n  if i < black:\n    say "{black}"\nfor i:\n  if i < white:\n    say "{white}"'


def _marks(*texts):
    cases = (f'  if marks[i] == {2 - n}:\n    say "{text}"' for n, text in enumerate(texts))
    return "\n".join(["for i:", *cases])


def _tiles(*colours):
    codes = (rf"\x1b[{colour}m" for colour in colours)
    return _marks(*codes) + '\n  say " "\n  say_symbol guess[i]\n  say " \\x1b[0m"'


NAMED_COUNTS = {
    "sentence": _counts("", " black, ", " white"),
    "lines": _counts("Well placed: ", r"\nMisplaced: ", ""),
    "1A2B": _counts("", "A", "B"),
    "plus and minus": 'say "Hint: "\n' + _pegs("+", "-"),
}
UNNAMED_COUNTS = {
    "pegs": 'say "["\n' + _pegs("X", "O") + '\nsay "]"',
    "pair": _counts("(", ", ", ")"),
}
MARKS = {
    "letters": _marks("G", "Y", "-"),
    "squares": _marks(*"🟩🟨⬛"),
    "tiles": _tiles(42, 43, 100),
}
NOTATIONS = NAMED_COUNTS | UNNAMED_COUNTS | MARKS

PROMPTS = {
    "plain": 'say "Your guess: "',
    "numbered": 'say "Turn "\nsay_number turn + 1\nsay "> "',
    "own line": r'say "Enter a guess\n"',
}
WINS = ("after the reply", "in place of the reply", "without words")
LOSSES = ("after the reply", "in place of the reply", "shows the secret")
AFTERWARDS = ("exits", "plays again")
REFUSALS = ("invalid only", "the same guess twice")
AROUND_THE_SCORER = (
    "a win on one black less",
    "a win on an anagram",
    "no win on all black",
    "a crash in place of the win",
    "a crash in the fourth turn",
    "a wrong last reply",
    "it ends early",
    "a new secret each turn",
    "it spoils the secret",
)


@dataclass(frozen=True)
class Game:
    language: str
    board: str
    notation: str
    prompt: str
    win: str
    loss: str
    afterwards: str
    refusal: str
    asks_a_name: bool
    takes_secret: bool
    fault: str | None

    @property
    def flags(self):
        """All that a user has to say: the board if it is not a usual one, and the menu."""
        return [*BOARDS[self.board].flags, *(("--menu", "Ann") if self.asks_a_name else ())]

    @property
    def command(self):
        return [*LANGUAGES[self.language].command, *(["{secret}"] if self.takes_secret else [])]

    @property
    def source(self):
        board, scorer = BOARDS[self.board], scorers.SCORERS.get(self.fault, scorers.RIGHT)
        parts = (scorer, _loop(self, board), board.length, board.symbols, board.repeats)
        text = source(LANGUAGES[self.language], *parts, board.words)
        return text.replace(r"\x1b", r"\033") if self.language == "java" else text


def drawn(rng):
    """Half the games are right. Slow languages are drawn less often."""
    board = rng.choice(list(BOARDS))
    notation = rng.choice(list(MARKS if board == "wordle" else NOTATIONS))
    win, loss = rng.choice(WINS), rng.choice(LOSSES)
    faults = [*scorers.WRONG_ALWAYS, *AROUND_THE_SCORER]
    faults += scorers.WRONG_ON_REPEATS if BOARDS[board].repeats else []
    faults += scorers.SWAPPED if notation not in UNNAMED_COUNTS else []
    if notation in MARKS:
        faults += list(scorers.WRONG_POSITIONS)[: 1 + BOARDS[board].repeats]
    if loss == "in place of the reply":
        faults.remove("a wrong last reply")
    return Game(
        rng.choices(list(LANGUAGES), (8, 3, 3, 8, 1))[0],
        board,
        notation,
        rng.choice(list(PROMPTS)),
        win,
        loss,
        rng.choice(AFTERWARDS),
        rng.choice(REFUSALS),
        rng.random() < 0.3,
        rng.random() < 0.4,
        rng.choice(faults) if rng.random() < 0.5 else None,
    )


def _loop(game, board):
    lines = [rf'say "Welcome to {"Wordle" if board.words else "Mastermind"}!\n"']
    lines += ['say "Your name: "', "read"] if game.asks_a_name else []
    lines += ["int plays = 1", "while plays == 1:", "  draw", "  int turn = 0", "  int over = 0"]
    lines += ["  ints last", "  while over == 0:", indent(_turn(game, board), "    ")]
    if game.afterwards == "plays again":
        return "\n".join([*lines, '  say "Play again? (y/n) "', "  read"])
    return "\n".join([*lines, "  plays = 0"])


def _turn(game, board):
    fault = game.fault
    lines = [PROMPTS[game.prompt], "read", *_refusals(game, board), "turn = turn + 1"]
    lines += ["draw"] if fault == "a new secret each turn" and not game.takes_secret else []
    lines.append("score")
    if fault == "it spoils the secret" or (fault == "a new secret each turn" and game.takes_secret):
        lines.append("if marks[0] == 1:\n  secret[0] = secret[1]\n  secret[1] = guess[0]")
    if fault == "a wrong last reply":
        lines.append(f"if turn == {board.turns}:\n  marks[0] = (marks[0] + 1) % 2")
    if fault == "a crash in the fourth turn":
        lines.append("if turn == 4:\n  crash")
    lines.append("int black = 0\nint white = 0\nfor i:")
    lines.append("  if marks[i] == 2:\n    black += 1\n  if marks[i] == 1:\n    white += 1")
    won = {
        "a win on one black less": "black >= CODE_LENGTH - 1",
        "a win on an anagram": "black + white == CODE_LENGTH",
        "no win on all black": "black > CODE_LENGTH",
        "swapped": "white == CODE_LENGTH",
    }.get(fault, "black == CODE_LENGTH")
    lost = f"turn == {board.turns}"
    lost += " or (turn > 1 and white == 1)" if fault == "it ends early" else ""
    lines.append(f"if {lost}:\n  over = 2\nif {won}:\n  over = 1")
    hidden = [n for n, end in enumerate((game.win, game.loss), 1) if end == "in place of the reply"]
    shows = " and ".join(["turn > 0", *(f"over != {n}" for n in hidden)])
    lines += [f"if {shows}:", indent(NOTATIONS[game.notation] + '\nsay "\\n"', "  ")]
    if fault == "a crash in place of the win":
        lines.append("if over == 1:\n  crash")
    elif game.win != "without words":
        lines.append('if over == 1:\n  say "You win!\\n"')
    lines.append('if over == 2:\n  say "You lose.\\n"')
    if game.loss == "shows the secret":
        lines.append('  say "It was "\n  for i:\n    say_symbol secret[i]\n  say "\\n"')
    return "\n".join(lines)


def _refusals(game, board):
    message = "Not in the word list" if board.words else "Invalid guess"
    yield f'if not is_valid(guess):\n  say "{message}.\\n"\n  continue'
    if not board.repeats:
        yield "int twins = 0\nfor i:\n  for j:\n    if i < j and guess[i] == guess[j]:"
        yield '      twins = 1\nif twins == 1:\n  say "The digits must all differ.\\n"\n  continue'
    if game.refusal == "the same guess twice":
        yield "int same = 0\nfor i:\n  if last[i] == guess[i]:\n    same += 1\n  last[i] = guess[i]"
        yield 'if same == CODE_LENGTH:\n  say "You already tried that.\\n"\n  continue'
