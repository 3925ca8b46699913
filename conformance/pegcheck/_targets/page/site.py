"""Finds the page in a folder, and serves that folder on loopback."""

import mimetypes
import re
import shlex
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from pegcheck._core.errors import TargetError

_BUILT = ("dist", "dist/*", "dist/*/browser", "build", "out", "docs")
_WRITTEN = (".", "public", "src", "*")
_SCRIPT = re.compile(r"""<script\b[^>]*\bsrc=["']?([^"'\s>?]+)""", re.IGNORECASE)
_SOURCE_SUFFIXES = (".ts", ".tsx", ".jsx", ".vue", ".svelte")
# Some systems register other types for these, and a browser then refuses the module.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css"}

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
    is_compiled_there = "text/babel" in text
    return not is_compiled_there and any(
        s.endswith(_SOURCE_SUFFIXES) for s in _SCRIPT.findall(text)
    )


def _text(page: Path) -> str:
    return page.read_text("utf-8", "replace")


def _is_plainly_in(file: Path, folder: Path) -> bool:
    """Neither hidden nor outside."""
    parts = file.relative_to(folder).parts if file.is_relative_to(folder) else ("..",)
    return not any(part.startswith(".") for part in parts)


class Site:
    """The page is at the root of the site, unless it was built for a path such as /wordle/."""

    def __init__(self, page: Path, folder: Path, original: Path) -> None:
        """After a build, `folder` is a copy of `original`, and has links to its large files."""
        self._roots = (folder.resolve(), original.resolve())
        self._page, self._folder = page, folder
        self._base = self._built_for()
        site = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_GET(self) -> None:
                # Another site can point its own name at loopback, but cannot forge this header.
                file = site._file(self.path) if self.headers["Host"] == site._host else None
                if file is None:
                    return self.send_error(HTTPStatus.NOT_FOUND)
                body = file.read_bytes()
                self.send_response(HTTPStatus.OK)
                self.send_header("Content-Type", _content_type(file))
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def handle(self) -> None:
                with suppress(OSError):
                    super().handle()

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._host = f"127.0.0.1:{self._server.server_port}"
        name = "" if page.name == "index.html" else page.name
        self.root = f"http://{self._host}{quote(self._base)}"
        self.url = self.root + quote(name)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _built_for(self) -> str:
        for source in _SCRIPT.findall(_text(self._page)):
            if found := re.fullmatch(r"(/[^/]+/)(.+)", source):
                beside = self._page.parent
                if (beside / found[2]).is_file() and not (beside / source[1:]).is_file():
                    return found[1]
        return "/"

    def _file(self, target: str) -> Path | None:
        path = unquote(urlsplit(target).path).removeprefix(self._base)
        name = (path + "index.html" if path.endswith("/") or not path else path).lstrip("/")
        # A page in src/ may ask for ../style.css, which a browser shortens to /style.css.
        files = (self._page.parent / name, self._folder / name)
        return next((file for file in files if self._may_serve(file)), None)

    def _may_serve(self, file: Path) -> bool:
        with suppress(ValueError, OSError, RuntimeError):
            leads_inside = any(_is_plainly_in(file.resolve(), root) for root in self._roots)
            return leads_inside and _is_plainly_in(file, self._folder) and file.is_file()
        return False


def _content_type(file: Path) -> str:
    return _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "application/octet-stream"
