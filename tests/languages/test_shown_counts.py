"""A count that is changed between a right scorer and the screen, in each language."""

from pathlib import Path

import pytest

from pegcheck._languages.project_scan import scan

SCORERS = {
    "py": """
def rate(secret, guess):
    black = sum(a == b for a, b in zip(secret, guess))
    white = sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - black
    return RESULT
""",
    "js": """
function rate(secret, guess) {
  let black = 0, white = 0;
  for (let i = 0; i < 4; i++) if (secret[i] === guess[i]) black++; else white++;
  return RESULT;
}
""",
    "rb": """
def rate(secret, guess)
  black = white = 0
  4.times { |i| if secret[i] == guess[i] then black += 1 else white += 1 end }
  RESULT
end
""",
    "java": """
class Game {
  static Object rate(int[] secret, int[] guess) {
    int black = 0, white = 0;
    for (int i = 0; i < 4; i++) if (secret[i] == guess[i]) black++; else white++;
    return RESULT;
  }
""",
    "c": """
void rate(int *secret, int *guess, int *black, int *white) {
  *black = *white = 0;
  for (int i = 0; i < 4; i++) if (secret[i] == guess[i]) ++*black; else ++*white;
}
""",
}
PAIR, RECORD, ARRAY = "[black, white]", "{black, white}", "new int[] {black, white}"
TURN = "\nb, w = rate(x, input())\n"
C_TURN = "int main() { int b, w; while (b < 4) { rate(x, y, &b, &w); show(b, w); } }"


def changed(ending, result, game):
    Path(f"game.{ending}").write_text(SCORERS[ending].replace("RESULT", result) + game)
    misuses = scan(Path()).candidates("rate")[0].misuses()
    return [each for each in misuses if each.startswith("change")]


@pytest.mark.parametrize(
    ("ending", "result", "game"),
    [
        ("py", PAIR, "def show(p, q): print(p, q @)" + TURN + "show(b, w)"),
        ("py", PAIR, "def show(p, q): print(p, q @)" + TURN + "show(q=w, p=b)"),
        ("py", PAIR, "def show(r): p, q = r; print(f'{p} {q @}')\nshow(rate(x, input()))"),
        ("py", PAIR, "def show(p, q):\n if p: q = q @\n print(p, q)" + TURN + "show(b, w)"),
        ("py", PAIR, "def row(n):\n for _ in range(n @): peg()" + TURN + "row(b); row(w)"),
        ("py", PAIR, "def row(n): return [1 for _ in range(n @)]" + TURN + "f(b, row(w), b < 4)"),
        ("py", PAIR, "def fix(q): return q @" + TURN + "print(b, fix(w))"),
        ("py", PAIR, "def turn(): return rate(x, input())\nb, w = turn(); print(b, w @)"),
        ("py", PAIR, "def t(): return rate(x, y)\nwhile 1: b, w = t(); w = w @; print(b, w)"),
        ("py", PAIR, "print(rate(x, y)[0], rate(x, y)[1] @)"),
        ("py", PAIR, TURN + "h.append((n, b, w))\nfor m, p, q in h: print(m + 1, p, q @)"),
        ("py", "{'black': black, 'white': white}", "def f(r): print(r['white'] @)\nf(rate(x, y))"),
        ("py", "Pegs(black, white)", "def f(r): print(r.black, r.white @)\nf(rate(x, y))"),
        (
            "py",
            PAIR,
            "class Game:\n def turn(s): s.p, s.q = rate(x, y)\n def draw(s): print(s.p, s.q @)",
        ),
        ("js", RECORD, "function f({black, white}) { log(black, white @) } f(rate(x, y))"),
        ("js", RECORD, "function f(r) { p.innerText = `${r.black} ${r.white @}` } f(rate(x, y))"),
        ("js", RECORD, "h.push(rate(x, y)); h.forEach(r => log(r.black, r.white @))"),
        ("js", PAIR, "function f(r) { p.innerText = r[0]; q.innerText = r[1] @ } f(rate(x, y))"),
        ("rb", PAIR, "def show(p, q)\n puts 'X' * p + 'o' * (q @)\nend" + TURN + "show(b, w)"),
        ("rb", PAIR, "def show(r)\n r[0].times { x }; (r[1] @).times { o }\nend\nshow rate(x, y)"),
        (
            "java",
            ARRAY,
            'void f(int[] r) { out.print(r[0] + " " + (r[1] @)); } { f(rate(x, y)); }}',
        ),
        (
            "java",
            "new Pegs(black, white)",
            "static void f(Pegs r) { out.print(r.getBlack()); out.print(r.getWhite() @); }"
            " void go() { f(rate(x, y)); } }"
            " class Pegs { int black, white; Pegs(int p, int q) { black = p; white = q; } }",
        ),
        ("c", "", 'void show(int p, int q) { printf("%d %d", p, q @); }' + C_TURN),
        ("c", "", "void show(int p, int q) { for (int i = 0; i < q @; i++) peg(); }" + C_TURN),
    ],
)
def test_a_count_is_followed_to_where_it_is_shown(ending, result, game):
    assert changed(ending, result, game.replace("@", "- 1"))
    assert not changed(ending, result, game.replace(" @", ""))


@pytest.mark.parametrize(
    "show", ["q *= 2", "q = min(q, 2)", "q += p", "q = q // 2", "\n if p == 3: q = 0"]
)
def test_the_ways_to_change_it(show):
    assert changed("py", PAIR, f"def show(p, q):\n {show}\n print(p, q){TURN}show(b, w)")


@pytest.mark.parametrize(
    "game",
    [
        "def rest(p, q): return 4 - p - q" + TURN + "print(b, w, rest(b, w))",
        "def points(p, q): return 10 * p + q" + TURN + "print(b, w); total += points(b, w)",
        "def show(p, q): print([(i < p) + (i < p + q) for i in range(4)])" + TURN + "show(b, w)",
        "def show(p, q):\n for i in range(p + q): print(i < p)" + TURN + "show(b, w)",
        "def show(p, q): print([(p > i) + (p + q > i) for i in row])" + TURN + "show(b, w)",
        "def show(q):\n while q > 0: peg(); q = q - 1" + TURN + "show(b); show(w)",
        "def show(p, q): print('%d %d %d' % (p, q, 4 - p - q))" + TURN + "show(b, w)",
        "def show(r): print(r); print(4 - r[0] - r[1])\nshow(rate(x, y))",
        "h.append((y, rate(x, y)))\nfor g, r in h: print(g[0] + 1, r[0], r[1])",
        "def reset():\n global b, w\n b = w = 0" + TURN + "print(b, w)",
        "def show(r):\n for m in r: t += m; print('G' if m == 2 else '-')\nt = 0; show(rate(x, y))",
    ],
)
def test_arithmetic_beside_counts_that_are_shown_is_no_change(game):
    assert not changed("py", PAIR, game)


def test_a_display_that_gives_each_count_the_name_of_the_other():
    show = "def show(black, white): print('Bulls', white, 'Cows', black)"
    game = f"{show}\ndef main(): b, w = rate(x, y); show(b, w)"
    Path("game.py").write_text(SCORERS["py"].replace("RESULT", PAIR) + game)
    (misuse,) = scan(Path()).candidates("rate")[0].misuses()
    assert misuse == "show each count under the other's name"


def test_the_rest_of_a_state_that_the_scorer_returns_is_no_count():
    scorer = SCORERS["js"].replace("guess)", "guess, game)")
    scorer = scorer.replace("RESULT", "{black, white, left: game.left - 1}")
    Path("game.js").write_text(scorer + "g = rate(x, y, g); log(g.black, g.white, g.left - 1)")
    assert scan(Path()).candidates("rate")[0].misuses() == ()
