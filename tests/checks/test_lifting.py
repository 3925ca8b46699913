"""A Wordle that scores inside a handler is judged by the statements that compare its letters."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from pegcheck._languages.project_scan import scan
from pegcheck._languages.watching.looks import Unreadable
from support.bridge_calls import ask, save
from support.calls import FAULT, check, note, outcome, write

pytestmark = pytest.mark.slow

LETTERS = {"alphabet": "a..z", "code_as": "string"}  # Which saves a process and half the calls.
PAIRS = [["abide", "speed"], ["crane", "eerie"], ["crane", "cargo"]]
# Their marks by the rule, and with the fault guess-membership.
RIGHT, MEMBERSHIP = ["--Y-Y", "--Y-G", "GYY--"], ["--YYY", "YYY-G", "GYY--"]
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


def marks_given():
    """For PAIRS, by the first piece. This takes one process, and a whole check five or more."""
    piece = scan(Path("wordle")).lifted[0]
    path = save("lifted.py" if piece.file.suffix == ".py" else "lifted.js", piece.program)
    return [spelled(reply["value"]) for reply in ask(path, "tiles", *PAIRS)]


@pytest.mark.parametrize("name", GAMES)
def test_a_right_handler_passes(name):
    game(name)
    run = check("wordle")
    assert outcome(run) == "pass"
    assert note(run, "Found tiles in ")


def test_a_wrong_handler_fails_also_by_its_pin():
    game("wordle.py", faulty=True)
    run = check("wordle")
    assert outcome(run) == outcome(check(run.learnt["call"], **LETTERS)) == FAULT


def test_a_wrong_handler_of_a_page_gives_its_own_marks():
    game("wordle.js", faulty=True)
    assert marks_given() == ["--YYY", "--Y-G", "GYY--"]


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
    assert marks_given() == MEMBERSHIP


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
    error = check("wordle", **LETTERS).error
    assert "the game may use tiles in script" in error
    assert "--call 'wordle/wordle.py:tiles in " in error


# Each has a TEST for a misplaced letter, which is given first right and then wrong.
SPARE = "sum(s == word[i] != g for s, g in zip({0}, word))"
EARLIER = "sum(g == word[i] != s for s, g in zip({0}[:i], word))"
IN_PYTHON = (f"{SPARE} > {EARLIER}", "word[i] in {0}")
IN_JAVASCRIPT = (
    "[...answer].filter((s, k) => s === word[i] && s !== word[k]).length"
    " > [...word].filter((g, k) => k < i && g === word[i] && g !== answer[k]).length",
    "answer.includes(word[i])",
)
NEGATIVE_MARK = """
    app.post("/", async (req, res) => {
      const word = req.body.word;
      const answer = await db.today();
      const reply = { marks: [] };
      for (let i = 0; i < 5; i++) {
        if (word[i] === answer[i]) reply.marks[i] = 1;
        else if (TEST) reply.marks[i] = -1;
        else reply.marks[i] = 0;
      }
      res.json(reply);
    });
"""
SENT_WORD = """
    from flask import request
    import store

    def turn():
        word = request.args.get("word")
        user_word = store.load()
        store.save(request.args.get("id"), word, 0)
        marks = ["-"] * 5
        for i in range(5):
            if word[i] == user_word[i]:
                marks[i] = "g"
            elif word[i] in user_word and TEST:
                marks[i] = "y"
        return marks
"""
STORE = """
    def save(user_id, word, index):
        if user_id in games:
            games[user_id].guesses[index] = word
"""
HELPER_AND_SETS = """
    import tkinter as tk

    def is_exact(typed, place, answer):
        return typed[place] == answer[place]

    def on_enter(event):
        word = entry.get()
        for i in range(5):
            if is_exact(word, i, target):
                tiles[i].config(bg="green")
            elif TEST:
                tiles[i].config(bg="yellow")
            else:
                tiles[i].config(bg="gray")
        for letter in word:
            if letter not in target:
                ruled_out.add(letter)

    root.bind("<Return>", on_enter)
"""
ROW = """
    export function Row({ word, turn }) {
      const { answer, isSubmitted } = useContext(Game);
      return Array.from({ length: 5 }, (_, index) => {
        const i = index;
        let isExact = false, isNear = false;
        if (isSubmitted) {
          isExact = word[index] === answer[index];
          isNear = TEST;
        }
        return (
          <b key={index} className={isExact ? "green" : isNear ? "yellow" : "gray"}>
            {word[index]}
          </b>
        );
      });
    }
    render(<Row word={typed} />);
"""
KINDS = {
    "a negative mark": ("server.js", NEGATIVE_MARK, IN_JAVASCRIPT),
    "a word in a request": ("server.py", SENT_WORD, [e.format("user_word") for e in IN_PYTHON]),
    "a helper, and sets": ("game.py", HELPER_AND_SETS, [e.format("target") for e in IN_PYTHON]),
    "a submitted row": ("row.jsx", ROW, IN_JAVASCRIPT),
}


@pytest.mark.parametrize(
    ("kind", "faulty"),
    [
        ("a negative mark", False),
        ("a word in a request", True),
        ("a helper, and sets", True),
        ("a submitted row", False),
    ],
)
def test_other_kinds_of_handler_are_judged(kind, faulty):
    name, source, tests = KINDS[kind]
    if source == SENT_WORD:
        write("wordle/store.py", STORE)
    write(f"wordle/{name}", source.replace("TEST", tests[not faulty]))
    assert marks_given() == (RIGHT if faulty else MEMBERSHIP)

    write(f"wordle/{name}", source.replace("TEST", tests[faulty]))
    run = check("wordle", **LETTERS)
    assert outcome(run) == ("guess-membership" if faulty else "pass")
    assert note(run, "Found tiles in ")


def test_an_element_with_a_second_mark_is_not_blamed():
    source = ROW.replace("TEST", IN_JAVASCRIPT[1]).replace("<b ", "<b style={greyed[index]} ")
    write("wordle/row.jsx", source)
    assert check("wordle").verdict == "error"


def test_a_handler_that_raises_does_not_pass():
    source = HELPER_AND_SETS.replace("TEST", IN_PYTHON[0].format("target"))
    raising = "elif word[i] in target:\n                raise ValueError\n            else:"
    write("wordle/game.py", source.replace("else:", raising))
    assert check("wordle").verdict == "error"


def test_a_missing_package_is_told_of_once():
    source = """
        import no_such_package

        def check(secret, guess):
            return no_such_package.show([s == g for s, g in zip(secret, guess)])
    """
    write("game/one.py", source.replace("check(secret, guess)", "first(secret, guess)"))
    write("game/two.py", source)
    lines = check("game").error.splitlines()
    assert sum("--interpreter" in line for line in lines) == 1
    assert len(lines) == len(set(lines))


def test_a_callback_in_a_condition_keeps_its_statements():
    test = IN_JAVASCRIPT[0].replace("k < i &&", "{ return k < i &&").replace("r[k])", "r[k]; })")
    write("wordle/server.js", NEGATIVE_MARK.replace("TEST", test))
    assert marks_given() == RIGHT


def lifted(name, source):
    """What gives the marks of the first piece that loads, as in GY--G, or None."""
    write(f"wordle/{name}", source)
    for each in scan(Path("wordle")).lifted:
        with suppress(Unreadable):
            exec(each.program, names := {})
            return lambda *words: spelled(names["tiles"](*words))
    return None


def spelled(marks):
    signs = {"exact": "G", "misplaced": "Y", "absent": "-"}
    return marks if marks == "win" else "".join(map(signs.get, marks))


GATED = """
    def draw(typed):
        for i in range(5):
            look = "tile"
            if not is_done:
                OTHERWISE
                continue
            if turn > row and typed[i] == answer[i]:
                look += " green"
            elif turn > row and typed[i] in answer:
                look += " yellow"
            show(look)

    draw(entry)
"""


def test_a_row_counts_as_submitted():
    tiles = lifted("game.py", GATED.replace("OTHERWISE", "pass"))
    assert tiles("crane", "cargo") == "GYY--"


def test_a_setting_that_chooses_another_way_to_score_is_not_guessed():
    fair = """
    def fair(answer, typed, i):
        is_near = typed[:i].count(typed[i]) < answer.count(typed[i])
        return "green" if typed[i] == answer[i] else "yellow" if is_near else "gray"
    """
    assert not lifted("game.py", GATED.replace("OTHERWISE", "show(fair(answer, typed, i))") + fair)


def test_a_tile_is_painted_where_the_game_finds_it():
    source = """
        def on_enter():
            left = list(typed)
            for i in range(5):
                if typed[i] == answer[i]:
                    tiles[i].config(bg="green")
                    left[i] = None
            for i in range(5):
                if typed[i] != answer[i] and answer[i] in left:
                    found = left.index(answer[i])
                    tiles[found].config(bg="yellow")
                    left[found] = None

        root.bind("<Return>", on_enter)
    """
    tiles = lifted("game.py", source)
    assert tiles("crane", "eerie") == "--Y-G"


def test_a_script_with_tabs_emoji_a_counter_and_a_copy_of_the_secret():
    lines = [
        "answer = draw()\nletters = list(answer)\nwhile True:\n\ttyped = input()\n\tat = 0",
        "\tfor letter in typed:\n# A note\n\t\tif letter == answer[at]:\n\t\t\tprint('🟩')",
        "\t\telif letter in letters:\n\t\t\tprint('🟨')\n\t\telse:\n\t\t\tprint('⬛')\n\t\tat += 1",
    ]
    assert lifted("game.py", "\n".join(lines))("crane", "cargo") == "GYY--"


def test_a_script_with_its_words_on_one_line_is_read():
    words = json.dumps(["bulls", *(f"word{each}" for each in "abcde" * 2000)])
    write("wordle/app.js", f"const WORDS = {words};\nfunction start() {{}}\n{PAGE}")
    assert [each.scorer for each in scan(Path("wordle")).lifted] == ["tiles in script"]


SHORTCUT = """
    while True:
        word = input()
        for i in range(len(tiles)):
            if word == answer:
                break
            elif word[i] == answer[i]:
                tiles[i] = "🟩"
            elif word[i] in answer:
                tiles[i] = "🟨"
"""


def test_a_win_needs_no_marks():
    tiles = lifted("game.py", SHORTCUT)
    assert tiles("crane", "crane") == "win"
    assert tiles("crane", "cargo") == "GYY--"


def test_squares_that_may_be_a_text_to_share_are_not_the_tiles():
    assert not lifted("game.py", f"{SHORTCUT}        clipboard.copy(tiles)")


def test_a_method_that_needs_only_the_words_is_taken_along():
    source = """
        class Board:
            def __init__(self, text):
                self.text = text
                self.secret = list(self.text)

            def submit(self):
                for i in range(5):
                    if self.rows[self.turn][i] == self.secret[i]:
                        self.cells[i].fill = GREEN
                    elif self.is_near(i):
                        self.cells[i].fill = YELLOW

            def is_near(self, i):
                return self.text.find(self.rows[self.turn][i]) >= 0
    """
    assert lifted("game.py", source)("crane", "cargo") == "GYY--"


def test_two_lists_of_positions_are_two_marks():
    source = """
        while typed := input():
            greens, yellows = [], []
            for i in range(5):
                if typed[i] == answer[i]:
                    greens.append(i)
            for i in range(5):
                if i not in greens and typed[i] in answer:
                    yellows.append(i)
    """
    assert lifted("game.py", source)("crane", "cargo") == "GYY--"


def test_a_letter_may_be_its_own_mark_and_a_position_may_be_sought():
    source = """
        while typed := input():
            row = []
            for letter in typed:
                if letter not in answer:
                    row.append("0")
                elif typed.index(letter) == answer.index(letter):
                    row.append(letter)
                else:
                    row.append("#")
    """
    assert lifted("game.py", source)("crane", "cargo") == "GYY--"


def test_a_keyboard_that_shares_the_window_is_left_out():
    source = """
        while typed := window.read():
            for i, letter in enumerate(typed):
                if letter == answer[i]:
                    window.set_square(i, GREEN)
                    window.set_key(letter, GREEN)
                elif letter in answer:
                    window.set_square(i, YELLOW if letter not in typed[:i] else GRAY)
                    window.set_key(letter, YELLOW)
                else:
                    window.set_square(i, GRAY)
                    window.set_key(letter, GRAY)
    """
    assert lifted("game.py", source)("crane", "caxay") == "GY---"


def test_an_imported_component_is_no_draft():
    tile = """
        export default function Tile(props) {
          const { letter, position, answer } = props
          const isExact = props.isDone && letter === answer[position]
          const isNear = props.isDone && !isExact && answer.includes(letter)
          return <b className={`${isExact ? "green" : ""} ${isNear ? "yellow" : ""}`}>{letter}</b>
        }
    """
    app = """
        import Tile from "./Tile"
        export function checkGuess(guess, answer) {
          for (let i = 0; i < 5; i++) if (guess[i] === answer[i]) fetch("/found/" + guess[i])
        }
    """
    write("wordle/Tile.jsx", tile)
    write("wordle/App.jsx", app)
    assert outcome(check("wordle", **LETTERS)) == "guess-membership"


@pytest.mark.parametrize(
    "tile",
    [
        '"COLOR_" + ("CORRECT" if s == g else "PRESENT" if is_near else "ABSENT")',
        '{"valid_letter": is_near, "valid_position": s == g}',
    ],
    ids=["marks with five letters in them", "a flag that is named for the position"],
)
def test_a_right_row_is_not_read_in_a_second_way(tile):
    source = f"""
        def score(secret, guess):
            left, row = [s for s, g in zip(secret, guess) if s != g], []
            for s, g in zip(secret, guess):
                if is_near := s != g and g in left:
                    left.remove(g)
                row.append({tile})
            return row
    """
    write("wordle/wordle.py", source)
    assert check("wordle").verdict == "pass"


def test_two_tiles_with_one_letter_are_not_taken_for_one():
    source = """
        while tiles := window.read():
            done = []
            for i, tile in enumerate(tiles):
                if tile.text == answer[i]:
                    tile.fill = GREEN
                    done.append(tile)
            for tile in tiles:
                if tile not in done and tile.text in answer:
                    tile.fill = YELLOW
    """
    assert lifted("game.py", source)("crane", "cocoa") == "G-Y-Y"


def test_a_whole_handler_is_blamed_for_letters_that_it_misses_without_repeats():
    write("wordle/app.js", PAGE.replace("USE_UP", 'left[k] = "";'))
    assert check("wordle", **LETTERS).verdict == "fail"


@pytest.mark.parametrize("names", [("word", "word_selected"), ("current_word", "palabra")])
def test_a_guess_that_is_called_a_word_is_not_taken_for_the_secret(names):
    source = """
        def compare({0}, {1}):
            left, row = [s for s, g in zip({1}, {0}) if s != g], []
            for s, g in zip({1}, {0}):
                row.append("green" if s == g else "yellow" if g in left else "gray")
                if row[-1] == "yellow":
                    left.remove(g)
            return row
    """
    write("wordle/wordle.py", source.format(*names))
    assert check("wordle").verdict == "pass"


@pytest.mark.parametrize(
    ("kept", "given", "passed", "verdict"),
    [
        ("choice", "code", "first, second", "error"),
        ("guess", "secret", "solution, attempt", "error"),
        ("guess", "secret", "first, second", "fail"),
        ("choice", "code", "input(), random.choice(['crane', 'slate'])", "fail"),
    ],
    ids=["vague names", "names that its call contradicts", "plain names", "its game's call"],
)
def test_a_scorer_that_is_right_the_other_way_round_is_blamed_only_in_a_shown_order(
    kept, given, passed, verdict
):
    source = f"""
        import random

        class Wordle:
            def compare(self, {kept}, {given}):
                left, row = [s for s, g in zip({kept}, {given}) if s != g], []
                for s, g in zip({kept}, {given}):
                    row.append("green" if s == g else "yellow" if g in left else "gray")
                    if row[-1] == "yellow":
                        left.remove(g)
                return row

        def turn(first, second, solution, attempt):
            print(Wordle().compare({passed}))
            input("Press Enter")
    """
    write("wordle/wordle.py", source)
    assert check("wordle", **LETTERS).verdict == verdict


@pytest.mark.parametrize(
    ("is_near", "verdict"),
    [
        ("g in secret[1:]", "fail"),
        ("g in secret and TALLY[g]", "error"),
        ("g in secret[1:] or g == guess[0]", "error"),
    ],
    ids=["skips a letter", "a tally of another secret", "marks that are not true"],
)
def test_true_marks_that_miss_letters_are_blamed_without_a_catalogued_fault(is_near, verdict):
    source = f"""
        from collections import Counter

        TALLY = Counter("faced")

        def score(secret, guess):
            return [2 if g == secret[i] else 1 if {is_near} else 0 for i, g in enumerate(guess)]
    """
    write("wordle/wordle.py", source)
    assert check("wordle").verdict == verdict


def test_the_position_of_a_tile_may_have_any_name():
    source = """
        export function Square({ word, spot }) {
          const { answer } = useContext(Game);
          if (word[spot] === answer[spot]) setLook("green");
          else if (isNear(word, spot, answer)) setLook("yellow");
          else setLook("gray");
        }
        const isNear = (word, i, answer) => TEST;
        render(Square);
    """
    write("wordle/square.js", source.replace("TEST", IN_JAVASCRIPT[1]))
    assert marks_given() == MEMBERSHIP
    write("wordle/square.js", source.replace("TEST", IN_JAVASCRIPT[0]))
    assert outcome(check("wordle", **LETTERS)) == "pass"


@pytest.mark.parametrize(
    ("listed", "number", "given", "is_lifted"),
    [
        ("answer", "id", "letter", True),
        ("answers", "index", "typed", False),
        ("answer", "day", "typed", False),
        ("answer", "index", "typed", False),
    ],
)
def test_a_word_of_a_list_is_not_taken_for_a_letter(listed, number, given, is_lifted):
    source = f"""
        def show({given}, {number}):
            if {given} == {listed}[{number}]:
                label.config(bg="green")
            elif {given} in {listed}:
                label.config(bg="yellow")
            else:
                label.config(bg="gray")

        for {number} in range(5):
            show({"row[id]" if is_lifted else given}, {number})
    """
    assert bool(lifted("game.py", source)) == is_lifted


JAVA = """
    class Wordle {
        static final int SIZE = 5;
        String answer;

        void submit(String typed) {
            List<Character> left = new ArrayList<>();
            StringBuilder row = new StringBuilder();
            for (int i = 0; i < SIZE; i++)
                if (typed.charAt(i) != answer.charAt(i)) left.add(answer.charAt(i));
            for (int i = 0; i < SIZE; i++) {
                char letter = typed.charAt(i);
                if (letter == answer.charAt(i)) row.append(Ansi.GREEN);
                else if (IS_NEAR) row.append(Ansi.YELLOW);
                row.append(letter).append(Ansi.RESET);
            }
            view.show(row.toString());
        }
    }
"""


@pytest.mark.parametrize(
    ("is_near", "marks"),
    [
        ("left.remove((Character) letter)", "--Y-Y"),
        ("left.contains(letter)", "--YYY"),
        ("left.remove(letter) != null", None),  # Java takes the letter for an index.
        ('left.contains("" + letter)', None),  # A String equals no Character.
        ("left.contains(letter) && counts.get(letter) > 0", None),  # The tally is not known.
        ("left.removeLastOccurrence(letter)", None),  # Nor is this method.
    ],
)
def test_java_means_what_it_does_in_java_or_is_not_judged(is_near, marks):
    tiles = lifted("Wordle.java", JAVA.replace("IS_NEAR", is_near))
    assert (tiles and tiles("abide", "speed")) == marks


# Right as it stands. Each case below replaces some of its text.
TWO_PASSES = """
    class Game:
        def submit(self):
            typed = self.entry.get()
            left = list(self.secret)
            for i in range(5):
                if typed[i] == self.secret[i]:
                    self.tiles[self.row][i].bg = GREEN
                    left.remove(typed[i])
            for i in range(5):
                if self.tiles[self.row][i].bg != GREEN and typed[i] in left:
                    self.tiles[self.row][i].bg = YELLOW
                    left.remove(typed[i])

        def draw_hit(self, letters, letter):
            letters.remove(letter)

        def draw_spare(self, letter):
            self.left.remove(letter)
"""
USE, YELLOW = "left.remove(typed[i])", "self.tiles[self.row][i].bg = YELLOW"
LATER = "after(9, lambda {}: self.tiles[self.row][i].config(bg=YELLOW))"


def changed(source, changes):
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    return source


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {USE: "self.draw_hit(left, typed[i])"},
        {USE: "self.draw_spare(typed[i])", " left": " self.left"},
        {YELLOW: LATER.format("i=i")},
    ],
    ids=["plain", "a helper draws and counts", "it counts in a field", "a callback"],
)
def test_what_a_handler_leaves_to_others_is_run(changes):
    assert lifted("game.py", changed(TWO_PASSES, changes))("crane", "eerie") == "--Y-G"


@pytest.mark.parametrize(
    "changes",
    [
        {USE: "Effect(left, typed[i])"},
        {"!= GREEN": "!= CORRECT"},
        {"!= GREEN": "!= Palette.GREEN"},
        {"!= GREEN": '!= "#6aaa64"'},
        {"!= GREEN": 'not in ("#6aaa64", "gold")'},
        {"[self.row]": ""},
        {"typed[i] ==": "typed[i].upper() ==", "typed[i] in": "typed[i].upper() in"}
        | {USE: "left = [e for at, e in enumerate(left) if e != typed[i] or e in left[:at]]"},
        {YELLOW: f"marks[i] = 1; {LATER.format('')}", "GREEN\n": "GREEN; marks[i] = 2\n"}
        | {"left = ": "marks = [0] * 5; left = "},
    ],
    ids=[
        "a tally that an unknown may change",
        "a colour by another name",
        "a colour of another class",
        "a colour by its value",
        "a colour in a list",
        "marks that the last guess left",
        "a letter in either case",
        "a callback that reads a later turn's variable",
    ],
)
def test_marks_that_hang_on_an_assumption_are_not_given(changes):
    assert not lifted("game.py", changed(TWO_PASSES, changes))


@pytest.mark.parametrize(
    ("paint", "is_tile"),
    [
        ("paint(i, letter, {})", True),
        ("row.append((letter, {}))", True),
        ("paint(letter, {})", False),
        ("paint(buttons[letter], {})", False),
        ('window["-" + letter].update({})', False),
        ("buttons[LETTERS.index(letter)].bg = {}", False),
        ("letters_in_{}.add(letter)", False),
    ],
)
def test_a_mark_for_a_letter_is_not_that_of_a_tile(paint, is_tile):
    source = f"""
        while typed := window.read():
            for i, letter in enumerate(typed):
                if letter == answer[i]:
                    {paint.format("GREEN")}
                elif letter in answer:
                    {paint.format("YELLOW")}
                else:
                    {paint.format("GRAY")}
    """
    assert bool(lifted("game.py", source)) == is_tile


@pytest.mark.parametrize(
    ("paint", "is_judged"),
    [
        ("labels[letter].config(bg=mark)", False),
        ("canvas.itemconfig(cells[letter], fill=mark)", False),
        ("keys[letter].config(bg=mark)", True),
        ("labels[letter].config(bg=mark); paint(i, mark)", True),
    ],
)
def test_stored_marks_do_not_stand_for_tiles_that_are_painted_by_letter(paint, is_judged):
    source = f"""
        while typed := window.read():
            left, marks = [s for s, g in zip(answer, typed) if s != g], []
            for i, letter in enumerate(typed):
                mark = "green" if letter == answer[i] else "yellow" if letter in left else "gray"
                if mark == "yellow":
                    left.remove(letter)
                marks.append(mark)
                {paint}
    """
    assert bool(lifted("game.py", source)) == is_judged


# Each gives its function for one tile the word WORD. `left` has the used letters crossed out.
ONE_TILE = {
    "wordle.js": """
        function paint(letter, i, word) {
          if (letter.toUpperCase() === word[i].toUpperCase()) return "correct";
          return word.includes(letter) ? "present" : "absent";
        }
        button.onclick = () => {
          const left = [...secret].map((s, i) => (s === guess[i] ? s.toUpperCase() : s));
          for (let i = 0; i < 5; i++) {
            const mark = (tiles[i].className = paint(guess[i], i, WORD));
            if (mark === "present") left[left.indexOf(guess[i])] = "-";
          }
        };
    """,
    "wordle.py": """
        def paint(letter, i, word):
            if letter.upper() == word[i].upper():
                return "correct"
            return "present" if letter in word else "absent"

        while guess := input():
            left = "".join(s.upper() if s == g else s for s, g in zip(secret, guess))
            for i in range(5):
                print(mark := paint(guess[i], i, WORD))
                if mark == "present":
                    left = left.replace(guess[i], "-", 1)
    """,
    "Wordle.java": """
        class Wordle {
            static String paint(char letter, int i, String word) {
                if (letter == word.toLowerCase().charAt(i)) return "correct";
                return word.indexOf(letter) >= 0 ? "present" : "absent";
            }

            void submit() {
                char[] left = secret.toCharArray();
                for (int i = 0; i < 5; i++)
                    if (guess.charAt(i) == left[i]) left[i] = Character.toUpperCase(left[i]);
                for (int i = 0; i < 5; i++) {
                    String mark = paint(guess.charAt(i), i, new String(WORD));
                    tiles[i].setStyle(mark);
                    int at = new String(left).indexOf(guess.charAt(i));
                    if (mark.equals("present")) left[at] = '-';
                }
            }
        }
    """,
}


@pytest.mark.parametrize("name", ["wordle.js", "wordle.py"])
def test_a_function_for_one_tile_is_not_called_if_its_game_masks_the_secret(name):
    for word in ("secret", "left"):
        write(f"wordle/{name}", ONE_TILE[name].replace("WORD", word))
        assert bool(scan(Path("wordle")).candidates("paint")[0].obstacle) == (word == "left")


def test_a_java_method_for_one_tile_gets_what_its_game_passes_it():
    tiles = lifted("Wordle.java", ONE_TILE["Wordle.java"].replace("WORD", "left"))
    assert tiles("crane", "eerie") == "--Y-G"


JAVA_PASSES = """
    class Wordle {
        void submit() {
            int[] used = new int[5];
            for (int i = 0; i < 5; i++)
                if (typed[i] == answer[i]) { use(used, i); tiles[row][i].setFill(Color.GREEN); }
            for (int i = 0; i < 5; i++)
                for (int j = 0; j < 5 && typed[i] != answer[i]; j++)
                    if (used[j] == 0 && typed[i] == answer[j]) {
                        int at = i;
                        Platform.runLater(() -> tiles[row][at].setFill(Color.YELLOW));
                        use(used, j, j + 1);
                        break;
                    }
        }

        void use(int[] used, int at) { use(used, at, at + 1); }

        void use(int[] used, int at, int note) { used[at] = note; }
    }
"""
AS_TEXTS = {
    "typed[i] != answer[i]": "!typed[i].equals(answer[i])",
    "typed[i] == answer[j]": "typed[i].equals(answer[j])",
    "{ use(used, i);": "use(used, i); for (int i = 0; i < 5; i++)"
    " if (typed[i].equals(answer[i])) {",
}


@pytest.mark.parametrize(
    ("changes", "marks"),
    [
        ({}, "--Y-G"),
        ({"void submit": "void use(long[] all, int at) {} void submit"}, None),
        ({"used[j] == 0": "!Arrays.asList(used).contains(j + 1)"}, None),
        (AS_TEXTS, None),
    ],
    ids=["overloads and a lambda", "overloads by type", "a list of one array", "== on texts"],
)
def test_java_is_not_judged_by_types_that_are_only_assumed(changes, marks):
    tiles = lifted("Wordle.java", changed(JAVA_PASSES, changes))
    assert (tiles and tiles("crane", "eerie")) == marks


def test_a_secret_that_is_used_up_for_the_next_guess_is_not_judged():
    source = """
        while typed := input():
            FRESH
            for i in range(5):
                if typed[i] == answer[i]:
                    paint(i, "green")
                    answer[i] = None
            for i in range(5):
                if answer[i] and typed[i] in answer:
                    paint(i, "yellow")
    """
    assert lifted("game.py", source.replace("FRESH", "answer = list(secret)"))
    assert not lifted("game.py", source.replace("FRESH", "pass"))


def test_colours_that_are_exchanged_are_not_learnt():
    source = GATED.replace("OTHERWISE", "pass").replace("green", "x").replace("yellow", "green")
    assert not lifted("game.py", source.replace(" x", " yellow"))


def test_a_list_of_java_that_is_cleared_is_known():
    source = """
        class Row {
            List<Integer> exact = new ArrayList<>();
            List<Integer> near = new ArrayList<>();

            void check(String secret) {
                CLEAR
                for (int i = 0; i < 5; i++) if (guess.charAt(i) == secret.charAt(i)) exact.add(i);
                for (int i = 0; i < 5; i++)
                    if (!exact.contains(i) && secret.indexOf(guess.charAt(i)) >= 0) near.add(i);
            }
        }
    """
    tiles = lifted("Wordle.java", source.replace("CLEAR", "exact.clear(); near.clear();"))
    assert tiles("crane", "eerie") == "YYY-G"
    assert not lifted("Wordle.java", source.replace("CLEAR", ""))


@pytest.mark.parametrize(
    ("is_free", "use"),
    [("j not in self.used", "self.used.append(j)"), ("not self.used[j]", "self.used[j] = True")],
)
def test_notes_that_it_keeps_from_elsewhere_are_not_assumed_away(is_free, use):
    source = f"""
        class Game:
            def submit(self):
                for j in range(5):
                    if self.guess[j] == self.secret[j]:
                        self.tiles[j].bg = "green"
                        {use}
                for i in range(5):
                    for j in range(5):
                        if {is_free} and self.guess[i] == self.secret[j] and i != j:
                            self.tiles[i].bg = "yellow"
                            {use}
                            break
    """
    assert not lifted("game.py", source)


def test_what_is_left_of_the_secret_is_not_taken_for_the_tiles():
    source = """
        def show(first, second):
            left = list(first)
            for i in range(5):
                if first[i] == second[i]:
                    left[i] = None
                    tiles[i].focus()
                    tiles[i].bg = "green"
            for i in range(5):
                if first[i] != second[i] and second[i] in first:
                    left[first.index(second[i])] = None
                    tiles[i].bg = "yellow"

        root.bind("<Return>", show)
    """
    assert lifted("game.py", source)("crane", "eerie") == "YYY-G"


def test_a_guess_word_may_be_the_word_to_guess():
    source = """
        def status(word, guess_word):
            left, row = [s for s, g in zip(guess_word, word) if s != g], []
            for s, g in zip(guess_word, word):
                row.append("green" if s == g else "yellow" if g in left else "gray")
                if row[-1] == "yellow":
                    left.remove(g)
            return row
    """
    write("wordle/wordle.py", source)
    assert check("wordle").verdict != "fail"
