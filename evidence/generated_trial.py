"""Plays small generated games: no wrong one may pass, no right one fail, and few exit with 2.

    python evidence/generated_trial.py [COUNT [FIRST_SEED [JOBS]]]

pegcheck is told only the command, the menu, and the alphabet if that is not a usual one. A game
draws its own secret unless it takes one, so a second run may differ a little.
"""

import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from small_games.console_games import drawn
from small_games.languages import LANGUAGES


def built(game, folder):
    """Puts the game in the folder, and gives the arguments with which pegcheck plays it."""
    language = LANGUAGES[game.language]
    (folder / language.file).write_text(game.source, "utf-8")
    if language.build:
        subprocess.run(language.build, cwd=folder, check=True)
    return ["play", *game.flags, "--", *game.command]


def outcome(seed):
    game = drawn(random.Random(seed))
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pegcheck", *built(game, Path(folder))]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    status = "crashed" if done.stderr.startswith("Traceback") else done.returncode
    if status != bool(game.fault):
        said = (done.stdout + done.stderr).strip().splitlines()
        print(f"seed {seed}: exit {status} for {game}\n    {said[0][:200]}", flush=True)
    return "wrong" if game.fault else "right", status


def main(count=1000, first=0, jobs=2):
    with ThreadPoolExecutor(jobs) as pool:
        seen = Counter(pool.map(outcome, range(first, first + count)))
    for kind in ("right", "wrong"):
        passed, failed, unsure = (seen[kind, status] for status in range(3))
        print(f"{kind} games: {passed} pass, {failed} fail, {unsure} exit with 2")
    undecided = seen["right", 2] + seen["wrong", 2]
    return seen["right", 0] + seen["wrong", 1] + undecided < count or 10 * undecided >= count


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
