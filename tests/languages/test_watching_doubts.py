"""A JavaScript handler gives no marks where a stand-in would be the cause of the verdict."""

import json
import subprocess
from pathlib import Path

import pytest

import pegcheck._languages.javascript as javascript
from pegcheck._languages.project_scan import scan
from support.calls import write

pytestmark = pytest.mark.slow

PAGE = """
    {top}
    function submit() {{ {body} }}
    button.onclick = () => {{ submit(); finish(); }};
"""
RIGHT = """
    let left = [...secret];
    for (let i = 0; i < 5; i++)
      if (guess[i] === secret[i]) { tiles[i].className = "green"; left[i] = null; }
    for (let i = 0; i < 5; i++) {
      if (guess[i] === secret[i]) continue;
      const at = left.indexOf(guess[i]);
      if (at >= 0) { tiles[i].className = "yellow"; left[at] = null; }
    }
"""
NAIVE = """
    for (let i = 0; i < 5; i++)
      tiles[i].className = guess[i] === secret[i] ? "green" : secret.includes(guess[i]) && "yellow";
"""
CORRECTION = """
    for (let i = 0; i < 5; i++)
      if (cells[i].classList.contains("yellow") && isSpent(i)) cells[i].className = "";
"""
TALLY = "function finish() { for (const t of row) if (spare[t.letter]-- < 1) t.className = ''; }"
# Each has what stands above the handler, and its body.
IN_DOUBT = {
    "a text that is assigned to": ("", RIGHT.replace("[...secret]", "secret.slice()")),
    "a case that is changed but once": (
        "",
        RIGHT.replace("guess[i] ===", "guess[i].toLowerCase() ===")
        .replace("indexOf(guess[i])", "indexOf(guess[i].toLowerCase())")
        .replace("left[at] = null", "left[left.indexOf(guess[i])] = null"),
    ),
    "a list that a package changes": ("", RIGHT.replace("left[at] = null", "_.pullAt(left, at)")),
    "a loop that ends early": ("const last = 4;", RIGHT.replace("i < 5", "i < last")),
    "a setting": ("", f"if (Settings.easy) {{ {NAIVE} }} else {{ {RIGHT} }}"),
    "tiles that are found again": ("", NAIVE + CORRECTION),
    "a tally that is used up later": (TALLY, NAIVE),
    "a loop that never ends": ("", RIGHT + "for (;;) try { retry(); } catch {}"),
}
RUN = """
    const __pegcheck = { watch: require(WATCHING).scorerOf };
    try { PROGRAM console.log(...tiles("abide", "speed")); } catch (e) { console.log("refused"); }
"""


def marks(top, body):
    write("wordle/app.js", PAGE.format(top=top, body=body))
    piece = scan(Path("wordle")).lifted[0]
    watching = json.dumps(str(Path(javascript.__file__).with_name("watching.cjs")))
    script = RUN.replace("WATCHING", watching).replace("PROGRAM", piece.program)
    done = subprocess.run(["node", "-"], input=script, capture_output=True, text=True, check=True)
    return done.stdout.strip()


@pytest.mark.parametrize("kind", IN_DOUBT)
def test_marks_that_hang_on_a_stand_in_are_refused(kind):
    assert marks(*IN_DOUBT[kind]) == "refused"


def test_a_tally_elsewhere_casts_doubt_only_on_too_many_marks():
    assert marks(TALLY, RIGHT) == "absent absent misplaced absent misplaced"
    assert marks("", NAIVE) == "absent absent misplaced misplaced misplaced"
