"""A finding has its smallest input, the right name or none, and a command that reproduces it."""

import json
import subprocess
from functools import cache

import pytest

import pegcheck
from support import CLASSIC, SERVE, served
from support.in_process import cli, run_of
from support.plain_variants import check_fault, only_finding
from support.targets import SMALL, membership_if, program, scorer, server, the_finding, wrong_if

# The length at which each fault first shows, from its definition.
SHORTEST = {
    "guess-membership": 2,
    "secret-membership": 2,
    "all-pairs": 2,
    "leftovers-not-consumed": 3,
    "single-pass-double-count": 2,
    "exact-overwritten": 2,
    "exact-guess-reused": 2,
    "running-count": 2,
    "misplaced-steals-exact": 2,
    "first-occurrence": 2,
    "set-based": 3,
    "leading-zeros-dropped": 2,
    "right-to-left": 3,
    "sorted-positions": 2,
    "positions-by-secret": 2,
    "white-includes-black": 1,
    "pegs-swapped": 1,
    "zero-is-falsy": 2,
    "one-misplaced-per-symbol": 4,
    "every-copy-counted": 2,
    "other-position": 2,
    "index-shift": 3,
    "exact-cancels-misplaced": 3,
    "every-secret-copy-counted": 2,
}


@cache
def listed_faults():
    return cli("faults").stdout


def test_faults_lists_the_catalogue():
    names = [line.split()[0] for line in listed_faults().splitlines() if line[0] != " "]
    assert sorted(names) == sorted(SHORTEST)


@pytest.mark.slow
@pytest.mark.parametrize("fault", SHORTEST)
def test_every_fault_is_named_and_shrunk(fault):
    counts_only = f"{fault} (counts only)" in listed_faults()
    run = check_fault("feedback", fault, suite="random", length="1..12", counts_only=counts_only)
    finding = only_finding(run)
    assert (finding.kind, finding.faults) == ("wrong-answer", (fault,))
    assert len(finding.input["secretCode"]) == SHORTEST[fault]


@pytest.mark.slow
def test_all_faults_that_fit_are_listed():
    flags = ["--suite", "patterns", "--length", 2, "--counts-only"]
    faults = the_finding(run_of(*flags, "--", *SERVE, "--fault", "exact-guess-reused"))["faults"]
    assert faults == ["secret-membership", "exact-guess-reused", "every-copy-counted"]


@pytest.mark.slow
def test_a_fault_that_misses_one_answer_is_not_named():
    target = membership_if("len(secret) < 100")
    assert the_finding(run_of("--suite", "boundary", "--", *target))["faults"] == []


MASK = """
    used, marks = 0, [2 * (s == g) for s, g in zip(secret, guess)]
    for i, mark in enumerate(marks):
        used |= (mark > 0) << i % 64
    for i, g in enumerate(guess):
        free = (j for j, s in enumerate(secret) if s == g and not used >> j % 64 & 1)
        if not marks[i] and (j := next(free, None)) is not None:
            used, marks[i] = used | 1 << j % 64, 1
    if valid:
        reply.update(whiteMisplacedPegs=marks.count(1), perPositionFeedback=marks)
"""


@pytest.mark.slow
def test_a_mask_of_64_bits_ends_at_length_65():
    finding = the_finding(
        run_of("--suite", "boundary", "--", *scorer(MASK, before="time.sleep(0.5)"))
    )
    assert len(finding["input"]["secretCode"]) == 65
    assert (finding["faults"], finding["shared"]) == ([], ["only at length 65 and above"])


@pytest.mark.slow
def test_a_table_of_99_symbols_ends_at_length_2():
    target = scorer("""
        if valid:
            marks = [0 if (m, g) == (1, 99) else m for m, g in zip(score(secret, guess), guess)]
            reply.update(whiteMisplacedPegs=marks.count(1), perPositionFeedback=marks)
    """)
    finding = the_finding(run_of("--", *target))
    assert finding["input"] == {"secretCode": [0, 99], "guessedCode": [99, 0], "symbolCount": 100}
    assert (finding["faults"], finding["shared"]) == ([], ["only with symbol 99"])


@pytest.mark.slow
def test_what_failures_share_is_said():
    target = wrong_if("len(set(guess)) < len(guess)")
    finding = the_finding(run_of("--suite", "random", "--", *target))
    assert finding["shared"] == ["only when the guess repeats a symbol"]


@pytest.mark.slow
def test_a_crash_is_shrunk_and_stays_a_crash():
    target = scorer("if len(secret) > 40: os._exit(1)\nif len(secret) == 2: reply = {'error': 1}")
    run = run_of("--suite", "golden", "--", *target)
    lengths = {f["kind"]: len(f["input"]["secretCode"]) for f in run["findings"]}
    assert lengths == {"crash": 41, "rejected-valid": 2}


@pytest.mark.slow
def test_shrinking_stays_inside_the_profile():
    checks = "assert not valid or (len(secret), case['symbolCount'], len(set(secret))) == (4, 6, 4)"
    target = scorer(f"{checks}\nreply['whiteMisplacedPegs'] = 0")
    run = run_of(*CLASSIC, "--repeats", "guess", "--no-validation", "--", *target)
    assert the_finding(run)["input"]["secretCode"] == [0, 1, 2, 3]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["one-shot", "http"])
def test_shrinking_works_through_other_adapters(way):
    flags = ["--only", "golden/example"]
    if way == "http":
        with served("--fault", "guess-membership") as url:
            run = run_of(*flags, "--url", url)
    else:
        run = run_of(*flags, "--one-shot", "--", *wrong_if("len(secret) > 1"))
    assert len(the_finding(run)["input"]["secretCode"]) == 2


@pytest.mark.slow
def test_accepted_inputs_are_grouped_by_the_rule_broken():
    target = program("""
        for line in sys.stdin.buffer:
            case = json.loads(line)
            if isinstance(case, dict):
                case = {name: case[name] for name in FIELDS & set(case)}
                if case.get("symbolCount") is True:
                    case["symbolCount"] = 1
            print(json.dumps(answer(json.dumps(case).encode())))
    """)
    run = run_of("--suite", "invalid", "--", *target)
    assert {(f["kind"], f["cause"]) for f in run["findings"]} == {
        ("accepted-invalid", "extra-field"),
        ("accepted-invalid", "not-an-integer"),
    }


def shell(command):
    return subprocess.check_output(command, shell=True, text=True).splitlines()


@pytest.mark.slow
def test_leaked_state_is_order_dependent_with_its_shortest_sequence():
    target = scorer(
        """
        if valid and dirty and secret == guess: reply["whiteMisplacedPegs"] = 1
        dirty = dirty or secret == [0, 1]
        """,
        before="dirty = False",
    )
    finding = the_finding(run_of(*SMALL, "--", *target))
    assert (finding["kind"], finding["faults"]) == ("order-dependent", [])
    assert [earlier["secretCode"] for earlier in finding["sequence"]] == [[0, 1]]
    assert json.loads(shell(finding["reproduce"])[-1]) == finding["actual"]


@pytest.mark.slow
def test_leaked_state_does_not_hide_another_bug():
    target = wrong_if(
        "len(secret) > 64 or (len(secret) == 2 and next(calls))",
        before="calls = iter(range(10**9))",
    )
    run = run_of("--suite", "boundary", "--", *target)
    lengths = {f["kind"]: len(f["input"]["secretCode"]) for f in run["findings"]}
    assert lengths == {"wrong-answer": 65, "order-dependent": 2}


@pytest.mark.slow
def test_the_command_is_quoted_for_the_shell():
    target = wrong_if("True", name="it's $(a) `b`; c.py")
    finding = the_finding(run_of(*SMALL, "--", *target))
    assert [json.loads(line) for line in shell(finding["reproduce"])] == [finding["actual"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("each", "flags"),
    [
        ("reply.pop('perPositionFeedback', 0)", ["--counts-only"]),
        ("if not valid: reply = {'blackExactPegs': 0}", ["--no-validation"]),
    ],
)
@pytest.mark.usefixtures("unshrunk")
def test_the_flag_that_is_hinted_makes_the_run_pass(each, flags):
    suites = [*CLASSIC, "--suite", "golden", "--suite", "invalid"]
    run = run_of(*suites, "--", *scorer(each))
    assert run["verdict"] == "fail"
    assert any(" ".join(flags) in hint.replace("'", "") for hint in run["hints"])
    assert run_of(*suites, *flags, "--", *scorer(each))["verdict"] == "pass"


@pytest.mark.slow
def test_faults_that_fit_the_selected_cases_are_told_apart_by_others():
    flags = [*CLASSIC, "--counts-only", "--only", "golden/reported-four-of-a-kind"]
    finding = the_finding(run_of(*flags, "--", *membership_if(True)))
    assert (finding["faults"], finding.get("advice")) == (["guess-membership"], None)


@pytest.mark.slow
def test_faults_that_the_profile_cannot_tell_apart_get_one_cause_and_fix():
    flags = [*CLASSIC, "--counts-only", "--repeats", "guess", "--suite", "golden"]
    finding = the_finding(run_of(*flags, "--", *membership_if(True)))
    assert finding["faults"] == ["guess-membership", "all-pairs", "every-secret-copy-counted"]
    assert finding["advice"]["cause"].startswith("A peg is matched more than once")
    assert finding["advice"]["fix"].startswith("Use two passes")
    assert finding["advice"]["symptom"] == "No case of this profile tells these faults apart."


@pytest.mark.slow
def test_a_scorer_that_no_fault_fits_is_told_how_it_goes_wrong():
    target = wrong_if("len(set(guess)) < len(guess)")
    advice = the_finding(run_of(*CLASSIC, "--suite", "random", "--", *target))["advice"]
    assert advice["symptom"] == (
        "The blacks are always right; there are too many whites, and only when the guess repeats"
        " a symbol."
    )
    assert (advice["nearest"], advice["fix"].startswith("Use two passes")) == ("", True)


@pytest.mark.slow
def test_the_nearest_fault_is_offered_but_not_named():
    target = membership_if("secret[:2] != [5, 5]")
    finding = the_finding(run_of(*CLASSIC, "--suite", "random", "--", *target))
    assert (finding["faults"], finding["advice"]["nearest"]) == ([], "guess-membership")
    assert 0.9 <= finding["advice"]["nearestShare"] < 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("refused", "allowed"),
    [
        ("len(set(secret)) < 4", "guess"),
        ("len(set(guess)) < 4", "secret"),
        ("len(set(secret)) < 4 or len(set(guess)) < 4", "none"),
    ],
)
@pytest.mark.usefixtures("unshrunk")
def test_a_scorer_that_refuses_repeats_passes_with_the_hinted_flag(refused, allowed):
    target = scorer(f"if valid and ({refused}): reply = {{'error': 'no repeats'}}")
    flags = [*CLASSIC, "--suite", "golden", "--suite", "random"]
    run = run_of(*flags, "--", *target)
    assert any(hint.endswith(f"add --repeats {allowed}.") for hint in run["hints"])
    assert run_of(*flags, "--repeats", allowed, "--", *target)["verdict"] == "pass"


@pytest.mark.slow
def test_refusing_only_some_repeats_is_a_bug():
    target = scorer("if valid and len(set(secret)) < 3: reply = {'error': 'oops'}")
    run = run_of(*CLASSIC, "--suite", "random", "--", *target)
    assert (run.get("refusesRepeats", False), "--repeats" in str(run["hints"])) == (False, False)


def test_a_finding_is_in_the_targets_own_symbols_and_marks():
    def score(secret, guess):
        return "".join(
            "G" if s == g else "Y" if g in secret else "-"
            for s, g in zip(secret, guess, strict=True)
        )

    options = {"alphabet": "RO", "code_as": "string", "result": "marks:G,Y,-", "length": 2}
    (finding,) = pegcheck.check(score, **options).findings
    (turn,) = finding.shown.turns
    assert (finding.shown.secret, turn.guess) == (("R", "O"), ("R", "R"))
    assert (turn.reply.text, turn.right.text, finding.smallest) == ("GY", "G-", True)


@pytest.mark.usefixtures("unshrunk")
def test_a_reply_in_a_notation_of_its_own_is_pointed_at_result():
    target = scorer("if valid: reply = [reply['blackExactPegs'], reply['whiteMisplacedPegs']]")
    flags = ["--suite", "golden", "--no-validation"]
    assert "--result" in str(run_of(*flags, "--", *target)["hints"])
    assert run_of(*flags, "--result", "counts:0,1", "--", *target)["verdict"] == "pass"


@pytest.mark.usefixtures("unshrunk")
def test_a_header_value_that_is_echoed_as_a_number_is_hidden():
    def respond(request):
        request.send(200, json.dumps({"blackExactPegs": int(request.headers["X-Key"])}))

    with server(respond) as url:
        run = run_of("--only", "golden/win", "--header", "X-Key: 31415926", "--url", url)
    assert run["findings"]
    assert "31415926" not in json.dumps(run)
