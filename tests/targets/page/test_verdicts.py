"""Whole checks of pages."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from pegcheck._checks.play.breaches import Breach
from pegcheck._reports import render
from pegcheck._targets.page.site import Site
from support import need
from support.pages import write_page

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[3] / "examples" / "pages"


def pegcheck(*words, prelude="pass", **variables):
    code = f"import sys; {prelude}; from pegcheck._cli import main; main()"
    command = [sys.executable, "-c", code, *words]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)


def test_a_fault_is_named_shrunk_and_drawn_and_its_replay_passes_once_mended(play, tab):
    run = play(page=str(EXAMPLES / "wrong"), games=3)
    (finding,) = run.findings
    assert (run.exit_status, finding.faults) == (1, ("guess-membership",))
    assert not run.ledger.unknown
    assert finding.shown.secret and len(finding.shown.turns) == 1
    tab.set_content(render("html", [run]))
    assert tab.evaluate("document.querySelector('img.picture').naturalWidth") > 300
    again = run.learnt | finding.narrowing
    assert play(page=str(EXAMPLES / "wrong"), **again).exit_status == 1
    assert play(page=str(EXAMPLES / "right"), **again).exit_status == 0
    other_secret = play(page=str(EXAMPLES / "right"), **again | {"seed": again["seed"] + 1})
    assert (other_secret.exit_status, other_secret.findings) == (2, ())


def test_a_running_site_with_six_letters_in_orange_and_blue_is_held_to_hard_mode(play):
    words = "banana bandit planet plates letter better street secret rocket pocket animal anthem"
    colors = ["#787c7e", "#85c0f9", "#f5793a"]
    write_page(words=words.split(), size=6, hard=True, keyboard=True, colors=colors)
    with closing(Site(Path("index.html"), Path(), Path())) as site:
        run = play(page=site.url, hard_mode=True)
        assert (run.exit_status, run.learnt["length"]) == (0, 6), run.error
        assert "a keyboard, since none was read" in run.unchecked
        write_page(words=words.split(), size=6, secret="planet")
        pins = run.learnt | {"result": "marks:green,yellow,grey"}
        lax = play(page=site.url, hard_mode=True, replay="planet plates banana", **pins)
    assert [finding.kind for finding in lax.findings] == ["accepted-invalid"], lax.error


GOES_ON = "if (++turn < 6) [guess, busy] = ['', false]"
COVERS = "position: fixed; inset: 0; margin: 0"
LOST = "say(`Game over! The word was ${secret}`)"


@pytest.mark.parametrize(
    ("how", "games", "breach"),
    [
        ({"noWin": True}, 2, Breach.NO_WIN),
        ({"onWin": GOES_ON}, 2, Breach.GOES_ON_AFTER_WIN),
        ({"onWin": f"if (turn === 5) {LOST}", "onLoss": LOST}, 3, Breach.WIN_CALLED_LOSS),
        ({"onLoss": "say('Congratulations! You guessed the word!')"}, 3, Breach.FALSE_WIN),
    ],
)
def test_the_end_of_a_game_is_judged(play, how, games, breach):
    write_page(**how)
    assert [finding.advice for finding in play(games=games).findings] == [breach.advice]


@pytest.mark.parametrize(
    "then",
    [
        "setTimeout(() => location.reload(), 5000)",
        f"make(document.body, 'p', {{style: {COVERS!r}}})",
    ],
    ids=["a restart", "a dialog"],
)
def test_a_guess_after_a_win_does_not_count_if_a_player_sees_the_end(opened, then):
    write_page(secret="erase", onWin=f"{GOES_ON}; {then}")
    game = opened().start_seeded(1)
    assert [game.guess(word).over for word in ("speed", "erase", "crane")] == [False, False, True]


def test_a_game_of_text_needs_no_flags(play):
    write_page(name="pegs_page.html")
    run = play(games=3)
    assert (run.exit_status, run.learnt["preset"], run.learnt["input"]) == (
        0,
        "mastermind",
        "#code",
    )


def test_a_configured_page_is_built_for_each_folder_and_leaves_no_browser(tmp_path):
    need("chromium")
    write_page("source", keyboard=True, lowersKeys=True)
    Path("class/ann").mkdir(parents=True)
    shutil.copy("source/index.html", "class/ann/page.txt")
    build = shlex.join(["sh", "-c", "mkdir dist && cp page.txt dist/index.html"])
    Path("pegcheck.toml").write_text(f'page = "."\neach = "class/*"\nbuild = {json.dumps(build)}')
    done = pegcheck("play", "--games", "4", "--html", "report.html", PAGE_TEST=str(tmp_path))
    assert done.returncode == 1, done.stdout + done.stderr
    assert "A key does not show the best mark" in Path("report.html").read_text()
    assert [path.name for path in Path("class/ann").iterdir()] == ["page.txt"]
    processes = psutil.process_iter(["environ"])
    marked = [p for p in processes if (p.info["environ"] or {}).get("PAGE_TEST") == str(tmp_path)]
    assert psutil.wait_procs(marked, timeout=10)[1] == []


def test_without_playwright_or_a_browser_it_gives_the_command(tmp_path):
    write_page()
    done = pegcheck("play", "--page", ".", prelude="sys.modules['playwright'] = None")
    assert done.returncode == 2
    assert "pip install 'pegcheck[browser]'" in done.stdout + done.stderr
    done = pegcheck("play", "--page", ".", PATH="", PLAYWRIGHT_BROWSERS_PATH=str(tmp_path))
    assert done.returncode == 2
    assert "-m playwright install chromium" in done.stdout + done.stderr
