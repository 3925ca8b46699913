"""Candidates and boards are read from source, and nothing is run."""

import random
from pathlib import Path
from textwrap import dedent

import pytest

from pegcheck._languages.analysis.candidate import SourceBoard
from pegcheck._languages.project_scan import scan

PYTHON_RULE = """black = sum(a == b for a, b in zip(S, G)); \
white = sum(min(S.count(c), G.count(c)) for c in set(G)) - black"""
JAVASCRIPT_RULE = """for (let i = 0; i < 4; i++) {
  if (S[i] === G[i]) black++; else if (S.includes(G[i])) white++; }"""


def python(secret, guess):
    return PYTHON_RULE.replace("S", secret).replace("G", guess)


def javascript(secret, guess):
    return JAVASCRIPT_RULE.replace("S", secret).replace("G", guess)


LOCAL = "let black = 0, white = 0;"
FIRST_ENTRIES = {
    "a.py:hint": f"def hint(code, attempt): {python('code', 'attempt')}; return black, white",
    "a.py:hint(guess, len(secret), secret)": f"""
        def hint(attempt, length, code): {python("code", "attempt")}; return black, white
    """,
    "a.py:CODE = secret; hint(guess)": f"""
        CODE = input()
        def hint(attempt): {python("CODE", "attempt")}; print(black, white)
    """,
    "a.py:Game(0, secret).hint(guess)": f"""
        class Game:
            def __init__(self, player, line): self.line = list(line)
            def hint(self, row): {python("self.line", "row")}; return black, white
    """,
    "a.py:g = Game(); g._Game__code = secret; g.hint(guess);"
    ' {"black": g.black, "white": g.white}': f"""
        class Game:
            def hint(self, row):
                {python("self.__code", "row")}
                self.black, self.white = black, white
    """,
    'a.py:{"bulls": bulls(secret, guess), "cows": cows(secret, guess)}': """
        def bulls(secret, guess): return sum(a == b for a, b in zip(secret, guess))
        def cows(secret, guess): return sum(a != b and b in secret for a, b in zip(secret, guess))
    """,
    "a.ts:hint({guess: guess, answer: secret})": f"""
        export const hint = ({{guess, answer}}: Codes): Pegs => {{
          {LOCAL} {javascript("answer", "guess")} return {{black, white}}; }};
    """,
    "a.ts:new Game(secret).hint(guess)": f"""
        class Game {{
          constructor(private code: number[]) {{}}
          hint(row: number[]) {{ {LOCAL} {javascript("this.code", "row")} return [black, white]; }}
        }}
    """,
    'a.js:over = false; code = secret; row = guess; black = 0; white = 0; hint(); {"black": black,'
    ' "white": white}': f"""
        let over = false, code = [], row = [], black, white;
        function hint() {{ if (over) return; {javascript("code", "row")} over = black === 4; }}
    """,
    'a.html:code = secret; hint(guess); {"black": locals.black, "white": locals.white}': f"""
        <script>let code = [];</script> <p>function</p>
        <script>function hint(row) {{ {LOCAL} {javascript("code", "row")}
        draw(black, white) }}</script>
    """,
    "a.js:hint([...secret].map((peg) => ({id: peg})), guess)": f"""
        function hint(code, row) {{ const ids = code.map((each) => each.id);
          {LOCAL} {javascript("ids", "row")} return [black, white]; }}
    """,
    "a.js:today = () => secret; hint(guess)": f"""
        const WORDS = ["crane", "llama", "geese", "robot"];
        const today = () => WORDS[new Date().getDate()];
        function hint(row) {{ const code = today();
          {LOCAL} {javascript("code", "row")} return [black, white]; }}
    """,
    "a.js:const rowValue = [...guess].map((peg) => ({letter: peg, state: null}));"
    " paint(rowValue, secret); rowValue": """
        function paint(row, answer) {
          row.forEach((tile, i) => {
            tile.state = tile.letter === answer[i] ? 2 : answer.includes(tile.letter) ? 1 : 0;
          });
        }
    """,
    "a.py:answer = secret; board = [guess for _ in range(2)];"
    " colors = [[None for peg in guess] for _ in range(2)]; paint(0); colors[0]": """
        def paint(row):
            for i in range(5):
                colors[row][i] = 2 if board[row][i] == answer[i] else board[row][i] in answer
    """,
    "a.js:paint": """
        function paint(answer, typed) {
          const tiles = [...typed].map((x) => ({key: x, colour: "grey"}));
          tiles.forEach((x, i) => { if (x.key === answer[i]) x.colour = "green"; });
          tiles.forEach((x) => { if (answer.includes(x.key)) x.colour = "yellow"; });
          return tiles;
        }
    """,
    "A.java:game = blank(A); game.wordle = secret; game.paint(guess); guess": """
        class Tile { char c; int mark; Tile(char c) { this.c = c; } void set(int m) { mark = m; } }
        class A {
          String wordle;
          void paint(Tile[] row) {
            for (int i = 0; i < 5; i++) row[i].set(row[i].c == wordle.charAt(i) ? 2 : 0);
          }
        }
    """,
    "a.jsx:word = secret; [...guess].map((peg, i) => colour(peg, i))": """
        function Row({word}) {
          const colour = (letter, index) =>
            word[index] === letter ? "green" : word.includes(letter) ? "yellow" : "grey";
          return <p />;
        }
    """,
}


def found(name, source, /, **options):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(dedent(source), "utf-8")
    return scan(Path()).candidates(**options)


@pytest.mark.parametrize("call", FIRST_ENTRIES)
def test_the_likeliest_entry(call):
    name, entry = call.split(":", 1)
    first = found(name, FIRST_ENTRIES[call])[0]
    # The order of the assignments before a call does not matter.
    assert sorted(first.entry.split("; ")) == sorted(entry.split("; "))


def test_only_what_compares_two_codes_is_listed_and_not_all_of_that_is_called():
    source = f"""
        def check_guess(secret, guess): return secret == guess
        def send(secret, guess): {python("secret", "guess")}; requests.post(black, white)
        def hint(secret, guess): {python("secret", "guess")}; return black, white
        def turn(secret, guess): return hint(secret, guess)
        def play(secret): guess = input(); {python("secret", "guess")}; print(black, white)
        def valid_in_hard_mode(secret, guess): {python("secret", "guess")}; return black, white
        def keyboard(secret, guess): {python("secret", "guess")}; return black, white
    """
    listed = {each.scorer: each.entry for each in found("a.py", source)}
    assert listed == {"hint": "hint", "turn": "turn", "send": "", "play": ""}


def test_a_line_that_cannot_be_parsed_does_not_hide_the_scorer():
    source = FIRST_ENTRIES["a.py:hint"] + "\nif True:\n    print 'Python 2'"
    assert [candidate.entry for candidate in found("a.py", source)] == ["hint"]


def test_an_ending_may_be_in_capitals():
    assert found("A.PY", FIRST_ENTRIES["a.py:hint"])[0].entry == "hint"


@pytest.mark.parametrize(
    ("name", "page"), [("a.cts", "{}"), ("a.svelte", "<script>{}</script><p />")]
)
def test_a_scorer_is_found_in_the_rarer_kinds_of_script(name, page):
    source = f"function hint(code: Code, row: Code) {{ {LOCAL} {javascript('code', 'row')} }}"
    assert found(name, page.format(source))[0].scorer == "hint"


def test_an_order_that_no_name_tells_is_marked_as_a_guess():
    (candidate,) = found("a.py", f"def f(x, y, z): {python('x', 'y')}; return black, white")
    assert (candidate.entry, candidate.order_known) == ("f(secret, guess, 0)", False)


def test_tests_dependencies_and_build_output_are_skipped():
    for name in (
        "tests/a.py",
        "test_a.py",
        "Google_test/a.py",
        "node_modules/a.py",
        "build/a.py",
        "env/a.py",
        "contest.py",
    ):
        found(name, FIRST_ENTRIES["a.py:hint"])
    Path("env/pyvenv.cfg").touch()
    assert [(c.file.name, c.entry) for c in scan(Path()).candidates()] == [("contest.py", "hint")]


@pytest.mark.parametrize(
    ("name", "source", "board"),
    [
        ("a.py", "COLORS = 'RGBY'; CODE_LENGTH = 5; TURNS = 8", SourceBoard(5, (tuple("RGBY"),))),
        ("a.py", "def new(n_pegs=3): return randint(1, 8)", SourceBoard(3, (tuple(range(1, 9)),))),
        ("a.js", "let color = 'grey'", SourceBoard()),
        (
            "a.rb",
            "MENU = %w[a b c d e]\nCOLORS = %i[r g b y]",
            SourceBoard(None, ((":r", ":g", ":b", ":y"),)),
        ),
        ("a.rb", "DIGITS = (1..5).to_a", SourceBoard(None, ((1, 2, 3, 4, 5),))),
        (
            "a.c",
            "#define NUM_COLORS (4) // of pegs",
            SourceBoard(None, ((0, 1, 2, 3), (1, 2, 3, 4))),
        ),
        ("a.c", 'const char colors[] = "RGBYO";', SourceBoard(None, (tuple("RGBYO"),))),
        ("A.java", "enum Color { NONE, R, G, B, Y }", SourceBoard(None, (tuple("RGBY"),))),
        ("a.py", "length = 4\ndef hard(): length = 6", SourceBoard()),
        (
            "a.ts",
            "enum Color { A = 'a', B = 'b', C = 'c', D = 'd' }",
            SourceBoard(None, (tuple("abcd"),)),
        ),
        ("a.js", "const slots = 6, colours = [6, 7, 8, 9]", SourceBoard(6, ((6, 7, 8, 9),))),
        ("a.js", "x = Math.floor(Math.random() * 5) + 1", SourceBoard(None, (tuple(range(1, 6)),))),
    ],
)
def test_the_board_is_read_where_the_source_says_it(name, source, board):
    found(name, source)
    assert scan(Path(name)).board(Path(name)) == board


def test_a_neighbour_completes_the_board():
    found("settings.py", "CODE_LENGTH = 5")
    assert found("a.py", FIRST_ENTRIES["a.py:hint"])[0].board.length == 5


@pytest.mark.slow
def test_damaged_and_deeply_nested_source_never_raises():
    rng = random.Random(0)
    for call, source in FIRST_ENTRIES.items():
        path, text = Path(call.split(":")[0]), dedent(source).encode()
        deep = [
            b"x = " + b"[" * 3000 + b"]" * 3000,
            b"function f(a, b) { a = " + b"(" * 3000 + b"b" + b")" * 3000 + b"}",
        ]
        for _ in range(12):
            start, stop = sorted(rng.sample(range(len(text)), 2))
            deep.append(text[:start] + rng.choice([b"", b"\xff", b"\0", b"({", b"'"]) + text[stop:])
        for damaged in deep:
            path.write_bytes(damaged)
            assert all(candidate.file == path for candidate in scan(path).candidates())
