"""What servers and proxies may do on the wire, and the secrets that they may echo."""

import base64
import itertools
import json
import random
import time

import pytest

import pegcheck
from pegcheck._reports import FORMATS, render
from pegcheck._targets.http.client import Client, CutOff, Stale, TimedOut
from pegcheck._targets.http.secrets import Credentials
from support.targets import CULPRIT, answer, right_response, server

TINY = {"suite": "patterns", "length": "1..2"}
KEY = "sk-" + "".join(random.Random(0).choices("abcdefghijklmnopqrstuvwxyz0123456789", k=200))


def post(client):
    return client.request("POST", "/", json.dumps(CULPRIT).encode())


def headers_seen(headers=(), credentials=""):
    seen = []

    def respond(request):
        seen.append(request.headers)
        right_response(request)

    with server(respond) as url:
        post(Client(url.replace("//", f"//{credentials}"), headers, 60))
    return seen[0]


@pytest.mark.parametrize(
    ("credentials", "decoded"),
    [("ann:p%E2%82%ACss@", "ann:p€ss"), ("token@", "token:"), ("a:b%3Ac@", "a:b:c")],
)
def test_credentials_are_utf_8_and_keep_their_colon(credentials, decoded):
    expected = "Basic " + base64.b64encode(decoded.encode()).decode()
    assert headers_seen(credentials=credentials).get_all("Authorization") == [expected]


def test_a_header_in_any_case_takes_the_place_of_credentials():
    seen = headers_seen(["authorization: Bearer abcd"], "ann:pass@")
    assert seen.get_all("Authorization") == ["Bearer abcd"]


def test_a_repeated_header_is_sent_each_time():
    assert headers_seen(["X-Tag: one", "X-Tag: two"]).get_all("X-Tag") == ["one", "two"]


def test_interim_responses_are_skipped():
    def respond(request):
        request.wfile.write(b"HTTP/1.1 102 Processing\r\n\r\nHTTP/1.1 103 Hints\r\nLink: a\r\n\r\n")
        right_response(request)

    with server(respond) as url:
        client = Client(url, (), 60)
        assert [json.loads(post(client).data)["whiteMisplacedPegs"] for _ in "ab"] == [2, 2]


def test_a_408_on_a_reused_connection_is_no_answer():
    count = itertools.count()

    def respond(request):
        request.send(408) if next(count) in (1, 9) else right_response(request)

    with server(respond) as url:
        client = Client(url, (), 60)
        post(client)
        with pytest.raises(Stale):
            post(client)
        assert pegcheck.check(url, **TINY).verdict == "pass"


def test_the_timeout_bounds_headers_that_trickle_in():
    def respond(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        for _ in range(1000):
            request.wfile.write(b".")
            time.sleep(0.02)

    with server(respond) as url, pytest.raises(TimedOut):
        post(Client(url, (), 0.2))


def cut_off(request):
    request.wfile.write(b'HTTP/1.1 200 OK\r\nContent-Length: 90\r\n\r\n{"black')
    request.close_connection = True


def test_a_short_body_is_cut_off():
    with server(cut_off) as url, pytest.raises(CutOff):
        post(Client(url, (), 60))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_body_that_is_cut_off_once_fails(jobs):
    count = itertools.count()
    with server(lambda request: (cut_off if next(count) == 9 else right_response)(request)) as url:
        run = pegcheck.check(url, **TINY, jobs=jobs)
    assert (run.verdict, run.totals.failed) == ("fail", 1)


@pytest.mark.parametrize(
    ("credentials", "header", "secret"),
    [
        ("ann:hunter%2Btwo@", (), "hunter+two"),
        ("", "Cookie: theme=dark; session=f00dfeed; lang=en", "f00dfeed"),
        ("", f"X-Key: {KEY}", KEY),
    ],
)
@pytest.mark.parametrize("place", ["value", "name", "error"])
def test_an_echoed_secret_reaches_no_report(credentials, header, secret, place):
    def respond(request):
        reply = answer(request.body)
        if request.case["secretCode"] == [0, 1]:
            reply |= {"value": {"blackExactPegs": secret}, "name": {secret: 1}}.get(place, {})
            if place == "error":
                return request.send(500, "." * 480 + secret)
        request.send(200, json.dumps(reply))

    with server(respond) as url:
        run = pegcheck.check(url.replace("//", f"//{credentials}"), header=header, **TINY)
    assert run.verdict == "fail"
    assert "[hidden]" in render("json", [run])
    assert not any(secret[:8] in render(name, [run]) for name in FORMATS)


def test_no_long_piece_of_a_secret_is_left_and_other_text_is():
    rng, secrets = random.Random(1), Credentials()
    secrets.add_header(f"Bearer {KEY}")
    for _ in range(200):
        start = rng.randrange(len(KEY) - 8)
        piece = KEY[start : start + rng.randint(8, 300)]
        assert secrets.redact(f"<{piece}> AND <{piece}") == "<[hidden]> AND <[hidden]"
