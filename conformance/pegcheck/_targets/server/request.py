"""A request as `--start` and `--guess` write it, with `{name}` for values to fill in."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from pegcheck._core import jsontext
from pegcheck._core.errors import UsageError

Lookup = Callable[[str], Any]

_PLACE = re.compile(r"\{([\w-]+(?:[. ][\w-]+)*)\}")
# A JSON string, or a place outside of one, perhaps as all that a list holds.
_JSON_PART = re.compile(
    rf'"(?:[^"\\]|\\.)*"|\[\s*{_PLACE.pattern}\s*\]|{_PLACE.pattern}', re.DOTALL
)
_REQUEST = re.compile(r"\s*([A-Za-z]+)\s+(\S+)\s*(.*?)\s*", re.DOTALL)
_URL_PARTS = re.compile(r"((?:https?://[^/?#{]*)?)([^?#]*)(?:\?([^#]*))?.*", re.IGNORECASE)
_AS_TYPED = "%/:@!$&'()*+,;=?[]"


@dataclass(frozen=True)
class Request:
    method: str
    url: str
    body: bytes | None = None
    content_type: str | None = None


@dataclass(frozen=True)
class Template:
    option: str  # --start or --guess
    method: str
    url: str
    body: str

    @classmethod
    def parse(cls, text: str, option: str) -> "Template":
        found = _REQUEST.fullmatch(text)
        if not found or not re.match(r"https?://|[/{]", found[2], re.IGNORECASE):
            raise UsageError(
                f"{option} takes 'METHOD URL [BODY]', such as 'POST http://localhost:8000/games';"
                " for an object, add --call FILE"
            )
        template = cls(option, found[1].upper(), found[2], found[3])
        if template.is_json:
            try:
                jsontext.decode_text(_json(template.body, lambda name: "x"))
            except ValueError as problem:
                raise UsageError(f"the body of {option} is not JSON: {problem}") from None
        return template

    @property
    def is_json(self) -> bool:
        return self.body.startswith(("{", "["))

    @property
    def address(self) -> str:
        return shown(self.url)

    def uses(self, name: str) -> bool:
        return any(each.split(".")[0] == name for each in _PLACE.findall(f"{self.url} {self.body}"))

    def takes_json(self, name: str) -> bool:
        """Whether `name` stands where any JSON value could, and not inside a text."""
        return self.is_json and any(
            name in found.groups() for found in _JSON_PART.finditer(self.body)
        )

    def fill(self, lookup: Lookup) -> Request:
        url = _url(self.url, lookup)
        if not self.body:
            return Request(self.method, url)
        if self.is_json:
            body = _json(self.body, lookup).encode(errors="backslashreplace")
            return Request(self.method, url, body, "application/json")
        body = _form(self.body, lookup).encode()
        return Request(self.method, url, body, "application/x-www-form-urlencoded")


def shown(url: str) -> str:
    """The URL without a password or a query, either of which may be secret."""
    return re.sub(r"(?<=://)[^/]*@", "", url.partition("?")[0])


def filled(text: str, lookup: Lookup) -> str:
    """For a header, which has no way to escape a value."""
    return _PLACE.sub(lambda place: _text(lookup(place[1])), text)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_text, value))
    return value if isinstance(value, str) else json.dumps(value)


def _quoted(text: str, safe: str = "") -> str:
    return quote(text, safe, errors="backslashreplace")


def _pieces(text: str, lookup: Lookup, escape: Callable[[str], str]) -> Iterator[str]:
    """The template's own text is sent as it was typed, as far as a URL allows."""
    for index, piece in enumerate(_PLACE.split(text)):
        yield escape(_text(lookup(piece))) if index % 2 else _quoted(piece, _AS_TYPED)


def _url(template: str, lookup: Lookup) -> str:
    """A value that stands where the path begins is an address, and keeps its slashes."""
    parts = _URL_PARTS.fullmatch(template)
    assert parts is not None
    origin, path, query = parts.groups()
    if first := _PLACE.match(path):
        address = _quoted(_text(lookup(first[1])), _AS_TYPED)
        origin, path = origin + address if address.startswith("/") else address, path[first.end() :]
        origin = origin.removesuffix("/") if path.startswith("/") else origin
    path = "".join(_pieces(path, lookup, _quoted))
    return f"{origin}{path}?{_form(query, lookup)}" if query else origin + path


def _form(template: str, lookup: Lookup) -> str:
    """A field whose whole value is a list is sent once for each item."""
    fields = []
    for field in template.split("&"):
        name, _, value = field.partition("=")
        place = _PLACE.fullmatch(value)
        if place and isinstance(items := lookup(place[1]), list):
            fields += [f"{_quoted(name, _AS_TYPED)}={_quoted(_text(item))}" for item in items]
        else:
            fields.append("".join(_pieces(field, lookup, _quoted)))
    return "&".join(fields)


def _json(template: str, lookup: Lookup) -> str:
    def in_string(place: re.Match[str]) -> str:
        return json.dumps(_text(lookup(place[1])))[1:-1]

    def with_values(part: re.Match[str]) -> str:
        if part[1]:
            value = lookup(part[1])
            return json.dumps(value if isinstance(value, list) else [value])
        return json.dumps(lookup(part[2])) if part[2] else _PLACE.sub(in_string, part[0])

    return _JSON_PART.sub(with_values, template)
