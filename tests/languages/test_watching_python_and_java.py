"""The marks that a handler of Python or Java is seen to give, or that it gives none."""

from contextlib import suppress
from pathlib import Path

import pytest

from pegcheck._languages.project_scan import scan
from pegcheck._languages.watching.looks import Unreadable
from support.calls import write

SIGNS = {"exact": "G", "misplaced": "Y", "absent": "-"}


def marks(name, source, secret="crane", guess="eerie"):
    write(f"wordle/{name}", source)
    with suppress(Unreadable):
        exec(scan(Path("wordle")).lifted[0].program, names := {})
        return "".join(map(SIGNS.get, names["tiles"](secret, guess)))
    return None


STORES = """
    def submit(typed):
        left, marks = [s for s, g in zip(answer, typed) if s != g], []
        for i, letter in enumerate(typed):
            mark = "green" if letter == answer[i] else "yellow" if letter in left else "gray"
            if mark == "yellow":
                left.remove(letter)
            marks.append(mark)
        for i, letter in enumerate(typed):
            SHOW

    root.bind("<Return>", submit)
"""
SEEKS = "for each in {}:\n                if each.text == letter: each.bg = marks[i]"


@pytest.mark.parametrize(
    ("show", "expected"),
    [
        ("paint(letter, marks[i])", "--Y-G"),
        ("paint(letter, marks[typed.index(letter)])", None),
        ("paint(letter, 2 if letter == answer[i] else 1 if letter in answer else 0)", None),
        (SEEKS.format("tiles"), None),
        (SEEKS.format("buttons"), "--Y-G"),
        ("if letter in answer: found.add(letter)", "--Y-G"),
    ],
)
def test_stored_marks_count_only_if_no_others_are_shown(show, expected):
    assert marks("game.py", STORES.replace("SHOW", show)) == expected


def test_marks_in_a_field_do_not_stand_for_others_that_are_shown():
    source = STORES.replace("marks.append(mark)", "game.marks[turn][i] = mark")
    show = "paint(letter, game.marks[turn][{}])"
    assert marks("game.py", source.replace("SHOW", show.format("i"))) == "--Y-G"
    assert not marks("game.py", source.replace("SHOW", show.format("typed.index(letter)")))


def test_a_handler_may_miss_letters_that_do_not_repeat():
    source = STORES.replace("left.remove(letter)", "left.clear()")
    assert marks("game.py", source.replace("SHOW", "paint(i, marks[i])"), guess="nacre") == "Y---G"


def test_a_mark_may_be_the_value_of_its_letter():
    source = STORES.replace("marks.append(mark)", "marks.append({letter: mark})")
    assert marks("game.py", source.replace("SHOW", "pass")) == "--Y-G"


def test_one_row_of_a_board_that_is_drawn_by_columns_is_the_guess():
    source = """
        def draw():
            for col in range(0, 5):
                for row in range(0, 6):
                    if answer[col] == board[row][col] and row < turn:
                        draw_rect(GREEN, col * 100, row * 100)
                    elif board[row][col] in answer and row < turn:
                        draw_rect(YELLOW, col * 100, row * 100)

        draw()
    """
    assert marks("game.py", source) == "YYY-G"


JAVA = """
    class Wordle {
        Color[] check(String typed) {
            Color[] row = new Color[5];
            boolean[] isDone = new boolean[5], isUsed = new boolean[5];
            Map<Character, Integer> left = new TreeMap<>();
            for (int i = 0; i < 5; i++) {
                char letter = answer.charAt(i);
                left.putIfAbsent(letter, 0);
                row[i] = Color.web(typed.charAt(i) == letter ? "#6aaa64" : "#787c7e");
                if (typed.charAt(i) == letter) isDone[i] = isUsed[i] = true;
                else left.replace(letter, left.get(letter) + 1);
            }
            for (int i = 0; i < 5; i++)
                if (!IS_EXACT && left.getOrDefault(typed.charAt(i), 0) > 0) {
                    row[i] = Color.web("#c9b458");
                    left.merge(typed.charAt(i), -1, Integer::sum);
                }
            return row;
        }
    }
"""


@pytest.mark.parametrize(
    ("is_exact", "expected"),
    [
        ("isDone[i]", "YG--G"),
        ('row[i].equals(Color.web("#6aaa64"))', "YG--G"),
        ('row[i].equals(Color.web("0x6aaa64"))', None),
        ('(row[i] == Color.web("#6aaa64"))', None),
    ],
)
def test_a_colour_of_java_is_known_by_how_it_is_made(is_exact, expected):
    assert marks("Wordle.java", JAVA.replace("IS_EXACT", is_exact), "geese", "eerie") == expected
