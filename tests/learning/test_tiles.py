"""A Wordle's row, in each way that games draw it, and the keyboard beside it."""

from string import ascii_lowercase

import pytest

from pegcheck._core.observation import Response
from pegcheck._files.words import common_words
from pegcheck._learning.game_replies import GameReaders
from pegcheck._learning.notations import is_named
from pegcheck._learning.readings import candidate_readings
from pegcheck._learning.text.refusal import learn_refusal
from pegcheck._notation.expressions import tiles
from pegcheck._notation.keyboard import keyboard_of
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.tiles import RowStyle, rows_of_guess
from pegcheck_oracle import feedback

# Worked out from the rule for the secret "plant".
PLAYED = {
    "llama": (0, 2, 2, 0, 0),
    "crowd": (0, 0, 0, 0, 0),
    "apple": (1, 1, 0, 1, 0),
    "mushy": (0, 0, 0, 0, 0),
    "slant": (0, 2, 2, 2, 2),
    "total": (1, 0, 0, 1, 1),
    "paint": (2, 1, 0, 2, 2),
    "defgh": (0, 0, 0, 0, 0),
    "natal": (1, 1, 1, 0, 1),
}
KEYS = " ".join(ascii_lowercase)


def paint(code, text):
    return f"\x1b[{code}m{text}\x1b[0m" if code else text


def row(*tiles, between="", around="{}"):
    """`tiles` are absent, misplaced and exact, with `a` or `A` for the letter after a `%`."""

    def show(guess, marks):
        cells = (
            tiles[mark].replace("%a", letter).replace("%A", letter.upper())
            for letter, mark in zip(guess, marks, strict=True)
        )
        return around.format(between.join(cells), guess=guess)

    return show


def painted(*codes, tile="%a", **layout):
    return row(*(paint(code, tile) for code in codes), **layout)


def in_alphabets(guess, marks):
    tiles = zip(guess, marks, strict=True)
    return " ".join(chr(ord("🄰Ⓐ🅐"[mark]) + ord(letter) - ord("a")) for letter, mark in tiles)


def framed(guess, marks):
    codes = [("", "33", "32")[mark] for mark in marks]
    top = " ".join(paint(code, "┌───┐") for code in codes)
    tiles = zip(codes, guess, strict=True)
    return f"{top}\n" + " ".join(f"{paint(c, '│')} {a} {paint(c, '│')}" for c, a in tiles)


NAMED = {
    "uncoloured-absent": painted("", "33", "32"),
    "labelled": painted("", "93", "92", between=" ", around="Your word: {}"),
    "red-absent": painted("31", "33", "32", between=" ][ ", around="[ {} ]"),
    "bare-48": painted("", "1;33;48", "1;32;48"),
    "256": painted("48;5;240", "48;5;178", "48;5;28", tile=" %A "),
    "true-colour": painted("48;2;58;58;60", "48;2;181;159;59", "48;2;83;141;78", tile=" %A "),
    "on-white": painted("47;30", "47;33", "47;32"),
    "boxed": painted("90", "33", "32", between=" │ ", around="┌─┬─┐\n│ {} │\n└─┴─┘"),
    "framed": framed,
    "keyboard": painted("", "33", "32", around="{} | Letters: " + paint("32", KEYS)),
    "no-line-break": painted("37", "33", "32", around="{}Enter a word"),
    "echo-too": painted("90", "33", "32", around="{}\nYou tried {guess}"),
    "emoji-after": row("%A ⬛", "%A 🟨", "%A 🟩", between=" "),
    "emoji-before": row("⬜%a", "🟨%a", "🟩%a"),
    "emoji-apart": row("⬛ %a", "🟨 %a", "🟩 %a", between=" ", around="Result: {}"),
    "words": row("%a(absent)", "%a(present)", "%a(correct)", between=" "),
    "colour-words": row("%A: gray", "%A: yellow", "%A: green", between=", "),
    "pairs": row("('%a', 'gray')", "('%a', 'yellow')", "('%a', 'green')", between=", "),
    "letters": row("%a:X", "%a:Y", "%a:G", between=" "),
    "lines": row(
        "%a is not a letter of the word",
        "%a is in the wrong place",
        "%a is in the right place",
        between="\n",
    ),
    "lines-with-headings": row(
        "%a is not a letter of the word",
        "%a is in the wrong place",
        "%a is in the right place",
        between="\nNext\n",
    ),
    "sign-for-absent": row("_", paint(33, "%a"), paint(32, "%a"), between=" "),
    "grey-sign": row(paint(90, "-"), paint(33, "%A"), paint(32, "%A"), around="Hint: {}"),
    "blank-for-absent": row(" ", paint(33, "%a"), paint(32, "%a")),
    "blank-cells": row("[ ]", paint(33, "[%A]"), paint(32, "[%A]"), around="Hint: {}"),
    "emoji-in-cells": row("⬛", "🟨", "🟩", between=" │ ", around="│ {} │"),
}
UNNAMED = {
    "other-hues": painted("", "35", "34"),
    "brackets": row(" %A ", "(%A)", "[%A]"),
    "spaced-brackets": row("%a", "( %a )", "[ %a ]", between=" "),
    "stars": row("%a", "%a?", "*%a*", between=" "),
    "signs-first-in-cells": row("[%A]", "[*%A]", "[#%A]"),
    "signs-last-in-cells": row("[%A]", "[%A?]", "[%A!]"),
    "bars": row("%a", "|%a|", "[%a]"),
    "case": row("_", "%a", "%A", between=" "),
    "case-and-blanks": row(" ", "%a", "%A", between=" ", around="> {}"),
    "red-on-grey": painted("47;30", "47;31", "47;32"),
    "green-and-no-colour": row("_", "%a", paint(32, "%a")),
    "alphabets": in_alphabets,
    "two-greys": painted("37", "37;100", "37;42"),
    "grey-words": row("%a: black", "%a: white", "%a: green", between=", "),
    "hidden": row("-", "*", "%a", around="Hint: {}"),
    "list": row("'_'", "'(%a)'", "'%a'", between=", ", around="[{}]"),
    "cells": row("x", "•", "√", between=" | ", around="[ {} ] [3]"),
    "blank-absent": row(" ", "?", "^", around="Hint: {}"),
    "blank-absent-spaced": row(" ", "?", "^", between=" ", around="Hint: {}"),
}


def shown(texts):
    responses, earlier = [], []
    for guess, text in texts:
        earlier = [ScreenText.of_text(text).after(earlier)]
        responses.append(Response(earlier[0], text, typed=guess))
    return responses


def game(style, redraws=False):
    rows = [style(guess, marks) for guess, marks in PLAYED.items()]
    pages = ("\n".join(rows[0 if redraws else n : n + 1]) for n in range(len(rows)))
    return shown(zip(PLAYED, (f"{page}\nNext word:" for page in pages), strict=True))


def readers_of(responses, legend="", **flags):
    return GameReaders(5, ascii_lowercase, by_position=True, **flags)(
        [responses], [Response(legend, legend)]
    )


def reads_all(reader, responses):
    return [read and read[0].marks for read in map(reader.read, responses)] == [*PLAYED.values()]


@pytest.mark.parametrize("redraws", [False, True])
@pytest.mark.parametrize("style", NAMED | UNNAMED)
def test_every_mark_is_read_and_the_flags_pin_the_reading(style, redraws):
    responses = game((NAMED | UNNAMED)[style], redraws)
    readers = readers_of(responses)
    right = [reader for reader in readers if reads_all(reader, responses)]
    assert right, [reader.flags for reader in readers]
    assert [reader.flags for reader in readers if reader.named and reader not in right] == []
    assert right[0].named == (style in NAMED)
    flags = zip(right[0].flags[::2], right[0].flags[1::2], strict=True)
    (pinned,) = readers_of(responses, **{flag[2:]: value for flag, value in flags})
    assert reads_all(pinned, responses)


@pytest.mark.parametrize(
    "text", ["qqqqq is no good", "qqqqq\nNot in the word list", paint(31, "Huh, qqqqq?")]
)
@pytest.mark.parametrize("style", ["uncoloured-absent", "red-absent"])
def test_a_message_that_quotes_the_guess_is_no_row_of_absent_letters(style, text):
    reader = readers_of(game(NAMED[style]))[0]
    assert reader.read(shown([("qqqqq", text)])[0]) is None


@pytest.mark.parametrize("text", ["\nNext word:\nHuh?", "\nNot in the word list\nNext word:"])
def test_a_blank_line_beside_a_message_is_no_row_of_absent_letters(text):
    reader = readers_of(game(NAMED["blank-for-absent"]))[0]
    assert reader.read(shown([("qqqqq", text)])[0]) is None


@pytest.mark.parametrize(
    "style",
    [
        painted("", "31", "32"),
        painted("31", "34", "32"),
        painted("", "33", "34"),
        row("_", "%a", "%A"),
    ],
)
def test_the_likeliest_order_of_marks_comes_first(style):
    assert reads_all(readers_of(game(style))[0], game(style))


def test_columns_are_not_guessed_from_a_row_that_shows_one_letter():
    responses = shown([("lymph", f"{paint(33, 'l')}\n\nNext word:")])
    assert not [reader for reader in readers_of(responses) if "{tiles}" in reader.flags]


def test_two_greys_are_one_mark():
    def leaking(guess, marks):
        tiles = ("%a", "\x1b[33m%a\x1b[37m", "\x1b[32m%a\x1b[37m")
        return row(*tiles)(guess, marks)

    assert reads_all(readers_of(game(leaking))[0], game(leaking))


@pytest.mark.parametrize(
    ("style", "legend"),
    [
        (painted("", "32", "33"), "Yellow = right place, green = wrong place"),
        (painted("", "35", "34"), "Blue: correct position\nMagenta: wrong position"),
        (in_alphabets, "🅐 - in the correct spot\nⒶ - in the wrong spot"),
        (row("_", "%A", "%a"), "Lower case: right place. Capitals: wrong place"),
        (row("%a", "[%a]", "(%a)"), "( ) = correct position\n[ ] = wrong position"),
        (row("%a", "[%a]", "(%a)"), "(x) is in the right spot, [x] is somewhere else"),
        (row("%a", "[%a]", "(%a)"), "Parentheses: right place. Square brackets: wrong place"),
    ],
)
def test_a_legend_outranks_the_usual_colours(style, legend):
    (named,) = (reader for reader in readers_of(game(style), legend) if reader.named)
    assert reads_all(named, game(style))


def test_a_legend_names_the_sign_after_a_letter():
    responses = game(row("%a", "%a!", "%a?"))
    first = readers_of(responses, "? = correct position, ! = wrong position")[0]
    assert (first.named, reads_all(first, responses)) == (True, True)


def test_marks_beside_counts_are_offered_as_marks():
    def both(guess, marks):
        counts = f"{marks.count(2)} exact, {marks.count(1)} misplaced"
        return row("-", "Y", "G", around="Marks: {}\n" + counts)(guess, marks)

    assert any(reads_all(reader, game(both)) for reader in readers_of(game(both)))


def test_pegs_in_their_own_colours_are_no_marks():
    codes = {"g": 32, "y": 33, "w": 37}
    guesses = ["gywgy", "wwgyy", "ygwww", "gggyw"]
    responses = shown((guess, "".join(paint(codes[a], a) for a in guess)) for guess in guesses)
    assert not [reader for reader in readers_of(responses) if "{tiles}" in reader.flags]


def keys(colors, unused="", layout="qwertyuiop\n asdfghjkl\n  zxcvbnm"):
    text = (paint(colors.get(key, unused), f"[{key}]") if key.isalpha() else key for key in layout)
    return ScreenText.of_text("".join(text))


@pytest.mark.parametrize(
    ("page", "marks"),
    [
        (keys({"l": 42, "a": 43, "m": 100}), {"l": 2, "a": 1, "m": 0}),
        (keys({"l": 32, "a": 33, "m": 31}, 37, KEYS), {"l": 2, "a": 1, "m": 0}),
        (keys({"l": 32, "a": 33}, 90), {"l": 2, "a": 1}),
        (keys({"l": 42, "a": 43}, layout=KEYS.replace("m", "_")), {"l": 2, "a": 1, "m": 0}),
        (keys({"l": 90, "a": 90, "m": 90}), None),
        (keys({"l": 32, "a": 34, "m": 31}), None),
        (keys({"l": 32}, layout="abcdefghijkl"), None),
    ],
)
def test_a_keyboard_is_read_against_the_keys_that_were_not_guessed(page, marks):
    assert keyboard_of(page, set("llama")) == marks


@pytest.mark.parametrize(
    "style", ["uncoloured-absent", "labelled", "true-colour", "boxed", "keyboard", "brackets"]
)
def test_a_function_that_prints_its_row_is_read_without_its_guess(style):
    replies = [(NAMED | UNNAMED)[style](guess, marks) for guess, marks in PLAYED.items()]
    right = [
        reading
        for reading in candidate_readings(replies, 5)
        if [(read := reading.read(reply)) and tuple(read.marks) for reply in replies]
        == [*PLAYED.values()]
    ]
    assert right
    assert is_named(right[0], replies) == (style in NAMED)


@pytest.mark.parametrize(
    "around", ["{}", "Row: {}", "{} ok", "Guess 1: {} | 5 left", paint(32, "Score: ") + "{}"]
)
@pytest.mark.parametrize("tile", ["%a", " %a ", "[%a]"])
@pytest.mark.parametrize("marks", [(2, 2, 2, 2, 2), (0, 0, 0, 0, 0), (1, 0, 0, 0, 0)])
def test_a_label_is_no_part_of_a_row(around, tile, marks):
    text = painted("", "33", "32", tile=tile, around=around)("plant", marks)
    names = [("plain", "yellow", "green")[mark] for mark in marks]
    assert [tile["color"] for tile in tiles(text, 5)] == names


def test_a_column_of_the_board_that_spells_the_guess_is_no_row():
    board = ["E L B O W", "B F I S S", "S L B I S", "N O B L E", "B B S B L"]
    (found,) = rows_of_guess(ScreenText.of_text("\n".join(board)), "bbsbl", RowStyle())
    assert found.looks("text") == ["A"] * 5


def test_two_blocks_of_one_colour_are_one_mark():
    responses = game(painted("37", "33", "32", tile="██", between=" "))
    assert any(reads_all(reader, responses) for reader in readers_of(responses))


@pytest.mark.parametrize(
    "style",
    [
        row("0", "1", "2", around="Result: {}"),
        painted("", "33", "32", around="Result: {}"),
        row("wrong", "close", "right", between="\n"),
    ],
    ids=["digits", "colours", "lines"],
)
def test_no_row_of_marks_is_learnt_as_a_refusal(style):
    def refusal_of(secret):
        def guess(letters):
            word = "".join(letters)
            return shown([(word, style(word, feedback(secret, word).marks))])[0]

        return learn_refusal(guess, list(PLAYED), Response("", ""))

    assert not any(map(refusal_of, common_words()))


def test_a_menu_after_the_game_does_not_hide_its_replies():
    rows = (row("-", "Y", "G")(guess, marks) for guess, marks in PLAYED.items())
    pages = [
        f"{n}. {word} {marks}" for n, (word, marks) in enumerate(zip(PLAYED, rows, strict=True))
    ]
    menu = "~~~\n" * 8 + "1. [MAIN MENU]  2. [SETTINGS]"
    responses = shown([*zip(PLAYED, pages, strict=True), *[("crane", menu)] * 12])
    assert any(reads_all(reader, responses[: len(PLAYED)]) for reader in readers_of(responses))


def test_a_board_that_does_not_change_is_a_refusal():
    empty, filled = "_____\n" * 6, "crane\n" + "_____\n" * 5
    (opening,) = shown([("", empty)])
    refuses = learn_refusal(lambda letters: opening, list(PLAYED), opening)
    assert list(map(refuses, shown([("crane", filled), ("xxxxx", filled)]))) == [False, True]
