"""What a person sees of an HTML page, as lines of text, and the hidden values of its forms."""

import re
import zlib
from html.parser import HTMLParser
from typing import NamedTuple

from pegcheck._notation.colors import COLOR_NAMES, Style

_UNSEEN = {"script", "style", "title", "template", "select"}
_VOID = {
    *("area", "base", "br", "col", "embed", "hr"),
    *("img", "input", "link", "meta", "source", "wbr"),
}
# These need no end tag: each ends the open ones of its kinds that it follows.
_CELLS, _TERMS = {"td", "th"}, {"dt", "dd"}
_ENDS = {"li": {"li"}, "tr": {"tr", *_CELLS}}
_ENDS |= dict.fromkeys(_CELLS, _CELLS) | dict.fromkeys(_TERMS, _TERMS)
_DEEPEST = 512  # As in browsers.
_HIDES = re.compile(r"(?i)(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)")
_BLOCKS = {
    *("p", "div", "li", "tr", "br", "hr", "ul", "ol", "table", "form", "pre", "section", "main"),
    *("article", "header", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "dt", "dd"),
}
_PEGS = {"span", "div", "i", "td", "li", "b", "em", "circle"}
_BACKGROUND = re.compile(r"(?:^|;)\s*(?:background|background-color|fill)\s*:([^;]*)")
_INK = re.compile(r"(?:^|;)\s*color\s*:([^;]*)")
_WORD = re.compile(r"[^\W_]+")
_HEX_COLOUR = re.compile(r"#([0-9a-f]{6})\b")
_COLOURS_OF_MARKS = {"correct": "green", "present": "yellow", "misplaced": "yellow"}


class _Element(NamedTuple):
    tag: str
    is_unseen: bool
    look: str  # Its class, and the colours that it states itself.
    start: int  # Its first index in the parts of the page.


class HtmlPage(HTMLParser):
    """A peg without text is written as its look, in one word: PegBlack. A peg of one character
    gets an ANSI colour that stands for its look.
    """

    def __init__(self, source: str) -> None:
        super().__init__()
        self.fields: dict[str, str] = {}
        self._parts: list[str] = []
        self._open: list[_Element] = []
        self._hiding, self._showing = _display_classes(source)
        self._last: _Element | None = None  # The last that began, while it holds only text.
        self._after_end_tag = False
        # A browser takes this for a comment, where some versions of the parser raise.
        self.feed(source.replace("<![", "<! ["))
        self.close()

    @property
    def text(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self._parts).split("\n"))
        return "\n".join(filter(None, lines))

    @property
    def _unseen(self) -> bool:
        return bool(self._open) and self._open[-1].is_unseen

    def _is_hidden(self, attributes: dict[str, str]) -> bool:
        classes = attributes.get("class", "").split()
        if "hidden" in attributes or _HIDES.search(attributes.get("style", "")):
            return True
        return self._showing.isdisjoint(classes) and not self._hiding.isdisjoint(classes)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = {name: value or "" for name, value in attrs}
        if tag == "input" and found.get("type") == "hidden":
            self.fields[found.get("name", "")] = found.get("value", "")
        if tag == "meta" and "csrf" in found.get("name", ""):
            self.fields[found["name"]] = found.get("content", "")
        ended = _ENDS.get(tag, set()) | ({"p"} if tag in _BLOCKS - {"br"} else set())
        while self._open and self._open[-1].tag in ended:
            self._open.pop()
        is_unseen = self._unseen or tag in _UNSEEN or self._is_hidden(found)
        style = found.get("style", "")
        colours = _BACKGROUND.findall(style) or _INK.findall(style)
        look = " ".join([found.get("class", ""), found.get("fill", ""), *colours]).strip()
        element = _Element(tag, is_unseen, look, len(self._parts))
        if tag not in _VOID:
            self._open.append(element)
        if is_unseen:
            return
        self._last = element
        # A style sheet keeps two elements apart that touch in the source.
        is_apart = tag in _CELLS or self._after_end_tag
        self._parts.append("\n" if tag in _BLOCKS else " " if is_apart else "")
        self._after_end_tag = False
        if tag == "img":
            name = found.get("alt") or found.get("src", "").rpartition("/")[2]
            self._parts.append(f" {_as_word(name)} ")

    def handle_endtag(self, tag: str) -> None:
        last, self._last, self._after_end_tag = self._last, None, True
        was_unseen = self._unseen
        for depth in reversed(range(len(self._open))[-_DEEPEST:]):
            if self._open[depth].tag == tag:
                was_unseen = self._open[depth].is_unseen
                del self._open[depth:]
                break
        if was_unseen:
            return
        if last and last.tag == tag and (peg := _as_peg(last, self._parts)) is not None:
            self._parts[last.start :] = [f" {peg} "]
        elif tag in _BLOCKS:
            self._parts.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._parts.append(data.replace("\n", " "))
            self._after_end_tag = False


def _display_classes(source: str) -> tuple[set[str], set[str]]:
    """The classes that the page's own styles hide, and those that a rule may show again."""
    hidden, shown = set(), set()
    for sheet in source.split("<style")[1:]:
        rules = sheet.partition(">")[2].partition("</style")[0]
        for selectors, _, body in (rule.partition("{") for rule in rules.split("}")):
            if _HIDES.search(body) and "@" not in selectors:
                hidden |= {s.strip()[1:] for s in selectors.split(",") if s.strip()[:1] == "."}
            elif "display" in body or "visibility" in body:
                shown |= set(re.findall(r"\.([\w-]+)", selectors + body))
    return hidden, shown


def _as_peg(element: _Element, parts: list[str]) -> str | None:
    text = "".join(parts[element.start :]).strip()
    if element.tag not in _PEGS or len(text) > (1 if element.look else 0):
        return None
    if not text:
        return _as_word(element.look)
    return f"{Style(_colour_of(element.look)).code}{text}\x1b[0m"


def _colour_of(look: str) -> str:
    """One that is not known gets a blue of its own, since green and yellow would mean marks."""
    named: set[str] = set(_WORD.findall(look.lower())) & set(COLOR_NAMES)
    named = named or {_COLOURS_OF_MARKS[c] for c in look.split() if c in _COLOURS_OF_MARKS}
    if len(named) == 1:
        return named.pop()
    own = zlib.crc32(look.encode(errors="replace"))
    stated = _HEX_COLOUR.search(look.lower())
    red, green, blue = bytes.fromhex(stated[1]) if stated else (own % 127, own % 128, 255)
    return f"color-{red}-{green}-{blue}"


def _as_word(name: str) -> str:
    return "".join(map(str.capitalize, _WORD.findall(name)))
