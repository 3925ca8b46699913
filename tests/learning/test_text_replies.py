"""Finding the reply on the screens of a stand-in that shows it in each way that real games do."""

import random
import sys
from functools import cache

import pytest

from pegcheck._core.errors import UsageError
from pegcheck._core.observation import Response
from pegcheck._learning.game_replies import GameReaders
from pegcheck._notation.screen_text import ScreenText
from pegcheck._targets.console.screen import Screen
from support.console import python_game, responses

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

NAMES = "123456"
# Worked out from the rule for the secret 1123. Some neighbours earn the same; the last loses.
PLAYED = {
    "1234": (1, 2),
    "4455": (0, 0),
    "1132": (2, 2),
    "5616": (0, 1),
    "6561": (0, 1),
    "1456": (1, 0),
    "2211": (0, 3),
    "1126": (3, 0),
    "6663": (1, 0),
    "2110": None,
    "3121": (2, 2),
}

NAMED = [
    *["labels", "label-lines", "white-first", "a-b", "plural", "history", "columns"],
    *["left-out", "left-out-lines", "nothing-for-none", "cleared", "wiped", "signs", "list"],
    *["letters", "emoji", "marks", "wordle", "in-place", "dutch"],
    *["top-down", "bottom-up", "newest-first", "numbered", "a-b-first", "cells"],
]
UNNAMED = ["foreign", "of-four", "bare", "total", "pegs-first", "digits"]
EITHER_WAY = ["words", "bars", "colours", "backgrounds"]  # Pegs that go both ways round.


@cache
def played(style, habits=""):
    return responses(python_game(secret=1123, style=style, habits=habits), list(PLAYED))


def readers_of(opening, shown, **flags):
    return GameReaders(4, NAMES, **flags)([shown], [opening])


def counts(reader, shown):
    found = [reader.read(response) for response in shown]
    return [read and (read[0].black, read[0].white) for read in found]


def reads_all(reader, shown):
    """The last turn may be left unread, since it also shows the end of the game."""
    *first, last = counts(reader, shown)
    return [*first, last or (2, 2)] == list(PLAYED.values())


@pytest.mark.slow
@pytest.mark.parametrize("style", NAMED + UNNAMED + EITHER_WAY)
def test_a_reader_gets_every_reply_and_its_flags_pin_it(style):
    opening, shown = played(style)
    readers = readers_of(opening, shown)
    right = [reader for reader in readers if reads_all(reader, shown)]
    assert right, [(reader.flags, counts(reader, shown)) for reader in readers]
    misnamed = [reader.flags for reader in readers if reader.named and reader not in right]
    assert len(misnamed) == (style in EITHER_WAY), misnamed
    assert right[0].named or style in UNNAMED
    flags = dict(zip(right[0].flags[::2], right[0].flags[1::2], strict=True))
    (pinned,) = readers_of(opening, shown, **{flag[2:]: value for flag, value in flags.items()})
    assert reads_all(pinned, shown)


@pytest.mark.parametrize("style", ["in-words", "details"])
def test_a_reply_that_needs_a_flag_is_not_misread_under_a_name(style):
    opening, shown = played(style)
    assert [reader.flags for reader in readers_of(opening, shown) if reader.named] == []


def test_a_win_without_counts_is_no_reply_even_where_nothing_means_no_pegs():
    command = python_game(
        secret=1123, style="left-out-lines", habits="no-counts-on-win,starts-again"
    )
    opening, shown = responses(command, [*list(PLAYED)[:7], "1123"])
    assert counts(readers_of(opening, shown)[0], shown)[-2:] == [(0, 3), None]


def texts(*pages):
    """Responses that show these texts in turn, each after a guess of 1234."""
    shown, earlier = [], []
    for text in pages:
        earlier = [ScreenText.of_text(text).after(earlier)]
        shown.append(Response(earlier[0], text, typed="1234"))
    return shown


def test_marks_in_words_are_no_headings_for_the_numbers_below_them():
    rows = ["Exact  Nope  Near  Nope", "Near  Near  Nope  Nope", "Nope  Near  Nope  Exact"]
    rows += ["Near  Near  Near  Nope", "Nope  Nope  Nope  Exact", "Exact  Exact  Nope  Near"]
    left = ["1, 2", "1, 2", "1, 3", "2, 3", "2, 3", "2, 4"]
    shown = texts(*(f"Result  {row}\nLeft: {rest}" for row, rest in zip(rows, left, strict=True)))
    named = [reader for reader in readers_of(Response("", ""), shown) if reader.named]
    assert named
    for reader in named:
        assert counts(reader, shown) == [(1, 1), (0, 2), (1, 1), (0, 3), (1, 0), (2, 1)]


def stated(reply, *pages, **flags):
    shown = texts(*pages)
    (reader,) = readers_of(Response("", ""), shown, reply=reply, **flags)
    return counts(reader, shown)


def test_the_last_match_counts_and_a_group_that_took_no_part_is_0():
    pattern = r"(?:(?P<black>\d)b)?(?:(?P<white>\d)w)?"
    assert stated(pattern, "4b is best\n1b2w", "3w", "none") == [(1, 2), (0, 3), (0, 0)]


def test_the_last_match_is_looked_for_in_what_changed():
    pattern = r"(?P<black>\d)/(?P<white>\d)"
    assert stated(pattern, "1/0", "0/2\n1/0", "Huh?\n0/2\n1/0") == [(1, 0), (0, 2), None]


def test_a_group_may_hold_a_number_as_a_word():
    assert stated(r"(?P<black>\w+) bulls, (?P<white>\w+)", "No bulls, two cows") == [(0, 2)]


def test_each_match_of_a_sentence_is_a_peg():
    pattern = "(?P<each_black>hit)|(?P<each_white>near)"
    shown = stated(pattern, "near\nhit\nnear\nmiss", "miss", "Invalid guess")
    assert shown == [(1, 2), (0, 0), None]


def test_an_old_row_of_a_board_is_no_sentence_about_a_peg():
    games = [[("RGBY", "BW"), ("RRGG", ""), ("RRBB", "")], [("YBGR", "WW"), ("YYGG", "")]] * 2
    seen = []
    for game in games:  # It refuses repeats by showing the last row once more.
        row = "{} {}".format(*game[0])
        pages = ("\n".join([row] * (turn + 1)) for turn in range(len(game)))
        turns = zip(game, pages, strict=True)
        seen.append([Response(ScreenText.of_text(p), p, typed=g) for (g, _), p in turns])
    seen[1:] = [[*game, Response(ScreenText(()), "", typed="BBBB")] for game in seen[1:]]
    assert [each for each in GameReaders(4, "RGBY")(seen, []) if "each_" in each.flags[1]] == []


def test_a_group_may_hold_pegs():
    assert stated(r"\[(?P<black>X*)(?P<white>O*)\]", "[XOO]", "[]") == [(1, 2), (0, 0)]
    assert stated(r"\[(.*)\]", "[XOO]", "[]", result="pegs:X,O") == [(1, 2), (0, 0)]


def test_a_refusal_that_quotes_the_guess_is_not_a_row_without_pegs():
    shown = stated("{guess} *([XO]*)", "1234 XO", "1234 is invalid", "1234", result="pegs:X,O")
    assert shown == [(1, 1), None, (0, 0)]


def test_a_bad_pattern_is_a_usage_error():
    with pytest.raises(UsageError, match="--reply is not a regular expression"):
        stated("(", "1/0")


@pytest.mark.parametrize(
    ("legend", "result"),
    [("", "pegs:B,W"), ("W: right place\nB: right colour, wrong place", "pegs:W,B")],
)
def test_a_legend_outranks_a_standard_notation(legend, result):
    shown = texts("Hint: BW", "Hint: WW", "Hint: B", "Hint:", "Hint: BBW")
    readers = readers_of(Response(legend, legend), shown)
    assert [reader.flags[-1] for reader in readers if reader.named] == [result]


@pytest.mark.parametrize(
    ("legend", "black"),
    [
        ("Bulls and Cows", "bulls"),
        ("A digit in the right place is a cow. One in the wrong place is a bull.", "cows"),
        ("A digit in the right place is a cow.", None),
    ],
)
def test_a_legend_outranks_the_labels_of_counts(legend, black):
    shown = texts(*(f"{c} cows, {b} bulls" for c, b in ("12", "01", "20", "11", "03")))
    named = [reader for reader in readers_of(Response(legend, legend), shown) if reader.named]
    first = {"bulls": [(2, 1)], "cows": [(1, 2)], None: []}[black]
    assert [counts(reader, shown)[0] for reader in named] == first


def test_a_pattern_that_was_learnt_from_rows_with_a_filler_reads_a_full_row():
    shown = texts(*(f"1 2 3 4 | {row}" for row in ("XOO.", "OOO.", "XXO.", "XXX.", "XXXO")))
    readers = readers_of(Response("", ""), shown[:-1])
    assert [(1, 2), (0, 3), (2, 1), (3, 0), (3, 1)] in [counts(each, shown) for each in readers]


def test_a_count_below_0_is_read_as_it_stands():
    replies = [(1, 2), (2, -1), (0, 1), (3, -2), (1, 0)]
    shown = texts(*(f"{black} black, {white} white" for black, white in replies))
    assert counts(readers_of(Response("", ""), shown)[0], shown) == replies


def test_red_and_white_pegs_may_support_blame_either_way_round():
    shown = texts(*(f"{r} red pegs and {w} white pegs" for r, w in ("12", "01", "20", "11", "03")))
    assert sum(reader.named for reader in readers_of(Response("", ""), shown)) == 2


def test_a_reply_that_never_changes_is_read_but_a_legend_is_not():
    legend = "For example: 2 black, 1 white"
    shown = texts(*["0 black, 3 white"] * 4)
    assert counts(readers_of(Response("", ""), shown)[0], shown) == [(0, 3)] * 4
    assert readers_of(Response(legend, legend), texts(*[legend] * 4)) == []


def test_the_right_reply_is_written_in_the_game_s_words():
    opening, shown = played("label-lines")
    reader = readers_of(opening, shown)[0]
    assert reader.write(reader.read(shown[2])[0]) == "Well placed pieces: 2, Misplaced pieces: 2"


@pytest.mark.slow
def test_random_output_is_read_without_an_error():
    chance = random.Random(1)
    pieces = [*"0123 \n\n\r\t\b[](),:|+-^\\XO●⚫", "1234", "black", "white", "\ufe0f", "²", "٣"]
    pieces += [
        "\x1b",
        "\x1b[",
        "\x1b[31m",
        "\x1b[42m",
        "\x1b[0m",
        "\x1b[2J",
        "\x1b[A",
        ";",
        "9" * 30,
    ]
    for _ in range(40):
        screen, shown, vocabulary = Screen(lambda _: None), [], chance.sample(pieces, 8)
        for _ in range(6):
            screen.begin_page()
            screen.feed("".join(chance.choices(vocabulary, k=chance.randrange(14))).encode())
            page = ScreenText(tuple(screen.page()))
            shown.append(Response(page, page.text, typed="1234"))
        for reader in readers_of(shown[0], shown):
            assert all(read is None or len(read) == 2 for read in counts(reader, shown))
