"""Times `--each` on 30 Python functions, beside one default `--call`."""

import sys
import tempfile
from pathlib import Path

from measure import costs, report

SCORER = """
def score(secret, guess):
    black = sum(s == g for s, g in zip(secret, guess))
    shared = sum(min(secret.count(c), guess.count(c)) for c in set(secret))
    return {"black": black, "white": shared - black}
"""
RUN = [sys.executable, "-m", "pegcheck", "run"]


def main():
    with tempfile.TemporaryDirectory() as root:
        for number in range(30):
            Path(root, str(number)).mkdir()
            Path(root, str(number), "game.py").write_text(SCORER)
        each, one = costs(
            [*RUN, "--each", f"{root}/*", "--call", "game.py:score"],
            [*RUN, "--call", f"{root}/0/game.py:score"],
        )
    report("`--each`, 30 Python functions, a job for each core", each, "one default `--call`", one)


if __name__ == "__main__":
    main()
