"""The shapes in which a JavaScript component, store or script marks its tiles."""

import json
import subprocess
from pathlib import Path

import pytest

import pegcheck._languages.javascript as javascript
from pegcheck._languages.project_scan import scan
from support.calls import write

MARK = 'guess[i] === secret[i] ? "green" : secret.includes(guess[i]) ? "yellow" : "gray"'
EACH = "for (let i = 0; i < 5; i++)"
# Each has the fault guess-membership.
SHAPES = {
    "tiles deep inside other elements": f"""
        const cells = []; {EACH} cells.push(<td><Tile look={{{MARK}}} /></td>);
        return <div><table><tbody><tr>{{cells}}</tr></tbody></table></div>;
    """,
    "a constant that is worked out from one that is imported": f"""
        {EACH} tiles[i].className = {MARK};
        show(ROWS * 5 - filled);
    """,
    "a guess that two tests guard": f"""
        const guess = []; {EACH} guess.push(typed && typed[i] ? typed[i] : "");
        {EACH} tiles[i].className = {MARK};
    """,
    "marks that are added to a text": f"{EACH} states[row] += ({MARK}).at(-1);",
    "a second callback": f"watch(() => done, () => {{ {EACH} tiles[i].className = {MARK}; }});",
    "a reducer with two cases that compare": f"""
        switch (action.type) {{
          case CLEAR: return guess[at] === last;
          case SUBMIT: {EACH} tiles[i].className = {MARK};
        }}
    """,
    "tiles that know their place": f"""
        for (const tile of tiles) {{ const i = tile.letterNum; tile.className = {MARK}; }}
    """,
    "a row that is only printed": """
        const paint = (l, i) =>
          l === secret[i] ? ink.bold.green(l) : secret.includes(l) ? ink.yellow(l) : ink.gray(l);
        console.log([...guess].map((l, i) => paint(l, i)).join(""));
    """,
    "a win that goes through the earlier rows": f"""
        {EACH} tiles[i].className = {MARK};
        if (guess === secret) show(board[0].map((tile) => icons[tile.state]));
    """,
    "a word that is looked up": f"""
        function isInDictionary(word) {{ while (true) if (next() === word) return true; }}
        if (isInDictionary(guess)) {EACH} tiles[i].className = {MARK};
    """,
}
TILE = """
    function Tile({ letter, i, word }) {
      return letter === word[i] ? "green" : word.includes(letter) ? "yellow" : "gray";
    }
    function Row() {
      const [kept, setKept] = useState("");
      const secret = (await fetch(HOST + "/words")).split("\\n").map((w) => w.trim())[day];
      BEFORE
      return [...guess].map((letter, i) => <Tile letter={letter} i={i} word={WORD} />);
    }
"""
# Each has what comes before the tiles, and the word that they are given.
MASKS = {
    "mapped": ("const left = [...secret].map((l, i) => (isGreen(i) ? BLANK : l));", "left"),
    "spliced": ("const left = secret.split(''); left.splice(at, 1, BLANK);", "left"),
    "pushed": ("const left = []; for (const l of secret) left.push(hide(l));", "left"),
    "cut": ("const left = `${secret.slice(0, at)}${BLANK}${secret.slice(at + 1)}`;", "left"),
    "kept as state": ("setKept(secret.replace(FOUND, BLANK));", "kept"),
}
RUN = """
    const __pegcheck = { watch: (piece) => require(WATCHING).scorerOf(piece, "way.json") };
    PROGRAM console.log(...tiles("abide", "speed"));
"""


def marks(source):
    write("wordle/app.jsx", f"{source} Board();")
    piece = scan(Path("wordle")).lifted[0]
    watching = json.dumps(str(Path(javascript.__file__).with_name("watching.cjs")))
    script = RUN.replace("WATCHING", watching).replace("PROGRAM", piece.program)
    done = subprocess.run(["node", "-"], input=script, capture_output=True, text=True, check=False)
    return done.stdout.strip() or done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_the_marks_of_a_shape_are_seen(shape):
    source = f"export function Board() {{ {SHAPES[shape]} }}"
    assert marks(source) == "absent absent misplaced misplaced misplaced"


@pytest.mark.slow
def test_a_later_process_gives_the_marks_of_the_first():
    source = f"export function Board() {{ {EACH} tiles[i].className = {MARK}; }}"
    assert marks(source) == "absent absent misplaced misplaced misplaced"
    assert Path("way.json").exists()
    assert marks(source) == "absent absent misplaced misplaced misplaced"


def is_held_back(before, word):
    write("wordle/app.jsx", TILE.replace("BEFORE", before).replace("WORD", word))
    program = scan(Path("wordle")).lifted[0].program
    return "word" in json.loads(program[program.index("{") : -2])["masked"]


@pytest.mark.parametrize("mask", MASKS)
def test_a_secret_that_was_put_together_anew_may_be_masked(mask):
    assert is_held_back(*MASKS[mask])


def test_a_secret_that_is_picked_from_a_list_which_was_put_together_is_not():
    assert not is_held_back("setKept(secret.toUpperCase());", "kept")
