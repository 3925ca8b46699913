"""Times `--call` in Python and JavaScript: the default run, and a proof beside a bare loop.

It needs pegcheck installed, node, and an idle machine.
"""

import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from measure import costs, report

PYTHON = """
def score(secret, guess):
    black = sum(s == g for s, g in zip(secret, guess))
    shared = sum(min(secret.count(c), guess.count(c)) for c in set(secret))
    return {"black": black, "white": shared - black}
"""
PYTHON_LOOP = """
from itertools import product
codes = [list(code) for code in product(range(6), repeat=4)]
for secret in codes:
    for guess in codes:
        score(secret, guess)
"""
JAVASCRIPT = """
function score(secret, guess) {
  const count = (code, symbol) => code.filter((each) => each === symbol).length;
  const black = secret.filter((symbol, i) => symbol === guess[i]).length;
  let shared = 0;
  for (const c of new Set(secret)) shared += Math.min(count(secret, c), count(guess, c));
  return { black, white: shared - black };
}
"""
JAVASCRIPT_LOOP = """
const codes = Array.from({ length: 1296 }, (_, n) => [216, 36, 6, 1].map((d) => ((n / d) | 0) % 6));
let whites = 0;
for (const secret of codes) for (const guess of codes) whites += score(secret, guess).white;
console.log(whites);
"""
CALL = [sys.executable, "-m", "pegcheck", "run", "--call"]
EXHAUSTIVE = ["--exhaustive", "--length", "4", "--symbols", "6"]


def main():
    Path("game.py").write_text(PYTHON)
    Path("loop.py").write_text(PYTHON + PYTHON_LOOP)
    Path("game.js").write_text(JAVASCRIPT)
    Path("loop.js").write_text(JAVASCRIPT + JAVASCRIPT_LOOP)
    python, javascript = costs([*CALL, "game.py:score"], [*CALL, "game.js:score"], rounds=5)
    report("Default `--call`, Python", python)
    report("Default `--call`, JavaScript", javascript, "Python", python)
    for name, program, ending in [("Python", sys.executable, "py"), ("JavaScript", "node", "js")]:
        proof, loop = costs(
            [*CALL, f"game.{ending}:score", *EXHAUSTIVE], [program, f"loop.{ending}"]
        )
        report(f"`--call --exhaustive` on 4x6, {name}", proof, "a bare loop", loop)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main()
