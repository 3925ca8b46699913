"""Finds the page in a folder, and serves that folder on loopback."""

import re
import shlex
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from pegcheck._core.errors import TargetError

_BUILT = ("dist", "dist/*", "dist/*/browser", "build", "out", "docs")
_WRITTEN = (".", "public", "src", "*")
_SCRIPT = re.compile(r"""<script\b[^>]*\bsrc=["']?([^"'\s>?]+)""", re.IGNORECASE)
_SOURCE_SUFFIXES = (".ts", ".tsx", ".jsx", ".vue", ".svelte")

BUILD_ADVICE = (
    "Build it first, as with --build 'npm install && npm run build', or start its server and give"
    " the address, as in --page http://localhost:5173/"
)


def find_page(path: Path, shown: str) -> Path:
    """The HTML file to open. `shown` is the path as the user gave it."""
    if not path.exists():
        raise TargetError(f"there is no file or folder {shown}; an address begins with http://")
    if path.is_file() and path.suffix.lower() not in (".html", ".htm"):
        raise TargetError(f"--page takes a folder, an HTML file or an address, not {shown}")
    is_project = (path / "package.json").is_file()
    pages = [path] if path.is_file() else _pages(path, is_project)
    if ready := [page for page in pages if not _needs_build(page, is_project)]:
        if ready[0].name == "index.html" or len(ready) == 1:
            return ready[0]
        first = shlex.quote(str(Path(shown, ready[0].relative_to(path))))
        raise TargetError(f"{shown} has several pages and no index.html; name one: --page {first}")
    if pages or is_project:
        raise TargetError(f"{shown} needs a build before a browser can run it. {BUILD_ADVICE}")
    raise TargetError(f"{shown} holds no HTML file. If it has a server, give --page its address")


def _pages(folder: Path, is_project: bool) -> list[Path]:
    places = (*_BUILT, *_WRITTEN) if is_project else (*_WRITTEN, *_BUILT)
    patterns = [*(f"{place}/index.html" for place in places), "*.htm*", "*/*.htm*"]
    found = (page for pattern in patterns for page in sorted(folder.glob(pattern)))
    pages = [
        page for page in dict.fromkeys(found) if page.is_file() and _is_plainly_in(page, folder)
    ]
    # Of two folders with a page, the one with a script holds the game.
    return [page for page in pages if "<script" in _text(page).lower()] or pages


def _needs_build(page: Path, is_project: bool) -> bool:
    text = _text(page)
    if "%PUBLIC_URL%" in text or (is_project and "<script" not in text.lower()):
        return True
    has_source = any(name.endswith(_SOURCE_SUFFIXES) for name in _SCRIPT.findall(text))
    return has_source and "text/babel" not in text  # That compiles it in the browser.


def _text(page: Path) -> str:
    return page.read_text("utf-8", "replace")


def _is_plainly_in(file: Path, folder: Path) -> bool:
    """Neither hidden nor outside."""
    parts = file.relative_to(folder).parts if file.is_relative_to(folder) else ("..",)
    return not any(part.startswith(".") for part in parts)


class Site(ThreadingHTTPServer):
    """The page is at the root of the site, unless it was built for a path such as /wordle/."""

    def __init__(self, page: Path, folder: Path, original: Path) -> None:
        """After a build, `folder` is a copy of `original`, and has links to its large files."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self._roots = (folder.resolve(), original.resolve())
        self._page, self._folder, self._base = page, folder, _built_for(page)
        self.host = f"127.0.0.1:{self.server_port}"
        self.root = f"http://{self.host}{quote(self._base)}"
        self.url = self.root + quote("" if page.name == "index.html" else page.name)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: object) -> None:
        """A tab that is closed drops its connections."""

    def file(self, target: str) -> Path | None:
        path = unquote(urlsplit(target).path).removeprefix(self._base)
        name = (path + "index.html" if path.endswith("/") or not path else path).lstrip("/")
        # A page in src/ may ask for ../style.css, which a browser shortens to /style.css.
        return next(filter(self._may_serve, (self._page.parent / name, self._folder / name)), None)

    def _may_serve(self, file: Path) -> bool:
        with suppress(ValueError, OSError, RuntimeError):
            leads_inside = any(_is_plainly_in(file.resolve(), root) for root in self._roots)
            return leads_inside and _is_plainly_in(file, self._folder) and file.is_file()
        return False


class _Handler(SimpleHTTPRequestHandler):
    server: Site
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Some systems register other types for these, and a browser then refuses the module.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css"}  # noqa: RUF012

    def translate_path(self, path: str) -> str:
        # Another site can point its own name at loopback, but cannot forge this header.
        file = self.server.file(path) if self.headers["Host"] == self.server.host else None
        return str(file or "")

    def log_message(self, *_: object) -> None:
        pass


def _built_for(page: Path) -> str:
    for source in _SCRIPT.findall(_text(page)):
        found = re.fullmatch(r"(/[^/]+/)(.+)", source)
        if found and (page.parent / found[2]).is_file() and not (page.parent / source[1:]).exists():
            return found[1]
    return "/"
