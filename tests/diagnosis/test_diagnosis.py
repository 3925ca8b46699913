"""A finding has its smallest input, the right name or none, and a command that reproduces it."""

import json
import subprocess

import pytest

from support import CLASSIC, SERVE, cli, run_of, served
from support.targets import SMALL, program, scorer, the_finding, wrong_if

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
}


def test_faults_lists_the_catalogue():
    names = [line.split()[0] for line in cli("faults").stdout.splitlines() if line[0] != " "]
    assert names == list(SHORTEST)


@pytest.mark.parametrize("fault", SHORTEST)
def test_every_fault_is_named_and_shrunk(fault):
    counts = ["--counts-only"] * (f"{fault} (counts only)" in cli("faults").stdout)
    finding = the_finding(run_of("--suite", "random", *counts, "--", *SERVE, "--fault", fault))
    assert (finding["kind"], finding["faults"]) == ("wrong-answer", [fault])
    assert len(finding["input"]["secretCode"]) == SHORTEST[fault]


def test_all_faults_that_fit_are_listed():
    flags = ["--suite", "patterns", "--length", 2, "--counts-only"]
    faults = the_finding(run_of(*flags, "--", *SERVE, "--fault", "exact-guess-reused"))["faults"]
    assert faults == ["secret-membership", "exact-guess-reused"]


def test_a_fault_that_misses_one_answer_is_not_named():
    target = scorer("""
        if valid and len(secret) < 100:
            marks = [2 if g == s else int(g in secret) for s, g in zip(secret, guess)]
            reply.update(whiteMisplacedPegs=marks.count(1), perPositionFeedback=marks)
    """)
    assert the_finding(run_of("--", *target))["faults"] == []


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


def test_a_mask_of_64_bits_ends_at_length_65():
    finding = the_finding(run_of("--", *scorer(MASK, before="time.sleep(0.5)")))
    assert len(finding["input"]["secretCode"]) == 65
    assert (finding["faults"], finding["shared"]) == ([], ["only at length 65 and above"])


def test_a_table_of_99_symbols_ends_at_length_2():
    target = scorer("""
        if valid:
            marks = [0 if (m, g) == (1, 99) else m for m, g in zip(score(secret, guess), guess)]
            reply.update(whiteMisplacedPegs=marks.count(1), perPositionFeedback=marks)
    """)
    finding = the_finding(run_of("--", *target))
    assert finding["input"] == {"secretCode": [0, 99], "guessedCode": [99, 0], "symbolCount": 100}
    assert (finding["faults"], finding["shared"]) == ([], ["only with symbol 99"])


def test_what_failures_share_is_said():
    target = wrong_if("len(set(guess)) < len(guess)")
    finding = the_finding(run_of("--suite", "random", "--", *target))
    assert finding["shared"] == ["only when the guess repeats a symbol"]


def test_a_crash_is_shrunk_and_stays_a_crash():
    target = scorer("if len(secret) > 40: os._exit(1)\nif len(secret) == 2: reply = {'error': 1}")
    run = run_of("--suite", "golden", "--", *target)
    lengths = {f["kind"]: len(f["input"]["secretCode"]) for f in run["findings"]}
    assert lengths == {"crash": 41, "rejected-valid": 2}


def test_shrinking_stays_inside_the_profile():
    checks = "assert not valid or (len(secret), case['symbolCount'], len(set(secret))) == (4, 6, 4)"
    target = scorer(f"{checks}\nreply['whiteMisplacedPegs'] = 0")
    run = run_of(*CLASSIC, "--repeats", "guess", "--no-validation", "--", *target)
    assert the_finding(run)["input"]["secretCode"] == [0, 1, 2, 3]


@pytest.mark.parametrize("way", ["one-shot", "http"])
def test_shrinking_works_through_other_adapters(way):
    flags = ["--only", "golden/example"]
    if way == "http":
        with served("--fault", "guess-membership") as url:
            run = run_of(*flags, "--url", url)
    else:
        run = run_of(*flags, "--one-shot", "--", *wrong_if("len(secret) > 1"))
    assert len(the_finding(run)["input"]["secretCode"]) == 2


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


def test_leaked_state_does_not_hide_another_bug():
    target = wrong_if(
        "len(secret) > 64 or (len(secret) == 2 and next(calls))",
        before="calls = iter(range(10**9))",
    )
    run = run_of("--suite", "boundary", "--", *target)
    lengths = {f["kind"]: len(f["input"]["secretCode"]) for f in run["findings"]}
    assert lengths == {"wrong-answer": 65, "order-dependent": 2}


def test_the_command_is_quoted_for_the_shell():
    target = wrong_if("True", name="it's $(a) `b`; c.py")
    finding = the_finding(run_of(*SMALL, "--", *target))
    assert [json.loads(line) for line in shell(finding["reproduce"])] == [finding["actual"]]


@pytest.mark.parametrize(
    ("each", "flags"),
    [
        ("reply.pop('perPositionFeedback', 0)", ["--counts-only"]),
        ("if not valid: reply = {'blackExactPegs': 0}", ["--no-validation"]),
        ("if valid and len(secret) != 4: reply = {'error': 'four pegs'}", ["--length", "4"]),
        (
            "reply = {'output': reply} if valid else reply",
            ["--response", "not_null(output, {error: error})"],
        ),
    ],
)
def test_the_flag_that_is_hinted_makes_the_run_pass(each, flags):
    suites = ["--suite", "golden", "--suite", "invalid", "--suite", "random"]
    run = run_of(*suites, "--", *scorer(each))
    assert run["verdict"] == "fail"
    assert any(" ".join(flags) in hint.replace("'", "") for hint in run["hints"])
    assert run_of(*suites, *flags, "--", *scorer(each))["verdict"] == "pass"
