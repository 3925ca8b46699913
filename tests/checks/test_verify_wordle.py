"""`verify` on a Wordle's data: its preset, its tiles, and hard mode. Marks are worked by hand."""

import pytest

from pegcheck._core.ledger import Excuse
from support.records import options_in, verified, wrong

GAMES = """\
game,secret,guess,result
1,plant,crane,--GG-
1,plant,slant,-GGGG
1,plant,plant,GGGGG
2,robot,motor,-GYGY
2,robot,robot,GGGGG
3,sheep,eerie,YY---
3,sheep,sheet,GGGG-
3,sheep,sheep,GGGGG
"""


def without(column, text):
    rows = [line.split(",") for line in text.splitlines()]
    index = rows[0].index(column)
    return "".join(",".join(row[:index] + row[index + 1 :]) + "\n" for row in rows)


def test_a_wordle_is_recognised_and_its_preset_pinned():
    run = verified(GAMES)
    assert (run.verdict, run.learnt["preset"]) == ("pass", "wordle")
    assert "Wordle" in run.notes[0]
    assert verified(GAMES, **run.learnt).totals.passed == 8


def test_counts_alone_are_no_pass_under_the_preset():
    text = "secret,guess,black,white\nplant,crane,2,0\n"
    assert verified(text).verdict == "pass"
    assert "only counts" in verified(text, preset="wordle").error


@pytest.mark.parametrize("text", [GAMES, without("secret", GAMES)], ids=["known", "hidden"])
def test_marks_that_look_like_pegs_are_judged_by_position(text):
    text = text.translate(str.maketrans("GY-", "+-_"))
    assert verified(text).verdict == "pass"
    assert verified(text.replace("__++_", "++___")).verdict == "fail"


def test_a_column_for_each_tile():
    tiles = [",".join(["tile " + n for n in "12345"])]
    tiles += (",".join(line[-5:]) for line in GAMES.replace("YY---", "YY--Y").splitlines()[1:])
    lines = zip(without("result", GAMES).splitlines(), tiles, strict=True)
    text = "".join(f"{line},{more}\n" for line, more in lines)
    run = verified(text)
    assert wrong(run) == [("log:7", '["Y", "Y", "-", "-", "-"]')]
    assert wrong(verified(text, **options_in(run.notes[0]))) == wrong(run)


def test_tiles_that_are_digits_are_not_taken_for_counts():
    rows = ["plant,crane,00220", "robot,motor,02121", "plant,llama,12201", "level,hello,02110"]
    text = "".join(f"{row[:12]}{','.join(row[12:])}\n" for row in rows)
    assert wrong(verified("answer,guess,c1,c2,c3,c4,c5\n" + text)) == [
        ("log:4", '["0", "2", "2", "0", "0"]')
    ]


def test_a_row_of_several_guesses_is_not_judged_by_the_first():
    text = "secret,guess1,result1,guess2,result2\nplant,crane,--GG-,llama,YGG-Y\n"
    assert "several guesses" in verified(text).error
    assert verified(text, columns="guess=guess2,reply=result2").verdict == "fail"


def test_a_column_for_each_peg_with_the_secret_in_a_step():
    text = """\
Scenario Outline: one
  Given the secret is red, red, blue
  Examples:
    | peg1 | peg2 | peg3 | reply       |
    | red  | blue | gold | black,white |
    | blue | blue | blue | black,white |
"""
    assert wrong(verified(text, "a.feature")) == [("a.feature:6", "black")]
    other = text.replace("  Examples:", "Scenario Outline: two\n  Examples:")
    assert verified(other, "a.feature").verdict == "error"


ILLEGAL = GAMES.replace("sheet,GGGG-", "bench,-Y--Y")


@pytest.mark.parametrize("column", ["", "game", "secret"])
def test_hard_mode_is_judged_when_asked(column):
    legal, illegal = (without(column, text) if column else text for text in (GAMES, ILLEGAL))
    assert verified(illegal).verdict == verified(legal, hard_mode=True).verdict == "pass"
    run = verified(illegal, hard_mode=True)
    assert (wrong(run), run.ledger.right, run.ledger.wrong) == ([("log:8", "a refusal")], 7, 1)
    assert "2 copies of e" in run.findings[0].shown.reason


def test_a_guess_against_hard_mode_may_be_refused():
    text = ILLEGAL.replace("-Y--Y", "")
    assert verified(text, hard_mode=True).ledger.count(Excuse.REFUSED) == 1
    assert verified(text).verdict == "error"
