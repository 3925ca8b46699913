"""A right and a faulty rule for the tests of functions to dress up, and ways to check them."""

import inspect
import shlex
from pathlib import Path
from textwrap import dedent
from unittest.mock import patch

import pegcheck
from pegcheck._diagnosis.findings import Diagnosis

FAULT = "leftovers-not-consumed"


def marks_of(secret, guess, faulty=False):
    left = [s for s, g in zip(secret, guess, strict=True) if s != g]
    marks = []
    for s, g in zip(secret, guess, strict=True):
        marks.append(2 if s == g else int(g in left))
        if marks[-1] == 1 and not faulty:
            left.remove(g)
    return marks


def pegs_of(secret, guess, faulty=False):
    marks = marks_of(secret, guess, faulty)
    return marks.count(2), marks.count(1)


PYTHON = (
    inspect.getsource(marks_of).replace(", strict=True", "")  # Older interpreters run it too.
    + "\ndef pegs(secret, guess):\n    marks = marks_of(secret, guess, FAULTY)"
    + "\n    return marks.count(2), marks.count(1)\n"
)
JAVASCRIPT = """
function pegs(secret, guess) {
  const left = [...secret].filter((s, i) => s !== guess[i]);
  let [black, white] = [0, 0];
  [...guess].forEach((g, i) => {
    if (g === secret[i]) black++;
    else if (left.includes(g)) {
      white++;
      if (!FAULTY) left.splice(left.indexOf(g), 1);
    }
  });
  return [black, white];
}
"""


def write(name, source, faulty=False):
    """Save a file, with a function `pegs(secret, guess)` in place of the line RULE."""
    rule = PYTHON.replace("FAULTY", str(faulty))
    if not name.endswith(".py"):
        rule = JAVASCRIPT.replace("FAULTY", str(faulty).lower())
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(dedent(source).replace("RULE", rule), "utf-8")


def check(target, **options):
    """On the golden cases, or on a few random ones where the board has no golden case.

    Shrinking a failure doubles the processes that are started, and has tests of its own.
    """
    few = {"suite": "random", "only": "random/[0-3]*"} if options.pop("odd", False) else {}
    with patch.object(Diagnosis, "_may_shrink", return_value=False):
        return pegcheck.check(target, **{"suite": "golden", **few, **options})


def outcome(run):
    """The names of what was found, or else the error or the verdict."""
    found = [name for finding in run.findings for name in finding.faults or [finding.kind]]
    assert (run.verdict == "fail") == bool(found)
    return " ".join(found) or run.error or run.verdict


def note(run, start):
    return next((text for text in run.notes if text.startswith(start)), "")


def pins(run):
    """The printed pins: words for a file, or keyword arguments for a function of this process."""
    text = note(run, "To pin that: ").removeprefix("To pin that: ")
    return shlex.split(text) if text.startswith("--") else eval(f"dict({text})")
