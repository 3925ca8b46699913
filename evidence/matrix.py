"""Checks each scorer, in each notation, on each way in. They must agree, and none may be wrong.

    python evidence/matrix.py [function|object|console|server|log ...]

The secret can be set on every way in, so that all of them see the same facts.
"""

import contextlib
import csv
import json
import random
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from small_games import scorers
from small_games.languages import PYTHON, translated

NAMED_COUNTS = {
    "sentence": 'f"{black} black, {white} white"',
    "1A2B": 'f"{black}A{white}B"',
    "plus and minus": '"+" * black + "-" * white + "." * (4 - black - white)',
}
UNNAMED_COUNTS = {"pegs": '("X" * black + "O" * white).ljust(4, ".")', "pair": 'f"{black}/{white}"'}
MARKS = {
    "letters": '"".join("-YG"[mark] for mark in marks)',
    "squares": '"".join("⬛🟨🟩"[mark] for mark in marks)',
}
NOTATIONS = NAMED_COUNTS | UNNAMED_COUNTS | MARKS

GAME = """import random
import sys

CODE_LENGTH = 4
DIGITS = "123456"


def check_guess(secret, guess):
{scorer}
    black, white = marks.count(2), marks.count(1)
    return {notation}


class Game:
    def __init__(self, secret=None):
        self.secret = secret or "".join(random.choices(DIGITS, k=CODE_LENGTH))

    def play(self, guess):
        return check_guess(self.secret, guess)


if __name__ == "__main__":
    game = Game(*sys.argv[1:])
    for _ in range(10):
        guess = input("Guess: ")
        if len(guess) != CODE_LENGTH or not set(guess) <= set(DIGITS):
            print("Invalid guess.")
            continue
        print(game.play(guess))
        if guess == game.secret:
            sys.exit(print("You win!"))
    print("You lose.")
"""


def is_wrong(scorer, notation):
    """Counts hide positions, and without names nothing says which count is black."""
    if scorer in scorers.WRONG_POSITIONS:
        return notation in MARKS
    return scorer != "right" and not (scorer in scorers.SWAPPED and notation in UNNAMED_COUNTS)


@contextlib.contextmanager
def server(new_game):
    games = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            code = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["code"]
            status, body = 400, {"error": "invalid code"}
            if len(code) == 4 and set(code) <= set("123456") and self.path == "/games":
                games.append(new_game(code))
                status, body = 200, {"id": len(games) - 1}
            elif len(code) == 4 and set(code) <= set("123456"):
                status, body = 200, {"reply": games[int(self.path.split("/")[2])].play(code)}
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{listening.server_port}"
        listening.shutdown()


def write_log(path, new_game):
    rng = random.Random(0)
    pairs = [["".join(rng.choices("123456", k=4)) for _ in "sg"] for _ in range(200)]
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((secret, guess, new_game(secret).play(guess)) for secret, guess in pairs)
        csv.writer(file).writerows([("secret", "guess", "reply"), *rows])


def exit_status(arguments, folder):
    command = [sys.executable, "-m", "pegcheck", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert not done.stderr.startswith("Traceback"), done.stderr
    return done.returncode


def statuses(scorer, notation, folder, only=(), status=exit_status):
    """The exit status on each way in."""
    body = translated(PYTHON, scorers.SCORERS[scorer])
    text, names = GAME.format(scorer=body, notation=NOTATIONS[notation]), {"__name__": "game"}
    (folder / "game.py").write_text(text, "utf-8")
    exec(text, names)
    write_log(folder / "log.csv", names["Game"])
    with server(names["Game"]) as url:
        start = f'POST {url}/games {{"code": "{{secret}}"}}'
        of_an_object = ["--start", "game = Game(secret)", "--guess", "game.play(guess)"]
        ways = {
            "function": ["run", "--call", "."],
            "object": ["play", "--call", "game.py", *of_an_object],
            "console": ["play", "--", sys.executable, "game.py", "{secret}"],
            "server": ["play", "--start", start, "--guess", 'POST /games/{id} {"code": "{guess}"}'],
            "log": ["verify", "log.csv"],
        }
        return {way: status(ways[way], folder) for way in only or ways}


def main(*ways):
    seen = Counter()
    for scorer in scorers.SCORERS:
        for notation in NOTATIONS:
            with tempfile.TemporaryDirectory() as folder:
                found = statuses(scorer, notation, Path(folder), ways)
            others = set(found.values()) - {is_wrong(scorer, notation)}
            seen["right" if not others else "undecided" if others == {2} else "wrong"] += 1
            if others:
                print(f"{scorer}, as {notation}: {found}", flush=True)
    print(
        f"{seen['right']} of {seen.total()} get the right verdict on every way in;"
        f" {seen['undecided']} exit with 2 on some, and {seen['wrong']} get a wrong verdict."
    )
    return bool(seen["wrong"]) or 10 * seen["right"] < 9 * seen.total()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
