"""Times a default `--call` in a scratch copy, beside the same with `--in-place`."""

import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from classes import SCORER
from measure import costs, report

CALL = [sys.executable, "-m", "pegcheck", "run", "--call", "game.py:score"]
# For each: the number of folders, and of files in each. One folder is the project's own.
SHAPES = {"alone": (0, 0), "50,000 files in 500 folders": (500, 100), "50,000 files": (1, 50_000)}


def main():
    for name, (folders, files) in SHAPES.items():
        with tempfile.TemporaryDirectory() as root, chdir(root):
            Path("game.py").write_text(SCORER)
            for folder in (Path(f"data{n}" if folders > 1 else ".") for n in range(folders)):
                folder.mkdir(exist_ok=True)
                for number in range(files):
                    (folder / f"{number}.txt").write_text("text")
            copied, in_place = costs(CALL, [*CALL, "--in-place"], rounds=7)
        report(f"Default `--call` in a scratch copy: {name}", copied, "`--in-place`", in_place)


if __name__ == "__main__":
    main()
