"""Right branches make a pass only if their marks are what the piece hands on."""

import json
import subprocess
from pathlib import Path

import pytest

from pegcheck._languages import javascript
from pegcheck._languages.project_scan import scan
from support.calls import check, write

FUNCTION = """
    def check_guess(secret, guess):
        left, out = [s for s, g in zip(secret, guess) if s != g], []
        for i, ch in enumerate(guess):
            if ch == secret[i]:
                out.append({0})
            elif ch in left:
                left.remove(ch)
                out.append({1})
            else:
                out.append({2})
        {end}

    check_guess(answer, entry)
"""
WORDS = '"green"', '"yellow"', '"grey"'
UNRESET = r'"\033[32m" + ch', r'"\033[33m" + ch', "ch"


def watched(source):
    write("wordle/wordle.py", source)
    exec(scan(Path("wordle")).lifted[0].program, names := {})
    return names["tiles"]


@pytest.mark.parametrize(
    ("tiles", "end", "fate"),
    [
        (WORDS, "return out", "handed on"),
        (WORDS, "return len(left), out", "handed on"),
        (WORDS, "board.show(turn, out); print(secret)", "handed on"),
        (WORDS, "global row; row = out", "handed on"),
        (WORDS, "for i in range(5): cells[i].config(bg=out[i])", "handed on"),
        (WORDS, "print(*out); print('Try again')", "in a text"),
        (UNRESET, r"return '\033[0m'.join(out)", "in a text"),
        (WORDS, "pass", "lost"),
        (WORDS, "return left", "lost"),
        (WORDS, "return set(out)", "lost"),
        (WORDS, "return out[::-1]", "lost"),
        (WORDS, "print(' '.join(out[:-1]))", "lost"),
        (WORDS, "print(secret)", "lost"),
        (UNRESET, "print(''.join(out))", "lost"),
    ],
)
def test_each_mark_must_show_in_what_a_function_hands_on(tiles, end, fate):
    assert watched(FUNCTION.format(*tiles, end=end))("", "") == fate


def test_a_loop_hands_on_what_is_read_after_it():
    source = """
        while typed := input():
            row = []
            for s, g in zip(answer, typed):
                row.append(2 if s == g else 1 if g in answer else 0)
    """
    assert watched(source)("", "") == "lost"
    assert watched(f"{source}    draw(row)")("", "") == "handed on"


def test_a_letter_that_is_also_a_sign_is_read_in_both_ways():
    source = FUNCTION.format("ch.upper()", '"*"', '"X"', end="return ''.join(out)")
    assert watched(source)("boxer", "xoxob") == ["absent", "exact", "exact", "absent", "misplaced"]
    skips_x = source.replace("ch in left", "ch in left and ch != 'x'")
    assert watched(skips_x)("boxer", "xenon")[0] == "absent"


@pytest.mark.slow
def test_a_text_that_cannot_be_read_does_not_pass_by_its_branches():
    source = FUNCTION.format('f"[{ch}]"', '"({ch})"', "ch", end="return ' '.join(out)")
    write("wordle/wordle.py", source)
    error = check("wordle", alphabet="a..z", code_as="string").error
    assert "what check_guess gives cannot be judged" in error
    assert "({ch})" in error


@pytest.mark.parametrize(
    ("near", "fate"),
    [
        ('tiles[i].classList.add("present")', "handed on"),
        ('tiles[i].classList.add("presnet")', "unstyled"),
        ('tiles[i].className == "present"', "lost"),
    ],
)
def test_a_misplaced_tile_of_a_page_must_be_painted(near, fate):
    source = f"""
        listen(() => {{
          for (let i = 0; i < 5; i++) {{
            if (typed[i] === answer[i]) tiles[i].classList.add("correct");
            else if (answer.includes(typed[i])) {near};
            else tiles[i].classList.add("absent");
          }}
        }});
    """
    write("wordle/wordle.js", source)
    write("wordle/style.css", ".correct { color: green } .present { color: gold }")
    watcher = json.dumps(str(Path(javascript.__file__).with_name("watching.cjs")))
    program = scan(Path("wordle")).lifted[0].program
    script = f"const __pegcheck = {{ watch: require({watcher}).scorerOf }}; {program} tiles('', '')"
    assert subprocess.check_output(["node", "-p", script], text=True).strip() == fate
