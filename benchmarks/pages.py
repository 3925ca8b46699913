"""Measures `pegcheck play --page` on two animated games, and prints a Markdown table.

    python benchmarks/pages.py

The baseline only starts the browser and opens the page. It exits with 1 if the wrong game takes
10 s to fail or the right one 30 s to pass, so it needs an idle machine.
"""

import sys
from pathlib import Path

from measure import Failing, costs, report, row

PAGES = Path(__file__).resolve().parent.parent / "examples" / "pages"
PLAY = [sys.executable, "-m", "pegcheck", "play", "--page"]
FAIL_SECONDS, PASS_SECONDS = 10, 30


def open_the_page():
    from playwright.sync_api import sync_playwright

    from pegcheck._targets.page.chromium import launch_options

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options()).new_page()
        page.goto((PAGES / "right" / "index.html").as_uri())


def main():
    row("Work", "Time", "Peak memory", "Baseline", "Ratio")
    row("---", "---:", "---:", "---", "---:")
    bare, wrong, right = costs(
        [sys.executable, __file__, "baseline"],
        Failing([*PLAY, PAGES / "wrong"]),
        [*PLAY, PAGES / "right"],
    )
    report("`play --page`, a common fault", wrong, "opening the page", bare)
    report("`play --page`, a right game", right, "opening the page", bare)
    if wrong.seconds >= FAIL_SECONDS or right.seconds >= PASS_SECONDS:
        sys.exit(f"a fail must take under {FAIL_SECONDS} s, and a pass under {PASS_SECONDS} s")


if __name__ == "__main__":
    open_the_page() if sys.argv[1:] == ["baseline"] else main()
