"""What the source shows of the game around a scorer, in each language. Nothing is run."""

import errno
import json
import os
import re
from itertools import product
from pathlib import Path

import pytest

from pegcheck._languages import project_scan
from pegcheck._languages.project_scan import scan
from pegcheck._languages.word_lists import word_lists

# A scorer that spoils its secret, and a game with places for a draw and for a turn.
GAMES = {
    "py": """
COLORS = ["R", "G", "B", "Y", "O"]
def rate(a, b):
    black = white = 0
    for i in range(4):
        if a[i] == b[i]: black += 1; a[i] = None
        elif b[i] in a: white += 1
    return black, white
def main():
    x = [DRAW for _ in range(4)]
    while True:
        y = input()
        TURN
""",
    "js": """
const COLORS = ["R", "G", "B", "Y", "O"];
function rate(a, b) {
  let black = 0, white = 0;
  b.forEach((peg, i) => {
    if (a[i] === peg) { black++; a[i] = null; } else if (a.includes(peg)) white++;
  });
  return [black, white];
}
const x = Array.from({length: 4}, () => DRAW);
while (true) { const y = prompt().split(""); TURN }
""",
    "rb": """
COLORS = %w[R G B Y O]
def rate(a, b)
  black = white = 0
  4.times do |i|
    if a[i] == b[i] then black += 1; a[i] = nil elsif a.include?(b[i]) then white += 1 end
  end
  [black, white]
end
x = Array.new(4) { DRAW }
loop { y = gets.chars; TURN }
""",
    "java": """
class Game {
  static int[] rate(int[] a, int[] b) {
    int black = 0, white = 0;
    for (int i = 0; i < 4; i++) if (a[i] == b[i]) { black++; a[i] = 0; } else white++;
    return new int[] {black, white};
  }
  public static void main(String[] arguments) {
    int[] x = new int[4], y = new int[4];
    for (int i = 0; i < 4; i++) x[i] = DRAW;
    while (true) { for (int i = 0; i < 4; i++) y[i] = in.nextInt(); TURN; }
  }
}
""",
    "c": """
#define COUNT 5
void rate(int *a, int *b, int *black, int *white) {
  for (int i = 0; i < 4; i++) if (a[i] == b[i]) { ++*black; a[i] = 0; } else ++*white;
}
void draw(int *code) { for (int i = 0; i < 4; i++) code[i] = DRAW; }
int main(void) {
  int x[4], y[4], z[4], black, white;
  draw(x);
  for (;;) { for (int i = 0; i < 4; i++) scanf("%d", &y[i]); TURN; }
}
""",
}
ONE_TO_FIVE, LETTERS = (1, 2, 3, 4, 5), tuple("RGBYO")


def scorer_of(ending, draw="1", turn="rate(x, y)"):
    source = GAMES[ending].replace("DRAW", draw).replace("TURN", turn)
    Path(f"game.{ending}").write_text(source, "utf-8")
    return scan(Path()).candidates("rate")[0]


@pytest.mark.parametrize(
    ("ending", "draw", "symbols"),
    [
        ("py", "random.randint(1, 5)", ONE_TO_FIVE),
        ("py", "str(random.randrange(5) + 1)", tuple("12345")),
        ("py", "random.choice(COLORS)", LETTERS),
        ("py", "name_of(random.randint(1, 5))", ()),
        ("js", "Math.floor(Math.random() * 5) + 1", ONE_TO_FIVE),
        ("js", "Math.ceil(Math.random() * 5)", ONE_TO_FIVE),
        ("js", "Math.round(Math.random() * 4) + 1", ONE_TO_FIVE),
        ("js", "COLORS[Math.floor(Math.random() * COLORS.length)]", LETTERS),
        ("rb", "rand(1..5)", ONE_TO_FIVE),
        ("rb", "COLORS.sample", LETTERS),
        ("java", "random.nextInt(5) + 1", ONE_TO_FIVE),
        ("java", "(int) (Math.random() * 5)", (0, 1, 2, 3, 4)),
        ("c", "rand() % COUNT + 1", ONE_TO_FIVE),
        ("c", "'A' + rand() % COUNT", tuple("ABCDE")),
        ("c", "rand() % COUNT * 2", ()),
    ],
)
def test_the_symbols_are_those_that_are_drawn_for_the_secret(ending, draw, symbols):
    found = scorer_of(ending, draw)
    assert (found.codes.symbols, found.order_known) == (symbols, True)


@pytest.mark.parametrize(
    ("ending", "copying"),
    [
        ("py", "rate(x[:], y)"),
        ("py", "z = list(x); rate(z, y)"),
        ("js", "rate([...x], y)"),
        ("rb", "rate(x.dup, y)"),
        ("java", "rate(x.clone(), y)"),
        ("c", "memcpy(z, x, sizeof x); rate(z, y)"),
    ],
)
def test_a_spoilt_secret_matters_only_if_the_game_passes_no_copy(ending, copying):
    assert [(e.difference, e.is_shown) for e in scorer_of(ending).in_game] == [
        ("a second guess", True)
    ]
    assert scorer_of(ending, turn=copying).in_game == ()


def test_a_spoilt_global_is_kept_from_one_click_to_the_next():
    source = GAMES["js"].replace("rate(a, b)", "rate(b)").replace("const x", "let a")
    Path("game.js").write_text(
        source.replace("TURN", "").replace("DRAW", "1") + "on('click', () => rate(row));"
    )
    assert scan(Path()).candidates("rate")[0].in_game[0].is_shown


def test_a_game_inside_a_function_that_calls_itself_is_read():
    source = GAMES["js"].replace("DRAW", "COLORS[Math.floor(Math.random() * COLORS.length)]")
    Path("game.js").write_text(f"(function () {{ {source.replace('TURN', 'rate(x, y)')} }})();")
    assert scan(Path()).candidates("rate")[0].codes.symbols == LETTERS


def test_counts_that_a_c_game_takes_the_wrong_way_round_are_a_sign_of_misuse():
    assert scorer_of("c", turn="black = white = 0; rate(x, y, &black, &white)").misuses() == ()
    (misuse,) = scorer_of("c", turn="black = white = 0; rate(x, y, &white, &black)").misuses()
    assert misuse == "pass the two counts to rate the wrong way round"


def test_counts_that_a_c_game_never_clears_are_a_sign_of_misuse():
    (misuse,) = scorer_of("c", turn="black = 0; rate(x, y, &black, &white)").misuses()
    assert misuse == "leave the counts of one guess in white for the next"


@pytest.mark.parametrize(
    ("use", "white"),
    [
        ("near(s, g)", '"near": near(secret, guess)}'),
        ("near(s, g) - n", "near(secret, guess) - exact(secret, guess)}"),
    ],
)
def test_two_helpers_are_paired_as_their_game_does(use, white):
    Path("game.py").write_text(f"""
def exact(secret, guess): return sum(a == b for a, b in zip(secret, guess))
def near(secret, guess): return sum(peg in secret for peg in guess)
def other(secret, guess): return sum(a != b for a, b in zip(secret, guess))
def hint(s): print(other(s, input()))
def main(s): g = input(); n = exact(s, g); print(n, {use})
""")
    (pair,) = [each for each in scan(Path()).candidates() if len(each.names) == 2]
    assert pair.entry.endswith(white)


def test_a_file_that_may_not_be_read_is_named(monkeypatch):
    def refuse(path):
        raise PermissionError(errno.EACCES, "Permission denied")

    Path("game.py").write_text(GAMES["py"])
    Path("game.py").chmod(0)
    if os.access("game.py", os.R_OK):  # Permissions do not hold for root, nor on Windows.
        monkeypatch.setattr(project_scan, "read_source", refuse)
    unread = [(each.file.name, each.reason) for each in scan(Path()).unread]
    assert unread == [("game.py", "cannot be read (Permission denied)")]


def test_what_is_not_read_is_named(monkeypatch):
    Path("game.cpp").write_text("if (secret[i] == guess[i]) black++;")
    Path("menu.cpp").write_text("int main() {}")
    assert [each.file.name for each in scan(Path()).unread] == ["game.cpp"]
    monkeypatch.setattr(project_scan, "MAX_FILES", 1)
    assert scan(Path()).cut_short == "it has 2 source files, and 1 were read"


@pytest.mark.parametrize(
    ("name", "source", "is_wordle"),
    [
        ("wordle.py", "", True),
        ("game.py", "WORD_LENGTH = 5; marks = 'green', 'yellow', 'grey'", True),
        ("game.js", "const WORDS = ['crane', 'llama', 'geese', 'robot']", True),
        ("game.py", "CODE_LENGTH = 5; COLORS = 'green', 'yellow', 'grey', 'blue'", False),
        ("game.py", "# Mastermind is like Wordle.\nCODE_LENGTH = 5", False),
    ],
)
def test_the_signs_of_a_game_of_words(name, source, is_wordle):
    Path(name).write_text(source)
    assert scan(Path()).board(Path(name)).is_wordle == is_wordle


ANSWERS = ("crane", "llama", "geese", "robot")
OTHERS = ("aahed", "aalii", "zymic", "xylyl")
QUOTED, OTHERS_QUOTED = json.dumps(ANSWERS), json.dumps(OTHERS)


@pytest.mark.parametrize(
    "files",
    [
        {"data/answers.txt": "\r\n".join(ANSWERS).upper(), "allowed.txt": " ".join(OTHERS)},
        {"a.json": json.dumps({"valid": OTHERS, "solutions": ANSWERS})},
        {"a.ts": f"const VALID: string[] = {OTHERS_QUOTED}\nconst WORDS: string[] = {QUOTED}"},
        {"a.rb": f"WORDS = %w[{' '.join(ANSWERS)}]\nGUESSES = '{' '.join(OTHERS)}'.split"},
        {"a.go": f"var words = []string{{{QUOTED[1:-1]}}}", "dictionary.csv": ",1\n".join(OTHERS)},
    ],
)
def test_the_words_are_found_wherever_they_are_kept(files):
    files = {**files, "colors.py": "word_colors = ['green', 'black', 'white', 'brown']"}
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    found = word_lists(Path())
    assert (found.answers, found.guesses) == (ANSWERS, ANSWERS + OTHERS)


def test_a_few_words_of_five_letters_are_a_list_under_any_name():
    Path("a.js").write_text(f"const cuvinte = {json.dumps(ANSWERS + OTHERS)}")
    assert word_lists(Path()).answers == ANSWERS + OTHERS


def test_five_letters_are_preferred_to_a_longer_list():
    for length in (5, 6):
        Path(f"{length}.txt").write_text(" ".join(map("".join, product("ab", repeat=length))))
    assert word_lists(Path()).file == Path("5.txt")


@pytest.mark.parametrize(
    ("ending", "turn"),
    [("py", "z = x; rate(z, y)"), ("js", "const z = x; rate(z, y)"), ("rb", "z = x; rate(z, y)")],
)
def test_another_name_for_the_secret_is_no_copy(ending, turn):
    assert [each.is_shown for each in scorer_of(ending, turn=turn).in_game] == [True]


def test_a_number_of_four_digits_is_no_letter():
    assert scorer_of("js", "1000 + Math.floor(Math.random() * 9000)").codes.symbols == ()


KEEPS_FLAGS = """
class Game:
    def __init__(self, secret):
        self.secret, self.used = secret, [False] * 4
    def rate(self, guess):
        for i in range(4):
            if guess[i] == self.secret[i] and not self.used[i]: self.used[i] = True
        return self.used.count(True), 0
    def show(self): print(self.rate(input()))
"""


@pytest.mark.parametrize(
    ("game", "is_kept"),
    [
        ("g = Game(x)\nwhile True: g.show()", True),
        ("while True: Game(x).show()", False),
        ("g = Game(x)\nwhile True: g.used.clear(); g.show()", False),
    ],
)
def test_flags_that_a_game_never_clears_meet_a_second_guess(game, is_kept):
    Path("game.py").write_text(KEEPS_FLAGS + game)
    assert bool(scan(Path()).candidates("rate")[0].in_game) == is_kept


def test_a_secret_that_is_put_back_is_not_spoilt():
    source = GAMES["py"].replace("rate(a, b)", "rate(b)").replace("def main", "a = []\ndef main")
    turn = "global a; saved = a[:]; rate(y); a = saved"
    Path("game.py").write_text(source.replace("TURN", turn))
    assert scan(Path()).candidates("rate")[0].in_game == ()


@pytest.mark.parametrize(
    ("draw", "turn", "misuse"),
    [
        ("random.randint(1, 5)", "rate(x, y)", "draw numbers"),
        ("random.randint(1, 5)", "rate(x, [int(c) for c in y])", None),
        ("random.choice(COLORS)", "rate(x, y.lower())", "draw in upper case"),
        ("random.choice(COLORS)", "rate(x, y.upper())", None),
        ("1", "black, white = rate(x, y); show(black, white)\ndef show(white, black): 0", "pass"),
        ("1", "black, white = rate(x, y); show(black, white)\ndef show(black, white): 0", None),
        ("1", "r = rate(x, y); print('Bulls:', r[1], 'Cows:', r[0])", "show each count"),
        ("1", "r = rate(x, y); print(f'{r[0]} white, {r[1]} black')", "show each count"),
        ("1", "r = rate(x, y); print(f'{r[1]} white, {r[0]} black')", None),
        ("1", "black, white = rate(x, y)\n        print('Bulls', white, 'Cows', black)", "show"),
        ("1", "black, white = rate(x, y)\n        print(f'{black} bulls, {white} cows')", None),
        ("random.choice(COLORS).upper()", "rate(x, y.lower())", "draw in upper case"),
        ("random.randint(1, 5)", "rate(x, y.replace(',', ' ').split())", "draw numbers"),
        ("str(random.randint(1, 5))", "rate(x, [int(c) for c in y])", "draw text"),
        ("str(random.randint(1, 5))", "rate(x, str(int(y)))", None),
        ("str(random.randint(1, 5))", "rate(x, '{:04}'.format(int(y)))", None),
        ("1", "rate(y, y)", "pass one code"),
        ("1", "b, w = rate(x, y); white += w; print(b, white)", "change w"),
        ("1", "r = rate(x, y); black += r[0]; print(black)", "change r[0]"),
        ("1", "white = 0; b, w = rate(x, y); white += w; print(b, white)", None),
        ("1", "b, w = rate(x, y); total_white += w; print(b, w)", None),
        (
            "1",
            "if won: x = random.choices(COLORS, k=5 if hard else 4)\n        rate(x, y)",
            "draw 5",
        ),
        ("1", "b, w = rate(x, y); print(b + 1, w)", "change b"),
        ("1", "b, w = rate(x, y); print(f'{b} {b + w}')", "change w"),
        ("1", "b, w = rate(x, y); w += b; print(b, w)", "change w"),
        ("1", "b, w = rate(x, y); w = min(w, 2); print(b, w)", "change w"),
        ("1", "r = rate(x, y)\n        if r[0] > 2: r[1] = 0\n        show(r)", "change r[1]"),
        ("1", "b, w = rate(x, y); print('X' * b + 'o' * w + '-' * (4 - b - w)); b = w = 0", None),
        ("1", "b, w = rate(x, y); show([(i < b) + (i < b + w) for i in range(4)])", None),
        ("1", "b, w = rate(x, y)\n        while w > 0: peg(); w -= 1", None),
        ("1", "rate(x, sorted(y))", "sort the guess"),
        ("1", "x = random.choices(COLORS, k=4); rate(x, y)", "draw a new secret"),
        ("1", "if won: x = random.choices(COLORS, k=4)\n        rate(x, y)", None),
        ("1", "if won: x = random.choices(COLORS, k=5)\n        rate(x, y)", "draw 5 pegs"),
    ],
)
def test_signs_that_a_game_misuses_its_scorer(draw, turn, misuse):
    found = scorer_of("py", draw, turn).misuses()
    assert [each.startswith(misuse) for each in found] == [True] * bool(misuse)


@pytest.mark.parametrize(
    ("ending", "draw"), [("js", "Math.random() * 6"), ("rb", "%i[r g].sample")]
)
def test_typed_text_equals_no_number_and_no_symbol(ending, draw):
    assert "pass the guess as text" in scorer_of(ending, draw).misuses()[0]


@pytest.mark.parametrize(
    ("draw", "read", "is_misuse"),
    [
        ("rand() % 6 + 1", 'scanf(" %c", &y[i])', True),
        ("rand() % 6 + 1", "y[i] = getchar()", True),
        ("rand() % 6 + 1", 'scanf("%1d", &y[i])', False),
        ("rand() % 6 + 1", "y[i] = getchar() - '0'", False),
        ("rand() % 6 + 1", "{ y[i] = getchar(); y[i] -= '0'; }", False),
        ("rand() % 6 + '1'", "y[i] = getchar()", False),
    ],
)
def test_a_typed_character_equals_no_number_in_c(draw, read, is_misuse):
    source = GAMES["c"].replace("DRAW", draw).replace('scanf("%d", &y[i])', read)
    turn = "black = white = 0; rate(x, y, &black, &white)"
    Path("game.c").write_text(source.replace("TURN", turn))
    found = scan(Path()).candidates("rate")[0].misuses()
    assert ["as text" in each for each in found] == [True] * is_misuse


@pytest.mark.parametrize(
    ("ending", "draw", "read", "passed"),
    [
        ("c", "rand() % 6 + '1'", 'scanf("%d", &y[i])', "numbers"),
        ("c", "rand() % 6 + '1'", "y[i] = getchar() - '0'", "numbers"),
        ("c", "rand() % 6 + '1'", "{ scanf(\"%d\", &y[i]); y[i] += '0'; }", None),
        ("java", "r.nextInt(6) + 1", "y[i] = in.nextLine().charAt(i)", "text"),
        ("java", "r.nextInt(6) + 1", "y[i] = in.next().charAt(0) - '0'", None),
        ("java", "r.nextInt(6) + 1", "y[i] = Character.getNumericValue(in.next().charAt(0))", None),
        ("java", "(char) ('1' + r.nextInt(6))", "y[i] = in.nextInt()", "numbers"),
        ("java", "(char) ('1' + r.nextInt(6))", "y[i] = in.next().charAt(0)", None),
    ],
)
def test_characters_and_numbers_are_told_apart_where_they_share_a_type(ending, draw, read, passed):
    source = re.sub(r"scanf.*]\)|y.i. = in.nextInt..", lambda _: read, GAMES[ending])
    turn = "black = white = 0; rate(x, y, &black, &white)" if ending == "c" else "rate(x, y)"
    Path(f"game.{ending}").write_text(source.replace("DRAW", draw).replace("TURN", turn))
    found = scan(Path()).candidates("rate")[0].misuses()
    assert [each.split()[-1] for each in found] == [passed] * bool(passed)


@pytest.mark.parametrize(
    ("turn", "is_misuse"),
    [
        ("hits += b; near += w; show(hits, near)", True),
        ("hits = 0; hits += b; show(hits, w)", False),
        ("hits += b; show(b, w)", False),
        ("box.textContent += b; show(w)", False),
    ],
)
def test_counts_that_a_handler_adds_up_from_click_to_click(turn, is_misuse):
    handler = f"let hits = 0, near = 0; function go(y) {{ const [b, w] = rate(x, y); {turn} }}"
    Path("game.js").write_text(GAMES["js"].partition("while")[0] + handler)
    assert bool(scan(Path()).candidates("rate")[0].misuses()) == is_misuse


def test_what_a_game_takes_the_second_count_for():
    turn = "black, white = rate(x, y)"
    assert scorer_of("py", turn=turn).second_count == "the whites"
    assert scorer_of("py", turn=f"{turn}; print(white - black)").second_count == "a total"
    shown = "show(rate(x, y))\ndef show(r): print(r.white - r.black)"
    assert scorer_of("py", turn=shown).second_count == "a total"


def test_of_two_scorers_with_one_name_the_imported_one_is_used():
    for name in ("rules", "first_try"):
        Path(f"{name}.py").write_text(GAMES["py"].partition("def main")[0])
    Path("main.py").write_text("from rules import rate\nrate(draw(), input())")
    used = {each.file.stem: each.is_used for each in scan(Path()).candidates("rate")}
    assert used == {"rules": True, "first_try": False}
