"""Pages that cannot be played, and pages that behave badly."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from pegcheck._core.errors import TargetError
from pegcheck._targets.game import GameBroke
from support.pages import WORDS, write_page

pytestmark = pytest.mark.slow


@pytest.fixture
def other_site():
    """A second origin on loopback. It gives the words, and notes what it is asked."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()
            self.wfile.write(json.dumps(WORDS).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("html", "words"),
    [
        ("<h1>My homework</h1>", ["no board was found", "--click", "| My homework"]),
        ("<canvas></canvas>", ["canvas", "--call"]),
        ("<script type=module>import 'vue'</script>", ["need a build", "--build"]),
        ("<script>for (;;) alert('Hello')</script>", ["one dialog after another"]),
    ],
)
def test_it_says_what_it_saw_and_what_to_try(play, html, words):
    Path("index.html").write_text(html)
    run = play()
    assert run.exit_status == 2
    assert [word for word in words if word not in run.error] == []


def test_a_page_that_refuses_every_guess(play):
    write_page(onGuess="words = []")
    run = play()
    assert run.exit_status == 2
    assert "every guess was refused" in run.error
    assert "--words" in run.error


def test_a_selector_that_is_none(play):
    write_page()
    run = play(click=["button["])
    assert run.exit_status == 2
    assert "button[" in run.error


def test_another_origin_is_blocked_until_it_is_allowed(play, meet, other_site):
    url = other_site.url
    others = f"new WebSocket('ws{url[4:]}/socket'); new Image().src = '{url}/image'"
    write_page(words=[], wordsFrom=f"{url}/words")
    with Path("index.html").open("a") as page:
        page.write(f"<script>{others}</script><iframe src='{url}/frame'></iframe>")
    run = play()
    assert (run.exit_status, other_site.asked) == (2, [])
    assert f"--allow {url}" in run.error
    assert len(meet(allow=[url])[1].vocabulary.words) == len(WORDS)


def test_pop_ups_a_download_and_a_way_out_stop_no_game(opened, other_site):
    mischief = (
        "for (let i = 0; i < 3; i++) open('about:blank');"
        "make(document.body, 'a', {href: 'data:,x', download: 'got.txt'}).click()"
    )
    write_page(
        secret="erase",
        onGuess=f"if (guess === 'robot' && turn === 0) {{ {mischief} }}",
        onWin=f"location = '{other_site.url}/prize'",
    )
    game = opened().start_seeded(1)
    assert game.guess("robot").value == ["yellow", "grey", "grey", "grey", "grey"]
    assert game.guess("erase").value == ["green"] * 5
    assert (other_site.asked, [path.name for path in Path().iterdir()]) == ([], ["index.html"])


def test_a_script_error_is_a_crash_only_on_a_valid_guess_with_nothing_blocked(meet, other_site):
    fetches = f"if (guess === 'speed') fetch('{other_site.url}').catch(() => {{}})"
    write_page(secret="erase", onGuess=f"{fetches}; if (/(.)\\1/.test(guess)) undefined.tile")
    page, _ = meet()
    game = page.start_seeded(1)
    assert game.guess("zzzzz").refused
    with pytest.raises(GameBroke, match="a script threw TypeError") as broke:
        game.guess("llama")
    assert broke.value.kind == "crash"
    game.close()
    with pytest.raises(TargetError, match="a script failed at the guess speed"):
        page.start_seeded(1).guess("speed")


def test_an_endless_loop_and_endless_dialogs_are_hangs_and_play_goes_on(opened):
    loops = "while (guess === 'llama'); while (guess === 'abbey') alert('Again')"
    write_page(secret="erase", onGuess=loops)
    page = opened()
    for word, seconds, detail in (("abbey", 30, "one dialog after"), ("llama", 1, "not answer")):
        game = page.start_seeded(1)
        game.tab.timeout = seconds
        with pytest.raises(GameBroke, match=detail) as broke:
            game.guess(word)
        assert broke.value.kind == "timeout"
        game.close()
    assert page.start_seeded(1).guess("erase").value == ["green"] * 5


def test_two_yellows_are_not_taken_for_one_mark(opened):
    write_page(secret="erase", colors=["darkorange", "yellow", "green"])
    with pytest.raises(TargetError, match=r"two kinds of yellow.*--result"):
        opened().start_seeded(1).guess("speed")
    game = opened(result="marks:#008000,#ffff00,#ff8c00").start_seeded(1)
    assert game.guess("speed").value == ["#ffff00", "#ff8c00", "#ffff00", "#ffff00", "#ff8c00"]
