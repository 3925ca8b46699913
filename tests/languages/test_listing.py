"""Candidates and boards are read from source, and nothing is run."""

import random
from pathlib import Path
from textwrap import dedent

import pytest

from pegcheck._languages.analysis.candidate import Board, Candidate
from pegcheck._languages.calling import board_of, find_candidates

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
            def __init__(self, player, pins): self.pins = list(pins)
            def hint(self, row): {python("self.pins", "row")}; return black, white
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
    "a.ts:hint({guess, answer: secret})": f"""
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
    return find_candidates(Path(), **options)


@pytest.mark.parametrize("call", FIRST_ENTRIES)
def test_the_likeliest_entry(call):
    name, entry = call.split(":", 1)
    first = found(name, FIRST_ENTRIES[call])[0]
    # The order of the assignments before a call does not matter.
    assert sorted(first.entry.split("; ")) == sorted(entry.split("; "))


def test_only_what_compares_two_codes_is_tried_unless_it_is_named():
    source = f"""
        def check_guess(secret, guess): return secret == guess
        def save_score(secret, guess): {python("secret", "guess")}; open("log", "w").write(black)
        def hint(secret, guess): {python("secret", "guess")}; return black, white
        def turn(secret, guess): return hint(secret, guess)
        def play(secret): guess = input(); {python("secret", "guess")}; print(black, white)
    """
    assert [(c.entry, c.plainly_scorer) for c in found("a.py", source)] == [("hint", True)]
    assert [c.entry for c in found("a.py", source, name="turn")] == ["turn"]


def test_a_line_that_cannot_be_parsed_does_not_hide_the_scorer():
    source = FIRST_ENTRIES["a.py:hint"] + "\nif True:\n    print 'Python 2'"
    assert [candidate.entry for candidate in found("a.py", source)] == ["hint"]


def test_a_game_that_does_not_parse_is_listed_so_that_loading_can_say_why():
    assert found("a.py", "def hint(secret, guess)\n    return 0")[0].plainly_scorer


def test_an_ending_may_be_in_capitals():
    assert found("A.PY", FIRST_ENTRIES["a.py:hint"])[0].call == "A.PY:hint"


def test_an_order_that_no_name_tells_is_marked_as_a_guess():
    (candidate,) = found("a.py", f"def f(x, y, z): {python('x', 'y')}; return black, white")
    assert (candidate.entry, candidate.order_known) == ("f(secret, guess, 0)", False)


def test_swapping_leaves_members_and_targets_alone():
    candidate = Candidate(Path(), "g.secret = secret; f(guess=guess)", "f", 1)
    assert candidate.swapped.entry == "g.secret = guess; f(guess=secret)"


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
    assert [candidate.call for candidate in find_candidates(Path())] == ["contest.py:hint"]


@pytest.mark.parametrize(
    ("name", "source", "board"),
    [
        ("a.py", "COLORS = 'RGBY'; CODE_LENGTH = 5; TURNS = 8", Board(5, (tuple("RGBY"),))),
        ("a.py", "def new(n_pegs=3): return randint(1, 8)", Board(3, (tuple(range(1, 9)),))),
        ("a.py", "length = 4\ndef hard(): length = 6", Board()),
        ("a.ts", "enum Color { A = 'a', B = 'b', C = 'c' }", Board(None, (tuple("abc"),))),
        ("a.js", "const slots = 6, colours = [7, 8, 9]", Board(6, ((7, 8, 9),))),
        ("a.js", "x = Math.floor(Math.random() * 5) + 1", Board(None, (tuple(range(1, 6)),))),
    ],
)
def test_the_board_is_read_where_the_source_says_it(name, source, board):
    found(name, source)
    assert board_of(Path(name)) == board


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
            assert all(candidate.file == path for candidate in find_candidates(path))
