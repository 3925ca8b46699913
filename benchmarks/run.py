"""Measures pegcheck beside its baselines, and prints a Markdown table.

    python benchmarks/run.py [GROUP...]

It needs pegcheck installed, a C compiler called cc, and an idle machine.
"""

import json
import subprocess
import sys
import tempfile
from contextlib import chdir
from itertools import product
from pathlib import Path

from measure import Failing, Inner, costs, once, report, row

HERE = Path(__file__).resolve().parent
PEGCHECK = [sys.executable, "-m", "pegcheck"]
RUN, SERVE = [*PEGCHECK, "run"], [*PEGCHECK, "serve"]
JOB = [sys.executable, HERE / "jobs.py"]
EXAMPLE = [sys.executable, HERE.parent / "examples" / "python" / "score.py"]


def inner(*arguments):
    return Inner([*JOB, *arguments])


def default():
    ours, theirs = costs([*RUN, "--", *EXAMPLE], [*JOB, "hypothesis_test", *EXAMPLE])
    report("Default run, Python example", ours, "a Hypothesis test", theirs)


def write_pairs(name, symbols):
    codes = [json.dumps(code, separators=(",", ":")) for code in product(range(symbols), repeat=4)]
    tails = [f',"guessedCode":{code},"symbolCount":{symbols}}}\n' for code in codes]
    with Path(name).open("w") as file:
        for head in (f'{{"secretCode":{code}' for code in codes):
            file.write(head + head.join(tails))


def exhaustive():
    subprocess.check_call(["cc", "-O2", "-o", "fast", HERE / "fast_scorer.c"])
    subprocess.check_call(["cc", "-O2", "-DFAULTY", "-o", "wrong", HERE / "fast_scorer.c"])
    prove = [*RUN, "--exhaustive", "--no-validation", "--length", 4, "--symbols"]
    piped = inner("pipe", "lines", "./fast")
    write_pairs("lines", 6)
    failing = Failing([*prove, 6, "--", "./wrong"])
    alone, right, wrong = costs(piped, [*prove, 6, "--", "./fast"], failing, rounds=5)
    report("Every pair of 4x6 (1,679,616), C scorer", right, "the scorer alone", alone)
    report("The same, a wrong C scorer", wrong, "the right one", right)
    write_pairs("lines", 8)
    alone, larger = costs(piped, [*prove, 8, "--", "./fast"])
    report("Every pair of 4x8 (16,777,216), C scorer", larger, "the scorer alone", alone)


def http():
    once([*PEGCHECK, "generate", "-o", "cases"])
    with subprocess.Popen([*SERVE, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            ours, bare = costs([*RUN, "--url", url], [*JOB, "post", url, "cases"])
        finally:
            server.kill()
    report("Default run over HTTP, `serve`", ours, "a bare urllib3 loop", bare)


def oracle():
    for work, job in [("Filter a million candidates", "million"), ("Knuth's tree, 4x6", "knuth")]:
        (ours,) = costs(inner(job, "oracle"))
        report(work, ours, "plain Python", once(inner(job, "plain")))
    report("Candidates of 8x8, 32 replies", once(inner("largest_board")))
    report("One `entropy` move, 6x6", once(inner("largest_move", 6, 6, "yes")))
    move = once(inner("largest_move", 8, 8, "no"))
    report("One `entropy` move, 8x8 without repeats", move)


def contracts():
    plain = once([*RUN, "--", *SERVE])
    report("Default run of `feedback`, `serve`", plain)
    for name in ("colors", "candidates", "game", "solver", "secret"):
        cost = once([*RUN, "--contract", name, "--", *SERVE])
        report(f"Default run of `{name}`, `serve`", cost, "`feedback`", plain)
    settings = ["--length", "4..6", "--symbols", "6..10", "--set", "strategy=any"]
    cost = once([*RUN, "--contract", "solver", *settings, "--", *SERVE])
    report("`any` on the eighteen settings, `serve`", cost, "`feedback`", plain)


GROUPS = {group.__name__: group for group in (default, exhaustive, http, oracle, contracts)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(GROUPS):
        sys.exit(f"usage: run.py [{' | '.join(GROUPS)}]...")
    row("Work", "Time", "Peak memory", "Baseline", "Ratio")
    row("---", "---:", "---:", "---", "---:")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in sys.argv[1:] or GROUPS:
            GROUPS[name]()
