"""What the listers of Ruby, Java and C read from a file, without running it."""

import random
import re
from pathlib import Path

import pytest

from pegcheck._languages.project_scan import scan
from support import ROOT

LOOP = "int n = 0; for (int i = 0; i < SIZE; i++) if (essai[i] == cache[i]) n++;"


def listed(ending, source):
    path = Path(f"game.{ending}")
    path.write_text(source, "utf-8")
    return [each for each in scan(path).candidates() if each.entry]


@pytest.mark.parametrize(
    ("ending", "source"),
    [
        ("rb", "SIZE = 5\ndef zz(a, b) = SIZE.times.count { |i| a[i] == b[i] }"),
        ("c", f"#define SIZE 5\nint zz(int *essai, int *cache) {{ {LOOP} return n; }}"),
        (
            "java",
            f"class G {{ final int SIZE = 5; int zz(int[] essai, int[] cache) {{ {LOOP} }} }}",
        ),
    ],
)
def test_a_comparison_is_found_under_any_name_and_its_loop_gives_the_length(ending, source):
    candidate = listed(ending, source)[0]
    assert (candidate.names, candidate.board.length) == (("zz",), 5)
    assert not candidate.plainly_scorer  # It gives one count.


@pytest.mark.parametrize(
    ("ending", "source"),
    [
        ("rb", "def won?(guess, code) = guess.zip(code).all? { |a, b| a == b }"),
        ("rb", "def check(guess, code) = guess == code"),
        ("rb", "def check(guess, code); code.zip(guess); again; end\ndef again = gets"),
        ("c", f"int check(int *essai, int *cache) {{ {LOOP} send(3, &n, 4, 0); }}"),
        ("c", "int valid(char *guess) { return guess[0] == COLORS[0]; }"),
        ("java", f"class G {{ int check(int[] essai, int[] cache) {{ {LOOP} in.nextLine(); }} }}"),
    ],
)
def test_what_only_compares_or_reaches_outside_is_not_listed(ending, source):
    assert listed(ending, source) == []


@pytest.mark.parametrize(
    "before",
    ["static help();", "  static\thelp();", "int n; static inline help();", "static int (*p)();"],
)
def test_a_c_declaration_without_a_type_does_not_hide_the_next_function(before):
    source = f"{before}\nint zz(int *essai, int *cache) {{ {LOOP} return n; }}"
    assert [each.entry for each in listed("c", source)] == ["zz"]


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["rb", "java", "c"])
def test_damaged_and_deeply_nested_source_raises_nothing(ending):
    (sample,) = (ROOT / "tests" / "data" / "bridges").glob(f"*/*.{ending}")
    scorers = {
        "rb": "class G\nN=[1]\ndef f(g, k: 1)\n@a.b.each { |x| @n += 1 if x.c == g[0] }\nend\nend",
        "java": f"class G {{ int[] cache; G() {{}} void f(int[] essai) {{ {LOOP} }} }}",
        "c": f"typedef struct {{ int a; }} S; int cache[4]; void f(S *s, int *essai) {{ {LOOP} }}",
    }
    tokens = re.findall(r"\w+|\W", sample.read_text()[:200] + "\n" + scorers[ending] * 2)
    rng = random.Random(0)
    assert listed(ending, scorers[ending])
    for _ in range(60):
        damaged = list(tokens)
        for _ in range(rng.randint(1, 6)):
            damaged[rng.randrange(len(damaged))] = rng.choice([*tokens, "", "\0", "²"])
        listed(ending, "".join(damaged))
    listed(ending, scorers[ending].replace("==", "== " + "(" * 3000 + "1" + ")" * 3000 + " +"))


@pytest.mark.parametrize(
    ("first", "second", "is_known"),
    [("guess", "answer", True), ("@code", "@try", True), ("@board[@turn]", "@answer", False)],
)
def test_a_code_called_the_answer_is_the_secret_only_beside_a_guess(first, second, is_known):
    source = f"def check(guess, answer) = 4.times.count {{ |i| {first}[i] == {second}[i] }}"
    assert listed("rb", source)[0].order_known == is_known
