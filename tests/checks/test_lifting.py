"""A Wordle that scores inside a handler is judged by the statements that compare its letters."""

import pytest

from support.calls import check, note, outcome, write

pytestmark = pytest.mark.slow

FAULT = "leftovers-not-consumed"
# In each, USE_UP is the statement without which a letter of the secret is matched too often.
WINDOW = """
    import tkinter as tk

    def on_enter(event):
        typed = entry.get().lower()
        if typed in ALLOWED:
            left = [s for s, g in zip(answer, typed) if s != g]
            for i, letter in enumerate(typed):
                tile = tk.Label(root, text=letter)
                if letter == answer[i]:
                    tile.config(bg="green")
                elif letter in left:
                    tile.config(bg="yellow")
                    USE_UP
                else:
                    tile.config(bg="gray")
            for i, letter in enumerate(typed):
                if letter in answer:
                    buttons[letter].config(bg="green" if letter == answer[i] else "yellow")
            AFTERWARDS

    root.bind("<Return>", on_enter)
"""
PAGE = """
    document.addEventListener("keyup", () => {
      const left = [...answer];
      for (let c = 0; c < 5; c++) {
        const tile = document.getElementById(row + "-" + c);
        if (tile.innerText === answer[c]) {
          tile.classList.add("correct");
          left[c] = "";
        }
      }
      for (let k = 0; k < 5; k++) {
        const tile = document.getElementById(row + "-" + k);
        if (tile.classList.contains("correct")) continue;
        const found = left.indexOf(tile.innerText);
        tile.classList.add(found < 0 ? "absent" : "present");
        if (found >= 0) { USE_UP }
      }
    });
"""
FRAME = """
    import javafx.scene.control.Label;

    class Wordle {
        String answer;
        Label[][] tiles;
        int row;

        void submit() {
            char[] left = answer.toCharArray();
            for (int i = 0; i < 5; i++)
                if (tiles[row][i].getText().equals("" + answer.charAt(i))) {
                    tiles[row][i].setTextFill(Color.GREEN);
                    left[i] = ' ';
                }
            for (int i = 0; i < 5; i++) {
                int found = new String(left).indexOf(tiles[row][i].getText());
                if (found >= 0 && tiles[row][i].getTextFill() != Color.GREEN) {
                    tiles[row][i].setTextFill(Color.YELLOW);
                    USE_UP
                }
            }
        }
    }
"""
GAMES = {
    "wordle.py": (WINDOW, "left.remove(letter)", "pass"),
    "wordle.js": (PAGE, 'left[found] = "";', ""),
    "Wordle.java": (FRAME, "left[found] = ' ';", ""),
}


def game(name, faulty=False, afterwards=""):
    source, *statements = GAMES[name]
    write(
        f"wordle/{name}",
        source.replace("USE_UP", statements[faulty]).replace("AFTERWARDS", afterwards),
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_right_handler_passes(name):
    game(name)
    run = check("wordle")
    assert outcome(run) == "pass"
    assert note(run, "Found tiles in ")


@pytest.mark.parametrize("name", ["wordle.py", "wordle.js"])
def test_a_wrong_handler_fails_also_by_its_pin(name):
    game(name, faulty=True)
    run = check("wordle")
    assert outcome(run) == outcome(check(run.learnt["call"])) == FAULT


def test_a_component_for_one_tile_is_run_for_each():
    source = """
        export function Tile({ row, position }) {
          const { board, answer } = useContext(Game);
          const letter = board[row][position];
          const isExact = answer[position] === letter;
          const state = isExact ? "correct" : answer.includes(letter) ? "present" : "absent";
          useEffect(() => report(state));
        }
    """
    write("wordle/tile.js", source)
    assert outcome(check("wordle")) == "guess-membership"


@pytest.mark.parametrize(
    "afterwards",
    ["for each in typed: mend(each, answer.count(each))", "mend(typed)"],
    ids=["a loop", "a function"],
)
def test_marks_that_may_be_corrected_afterwards_are_not_blamed(afterwards):
    mend = """
    def mend(guess):
        for i in range(5):
            if guess[i] != answer[i] and guess[:i].count(guess[i]) >= answer.count(guess[i]):
                tiles[i].config(bg="gray")
    """
    game("wordle.py", True, afterwards + mend * (afterwards == "mend(typed)"))
    run = check("wordle")
    assert run.verdict == "error"
    assert "pegcheck play" not in run.error  # It cannot play in a window.


def test_a_wrong_draft_beside_a_right_handler_is_not_blamed():
    game("wordle.py", faulty=True)
    game("wordle.js")
    assert "the game may use tiles in script" in check("wordle").error
