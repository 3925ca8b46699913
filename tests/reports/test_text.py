"""What a target wrote stays text, and what it was told in confidence stays out."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

import pegcheck
from pegcheck._reports import render, terminal
from support.reports import HOSTILE, MARKDOWN, MARKUP, hostile, read_runs, reports


def _runs():
    babbling, dying = hostile()
    return [babbling, dying, replace(babbling, name=HOSTILE + "\0\ud800\n# heading")]


def test_the_target_reached_every_place():
    babbling, dying = hostile()
    assert len(babbling.findings) == 4
    for finding in babbling.findings:
        assert MARKUP in str(finding.actual)
        assert MARKUP in finding.stderr
    assert MARKUP in babbling.target
    assert MARKUP in dying.error


def test_what_cannot_be_seen_is_spelt_out():
    for name, text in reports(_runs()).items():
        assert text.replace("\n", "").isprintable(), name
        for spelling in (r"\x1b", r"\x00", r"\x9b", r"\u202e", r"\ufffe", r"\ud800", r"\xff"):
            assert spelling in text, name


def test_the_run_file_keeps_it_as_it_was():
    Path("run.json").write_bytes(render("json", _runs()).encode("ascii"))
    assert read_runs(["run.json"]) == _runs()


def test_the_only_escapes_on_a_terminal_are_our_colours():
    pieces = terminal.render(_runs(), colour=True).split("\x1b")[1:]
    assert {piece.partition("m")[0] for piece in pieces} <= {"[0", "[1", "[2", "[31", "[33", "[36"}


def test_a_target_cannot_forge_the_closing_line():
    text = terminal.render(_runs())
    assert "PASS conforms" in text
    assert "\nPASS" not in text


def test_junit_holds_it_as_text():
    root = ElementTree.fromstring(render("junit", _runs()).encode())
    assert not root.findall(".//script")
    assert MARKUP in root.find("testsuite").get("name")
    assert MARKUP in root.find(".//failure").text
    assert MARKUP in root.find(".//error").text


def test_markdown_holds_it_only_in_code():
    blocks = MarkdownIt("commonmark").enable("table").parse(render("markdown", _runs()))
    tokens = [token for block in blocks for token in block.children or [block]]
    code = [token.content for token in tokens if token.type in ("fence", "code_inline")]
    prose = [token for token in tokens if token.type not in ("fence", "code_inline")]
    assert any(MARKUP + MARKDOWN in text for text in code)
    assert not {"html_inline", "html_block", "link_open", "image"} & {t.type for t in prose}
    assert not [t for t in prose if "alert" in t.content or "heading" in t.content]


def test_a_bar_in_a_name_does_not_shift_the_markdown_table():
    runs = [replace(run, name="a | b \\| `c") for run in hostile()]
    page = MarkdownIt("commonmark").enable("table").render(render("markdown", runs))
    assert "<td><code>a | b \\| `c</code></td>\n<td><strong>FAIL</strong>" in page


TOKEN = "tok-7Qx41-hush"


@pytest.mark.parametrize("status", [200, 400, 401, 500])
def test_a_header_that_the_server_echoes_reaches_no_report(status):
    class Echo(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            given = self.headers["Authorization"]
            heard.add(given)
            body = json.dumps({given: f"I was given {given}", "token": given.split()[1]}).encode()
            self.send_response(status, given)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    heard = set()
    with ThreadingHTTPServer(("127.0.0.1", 0), Echo) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            url = f"http://127.0.0.1:{server.server_port}/"
            header = [f"Authorization: Bearer {TOKEN}"]
            run = pegcheck.check(url, header=header, only=["golden/example"])
        finally:
            server.shutdown()
    assert heard == {f"Bearer {TOKEN}"}
    assert run.verdict != "pass"
    for name, text in (reports([run]) | {"json": render("json", [run])}).items():
        assert TOKEN not in text, name
