"""A game on a server: `--start` creates it, and `--guess` makes a guess."""

import re
import urllib.request
from collections.abc import Sequence
from dataclasses import replace
from email.message import Message
from http.cookiejar import CookieJar, DefaultCookiePolicy
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from pegcheck._core import jsontext
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.observation import Response, Typed
from pegcheck._core.text import clip, with_texts
from pegcheck._notation.parts import members
from pegcheck._notation.words import before_traceback
from pegcheck._targets.adapter import START_UP_SECONDS
from pegcheck._targets.game import GameBroke, GameLost
from pegcheck._targets.http.client import (
    Answer,
    CannotConnect,
    Client,
    Dropped,
    TimedOut,
    parse_header,
    parse_url,
)
from pegcheck._targets.http.secrets import Credentials
from pegcheck._targets.responses import Responses, of_a_crash, refusal
from pegcheck._targets.server.advice import advice
from pegcheck._targets.server.html import HtmlPage
from pegcheck._targets.server.request import Request, Template, filled, shown

MAX_REDIRECTS = 5
_KEEP_METHOD = (307, 308)  # These redirects say that the request was not carried out.
_GONE = (404, 410)
_COOKIE_DOMAIN = re.compile(r"(?i);\s*domain\s*=[^;]*")


class Server:
    def __init__(
        self, start: Sequence[str], guess: Sequence[str], headers: Sequence[str], timeout: float
    ) -> None:
        self.starting = [Template.parse(text, "--start") for text in start]
        self.guessing = [Template.parse(text, "--guess") for text in guess]
        if not any(template.uses("guess") for template in self.guessing):
            raise UsageError("--guess must hold {guess}, where the code goes")
        self.sets_secret = any(template.uses("secret") for template in self.starting)
        self.has_taken_a_guess = False
        self.url = self.starting[0].url
        if _origin(self.url) is None:
            raise UsageError("--start needs a whole address, such as http://localhost:8000/games")
        self.game_headers = dict(parse_header(header) for header in headers if "{" in header)
        fixed = [header for header in headers if "{" not in header]
        # A server may close an idle connection at any time, and a guess cannot be sent again.
        self.client = Client(self.url, fixed, timeout, keep_alive=False)
        # A cookie that comes with a reply may hold that reply, so only reports hide it.
        self.cookies_of_replies = Credentials()

    def start(self, secret: Typed | None) -> "ServerGame":
        return ServerGame(self, secret)

    def redact(self, text: str) -> str:
        return self.cookies_of_replies.redact(self.client.secrets.redact(text))

    def close(self) -> None:
        self.client.close()


class ServerGame:
    def __init__(self, server: Server, secret: Typed | None) -> None:
        self._server, self._responses = server, Responses()
        # Browsers, too, give a secure cookie back to a local server that speaks plain HTTP.
        self._cookies = CookieJar(DefaultCookiePolicy(secure_protocols=("https", "http")))
        self._members: dict[str, Any] = {}
        self._codes: dict[str, Any] = {"secret": secret} if secret is not None else {}
        self._location: dict[str, str] = {}  # The names for the `Location` that `--start` got.
        self._page = ""  # The address of the last HTML page.
        for template in server.starting:
            try:
                _, value = self._send(template)
            except (Dropped, TimedOut) as problem:
                raise TargetError(f"{template.address}: {problem}") from None
            body = {"body": value.strip() if isinstance(value, str) else value}
            self._members |= members(value) if isinstance(value, list | dict) else body
            self.opening = self._responses.of(value)

    def guess(self, typed: Typed) -> Response:
        self._codes["guess"] = typed
        for template in self._server.guessing:
            try:
                status, value = self._send(template)
            except Dropped:
                raise GameLost from None
            except TimedOut as problem:
                raise GameBroke("timeout", str(problem)) from None
            if status >= 400:
                return self._refusal(status, value, typed)
        if status == 202 and re.search("(?i)pending|queued|processing", str(value)):
            raise TargetError("HTTP 202: the reply comes later, so fetch it with a second --guess")
        self._server.has_taken_a_guess = True
        # What is learnt from a text is shown in reports, as a pattern.
        value = self._server.client.secrets.redact(value) if isinstance(value, str) else value
        return replace(self._responses.of(value, typed), may_reply_later=status == 202)

    def close(self) -> None:
        pass

    def _refusal(self, status: int, value: Any, typed: Typed) -> Response:
        response = refusal(value, typed, f"HTTP {status}", status in _GONE)
        if status < 500:
            return response
        # A debug page quotes the source, which may be the line that would have said "You win".
        said = of_a_crash(with_texts(value, before_traceback), response)
        raise GameBroke("crash", f"it answered HTTP {status}", response.text, said)

    def _checked(self, template: Template, status: int, value: Any) -> Any:
        """Raises if an error status shows that the request is set up wrongly."""
        if status >= 400:
            said, server = self._server.redact(Responses().of(value).text), self._server
            names = [*self._members, *(cookie.name for cookie in self._cookies)]
            if change := advice(template, status, said, names, server.has_taken_a_guess):
                problem = f"{template.address} answered HTTP {status}"
                raise TargetError(f"{problem}: {change}\n{clip(said, 500)}")
        return value

    def _send(self, template: Template) -> tuple[int, Any]:
        """The status and the content, after any redirects."""
        request = template.fill(self._lookup)
        request = replace(request, url=_joined(self._server.url, request.url))
        for _ in range(MAX_REDIRECTS + 1):
            answer = self._request(request)
            location = answer.headers.get("Location")
            location = location and _joined(request.url, location)
            if location and "guess" not in self._codes:
                self._location = _names_of(location, self._server.url)
            if not (location and 300 <= answer.status < 400):
                return answer.status, self._checked(template, answer.status, self._content(answer))
            adds_a_slash = location == "{}/{}{}".format(*request.url.partition("?"))
            if adds_a_slash and request.method != "GET" and answer.status in (301, 302):
                raise TargetError(
                    f"{template.address} redirects to the same address with a slash at its end,"
                    " and a redirect loses what was sent. Add that slash"
                )
            keeps_method = answer.status in _KEEP_METHOD
            request = replace(request, url=location) if keeps_method else Request("GET", location)
        raise TargetError(f"{template.address} redirects more than {MAX_REDIRECTS} times")

    def _request(self, request: Request) -> Answer:
        client = self._server.client
        if _origin(request.url) != _origin(self._server.url):
            address = clip(shown(request.url), 200)
            raise TargetError(f"{address} is on another server than --start names")
        # The jar knows only the requests and responses of urllib.
        plain = urllib.request.Request(parse_url(request.url)._replace(auth=None).url)
        self._cookies.add_cookie_header(plain)
        headers = self._as_a_browser(request) | dict(plain.header_items()) | self._headers()
        allowance = 0 if client.answered else START_UP_SECONDS
        path = parse_url(request.url).request_uri
        try:
            answer = client.request(request.method, path, request.body, headers, allowance)
        except CannotConnect as problem:
            raise TargetError(f"{self._server.starting[0].address}: {problem}") from None
        # A game has one server, so no domain need be tested. The jar would refuse "localhost".
        cookies = Message()
        for header in answer.headers.getlist("Set-Cookie"):
            cookies["Set-Cookie"] = _COOKIE_DOMAIN.sub("", header)
        received: Any = SimpleNamespace(info=lambda: cookies)
        self._cookies.extract_cookies(received, plain)
        if "html" in answer.headers.get("Content-Type", "") and answer.status < 300:
            self._page = plain.full_url
        secrets = self._server.cookies_of_replies if "guess" in self._codes else client.secrets
        for cookie in self._cookies:
            secrets.add(cookie.value or "")
        return answer

    def _as_a_browser(self, request: Request) -> dict[str, str]:
        """Django, Rack and others refuse a form that does not say which page it comes from."""
        url = parse_url(request.url)
        origin = "" if request.method in ("GET", "HEAD") else f"{url.scheme}://{url.netloc}"
        page = self._page or (origin and f"{origin}/")
        headers = {"Origin": origin, "Referer": page, "Content-Type": request.content_type}
        return {name: value for name, value in headers.items() if value}

    def _headers(self) -> dict[str, str]:
        """Those with values of this game. They are not sent until `--start` has given those."""
        headers = {}
        for name, template in self._server.game_headers.items():
            try:
                value = filled(template, self._lookup)
            except TargetError:
                if "guess" in self._codes:
                    raise
                continue
            if not (value.isascii() and value.isprintable()):
                raise TargetError(f"the value for the header {name} is not one line of ASCII")
            self._server.client.secrets.add_header(value)
            headers[name.title()] = value
        return headers

    def _content(self, answer: Answer) -> Any:
        if len(answer.data) > jsontext.MAX_BYTES:
            raise TargetError(f"a response is longer than {jsontext.MAX_BYTES:,} bytes")
        header = Message()
        header["Content-Type"] = answer.headers.get("Content-Type", "text/plain")
        kind, charset = header.get_content_type(), header.get_content_charset("utf-8")
        try:
            text = answer.data.decode(charset, errors="replace")
        except (LookupError, ValueError):
            raise TargetError(f"a response has an unknown charset: {clip(charset, 80)}") from None
        # Many servers send JSON under another type. Digits alone are more likely pegs.
        if kind.endswith("json") or text.lstrip().startswith(("{", "[")):
            try:
                return jsontext.decode_text(text)
            except jsontext.DoubledMember as problem:
                raise TargetError(f"a response cannot be read: {problem}") from None
            except ValueError:
                pass
        if kind != "text/html" or "<" not in text:
            return text
        page = HtmlPage(text)
        self._members |= page.fields
        return page.text

    def _lookup(self, name: str) -> Any:
        cookies = {cookie.name: unquote(cookie.value or "") for cookie in self._cookies}
        value: Any = cookies | self._location | self._members | self._codes
        for step in name.split("."):
            if isinstance(value, str) and re.search("[ ,]", value):
                value = re.split("[ ,]", value)  # The symbols of a code.
            if isinstance(value, dict) and step in value:
                value = value[step]
            elif isinstance(value, list | str) and step.isdecimal() and int(step) < len(value):
                value = value[int(step)]
            else:
                known = ", ".join([*self._members, *self._location, *cookies][:20]) or "nothing"
                raise TargetError(f"the reply to --start has no {{{name}}}; it has {known}")
        return value


def _names_of(location: str, server: str) -> dict[str, str]:
    _, _, path, query, _ = urlsplit(location)
    address = f"{path}?{query}" if query else path
    address = address if _origin(location) == _origin(server) else location
    return {"location": address, "Location": address, "id": path.rstrip("/").rpartition("/")[2]}


def _joined(url: str, location: str) -> str:
    try:
        return urljoin(url, location)
    except ValueError:
        raise TargetError(f"{clip(location, 200)!r} is no address") from None


def _origin(url: str) -> tuple[object, ...] | None:
    try:
        parts = parse_url(url)
    except UsageError:
        return None
    return parts.scheme, parts.host, parts.port or {"http": 80, "https": 443}[parts.scheme or ""]
