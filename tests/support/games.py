"""Stand-in games that live in this process or on a loopback server."""

import json
import random
import threading
from contextlib import contextmanager
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from pegcheck._contracts.shared.scorers import SCORERS
from support import ROOT

MODELS = {scorer.name: scorer.score for scorer in SCORERS}


def recipe(text):
    """The first block of code in the manual's page on servers that holds `text`."""
    blocks = (ROOT / "docs/servers.md").read_text("utf-8").split("```")[1::2]
    return next(block for block in blocks if text in block).partition("\n")[2]


def right(secret, guess):
    black = sum(s == g for s, g in zip(secret, guess, strict=True))
    return black, sum(min(secret.count(s), guess.count(s)) for s in set(guess)) - black


def faulty(name, first=1):
    """A catalogued fault, for symbols that are counted from `first`."""

    def score(secret, guess):
        return MODELS[name]([s - first for s in secret], [g - first for g in guess])[:2]

    return score


def spoiling(secret, guess):
    """Right in the first turn, but it crosses matched pegs out of the secret itself."""
    reply = right(secret, guess)
    for position, symbol in enumerate(guess):
        if secret[position] == symbol:
            secret[position] = None
    return reply


class Game:
    """The rules of a game, without a way to show them."""

    def __init__(self, secret, score=right, turns=10):
        self.secret, self.score, self.turns = list(secret), score, turns
        self.shown_secret = "".join(map(str, secret))
        self.history = []
        self.is_won = False

    @property
    def is_over(self):
        return self.is_won or len(self.history) >= self.turns

    def guess(self, code):
        code = [int(symbol) for symbol in code]
        if len(code) != len(self.secret):
            raise ValueError("invalid guess")
        self.is_won = "".join(map(str, code)) == self.shown_secret
        self.history.append(self.score(self.secret, code))
        return self.history[-1]


def in_words(game, black, white):
    if game.is_won:
        return "You win!"
    return f"{black} black, {white} white" + ("\nYou lose." if game.is_over else "")


def hidden(score=right, show=in_words, seed=0, length=4, symbols=range(1, 7), turns=10, draw=None):
    """A `start` for `pegcheck.play` that draws its own secrets."""
    rng = random.Random(seed)
    draw = draw or (lambda rng: rng.choices(symbols, k=length))

    def start():
        game = Game(draw(rng), score, turns)
        return lambda code: "Game over" if game.is_over else show(game, *game.guess(code))

    return start


def settable(score=right, show=in_words, turns=10):
    def start(secret):
        game = Game(map(int, secret) if isinstance(secret, str) else secret, score, turns)
        return lambda code: "Game over" if game.is_over else show(game, *game.guess(code))

    return start


class Handler(BaseHTTPRequestHandler):
    """Gives each request to the server's `route`, which returns status, body and headers."""

    def answer(self):
        data = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.is_json = self.headers.get("Content-Type") == "application/json"
        self.body = json.loads(data) if self.is_json else parse_qs(data)
        self.parts = urlsplit(self.path).path.strip("/").split("/")
        self.cookies = {k: v.value for k, v in SimpleCookie(self.headers.get("Cookie")).items()}
        self.server.requests.append((self.command, self.path, data))
        try:
            answer = self.server.route(self)
        except (ValueError, TypeError, KeyError):
            answer = 400, {"error": "invalid guess"}
        if answer is None:
            return
        status, body, *headers = answer
        kind = "text/html" if isinstance(body, str) and body.startswith("<") else "text/plain"
        if not isinstance(body, str):
            body, kind = json.dumps(body), "application/json"
        self.send_response(status)
        for name, value in {"Content-Type": kind, **(headers[0] if headers else {})}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    do_GET = do_POST = do_PATCH = do_PUT = answer

    def log_message(self, *_):
        pass


@contextmanager
def serving(route):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.route, server.requests = route, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
