"""Files as people write them, loaded in a child process."""

import json
import os
import re
import shlex
import subprocess
import venv
from contextlib import closing
from pathlib import Path

import pytest

import pegcheck
from pegcheck._targets.adapter import Budget, Settings
from support import EXAMPLES, need
from support.bridge_calls import adapter_for
from support.calls import check, note, outcome, pins, write
from support.in_process import run_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unshrunk")]

PINNED = {"alphabet": "0..5", "code_as": "list"}  # Which saves a few processes.
PLAYS = """
    import sys, time, no_such_package
    RULE
    def score(guess, code):
        print('{"debug": true}')
        return pegs(code, guess)
    time.sleep(60)
    while True:
        try:
            print(score(input("Your guess: "), "RGBY"))
        except:
            print("Try again")
    sys.exit(1)
"""
GAME = """
    RULE
    class Game:
        def __init__(self, code=None):
            self.code = code
        def check(self, guess):
            self.black, self.white = pegs(self.code, guess)
            return self.black, self.white
    def check_global(guess):
        return pegs(secret, guess)
    def check_constant(guess):
        print("%d black, %d white" % pegs(CODE, guess))
"""
PAGE = """
    const board = document.getElementById("board");
    while (board.firstChild) board.removeChild(board.firstChild);
    document.addEventListener("DOMContentLoaded", () => {
      const result = (pair) => ({ black: pair[0], white: pair[1] });
      function score(guess, code) { return result(pegs(code, guess)); }
      board.onclick = () => alert(score([], []));
    });
    RULE
"""
CONSOLE = """
    "use strict";
    const prompt = require("prompt-sync")();
    const secret = [1, 2, 3, 4], turns = 10;
    const CODE = prompt("Code: ");
    while (true) console.log(pegs(secret, prompt("Guess: ")));
    RULE
    const checkGlobal = (guess) => pegs(secret, guess);
    const checkConstant = (guess) => console.log(pegs(CODE, guess).join(" and "));
    class Game {
      constructor(code) { this.code = code; }
      check(guess) { return pegs(this.code, guess); }
    }
    process.exit(1);
"""
MODULE = """
    import { createInterface } from "node:readline/promises";
    RULE
    export default pegs;
    await createInterface({ input: process.stdin }).question("Guess: ");
"""
FILES = {
    "game.py:score": PLAYS,
    "game.py:Game(secret).check(guess)": GAME,
    "game.py:g = Game(); g.code = secret; g.check(guess); [g.black, g.white]": GAME,
    "game.py:check_global(guess)": GAME,
    "game.py:CODE = secret; check_constant(guess)": GAME,
    "game.js:score": PAGE,
    "game.js:[pegs(secret, guess)[0], pegs(secret, guess)[1]]": CONSOLE,
    "game.js:new Game(secret).check(guess)": CONSOLE,
    "game.js:checkGlobal(guess)": CONSOLE,
    "game.js:CODE = secret; checkConstant(guess)": CONSOLE,
    "game.cjs:score": "RULE\nexports.score = async (secret, guess) => pegs(secret, guess);",
    "game.mjs:pegs": MODULE,
}


@pytest.fixture(autouse=True)
def node_if_used(request):
    if "js" in request.node.name:
        need("node")


@pytest.mark.parametrize("call", FILES)
def test_a_file_gives_its_own_wrong_answers(call):
    pairs = [
        ([0, 0, 1, 2], [1, 1, 0, 2]),
        ([3, 4, 5, 0], [3, 5, 4, 1]),
        ([1, 2, 2, 2], [2, 1, 1, 1]),
    ]
    write(call.split(":")[0], FILES[call], faulty=True)
    with closing(adapter_for(call, None, Settings("feedback", 30, 1, list))) as adapter:
        step = -1 if adapter.signature().parameters[0] == "guess" else 1
        replies = adapter.send([json.dumps(pair[::step]).encode() for pair in pairs], Budget(1))
    counts = [b" ".join(re.findall(rb"\d+", reply)) for reply in replies]
    assert counts == [b"1 3", b"1 2", b"0 4"]  # By the rule, each has 2 whites.


@pytest.mark.parametrize("call", ["pack.rules:score", "pack/rules.py:score"])
def test_a_package_that_plays_when_imported(call):
    write("pack/__init__.py", "from .rules import pegs\ninput()")
    write("pack/colours.py", "NAMES = 'cyan teal plum gold rust jade'.split()")
    score = "lambda code, guess: pegs(*([NAMES.index(c) for c in x] for x in (code, guess)))"
    write("pack/rules.py", f"from .colours import NAMES\nRULE\nscore = {score}")
    run = check(call)
    assert (outcome(run), pins(run)[1]) == ("pass", "cyan,teal,plum,gold,rust,jade")
    assert note(run, "While") == "While loading, __init__.py:2 was stopped (it waits for input)."
    assert not list(Path().rglob("__pycache__"))


@pytest.mark.parametrize(
    ("name", "loop"), [("game.py", "while True: time.sleep(0)"), ("game.js", "while (true) {}")]
)
def test_a_loop_that_never_ends_while_loading(name, loop):
    write(name, f"{'import time' * name.endswith('py')}\n{loop}\nRULE")
    run = check(f"{name}:pegs", **PINNED)
    assert outcome(run) == "pass"
    assert "(it ran too long)" in note(run, "While loading")


@pytest.mark.parametrize(
    ("name", "mishap", "kind"),
    [
        ("game.py", "exit()", "crash"),
        ("game.py", "input()", "crash"),
        ("game.py", "__import__('os')._exit(0)", "crash"),
        ("game.py", "__import__('time').sleep(600)", "timeout"),
        ("game.js", "process.exit(0)", "crash"),
    ],
)
def test_a_mishap_in_a_call_costs_only_its_case(name, mishap, kind):
    write(name, "RULE")
    cases = [
        {"secretCode": [3] * 4, "guessedCode": [3, 3, 3, n], "symbolCount": 6} for n in (2, 3, 4)
    ]
    Path("cases.json").write_text(json.dumps([{"input": case} for case in cases]))
    entry = f"{mishap} if secret == guess == [3] * 4 else pegs(secret, guess)"
    if name == "game.js":
        entry = f"`${{secret}}${{guess}}` === '3,3,3,33,3,3,3' ? {mishap} : pegs(secret, guess)"
    run = pegcheck.check(f"{name}:{entry}", cases="cases.json", timeout=1, **PINNED)
    assert (outcome(run), run.totals.passed, run.totals.failed) == (kind, 2, 1)


@pytest.mark.parametrize("name", ["game.py", "game.js"])
def test_the_printed_commands_hold_when_pasted(name):
    need("sh")
    write(name, "RULE", faulty=True)
    call = [
        "--call",
        f"{name}:[pegs(secret, guess)[1], pegs(secret, guess)[0]]",
        "--suite",
        "golden",
    ]
    run = run_of(*call)
    (flags,) = [text.split(": ")[1] for text in run["notes"] if text.startswith("To pin")]
    assert flags == "--alphabet 0..5 --code-as list --result counts:1,0"
    assert run_of(*call, *shlex.split(flags))["findings"] == run["findings"]
    (finding,) = run["findings"]
    done = subprocess.run(["sh", "-c", finding["reproduce"]], capture_output=True, check=True)
    actual = [finding["actual"][field] for field in ("whiteMisplacedPegs", "blackExactPegs")]
    assert json.loads(done.stdout) == actual


def test_proofs_fuzzing_jobs_and_baselines():
    write("game.py", "RULE\nscore = lambda guess, secret: marks_of(secret, guess)", faulty=True)
    board = {"length": 3, "symbols": 5, "alphabet": "RGBYO", "code_as": "string"}
    proof = check("game.py:score", exhaustive=True, fuzz=20, jobs=2, **board)
    assert outcome(proof) == "pass"
    assert (proof.suites["exhaustive"].passed, proof.suites["fuzz"].passed) == (5**6, 20)
    gate = {"baseline": "known.json", **PINNED}
    failed = check("game.py:pegs", update_baseline=True, **gate).totals
    excused = check("game.py:pegs", **gate)
    assert (excused.verdict, excused.conforms) == ("pass", False)
    assert excused.totals.known == failed.failed + failed.known > 0


def test_a_bare_method_name_is_resolved_and_its_call_is_printed():
    write("game.py", GAME)
    run = check("game.py:Game.check", **PINNED)
    assert outcome(run) == "pass"
    assert "--call 'game.py:Game(secret).check(guess)'" in note(run, "To pin")


def test_another_interpreter_needs_nothing_installed():
    venv.create("bare", symlinks=os.name != "nt")
    python = Path("bare", "Scripts" if os.name == "nt" else "bin", "python")
    write("game.py", "RULE\nimport sys\nif 'bare' in sys.prefix: score = pegs")
    assert outcome(check("game.py:score", interpreter=python, **PINNED)) == "pass"
    assert "It defines marks_of, pegs." in check("game.py:score").error


def test_a_missing_package_is_not_the_function_s_fault():
    write("game.py", "import no_such_package as fun\nRULE")
    run = check("game.py:fun.cheer() if secret == guess else pegs(secret, guess)", **PINNED)
    assert run.verdict == "error"
    assert "--interpreter" in run.error


DOCUMENT = {
    "game.py": f"""
        import json, runpy
        answer = runpy.run_path({str(EXAMPLES / "python" / "score.py")!r})["answer"]
        def returns(document):
            return answer(json.dumps(document).encode())
        def rejects(document, kind=ValueError):
            if "error" in returns(document):
                raise kind("invalid")
            return returns(document)
        crashes = lambda document: rejects(document, KeyError)
    """,
    "game.js": """
        RULE
        function rejects({ secretCode, guessedCode }, Kind = RangeError) {
          if (secretCode.length !== guessedCode.length) throw new Kind("invalid");
          const [blackExactPegs, whiteMisplacedPegs] = pegs(secretCode, guessedCode);
          return { blackExactPegs, whiteMisplacedPegs };
        }
        const returns = (d) => { try { return rejects(d); } catch { return { error: 1 }; } };
        const crashes = (input) => rejects(input, TypeError);
    """,
}


@pytest.mark.parametrize("name", DOCUMENT)
@pytest.mark.parametrize(
    ("entry", "found"), [("returns", "pass"), ("rejects", "pass"), ("crashes", "crash")]
)
def test_a_function_of_one_argument_gets_the_document(name, entry, found):
    write(name, DOCUMENT[name])
    inputs = [{"secretCode": [0] * 9, "guessedCode": [99] * n, "symbolCount": 100} for n in (8, 9)]
    Path("cases.json").write_text(json.dumps([{"input": document} for document in inputs]))
    run = pegcheck.check(f"{name}:{entry}", cases="cases.json", counts_only=True)
    assert (outcome(run), run.totals.cases, run.profile.length) == (found, 2, (1, 128))


@pytest.mark.parametrize(
    ("call", "source", "message"),
    [
        ("game.py:", "", "found no scorer"),
        ("other.py:score", "", "there is no file other.py"),
        ("game.go:score", "", "pegcheck init"),
        ("nowhere.rules:score", "", "No module named 'nowhere'"),
        ("game.py:score", "def score(:", "game.py, line 1"),
        ("game.py:score(secret,", "", "SyntaxError"),
        ("game.py:SIZE", "SIZE = 4", "SIZE is not a function"),
        ("game.py:score", "import os; os._exit(3)", "exited with status 3"),
        ("game.js:score", "\nfunction score( {", "game.js:2"),
        ("game.js:scores", "RULE", "It defines pegs."),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_called_is_explained(call, source, message):
    write(f"game{Path(call.split(':')[0]).suffix}", source)
    try:
        error = check(call).error
    except pegcheck.UsageError as problem:
        error = str(problem)
    assert message in error
