"""The `secret` audit passes fair generators, and says in plain words what is wrong with others."""

import random
import re
import shlex
from fractions import Fraction
from functools import cache
from itertools import cycle
from math import comb, exp

import numpy as np
import pytest

import pegcheck
from pegcheck._contracts.secret import advice, audit, statistics
from pegcheck._contracts.shared.boards import EIGHTEEN
from pegcheck._reports import render, terminal
from pegcheck_oracle._board import Board
from pegcheck_oracle._kernel import codes_at
from support import SERVE, served
from support.in_process import run_of
from support.plain_variants import check, check_fault, command, only_finding

QUICK = {"length": 4, "symbols": 6, "draws": 4000, "suite": "draws"}
SYMBOL, SAMPLE = "random.randrange(symbols)", "random.sample(range(symbols), length)"
DRAWS = 40_000


@cache
def fair(board):
    return codes_at(board, np.random.default_rng([0, *board]).integers(board.size, size=DRAWS))


def outliers(samples):
    return {check: str(outlier) for _, check, outlier in audit.judge(samples) if outlier}


@pytest.mark.parametrize(
    ("trials", "chance"), [(60, Fraction(1, 6)), (40, Fraction(1, 2)), (50, Fraction(1, 100))]
)
def test_the_tail_bound_is_above_the_exact_tail_and_near_it(trials, chance):
    terms = [comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1)]
    for count in range(trials + 1):
        exact = sum(terms[: count + 1] if count < trials * chance else terms[count:])
        bound = exp(statistics.log_tail(count, trials, float(chance)))
        assert bound >= exact * (1 - 1e-9)
        assert exact > 1e-4 or bound < exact * 1.1


def test_the_budgets_come_to_less_than_one_in_a_million():
    assert audit.BOARD_BUDGET + audit.POOL_BUDGET + 3 * 2**-64 < 1e-6


@pytest.mark.slow
def test_fair_draws_pass_on_the_eighteen_settings_and_on_odd_boards():
    odd = [Board(1, 1, True), Board(10, 1, True), Board(2, 2, False), Board(1, 100, False)]
    assert outliers({board: fair(board) for board in (*EIGHTEEN, *odd, Board(8, 8, True))}) == {}


@pytest.mark.parametrize("symbols", [6, 10])
@pytest.mark.slow
def test_a_byte_modulo_the_symbol_count_is_caught_at_the_default_draws(symbols):
    dice = np.random.default_rng(0)
    samples = {board: fair(board) for board in EIGHTEEN if board.symbols == symbols}
    for board in [board for board in samples if board.repetition]:
        samples[board] = dice.integers(256, size=(board.length, DRAWS)) % symbols
    ((check, words),) = outliers(samples).items()
    assert check in ("uniform-overall", "uniform-symbols")
    assert re.search(r"comes [\d,]+ times, \d\.\d% too (often|rarely)", words)


def test_so_it_is_on_one_board():
    board = Board(4, 6, True)
    count = audit.draws_for([board], DRAWS)[board]
    assert outliers({board: np.random.default_rng(0).integers(256, size=(4, count)) % 6})


def test_the_whole_run_and_one_with_fewer_draws_get_no_more_than_they_ask_for():
    assert set(audit.draws_for(EIGHTEEN, DRAWS).values()) == {DRAWS}
    assert set(audit.draws_for(EIGHTEEN[:1], 2000).values()) == {2000}


@pytest.mark.slow
def test_the_catalogue_plays_a_byte_modulo_the_symbol_count():
    # At 100 symbols the bias is gross: 0..55 have three bytes each, the rest two.
    finding = only_finding(
        check_fault("secret", "modulo-bias", **QUICK | {"length": 3, "symbols": 100})
    )
    assert finding.cause.startswith("uniform")
    assert finding.advice.nearest == "modulo-bias"


@pytest.mark.parametrize(("board", "lag"), [(Board(4, 6, True), 2), (Board(6, 10, True), 500)])
def test_draws_that_come_again_later_are_caught(board, lag):
    blocks = fair(board)[:, : DRAWS // 2].reshape(board.length, -1, lag)
    assert outliers({board: np.repeat(blocks, 2, axis=1).reshape(board.length, -1)})


@pytest.mark.slow
def test_one_code_that_never_comes_is_caught_at_the_default_draws():
    ranks = np.random.default_rng(0).integers(1295, size=DRAWS)
    samples = {board: fair(board) for board in EIGHTEEN} | {
        EIGHTEEN[0]: codes_at(EIGHTEEN[0], ranks)
    }
    assert outliers(samples) == {
        "uniform-codes": "the code [5, 5, 5, 5] never comes; a fair generator gives about 31"
    }


def test_a_generator_with_too_few_states_is_caught_on_a_large_board():
    board, dice = Board(6, 10, True), np.random.default_rng(0)
    reachable = dice.integers(board.size, size=2**19)
    assert list(outliers({board: codes_at(board, dice.choice(reachable, DRAWS))})) == [
        "uniform-codes"
    ]


@pytest.mark.parametrize(
    ("fault", "cause", "words"),
    [
        ("rounding-bias", "uniform-symbols", r"symbol \d comes [\d,]+ times, \d\d\.\d% too"),
        ("biased-shuffle", "uniform-positions|independent-positions|uniform-symbols", "too"),
        (
            "dependent-positions",
            "independent-positions",
            "the same symbol at positions .* too rarely",
        ),
    ],
)
@pytest.mark.slow
def test_catalogued_faults_are_told_in_plain_words(fault, cause, words):
    options = QUICK | ({"draws": 20_000, "repeats": "none"} if fault == "biased-shuffle" else {})
    finding = only_finding(check_fault("secret", fault, **options))
    assert re.fullmatch(cause, finding.cause)
    assert re.search(words, finding.detail)
    assert finding.advice.nearest == ("" if fault == "biased-shuffle" else fault)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "cause", "words"),
    [
        ((SYMBOL, "random.randrange(symbols - 1)"), "uniform-symbols", "symbol 5 never comes"),
        ((SYMBOL, "random.randint(0, symbols)"), "illegal-code", "is 6, but it must be below"),
        ((SAMPLE, "random.choices(range(symbols), k=length)"), "illegal-code", "it came before"),
        ((SAMPLE, f"sorted({SAMPLE})"), "uniform-positions", "never comes"),
        ((SYMBOL, "random.randrange(0 if _ else 1, symbols)"), "uniform-symbols", "symbol 0 comes"),
        (
            ("if repeats:\n        code", "if False:\n        code"),
            "independent-positions",
            "never comes",
        ),
        (
            (SAMPLE, "sorted(range(symbols), key=lambda _: random.random() < 0.5)[:length]"),
            "uniform-symbols",
            "too",
        ),
    ],
)
def test_faults_as_people_write_them(edit, cause, words):
    finding = only_finding(check("secret", edit, **QUICK | {"draws": 2000}))
    assert finding.cause == cause
    assert words in finding.detail
    assert finding.advice.cause
    assert finding.advice.fix


def test_a_secret_that_depends_on_the_last_is_caught():
    dice, code = random.Random(0), [0] * 4

    def shifting(document):
        code[:] = [*code[1:], dice.randrange(6)]
        return {"secretCode": code}

    run = pegcheck.check(
        shifting, contract="secret", validation=False, set="allowRepetition=true", **QUICK
    )
    assert only_finding(run).cause == "independent-draws"


@pytest.mark.parametrize("served_fault", [True, False])
@pytest.mark.slow
def test_a_fixed_seed_is_caught_by_restarting(served_fault):
    seeded = command(
        "secret", ("    implementation =", "    random.seed(42)\n    implementation =")
    )
    target = [*SERVE, "--fault", "fixed-seed"] if served_fault else seeded
    finding = only_finding(pegcheck.check(target, contract="secret", **QUICK | {"draws": 100}))
    assert finding.cause == "new-after-restart"
    assert "the same first 64 secrets" in finding.detail


@pytest.mark.slow
def test_what_could_not_be_checked_is_said():
    with served("--contract", "secret") as url:
        run = pegcheck.check(url, contract="secret", **QUICK | {"draws": 100})
    assert run.verdict == "pass"
    assert "that a restart gives new secrets" in " ".join(run.unchecked)
    assert "a slight bias or a code that never comes may pass" in " ".join(run.notes)


def test_the_largest_deviation_is_reported():
    codes = cycle([[0]] * 55 + [[1]] * 45)
    options = {"length": 1, "symbols": 2, "repeats": "none", "draws": 100, "suite": "draws"}
    run = pegcheck.check(lambda _: {"secretCode": next(codes)}, contract="secret", **options)
    assert [row[:3] for row in run.tables[0].rows] == [("1x2 no repeats", "100", "10.0%")]


def test_a_limit_that_is_one_board_short_is_caught():
    run = check("secret", ("<= 16_777_216", "< 16_777_216"), suite="boundary")
    assert only_finding(run).kind == "rejected-valid"


@pytest.mark.parametrize(
    ("counts", "fault"),
    [
        ([43_020, 42_950, 43_100, 42_930, 42_040, 41_960], "modulo-bias"),  # 256 = 4 * 43 + 2 * 42
        ([1010, 1990, 2020, 1980, 2000, 1000], "rounding-bias"),
        ([2000, 2000, 2000, 2000, 2000, 0], ""),
    ],
)
def test_the_nearest_fault_is_the_one_whose_counts_have_that_shape(counts, fault):
    assert advice.nearest_fault(np.array(counts)) == fault


@pytest.mark.parametrize("symbols", [2, 6, 10])
def test_the_bias_that_a_run_admits_it_may_miss_is_where_it_begins_to_see_one(symbols):
    rng, board = np.random.default_rng(0), Board(4, symbols, True)
    share = audit.slightest_bias({board: np.zeros((4, 10_000))})

    def is_caught(bias):
        first = (1 + bias) / symbols
        chances = [first, *[(1 - first) / (symbols - 1)] * (symbols - 1)]
        draws = rng.choice(symbols, (4, 10_000), p=chances)
        return any(outlier for *_, outlier in audit.judge({board: draws}))

    assert [is_caught(bias) for bias in (share, -share, share / 3)] == [True, True, False]


def test_the_report_names_the_unfair_boards_and_draws_their_bias():
    rng = random.Random(0)

    def without_fives(document):
        symbols = range(5 if document["symbolCount"] == 6 else 8)
        return {"secretCode": rng.choices(symbols, k=4)}

    options = QUICK | {"symbols": "6..8", "draws": 600, "set": "allowRepetition=true"}
    run = pegcheck.check(without_fives, contract="secret", **options)
    unfair, other = run.fairness
    assert (unfair.symbol_count, unfair.failed_check) == (6, "uniform-symbols")
    assert (other.symbol_count, other.failed_check) == (8, "")
    assert (sum(unfair.bias.counts), unfair.bias.counts[5]) == (2400, 0)
    text = " ".join(terminal.render([run]).split())
    assert "symbol 5 0 -100.0% --------------------" in text
    assert "only: unfair on 1 of 2 boards" in text
    assert "passed" not in text
    assert "| FAIL | draws | unfair on 1 of 2 boards |" in render("markdown", [run])
    assert f"{run.totals.passed:,} passed" not in render("markdown", [run, run])
    assert "That is no score" in text


@pytest.mark.parametrize(
    ("weights", "check_name"),
    [([1, 2, 2, 2, 2, 2], "uniform-symbols"), ([105, 105, 105, 95, 95, 95], "uniform-overall")],
)
def test_the_sentence_on_a_bias_gives_the_counts_of_its_chart(weights, check_name):
    rng = random.Random(0)

    def draw(document):
        return {"secretCode": rng.choices(range(6), weights, k=document["codeLength"])}

    options = QUICK | {"length": "4..6", "draws": 2000, "set": "allowRepetition=true"}
    run = pegcheck.check(draw, contract="secret", **options)
    assert only_finding(run).cause == check_name
    text = " ".join(terminal.render([run]).replace(",", "").split())
    chart = {int(s): int(n) for s, n in re.findall(r"symbol (\d) (\d+) [+-]", text)}
    said = re.search(r"symbol (?:of )?(\d)( or more)? comes (\d+) times .* about (\d+)", text)
    symbols = range(int(said[1]), 6) if said[2] else [int(said[1])]
    fair_count = int(re.search(r"\(fair: (\d+)\)", text)[1])
    assert int(said[3]) == sum(chart[symbol] for symbol in symbols)
    assert int(said[4]) == fair_count * len(symbols)
    assert round(sum(chart.values()) / 6) == fair_count


@pytest.mark.slow
def test_the_command_of_a_finding_shows_the_bias_again():
    target = command("secret", (SYMBOL, "random.randrange(symbols - 1)"))
    run = pegcheck.check(target, contract="secret", **QUICK | {"draws": 200, "symbols": "6..8"})
    program, _, *words = shlex.split(only_finding(run).recheck)
    again = run_of(*words)
    assert (program, len(run.fairness), len(again["fairness"])) == ("pegcheck", 4, 1)
    assert "symbol 5 never comes" in again["findings"][0]["detail"]
