"""Whether the source bars repeats. "no" leads to blame and "shown" to a pass, so both need proof."""

# ruff: noqa: E501 (a row is one line)

from pathlib import Path

import pytest

from pegcheck._languages.project_scan import scan

# In DRAW, `code` is made. In CHECK, a function says whether `g` may be played. A | starts a line.
GAMES = {
    "py": """
import random
COLORS = ["R", "G", "B", "Y", "O", "P"]
def rate(secret, guess):
    return [2 if secret[i] == guess[i] else int(guess[i] in secret) for i in range(4)]
def listed(text):
    return [peg for peg in text]
def draw():
    DRAW
    return code
def allowed(g):
    CHECK
    return True
def main():
    secret, tried = listed(draw()), []
    while True:
        guess = listed(input())
        if allowed(guess) and guess not in tried:
            tried.append(guess)
            print(rate(secret, guess))
""",
    "js": """
const COLORS = ["R", "G", "B", "Y", "O", "P"];
const below = (n) => Math.floor(Math.random() * n);
function rate(secret, guess) {
  return guess.map((peg, i) => (peg === secret[i] ? 2 : +secret.includes(peg)));
}
function draw() { DRAW; return code; }
function allowed(g) { CHECK; return true; }
const secret = draw();
button.addEventListener("click", () => {
  const guess = box.value.split("");
  if (allowed(guess)) show(rate(secret, guess));
});
""",
    "rb": """
COLORS = %w[R G B Y O P]
def rate(secret, guess)
  (0..3).map { |i| secret[i] == guess[i] ? 2 : secret.include?(guess[i]) ? 1 : 0 }
end
def draw
  DRAW
  code
end
def allowed(g)
  CHECK
  true
end
secret = draw
loop do
  guess = gets.chomp.chars
  puts rate(secret, guess) if allowed(guess)
end
""",
}
DRAWS = """
py no code = [random.choice(COLORS) for _ in range(4)]
py no code = random.choices(COLORS, k=4)
py no code = []|while len(code) != 4: code.append(random.randint(1, 6))
py shown code = random.sample(COLORS, 4)
py shown code = []|while len(code) < 4:| c = random.choice(COLORS)| if c not in code: code.append(c)
py shown code = ""|while len(set(code)) < 4: code = str(random.randint(1000, 9999))
py shown code, left = [], COLORS[:]|for _ in "1234": c = random.choice(left); left.remove(c); code += c
py shown left = list(range(10))|random.shuffle(left)|code = left[:4]
py hinted code = random.sample(COLORS * 4, 4)
py hinted code = [random.sample(COLORS, 1)[0] for _ in range(4)]
py hinted code = set()|while len(code) < 4: code.add(random.choice(COLORS))
py hinted code = []|for _ in range(4): code += [random.choice([c for c in COLORS if c not in code])]
py hinted code = random.choice(["1234", "5612", "3461"])
py hinted code = random.choice(list(itertools.permutations(COLORS, 4)))
py hinted code = numpy.random.choice(COLORS, 4, replace=False)
py hinted code = "RGBY"
py hinted code, left = [], COLORS[:]|for _ in "1234":| c = random.choice(left); code += c| if easy: left.remove(c)
py no every = list(itertools.product(COLORS, repeat=4))|code = random.choice(every)
py hinted code = random.choice(open("codes.txt").read().split())
py hinted every = []|for a in COLORS:| for b in COLORS:|  if a != b: every.append(a + b)|code = random.choice(every)
py hinted code = ""|while len(set(code)) < 3: code = random.choices(COLORS, k=4)
py hinted code = random.choices(COLORS, k=4)|twice = len(set(code)) < 4|if twice: print("Hint")
py hinted code, turns = random.choices(COLORS, k=4), 8|if len(set(code)) < 4: turns += 2
py hinted code = []|for _ in range(4):| c = random.choice(COLORS)| if c in code: c = random.choice(COLORS)| code.append(c)
py hinted code = []|while len(set(code)) < 4: code = random.choices(COLORS, k=4)|if again: return random.choices(COLORS, k=4)
py shown code = []|while True:| code = random.choices(COLORS, k=4)| if len(set(code)) == 4: break
py hinted a = b = random.randint(1, 6)|while a == b: b = random.randint(1, 6)|code = [a, b]
py hinted code = random.choices(COLORS, k=4)|for i in range(1, 4):| prev = i - 1| while code[i] == code[prev]: code[i] = random.choice(COLORS)
py hinted code = []|while len(code) < 4:| c = random.choice(COLORS)| if c == "R" or c not in code: code.append(c)
py hinted code = random.choices(COLORS, k=4)|if wins:| while len(set(code)) < 4: code = random.choices(COLORS, k=4)
js no const code = []; for (let i = 0; i < 4; i++) code.push(COLORS[below(6)])
js no const code = Array.from({length: 4}, () => below(6))
js shown const code = [], p = [...COLORS]; for (let i = 0; i < 4; i++) code.push(p.splice(below(p.length), 1)[0])
js shown const code = []; while (code.length < 4) { const n = below(6); if (code.indexOf(n) < 0) code.push(n) }
js hinted const code = [...COLORS].sort(() => Math.random() - 0.5).slice(0, 4)
js hinted const s = new Set(); while (s.size < 4) s.add(below(6)); const code = [...s]
js hinted const code = [...COLORS]; for (let i = 5; i; i--) { const j = below(i); [code[i], code[j]] = [code[j], code[i]] }
js hinted const code = [], had = {}; while (code.length < 4) { const n = below(6); if (!had[n]) code.push(n); had[n] = 1 }
js hinted let p = COLORS, code = []; for (const _ of "1234") { const c = p[below(p.length)]; code.push(c); p = p.filter(x => x !== c) }
rb no code = Array.new(4) { COLORS.sample }
rb shown code = COLORS.sample(4)
rb shown code = COLORS.shuffle.first(4)
rb hinted code = 4.times.map { COLORS.shuffle.first }
rb hinted code = []; 4.times { code << (COLORS - code).sample }
rb hinted code = []; code = (code << rand(6)).uniq until code.size == 4
"""
CHECKS = r"""
py no if len(g) != 4 or any(c not in COLORS for c in g) or "q" in g: return False
py no if not set(g) <= set(COLORS) or not set(g).issubset(COLORS): return False
py no print("Repeats are allowed")
py no print("Any digits" if hard else "No repeats")
py no if len(set(g)) < 4: print("No")
py no if len(set(g)) < 4: print(f"{g} has a repeat")
py hinted if hard and len(set(g)) < 4: return False
py hinted if level > 1:| if len(set(g)) < 4: return False
py hinted if len(history) > 1:| if len(set(g)) < 4: return False
py hinted if not history: return True|if len(set(g)) < 4: return False
py shown if len(g) == 4:| if len(set(g)) < 4: return False|else: return False
js hinted if (turn > 0) { if (new Set(g).size < 4) return false }
rb hinted if $turn > 0 then return false if g.uniq.size < 4 end
py shown if len(set(g)) != len(g): return False
py shown if any(g.count(c) > 1 for c in COLORS): return False
py shown if any(g[i] == g[j - 1] for i in range(4) for j in range(1, i + 1)): return False
py shown seen = []|for c in g:| if c in seen: return False| seen.append(c)
py shown ok = True|if len(set(g)) < 4: ok = False|if not ok: return False
py shown if len(g) != 4: print("Four")|elif len(set(g)) < 4: print("No")|else: return True|return False
py shown assert len(set(g)) == 4
py hinted if len(g) != 4: return False|elif len(set(g)) < 4: print("No")
py hinted for c in g:| if g.count(c) > 1: print("Twice"); break
py hinted if not doubles and len(set(g)) < 4: return False
py hinted if len(set(g)) < 4: g = input()|while g == "help": g = input()
py hinted mask = 0|for c in g: mask += 1 << int(c)
py hinted print("Four different digits")
py hinted if not allow_repeats and len(set(g)) < 4: return False|allow_repeats = ask()
py hinted if len(set(g)) == 1: return False
py hinted if any(g[i] == g[i + 1] for i in range(3)): return False
py hinted a, b, c, d = g|if a == b or a == c or a == d: return False
py hinted if max(Counter(g).values()) > 1: return False
py hinted if any(c in g[i + 1:] for i, c in enumerate(g)): return False
py hinted if re.search(r"(.).*\1", "".join(g)): return False
py hinted if sorted(g) != sorted(set(g)): return False
py hinted left = COLORS[:]|for c in g: left.remove(c)
py hinted n = [0] * 10|for c in g: n[int(c)] += 1|if max(n) > 1: return False
py hinted if len(g) != 4 and len(set(g)) != 4: return False
py hinted if not (len(g) == 4 or len(set(g)) == 4): return False
py hinted twice = len(set(g)) < 4|if twice and len(g) != 4: return False
py shown if len(g) != 4 or len(set(g)) != 4: return False
py shown if not (len(g) == 4 and len(set(g)) == 4): return False
py shown return g.isalpha() and len(set(g)) == len(g)
py shown for i in range(4):| for j in range(4):|  if i != j and g[i] == g[j]: return False
py hinted prev = 0|for i in range(1, 4):| if g[i] == g[prev]: return False| prev = i
js shown for (let i = 0; i < 4; i++) for (let j = i + 1; j < 4; j++) if (g[i] === g[j]) return false
js hinted for (let i = 1, prev = 0; i < 4; prev = i++) if (g[i] === g[prev]) return false
js hinted if (g.length !== 4 && new Set(g).size !== 4) return false
rb hinted return false unless g.size == 4 || g.uniq.size == 4
rb shown return false unless g.size == 4 && g.uniq.size == 4
js no if (g.length !== 4 || !g.every((c) => COLORS.includes(c))) return false
js no if (new Set(g).size < 4) { alert("Really?") }
js hinted if (new Set(g).size < 4) tip.textContent = "Try more colours"
js shown if (new Set(g).size < 4) return false
js shown const had = {}; for (const c of g) { if (had[c]) return false; had[c] = true }
js hinted if (g.some((c, i) => g.indexOf(c) !== i)) return false
js hinted if (g.some((c) => g.filter((d) => d === c).length > 1)) return false
rb no return false unless g.size == 4 && g.all? { |c| COLORS.include?(c) }
rb no puts "No" if g.uniq.size < 4
rb shown return false if g.uniq.length != 4
rb shown return false unless g.uniq == g
rb hinted puts(g.uniq.size == 4 ? "Bold" : "Safe")
rb hinted return false if g.tally.values.max > 1
rb hinted return false unless (g & COLORS).size == 4
"""


def rows(table):
    return [line.split(" ", 2) for line in table.strip().splitlines()]


def bars(ending, draw="code = 0", check="0", change=("", "")):
    if ending == "py":
        draw, check = (each.replace("|", "\n    ") for each in (draw, check))
    source = GAMES[ending].replace("DRAW", draw).replace("CHECK", check)
    Path(f"game.{ending}").write_text(source.replace(*change))
    return scan(Path()).candidates("rate")[0].codes.bars()


@pytest.mark.parametrize(("ending", "bar", "draw"), rows(DRAWS))
def test_a_bar_on_the_secret(ending, bar, draw):
    secret, guess = bars(ending, draw=draw)
    assert secret == bar
    assert guess != "shown"


@pytest.mark.parametrize(("ending", "bar", "check"), rows(CHECKS))
def test_a_bar_on_the_guess(ending, bar, check):
    draw = next(draw for each, _, draw in rows(DRAWS) if each == ending)
    secret, guess = bars(ending, draw, check)
    assert guess == bar
    assert secret != "shown"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (("", ""), ("shown", "shown")),
        (("if allowed(guess) and", "allowed(guess)\n        if"), ("shown", "hinted")),
        (("tried.append(guess)", "rate(secret, random.choices(COLORS, k=4))"), ("shown", "hinted")),
        (("listed(draw())", "input() or draw()"), ("hinted", "shown")),
        (
            ("tried.append(guess)", "while rate(secret, guess): guess = input()"),
            ("shown", "hinted"),
        ),
        (("if allowed(guess) and", "if allowed(guess) or"), ("shown", "hinted")),
    ],
    ids=[
        "kept",
        "not heeded",
        "the computer guesses too",
        "a player sets the secret too",
        "only the first guess is tested",
        "not enough to refuse",
    ],
)
def test_a_bar_must_hold_on_every_way_to_the_scorer(change, expected):
    check = "if len(set(g)) < 4: return False"
    assert bars("py", "code = random.sample(COLORS, 4)", check, change) == expected


@pytest.mark.parametrize(
    ("bar", "turns"),
    [
        ("shown", "g = ask()|while g: rate(code, g); g = ask()"),
        ("hinted", "g = input()|while g: rate(code, g); g = ask()"),
        ("hinted", "while True: rate(code, ask() if tried else input())"),
        ("hinted", "while True:| g = input()| if tried:|  if not allowed(g): continue| rate(code, g)"),
        ("shown", "while True:| g = input()| if tried:|  if allowed(g): rate(code, g)"),
        ("hinted", "while True:| g = input()| if tried:|  if allowed(g): rate(code, g)| else: rate(code, g)"),
        ("shown", "while True: rate(code, again())"),
        ("hinted", "while True: rate(code, dropped())"),
    ],
)  # fmt: skip
def test_every_input_must_meet_the_test_before_the_scorer(bar, turns):
    ways = {
        "ask": "while not allowed(g): g = input()",
        "again": "if not allowed(g): g = again()",
        "dropped": "if not allowed(g): dropped()",
    }
    asking = [
        f"def {name}():|g = input()|{way}|return g" for name, way in ways.items() if name in turns
    ]
    game = "\n".join([*asking, f"def main():|code = draw()|{turns}"]).replace("|", "\n    ")
    main = GAMES["py"][GAMES["py"].index("def main") :]
    check = "if len(set(g)) < 4: return False"
    assert bars("py", "code = random.choices(COLORS, k=4)", check, (main, game))[1] == bar


def test_a_solver_that_strikes_codes_off_the_list_of_all_bars_nothing():
    solver = """
EVERY = list(itertools.product(COLORS, repeat=4))
def solve(reply):
    while True:
        mine = listed(input()) or random.choice(EVERY)
        for code in [each for each in EVERY if rate(each, mine) != reply] + [mine]:
            EVERY.remove(code)
        if rate(mine, mine) == reply: return
def main():"""
    assert bars("py", "code = random.choice(EVERY)", change=("def main():", solver)) == ("no", "no")


def test_a_button_that_hides_once_it_is_picked_may_bar_repeats():
    picking = 'guess.push(peg.id); peg.style.display = "none"; if (allowed'
    assert bars("js", "const code = 0", change=("if (allowed", picking))[1] == "hinted"
