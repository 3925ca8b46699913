"""Keeps header values, cookies and passwords out of reports, even where a server echoes them."""

import base64
import html
import json
import re
from contextlib import suppress
from urllib.parse import quote, quote_plus, unquote

_SHORTEST = 4  # Hiding a shorter value would garble ordinary text.
_PIECE = 8  # Any piece of this length is hidden, since an echo may have been cut short.


class Credentials:
    def __init__(self) -> None:
        self._pieces: set[str] = set()

    def add(self, value: str) -> None:
        for text in _spellings(value):
            if len(value) >= _SHORTEST and len(text) >= _SHORTEST:
                starts = range(max(1, len(text) - _PIECE + 1))
                self._pieces.update({text[start : start + _PIECE] for start in starts})

    def add_header(self, value: str) -> None:
        """Also its parts: the token after `Bearer`, each cookie, and what `Basic` encodes."""
        after_equals = re.findall(r'="?([^;,"]+)', value)
        for part in (value, *value.split()[1:], *after_equals):
            self.add(part)
        scheme, _, token = value.partition(" ")
        if scheme.lower() == "basic":
            with suppress(ValueError):
                user, _, password = base64.b64decode(token).decode(errors="replace").partition(":")
                self.add(password or user)

    def redact(self, text: str) -> str:
        spans: list[list[int]] = []
        sizes = sorted({len(piece) for piece in self._pieces.copy()}, reverse=True)
        for start in range(len(text) if sizes else 0):
            size = next((n for n in sizes if text[start : start + n] in self._pieces), 0)
            if size and spans and start <= spans[-1][1]:
                spans[-1][1] = max(spans[-1][1], start + size)
            elif size:
                spans.append([start, start + size])
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        shown = (text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))
        return "[hidden]".join(shown)


def _spellings(value: str) -> set[str]:
    texts = {value, unquote(value), json.dumps(value)[1:-1], html.escape(value)}
    texts |= {escape(value, errors="replace") for escape in (quote, quote_plus)}
    return texts | {text.replace("/", "\\/") for text in texts}
