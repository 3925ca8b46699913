"""A server is judged on its answers and statuses."""

import itertools
import json
import socket
import subprocess
import time
from http.server import HTTPServer
from pathlib import Path

import pytest

from support import CLASSIC, need, served
from support.in_process import cli, run_of
from support.targets import CULPRIT, SMALL, answer, right_response, server, the_finding

pytestmark = pytest.mark.slow

TINY = ["--suite", "patterns", "--length", "1..2"]  # 17 cases.
TOKEN = "s3cr3t/t0ken=="


def except_for_culprit(misbehave):
    return lambda request: (misbehave if request.case == CULPRIT else right_response)(request)


def test_serve_passes():
    with served() as url:
        cases = ["--only", "golden", "--only", "invalid", "--only", "strict-json"]
        run = run_of("--url", url, *CLASSIC, "--strict-json", *cases, "--jobs", 2)
    assert run["verdict"] == "pass"


@pytest.mark.parametrize("jobs", [1, 3])
def test_connections_are_kept_alive(jobs):
    ports = set()

    def respond(request):
        ports.add(request.client_address)
        assert request.headers["Content-Type"] == "application/json"
        time.sleep(0.002)
        right_response(request)

    with server(respond) as url:
        assert run_of(*SMALL, "--url", url, "--jobs", jobs)["totals"]["passed"] == 220
    assert min(2, jobs) <= len(ports) <= jobs


def hang_up_after(request):
    right_response(request)
    request.close_connection = True


@pytest.mark.parametrize(
    ("respond", "protocol"), [(right_response, "HTTP/1.0"), (hang_up_after, "HTTP/1.1")]
)
def test_a_server_may_close_its_connections(respond, protocol):
    with server(respond, protocol) as url:
        assert run_of(*TINY, "--url", url)["totals"]["passed"] == 17


def test_a_server_of_one_connection_at_a_time_passes_with_many_jobs():
    with server(kind=HTTPServer) as url:
        run = run_of(*SMALL, "--url", url, "--jobs", 4, "--timeout", 1)
    assert run["totals"]["passed"] == 220


def test_a_server_that_drops_each_input_the_first_time_fails():
    seen = set()

    def respond(request):
        if len(request.case["secretCode"]) == 2 and request.body not in seen:
            seen.add(request.body)
            raise KeyError
        right_response(request)

    with server(respond) as url:
        assert the_finding(run_of(*TINY, "--url", url))["kind"] == "order-dependent"


@pytest.mark.parametrize("status", [200, 400, 413, 422])
def test_rejections(status):
    def respond(request):
        reply = answer(request.body)
        text = json.dumps(reply) if status == 200 or "error" not in reply else "<h1>No</h1>"
        request.send(status if "error" in reply else 200, text)

    with server(respond) as url:
        assert run_of("--suite", "golden", "--url", url)["verdict"] == "pass"


def endless(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")
    while True:
        request.wfile.write(b" " * 65536)


def trickle(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")
    while True:
        request.wfile.write(b" ")
        time.sleep(0.1)


@pytest.mark.parametrize(
    ("misbehave", "kind", "jobs"),
    [
        (lambda request: request.send(500, "oops"), "crash", 1),
        (lambda request: request.connection.shutdown(socket.SHUT_RDWR), "crash", 1),
        (lambda request: request.connection.shutdown(socket.SHUT_RDWR), "crash", 3),
        (lambda request: time.sleep(20), "timeout", 3),
        (trickle, "timeout", 1),
        (endless, "bad-reply", 3),
        (lambda request: request.send(200, "<html>"), "bad-reply", 1),
        (lambda request: request.send(204), "bad-reply", 1),
        (lambda request: request.send(422), "rejected-valid", 3),
    ],
)
def test_one_input_is_blamed(misbehave, kind, jobs):
    with server(except_for_culprit(misbehave)) as url:
        run = run_of(*SMALL, "--url", url, "--timeout", 1, "--jobs", jobs)
    assert (the_finding(run)["kind"], the_finding(run)["input"]) == (kind, CULPRIT)
    assert run["totals"]["passed"] == 219


@pytest.mark.parametrize(("status", "headers"), [(429, {}), (503, {"Retry_After": "0"})])
def test_throttling_is_waited_out(status, headers):
    count = itertools.count()

    def respond(request):
        right_response(request) if next(count) % 10 else request.send(status, **headers)

    with server(respond) as url:
        assert run_of(*TINY, "--url", url)["verdict"] == "pass"


def test_the_wait_is_bounded():
    with server(lambda request: request.send(429, Retry_After="86400")) as url:
        assert "429" in run_of("--url", url)["error"]


@pytest.mark.parametrize("status", [302, 401, 404, 405])
def test_another_status_means_a_wrong_set_up(status):
    paths = set()

    def respond(request):
        paths.add(request.path)
        request.send(status, "see the manual", Location="/elsewhere")

    with server(respond) as url:
        done = cli("run", "--url", url)
    assert (done.returncode, paths) == (2, {"/score"})
    assert f"HTTP {status}" in done.stderr
    assert "see the manual" in done.stderr


def test_a_refused_connection_cannot_be_checked():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        done = cli("run", "--url", f"http://127.0.0.1:{unheard.getsockname()[1]}/")
    assert done.returncode == 2
    assert "refused" in done.stderr


@pytest.mark.parametrize("status", [200, 401, 422, 500])
def test_header_values_are_sent_and_reach_no_report(status):
    seen = set()

    def echo(request):
        seen.add(request.headers["Authorization"])
        request.send(
            status, json.dumps({TOKEN: request.headers["Authorization"]}).replace("/", "\\/")
        )

    with server(except_for_culprit(echo)) as url:
        header = ["--header", f"Authorization: Bearer {TOKEN}"]
        done = cli("run", *SMALL, "--url", url, *header, "--json", "run.json")
    assert seen == {f"Bearer {TOKEN}"}
    assert done.returncode in (1, 2)
    assert "s3cr3t" not in done.stdout + done.stderr + Path("run.json").read_text()


def test_the_curl_command_reproduces_the_finding():
    need("curl")
    with served("--fault", "guess-membership") as url:
        finding = the_finding(run_of(*TINY, "--url", url))
        again = subprocess.check_output(finding["reproduce"], shell=True)
    assert finding["faults"] == ["guess-membership"]
    assert json.loads(again) == finding["actual"]
