"""What a person sees of an HTML page, as lines of text, and the hidden fields of its forms."""

import re
from html.parser import HTMLParser

_UNSEEN = {"script", "style", "head", "template", "select"}
_BLOCKS = {
    *("p", "div", "li", "tr", "br", "hr", "ul", "ol", "table", "form", "pre", "section", "main"),
    *("article", "header", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "dt", "dd"),
}
_DRAWN = {"span", "div", "i", "td", "li", "b", "em"}


class HtmlPage(HTMLParser):
    """An element without text, such as a peg, is written as its class, in one word: PegBlack."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.fields: dict[str, str] = {}
        self._parts: list[str] = []
        self._unseen: str | None = None
        self._empty: tuple[str, str, int] | None = None  # The last tag, its class, and its place.
        # A browser takes this for a comment, where some versions of the parser raise.
        self.feed(source.replace("<![", "<! ["))
        self.close()

    @property
    def text(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self._parts).split("\n"))
        return "\n".join(filter(None, lines))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = {name: value or "" for name, value in attrs}
        if tag == "input" and found.get("type") == "hidden":
            self.fields[found.get("name", "")] = found.get("value", "")
        if tag == "body" or (tag in _UNSEEN and not self._unseen):
            self._unseen = None if tag == "body" else tag
        if self._unseen:
            return
        self._empty = tag, found.get("class", ""), len(self._parts)
        self._parts.append("\n" if tag in _BLOCKS else " " if tag in ("td", "th") else "")
        if tag == "img":
            self._parts.append(
                f" {_as_word(found.get('alt') or found.get('src', '').rpartition('/')[2])} "
            )

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen = None if tag == self._unseen else self._unseen
        elif self._empty and self._empty[0] == tag and tag in _DRAWN:
            _, name, place = self._empty
            self._parts[place:] = [f" {_as_word(name)} "]
        elif tag in _BLOCKS:
            self._parts.append("\n")
        self._empty = None

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._parts.append(data.replace("\n", " "))
            self._empty = None if data.strip() else self._empty


def _as_word(name: str) -> str:
    return "".join(part.capitalize() for part in re.findall(r"[^\W_]+", name))
