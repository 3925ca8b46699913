"""A Wordle's row of any three cells, learnt from its turns."""

from string import ascii_lowercase

import pytest

from pegcheck._core.observation import Response
from pegcheck._learning.game_replies import GameReaders
from pegcheck._notation.screen_text import ScreenText

# Worked out from the rule for the secret "plant".
PLAYED = {
    "llama": (0, 2, 2, 0, 0),
    "crowd": (0, 0, 0, 0, 0),
    "apple": (1, 1, 0, 1, 0),
    "slant": (0, 2, 2, 2, 2),
    "mushy": (0, 0, 0, 0, 0),
    "total": (1, 0, 0, 1, 1),
    "paint": (2, 1, 0, 2, 2),
    "natal": (1, 1, 1, 0, 1),
}
# The cells for absent, misplaced and exact, what stands between them, and what around the row.
STYLES = {
    "emoticons": (["{A} :[", "{A} :/", "{A} :)"], " ", "{}"),
    "uneven": (["(✗) {a}", "(?) {a}", "(✓){a}"], " ", "{}"),
    "negative": (["-1", "0", "1"], ", ", "[{}]"),
    "letter-for-absent": (["X", "-", "{a}"], "", "Hint: {}"),
    "sign-after": (["_", "{a}?", "{a}"], "", "{}"),
    "bars": (["{a}", "|{a}|", "[{a}]"], "", "{}"),
    "phrases": (["Wrong", "Wrong place", "Right"], ", ", "Result: {}"),
    "lines": (["_", "{a}?", "{a}"], "\n", "{}"),
    "blocks": (["\x1b[37m███\x1b[0m", "\x1b[43m {A} \x1b[0m", "\x1b[42m {A} \x1b[0m"], "", "{}"),
    "under-the-guess": (["✗", "~", "✓"], " | ", "{echo}\n{}"),
    "after-the-turn": (["0", "1", "2"], " ", "Try {turn} {}"),
    "before-the-turns-left": (["0", "1", "2"], " ", "{} {left} guesses left"),
    "beside-keys": (["X", "?", "!"], "", "{}     X ! ?  X X"),
}


def drawn(style, guess, marks):
    cells, between, around = style
    tiles = (cells[m].format(a=a, A=a.upper()) for a, m in zip(guess, marks, strict=True))
    turn = [*PLAYED, guess].index(guess) + 1
    return around.format(between.join(tiles), echo=between.join(guess), turn=turn, left=8 - turn)


def shown(texts):
    responses, earlier = [], []
    for guess, text in texts:
        earlier = [ScreenText.of_text(f"{text}\nNext word:").after(earlier)]
        responses.append(Response(earlier[0], text, typed=guess))
    return responses


def game(style):
    return shown((guess, drawn(style, guess, marks)) for guess, marks in PLAYED.items())


def readers_of(responses, **flags):
    return GameReaders(5, ascii_lowercase, by_position=True, **flags)([responses], [])


def marks_of(reader, responses):
    return [read and read[0].marks for read in map(reader.read, responses)]


def right_reader(responses):
    return next(r for r in readers_of(responses) if marks_of(r, responses) == [*PLAYED.values()])


def two_boards(count):
    guesses = [" ".join(guess.upper()) for guess in PLAYED]
    rows = [drawn(("-YG", " ", "{}"), *played) for played in PLAYED.items()]
    empty = ["- - - - -"] * (len(PLAYED) - count)
    return "\n".join([*guesses[:count], *empty, "Score:", *rows[:count], *empty])


@pytest.mark.parametrize("style", STYLES)
def test_any_three_cells_are_read_and_the_flags_pin_them(style):
    responses = game(STYLES[style])
    flags = right_reader(responses).flags
    options = {name[2:]: value for name, value in zip(flags[::2], flags[1::2], strict=True)}
    (pinned,) = readers_of(responses, **options)
    assert marks_of(pinned, responses) == [*PLAYED.values()]


def test_cells_that_say_nothing_support_no_blame():
    assert not [reader for reader in readers_of(game(STYLES["negative"])) if reader.named]


@pytest.mark.parametrize("row", ["XX?X?", "XXXXX"])
def test_a_cell_that_may_be_the_letter_is_not_guessed_at(row):
    reader = right_reader(game((["X", "?", "{A}"], "", "{}")))
    assert marks_of(reader, shown([("extra", row)])) == [None]


def test_a_board_of_marks_is_read_but_not_when_a_guess_is_left_out_of_it():
    pages = [(guess, two_boards(count)) for count, guess in enumerate(PLAYED, 1)]
    responses = shown(pages)
    # A row of absent letters changes nothing on that board, so it is not read.
    due = [marks if any(marks) else None for marks in PLAYED.values()]
    reader = next(each for each in readers_of(responses) if marks_of(each, responses) == due)
    refused = shown([pages[2], ("qqqqq", f"qqqqq gibt es nicht\n{pages[2][1]}")])
    assert marks_of(reader, refused[1:]) == [None]


def test_the_empty_rows_of_a_board_that_is_first_drawn_are_not_its_reply():
    first = shown([("llama", "\n".join(["- * * - -", *["- - - - -"] * 5]))])
    (reader,) = readers_of(first, reply=r"^([ *\-?]+)$", result="marks:*,?,-")
    assert marks_of(reader, first) == [PLAYED["llama"]]


@pytest.mark.parametrize("style", [(["*"] * 3, "", "{} (abc)"), (["@", "@", "{a}"], "", "{}")])
def test_a_row_without_three_kinds_of_cell_is_no_reply(style):
    assert not [reader for reader in readers_of(game(style)) if "{tiles}" in reader.flags]
