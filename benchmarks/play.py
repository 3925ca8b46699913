"""Measures `pegcheck play` on console games that answer at once, and prints a Markdown table.

    python benchmarks/play.py

The baseline starts the same game 20 times on a pipe, with ten guesses typed ahead. It exits with 1
if a check takes 5 s or more, so it needs an idle machine.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from classes import SCORER
from measure import Undecided, costs, report, row

GAMES = Path(__file__).resolve().parent.parent / "examples" / "games"
PLAY = [sys.executable, "-m", "pegcheck", "play", "--"]
RIGHT = [sys.executable, GAMES / "right.py"]
LIMIT_SECONDS = 5
NOISE = """
import random
for _ in range(10):
    input("Guess: ")
    print("".join(random.choices("XO.", k=4)), random.randrange(5), random.randrange(5))
"""


def typed_ahead():
    for _ in range(20):
        subprocess.run([*RIGHT, "6543"], input=b"1123\n" * 10, capture_output=True, check=True)


def main():
    row("Work", "Time", "Peak memory", "Baseline", "Ratio")
    row("---", "---:", "---:", "---", "---:")
    bare, hidden, given = costs(
        [sys.executable, __file__, "baseline"],
        [*PLAY, *RIGHT],
        [*PLAY, *RIGHT, "{secret}"],
        rounds=5,
    )
    report("`play`, 20 games, hidden secret", hidden, "the games alone", bare)
    report("`play`, 20 games, `{secret}`", given, "the games alone", bare)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.py").write_text(SCORER)
        unread, call = costs(
            Undecided([*PLAY, sys.executable, "-c", NOISE]),
            [sys.executable, "-m", "pegcheck", "run", "--call", f"{folder}/game.py:score"],
        )
    report("Exit 2 from `play` on random marks and numbers", unread, "one default `--call`", call)
    if max(hidden.seconds, given.seconds) >= LIMIT_SECONDS:
        sys.exit(f"a check took {LIMIT_SECONDS} s or more")


if __name__ == "__main__":
    typed_ahead() if sys.argv[1:] == ["baseline"] else main()
