"""What stands beside the records of a table is neither passed unseen nor blamed."""

import json

import pytest

from support.records import options_in, verified, wrong

# Worked out by hand.
ROWS = [("1234", "1243", 2, 2), ("1123", "1211", 1, 2), ("6543", "6512", 2, 0)]
ROWS += [("1234", "5566", 0, 0), ("4321", "4321", 4, 0), ("1234", "2341", 0, 4)]
NAMES = ("secret", "guess", "black", "white")
HEADER = "secret,guess,black,white\n"
RECORDS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]
WRONG = {"secret": "1123", "guess": "1111", "black": 2, "white": 2}
WORDS = "answer,guess,result\nplant,crane,BBGGB\nrobot,motor,BGYGY\nplant,plant,GGGGG\n"


def rows(form="{0},{1},{2},{3}"):
    return "".join(form.format(*row) + "\n" for row in ROWS)


MARKDOWN = "|secret|guess|black|white|\n|-|-|-|-|\n" + rows("|{0}|{1}|{2}|{3}|")


@pytest.mark.parametrize(("actual", "verdict"), [("{3}/{2}", "fail"), ("TypeError", "error")])
def test_the_actual_replies_are_not_read_another_way_or_dropped(actual, verdict):
    text = "secret,guess,expected,actual\n" + rows("{0},{1},{2}/{3}," + actual)
    assert verified(text).verdict == verdict


def test_replies_to_other_guesses_leave_no_pass_but_other_results_do():
    def with_column(name, cell):
        header, *lines = WORDS.split()
        return "\n".join([f"{header},{name}", *(f"{line},{cell}" for line in lines), ""])

    assert verified(with_column("first_result", "BBBBB")).verdict == "error"
    assert verified(with_column("expected_bits", "5.7")).verdict == "pass"


@pytest.mark.parametrize(
    "other", [{"code": "1123", "attempt": "1111", "bulls": 2, "cows": 2}, {"data": WRONG}]
)
def test_a_record_with_other_names_leaves_no_pass(other):
    assert verified(json.dumps([*RECORDS, other])).verdict == "error"


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"more": [list(WRONG.values())], "usual": RECORDS}),
        "|x|y|z|\n|-|-|-|\n|1123|1111|2/2|\n\n" + MARKDOWN,
        HEADER + rows() + "1123;1111;2;2\n",
        WORDS + "maxim\tmamma\tGGYYY\n",
        'secret,guess,black,white,note\n1234,1243,2,2,"close\n1123,1111,2,2,\n',
    ],
)
def test_a_record_that_cannot_be_read_is_not_taken_for_something_else(text):
    assert verified(text).verdict == "error"


def test_a_cell_beyond_the_header_is_not_dropped():
    assert verified(WORDS + "maxim,mamma,GGYBB,GGYYY\n").verdict != "pass"


def test_a_blank_line_does_not_end_a_markdown_table_but_its_secret_stays_with_it():
    assert wrong(verified(MARKDOWN + "\n|1123|1111|2|2|\n")) == [("log:10", "2/0")]
    table = "\n|guess|{}|\n|-|-|-|\n|1243|2|2|\n"
    text = "Secret: 1234\n" + table.format("black|white") + table.format("bulls|cows")
    assert "no secret" in verified(text).error


def test_a_step_may_make_its_guess_in_other_words():
    table = "".join(f"|{row.replace(',', '|')}|\n" for row in WORDS.split())
    text = 'Scenario: one\nWhen the player proposes "LLAMA"\nExamples:\n' + table
    assert verified(text, "a.feature").error.startswith("a.feature:2: ")


def test_records_by_their_ids_are_judged_once():
    run = verified(json.dumps({f"case {n}": record for n, record in enumerate(RECORDS)}))
    assert (run.verdict, run.ledger.right) == ("pass", len(ROWS))


@pytest.mark.parametrize(
    "text",
    [
        rows() + "Total,,9,8\n",
        rows() + "Mean,Mean,1.5,1.3\n",
        rows() + HEADER + rows(),
        "code,code,pegs,pegs\n" + rows(),
    ],
)
def test_totals_and_units_are_no_part_of_the_alphabet(text):
    run = verified(HEADER + text)
    assert (run.verdict, run.learnt["alphabet"]) == ("pass", "1..6")


def test_a_symbol_that_comes_late_is_judged_and_learnt():
    run = verified(HEADER + rows() * 200 + "1237,7231,2,1\n")
    assert (wrong(run), run.learnt["alphabet"]) == ([("log:1202", "2/2")], "1..7")


def test_totals_without_a_label_are_not_blamed():
    assert verified(HEADER + rows() + "15689,21194,9,8\n").verdict == "error"


@pytest.mark.parametrize("mask", ["NULL", "None", "****"])
def test_a_secret_that_is_left_out_is_no_code(mask):
    text = "game," + HEADER + rows("{0},{0},{1},{2},{3}") + f"open,{mask},1234,1,1\n"
    assert verified(text).verdict == "pass"


def test_the_word_of_the_day_is_the_secret():
    turns = [{"guess": "react", "result": "YYGYB"}, {"guess": "crane", "result": "GGGGG"}]
    assert verified(json.dumps([{"wordOfTheDay": "plant", "turns": turns}])).verdict == "fail"


def test_a_game_that_ignores_accents_is_asked_about():
    text = WORDS + "avião,aviao,GGGGG\n"
    advice = verified(text).error.splitlines()[0]
    assert verified(text, **options_in(advice)).verdict == "fail"


@pytest.mark.parametrize(
    "text",
    [
        "game,player,guess,bulls,cows\n1,ann,1234,1,1\n1,bob,1234,0,0\n",
        "game,guess,bulls,cows\n1,1234,1,1\n1,1234,0,0\n1,5566,4,0\n1,1234,2,0\n",
    ],
)
def test_an_id_that_may_stand_for_several_games_is_not_blamed(text):
    assert "give each game its own id" in verified(text).error


def test_the_win_of_another_game_does_not_excuse_a_false_one():
    text = "game,secret,guess,black,white,won\n1,1234,1235,3,0,yes\n2,1234,1234,4,0,yes\n"
    assert verified(text).verdict == "error"


def test_a_member_with_two_values_leaves_no_pass():
    right = json.dumps(RECORDS[0])
    lines = right + "\n" + right[:-1] + ', "at": "12:05", "white": %d}\n'
    assert [verified(lines % white).verdict for white in (2, 1)] == ["pass", "error"]
    doubled = right.replace('"white"', '"white": 1, "white"')
    for text in (f"{right}\n{doubled}\n", f"[{right}, {doubled}]", f'{{"a": [{doubled}]}}'):
        assert "the member 'white' two different values" in verified(text).error


@pytest.mark.parametrize(
    ("name", "dropped"), [("output", "{}"), ("guessedCode", "[1]"), ("blackExactPegs", "0")]
)
def test_so_it_is_in_a_case_file(name, dropped):
    given = {"secretCode": [0], "guessedCode": [0], "symbolCount": 2}
    right = json.dumps({"input": given, "output": {"blackExactPegs": 1, "whiteMisplacedPegs": 0}})
    doubled = right.replace(f'"{name}"', f'"{name}": {dropped}, "{name}"')
    run = verified(f"{right}\n{right}\n{doubled}\n")
    assert (run.verdict, run.ledger.right, run.ledger.unknown) == ("error", 2, 1)


@pytest.mark.parametrize("name", ["white", "cows"])
def test_a_second_column_of_one_count_leaves_no_pass(name):
    text = f"secret,guess,black,white,{name}\n" + rows("{0},{1},{2},{3},1")
    assert verified(text).verdict == "error"


def as_advised(text):
    """The run under the flags that the first one asks for."""
    run = verified(text)
    assert run.verdict == "error"
    return verified(text, **options_in(next(s for s in run.error.splitlines() if "--col" in s)))


def with_second_reply(name):
    same = "".join(f"{line},{line[-5:]}\n" for line in WORDS.split()[1:])
    return f"answer,guess,expected,{name}\n{same}maxim,mamma,GGYBB,GGYYY\n"


def test_a_column_that_may_be_wrong_on_purpose_is_asked_about():
    text = with_second_reply("naive")
    assert wrong(as_advised(text)) == [("log:5", "GGYBB")]
    assert verified(text, columns="reply=expected").verdict == "pass"
    assert verified(text, columns="reply=expected,reply=naive").verdict == "fail"
    assert verified(text.replace("GGYBB", "GGYYB")).verdict == "fail"
    assert {verified(with_second_reply(name)).verdict for name in ("actual", "result")} == {"fail"}


LOST = "".join(f"7,{guess},0,0\n" for guess in ("1111", "1112", "1122", "1222", "2222", "2121"))


@pytest.mark.parametrize(
    "text",
    [
        "game,guess,bulls,cows\nMastermind,1234,1,1\nMastermind,1234,0,0\n",
        "game,date,guess,bulls,cows\n1,mon,1234,1,1\n1,tue,1234,0,0\n",
        "game,guess,bulls,cows\n" + LOST + "7,1234,4,0\n",
    ],
)
def test_an_id_that_may_not_tell_games_apart_is_blamed_only_if_it_is_stated(text):
    assert as_advised(text).verdict == verified(text, columns="game=game").verdict == "fail"


def test_so_is_a_list_that_may_go_on_after_a_loss():
    rows = (line.split(",") for line in [*LOST.split(), "7,1234,4,0"])
    turns = [{"guess": guess, "bulls": int(b), "cows": int(c)} for _, guess, b, c in rows]
    assert as_advised(json.dumps({"history": turns})).verdict == "fail"
    assert verified(json.dumps({"history": [turns[0], turns[-1]]})).verdict == "fail"


def test_a_secret_ends_with_the_win_of_its_game():
    text = "session," + HEADER + "1,1234,1243,2,2\n1,,1234,4,0\n1,,1243,1,0\n"
    assert verified(text).verdict == "pass"
    assert verified(text.replace("1234,4,0", "1235,3,0")).verdict == "fail"


@pytest.mark.parametrize(
    "text",
    [
        "answer,guess,naive\nmaxim,mamma,GGYYY\n",
        "secret,guess,black,white,should_pass\n"
        + rows("{},{},{},{},true")
        + "1123,1111,2,2,false\n",
        "secret,guess,black,white,xfail\n" + rows("{},{},{},{},") + "1123,1111,2,2,yes\n",
        "answer,guess,result\ncrane,react,\ncrane,slate,YYGYB\ncrane,brake,BBGBG\ncrane,crane,BGGBG\n",
    ],
)
def test_replies_that_may_be_meant_as_wrong_or_lag_are_blamed_only_if_stated(text):
    assert as_advised(text).verdict == "fail"


@pytest.mark.parametrize("first", ["", "BBBBB"])
def test_so_are_replies_that_lag_in_games_without_a_secret(first):
    # The secrets are crane and maxim. The second game opens with the last reply of the first.
    text = f"game,guess,result\n1,react,{first}\n1,slate,YYGYB\n1,brake,BBGBG\n1,crane,BGGBG\n"
    text += "2,mamma,GGGGG\n2,maxim,GGYBB\n"
    assert "the row above" in verified(text).error
    assert as_advised(text).verdict == "fail"
    assert verified(text.replace("brake,BBGBG", "brake,GGGGY")).verdict == "fail"


LOST_WITH_NO_PEGS = [f"1,,{guess},0,0" for guess in ("5566", "5565", "5556", "5555", "6666")]


@pytest.mark.parametrize(
    ("more", "lines"),
    [
        ("", ["1,1234,1243,2,2", *LOST_WITH_NO_PEGS, "1,,1243,1,0"]),
        ("", ["1,,1243,2,2", *LOST_WITH_NO_PEGS, "1,5566,5566,4,0"]),
        (",turn", ["1,1234,1243,2,2,1", "1,,1243,1,0,1"]),
        (",player", ["1,1234,1243,2,2,ann", "1,,1243,1,0,bob"]),
    ],
)
def test_so_is_a_secret_that_may_be_of_another_game_under_that_id(more, lines):
    text = "\n".join([f"session,secret,guess,black,white{more}", *lines, ""])
    assert as_advised(text).verdict == "fail"


def test_an_absent_count_and_a_result_in_words_must_agree_with_the_pegs():
    text = "secret,guess,black,white,absent,result\n1234,1235,3,0,{},playing\n1234,1234,4,0,0,{}\n"
    assert verified(text.format(1, "won")).verdict == "pass"
    assert "'absent' is '2'" in verified(text.format(2, "won")).error
    assert "'result' is 'lost'" in verified(text.format(1, "lost")).error
    assert verified(text.format(2, "lost"), columns="black=black,white=white").verdict == "pass"


@pytest.mark.parametrize(("letters", "verdict"), [("REACT", "pass"), ("acert", "error")])
@pytest.mark.parametrize("tile", [list, lambda pair: {"letter": pair[0], "state": pair[1]}])
def test_tiles_must_spell_the_guess(letters, verdict, tile):
    def record(word):
        tiles = list(map(tile, zip(word, "YYGYB", strict=True)))
        return {"secret": "crane", "guess": "react", "result": tiles}

    assert verified(json.dumps([record("react"), record(letters)])).verdict == verdict


def test_a_text_among_the_turns_leaves_no_pass():
    run = verified(json.dumps({"turns": [*RECORDS, "1123 1111 2/2"]}))
    assert (run.verdict, run.ledger.right, run.ledger.unknown) == ("error", len(ROWS), 1)


def test_two_pairs_of_counts_can_be_pinned():
    text = "secret,guess,black,white,bulls,cows\n" + rows("{0},{1},{2},{3},{2},{3}")
    pins = verified(text).learnt
    assert verified(text, **pins).verdict == "pass"
    assert wrong(verified(text + "1123,1111,2,0,2,2\n", **pins)) == [("log:8", "2/0")]


def test_in_the_text_of_an_input_the_last_of_two_values_counts():
    given = '{"secretCode":[1],"secretCode":[0],"guessedCode":[0],"symbolCount":2}'
    output = {"blackExactPegs": 1, "whiteMisplacedPegs": 0}
    assert verified(json.dumps({"inputText": given, "output": output})).verdict == "pass"


def test_a_secret_that_comes_last_is_not_that_of_the_next_game():
    games = "1,,1243,2,2\n1,1234,1234,4,0\n1,,6512,2,{}\n1,6543,6543,4,0\n"
    assert verified("session," + HEADER + games.format(0)).verdict == "pass"
    assert wrong(verified("session," + HEADER + games.format(1))) == [("log:4", "2/0")]


def test_of_two_secrets_the_one_that_is_meant_is_asked_about():
    text = "own_secret,opponent_secret,guess,black,white\n" + rows("6152,{0},{1},{2},{3}")
    opponents, own = map(options_in, verified(text).error.splitlines()[1:3])
    assert (verified(text, **opponents).verdict, verified(text, **own).verdict) == ("pass", "fail")


def test_a_secret_under_another_name_is_not_taken_for_a_hidden_one():
    turns = [{"guess": "react", "result": "YYGYB"}]
    games = [{"secret": "crane", "turns": turns}, {"target": "maxim", "turns": turns}]
    assert "--columns secret=target" in verified(json.dumps(games)).error


def test_rows_are_found_after_any_number_of_nulls():
    assert verified(json.dumps({"a": RECORDS, "b": [None] * 5 + [WRONG]})).verdict == "fail"


def test_every_member_that_tells_a_win_must_agree_with_the_pegs():
    game = {"secret": "crane", "won": True, "turns": [{"guess": "react", "result": "YYGYB"}]}
    never_won = [record | {"status": 200, "won": False} for record in RECORDS]
    assert {verified(json.dumps(each)).verdict for each in (game, never_won)} == {"error"}


@pytest.mark.parametrize("names", [("correct", "present"), ("correct_idx", "in_word")])
def test_the_flags_of_tiles_mean_what_they_are_called(names):
    def log(exact, misplaced):
        lines = (line.split(",") for line in [*WORDS.split()[1:], "crane,react,YYGYB"])
        tiles = {mark: {exact: mark == "G", misplaced: mark != "B"} for mark in "GYB"}
        return json.dumps(
            [
                {"secret": s, "guess": g, "result": [tiles[m] for m in marks]}
                for s, g, marks in lines
            ]
        )

    assert verified(log(*names)).verdict == "pass"
    assert verified(log(*names[::-1])).verdict != "pass"
