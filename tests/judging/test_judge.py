"""What the judge makes of each kind of reply."""

import json

import pytest

from pegcheck import Case
from pegcheck._config.config import parse_options
from pegcheck._core.observation import Broken, Rejected
from pegcheck._judging.judge import Judge

INPUT = {"secretCode": [1, 1, 2, 3], "guessedCode": [1, 2, 1, 1], "symbolCount": 6}
COUNTS = {"blackExactPegs": 1, "whiteMisplacedPegs": 2}
RIGHT = COUNTS | {"perPositionFeedback": [2, 1, 1, 0]}
VALID = Case("feedback", "test", INPUT)
INVALID = Case("feedback", "test", INPUT | {"symbolCount": 3}, valid=False)


def judged(reply, case=VALID, **options):
    """The kind, what is shown as the reply, the cause and the detail."""
    config = parse_options(options | {"contract": case.contract})
    if not isinstance(reply, bytes | Rejected | Broken):
        reply = json.dumps(reply).encode()
    verdict = Judge(config.convention, config.profile).reply(case, reply)
    assert verdict.case is case
    assert verdict.answered is (case.valid and verdict.kind in (None, "wrong-answer"))
    return verdict.kind, verdict.actual, verdict.cause, verdict.detail


@pytest.mark.parametrize(
    "reply",
    [
        RIGHT,
        dict(reversed(RIGHT.items())),
        b' {"blackExactPegs":1.0,"whiteMisplacedPegs":2e0,"perPositionFeedback":[2,1,10e-1,-0]}\r',
        *(RIGHT | {"error": absent} for absent in (None, False, "")),
    ],
)
def test_a_right_answer_passes_however_it_is_written(reply):
    assert judged(reply) == (None, RIGHT, "", "")


@pytest.mark.parametrize(
    "change",
    [
        {"blackExactPegs": 2},
        {"blackExactPegs": -1},
        {"whiteMisplacedPegs": 16_256},
        {"whiteMisplacedPegs": 2**64 + 2},
        *({"perPositionFeedback": marks} for marks in ([2, 1, 0, 1], [], [2, 1, 1, 3], [0] * 129)),
    ],
)
def test_a_wrong_or_impossible_value_is_a_wrong_answer(change):
    assert judged(RIGHT | change) == ("wrong-answer", RIGHT | change, "", "")


def test_an_impossible_word_is_a_wrong_answer_too():
    game = {"codeLength": 1, "symbolCount": 2, "allowRepetition": True, "secretCode": [0]}
    game |= {"guesses": [], "maxGuesses": 1, "scoring": "turns"}
    reply = {"status": "playing", "feedback": [], "score": None}
    assert judged(reply, Case("game", "test", game))[0] is None
    assert judged(reply | {"status": "drawn"}, Case("game", "test", game))[0] == "wrong-answer"


def test_a_contract_may_say_why_an_answer_is_wrong():
    board = {"codeLength": 2, "symbolCount": 3, "allowRepetition": False}
    kind, _, cause, detail = judged({"secretCode": [1, 1]}, Case("secret", "test", board))
    assert kind == "wrong-answer" and cause and "/secretCode/1" in detail


@pytest.mark.parametrize(
    ("reply", "cause", "problem"),
    [
        (RIGHT | {"blackExactPegs": True}, "not-an-integer", "/blackExactPegs is true, but"),
        (RIGHT | {"blackExactPegs": "1"}, "not-an-integer", '/blackExactPegs is "1", but'),
        (RIGHT | {"blackExactPegs": 1.5}, "not-an-integer", "/blackExactPegs is 1.5, but"),
        (RIGHT | {"perPositionFeedback": [2, True, 1, 0]}, "not-an-integer", "/perPosition"),
        (RIGHT | {"perPositionFeedback": "2110"}, "not-an-array", "/perPositionFeedback is"),
        (RIGHT | {"debug": 1}, "extra-field", "/debug is 1, but"),
        (COUNTS, "missing-field:perPositionFeedback", "/perPositionFeedback is missing"),
        *((value, "not-an-object", "the document is") for value in ([1, 2], "error", None, 1)),
    ],
)
def test_a_reply_of_the_wrong_shape_is_a_bad_reply(reply, cause, problem):
    *found, detail = judged(reply)
    assert found == ["bad-reply", reply, cause]
    assert detail.startswith(f"in the reply, {problem}")


@pytest.mark.parametrize("case", [VALID, INVALID])
@pytest.mark.parametrize(
    ("reply", "shown"),
    [(b"NaN", "NaN"), (b"caf\xc3\xa9 \xff", "café \\xff"), (b"x" * 9000, "x" * 8192)],
    ids=["NaN", "not UTF-8", "long"],
)
def test_what_is_not_json_is_a_bad_reply_and_never_a_rejection(reply, shown, case):
    *found, detail = judged(reply, case)
    assert found == ["bad-reply", shown, "not-json"]
    assert detail.startswith("the reply cannot be read: ")


@pytest.mark.parametrize("error", ["bad", True, 0, 1, {}, [], {"code": "x"}, " "])
@pytest.mark.parametrize("beside", [{}, RIGHT])
def test_an_error_member_rejects(error, beside):
    reply = beside | {"error": error}
    assert judged(reply, INVALID) == (None, reply, "", "")
    assert judged(reply) == ("rejected-valid", reply, "", "")


def test_a_status_rejects():
    assert judged(Rejected("status 422"), INVALID) == (None, {"error": "status 422"}, "", "")
    assert judged(Rejected("status 422"))[0] == "rejected-valid"


@pytest.mark.parametrize("reply", [RIGHT, {}, {"ok": False}, {"error": None}, {"error": ""}])
def test_any_other_object_accepts_an_invalid_input(reply):
    shown = {name: value for name, value in reply.items() if name != "error"}
    assert judged(reply, INVALID) == ("accepted-invalid", shown, "symbol-out-of-range", "")


@pytest.mark.parametrize("reply", [None, False, "error", ["error"]])
def test_what_is_no_object_does_not_reject(reply):
    assert judged(reply, INVALID)[:3] == ("bad-reply", reply, "not-an-object")


@pytest.mark.parametrize(("reason", "kind"), [("died", "crash"), ("hung", "timeout")])
def test_a_crash_or_silence_is_never_a_rejection(reason, kind):
    assert judged(Broken(reason, "why")) == (kind, None, "", "why")
    assert judged(Broken(reason, "why"), INVALID) == (kind, None, "invalid-input", "why")
    too_long = judged(Broken("too-long", "why", b"half"), INVALID)
    assert too_long == ("bad-reply", "half", "too-long", "why")


def test_counts_only_ignores_the_marks_and_nothing_else():
    for marks in ({}, {"perPositionFeedback": [0]}, {"perPositionFeedback": "?"}):
        assert judged(COUNTS | marks, counts_only=True) == (None, COUNTS, "", "")
    assert judged(RIGHT | {"whiteMisplacedPegs": 3}, counts_only=True)[0] == "wrong-answer"
    assert judged(RIGHT | {"debug": 1}, counts_only=True)[2] == "extra-field"
    assert judged({"blackExactPegs": 1}, counts_only=True)[2] == "missing-field:whiteMisplacedPegs"
    assert judged([1, 2], counts_only=True)[2] == "not-an-object"


def test_a_wrapped_reply_is_judged_once_unwrapped():
    assert judged({"output": RIGHT}, response="output") == (None, RIGHT, "", "")
    refusal = {"ok": False, "error": "bad"}
    assert judged(refusal, INVALID, response="output") == (None, refusal, "", "")
    assert judged(refusal, response="output")[0] == "rejected-valid"
    assert judged({"output": refusal}, INVALID, response="output") == (None, refusal, "", "")
    assert judged({"ok": False}, INVALID, response="output")[0] == "bad-reply"


def test_a_reply_that_a_convention_cannot_read_is_shown_as_it_came():
    assert judged("GYY.", result="marks:G,Y,.") == (None, RIGHT, "", "")
    assert judged("GY?.", result="marks:G,Y,.")[:3] == ("bad-reply", "GY?.", "unreadable")
    assert judged([1], response="abs(@)")[:3] == ("bad-reply", [1], "unreadable")


@pytest.mark.parametrize(
    ("reason", "kind", "cause"),
    [
        ("extra-lines", "bad-reply", "extra-lines"),
        ("batch", "order-dependent", "batch"),
        ("answers-once", "order-dependent", "batch"),
    ],
)
def test_a_broken_exchange_has_a_cause_of_its_own(reason, kind, cause):
    assert judged(Broken(reason, "why")) == (kind, None, cause, "why")


def test_a_reply_that_was_right_before_is_judged_anew_for_each_case():
    config = parse_options({})
    judge, reply = Judge(config.convention, config.profile), json.dumps(RIGHT).encode()
    other = Case("feedback", "test", INPUT | {"guessedCode": INPUT["secretCode"]})
    kinds = [judge.reply(case, reply).kind for case in (INVALID, VALID, other, INVALID, VALID)]
    assert kinds == ["accepted-invalid", None, "wrong-answer", "accepted-invalid", None]


@pytest.mark.parametrize(
    ("reply", "kind"),
    [(RIGHT, None), (COUNTS, "bad-reply"), ({"error": "no"}, "rejected-valid")],
)
def test_a_reply_that_comes_again_is_judged_alike(reply, kind):
    config = parse_options({})
    judge, line = Judge(config.convention, config.profile), json.dumps(reply).encode()
    assert [judge.reply(VALID, line).kind for _ in range(2)] == [kind, kind]
