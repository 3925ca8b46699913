"""Targets with their own field names, envelopes and symbols."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import pegcheck
from support import EXAMPLES, PYTHON_EXAMPLE
from support.calls import FAULT, check, note, outcome, pegs_of, write

# The right example, or one that skips a rule, behind `take` and `give`.
TARGET = """
    import json, runpy, sys
    answer = runpy.run_path({example!r})["answer"]
    RULE
    def recode(d, symbol):
        codes = [name for name in ("secretCode", "guessedCode") if type(d[name]) in (list, str)]
        return d | {{name: [symbol(peg) for peg in d[name]] for name in codes}}
    for line in sys.stdin:
        try:
            d = json.loads(line)
            d = {take}
            o = answer(json.dumps(d).encode())
            if "error" not in o:
                o["perPositionFeedback"] = marks_of(d["secretCode"], d["guessedCode"], {faulty})
                o["whiteMisplacedPegs"] = o["perPositionFeedback"].count(1)
        except (LookupError, TypeError, ValueError):
            o = {{"error": "malformed"}}
        print(json.dumps({give}))
"""
SHAPES = {
    "envelope": (
        "d['input']",
        "{'ok': False, **o} if 'error' in o else {'ok': True, 'output': o}",
        {"request": "{input: @}", "response": "not_null(output, @)"},
    ),
    "other names": (
        "dict(secretCode=d['code'], guessedCode=d['try'], symbolCount=d['n'])",
        "o if 'error' in o else {'b': o['blackExactPegs'], 'w': o['whiteMisplacedPegs']}",
        {"request": "{code: secretCode, try: guessedCode, n: symbolCount}", "result": "counts:b,w"},
    ),
    "one board": (
        "dict(secretCode=d[0], guessedCode=d[1], symbolCount=6)",
        "o if 'error' in o else o['perPositionFeedback']",
        {"request": "[secretCode, guessedCode]", "result": "marks:2,1,0", "symbols": 6},
    ),
    "from 1": (
        "recode(d, lambda peg: peg - 1 if type(peg) is int else peg)",
        "o",
        {"alphabet": "1,2,3,4,5,6"},
    ),
    "letters": ("recode(d, 'RGBYOP'.index)", "o", {"alphabet": "RGBYOP", "code_as": "string"}),
}


def command(take, give, faulty=False):
    example = str(EXAMPLES / "python" / "score.py")
    write("target.py", TARGET.format(example=example, take=take, give=give, faulty=faulty))
    return [sys.executable, "target.py"]


@pytest.mark.slow
@pytest.mark.parametrize("name", SHAPES)
def test_a_right_and_a_faulty_target(name):
    take, give, options = SHAPES[name]
    run = check(command(take, give), suite="invalid", length=2, **options)
    assert outcome(run) == "pass"
    assert run.suites["invalid"].passed > 10
    assert "would not survive the mapping" in note(run, "Left out")
    for faulty, found in ((False, "pass"), (True, FAULT)):
        assert outcome(check(command(take, give, faulty), validation=False, **options)) == found


@pytest.mark.slow
def test_a_defect_that_survives_the_mapping_is_still_sent():
    take, give, options = SHAPES["other names"]
    clamps = take.replace("d['n']", "100 if d['n'] == 101 else d['n']")
    (finding,) = check(command(clamps, give), suite="invalid", length=1, **options).findings
    assert (finding.kind, finding.input["symbolCount"]) == ("accepted-invalid", 101)


@pytest.mark.slow
@pytest.mark.parametrize("request_", ["[secretCode, guessedCode]", "[secretCode, guessedCode][:]"])
def test_a_proof_through_a_mapping(request_):
    take, give, _ = SHAPES["one board"]
    options = {"request": request_, "result": "marks:2,1,0", "length": 2, "symbols": 6}
    run = check(command(take, give), exhaustive=True, **options)
    assert (outcome(run), run.suites["exhaustive"].passed) == ("pass", 6**4)


def test_codes_in_an_answer_are_read_back():
    def draw(board):
        return {"secretCode": [next(pegs) for _ in range(board["codeLength"])]}

    options = {"contract": "secret", "length": 2, "symbols": 3, "repeats": "none"}
    options |= {"suite": "boundary", "validation": False, "alphabet": "red,green,blue"}
    pegs = iter(["green", "blue"] * 1000)
    assert outcome(check(draw, **options)) == "pass"
    pegs = iter(["green", "pink"] * 1000)
    assert outcome(check(draw, **options)) == "bad-reply"


def test_an_empty_reply_in_an_envelope_is_an_answer():
    def score(document):
        black, white = pegs_of(document["secretCode"], document["guessedCode"])
        return {"output": "X" * black + "o" * white, "error": None}

    options = {"response": "not_null(output, @)", "result": "pegs:X,o", "validation": False}
    assert outcome(check(score, **options)) == "pass"


def test_a_server():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            code, guess = sent["code"], sent["guess"]
            black = sum(map(str.__eq__, code, guess))
            white = sum(min(code.count(peg), guess.count(peg)) for peg in "123456") - black
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"data": "X" * black + "o" * white}).encode())

        def log_message(self, *_):
            pass

    options = {"request": "{code: secretCode, guess: guessedCode}", "response": "data"}
    options |= {"alphabet": "1..6", "code_as": "string", "validation": False}
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        try:
            assert outcome(check(url, result="pegs:X,o", **options)) == "pass"
            assert outcome(check(url, result="pegs:o,X", **options)) == "pegs-swapped"
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"request": "{code:"}, "--request is not a JMESPath"),
        ({"response": "nope(@)"}, "Unknown function"),
        ({"request": "length(symbolCount)"}, "--request cannot be applied"),
        ({"alphabet": "RGBR"}, "different names"),
        ({"alphabet": "6..1"}, "different names"),
        ({"alphabet": "RGB", "symbols": 6}, "too few"),
        ({"alphabet": "red,green", "code_as": "string"}, "single characters"),
        ({"alphabet": "RGB", "contract": "colors"}, "no meaning"),
        ({"result": "pegs:X"}, "--result takes"),
        ({"result": "pegs:X,o", "contract": "game"}, "no meaning"),
        ({"interpreter": Path("python")}, "needs --call"),
    ],
)
def test_a_wrong_mapping_is_not_the_target_s_fault(options, message):
    with pytest.raises(pegcheck.UsageError, match=message):
        check(PYTHON_EXAMPLE, **options)
