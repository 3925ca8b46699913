"""The `candidates` contract catches and names wrong deductions."""

import pytest

import pegcheck
from support.plain_contracts import count_codes
from support.plain_variants import MEMBERSHIP, SCORER, check, check_fault, fault_names, only_finding

QUICK = {"length": "1..3", "symbols": "1..3"}
TEST = "if pegs(code, guess) == reply"


@pytest.mark.slow
@pytest.mark.parametrize("fault", fault_names("candidates"))
def test_every_catalogued_fault_is_caught_named_and_shrunk(fault):
    finding = only_finding(check_fault("candidates", fault, length="1..4", symbols="1..2"))
    assert finding.faults == (fault,)
    assert finding.input["symbolCount"] <= 2
    assert len(finding.input["history"]) == {"last-reply-only": 2, "repetition-ignored": 0}.get(
        fault, 1
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "faults"),
    [
        (("in fitting(board, history[:-1])", "in every_code(*board)"), ["last-reply-only"]),
        ((TEST, "if pegs(code, guess)[0] == reply[0]"), ["blacks-only"]),
        (
            ("return every_code(*board)", "return every_code(*board[:2], True)"),
            ["repetition-ignored"],
        ),
        ((SCORER, MEMBERSHIP), ["guess-membership"]),
        (((SCORER, MEMBERSHIP), (TEST, "if pegs(guess, code) == reply")), ["secret-membership"]),
        ((TEST, "if sum(pegs(code, guess)) == sum(reply)"), []),
        ((TEST, TEST + " and code != guess"), []),
        (("left[:10]", "left[-10:]"), []),
        (("left[:10]", "left[:11]"), []),
        (("return tuple(history)", "return tuple(history[:31])"), []),
        (("return tuple(history)", "return tuple(history[-16:])"), []),
        (("return tuple(history)", "return tuple(dict(history).items())"), []),
    ],
)
def test_faults_as_people_write_them(edit, faults):
    edits = [edit] if isinstance(edit[0], str) else edit
    assert list(only_finding(check("candidates", *edits, **QUICK)).faults) == faults


def test_codes_sorted_as_text_are_caught():
    edit = ("left[:10]", "sorted(left, key=str)[:10]")
    finding = only_finding(check("candidates", edit, length=1, symbols="9..12"))
    assert (finding.input["symbolCount"], finding.input["history"]) == (11, [])


def test_default_boards_pass_16_bits_and_stay_within_plain_python():
    cases = pegcheck.cases(contract="candidates", validation=False)
    assert max(case.output["candidateCount"] for case in cases) > 2**16
    shapes = {(case.input["codeLength"], case.input["symbolCount"]) for case in cases}
    assert max(count_codes(*shape, True) for shape in shapes) <= 100_000
    assert {length for length, _ in shapes} == set(range(1, 11))
    assert {symbols for _, symbols in shapes} == set(range(1, 101))


def test_both_repetition_rules_are_tried_or_a_note_says_not():
    cases = pegcheck.cases(contract="candidates", validation=False, length=6)
    assert {case.input["allowRepetition"] for case in cases} == {True, False}
    run = check("candidates", length=8, symbols="1..8", suite="random")
    assert any("boards without repetition" in phrase for phrase in run.unchecked)
