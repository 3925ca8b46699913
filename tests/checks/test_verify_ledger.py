"""Every row that `verify` reads ends in the ledger, and only evidence excuses one."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pegcheck._checks.verify import tables
from pegcheck._core.ledger import Excuse
from support.records import options_in, verified, wrong

NAMES = ("secret", "guess", "black", "white")
# Rows worked out by hand, by the entry that each must get.
ROWS = {
    "right": ["1234,1243,2,2", "1123,1211,1,2", "6543,6512,2,0", "1234,5566,0,0", "4321,4321,4,0"],
    "wrong": ["1234,1122,1,3", "1234,1234,3,0"],
    "excused": [",,,", "1234,12,,", "1234,99999,invalid,invalid"],
    "unknown": ["1234,1243,NaN,NaN", "1234,1243,,", "1234,,1,1", "1234,12345,4,0", "1234,1243,2,x"],
}
START = [("right", row) for row in ROWS["right"]] * 3


def as_dicts(rows):
    return [dict(zip(NAMES, row.split(","), strict=True)) for row in rows]


FORMS = {
    "csv": lambda rows: "\n".join([",".join(NAMES), *rows, ""]),
    "markdown": lambda rows: "".join(
        f"|{row.replace(',', '|')}|\n" for row in [",".join(NAMES), "-,-,-,-", *rows]
    ),
    "lines": lambda rows: "".join(json.dumps(row) + "\n" for row in as_dicts(rows)),
    "array": lambda rows: json.dumps(as_dicts(rows), indent=1),
}


def entries(run):
    ledger = run.ledger
    excused = sum(each.count for each in ledger.excused)
    return Counter(right=ledger.right, wrong=ledger.wrong, excused=excused, unknown=ledger.unknown)


@pytest.mark.slow
@settings(max_examples=60, derandomize=True)
@given(
    form=st.sampled_from(list(FORMS)),
    more=st.lists(st.sampled_from([(k, row) for k in ROWS for row in ROWS[k]]), max_size=7),
    order=st.randoms(),
)
def test_no_row_is_dropped_and_the_entries_make_the_verdict(form, more, order):
    rows = order.sample(START + more, len(START + more))
    run, kinds = verified(FORMS[form]([row for _, row in rows])), Counter(k for k, _ in rows)
    assert (run.ledger.observed, entries(run)) == (len(rows), kinds)
    assert run.verdict == ("fail" if kinds["wrong"] else "error" if kinds["unknown"] else "pass")


def test_so_it_is_for_games_without_a_secret_and_for_case_files():
    games = "game,guess,black,white\na,1122,0,4\na,1111,0,0\nb,1234,1,1\nb,12,,\n,1234,1,1\n"
    assert entries(verified(games)) == Counter(right=1, wrong=2, excused=1, unknown=1)
    inputs = ({"secretCode": code, "guessedCode": code, "symbolCount": 2} for code in ([0], [0, 1]))
    output = {"blackExactPegs": 1, "whiteMisplacedPegs": 0}
    cases = "".join(json.dumps({"input": each, "output": output}) + "\n" for each in inputs)
    assert entries(verified(cases + "{\n", length="1")) == Counter(right=1, excused=1, unknown=1)


NO_REPEATS = ["1234,1243,2,2", "5612,1256,0,4", "6543,6512,2,0"]


@pytest.mark.parametrize(
    ("scored", "row", "excuse"),
    [
        (NO_REPEATS, "1234,1122,error,", Excuse.REFUSED),
        (NO_REPEATS, "1234,0123,-1,-1", Excuse.REFUSED),
        (NO_REPEATS, "1234,1239,,", Excuse.REFUSED),
        (NO_REPEATS, "1234,1234,,", Excuse.NO_LAST_REPLY),
        (NO_REPEATS, "1234,2345,invalid,", None),
        (NO_REPEATS, "1234,1122,NaN,NaN", None),
        (NO_REPEATS, "1123,2345,error,", None),  # It may be the secret that upset the scorer.
        (NO_REPEATS, "1123,1122,error,", None),
        (ROWS["right"], "1234,3344,error,", None),
        (ROWS["right"], "1234,1234,,", None),
    ],
)
def test_a_guess_without_a_reply_is_excused_only_if_none_of_its_kind_was_scored(
    scored, row, excuse
):
    run = verified(FORMS["csv"]([*scored, row]))
    assert [each.excuse for each in run.ledger.excused] == [excuse] * bool(excuse)
    assert run.verdict == ("pass" if excuse else "error")


WORDS = "secret,guess,result\nplant,crane,--GG-\nrobot,motor,-GYGY\nplant,plant,GGGGG\n"


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        ("plant,qxzjk,not in word list", "pass"),
        ("robot,crane,not in word list", "error"),
        ("plant,llama,error", "error"),
        ("plant,llama,", "error"),
    ],
)
def test_a_word_is_refused_only_if_the_file_says_so_and_never_takes_it(row, verdict):
    assert verified(f"{WORDS}{row}\n").verdict == verdict


def test_totals_titles_and_numbers_with_thousands_are_no_wrong_records():
    rows = ['"1,123","1,211",1,2', *ROWS["right"], "Total,9999,11,4"]
    run = verified("Monday\n" + FORMS["csv"](rows))
    assert (run.verdict, run.ledger.right, run.ledger.count(Excuse.NOT_A_RECORD)) == ("pass", 6, 2)
    assert wrong(verified(WORDS + "total,crane,-----\n")) == [("log:5", "--Y--")]


def test_a_record_above_the_header_is_judged():
    assert wrong(verified("1234,1122,1,3\n" + FORMS["csv"](ROWS["right"]))) == [("log:1", "1/1")]


def two_columns(name):
    rows = (row.rsplit(",", 2) for row in ROWS["right"])
    return f"secret,guess,expected,{name}\n" + "".join(f"{c},{b}/{w},3/0\n" for c, b, w in rows)


def test_a_wrong_column_beside_a_right_one_is_judged_or_asked_about():
    assert verified(two_columns("actual")).totals.failed == 5
    one = options_in(verified(two_columns("previous")).error.splitlines()[1])
    both = one | {"columns": one["columns"] + ",reply=previous"}
    assert verified(two_columns("previous"), **both).verdict == "fail"
    assert verified(two_columns("previous"), **one).verdict == "pass"


@pytest.mark.slow
def test_a_member_that_only_later_records_have_leaves_no_pass(monkeypatch):
    record = {"secret": "plant", "guess": "crane", "expected": "--GG-"}
    text = (json.dumps(record) + "\n") * 9000 + json.dumps(record | {"actual": "--GY-"}) + "\n"
    assert wrong(verified(text)) == [("log:9001", "--GG-")]
    monkeypatch.setattr(tables, "_SAMPLE_ROWS", 100)
    assert "'actual' is filled only after" in verified(text).error


@pytest.mark.parametrize("replies", [["----G"], ["----G", "--GGG", "YYYYY"]])
def test_lists_of_uneven_length_leave_no_pass(replies):
    game = {"secret": "swift", "guesses": ["mount", "drift"], "feedback": replies}
    assert verified(json.dumps(game)).ledger.unknown == 1


def test_a_case_that_is_written_as_steps_leaves_no_pass():
    steps = (
        'Scenario: one\n  When I guess "llama"\nScenario Outline: more\n  When I guess <guess>\n'
    )
    text = steps + "".join(f"  |{row.replace(',', '|')}|\n" for row in WORDS.split())
    assert verified(text, "a.feature").error.startswith("a.feature:2: ")
    assert verified(text, "a.feature", columns="guess=guess").verdict == "pass"


@pytest.mark.parametrize(
    ("name", "said", "verdict"),
    [
        ("won", ["false", "false", "true"], "pass"),
        ("won", ["true", "true", "true"], "pass"),  # The outcome of the game, in each of its rows.
        ("won", ["false", "false", "false"], "error"),
        ("is_correct", ["false", "false", "false"], "error"),
        ("status", ["playing", "playing", "playing"], "error"),
        ("status", ["200", "200", "200"], "pass"),
    ],
)
def test_a_column_that_tells_the_win_must_agree_with_the_pegs(name, said, verdict):
    rows = map(
        ",".join, zip(["1234,1243,2,2", "1234,1235,3,0", "1234,1234,4,0"], said, strict=True)
    )
    assert verified("\n".join([",".join([*NAMES, name]), *rows, ""])).verdict == verdict


@pytest.mark.parametrize("first", ["secret", "game"])
def test_a_win_on_three_black_leaves_no_pass(first):
    text = f"{first},guess,black,white,won\n1234,1243,2,2,no\n1234,1235,3,0,yes\n"
    assert verified(text).verdict == "error"
    assert verified(text, columns=f"{first}={first},black=black,white=white").verdict == "pass"


def test_a_second_header_names_the_columns_below_it():
    joined = [",".join(NAMES), *ROWS["right"], "guess,secret,white,black", "1211,1123,2,1", ""]
    assert entries(verified("\n".join(joined))) == Counter(right=6)


def test_games_that_share_an_id_are_not_blamed():
    text = "game,turn,guess,black,white\n1,1,1122,0,4\n1,{},1111,0,0\n"
    assert [verified(text.format(turn)).verdict for turn in (1, 2)] == ["error", "fail"]


def test_a_column_in_a_standard_notation_is_judged_whatever_its_name():
    rows = [f"{row},{row[-3]}A{row[-1]}B" for row in ROWS["right"] * 2]
    text = "\n".join([",".join([*NAMES, "shown"]), *rows, "1234,1122,1,1,1A3B", ""])
    assert entries(verified(text)) == Counter(right=10, wrong=1)


def test_a_row_of_unknown_signs_is_not_read_as_no_pegs():
    rows = [
        ",".join([*row.split(",")[:2], ("+" * int(row[-3]) + "-" * int(row[-1])).ljust(4, ".")])
        for row in ROWS["right"]
    ]
    text = "\n".join(["secret,guess,reply", *rows * 3, "1234,1234,****", ""])
    assert entries(verified(text)) == Counter(right=15, unknown=1)
