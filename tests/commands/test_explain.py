"""`pegcheck explain`, with one guess and with several."""

import re
import shlex
from itertools import product
from pathlib import Path

import pytest

from pegcheck import UsageError
from pegcheck._commands.explain import explain
from pegcheck._commands.explain.known import explain_guess
from pegcheck._commands.explain.typed import TypedSpelling
from pegcheck._config.records import parse_explain
from support import cli, in_process


def explained(*texts, **options):
    """The text, and whether the replies are right."""
    codes = {"secret": texts[0], "guesses": texts[1:]} if texts else {}
    lines, is_right = explain(parse_explain(codes | options))
    return "\n".join(lines), is_right


def game(*texts, repetition=True, **options):
    return explained(*texts, repeats="both" if repetition else "none", **options)[0]


def test_one_guess_is_drawn_and_each_mark_has_its_reason():
    done = in_process.cli("explain", "1123", "1211")
    assert done.returncode == 0
    assert done.stdout.splitlines() == [
        "secret  1 1 2 3",
        "guess   1 2 1 1",
        "pegs    ● ○ ○ ·",
        "        1 black, 2 white",
        "",
        "    1  1  exact      the secret has 1 here too",
        "    2  2  misplaced  it takes the secret's 2 at position 3",
        "    3  1  misplaced  it takes the secret's 1 at position 2",
        "    4  1  absent     all the secret's copies of 1 are taken, by positions 1, 3",
        "",
        "Expected 3 whites? That is guess-membership: it forgets that each secret peg answers for"
        " only one guess peg.",
    ]


def test_a_later_exact_match_is_named_as_the_taker():
    text = "\n".join(explain_guess(list("crane"), list("eerie")))
    assert "1  e  absent     the secret's only e is taken by position 5" in text
    assert "4  i  absent     the secret has no i" in text


def test_guess_membership_is_mentioned_only_where_it_would_differ():
    assert "guess-membership" not in "\n".join(explain_guess(list("1234"), list("4321")))


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        *((text, "1 1 2 3") for text in ("1123", "1,1,2,3", "1 1 2 3", "[1, 1, 2, 3]", "1-1-2-3")),
        ("01,1,02,3", "1 1 2 3"),
        ("10,0", "10 0"),
        ("[10]", "10"),
        ("Crane", "c r a n e"),
        ("RGBY", "R G B Y"),
        ("red, Red, light-blue", "red red light-blue"),
        ('["red","blue"]', "red blue"),
        ("cafe\u0301", "c a f \u00e9"),
        ("\u2764\ufe0f\U0001f535", "\u2764 \U0001f535"),
    ],
)
def test_codes_are_read_as_people_type_them(text, symbols):
    assert TypedSpelling([text]).code(text) == symbols.split()


def test_wide_symbols_keep_their_columns():
    lines = list(explain_guess(["\U0001f534", "x"], ["x", "x"]))
    assert lines[1:3] == ["guess   x  x", "pegs    ·  ●"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["1123", "112"], "the secret has 4 symbols, but the guess '112' has 3"),
        (["", ""], "1 to 128 symbols"),
        (["1" * 129] * 2, "1 to 128 symbols"),
        (["1"] + ["2"] * 33, "up to 32 guesses"),
        (["1123", "1211", ("symbols", 2)], "'3' is not among the symbols 1 2"),
        (["ab", "ba", ("alphabet", "abAB")], "do not differ"),
    ],
)
def test_bad_codes_are_usage_errors(arguments, message):
    texts = [text for text in arguments if isinstance(text, str)]
    with pytest.raises(UsageError, match=message):
        explained(*texts, **dict(arguments[len(texts) :]))


@pytest.mark.slow
def test_a_usage_error_is_exit_2_with_no_output():
    done = cli("explain", "1123")
    assert (done.returncode, done.stdout) == (2, "")
    assert "give a secret and a guess" in done.stderr


def test_typed_control_characters_stay_text():
    assert "\x1b" not in game("\x1b[31m,a", "a,\x1b[31m", "\x1b[31m,a")


@pytest.mark.slow
def test_a_terminal_without_the_pegs_gets_ascii_ones():
    done = cli("explain", "1123", "1211", env={"PYTHONIOENCODING": "cp1252"})
    assert "pegs    * o o .\n" in done.stdout


def test_knuths_published_game():
    guesses = ["1122", "1344", "3526", "1462", "3632"]
    text = explained("3632", *guesses)[0] + "\n"
    assert re.findall(r"would have guessed (\d+)", text) == guesses
    assert re.findall(r"(\d+) candidates? left", text) == ["256", "44", "7", "1", "1"]
    assert "7 candidates left: 3632 3662 4562 4625 5532 6425 6623\n" in text
    assert text.endswith("Certain misses: 0.\nScores: turns -5, slagalica 10, skill 15.\n")


@pytest.mark.parametrize(
    ("misses", "ending"),
    [
        (0, "Scores: turns -2, slagalica 20, skill 15."),
        (2, "Scores: turns -4, slagalica 15, skill 6."),
        (4, "Scores: turns -6, slagalica 10, skill 1."),
        (5, "Scores: turns -7, slagalica 0, skill 0."),
    ],
)
def test_certain_misses_and_scores(misses, ending):
    # Four whites for 1122 leave only 2211.
    text = game("2211", "1122", *["3333"] * misses, "2211")
    assert text.count("A certain miss") == misses
    assert text.endswith(f"Certain misses: {misses}.\n{ending}")


def test_an_unfinished_game_has_no_scores_and_a_lost_one_has():
    assert "No scores yet" in game("2211", *["3333"] * 5)
    assert game("2211", *["3333"] * 6).endswith("turns -6, slagalica 0, skill 0.")


@pytest.mark.parametrize(
    ("texts", "options", "board"),
    [
        (["1123", "1211"], {}, "1 2 3 4 5 6, with repeats: 1,296 codes"),
        (["0123", "1211"], {}, "0 1 2 3 4 5, with"),
        (["18", "12"], {}, "1 2 3 4 5 6 7 8, with"),
        (["12", "21"], {"symbols": 3, "repetition": False}, "1 2 3, without repeats: 6 codes"),
        (["ABCD", "DDCA"], {}, "A B C D E F, with"),
        (["RGBY", "RRGG"], {}, "R G B Y OTHER1 OTHER2, with"),
        (["rg", "gr"], {"alphabet": "RGB"}, "r g b, with repeats: 9 codes"),
        (["word", "wind"], {}, "a b c ... z, with repeats: 456,976 codes"),
        (["red,red", "red,blue"], {"symbols": 2}, "red blue, with repeats: 4 codes"),
    ],
)
def test_the_board_is_guessed_or_stated(texts, options, board):
    assert f"the symbols {board}" in game(*texts, **options).splitlines()[0]


def test_a_large_board_is_counted_without_knuths_rule():
    text = game("word", "zzzz", "word")
    assert f"{25**4:,} candidates left: aaaa aaab" in text
    assert "would have guessed" not in text
    assert "Knuth's rule is only played up to 46,656 codes." in text


@pytest.mark.parametrize(
    ("texts", "options", "reason"),
    [
        (["1123", "1123", "1111"], {}, "guess 1 won, and no guess may follow a win"),
        (["1123", "1234", "1235"], {"repetition": False}, "repeats a symbol"),
        (["planet", "plants", "planet"], {}, "this one has 6 pegs and 26 symbols"),
        (["1" * 11, "2" * 11, "1" * 11], {"symbols": 2}, "this one has 11 pegs and 2 symbols"),
        (["1,200", "1,2", "2,1"], {}, "this one has 2 pegs and 200 symbols"),
    ],
)
def test_codes_that_make_no_game_are_still_scored(texts, options, reason):
    text = game(*texts, **options)
    assert text.count(" black, ") == 2
    assert reason in text.partition("No candidates or scores")[2].splitlines()[0]


def test_an_alphabet_and_a_count_must_agree():
    with pytest.raises(UsageError, match="has 6 symbols, but --symbols is 8"):
        game("12", "21", alphabet="1..6", symbols=8)


def test_replies_without_a_secret_give_the_codes_that_fit():
    def pegs(secret, guess):
        black = sum(map(str.__eq__, secret, guess))
        return black, sum(min(secret.count(s), guess.count(s)) for s in set(guess)) - black

    codes = map("".join, product("123456", repeat=4))
    fit = [code for code in codes if (pegs(code, "1122"), pegs(code, "3344")) == ((1, 1), (0, 2))]
    text, is_right = explained(got=["1122=1/1", "3344=0A2B"])
    assert is_right
    assert text.endswith(f"12 codes fit: {' '.join(fit)}")
    assert "row 1 had ruled it out" in text


def test_rows_that_contradict_each_other_are_named():
    text, is_right = explained(got=["1122=0/4", "3344=0/0", "1111=0/0"])
    assert not is_right
    assert "Rows 1 and 3 contradict each other." in text


@pytest.mark.parametrize(
    ("secret", "row", "right"),
    [
        ("MAXIM", "MAMMA=GGYYY", "GGY--"),
        ("mania", "india=🟨🟨⬛️🟩🟩", "⬛🟨⬛🟩🟩"),
        ("1234", "1122=1A3B", "1A1B"),
        ("1234", "1122=+---", "+-"),
        ("1234", "1122=1 black, 3 white", "1 black, 1 white"),
        ("1+2=3", "2+2=4=YGGG-", "-GGG-"),
    ],
)
def test_a_wrong_reply_gets_the_right_one_and_its_fault(secret, row, right):
    text, is_right = explained(secret, got=[row])
    assert not is_right
    assert f"is wrong: it should be {right}." in text
    assert "The fault guess-membership would give these replies." in text
    assert explained(secret, got=[f"{row.rpartition('=')[0]}={right}"])[1]


@pytest.mark.parametrize("secret", [[], ["1234"]])
def test_an_impossible_reply_is_called_so_and_is_exit_1(secret):
    done = in_process.cli("explain", *secret, "--got", "1243=3A1B")
    assert done.returncode == 1
    assert "impossible" in done.stdout


@pytest.mark.parametrize(
    ("secret", "row"), [("crane", "moist=-----"), ("crane", "moist=bbbbb"), ("1234", "1243=BBWW")]
)
def test_the_kind_of_code_settles_a_reply_with_two_meanings(secret, row):
    assert explained(secret, got=[row])[1]


def test_four_dashes_for_digits_are_asked_about():
    with pytest.raises(UsageError, match="more than one meaning"):
        explained("1234", got=["4321=----"])
    assert explained("1234", got=["4321=----", "1243=++--"])[1]


def test_a_notation_of_its_own_needs_result():
    with pytest.raises(UsageError, match="--result"):
        explained("1234", got=["1243=#~~#"])
    text, _ = explained("1234", got=["1243=#~~#"], result="marks:#,~,_")
    assert "it should be ##~~." in text


def test_a_guessed_board_is_no_ground_for_blame():
    rows = ["1122=0/0", "3344=0/0", "5566=0/0"]
    with pytest.raises(UsageError, match="--alphabet"):
        explained(got=rows)
    assert explained(got=rows, alphabet="1..7")[0].endswith("1 code fits: 7777")
    assert not explained(got=rows, alphabet="1..6")[1]


def test_words_are_counted_by_their_marks():
    # An l, then three of the 22 other letters with an l at place 2, 4 or 5, but not at place 3.
    text = game("level", "lilac")
    assert "A candidate fits the mark of each position." in text
    assert f"{22 * (23**3 - 22**3):,} candidates left" in text
    assert "fits the counts" in game("1123", "1211")


def test_a_list_of_words_limits_the_candidates_on_any_board():
    Path("words").write_text("Planet\nplants\nplaced\n\nplanes\nshort\n")
    assert "2 candidates left: planet planes" in game("planet", "placed", words="words")
    assert "fit: planet planes\n" in explained(got=["placed=GGG-G-"], words="words")[0]
    assert not explained(got=["placed=G--YG-"], words="words")[1]


@pytest.mark.parametrize(
    "texts", [["MAXIM", "MAMMA", "GGYYY"], ["mania", "india", "🟨🟨⬛🟩🟩"], ["STARE:_?+__"] * 2]
)
def test_a_reply_typed_as_a_guess_is_scored_and_gets_a_hint_that_works(texts):
    text, is_right = explained(*texts)
    assert is_right
    assert " black, " in text
    _, row = shlex.split(text[text.index("--got") :])
    assert "The reply " in explained(texts[0][:5], got=[row])[0]


@pytest.mark.parametrize(
    "texts", [["RGBY", "GGYY"], ["1+2=3", "2+1=3"], ["🔴🔵🟢", "🟢🟢🟡"], ["12", "21"]]
)
def test_plain_codes_get_no_hint(texts):
    assert "--got" not in explained(*texts)[0]


@pytest.mark.parametrize(
    ("texts", "same", "pegs"),
    [
        (["κόσμος", "ΚΌΣΜΟΣ"], [], "6 black, 0 white"),
        (["Maße", "MAẞE"], [], "4 black, 0 white"),
        (["👩‍🚀🇫🇷", "🇫🇷👩‍🚀"], [], "0 black, 2 white"),
        (["élève", "ELEVE"], [], "3 black, 0 white"),
        (["élève", "ELEVE"], ["e=é", "è=é"], "5 black, 0 white"),
        (["שלום", "משלו"], ["מ=ם"], "0 black, 4 white"),
    ],
)
def test_letters_are_written_characters_without_case(texts, same, pegs):
    assert pegs in explained(*texts, same=same)[0]
