"""A piece of JavaScript is run among unknowns, and its tiles are found by what it does."""

import json
import subprocess
from itertools import product
from pathlib import Path

import pytest

from pegcheck._languages import javascript
from pegcheck._languages.project_scan import scan
from support.calls import check, marks_of, write

PAIRS = list(product(["crane", "speed", "allay"], ["eerie", "llama", "erase", "crane"]))
RUNNER = """
const __pegcheck = { watch: require(process.argv[1]).scorerOf };
const [programs, pairs] = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const run = (program) => {
  try {
    const tiles = eval(`${program}; tiles`);
    return pairs.map((pair) => tiles(...pair));
  } catch (error) {
    return error.message;
  }
};
console.log(JSON.stringify(programs.map(run)));
"""
# FIRST is what comes before the loop, and MARK what is done with `isExact` and `isNear`.
HANDLER = """
    const submit = async (event) => {
      if (event.key !== "Enter" || isOver) return;
      FIRST
      const left = [...answer].filter((letter, i) => letter !== typed[i]);
      for (let i = 0; i < SIZE; i++) {
        const isExact = typed[i] === answer[i];
        const isNear = !isExact && left.includes(typed[i]);
        if (isNear) { USE_UP }
        MARK
      }
    };
    listen(submit);
"""
USE_UP = "left.splice(left.indexOf(typed[i]), 1);"
COLOUR = 'isExact ? "green" : isNear ? "yellow" : "gray"'
PAINT = f"tiles[i].className = {COLOUR};"


def handler(mark=PAINT, first=""):
    return HANDLER.replace("FIRST", first).replace("MARK", mark)


def watched(source, use_up=USE_UP):
    """The marks that the first piece gives for PAIRS, or why it gives none."""
    write("wordle/wordle.tsx", source.replace("USE_UP", use_up))
    programs = [each.program for each in scan(Path("wordle")).lifted]
    command = ["node", "-e", RUNNER, str(Path(javascript.__file__).with_name("watching.cjs"))]
    given = json.dumps([programs[:1], PAIRS])
    return json.loads(subprocess.check_output(command, input=given, text=True))[0]


def expected(faulty):
    names = "absent", "misplaced", "exact"
    return [[names[mark] for mark in marks_of(*pair, faulty)] for pair in PAIRS]


SHAPES = {
    "flags on records": handler("board[row][i] = { letter: typed[i], isExact, isNear };"),
    "lists of positions": handler("if (isExact) hits.push(i); if (isNear) near.push(i);").replace(
        "const left", "const hits = [], near = []; report({ hits, near }); const left"
    ),
    "an updater of React": handler(
        f"setRows((old) => {{ old[turn][i].look = {COLOUR}; return old; }});"
    ),
    "a timer, a flat board and a keyboard": handler(
        f"""const colour = {COLOUR};
        setTimeout(() => cells[(turn - 1) * 5 + i].classList.add("flip", colour), i * 99);
        if (keyColors[typed[i]] !== "green") keyColors[typed[i]] = colour;"""
    ),
    "a word that is joined from the page": handler(
        first="const typed = [...row.children].map((cell) => cell.textContent).join('');"
    ),
    "an enum and elements": "enum Look { Absent, Near, Exact }"
    + handler(
        "const look: Look = isExact ? Look.Exact : isNear ? Look.Near : Look.Absent;"
        "shown.push(<Tile key={i} look={look as Look}>{typed[i]}</Tile>);"
    ),
    "a reducer": handler()
    .replace("const left", "switch (action.type) { case 'type': return; case 'submit': const left")
    .replace("    };", "}};"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_tiles_of_any_shape_are_read(shape):
    assert watched(SHAPES[shape]) == expected(faulty=False)
    assert watched(SHAPES[shape], use_up="") == expected(faulty=True)


# Without USE_UP each would look wrong, though its game may be right.
DOUBTS = {
    "a tally from elsewhere": (
        handler().replace("left.includes(typed[i])", "left.includes(typed[i]) && spare[typed[i]]"),
        "hang on spare",
    ),
    "a flag from elsewhere": (
        handler().replace("left.includes(typed[i])", "left.includes(typed[i]) && !surplus[i]"),
        "hang on surplus",
    ),
    "a setting": (handler(f"if (isNear && isFair) {USE_UP} {PAINT}"), "hang on isFair"),
    "a letter in a second form": (
        handler(f"if (isNear) left.splice(left.indexOf(tiles[i].innerText), 1); {PAINT}"),
        "nothing",
    ),
    "a correction": (
        handler(f"{PAINT} if (typed.indexOf(typed[i]) < i) tiles[i].style.opacity = 0;"),
        "nothing",
    ),
    "a keyboard": (handler(f"keys[typed[i]] = {COLOUR};"), "nothing"),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_marks_that_may_not_be_those_of_the_game_are_not_given(doubt):
    source, reason = DOUBTS[doubt]
    assert reason in watched(source, use_up="")


@pytest.mark.parametrize(
    "source",
    [handler(f"{PAINT} if (isExact) answer[i] = null;"), handler(PAINT.replace("isEx", "!isEx"))],
    ids=["it spoils the secret", "green is for the wrong letters"],
)
def test_a_piece_with_a_fault_beside_its_marks_gives_none(source):
    assert "nothing" in watched(source)


def test_a_piece_reaches_nothing_outside_it():
    first = """
        require("node:fs").writeFileSync("touched", "");
        (await import("node:fs")).writeFileSync("touched", "");
        process.exit(3);
    """
    assert watched(handler(first=first)) == expected(faulty=False)
    assert not Path("touched").exists()


def test_a_length_may_be_held_in_a_reference():
    source = handler(first="if (typed === answer) return show(Array(size.value).fill('won'));")
    assert watched(source.replace("SIZE", "size.value")) == expected(faulty=False)


@pytest.mark.slow
def test_a_wrong_piece_is_named_and_not_the_one_that_calls_it():
    caller = "function play(i) { if (rows[i] === last) submit(event); } listen(play);"
    write("wordle/wordle.js", handler().replace("USE_UP", "") + caller)
    run = check("wordle", suite="golden")
    assert run.verdict == "fail"
    assert run.learnt["call"].endswith("tiles in submit")
