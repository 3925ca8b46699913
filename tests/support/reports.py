"""Runs for the reports to show, each made once, by a real target."""

import json
import sys
from functools import cache
from pathlib import Path

import pegcheck
import pegcheck_oracle
from pegcheck._files.runs import runs_by_file
from pegcheck._reports import FORMATS, render, terminal
from support import EXAMPLES

BUGGY = [sys.executable, str(EXAMPLES / "buggy" / "score.py")]
MARKUP = "</pre></title><script>alert(1)</script><img src=x onerror=alert(1)>]]>"
MARKDOWN = "```` ` | [a](b) ![c](d) *e* </details>"
UNSEEN = "\x1b[2J\x1b]0;t\x07\x9b\r\x7f\u202e\ufffe"
HOSTILE = MARKUP + MARKDOWN + UNSEEN

# It writes its argument in every place where a target can, with what no argument can hold.
_BABBLER = r"""
import json, os, sys
text = sys.argv[1] + "\0\ud800"
raw = text.encode(errors="surrogatepass") + b"\xff"
os.write(2, raw + b"\n```\n# heading\nPASS conforms\n")
for line in sys.stdin if len(sys.argv) == 2 else sys.exit(3):
    count = json.loads(line)["symbolCount"]
    counts = {"blackExactPegs": 0, "whiteMisplacedPegs": 0}
    replies = [{"error": text}, {text: text, **counts, "perPositionFeedback": [0]},
               {**counts, "perPositionFeedback": [text]}]
    os.write(1, (json.dumps(replies[count - 1]).encode() if count < 4 else raw) + b"\n")
"""


def reports(runs):
    """Every report for people and CI servers, by name."""
    texts = {name: render(name, runs) for name in FORMATS if name not in ("json", "csv")}
    return texts | {"terminal": terminal.render(runs)}


def run_file(*runs):
    """These run documents, as `pegcheck report` reads them."""
    Path("runs.json").write_text(json.dumps({"formatVersion": 1, "runs": runs}))
    return read_runs(["runs.json"])


def least_run(verdict="pass", **members):
    """A run document with only the members that the format fixes."""
    profile = {"length": [1, 128], "symbols": [1, 100], "repeats": "both"}
    failed = int(verdict == "fail")
    return {
        "target": "node score.js",
        "contract": "feedback",
        "verdict": verdict,
        "profile": profile | {"countsOnly": False, "validation": True},
        "totals": {"cases": 7 + failed, "passed": 7, "failed": failed, "known": 0, "notRun": 0},
        "findings": [],
        **members,
    }


def finding(document, expected, actual, **members):
    fixed = {"kind": "wrong-answer", "count": 1, "faults": []}
    return fixed | {"input": document, "expected": expected, "actual": actual} | members


def _feedback(document):
    return pegcheck_oracle.answer("feedback", document)


def _cases(*documents):
    Path("cases.jsonl").write_text("".join(json.dumps({"input": d}) + "\n" for d in documents))
    return "cases.jsonl"


@cache
def buggy():
    return pegcheck.check(BUGGY, suite=["golden", "patterns"], length="1..3")


@cache
def right():
    options = {"length": "4", "symbols": "6", "counts_only": True}
    return pegcheck.check(_feedback, suite=["golden", "boundary"], **options)


@cache
def absent():
    return pegcheck.check(["./no-such-program"])


@cache
def longest():
    """Right but for the mark at position 100, which only the longest codes have here."""

    def score(document):
        answer = _feedback(document)
        if len(document["secretCode"]) == 128:
            answer["perPositionFeedback"][100] = 1
        return answer

    short = {"secretCode": [0], "guessedCode": [0], "symbolCount": 1}
    long = {"secretCode": [0] * 128, "guessedCode": [0] * 128, "symbolCount": 1}
    return pegcheck.check(score, cases=_cases(short, long))


@cache
def lax():
    """It validates nothing, and gets every answer wrong."""
    answer = {"blackExactPegs": 0, "whiteMisplacedPegs": 999, "perPositionFeedback": []}
    program = f"import sys\nfor _ in sys.stdin.buffer: print({json.dumps(answer)!r})"
    return pegcheck.check([sys.executable, "-c", program], suite=["patterns", "invalid"])


@cache
def solver():
    pins = {"strategy": "simple", "allowRepetition": True}
    options = {"length": "4", "symbols": "6", "set": pins, "suite": ["games"]}
    return pegcheck.check(
        lambda document: pegcheck_oracle.answer("solver", document), contract="solver", **options
    )


@cache
def stuck_solver():
    pins = {"strategy": "simple", "allowRepetition": True}
    options = {"length": "4", "symbols": "6", "set": pins, "suite": ["games"]}
    return pegcheck.check(lambda _: {"guessedCode": [0] * 4}, contract="solver", **options)


@cache
def hostile():
    """Two runs: one with a finding for each kind of reply, one that could not be made."""
    Path("babbler.py").write_text(_BABBLER)
    command = [sys.executable, "babbler.py", HOSTILE]
    documents = ({"secretCode": [0], "guessedCode": [0], "symbolCount": n} for n in range(1, 5))
    cases = _cases(*documents)
    return pegcheck.check(command, cases=cases), pegcheck.check([*command, "die"], cases=cases)


def read_runs(paths):
    return [run for _, run in runs_by_file(paths)]
