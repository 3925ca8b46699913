"""Times `pegcheck verify` on long logs, beside `json.loads` on each line of the same records."""

import json
import random
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from measure import costs, report, row

from pegcheck_oracle import feedback

VERIFY = [sys.executable, "-m", "pegcheck", "verify"]
PARSE = [sys.executable, Path(__file__).resolve().with_name("jobs.py"), "parse"]
OUTPUT = ("blackExactPegs", "whiteMisplacedPegs", "perPositionFeedback")


def write_logs(count):
    """Random pairs of the classic board with their right answers, as a case file and as CSV."""
    draw = random.Random(0)
    with Path("log.jsonl").open("w") as lines, Path("log.csv").open("w") as table:
        print("secret,guess,black,white", file=table)
        for _ in range(count):
            secret, guess = (draw.choices(range(6), k=4) for _ in range(2))
            pegs = feedback(secret, guess)
            given = {"secretCode": secret, "guessedCode": guess, "symbolCount": 6}
            output = dict(zip(OUTPUT, pegs, strict=True))
            print(json.dumps({"input": given, "output": output}), file=lines)
            codes = ("".join(str(symbol + 1) for symbol in code) for code in (secret, guess))
            print(*codes, pegs.black, pegs.white, sep=",", file=table)


def main():
    row("Work", "Time", "Peak memory", "Baseline", "Ratio")
    row("---", "---:", "---:", "---", "---:")
    for count in (400_000, 1_600_000):
        write_logs(count)
        *ours, parsing = costs([*VERIFY, "log.jsonl"], [*VERIFY, "log.csv"], [*PARSE, "log.jsonl"])
        for form, cost in zip(("JSON Lines", "CSV"), ours, strict=True):
            report(f"`verify`, {count:,} records, {form}", cost, "`json.loads` on each", parsing)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main()
