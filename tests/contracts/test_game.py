"""The `game` contract catches and names wrong endings and scores."""

import pytest

import pegcheck
from support.plain_variants import MEMBERSHIP, SCORER, check, check_fault, fault_names, only_finding

QUICK = {"length": 3, "symbols": 4}
WON = "if guesses and guesses[-1] == secret:"
CERTAIN = "len(fitting(board, history[:turn])) == 1"
# Only a board of one code tells these apart.
TWINS = ["certainty-after-guess", "win-counted-as-miss"]
BANDS = "20 if turns <= 2 else 15 if turns <= 4 else 10"


@pytest.mark.slow
@pytest.mark.parametrize("fault", fault_names("game"))
def test_every_catalogued_fault_is_caught_named_and_shrunk(fault):
    validation = fault == "play-after-win"
    options = {"suite": "golden"}
    finding = only_finding(check_fault("game", fault, validation=validation, **options))
    assert finding.faults == (fault,)
    assert validation or finding.input["symbolCount"] <= 4
    assert validation or len(finding.input["guesses"]) <= 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "faults"),
    [
        (("history[:turn]", "history[: turn + 1]"), TWINS),
        (("range(turns - 1)", "range(turns)"), TWINS),
        ((BANDS, BANDS.replace("<=", "<")), ["bands-off-by-one"]),
        ((BANDS, "20 - 5 * (turns // 2)"), ["bands-off-by-one"]),
        ((BANDS, "[20, 20, 20, 15, 15, 10][turns - 1]"), ["bands-off-by-one"]),
        ((WON, "if 0 < len(guesses) < limit and guesses[-1] == secret:"), ["last-guess-win-lost"]),
        ((SCORER, MEMBERSHIP), ["guess-membership"]),
        (("cost - 1\n", "cost\n"), []),
        (("cost - 1\n", "max(3, cost - 1)\n"), []),
        ((CERTAIN, CERTAIN.replace("== 1", "<= 2")), []),
        ((CERTAIN, CERTAIN.replace("board,", "(*board[:2], True),")), ["repetition-ignored"]),
        ((CERTAIN, "history[turn][0] not in fitting(board, history[:turn])"), []),
        (("elif len(guesses) >= limit:", "elif len(guesses) > limit:"), []),
        (("elif len(guesses) >= limit:", "elif len(guesses) >= min(limit, 10):"), []),
        (("-limit if scoring", "-limit - 1 if scoring"), []),
        (('"playing", None', '"playing", 0'), []),
    ],
)
def test_faults_as_people_write_them(edit, faults):
    assert list(only_finding(check("game", edit, suite="boundary", **QUICK)).faults) == faults


def test_play_after_a_win_as_a_person_writes_it():
    edit = ('need(secret not in guesses[:-1], "guess-after-win")', "pass")
    finding = only_finding(check("game", edit, validation=True, suite="invalid", **QUICK))
    assert (finding.kind, finding.faults) == ("accepted-invalid", ("play-after-win",))


@pytest.mark.parametrize(
    "options",
    [
        {"suite": "golden"},
        {"suite": "boundary"},
        {"suite": "boundary", "length": 4, "symbols": 6},
        {"suite": "boundary", "length": 6, "symbols": 8},
    ],
    ids=str,
)
def test_cases_reach_every_skill_score(options):
    cases = pegcheck.cases(contract="game", validation=False, set="scoring=skill", **options)
    assert {case.output["score"] for case in cases} >= {15, 10, 6, 3, 1, 0}


def test_where_one_guess_cannot_pin_the_secret_down_cases_reach_the_other_scores():
    options = {"suite": "boundary", "length": 5, "symbols": 8, "repeats": "none"}
    cases = pegcheck.cases(contract="game", set="scoring=skill", **options)
    assert {case.output["score"] for case in cases} >= {15, 10, 6, 0}


def test_a_game_is_played_on_boards_beyond_the_small_ones():
    cases = pegcheck.cases(contract="game", suite="boundary")
    assert (5, 10) in {(case.input["codeLength"], case.input["symbolCount"]) for case in cases}
