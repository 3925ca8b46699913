"""`verify` on tables and JSON in people's own shapes. Every right reply is worked out by hand."""

import csv
import json
from pathlib import Path

import pytest

from pegcheck import UsageError
from pegcheck._core.ledger import Excuse
from support.records import options_in, verified, wrong

# Secret, guess and the marks that were recorded. The last row should be 2 0 1 0.
ROWS = [
    ("1234", "5566", "0000"),
    ("1234", "1243", "2211"),
    ("1123", "1211", "2110"),
    ("6543", "6512", "2200"),
    ("2461", "1642", "1111"),
    ("3355", "3556", "2120"),
    ("1256", "1356", "2022"),
    ("4321", "4321", "2222"),
    ("1234", "1122", "2111"),
]


def counts(marks):
    return marks.count("2"), marks.count("1")


def marks_as(absent, misplaced, exact, between=""):
    return lambda marks: between.join((absent, misplaced, exact)[int(mark)] for mark in marks)


def pegs_as(black, white):
    return lambda marks: black * marks.count("2") + white * marks.count("1")


def table(reply=pegs_as("+", "-"), header="secret,guess,reply\n"):  # noqa: B008
    return header + "".join(f'{s},{g},"{reply(marks)}"\n' for s, g, marks in ROWS)


COUNTED = "secret,guess,black,white\n" + "".join(
    f"{secret},{guess},{marks.count('2')},{marks.count('1')}\n" for secret, guess, marks in ROWS
)
NOTATIONS = {
    "1A1B": lambda marks: "{}A{}B".format(*counts(marks)),
    "1/1": lambda marks: "{}/{}".format(*counts(marks)),
    "(1, 1)": lambda marks: str(counts(marks)),
    "1 black, 1 white": lambda marks: "{} black, {} white".format(*counts(marks)),
    "+-": pegs_as("+", "-"),
    "bw": pegs_as("b", "w"),
    "XO..": lambda marks: pegs_as("X", "O")(marks).ljust(4, "."),
    "G-Y-": marks_as("-", "Y", "G"),
    "cwmw": marks_as("w", "m", "c"),
    "2010": str,
    "[2, 0, 1, 0]": lambda marks: str(list(map(int, marks))),
    "🟩⬛🟨⬛": marks_as("⬛", "🟨", "🟩"),
    "correct absent present absent": marks_as("absent", "present", "correct", " "),
}


@pytest.mark.slow
@pytest.mark.parametrize("header", ["secret,guess,reply\n", ""])
@pytest.mark.parametrize("right", NOTATIONS)
def test_the_right_value_is_given_in_the_files_notation(right, header):
    text = table(NOTATIONS[right], header)
    run = verified(text)
    assert wrong(run) == [(f"log:{text.count(chr(10))}", right)]
    assert (run.verdict, run.totals.passed) == ("fail", 8)
    assert run.findings[0].shown.secret == tuple("1234")
    assert wrong(verified(text, **options_in(run.notes[0]))) == wrong(run)


SAVED = {
    "semicolons": COUNTED.replace(",", ";"),
    "tabs": COUNTED.replace(",", "\t"),
    "blanks": COUNTED.replace(",", "   "),
    "blanks after commas": COUNTED.replace(",", ", "),
    "another language": COUNTED.replace("secret,guess,black,white", "Geheim,Versuch,Schwarz,Weiß"),
    "no header": COUNTED.partition("\n")[2],
    "byte-order mark and CRLF": COUNTED.replace("\n", "\r\n").encode("utf-8-sig"),
    "from PowerShell": COUNTED.encode("utf-16"),
    "title": "Results of Monday,,,\nExported,2024-05-06,,\n\n" + COUNTED,
    "title and no header": "Results of Monday\n" + COUNTED.partition("\n")[2],
    "blank rows": COUNTED.replace("\n", "\n,,,\n\n"),
    "capitals": COUNTED.upper(),
    "wide digits": COUNTED.replace("1243", "\uff11\uff12\uff14\uff13"),
    "the header again": COUNTED.replace("6543", "secret,guess,black,white\n6543"),
    "no last line end": COUNTED.strip(),
    "a rule under the header": COUNTED.replace("white\n", "white\n---,---,---,---\n"),
    "a number with an exponent": COUNTED.replace("6543", "6.543E+03"),
    "signs in the header": COUNTED.replace("black,white", "# black,# white"),
    "a note in Latin-1": COUNTED.replace("\n", ",café\n").encode("latin-1"),
    "a note of two lines": COUNTED.replace("\n", ',"a\nb"\n'),
    "markdown": "# Cases\n\nSome | words.\n\n"
    + COUNTED.replace(",", " | ").replace("white\n", "white\n---|---|--:|--:\n"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_is_read_as_people_save_it(form):
    run = verified(SAVED[form])
    assert [(r.secret, r.guess, r.expected) for r in run.wrong_records] == [("1234", "1122", "1/1")]
    assert (run.totals.passed, run.error) == (8, None)


def test_mixed_case_is_one_case():
    run = verified("answer,guess,result\nCrane,REACT,yyGY-\ncrane,Crane,GGGGG\nROBOT,motor,-gygy\n")
    assert (run.verdict, run.totals.passed) == ("pass", 3)


def test_replies_that_are_right_only_if_case_counts_are_not_passed_on_a_guess():
    text = "secret,guess,black,white\nabcd,ABCD,0,0\nabcd,abdc,2,2\n"
    run = verified(text)
    assert run.verdict == "error"
    different, same = (options_in(line) for line in run.error.splitlines()[1:3])
    assert verified(text, **different).verdict == "pass"
    assert wrong(verified(text, **same)) == [("log:2", "4/0")]


def test_marks_tell_which_column_is_the_secret():
    run = verified("llama,plant,wccww\nmotor,robot,wcmcm\nooooo,robot,mcmcm\n")
    assert wrong(run) == [("log:3", "wcwcw")]
    assert not run.findings[0].order_unknown


def test_counts_do_not_and_the_finding_says_so():
    assert verified(SAVED["no header"]).findings[0].order_unknown


FEATURE = """\
Feature: marks
  Background:
    Given these players:
      | name | level |
      | Ann  | 3     |

  Examples: nothing found
    | code | guess | mark |
    | 5316 | 2222  |      |
    # Still the same table.
    | 5316 | 5222  |      |

  Examples: something found
    | guess | code | mark |
    | 5444  | 5316 | +    |
    | 4516  | 5316 | +--  |
    | 6135  | 5316 | ---- |
"""


def test_gherkin_tables_are_found_and_an_empty_cell_is_no_pegs():
    run = verified(FEATURE, "a.feature")
    assert wrong(run) == [("a.feature:11", "+"), ("a.feature:16", "++-")]
    assert run.totals.passed == 3
    assert run.ledger.count(Excuse.NOT_A_RECORD) == 1


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("Secret number: 4281", "fail"),
        ("If the secret code is `4281`, the replies are:", "fail"),
        ("The secret is kept.", "error"),
        ("Secret: 4281\n\n## Another game", "error"),
    ],
)
def test_the_line_above_a_markdown_table_may_give_its_secret(line, verdict):
    text = (
        f"{line}\n\n| Guess | Bulls | Cows |\n|---|---|---|\n| 1234 | 0 | 2 |\n| 4821 | 2 | 2 |\n"
    )
    assert verified(text, "a.md").verdict == verdict


def test_a_remark_in_a_table_of_one_game_is_a_refusal():
    rows = ["Guess|Answer|Remark", "-|-|-", "9012|1A0B|one fits", "95|too short|refused"]
    run = verified("".join(f"|{row}|\n" for row in rows), "a.md", columns="game=all")
    assert (run.verdict, run.ledger.count(Excuse.REFUSED)) == ("pass", 1)


def test_one_count_alone_leaves_no_pass():
    assert "black=NAME,white=NAME" in verified("secret,guess,black\n1234,1243,2\n").error


def test_markdown_cells_may_be_decorated():
    text = '| Secret | Guess | Hint |\n|---|---|---|\n| `"1807"` | **7810** | `1A2B` |\n'
    assert wrong(verified(text, "a.md")) == [("a.md:3", "1A3B")]


def test_every_column_of_replies_is_judged():
    text = "secret,guess,black,white,marks\n123,321,1,2,YGY\n123,145,1,1,G--\n123,415,0,1,Y--\n"
    assert wrong(verified(text)) == [("log:3", "1/0"), ("log:4", "-Y-")]


def game(secret, *turns):
    return {"won": True, "target": secret, "history": list(turns)}


def turn(guess, black, white):
    return {"guess": list(map(int, guess)), "feedback": {"black": black, "white": white}}


GAMES = [
    game("0815", ["0123", [1, 1]], ["4567", [0, 1]], ["0815", [4, 0]]),
    game("9274", ["1234", [2, 1]], ["9274", [4, 0]]),
]
FLAT = [
    {"id": f"r{n}", "secret": s, "guess": g, "hint": NOTATIONS["1A1B"](m)}
    for n, (s, g, m) in enumerate(ROWS)
]
SHAPES = {
    "games": ({"config": {"n": 2}, "games": GAMES}, "log: games[1].history[0]", "[2, 0]"),
    "games by id": ({"a": GAMES[0], "b": GAMES[1]}, "log: b.history[0]", "[2, 0]"),
    "an array of games": (GAMES, "log: [1].history[0]", "[2, 0]"),
    "flat": (FLAT, "log: [8]", "1A1B"),
    "arrays": ([[s, g, *counts(m)] for s, g, m in ROWS], "log: [8]", "1/1"),
    "objects": (
        {"secret": [1, 2, 3], "turns": [turn("132", 1, 2), turn("111", 1, 2)]},
        "log: turns[1]",
        "1/0",
    ),
    "lists side by side": (
        {"solution": "robot", "guesses": ["motor", "ooooo"], "evaluations": ["-GYGY", "YGYGY"]},
        "log: guesses[1]",
        "-G-G-",
    ),
    "a mark for each letter": (
        {
            "answer": "abc",
            "guess": "aab",
            "result": [{"letter": "a", "status": s} for s in ("correct", "present", "present")],
        },
        "log:1",
        '["correct", "absent", "present"]',
    ),
    "input and expected": (
        {
            "cases": [
                {"input": {"secret": s, "guess": g}, "expected": counts(m)} for s, g, m in ROWS
            ]
        },
        "log: cases[8]",
        "[1, 1]",
    ),
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_json_is_read_in_its_own_shape(shape, indent):
    document, *found = SHAPES[shape]
    text = json.dumps(document, indent=indent)
    run = verified(text)
    assert (wrong(run), run.error) == ([tuple(found)], None)
    assert wrong(verified(text, **options_in(run.notes[0]))) == wrong(run)


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_json_lines_give_the_line_the_path_and_the_records_own_id():
    assert wrong(verified(lines(GAMES))) == [("log:2: history[0]", "[2, 0]")]
    assert wrong(verified(lines([s, g, *counts(m)] for s, g, m in ROWS))) == [("log:9", "1/1")]
    (record,) = verified(lines(FLAT)).wrong_records
    assert (record.place, record.id, record.actual) == ("log:9", "r8", "1A3B")


@pytest.mark.parametrize("around", ["// Monday\n{}", "# Monday\n{}", "```json\n{}\n```\n"])
def test_comments_and_fences_around_json_are_passed_over(around):
    for text in (lines(FLAT), json.dumps(FLAT, indent=1)):
        run = verified(around.format(text))
        assert (run.ledger.right, run.ledger.wrong, run.ledger.unknown) == (8, 1, 0)


@pytest.mark.parametrize(
    ("expression", "place"),
    [
        ("old[].history[]", "log: old[1].history[0]"),
        ("old", "log: old[1].history[0]"),
        ("old[].{secret: target, guess: history[0][0], reply: history[0][1]}", "log: records[1]"),
    ],
)
def test_records_picks_the_rows(expression, place):
    text = json.dumps({"old": GAMES, "new": FLAT})
    assert wrong(verified(text, records=expression, result="counts:0,1")) == [(place, "[2, 0]")]


def test_a_secret_that_is_given_once_holds_for_its_game():
    events = [
        {"game": 1, "secret": "123"},
        {"game": 2, "guess": "456", "bulls": 0, "cows": 0},
        {"game": 1, "guess": "321", "bulls": 1, "cows": 2},
        {"game": 2, "secret": "654"},
    ]
    assert wrong(verified(lines(events))) == [("log:2", "1/2")]


def test_refused_guesses_are_skipped_and_counted():
    rows = ["1234,12,,,", "1234,9999,,,", "1234,abcde,error,,", "1234,1111,0,0,too many ones"]
    run = verified("secret,guess,black,white,error\n1234,1243,2,2,\n" + "\n".join(rows) + "\n")
    assert (run.verdict, run.totals.cases) == ("pass", 1)
    assert run.ledger.count(Excuse.REFUSED) == 4


RIGHT = COUNTED.removesuffix("1234,1122,1,3\n")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("729,1234,0,1\n", "dropped a leading zero"),
        ("123,145,2,0\n", "the reply fits 0123 and 0145: a spreadsheet"),
        ("1234,12345,4,0\n", "differ in length"),
        ("1234,,1,1\n", "a reply, but no guess"),
        (",1234,1,1\n", "neither a secret nor a game"),
        ("1234,1234,four,0\n", "'four', '0' cannot be read"),
        ("1234,1243,2", "the last line is cut off"),
        ("1234,12", "the last line is cut off"),
    ],
)
def test_a_row_that_cannot_be_judged_leaves_no_pass_and_no_blame(row, cause):
    run = verified(RIGHT + row)
    assert (run.verdict, run.totals.passed, run.totals.failed) == ("error", 8, 0)
    assert run.error.startswith("log:10: ")
    assert cause in run.error
    with_wrong = verified(COUNTED + row)
    assert (with_wrong.verdict, len(with_wrong.wrong_records)) == ("fail", 1)
    assert cause in "".join(with_wrong.notes)


@pytest.mark.parametrize("last", ["1234,1243,++-", "1234,1243,+x\n", "1234,1243,?\n"])
def test_pegs_that_are_cut_or_stray_are_not_blamed(last):
    assert verified("secret,guess,mark\n1234,1325,+--\n1234,4255,+-\n" + last).verdict == "error"


def test_a_blank_in_csv_is_no_pegs_once_the_file_or_a_flag_says_so():
    text = "secret,guess,mark\n1234,1325,+--\n1234,1555,\n"
    run = verified(text)
    assert run.verdict == "error"
    assert wrong(verified(text, **options_in(run.error.splitlines()[0]))) == [("log:3", "+")]
    assert wrong(verified(text + "1234,5555,\n")) == [("log:3", "+")]


def test_an_unnamed_total_is_asked_about():
    rows = [f"{s},{g},{m.count('2')},{4 - m.count('0')}\n" for s, g, m in ROWS[:-1]]
    text = "secret,guess,x,y\n" + "".join(rows)
    run = verified(text)
    assert run.verdict == "error"
    total, white = (options_in(line) for line in run.error.splitlines()[1:3])
    assert verified(text, **total).verdict == "pass"
    assert verified(text, **white).findings[0].faults == ("white-includes-black",)
    assert verified(text.replace("x,y", "black,white")).verdict == "fail"


@pytest.mark.slow
def test_failures_lists_every_wrong_record_and_keeps_it_text():
    text = "id,secret,guess,mark\n" + "=1+1,1234,1243,++\n" * 1500 + "a,1234,1235,+++\n"
    run = verified(text, failures="wrong.csv")
    rows = list(csv.DictReader(Path("wrong.csv").read_text("utf-8-sig").splitlines()))
    assert (run.totals.failed, len(run.wrong_records), len(rows)) == (1500, 1000, 1500)
    assert rows[-1]["place"] == "log:1501"
    assert rows[-1]["expected"].endswith("++--")
    assert not any(cell.startswith(("=", "+")) for cell in rows[0].values())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.txt", "I guessed 1122, and it gave me one black.\nThen I gave up, sadly.\n"),
        ("tree.json", json.dumps({"guess": "1122", "next": {"0,0": {"guess": "3345"}}})),
        ("words.json", json.dumps(["abat", "abbe", "aber", "aboi", "abot", "abri", "accu"])),
        ("words.txt", "crane\nslate\n"),
        ("picture", b"\x89PNG\r\n\x1a\n\x00\xff"),
    ],
)
def test_anything_else_is_shown_the_table_that_it_takes(name, content):
    run = verified(content, name)
    assert run.verdict == "error"
    example = "\n".join(line.strip() for line in run.error.splitlines()[1:3])
    assert verified(example).verdict == "pass"


def test_a_workbook_is_to_be_saved_as_csv():
    assert "save its sheet as CSV" in verified(b"PK\x03\x04\xff\xfe", "book.xlsx").error


def test_a_column_that_is_not_there_is_named():
    assert "no column 'code'; it has 'secret'" in verified(COUNTED, columns="secret=code").error
    assert "holds '6', which --alphabet 1..5" in verified(RIGHT, alphabet="1..5").error
    with pytest.raises(UsageError, match="did you mean 'guess'"):
        verified(COUNTED, columns="gues=2")


# 1122 with four whites leaves only 2211, which has a 1.
HIDDEN = "game,guess,black,white\na,1122,0,4\nb,1234,1,1\na,3344,0,0\nb,1356,2,0\n"


def test_rows_without_a_secret_are_judged_as_games():
    run = verified(HIDDEN)
    assert (run.verdict, run.suites["games"].passed) == ("pass", 2)
    run = verified(HIDDEN + "a,1111,0,0\n")
    assert [(r.place, r.id) for r in run.wrong_records] == [("log:2", "a"), ("log:6", "a")]
    assert [turn.place for turn in run.findings[0].shown.turns] == ["log:2", "log:6"]


@pytest.mark.slow
def test_rows_without_a_secret_need_a_game():
    text = "guess,result\ncrane,G----\ncloud,-----\n"
    assert "--columns game=all" in verified(text).error
    assert verified(text, columns="game=all").verdict == "fail"
    history = {
        "history": [{"guess": "crane", "result": "G----"}, {"guess": "cloud", "result": "-Y---"}]
    }
    assert verified(json.dumps(history)).verdict == "fail"


@pytest.mark.parametrize(
    ("rows", "advice", "options", "verdict"),
    [
        (
            "1122,0A0B 3344,0A0B 5566,1A0B 5555,0A0B 6666,1A0B",
            "--alphabet",
            {"alphabet": "1..8"},
            "pass",
        ),
        ("1122,0/4 1111,0/0", "--result counts:0,1", {"result": "counts:0,1"}, "fail"),
        ("1122,4A0B 3344,4A0B", "after a win", None, None),
        ("1122,0A0B 3344,0A0B", "no reply has a peg", None, None),
    ],
)
def test_a_hidden_game_is_not_blamed_or_passed_on_a_guess(rows, advice, options, verdict):
    text = "game,guess,reply\n" + "".join(f"7,{row}\n" for row in rows.split())
    run = verified(text)
    assert run.verdict == "error"
    assert advice in run.error
    assert not options or verified(text, **options).verdict == verdict


def test_a_game_too_large_to_search_is_judged_by_its_win():
    text = "session,guess,feedback\ns,planet,GGG-G-\ns,placed,GGGGGG\n"
    assert verified(text).verdict == "pass"
    (record,) = verified(text.replace("GGG-G-", "GGGYG-")).wrong_records
    assert (record.place, record.secret) == ("log:2", "placed")
    assert "too large to judge" in verified(text.replace("GGGGGG", "GGG-GY")).error


def test_a_stray_cell_does_not_hide_the_notation():
    rows = ["crane,slate,⬛⬛🟩⬛🟩", "abbey,kebab,⬜🟨🟩🟨🟨", "abbey,babes,🟨🟨🟩🟩⬛"]
    run = verified("\n".join(["word,guess,pattern", *rows, "abbey,zesty,timeout\n"]))
    assert (run.verdict, run.totals.passed) == ("error", 3)
    assert run.error.startswith("log:5: the reply 'timeout'")


def test_a_time_is_no_second_reply():
    text = table(NOTATIONS["1/1"], "secret,guess,reply,at\n").replace('"\n', '",12:05\n')
    assert verified(text.rpartition("1234,1122")[0]).verdict == "pass"


def test_a_stated_notation_holds_in_either_case_and_no_other_replaces_it():
    text = "secret,guess,result\nplant,crane,--gg-\n"
    assert verified(text, result="marks:G,Y,-").verdict == "pass"
    assert verified(text, result="marks:X,O,_").verdict == "error"


def test_two_digits_are_two_counts():
    run = verified(table(lambda marks: "{}{}".format(*counts(marks))))
    assert (wrong(run), run.totals.passed) == ([("log:10", "[1, 1]")], 8)


def test_a_files_settings_are_not_taken_for_a_record():
    settings = {"model": "abcd", "folder": "abxy", "workers": 2, "failures": 0}
    assert verified(json.dumps({**settings, "games": GAMES})).totals.cases == 5


def test_a_column_of_true_and_false_is_no_secret():
    rows = ["0,yield,--Y--", "0,mouse,GGGGG", "1,witty,-----", "1,cover,---Y-", "1,speak,GGGGG"]
    text = "game,guess,result,over\n" + "".join(f"{row},{'-' not in row}\n" for row in rows)
    run = verified(text)
    assert (run.verdict, run.suites["games"].passed) == ("pass", 2)


def test_a_hidden_game_is_not_blamed_while_another_column_may_be_the_guess():
    rows = {"crane": "G----", "cloud": "G--Y-", "cubic": "GG---"}  # The secret may be "cuffs".
    turns = [{"by": "alice", "play": guess, "result": marks} for guess, marks in rows.items()]
    text = json.dumps({"turns": turns})
    assert "--columns guess=by" in verified(text).error
    assert verified(text, columns="guess=play").verdict == "pass"
    assert verified(text, columns="guess=by").verdict == "fail"


def test_a_reply_may_be_typed_in_full_width():
    text = "secret,guess,reply\nplant,crane,--GG-\nrobot,motor,-\uff27\uff39\uff27\uff39\n"
    assert verified(text).totals.passed == 2


def test_one_broken_value_is_not_called_an_empty_file():
    assert verified('{"games": [],}').error.splitlines()[1:] == []


def test_json_as_data_frames_write_it():
    text = '{"secret": [1.0, 2.0], "guess": [2.0, 1.0], "black": 0.0, "white": 2.0, "loss": %s}\n'
    for losses in (["0.5"], ["NaN", "-Infinity"]):
        assert verified("".join(text % loss for loss in losses)).totals.passed == len(losses)


def test_marks_in_the_wrong_places_do_not_pass_as_pegs():
    text = table(str).replace("2111", "2010").replace("2200", "2020")
    assert wrong(verified(text)) == [("log:5", "2200")]
    one_row = "secret,guess,result\n22361,21431,20102\n"
    assert "marks:2,1,0" in verified(one_row).error
    assert wrong(verified(one_row, result="marks:2,1,0")) == [("log:2", "20012")]


@pytest.mark.parametrize("shape", ["{}A{}B", "{} black {} white", "black {} white {}"])
@pytest.mark.parametrize(
    ("codes", "pegs", "verdict"),
    [
        ("1123,1211", (1, 2), "pass"),
        ("1244,3221", (1, 1), "pass"),
        ("2432,2313", (0, 0), "fail"),  # One black and one white, like its two labels.
        ("1341,3213", (1, 2), "fail"),  # Two white.
    ],
)
def test_one_row_of_named_counts_is_not_read_as_pegs_or_marks(shape, codes, pegs, verdict):
    assert verified(f"secret,guess,reply\n{codes},{shape.format(*pegs)}\n").verdict == verdict


def test_the_signs_before_two_counts_do_not_pass_as_a_peg_each():
    assert verified("secret,guess,reply\n3143,1131,+0-0\n").verdict != "pass"


@pytest.mark.parametrize(("shape", "is_open"), [("{1}/{0}", True), ("{0}A{1}B", False)])
def test_a_pass_says_if_the_order_of_two_counts_was_not_checked(shape, is_open):
    rows = "".join(f"{s},{g},{shape.format(*counts(marks))}\n" for s, g, marks in ROWS[:-1])
    run = verified("secret,guess,reply\n" + rows)
    assert (run.verdict, "which count is black" in run.unchecked) == ("pass", is_open)
