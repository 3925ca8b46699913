"""Keeps header values, cookies and passwords out of reports, even where a server echoes them."""

import base64
import html
import json
import re
from contextlib import suppress
from itertools import groupby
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
        hidden: set[int] = set()
        for size in set(map(len, self._pieces.copy())):  # Another thread may be adding some.
            for start in range(len(text) - size + 1):
                if text[start : start + size] in self._pieces:
                    hidden.update(range(start, start + size))
        runs = groupby(enumerate(text), lambda char: char[0] in hidden)
        return "".join("[hidden]" if hide else "".join(c for _, c in run) for hide, run in runs)


def _spellings(value: str) -> set[str]:
    texts = {value, unquote(value), json.dumps(value)[1:-1], html.escape(value)}
    texts |= {escape(value, errors="replace") for escape in (quote, quote_plus)}
    return texts | {text.replace("/", "\\/") for text in texts}
