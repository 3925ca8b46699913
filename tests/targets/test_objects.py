"""Games in objects, behind real bridges."""

from pathlib import Path

import pytest

from pegcheck._checks.play import Play
from pegcheck._config.play import play_config
from pegcheck._core.progress import Progress, Stop
from support import need

pytestmark = pytest.mark.slow

PYTHON = """
import random
random.seed(1)

class Env:
    def __init__(self, flaw):
        self.flaw = flaw

    def reset(self, secret=None):
        self.secret, self.turn = list(secret or random.choices(range(1, 7), k=4)), 0
        return "Guess four numbers.", {}

    def step(self, action):
        guess, self.turn = [int(word) for word in action.split()], self.turn + 1
        if len(guess) != 4:
            raise ValueError("four numbers, please")
        secret = self.secret if self.flaw == "state" else list(self.secret)
        black = sum(s == g for s, g in zip(secret, guess))
        total = sum(g in secret for g in guess) if self.flaw == "scoring" else 0
        for symbol in guess if self.flaw != "scoring" else ():
            if symbol in secret:
                secret[secret.index(symbol)] = None
                total += 1
        text = f"Turn {self.turn}: {black} black pegs and {total - black} white pegs."
        return text, float(black == 4), black == 4, self.turn == 8, {"turn": self.turn}
"""

JAVASCRIPT = """
class Game {
  constructor(secret, flaw) { this.secret = [...secret]; this.flaw = flaw; }
  check(guess) {
    const secret = this.flaw === "state" ? this.secret : [...this.secret];
    const exact = guess.filter((symbol, i) => symbol === secret[i]).length;
    let total = 0;
    for (const symbol of guess) {
      const i = secret.indexOf(symbol);
      if (i >= 0) total++;
      if (i >= 0 && this.flaw !== "scoring") secret[i] = null;
    }
    return { exact, misplaced: total - exact };
  }
}
"""

OBJECTS = {
    "gym": ("env.py", PYTHON, "env = Env('FLAW'); env.reset()", "env.step(guess)"),
    "class": ("game.js", JAVASCRIPT, "const game = new Game(secret, 'FLAW')", "game.check(guess)"),
}


def play(kind, flaw, **options):
    file, source, start, guess = OBJECTS[kind]
    need(*["node"] if kind == "class" else [])
    Path(file).write_text(source)
    stated = {"call": file, "start": start.replace("FLAW", flaw), "guess": guess}
    return Play(play_config(stated | options)).run(Progress(), Stop())


@pytest.mark.parametrize("kind", OBJECTS)
def test_a_right_object_passes(kind):
    run = play(kind, "", games=6, jobs=2)
    assert run.verdict == "pass", run.error
    assert run.played.secret_known == (kind == "class")


@pytest.mark.parametrize("kind", OBJECTS)
def test_an_object_that_scores_wrongly_fails(kind):
    assert play(kind, "scoring").findings[0].faults == ("guess-membership",)


@pytest.mark.parametrize("kind", OBJECTS)
def test_an_object_that_spoils_its_secret_fails(kind):
    (finding,) = play(kind, "state").findings
    assert (finding.kind, finding.faults) == ("wrong-answer", ())
    assert ("replay" in finding.narrowing) == (kind == "class")


def test_statements_that_fail_are_named():
    run = play("gym", "", start="env = Typo()")
    assert run.exit_status == 2
    assert "--start failed" in run.error
    assert "Typo" in run.error


WITH_STATE = """
import random
random.seed(2)

class Game:
    secret, turn, state = "", 0, "playing"

    def guess(self, code):
        if self.state != "playing":
            raise ValueError("Game over")
        self.secret, self.turn = self.secret or random.choices("123456", k=4), self.turn + 1
        black = sum(s == g for s, g in zip(self.secret, code))
        total = sum(min(self.secret.count(g), code.count(g)) for g in set(code))
        self.state = ON_A_WIN if black == 4 else "lost" if self.turn == 8 else "playing"
        return {"black": black, "white": total - black, "state": self.state}
"""


@pytest.mark.parametrize(
    ("on_a_win", "kinds"), [("'won'", []), ("'lost'", ["wrong-answer"]), ("victory", ["crash"])]
)
def test_the_state_after_all_black_is_judged(on_a_win, kinds):
    Path("game.py").write_text(WITH_STATE.replace("ON_A_WIN", on_a_win))
    stated = {"call": "game.py", "start": "game = Game()", "guess": "game.guess(guess)"}
    run = Play(play_config(stated | {"code_as": "string", "games": 6})).run(Progress(), Stop())
    assert ([finding.kind for finding in run.findings], run.error) == (kinds, None)


@pytest.mark.parametrize(
    ("flag", "options", "verdict"),
    [("b == 4", {}, "pass"), ("False", {}, "error"), ("False", {"response": "[:2]"}, "pass")],
)
def test_a_flag_without_a_name_must_show_the_win(flag, options, verdict):
    Path("env.py").write_text(f"""{PYTHON}
def turn(env, guess):
    b, w = (int(word) for word in env.step(guess)[0].split() if word.isdigit())
    return b, w, {flag}
""")
    stated = {"call": "env.py", "start": "env = Env(''); env.reset()", "guess": "turn(env, guess)"}
    config = play_config(stated | options | {"games": 5, "code_as": "spaces"})
    assert Play(config).run(Progress(), Stop()).verdict == verdict
