"""A pass needs an answer, and a target that speaks another protocol is not blamed."""

import json
import shlex
import sys
from functools import partial
from pathlib import Path

import pytest

import pegcheck
from pegcheck._core import stopwatch
from pegcheck._reports import terminal
from support.records import options_in
from support.targets import EXAMPLE, answer, program, right_response, scorer, server, wrong_if

pytestmark = pytest.mark.usefixtures("unshrunk")

TINY = {"suite": "patterns", "length": "1..2"}


def test_a_missing_script_does_not_pass_by_its_exit_status():
    command = [sys.executable, "-S", "no-such-file.py"]
    run = pegcheck.check(command, suite="golden", only="invalid", one_shot=True, reject_status=2)
    assert run.verdict == "error"
    assert "no-such-file.py" in run.error


@pytest.mark.parametrize("baseline", [{}, {"baseline": "known.json", "update_baseline": True}])
def test_a_server_that_rejects_everything_does_not_pass_invalid_inputs(baseline):
    with server(lambda request: request.send(400, "no")) as url:
        run = pegcheck.check(url, suite="golden", only="invalid", **baseline)
    assert run.verdict == "error"
    assert "answered no valid input" in run.error


def test_an_empty_shard_needs_a_target_too():
    options = {"exhaustive": True, "length": 1, "symbols": 1, "shard": "2/9"}
    assert pegcheck.check(["/nonexistent"], **options).verdict == "error"
    run = pegcheck.check(scorer(), **options)
    assert (run.verdict, run.totals.cases) == ("pass", 0)


def failing_at_first(status, body, **options):
    responses = [(status, body)]

    def respond(request):
        request.send(*responses.pop()) if responses else right_response(request)

    with server(respond) as url:
        return pegcheck.check(url, **options)


WHOLE = {"exhaustive": True, "length": 1, "symbols": 2}
WRONG = '{"blackExactPegs": 0, "whiteMisplacedPegs": 1, "positionMarks": [1]}'


@pytest.mark.parametrize("response", [(500, ""), (400, "no"), (200, WRONG)])
def test_a_failure_of_the_probe_alone_fails_a_whole_run(response):
    run = failing_at_first(*response, **WHOLE)
    assert (run.verdict, run.totals.failed, run.suites["probe"].failed) == ("fail", 1, 1)
    assert [finding.kind for finding in run.findings] == ["order-dependent"]


def test_it_is_only_noted_where_cases_are_selected():
    run = failing_at_first(500, "", **TINY)
    assert (run.exit_status, run.conforms, run.totals.failed) == (0, True, 0)
    assert "failed (crash)" in " ".join(run.notes)


@pytest.mark.slow
def test_under_a_baseline_it_keeps_the_exit_status_but_does_not_conform():
    options = {"length": 1, "symbols": 2, "validation": False, "baseline": "known.json"}
    assert pegcheck.check(scorer(), **options, update_baseline=True).conforms
    run = failing_at_first(500, "", **options)
    assert (run.exit_status, run.conforms, run.totals.failed) == (0, False, 0)
    assert "conforms" not in terminal.render([run])


@pytest.mark.slow
def test_a_hang_of_the_first_process_alone_fails(monkeypatch):
    monkeypatch.setattr("pegcheck._targets.process.program.START_UP_SECONDS", 1)
    monkeypatch.setattr("pegcheck._targets.process.stream._FIRST_PATIENCE", 0.5)
    once = "if not os.path.exists('hung'): open('hung', 'w'); time.sleep(600)"
    run = pegcheck.check(scorer(once), **WHOLE, timeout=2)
    assert (run.verdict, run.suites["probe"].failed) == ("fail", 1)


@pytest.mark.slow
def test_a_first_process_that_is_harmed_by_later_ones_is_not_blamed(monkeypatch):
    monkeypatch.setattr("pegcheck._targets.process.stream._FIRST_PATIENCE", 0.5)
    before = """
        is_first = not os.path.exists("first")
        open("first" if is_first else "later", "w")
        while is_first: sys.exit(1) if os.path.exists("later") else time.sleep(0.01)
    """
    assert pegcheck.check(scorer(before=before), **WHOLE).conforms


def test_the_advice_for_a_target_that_counts_from_one_works():
    target = scorer("""
        if 0 in secret + guess: reply = {"error": "symbols start at 1"}
        else: reply = answer(json.dumps(case | {"symbolCount": 9}).encode())
    """)
    assert "--alphabet 1..6." in pegcheck.check(target, **TINY).error
    assert pegcheck.check(target, **TINY, alphabet="1..6").conforms


def test_a_process_that_fails_on_our_field_names_is_told_of_request():
    error = pegcheck.check(program("json.loads(input())['code']"), **TINY).error
    assert "KeyError: 'code'" in error
    assert "--request" in error


@pytest.mark.parametrize(
    "each",
    [
        "if len(secret) != 5 or case['symbolCount'] != 8: reply = {'error': 'no'}",
        "if valid and len(secret) != 5: reply['whiteMisplacedPegs'] += 1",
        "counts = [0] * 8\nfor symbol in secret: counts[symbol] += 1",
    ],
)
def test_a_program_of_one_board_is_blamed_only_for_the_boards_that_are_named(each):
    check = partial(pegcheck.check, scorer(each), suite="golden", validation=False)
    run = check()
    assert (run.verdict, run.findings, "--length" in run.error) == ("error", (), True)
    assert check(length=5, symbols=8).verdict == "pass"
    assert check(length="1..128", symbols="1..100").verdict == "fail"


def test_the_flags_for_all_boards_and_a_baseline_hold_it_to_them():
    check = partial(pegcheck.check, suite="golden", validation=False)
    target = wrong_if("len(secret) != 4")
    own, every = map(options_in, check(target).error.splitlines()[1:])
    assert (check(target, **own).verdict, check(target, **every).verdict) == ("pass", "fail")
    check(scorer(name="right.py"), baseline="known.json", update_baseline=True)
    assert check(target, baseline="known.json").verdict == "fail"


@pytest.mark.parametrize("condition", ["len(secret) > 64", "len(set(guess)) < len(guess)"])
def test_a_program_for_any_board_is_blamed_unasked(condition):
    assert pegcheck.check(wrong_if(condition), suite="golden").verdict == "fail"


@pytest.mark.parametrize(
    ("status", "body"),
    [(201, '{"id": 7, "turns": 10}'), (200, "<h1>Mastermind</h1>"), (422, "{}"), (404, "")],
)
def test_a_server_of_games_is_pointed_at_play_after_few_requests(status, body):
    requests = []

    def respond(request):
        requests.append(request.body)
        request.send(status, body)

    with server(respond) as url:
        run = pegcheck.check(url)
    assert (run.verdict, run.findings) == ("error", ())
    assert "pegcheck play --start" in run.error
    assert len(requests) < 25


@pytest.mark.parametrize("baseline", [{}, {"baseline": "known.json", "update_baseline": True}])
def test_a_server_that_wraps_its_answers_is_told_of_response(baseline):
    def respond(request):
        request.send(200, json.dumps({"output": answer(request.body)}))

    with server(respond) as url:
        advice = options_in(pegcheck.check(url, **TINY, **baseline).error.splitlines()[-1])
        assert not Path("known.json").exists()
        assert pegcheck.check(url, **TINY, **advice).verdict == "pass"


def test_a_response_that_suits_no_reply_is_not_blamed():
    run = pegcheck.check(scorer(), **TINY, response="data")
    assert (run.verdict, run.findings) == ("error", ())
    assert "Check --response" in run.error


def test_a_server_of_one_board_is_blamed_only_for_the_boards_that_are_named():
    def respond(request):
        is_own = (len(request.case["secretCode"]), request.case["symbolCount"]) == (4, 6)
        right_response(request) if is_own else request.send(400, "4 pegs of 6 colours")

    with server(respond) as url:
        check = partial(pegcheck.check, url, suite="golden", validation=False)
        assert "--length and --symbols" in check().error
        assert check(length=4, symbols=6).verdict == "pass"
        assert check(length="4..5", symbols="6..26").verdict == "fail"


@pytest.mark.parametrize("status", [502, 503, 504, 529])
def test_the_error_of_a_gateway_is_not_blamed(status):
    run = failing_at_first(status, "Try later", **WHOLE)
    assert (run.verdict, run.findings, "a gateway" in run.error) == ("error", (), True)


def answering(*responses):
    """A right server, but for as many inputs of the patterns suite."""
    inputs = [{"secretCode": [0, 1], "guessedCode": [n, 0], "symbolCount": 2} for n in (1, 0)]

    def respond(request):
        own = [each for each, case in zip(responses, inputs, strict=False) if case == request.case]
        request.send(*own[0]) if own else right_response(request)

    return server(respond)


def test_a_gateway_hides_no_failure_and_a_baseline_may_list_it():
    with answering((503, ""), (200, WRONG)) as url:
        assert pegcheck.check(url, **TINY).verdict == "fail"
    with answering((500, "")) as url:
        pegcheck.check(url, **TINY, baseline="known.json", update_baseline=True)
    with answering((503, "")) as url:
        assert pegcheck.check(url, **TINY).verdict == "error"
        run = pegcheck.check(url, **TINY, baseline="known.json")
        assert (run.verdict, run.totals.known) == ("pass", 1)


def test_a_reply_that_may_come_later_is_blamed_only_if_it_is_stated():
    with answering((202, '{"job": 7}')) as url:
        run = pegcheck.check(url, **TINY)
        assert run.verdict == "error"
        assert pegcheck.check(url, **TINY, **options_in(run.error)).verdict == "fail"


GAMES = {
    "crashes at the end of input": "while True: input('Your guess: '); print('Four digits')",
    "counts its turns": """
        print("Welcome!")
        for turn, line in enumerate(sys.stdin, 1): print(f"Turn {turn}: not a code: {line[:9]}")
    """,
    "prompts for ever": "while True: print('Guess: ', end=''); sys.stdin.readline()",
    "shows its secret": "print([1, 2, 3, 4])\nfor line in sys.stdin: print('Try again')",
}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_program_that_prompts_is_pointed_at_play(game):
    command = program(GAMES[game])
    run = pegcheck.check(command, **TINY)
    assert (run.verdict, run.findings) == ("error", ())
    assert run.error.endswith(f"pegcheck play -- {shlex.join(command)}")


@pytest.mark.parametrize("name", ["project", "./project", "game.py"])
def test_a_folder_or_a_source_file_is_pointed_at_call(name, monkeypatch):
    monkeypatch.setenv("PATH", "nowhere")  # Or a program of that name would be run.
    Path("project").mkdir()
    Path("game.py").touch()
    error = pegcheck.check([name], **TINY).error
    assert f"pegcheck run --call {name}" in error
    assert "chmod" not in error


def test_a_mistyped_only_is_named():
    run = pegcheck.check(scorer(), suite="golden", only=["golden/example", "golden/exmaple"])
    assert [note for note in run.notes if "--only" in note] == [
        "--only golden/exmaple selected no case."
    ]


def own_cases(*records):
    Path("cases.jsonl").write_text("\n".join(map(json.dumps, records)))
    return pegcheck.check(wrong_if("True"), cases="cases.jsonl")


MISTYPED = {"input": EXAMPLE | {"symbolCount": "6"}}


def test_cases_that_are_all_invalid_by_mistake_are_refused():
    with pytest.raises(pegcheck.UsageError, match=r"cases.jsonl:1: .*symbolCount"):
        own_cases(MISTYPED, MISTYPED)


def test_invalid_cases_are_counted_and_may_be_meant():
    assert "1 of 2" in " ".join(own_cases({"input": EXAMPLE}, MISTYPED).notes)
    assert own_cases(MISTYPED | {"error": "a string"}).verdict == "pass"


@pytest.mark.slow
@pytest.mark.parametrize("flush", [True, False])
def test_a_process_that_hangs_once_fails(flush):
    each = """
        count += 1
        if count == 12 and not os.path.exists("hung"): open("hung", "w"); time.sleep(600)
    """
    run = pegcheck.check(scorer(each, before="count = 0", flush=flush), **TINY, timeout=2)
    assert (run.verdict, run.totals.failed) == ("fail", 1)
    assert "no reply within 2 s" in run.findings[0].detail


def test_a_flood_under_one_shot_is_cut_short():
    target = scorer("while secret == [0] and guess == [1]: print('x' * 1000)")
    run = pegcheck.check(target, suite="patterns", length=1, one_shot=True)
    assert (run.findings[0].kind, run.findings[0].cause) == ("bad-reply", "too-long")


def test_a_stopwatch_leaves_out_a_suspension(monkeypatch):
    times = iter([100, 100.25, 100.5, 111.5, 111.75])
    with monkeypatch.context() as patch:
        patch.setattr(stopwatch, "time", type("Clock", (), {"monotonic": lambda: next(times)}))
        watch = stopwatch.Stopwatch()
        assert [watch.seconds() for _ in range(4)] == [0.25, 0.5, 0.75, 1.0]
