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
STORED = """
    const left = [...secret].filter((letter, i) => letter !== guess[i]);
    const marks = [...guess].map((letter, i) => {
      if (letter === secret[i]) return "green";
      return left.includes(letter) && left.splice(left.indexOf(letter), 1) ? "yellow" : "gray";
    });
    history.push(marks);
    for (let i = 0; i < 5; i++)
"""
SECOND_PASS = RIGHT[RIGHT.index("for (let i = 0; i < 5; i++) {") :]
FIRST_PASS = RIGHT.removesuffix(SECOND_PASS)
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
    "callbacks that wait for each other": (
        "",
        """
        const left = [...secret];
        [...guess].forEach(async (letter, i) => {
          if (letter === secret[i]) { tiles[i].className = "green"; left[i] = null; return; }
          await sleep(300);
          const at = left.indexOf(letter);
          if (at >= 0) { tiles[i].className = "yellow"; left[at] = null; }
        });
        """,
    ),
    "yellow tiles that a selector finds": (
        "",
        NAIVE
        + 'for (const t of row.querySelectorAll(".yellow")) if (isSpent(t)) t.className = "";',
    ),
    "notes that the last guess left": (
        "const Used = {};",
        RIGHT.replace("left[i] = null", "Used[i] = true")
        .replace("left[at] = null", "Used[at] = true")
        .replace("indexOf(guess[i])", "findIndex((each, k) => each === guess[i] && !Used[k])"),
    ),
    "tiles that are found by letter": ("", STORED + "find(guess[i]).className = marks[i];"),
    "tiles that are asked for their letter": (
        "",
        STORED + "for (const t of tiles) if (t.innerText === guess[i]) t.className = marks[i];",
    ),
    "marks that are printed by letter": (
        "",
        STORED + "console.log(marks[guess.indexOf(guess[i])]);",
    ),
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


def test_timers_run_in_the_order_of_their_delays():
    greens = FIRST_PASS.replace("let left", "left")
    body = f"let left; setTimeout(() => {{ {SECOND_PASS} }}, 9); setTimeout(() => {{ {greens} }});"
    assert marks("", body) == "absent absent misplaced absent misplaced"


def test_a_keyboard_is_painted_by_letter_beside_stored_marks():
    body = STORED + "keys[guess[i]].className = marks[i];"
    assert marks("", body) == "absent absent misplaced absent misplaced"


@pytest.mark.parametrize(
    "use",
    ["Tile({ letter, i, word: WORD })", "<Tile letter={letter} i={i} word={WORD} />"],
    ids=["called", "as an element"],
)
def test_a_function_for_one_tile_is_watched_only_with_the_secret_itself(use):
    tile = """
        function Tile({ letter, i, word }) {
          setLook(letter === word[i] ? "green" : word.includes(letter) ? "yellow" : "gray");
        }
    """
    body = "const left = [...secret]; left[spent] = null; show((letter, i) => " + use + ");"
    assert marks(tile, body.replace("WORD", "left")) == "refused"
    assert marks(tile, body.replace("WORD", "secret")).count("misplaced") == 3
