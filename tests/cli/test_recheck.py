"""For each kind of target: a finding's `recheck` exits with 1, and with 0 once it is mended."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import support
from pegcheck._commands.recheck import with_rechecks
from support import LIGHT_BROWSER, need
from support.calls import FAULT
from support.games import serving
from support.in_process import cli, run_of
from support.sample_runs import letters, run_with

# Each is wrong for as long as it holds this, which lets a secret peg match twice.
BUG = "0 * "
PYTHON = """\
COLOURS = "RGBYOP"

def score(secret, guess):
    black = sum(s == g for s, g in zip(secret, guess))
    left, white = [s for s, g in zip(secret, guess) if s != g], 0
    for s, g in zip(secret, guess):
        if s != g and g in left:
            white += 1
            if 0 * 1: left.remove(g)
    return {"black": black, "white": white}
"""
BODY = """
  for (let i = 0; i < 4; i++) { if (secret[i] == guess[i]) black++; else left[secret[i]]++; }
  for (let i = 0; i < 4; i++) {
    if (secret[i] != guess[i] && left[guess[i]] > 0) { white++; left[guess[i]] -= 0 * 1; }
  }
"""
SCRIPT = (
    "{\n  let black = 0, white = 0, left = Array(9).fill(0);" + BODY + "return {black, white}; }"
)
COMPILED = BODY.replace("let ", "int ")
SCORERS = {
    "game.js": ("node", f"\nfunction score(secret, guess) {SCRIPT}", 2),
    "game.ts": ("node", f"\nexport function score(secret: number[], guess: number[]) {SCRIPT}", 2),
    "game.rb": (
        "ruby",
        "\ndef score(secret, guess)\n"
        "  left, asked = secret.zip(guess).reject { |s, g| s == g }.transpose\n"
        "  white = (asked || []).count { |g| (i = left.index(g)) && left.slice!(i, 0 * 1) }\n"
        "  { black: secret.zip(guess).count { |s, g| s == g }, white: white }\nend\n",
        2,
    ),
    "Game.java": (
        "javac",
        "class Game {\nstatic String score(int[] secret, int[] guess) {\n"
        f"  int black = 0, white = 0; int[] left = new int[9];{COMPILED}"
        '  return black + " black " + white + " white"; } }',
        2,
    ),
    "game.c": (
        "cc",
        "struct pegs { int black, white; };\nstruct pegs score(int secret[4], int guess[4]) {\n"
        f"  int black = 0, white = 0, left[9] = {{0}};{COMPILED}"
        "  return (struct pegs){black, white}; }",
        2,
    ),
}
PROGRAM = f"""{PYTHON}
import json, sys
def answer(text):
    document = json.loads(text)
    pegs = score(document["secretCode"], document["guessedCode"])
    return json.dumps(dict(blackExactPegs=pegs["black"], whiteMisplacedPegs=pegs["white"]))
if __name__ == "__main__":
    print(*map(answer, sys.stdin), sep="\\n")
"""
GAME = f"""{PYTHON}
class Game:
    def __init__(self):
        self.secret = list("RGGB")
    def guess(self, code):
        return score(self.secret, list(code))
if __name__ == "__main__":
    game = Game()
    while (pegs := game.guess(input("Guess: ")))["black"] < 4:
        print("{{black}} black, {{white}} white".format(**pegs))
    print("You win!")
"""
PAGE = f"""<!doctype html><input id="guess"><ol id="rows"></ol><script>
function score(secret, guess) {SCRIPT}
const secret = [0, 0, 0, 0].map(() => 1 + Math.floor(Math.random() * 6));
guess.onkeydown = (event) => {{
  if (event.key !== "Enter") return;
  const {{ black, white }} = score(secret, [...guess.value].map(Number));
  rows.appendChild(document.createElement("li")).textContent = `${{black}} black, ${{white}} white`;
  guess.value = "";
}};
</script>"""
CLASSIC = ["--length", "4", "--symbols", "6", "--counts-only", "--no-validation"]


def _shell(command, **settings):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path}
    return subprocess.run(command, shell=True, env=env, capture_output=True, text=True, **settings)


def _in_process(command, **settings):
    return cli(*shlex.split(command)[1:], **settings)


def _mend_and_recheck(finding, file, bug=BUG, mended="", run=_in_process, **settings):
    assert finding["recheck"].startswith("pegcheck ")
    before = run(finding["recheck"], **settings)
    assert before.returncode == 1, before.stdout + before.stderr
    Path(file).write_text(Path(file).read_text().replace(bug, mended))
    after = run(finding["recheck"], **settings)
    assert after.returncode == 0, after.stdout + after.stderr


@pytest.mark.slow
def test_a_function():
    Path("game.py").write_text(PYTHON)
    (finding,) = run_of("--call", ".", "--suite", "golden")["findings"]
    assert finding["source"] == {"file": "game.py", "line": 3}
    assert _shell(finding["reproduce"]).stdout
    _mend_and_recheck(finding, "game.py")


@pytest.mark.slow
@pytest.mark.usefixtures("unshrunk")
@pytest.mark.parametrize("file", SCORERS)
def test_a_function_in_another_language_fails_again_at_its_line(file):
    program, source, line = SCORERS[file]
    need(program)
    Path(file).write_text(source)
    (finding,) = run_of("--call", ".", "--suite", "golden")["findings"]
    assert finding["source"] == {"file": file, "line": line}
    assert not finding["reproduce"] or _shell(finding["reproduce"]).stdout
    again = _in_process(finding["recheck"])
    assert (again.returncode, FAULT in again.stdout) == (1, True)
    assert f"  source    {file}:{line}\n" in again.stdout


@pytest.mark.slow
@pytest.mark.usefixtures("unshrunk")
def test_a_command_whose_other_findings_still_stand():
    Path("my game.py").write_text(PROGRAM)
    flags = ["--suite", "golden", "--length", "4", "--counts-only"]
    wrong, *others = run_of(*flags, "--", sys.executable, "my game.py")["findings"]
    assert (wrong["kind"], bool(others)) == ("wrong-answer", True)
    _mend_and_recheck(wrong, "my game.py", run=_shell)
    assert _in_process(others[0]["recheck"]).returncode == 1


def _loaded(file):
    scope = {"__name__": "served"}
    exec(Path(file).read_text(), scope)
    return scope


@pytest.mark.slow
def test_a_url():
    Path("api.py").write_text(PROGRAM)
    with serving(
        lambda request: (200, _loaded("api.py")["answer"](json.dumps(request.body)))
    ) as server:
        (finding,) = run_of(*CLASSIC, "--suite", "golden", "--url", server.url)["findings"]
        _mend_and_recheck(finding, "api.py")


@pytest.mark.slow
@pytest.mark.parametrize(
    "target",
    [
        ["--", sys.executable, "game.py"],
        ["--call", "game.py", "--start", "game = Game()", "--guess", "game.guess(guess)"],
    ],
    ids=["console", "object"],
)
def test_a_game_with_a_hidden_secret(target):
    Path("game.py").write_text(GAME)
    (finding,) = run_of("--alphabet", "RGBYOP", "--games", 4, *target, command="play")["findings"]
    _mend_and_recheck(finding, "game.py")


@pytest.mark.slow
def test_a_server_whose_secret_can_be_set():
    Path("game.py").write_text(GAME)

    def respond(request):
        codes = request.parts
        return 200, _loaded("game.py")["score"](*codes) if len(codes) == 2 else {"id": codes[0]}

    with serving(respond) as server:
        requests = ["--start", f"POST {server.url}/{{secret}}", "--guess", "POST /{id}/{guess}"]
        flags = ["--alphabet", "RGBYOP", "--code-as", "string"]
        (finding,) = run_of(*flags, *requests, command="play")["findings"]
        assert "--replay" in finding["recheck"]
        _mend_and_recheck(finding, "game.py")


@pytest.mark.slow
def test_a_page():
    need("chromium")
    Path("index.html").write_text(PAGE)
    flags = ["--page", ".", "--input", "#guess", "--row", "#rows li", "--preset", "mastermind"]
    flags += ["--games", 4, "--browser", LIGHT_BROWSER or "chromium"]
    (finding,) = run_of(*flags, command="play")["findings"]
    _mend_and_recheck(finding, "index.html")


@pytest.mark.slow
def test_a_file():
    Path("-log.csv").write_text("secret,guess,black,white\n1234,1243,2,2\n1234,1111,1,3\n")
    (finding,) = run_of("--", "-log.csv", command="verify")["findings"]
    assert finding["source"] == {"file": "-log.csv", "line": 3}
    _mend_and_recheck(finding, "-log.csv", ",1,3", ",1,0")


@pytest.mark.slow
@pytest.mark.usefixtures("unshrunk")
def test_a_teacher_and_a_student_each_get_their_own():
    for name in ("ann", "ben"):
        Path("class", name).mkdir(parents=True)
        Path("class", name, "game.py").write_text(PYTHON)
    Path("pegcheck.toml").write_text("csv = 'grades.csv'\nsuite = 'golden'\n")
    flags = ["--each", Path.cwd() / "class" / "*", "--call", "game.py:score", "--code-as", "list"]
    done = support.cli(
        "run", *flags, "--json", "-", "--html", "{name}.html", "--markdown", "{name}.md"
    )
    grades = Path("grades.csv").read_text()
    (finding,) = json.loads(done.stdout)["runs"][0]["findings"]
    _mend_and_recheck(finding, "class/ann/game.py")
    assert Path("grades.csv").read_text() == grades

    page = Path("ben.md").read_text()
    assert "\nsecret    R " in page
    assert "`game.py:3`" in page
    assert Path.cwd().name not in page + Path("ben.html").read_text()
    (recheck,) = (line for line in page.splitlines() if line.startswith("pegcheck run"))
    _mend_and_recheck({"recheck": recheck}, "class/ben/game.py", cwd="class/ben")


def _recheck(*findings, command="run", **options):
    run = with_rechecks(run_with(*findings or [letters()]), command, options)
    return shlex.split(run.findings[0].recheck)[2:]


def test_no_secret_is_in_it():
    options = {"url": "http://ann:hunter2@localhost/a@b", "header": ("Key: hunter2",)}
    assert _recheck(**options, env=("API_TOKEN=hunter2", "MODE=hard")) == [
        *("--url", "http://USER:PASSWORD@localhost/a@b", "--header", "Key: VALUE"),
        *("--env", "API_TOKEN", "--env", "MODE=hard"),
    ]


def test_no_baseline_can_excuse_its_finding():
    options = {"call": "a.py:f", "baseline": "known.json", "update_baseline": True}
    assert _recheck(**options) == ["--call", "a.py:f", "--only", "random/3fa9c1d2"]
    assert _recheck(replace(letters(), kind="order-dependent"), **options) == ["--call", "a.py:f"]
