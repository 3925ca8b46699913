"""The `solver` referee passes any right tie-break, and catches and names wrong play."""

import json
from collections import Counter

import pytest

import pegcheck
from pegcheck._contracts.solver.results import PUBLISHED, distinct_replies, information_floor
from pegcheck._reports import render, terminal
from pegcheck_oracle import answer
from pegcheck_oracle._board import Board
from support import plain_contracts as plain
from support.plain_variants import MEMBERSHIP, SCORER, check, check_fault, fault_names, only_finding
from support.published import STRATEGIES
from support.reports import stuck_solver

QUICK = {"length": 3, "symbols": 4}
GUESSES = "left + every_code(*board)"
CHOICE = 'guesses[len(guesses) // 2] if document["strategy"] == "any" else guesses[0]'
LAST_TIE = ("else guesses[0]", "else guesses[-1]")


def names(run):
    assert run.verdict == "fail"
    return {finding.faults for finding in run.findings}


@pytest.mark.slow
def test_another_tie_break_fails_only_under_knuth_ties():
    assert check("solver", LAST_TIE, **QUICK).verdict == "pass"
    assert check("solver", knuth_ties=True, **QUICK).verdict == "pass"
    finding = only_finding(check("solver", LAST_TIE, knuth_ties=True, **QUICK))
    assert (finding.cause, finding.faults) == ("tie-break", ())


@pytest.mark.parametrize("fault", fault_names("solver"))
@pytest.mark.slow
def test_every_catalogued_fault_is_caught_and_named(fault):
    run = check_fault("solver", fault, **QUICK)
    assert names(run) == {(fault,)}
    assert any("Shrinking has no meaning" in note for note in run.notes)


@pytest.mark.parametrize(
    ("edits", "faults"),
    [
        ([(GUESSES, "left")], ("candidates-only",)),
        ([(GUESSES, "left"), LAST_TIE], ("candidates-only",)),
        (
            [(CHOICE, '(document["history"] or [{"guessedCode": guesses[0]}])[-1]["guessedCode"]')],
            ("guess-repeated",),
        ),
        ([(GUESSES, "every_code(*board)"), (" or len(left) == 1", "")], ("last-candidate-missed",)),
        (
            [
                (
                    "left = fitting(board, history)",
                    "board = (*board[:2], True)\n    left = fitting(board, history)",
                )
            ],
            ("repetition-ignored",),
        ),
        ([(GUESSES, "left + every_code(*board[:2], True)"), LAST_TIE], ("guesses-repeat-symbols",)),
        ([(CHOICE, 'range(document["codeLength"])')], ()),
    ],
)
@pytest.mark.slow
def test_faults_as_people_write_them(edits, faults):
    assert names(check("solver", *edits, **QUICK)) == {faults}


@pytest.mark.parametrize(
    ("edit", "strategy"),
    [
        (("RATINGS[strategy](", "max("), "most-parts"),
        (("math.log2(n)", "n"), "entropy"),
        (("best = min(", "best = max("), "worst-case"),
    ],
)
def test_a_wrong_rating_is_caught_and_gets_no_name(edit, strategy):
    assert names(check("solver", edit, set=f"strategy={strategy}", **QUICK)) == {()}


@pytest.mark.slow
def test_a_solver_with_a_faulty_scorer_is_caught():
    assert names(check("solver", (SCORER, MEMBERSHIP), **QUICK)) == {()}


def test_a_wrong_move_is_shown_with_its_history_its_value_and_a_better_guess():
    finding = only_finding(
        check_fault("solver", "candidates-only", set="strategy=worst-case", **QUICK)
    )
    board = plain.read_board(finding.input)
    left = plain.fitting(board, plain.read_history(finding.input, board))
    made, better = finding.actual["guessedCode"], finding.expected["guessedCode"]
    own, least = (max(Counter(plain.pegs(c, g) for c in left).values()) for g in (made, better))
    assert own > least
    assert finding.detail == (
        f"among {len(left)} candidates, its largest part is {own};"
        f" the better guess {better} has {least}"
    )


@pytest.mark.parametrize("guess", [[0, 1], [0, 1, 2, 3], [0, 1, 5], [-1, 0, 1], [0, 1, 2**70], []])
def test_a_guess_that_is_no_code_fails_even_under_any(guess):
    run = pegcheck.check(
        lambda _: {"guessedCode": guess},
        contract="solver",
        validation=False,
        set="strategy=any",
        **QUICK,
    )
    finding = only_finding(run)
    assert (finding.cause, finding.faults) == ("illegal-guess", ())


def test_under_any_only_winning_in_time_counts():
    options = {"set": "strategy=any", "suite": "games", **QUICK}
    worst = max(games.worst for games in check("solver", **options).games)
    assert check("solver", max_guesses=worst, **options).verdict == "pass"
    for limit in (1, worst - 1):
        finding = only_finding(check("solver", max_guesses=limit, **options))
        assert (finding.cause, finding.faults) == ("not-won", ())
    assert names(check_fault("solver", "guess-repeated", **options)) == {("guess-repeated",)}
    assert (
        "repetition-ignored"
        in only_finding(check_fault("solver", "repetition-ignored", **options)).faults
    )


def test_named_strategies_may_take_more_than_ten_guesses():
    run = check("solver", length=1, symbols=40, repeats="none", set="strategy=simple")
    (games,) = run.games
    assert (run.verdict, games.worst, games.lost) == (
        "pass",
        33,
        0,
    )  # No history is longer than 32.
    assert any("no history is longer" in note for note in run.notes)


@pytest.mark.slow
def test_each_position_is_asked_once():
    asked = Counter()

    def target(document):
        asked[json.dumps(document)] += 1
        return answer("solver", document)

    run = pegcheck.check(target, contract="solver", validation=False, length="1..3")
    assert run.verdict == "pass"
    assert set(asked.values()) == {1}
    assert len(asked) >= run.totals.cases > 800


@pytest.mark.slow
def test_the_reports_give_the_published_figures_on_the_classic_board():
    options = {"contract": "solver", "length": 4, "symbols": 6, "suite": "games"}
    options["set"] = {"allowRepetition": True, "strategy": "worst-case"}
    run = pegcheck.check(lambda document: answer("solver", document), **options)
    assert run.verdict == "pass"
    (row,) = (line for line in terminal.render([run]).splitlines() if "1296/1296" in line)
    assert row.split()[3:6] == ["5801", "5", "4.476"]
    assert "5801, worst 5" in row
    (games,) = json.loads(render("json", [run]))["runs"][0]["games"]
    assert games["distribution"] == STRATEGIES["worst-case"][3]
    for strategy, (_, total, worst, _) in STRATEGIES.items():
        assert PUBLISHED[strategy] == f"{total}, worst {worst}"


@pytest.mark.slow
def test_a_large_board_is_played_with_40_seeded_secrets():
    options = {"contract": "solver", "length": 5, "symbols": 8, "repeats": "none"}
    options |= {"set": "strategy=simple", "suite": "games"}
    first, again, other = (
        pegcheck.check(lambda document: answer("solver", document), seed=seed, **options).games
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert sum(first[0].distribution) == 40


def test_the_information_floor_is_the_published_one():
    # glorifiedcalculator.com/code-cracking.html
    boards = [Board(6, 6, True), Board(6, 6, False)]
    assert [distinct_replies(board) for board in boards] == [27, 6]
    assert [round(information_floor(board), 1) for board in boards] == [3.3, 3.7]


def test_the_last_turn_of_the_longest_history_matters():
    def forgetful(document):
        return answer("solver", document | {"history": document["history"][:31]})

    options = {"contract": "solver", "suite": "boundary", "set": {"strategy": "simple"}}
    assert pegcheck.check(forgetful, **options).verdict == "fail"


@pytest.mark.slow
def test_a_board_of_our_choice_is_one_that_can_be_won():
    options = {"contract": "solver", "symbols": 12, "set": {"strategy": "any"}, "suite": "games"}
    run = pegcheck.check(lambda document: answer("solver", document), **options)
    assert run.verdict == "pass"
    assert max(games.worst for games in run.games) == 12  # One peg: a guess for each symbol.
    assert any("most boards of over 1,296 codes" in phrase for phrase in run.unchecked)
    stuck = pegcheck.check(lambda document: {"guessedCode": [0]}, **options | {"symbols": 100})
    assert stuck.verdict == "fail"


def test_known_failures_at_positions_that_are_no_longer_reached_are_out_of_date():
    def stubborn(document):
        return {"guessedCode": [0, 0]}

    options = {"contract": "solver", "length": 2, "symbols": 3, "suite": "games"}
    options |= {"set": {"strategy": "any", "allowRepetition": True}, "baseline": "known.json"}
    known = pegcheck.check(stubborn, update_baseline=True, **options).totals.known
    run = pegcheck.check(lambda document: answer("solver", document), **options)
    assert (run.verdict, len(run.fixed)) == ("fail", known)


def test_lost_games_are_counted_and_one_is_shown():
    run = stuck_solver()
    (games,) = run.games
    assert (games.played, games.lost, games.distribution) == (1296, 1295, (1,))
    lines = [" ".join(line.split()) for line in terminal.render([run]).splitlines()]
    assert "4x6 simple 1/1296 - - - 2.7 7471, worst 9 ▁ 1,295 lost" in lines
    assert "4x6 simple 1295/1296 1111 0000 0000 the last guess can tell nothing new" in lines
