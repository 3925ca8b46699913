"""Exhaustive runs, their shards, and fuzzing."""

import json
import subprocess
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings

from pegcheck import strategies
from pegcheck._cases.suites import liveness_inputs
from support import CLASSIC, ROOT, need, resolve
from support.calls import write
from support.in_process import cli, run_of
from support.targets import answer, membership_if, scorer, server, the_finding, wrong_if

BOARD = ["--length", 3, "--symbols", 4, "--no-validation", "--exhaustive"]
RECORDS = "open(f'{os.getpid()}.seen', 'ab').write(line)"


def seen(runs=1, repeats="both"):
    """The pairs that were sent, less the few with which each run first probes its target."""
    lines = [line for path in Path().glob("*.seen") for line in path.read_bytes().splitlines()]
    probes = liveness_inputs(*resolve({"length": 3, "symbols": 4, "repeats": repeats}))
    sent = Counter(map(pair_of, map(json.loads, lines)))
    return sent - Counter(pair_of(case.input) for case in probes * runs)


def pair_of(document):
    return tuple(document["secretCode"]), tuple(document["guessedCode"])


@pytest.fixture(scope="module")
def fast(tmp_path_factory):
    need("cc")
    binary = tmp_path_factory.mktemp("c") / "fast_scorer"
    subprocess.check_call(["cc", "-O2", "-o", binary, ROOT / "benchmarks" / "fast_scorer.c"])
    return binary


@pytest.mark.slow
def test_the_classic_board_is_proved_and_the_verdict_says_so(fast):
    done = cli("run", *CLASSIC, "--no-validation", "--exhaustive", "--jobs", 2, "--", fast)
    assert done.returncode == 0
    assert "1,679,616 passed" in done.stdout
    assert "exhaustively" in done.stdout.splitlines()[-1]


@pytest.mark.slow
@pytest.mark.parametrize(("length", "bell"), [(4, 4140), (5, 115_975)])
def test_patterns_are_as_many_as_the_bell_numbers(fast, length, bell):
    run = run_of("--suite", "patterns", "--exhaustive", "--length", length, "--", fast)
    assert (run["verdict"], run["totals"]["passed"]) == ("pass", bell)


@pytest.mark.slow
@pytest.mark.parametrize("repeats", ["both", "guess", "secret", "none"])
def test_every_pair_is_sent_once(repeats):
    flags = [*BOARD, "--repeats", repeats, "--only", "nothing", "--jobs", 2]
    run = run_of(*flags, "--", *scorer(RECORDS))
    codes = list(product(range(4), repeat=3))
    plain = [code for code in codes if len(set(code)) == 3]
    pairs = product(
        *(codes if repeats in ("both", name) else plain for name in ("secret", "guess"))
    )
    assert seen(repeats=repeats) == Counter(pairs)
    assert run["totals"]["passed"] == len(seen(repeats=repeats))


@pytest.mark.slow
@pytest.mark.parametrize("counts", [[], ["--counts-only"]])
@pytest.mark.usefixtures("unshrunk")
def test_one_wrong_pair_is_found_though_its_reply_is_right_for_others(counts):
    target = scorer("""
        if (secret, guess) == ([3, 2, 3], [2, 3, 1]):
            reply = dict(blackExactPegs=0, whiteMisplacedPegs=0, perPositionFeedback=[0, 0, 0])
    """)
    run = run_of(*BOARD, *counts, "--only", "nothing", "--", *target)
    assert run["suites"]["exhaustive"]["failed"] == 1
    assert the_finding(run)["input"]["secretCode"] == [3, 2, 3]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "shared"),
    [
        ("3 in secret + guess and secret[0] == guess[1]", ["only with symbol 3"]),
        ("secret[0] == guess[1] and len(set(guess)) < 3", ["only when the guess repeats a symbol"]),
        ("(sum(secret) + guess[0]) % 3 == 0", []),
    ],
)
def test_failures_that_are_judged_as_arrays_are_counted_and_described(condition, shared):
    codes = list(map(list, product(range(4), repeat=3)))
    wrong = sum(eval(condition, {"secret": s, "guess": g}) for s, g in product(codes, codes))
    run = run_of(*BOARD, "--only", "nothing", "--", *wrong_if(condition))
    assert (run["totals"]["failed"], run["totals"]["passed"]) == (wrong, 4096 - wrong)
    assert (the_finding(run)["count"], the_finding(run)["shared"]) == (wrong, shared)


@pytest.mark.slow
def test_a_fault_about_symbol_0_is_named_only_if_it_fits_every_pair():
    falsy = """
        marks = [0 if (m, g) == (1, 0) else m for m, g in zip(score(secret, guess), guess)]
        if {}: reply.update(whiteMisplacedPegs=marks.count(1), perPositionFeedback=marks)
    """
    flags = [*BOARD, "--only", "nothing", "--"]
    assert the_finding(run_of(*flags, *scorer(falsy.format("True"))))["faults"] == ["zero-is-falsy"]
    but_one = scorer(falsy.format("(secret, guess) != ([3, 2, 0], [0, 3, 2])"))
    assert the_finding(run_of(*flags, *but_one))["faults"] == []


@pytest.mark.slow
@pytest.mark.usefixtures("unshrunk")
def test_a_crash_in_a_proof_is_blamed_on_its_pair():
    target = scorer("if (secret, guess) == ([3, 2, 3], [2, 3, 1]): os._exit(1)", flush=False)
    run = run_of(*BOARD, "--only", "nothing", "--", *target)
    assert (the_finding(run)["kind"], run["suites"]["exhaustive"]["passed"]) == ("crash", 4095)


@pytest.mark.slow
def test_a_proof_works_over_http():
    with server() as url:
        run = run_of(*BOARD, "--length", 2, "--only", "nothing", "--url", url)
    assert run["suites"]["exhaustive"]["passed"] == 256


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--exhaustive"], "--length and --symbols"),
        (["--exhaustive", "--length", 6, "--symbols", 7], "13,841,287,201 pairs"),
        (["--exhaustive", "--length", 128, "--symbols", 100], "over 10^"),
        (["--exhaustive", "--length", 8, "--suite", "patterns"], "--length 7"),
        (["--shard", "1/2"], "needs --exhaustive"),
        ([*BOARD, "--shard", "3/2"], "K/N"),
        ([*BOARD, "--baseline", "b.json", "--update-baseline"], "takes no baseline"),
    ],
)
def test_what_cannot_be_proved_is_refused_before_the_target_starts(flags, message):
    done = cli("run", *flags, "--", *scorer(before="open('started', 'w')"))
    assert (done.returncode, Path("started").exists()) == (2, False)
    assert message in done.stderr


def shards(target, count=3, flags=BOARD):
    for index in range(1, count + 1):
        cli("run", *flags, "--shard", f"{index}/{count}", "--json", f"{index}.json", "--", *target)
    return [f"{index}.json" for index in range(1, count + 1)]


@pytest.mark.slow
@pytest.mark.parametrize("is_wrong", [False, True])
def test_shards_merge_into_the_unsplit_run(is_wrong):
    target = membership_if(is_wrong)
    whole = run_of(*BOARD, "--", *target)
    merged = run_of(*reversed(shards(target)), command="report")
    for member in ("verdict", "totals", "suites", "cells", "exhaustive"):
        assert merged[member] == whole[member]
    essence = [
        [(f["count"], f["faults"], f["input"]) for f in r["findings"]] for r in (whole, merged)
    ]
    assert essence[0] == essence[1]


@pytest.mark.slow
def test_shards_are_disjoint():
    shards(scorer(RECORDS), 5, [*BOARD, "--only", "nothing"])
    assert set(seen(runs=5).values()) == {1}
    assert len(seen(runs=5)) == 4096


@pytest.mark.slow
def test_a_fault_is_named_only_if_it_fits_every_shard():
    files = shards(membership_if("secret != [3, 3, 2]"), 2, [*BOARD, "--suite", "golden"])
    assert json.loads(Path(files[0]).read_text())["runs"][0]["findings"][0]["faults"]
    assert the_finding(run_of(*files, command="report"))["faults"] == []


@pytest.mark.slow
def test_shards_must_be_complete_and_of_one_run():
    target, board = scorer(), [*BOARD, "--length", 2]
    first, second = shards(target, 2, board)
    cli("run", *board, "--seed", 1, "--shard", "2/2", "--json", "seed.json", "--", *target)
    cli("run", *board, "--shard", "2/2", "--json", "other.json", "--", *scorer(name="other.py"))
    for files, message in [
        ([first], "2/2"),
        ([first, second, second], "doubled"),
        ([first, "seed.json"], "another run"),
        ([first, "other.json"], "missing"),
    ]:
        done = cli("report", *files)
        assert done.returncode == 2
        assert message in done.stderr


@pytest.mark.slow
@pytest.mark.usefixtures("unshrunk")
def test_a_run_file_does_not_pass_on_its_word():
    run = run_of("--suite", "golden", "--", *wrong_if("True")) | {"verdict": "pass"}
    Path("run.json").write_text(json.dumps({"formatVersion": 1, "runs": [run]}))
    assert cli("report", "run.json").returncode == 1


@pytest.mark.slow
@pytest.mark.usefixtures("unshrunk")
def test_fuzz_adds_valid_and_invalid_cases():
    flags = ["--suite", "golden", "--length", "1..8", "--fuzz", 60]
    run = run_of(*flags, "--", *scorer())
    assert (run["verdict"], run["suites"]["fuzz"]["passed"]) == ("pass", 60)
    failed = run_of(*flags, "--", *wrong_if("True"))["suites"]["fuzz"]
    assert 0 < failed["failed"] < 60
    assert [path.name for path in Path().iterdir()] == ["target.py"]


@pytest.mark.slow
@given(strategies.valid_inputs(length=(2, 5), symbols=6, repeats="none"))
def test_valid_inputs_keep_to_their_profile(document):
    assert "error" not in answer(json.dumps(document).encode())
    assert 2 <= len(document["guessedCode"]) == len(set(document["guessedCode"])) <= 5
    assert document["symbolCount"] == 6


@pytest.mark.slow
@settings(max_examples=50)
@given(strategies.invalid_inputs(length=(1, 8)))
def test_invalid_inputs_are_rejected_by_a_right_scorer(document):
    assert "error" in answer(json.dumps(document).encode())


@pytest.mark.slow
@pytest.mark.parametrize("parameters", ["secret, guess", "guess, secret, length"])
@pytest.mark.usefixtures("unshrunk")
def test_a_functions_proof_pins_one_wrong_pair_and_one_crash(parameters):
    source = f"""
        RULE
        def score({parameters}):
            black, white = pegs(secret, guess)
            if (secret, guess) == ([3, 2, 3], [2, 3, 1]): white -= 1
            if (secret, guess) == ([3, 3, 2], [1, 0, 3]): raise KeyError
            return black, white
    """
    write("game.py", source)
    run = run_of(*BOARD, "--only", "nothing", "--alphabet", "0..3", "--call", "game.py:score")
    found = {f["kind"]: (f["count"], f["input"]["secretCode"]) for f in run["findings"]}
    assert found == {"wrong-answer": (1, [3, 2, 3]), "crash": (1, [3, 3, 2])}
    assert run["totals"]["passed"] == 4094
