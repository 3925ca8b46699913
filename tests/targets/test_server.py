"""Games on real loopback servers."""

import json
import random
import shlex
from collections import defaultdict

import pytest
from click.testing import CliRunner

from pegcheck._checks.play import Play
from pegcheck._cli import pegcheck
from pegcheck._config.play import play_config
from pegcheck._core.errors import UsageError
from pegcheck._core.progress import Progress, Stop
from pegcheck._notation.colors import colors, mark_of_color
from pegcheck._reports import FORMATS, render
from pegcheck._targets.server.game import Server
from pegcheck._targets.server.html import HtmlPage
from pegcheck._targets.server.request import Template
from support.games import Game, faulty, recipe, right, serving, spoiling

slow = pytest.mark.slow


class Games:
    def __init__(self, score=right):
        self.score, self.rng, self.games = score, random.Random(1), []

    def new(self, secret=None):
        self.games.append(Game(secret or self.rng.choices(range(1, 7), k=4), self.score))
        return len(self.games) - 1


class WithId(Games):
    start = "POST {url}/games"
    guess = 'POST {url}/games/{game.id}/guesses {"code": "{guess}"}'

    def __call__(self, request):
        if request.parts == ["games"]:
            return 201, {"game": {"id": self.new(), "turns": 10}}
        game = self.find(request)
        if game.is_over:
            return 409, {"error": "Game over"}
        black, white = game.guess(request.body["code"])
        return 200, {"turn": len(game.history), "exact": black, "near": white, "won": game.is_won}

    def find(self, request):
        return self.games[int(request.parts[1])]


class WithCookie(Games):
    """Its page draws every row so far, with pegs that are only a class."""

    start = "GET {url}/"
    guess = "POST {url}/guess token={token}&pegs[]={guess}"

    def __call__(self, request):
        if "session" not in request.cookies:
            return 302, "", {"Location": "/", "Set-Cookie": f"session=private-{self.new()}; Path=/"}
        game = self.games[int(request.cookies["session"].removeprefix("private-"))]
        if request.command == "POST":
            assert request.body["token"] == ["a b&c"]
            if len(request.body["pegs[]"]) == 1:
                return 422, "Invalid guess"
            game.guess(request.body["pegs[]"])
            return 303, "", {"Location": "/"}
        rows = (
            f"<li>#{n} {'<i class=black></i>' * black}{'<i class=white></i>' * white}</li>"
            for n, (black, white) in enumerate(game.history, 1)
        )
        end = "You win!" if game.is_won else "Game over" if game.is_over else ""
        form = '<form><input type="hidden" name="token" value="a b&amp;c"></form>'
        session = request.cookies["session"]
        return 200, f"<h1>{session}</h1><ol>{''.join(rows)}</ol><p>{end}</p>{form}"


class WithSetSecret(Games):
    start = 'PUT {url}/games {"secret": {secret}}'
    guess = "GET {location}/try?code={guess}"

    def __call__(self, request):
        if request.command == "PUT":
            return 201, "", {"Location": f"/games/{self.new(request.body['secret'])}"}
        game = self.games[int(request.parts[1])]
        if game.is_over:
            return 500, "Internal Server Error"
        return 200, "{}A{}B".format(*game.guess(request.path.partition("=")[2]))


class WithRevealedSecret(Games):
    start = "POST {url}/new"
    guess = 'PATCH /game/{0} {"code": {guess}}'
    options = (("reveal", "answer"),)

    def __call__(self, request):
        if request.parts == ["new"]:
            return 200, [self.new()]
        game = self.games[int(request.parts[1])]
        game.guess(request.body["code"])
        if game.is_over:
            message = "Game won" if game.is_won else "Game over"
            return 410, {"message": message, "answer": list(game.shown_secret)}
        return 200, {"history": [{"bulls": b, "cows": w} for b, w in game.history]}


def play(route, **options):
    with serving(route) as server:
        requests = {
            name: getattr(route, name).replace("{url}", server.url) for name in ("start", "guess")
        }
        config = play_config(dict(getattr(route, "options", ())) | requests | options)
        route.requests = server.requests
        return Play(config).run(Progress(), Stop())


@slow
@pytest.mark.parametrize("kind", [WithId, WithCookie, WithSetSecret, WithRevealedSecret])
def test_a_right_server_passes(kind):
    run = play(kind(), games=5)
    assert run.verdict == "pass", run.error
    assert run.played.won >= 3
    assert run.played.secret_known == (kind in (WithSetSecret, WithRevealedSecret))


@slow
@pytest.mark.parametrize("kind", [WithSetSecret, WithRevealedSecret])
def test_a_server_that_scores_wrongly_fails(kind):
    run = play(kind(faulty("guess-membership")))
    assert [finding.faults for finding in run.findings] == [("guess-membership",)], run.error


@slow
@pytest.mark.parametrize("kind", [WithCookie, WithSetSecret])
def test_a_server_that_spoils_its_secret_fails(kind):
    run = play(kind(spoiling))
    assert [(each.kind, each.faults) for each in run.findings] == [("wrong-answer", ())], run.error


@slow
def test_games_side_by_side_show_a_server_that_mixes_them_up():
    class Mixing(WithId):
        def find(self, request):
            game = super().find(request)
            game.secret = (
                self.games[-1].secret
                if len(game.history) % 2
                else list(map(int, game.shown_secret))
            )
            return game

    assert play(Mixing(), games=5).verdict == "pass"
    assert play(WithId(), games=7, jobs=4).verdict == "pass"
    (finding,) = play(Mixing(), jobs=4).findings
    assert "side by side" in finding.advice.cause


@slow
def test_after_a_dropped_connection_the_guess_is_not_sent_again():
    class Dropping(WithId):
        def __call__(self, request):
            answer = super().__call__(request)
            return None if len(self.requests) % 23 == 0 else answer

    route = Dropping()
    run = play(route, games=6)
    guesses = [request for request in route.requests if request[2]]
    assert len(set(guesses)) == len(guesses)
    assert (run.exit_status, run.ledger.unknown) == (2, len(route.requests) // 23)
    assert "connection dropped" in run.error


@slow
def test_a_rate_limit_is_waited_out():
    class Limited(WithId):
        def __call__(self, request):
            if len(self.requests) in (3, 20):
                return 429, "Slow down", {"Retry-After": "0"}
            return super().__call__(request)

    assert play(Limited(), games=3).verdict == "pass"


@slow
def test_an_error_on_a_valid_guess_is_a_crash_and_hides_the_header():
    class Crashing(WithId):
        def __call__(self, request):
            if request.is_json and len(set(request.body["code"])) < 4:
                return 500, f"Traceback for {request.headers['Authorization']}"
            return super().__call__(request)

    run = play(Crashing(), code_as="string", header=["Authorization: Bearer hunter2-token"])
    assert [finding.kind for finding in run.findings] == ["crash"]
    assert "Traceback for" in run.findings[0].shown.turns[0].screen
    assert not any("hunter2" in render(name, [run]) for name in FORMATS)


@slow
def test_the_usual_page_for_a_500_is_a_crash_and_no_refusal():
    class Crashing(WithId):
        def __call__(self, request):
            if request.is_json and len(set(request.body["code"])) < 4:
                return 500, "Internal Server Error"
            return super().__call__(request)

    assert [finding.kind for finding in play(Crashing()).findings] == ["crash"]


@slow
def test_a_wrong_server_with_cookies_fails_and_they_reach_no_report():
    class Telling(WithCookie):
        def __call__(self, request):
            status, body, *headers = super().__call__(request)
            return status, body.replace("<li>", f"<li>{request.cookies.get('session')} "), *headers

    run = play(Telling(faulty("all-pairs")))
    assert [finding.faults for finding in run.findings] == [("all-pairs",)], run.error
    assert "[hidden]" in run.findings[0].shown.turns[0].screen
    assert not any("private-" in render(name, [run]) for name in FORMATS)


@slow
def test_a_second_request_may_fetch_a_history_in_any_order():
    class Apart(WithId):
        rows = defaultdict(list)  # noqa: RUF012

        def __call__(self, request):
            if request.command == "GET":
                rows = self.rows[request.parts[1]]
                return 200, self.rng.sample(rows, len(rows))
            status, body = super().__call__(request)
            if status == 200:
                row = {"code": request.body["code"], "black": body["exact"], "white": body["near"]}
                self.rows[request.parts[1]].append(row)
            return (204, "") if status == 200 else (status, body)

    guesses = ['POST /games/{game.id}/guesses {"code": "{guess}"}', "GET /games/{game.id}"]
    run = play(Apart(), guess=guesses, games=3, code_as="string")
    assert run.verdict == "pass", run.error


@slow
def test_a_server_that_keeps_only_its_newest_game_fails_side_by_side():
    class OneGame(WithId):
        def find(self, request):
            game = super().find(request)
            game.secret = self.games[-1].secret
            return game

    (finding,) = play(OneGame(), jobs=4).findings
    assert "side by side" in finding.advice.cause


@slow
def test_a_header_may_hold_a_value_of_the_game_and_stays_hidden():
    class WithToken(WithId):
        guess = 'POST {url}/guesses {"code": "{guess}"}'

        def __call__(self, request):
            status, body = super().__call__(request)
            if status == 201:
                return status, {"token": f"private-{body['game']['id']}"}
            return status, body | {"player": request.headers["X-Game"]}

        def find(self, request):
            return self.games[int(request.headers["X-Game"].removeprefix("private-"))]

    run = play(WithToken(faulty("all-pairs")), header=["X-Game: {token}"])
    assert [finding.faults for finding in run.findings] == [("all-pairs",)], run.error
    assert not any("private-" in render(name, [run]) for name in FORMATS)


def counts(row):
    return {"black": row[0], "white": row[1]}


SHAPES = {
    "deep": lambda rows: {"data": {"game": {"last": counts([*rows.values()][-1])}}},
    "by-guess": lambda rows: {"guesses": {code: counts(row) for code, row in sorted(rows.items())}},
    "by-turn": lambda rows: {"turns": {n: counts(row) for n, row in enumerate(rows.values(), 1)}},
    "rows-as-lists": lambda rows: {
        "rows": [[code, counts(row)] for code, row in sorted(rows.items())]
    },
    "two-digits": lambda rows: {"feedback": "{}{}".format(*[*rows.values()][-1])},
    "total": lambda rows: {"exact": [*rows.values()][-1][0], "colors": sum([*rows.values()][-1])},
}


@slow
@pytest.mark.parametrize("shape", SHAPES)
def test_the_reply_is_found_in_any_shape_of_json(shape):
    class Shaped(WithId):
        def __call__(self, request):
            status, body = super().__call__(request)
            if status != 200:
                return status, body
            rows = vars(self.find(request)).setdefault("rows", {})
            rows[request.body["code"]] = body["exact"], body["near"]
            return 200, SHAPES[shape](rows) | {"won": body["won"]}

    run = play(Shaped(), games=3, code_as="string")
    assert run.verdict == "pass", run.error


class Showing(WithId):
    """`show` makes the response of the usual one."""

    def __init__(self, show):
        super().__init__()
        self.show = show

    def __call__(self, request):
        status, body = super().__call__(request)
        return self.show(body) if status == 200 else (status, body)


DEBUG_PAGE = '<h1>TypeError</h1><h2>Traceback</h2><pre>return "You win! " + turn</pre>'


def as_pegs(black, white):
    def show(body):
        pegs = [black] * body["exact"] + [white] * body["near"]
        row = "".join(f'<i class="peg {peg}"></i>' for peg in pegs)
        return 200, f"<p>Pegs: {row}</p>" + "<p>You win!</p>" * body["won"]

    return show


PENDING = {"exact": 0, "near": 0, "status": "pending"}


@slow
@pytest.mark.parametrize(("more", "verdict"), [(0, "pass"), (5, "fail")])
def test_a_last_reply_that_comes_with_an_error_status_is_judged(more, verdict):
    def show(body):
        if body["turn"] < 5 or body["won"]:
            return 200, body
        return 410, body | {"near": body["near"] + more, "status": "lost"}

    run = play(Showing(show), games=8, code_as="string")
    assert run.verdict == verdict, run.error


def with_the_pegs_in_a_cookie(body):
    pegs = "B" * body["exact"] + "W" * body["near"]
    return 200, f"Pegs: {pegs}" + "\nYou win!" * body["won"], {"Set-Cookie": f"last={pegs}"}


@slow
@pytest.mark.parametrize(
    ("show", "verdict"),
    [
        (lambda body: (500, DEBUG_PAGE) if body["won"] else (200, body), "fail"),
        (lambda body: (200, '{"near": 9, ' + json.dumps(body)[1:]), "error"),
        (lambda body: (200, body | {"won": False}), "error"),
        (
            lambda body: (500, "won is not defined") if body["won"] else (200, body),
            "fail",
        ),
        (lambda body: (403, "Rate limit hit") if body["exact"] == 3 else (200, body), "error"),
        (lambda body: (200, body | {"won": None, "rival": {"won": False}}), "pass"),
        (lambda body: (524, "A timeout") if body["exact"] == 3 else (200, body), "error"),
        (lambda body: (202, PENDING) if body["exact"] == 3 else (200, body), "error"),
        (lambda body: (202, body | {"exact": 0}) if body["exact"] == 2 else (200, body), "error"),
        (lambda body: (202, body), "pass"),
        (as_pegs("white", "black"), "fail"),
        (with_the_pegs_in_a_cookie, "pass"),
    ],
)
def test_nothing_that_comes_with_a_reply_hides_it_or_excuses_it(show, verdict):
    run = play(Showing(show), games=5, code_as="string")
    assert run.verdict == verdict, run.error


def test_a_cookie_is_given_back_whatever_its_domain():
    def route(request):
        return 200, request.cookies.get("game", "none"), {"Set-Cookie": "game=7; Domain=localhost"}

    with serving(route) as server:
        game = Server([f"GET {server.url}/"], ["GET /{guess}"], (), 60).start(None)
        assert game.guess("1234").text == "7"


def test_a_guess_that_is_not_allowed_points_at_the_request():
    class Locked(WithId):
        def __call__(self, request):
            return super().__call__(request) if request.parts == ["games"] else (403, "No token")

    route = Locked()
    assert "HTTP 403: check --guess and --header\nNo token" in play(route).error
    assert len(route.requests) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"guess": "POST /games/{number} code={guess}"}, "has no {number}; it has game"),
        ({"guess": "POST http://127.0.0.1:1/{guess}"}, "another server"),
        ({"guess": 'POST /games/{game.id}/guesses {"typo": "{guess}"}'}, "HTTP 400"),
    ],
)
def test_a_wrong_request_is_named(options, message):
    run = play(WithId(), **options)
    assert run.exit_status == 2
    assert message in run.error


@pytest.mark.parametrize(
    ("guess", "message"),
    [("POST /guess", "{guess}"), ("env.step(guess)", "--call"), ('POST /g {"a": {guess}', "JSON")],
)
def test_a_request_that_cannot_be_right_is_refused(guess, message):
    with pytest.raises(UsageError, match=message):
        play(WithId(), guess=guess)


@slow
def test_the_manuals_recipe():
    with serving(WithId(faulty("all-pairs"))) as server:
        command = recipe("{game.id}").replace("http://localhost:8000", server.url)
        _, *arguments = shlex.split(command.replace("\\\n", ""))
        result = CliRunner().invoke(pegcheck, arguments, standalone_mode=False)
    assert result.return_value == 1
    assert "all-pairs" in result.output


VALUES = {"a": 'x/y &"é', "list": [1, "b c"], "link": "/games/7"}


@pytest.mark.parametrize(
    ("text", "url", "body"),
    [
        ("get http://h/{a}?q={a}", "http://h/x%2Fy%20%26%22%C3%A9?q=x%2Fy%20%26%22%C3%A9", None),
        (
            "POST http://h{link}/go c={list}&d=<{list}>",
            "http://h/games/7/go",
            b"c=1&c=b%20c&d=%3C1%2Cb%20c%3E",
        ),
        (
            'POST {link} {"a": "<{a}>", "b": {list}}',
            "/games/7",
            {"a": '<x/y &"é>', "b": [1, "b c"]},
        ),
        ('POST /g {"a": {a}, "b": [{list}]}', "/g", {"a": 'x/y &"é', "b": [1, "b c"]}),
    ],
)
def test_a_value_is_escaped_for_its_place(text, url, body):
    request = Template.parse(text, "--guess").fill(VALUES.get)
    assert request.url == url
    assert (json.loads(request.body) if isinstance(body, dict) else request.body) == body


def test_a_page_is_read_as_a_person_sees_it():
    source = (
        "<head><title>T</title></head><style>p {}</style><table><tr><td>1</td>\n<td>2 &amp;\n3</td>"
        '</tr></table><div>a<span class="peg black"></span><img src="/w.png"></div>'
        "<script>x</script>"
    )
    assert HtmlPage(source).text == "1 2 & 3\na PegBlack WPng"


@pytest.mark.parametrize(
    "source",
    [
        "<title>T</title><p>1<i class=black></i>",
        "<html><head><meta charset=utf-8><title>T</title><p>1<i class=black></i>",
        "1<i class=black></i><i class=black hidden></i><img hidden src=black.png>",
        "<div style='DISPLAY: none'><div>2</div><i class=white></i></div>1<i class=black></i>",
        "<ul><li hidden>2<li>1<i class=black></i></ul>",
        "<style>.a, .off {display: none}</style>1<i class=black></i><i class='black off'></i>",
        "<style>.black {display: none} li .black {display: block}</style>1<i class=black></i>",
    ],
)
def test_what_a_browser_would_not_show_is_not_read(source):
    assert HtmlPage(source).text == "1 Black"


class Guarded(WithId):
    def __init__(self, refusal):
        super().__init__()
        self.refusal = refusal

    def __call__(self, request):
        if request.parts != ["games"]:
            return self.refusal
        return 201, {"game": {"id": 0}, "csrf_token": "made-up"}


@pytest.mark.parametrize(
    ("refusal", "advice"),
    [
        ((419, "Page Expired"), "csrf_token={csrf_token}"),
        ((400, "The CSRF token is missing."), "csrf_token={csrf_token}"),
        ((404, "Cannot POST /games/0/guesses"), "check the path of --guess"),
        ((301, "", {"Location": "/games/0/guesses/"}), "Add that slash"),
        ((500, "You have APPEND_SLASH set."), "with a slash"),
    ],
)
def test_a_request_that_is_set_up_wrongly_is_told_what_to_change(refusal, advice):
    run = play(Guarded(refusal))
    assert (run.verdict, run.findings) == ("error", ())
    assert advice in run.error


def test_a_form_says_which_page_it_comes_from():
    class Picky(WithCookie):
        start = "GET {url}/?new"

        def __call__(self, request):
            if request.command == "POST":
                origin = f"http://{request.headers['Host']}"
                if [request.headers[name] for name in ("Origin", "Referer")] != [
                    origin,
                    f"{origin}/",
                ]:
                    return 403, "Forbidden"
            return super().__call__(request)

    assert play(Picky(), games=1, code_as="list").played.replies


def test_a_peg_keeps_the_colour_that_its_style_gives_it():
    source = '<i style="background: red"></i><b class="peg-green">R</b><b>1</b><b>2</b>'
    assert HtmlPage(source).text == "Red \x1b[32mR\x1b[0m 1 2"


def test_a_tile_is_green_or_yellow_only_if_its_look_says_so():
    def marks(*looks):
        text = HtmlPage("".join(f"<td {look}>A</td>" for look in looks)).text
        return [mark_of_color(name) for name in colors(text, "A")]

    assert marks('class="tile correct"', 'class="tile present"') == [2, 1]
    filled = (f'style="color: white; background: #{code}"' for code in ("6aaa64", "c9b458"))
    assert marks(*filled) == [2, 1]
    assert set(marks(*(f"class=c{number}" for number in range(50)))) == {None}


def test_no_request_or_page_gives_a_traceback():
    rng = random.Random(0)
    pieces = [
        *'{}[]"\\&=?#/ <>!-\n\0é\ud800',
        "{a}",
        "{list}",
        "<p",
        "</p>",
        "<![",
        "&#",
        "http://",
    ]
    for _ in range(1500):
        text = "".join(rng.choices(pieces, k=rng.randrange(10)))
        assert isinstance(HtmlPage(text).text, str)
        try:
            template = Template.parse(f"POST /{text}", "--guess")
        except UsageError:
            continue
        assert template.fill(VALUES.get).url.isascii()
