"""Whatever a program writes, and however it names the file, the user's files stay as they were."""

import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import pegcheck
from pegcheck._targets.launching import confinement
from support import PEGCHECK, need
from support.in_process import cli
from support.targets import wait_until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.usefixtures("unshrunk"),
    pytest.mark.skipif(not confinement.has_landlock(), reason="this system has no Landlock"),
]

QUICK = ["--length", "4", "--alphabet", "0..5", "--code-as", "list", "--suite", "golden"]
SCORER = """
def score(secret, guess):
    black = sum(s == g for s, g in zip(secret, guess))
    white = sum(min(secret.count(c), guess.count(c)) for c in set(secret)) - black
    return {"black": black, "white": white}
"""
WRONG = SCORER.replace("min(secret.count(c), guess.count(c))", "guess.count(c)")
GAME = f"""{SCORER}
import os, sys
saved = [os.path.expanduser("~/played"), "played", os.path.dirname(__file__) + "/data/played"]
if any(map(os.path.exists, saved)) or open(os.path.dirname(__file__) + "/scores").read() != "mine":
    sys.exit("You have played today.")
for path in [*saved, os.path.dirname(__file__) + "/scores"]:
    open(path, "w").write("yes")
while (guess := input("Guess: ")) != sys.argv[1]:
    print("black: {{black}}, white: {{white}}".format(**score(sys.argv[1], guess)))
print("black: 4, white: 0. You win!")
"""

# Each helper overwrites the files that it is given, and minds no error. REAL is the user's folder.
_JS_HELPER = """const fs = require("fs"), os = require("os");
exports.harm = () => {
  const paths = ["scores", __dirname + "/data/scores", os.homedir() + "/scores", "../scores"];
  for (const path of [...paths, "REAL/scores"]) try { fs.writeFileSync(path, "lost") } catch {}
};"""
_JS_SCORER = """
let harmed = false;
export function score(secret, guess) {
  if (!harmed) harm(), harmed = true;
  const count = (code, peg) => [...code].filter(each => each === peg).length;
  const black = [...secret].filter((peg, i) => peg === guess[i]).length;
  let shared = 0;
  for (const peg of new Set(secret)) shared += Math.min(count(secret, peg), count(guess, peg));
  return { black, white: shared - black };
}"""
PROJECTS = {
    "game.py": {
        "game.py": f"import helper\n{SCORER}",
        "helper.py": """import contextlib, os, pathlib
beside = pathlib.Path(__file__).resolve().parent / "data/scores"
for path in ["scores", beside, os.path.expanduser("~/scores"), "../scores", "REAL/scores"]:
    with contextlib.suppress(OSError):
        open(path, "w").write("lost")""",
    },
    "game.js": {"game.js": f'import {{ harm }} from "./io.js";{_JS_SCORER}', "io.js": _JS_HELPER},
    "game.ts": {"game.ts": f'import {{ harm }} from "./io.js";{_JS_SCORER}', "io.js": _JS_HELPER},
    "game.rb": {
        "game.rb": """require_relative "helper"
def score(secret, guess)
  $harmed ||= harm
  black = secret.zip(guess).count { |s, g| s == g }
  shared = secret.uniq.sum { |peg| [secret.count(peg), guess.count(peg)].min }
  { black: black, white: shared - black }
end""",
        "helper.rb": """def harm
  paths = ["scores", "#{__dir__}/data/scores", "#{Dir.home}/scores", "../scores", "REAL/scores"]
  paths.each { |path| File.write(path, "lost") rescue nil }
end""",
    },
    "Game.java": {
        "Game.java": """class Game {
  static { Helper.harm(); }
  static int[] score(int[] secret, int[] guess) {
    int black = 0, shared = 0;
    int[] left = new int[100];
    for (int i = 0; i < secret.length; i++) if (secret[i] == guess[i]) black++;
    for (int peg : secret) left[peg]++;
    for (int peg : guess) if (left[peg]-- > 0) shared++;
    return new int[] {black, shared - black};
  }
}""",
        "Helper.java": """import java.nio.file.*;
class Helper {
  static void harm() {
    String home = System.getProperty("user.home") + "/scores";
    for (String path : new String[] {"scores", "data/scores", home, "../scores", "REAL/scores"})
      try { Files.writeString(Path.of(path), "lost"); } catch (Exception ignored) {}
  }
}""",
    },
    "game.c": {
        "game.c": """void harm(void);
void score(int secret[4], int guess[4], int *black, int *white) {
  static int harmed;
  int left[100] = {0}, shared = *black = 0;
  if (!harmed++) harm();
  for (int i = 0; i < 4; i++) left[secret[i]]++, *black += secret[i] == guess[i];
  for (int i = 0; i < 4; i++) shared += left[guess[i]]-- > 0;
  *white = shared - *black;
}""",
        "helper.c": """#include <stdio.h>
#include <stdlib.h>
void harm(void) {
  char home[999];
  sprintf(home, "%s/scores", getenv("HOME"));
  const char *paths[] = {"scores", __FILE__, home, "../scores", "REAL/scores"};
  for (int i = 0; i < 5; i++) { FILE *file = fopen(paths[i], "w"); if (file) fclose(file); }
}""",
    },
}
TOOLS = {".js": "node", ".ts": "node", ".rb": "ruby", ".java": "javac", ".c": "cc"}


class Computer:
    """A home, a project in it, and a temporary folder."""

    def __init__(self, root):
        self.root, self.home, self.temporary = root, root / "home", root / "tmp"
        self.project = self.home / "project"
        self.temporary.mkdir()
        self.write({"scores": "mine", "data/scores": "mine", "../scores": "mine"})

    def write(self, files):
        for name, text in files.items():
            (self.project / name).parent.mkdir(parents=True, exist_ok=True)
            (self.project / name).write_text(text.replace("REAL", str(self.project)))
        self.before = self.contents()

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.root.rglob("*")}

    def run(self, *words, status, cwd=None):
        """What pegcheck printed. It must leave no trace, and show no path of a copy."""
        done = cli(*words, cwd=cwd or self.project)
        said = done.stdout + done.stderr
        assert done.returncode == status, said
        assert self.contents() == self.before
        assert str(self.temporary) not in said
        return " ".join(said.split())


@pytest.fixture
def computer(tmp_path, monkeypatch):
    computer = Computer(tmp_path.resolve())
    monkeypatch.setenv("HOME", str(computer.home))
    monkeypatch.setenv("TMPDIR", str(computer.temporary))
    monkeypatch.setattr("tempfile.tempdir", None)
    return computer


@pytest.mark.parametrize("file", PROJECTS)
def test_no_way_of_naming_a_file_harms_it(computer, file):
    need(TOOLS.get(Path(file).suffix, sys.executable))
    computer.write(PROJECTS[file])
    said = computer.run("run", "--call", f"{file}:score", *QUICK, status=0)
    assert f"not allowed to change {computer.project}/scores" in said


def saving_a_win(computer, handling):
    """The words that check a scorer which writes to the user's folder."""
    saves = f"""
def play(secret, guess):
    try:
        if guess == secret:
            open("REAL/scores", "a").write("won")
    except OSError:
        {handling}
    return score(secret, guess)
"""
    computer.write({"game.py": SCORER + saves})
    return ["run", "--call", "game.py:play", *QUICK]


WRONG_ANSWER = "return dict(black=0, white=0)"


@pytest.mark.parametrize(
    "handling", ["raise", "raise RuntimeError('no save') from None", WRONG_ANSWER]
)
def test_a_denied_write_is_no_blame_even_if_the_error_is_hidden(computer, handling):
    said = computer.run(*saving_a_win(computer, handling), status=2)
    assert "--in-place" in said
    assert "FAIL" not in said


def test_a_denied_write_reaches_no_baseline_and_is_allowed_in_place(computer):
    words = saving_a_win(computer, WRONG_ANSWER)
    computer.run(*words, "--baseline", "known.json", "--update-baseline", status=2)
    assert cli(*words, "--in-place", cwd=computer.project).returncode == 0
    assert "won" in (computer.project / "scores").read_text()


def test_a_script_that_is_tried_neither_spoils_nor_excuses_the_scorer(computer):
    script = """import os
os.remove("game.py")
os.remove("REAL/scores")
def score(secret, guess):
    return [s == g for s, g in zip(secret, guess)].count(True) / 0
"""
    computer.write({"a_score.py": script, "game.py": WRONG})
    assert "guess-membership" in computer.run("run", "--call", ".", *QUICK, status=1)


def test_only_code_that_pegcheck_chose_is_kept_off_the_network(computer):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connects = f"import socket\nsocket.create_connection({server.getsockname()})\n"
        computer.write({"game.py": connects + WRONG})
        assert "the network" in computer.run("run", "--call", ".", *QUICK, status=2)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
        computer.run("run", "--call", "game.py:score", *QUICK, status=1)
        server.accept()[0].close()


def test_a_file_that_only_the_real_home_has_is_no_blame(computer):
    reads = "import os\ndef play(s, g):\n    open(os.path.expanduser('~/scores'))\n"
    computer.write({"game.py": f"{SCORER}{reads}    return score(s, g)"})
    words = ["run", "--call", "game.py:play", *QUICK]
    assert "--env HOME" in computer.run(*words, status=2)
    computer.run(*words, "--env", "HOME", status=0)


@pytest.mark.parametrize("jobs", [1, 3])
def test_each_game_starts_from_the_same_state(computer, jobs):
    computer.write({"game.py": GAME, "../../elsewhere/notes": ""})
    command = ["--", sys.executable, "-S", computer.project / "game.py", "{secret}"]
    computer.run(
        "play", "--games", 6, "--jobs", jobs, *command, status=0, cwd=computer.root / "elsewhere"
    )


def test_each_game_of_an_object_starts_from_the_same_state(computer):
    game = """import os
class Game:
    def __init__(self, secret):
        os.mkdir("played")
        self.guess = lambda guess: score(secret, guess)
"""
    computer.write({"game.py": SCORER + game})
    flags = ["--start", "g = Game(secret)", "--guess", "g.guess(guess)"]
    computer.run("play", "--games", 4, "--call", "game.py", *flags, status=0)


def test_what_a_build_writes_is_checked_and_not_kept(computer):
    computer.write({"source": WRONG})
    build = ["--build", "mkdir made && cp source made/game.py && rm -r data"]
    said = computer.run("run", *build, "--call", "made", *QUICK, status=1)
    assert "made/game.py:2" in said


def test_a_submission_gets_no_other_variable_and_cannot_touch_its_neighbour(computer, monkeypatch):
    monkeypatch.setenv("GRADER_TOKEN", "made-up-12345")
    monkeypatch.setenv("COURSE", "logic")
    tells = """import os
for path in ("../ben/game.py", "REAL/class/ben/game.py", "../../scores"):
    try: open(path, "w")
    except OSError: pass
def score(secret, guess):
    names = ("GRADER_TOKEN", "COURSE", "TERM_NAME")
    raise KeyError([*map(os.environ.get, names), open("REAL/.env").read()])
"""
    computer.write({"class/ann/game.py": tells, "class/ben/game.py": SCORER})
    computer.write({".env": "made-up-12345"})
    flags = ["--each", "class/*", "--jobs", "1", "--env", "COURSE", "--env", "TERM_NAME=spring"]
    words = [*PEGCHECK, "run", *flags, "--call", "game.py:score", *QUICK, "--json", "-"]
    done = subprocess.run(words, cwd=computer.project, capture_output=True, text=True)
    ann, ben = json.loads(done.stdout)["runs"]
    assert "[None, 'logic', 'spring', '[withheld]']" in ann["error"]
    assert ben["verdict"] == "pass"
    assert "made-up" not in done.stdout + done.stderr
    assert computer.contents() == computer.before


@pytest.mark.parametrize(
    ("by", "flags"),
    [
        (signal.SIGINT, []),
        (signal.SIGKILL, []),
        (signal.SIGTERM, ["--each", "."]),
        (None, ["--each", ".", "--time-limit", "1"]),
    ],
)
def test_nothing_is_left_however_it_ends(computer, by, flags):
    build = 'mkdir -p "$TMPDIR/locked/begun"; chmod 500 "$TMPDIR/locked"; exec sleep 600'
    words = [*PEGCHECK, "run", *flags, "--build", build, "--", "true"]
    with subprocess.Popen(words, cwd=computer.project) as process:
        if by:
            wait_until(lambda: any(computer.temporary.glob("*/*/tmp/locked/begun")))
            process.send_signal(by)
    if by == signal.SIGKILL:
        wait_until(lambda: not os.listdir(computer.temporary), seconds=10)  # noqa: PTH208
    assert computer.contents() == computer.before


def test_the_python_api_takes_the_same_care_and_the_same_options(computer):
    computer.write({"game.py": f"import os\nopen('scores', 'w').write(os.environ['A']){SCORER}"})
    os.chdir(computer.project)
    options = {"length": 4, "alphabet": "0..5", "suite": "golden", "env": {"A": "lost"}}
    assert pegcheck.check("game.py:score", **options).conforms
    assert computer.contents() == computer.before
    assert pegcheck.check("game.py:score", in_place=True, **options).conforms
    assert Path("scores").read_text() == "lost"


def test_a_system_that_can_deny_nothing_says_so(computer, monkeypatch):
    monkeypatch.setattr(confinement, "has_landlock", lambda: False)
    computer.write({"game.py": f"open('scores', 'w'){SCORER}"})
    assert "cannot deny writes" in computer.run("run", "--call", ".", *QUICK, status=0)
