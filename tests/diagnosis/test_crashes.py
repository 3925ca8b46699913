"""A crash or a hang gets its line and its cause, and a slip is no refusal."""

import json
from pathlib import Path

import pytest

import pegcheck
from pegcheck._core.run import Finding, SourceLine
from pegcheck._diagnosis.crashes import located
from support import need
from support.sample_runs import run_with

SCORER = SourceLine("src/game.py", 1)
TRACES = [
    (
        'File "{here}/src/game.py", line 9, in main\nFile "{here}/src/game.py", line 4, in rate\n'
        'File "/usr/lib/random.py", line 7, in choice\nIndexError: list index out of range',
        ("src/game.py:4", "index"),
    ),
    (
        "TypeError: Cannot read properties of undefined\n"
        "  at f ({here}/node_modules/a.js:2:1)\n  at rate (file://{here}/src/game.js:6:3)",
        ("src/game.js:6", "missing"),
    ),
    (
        "src/game.rb:5:in `rate': stack level too deep (SystemStackError)",
        ("src/game.rb:5", "itself"),
    ),
    (
        "java.lang.NullPointerException\n\tat java.base/A.b(A.java:9)\n\tat Game.rate(Game.java:8)",
        ("src/Game.java:8", "missing"),
    ),
    ("it was killed by signal 11 (Segmentation fault)", ("src/game.py:1", "memory")),
]


@pytest.mark.parametrize(("trace", "told"), TRACES)
def test_the_line_is_the_innermost_of_the_users_own(trace, told):
    for name in ("src/game.py", "src/game.js", "src/game.rb", "src/Game.java", "node_modules/a.js"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()
    crash = Finding("crash", 1, (), {}, None, None, stderr=trace.format(here=Path.cwd()))
    (finding,) = located(run_with(crash, scorer=SCORER), Path()).findings
    assert str(finding.source) == told[0]
    assert told[1] in finding.advice.cause


def _counts(secret, guess):
    black = sum(s == g for s, g in zip(secret, guess, strict=True))
    return black, sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - black


def _slips(secret, guess):
    left = list(set(guess))
    for symbol in guess:
        left.remove(symbol)
    return _counts(secret, guess)


def _refuses(secret, guess):
    if len(set(guess)) < len(guess):
        raise ValueError("no symbol may come twice")
    return _counts(secret, guess)


@pytest.mark.parametrize(("score", "kind"), [(_slips, "crash"), (_refuses, "rejected-valid")])
def test_only_an_exception_that_was_meant_is_a_refusal(score, kind):
    run = pegcheck.check(score, suite="golden")
    assert [finding.kind for finding in run.findings] == [kind]
    assert run.refuses_repeats == (score is _refuses)


def test_a_librarys_value_error_still_rejects_an_invalid_input():
    valid = {"secretCode": [0, 1, 2, 3], "guessedCode": [0, 1, 2, 2], "symbolCount": 6}
    unequal = valid | {"guessedCode": [0, 1, 2]}
    Path("cases.json").write_text(json.dumps([{"input": valid}, {"input": unequal, "error": {}}]))
    run = pegcheck.check(_counts, cases="cases.json", validation=True)
    assert (run.verdict, run.totals.passed) == ("pass", 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "program", "source"),
    [
        (
            "game.py",
            "python3",
            "def score(secret, guess):\n"
            "    black = sum(s == g for s, g in zip(secret, guess))\n"
            "    while secret == [0, 1, 2, 3] and guess == [5, 5, 5, 0]: pass\n"
            "    return black, sum(min(secret.count(c), guess.count(c)) for c in range(6)) - black",
        ),
        (
            "game.rb",
            "ruby",
            "def score(secret, guess)\n"
            "  black = secret.zip(guess).count { |s, g| s == g }\n"
            "  nil while secret == [0, 1, 2, 3] && guess == [5, 5, 5, 0]\n"
            "  [black, guess.uniq.sum { |c| [secret.count(c), guess.count(c)].min } - black]\nend",
        ),
    ],
    ids=["python", "ruby"],
)
def test_a_hang_gets_the_line_of_its_loop(file, program, source):
    need(program)
    Path(file).write_text(source)
    pair = '{"secretCode": [0, 1, 2, 3], "guessedCode": [5, 5, 5, 0], "symbolCount": 6}'
    Path("cases.jsonl").write_text(f'{{"input": {pair}}}')
    run = pegcheck.check(f"{file}:score", cases="cases.jsonl", alphabet="0..5", timeout=0.6)
    (finding,) = run.findings
    assert (finding.kind, str(finding.source)) == ("timeout", f"{file}:3")
    assert "loop" in finding.advice.cause
