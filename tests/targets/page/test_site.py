"""Finding a folder's page, and serving it. No browser is needed."""

from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pegcheck._config.play import play_config
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._targets.page.site import Site, find_page

GAME = "<script src='game.js'></script>"
SOURCE = "<script type=module src='/src/main.tsx'></script>"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def get(site, path, **headers):
    with closing(HTTPConnection(urlsplit(site.url).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.read().decode() if response.status == 200 else response.status


@pytest.mark.parametrize(
    ("files", "page"),
    [
        ({"index.html": GAME, "docs/index.html": GAME}, "index.html"),
        ({"wordle.html": GAME}, "wordle.html"),
        ({"src/index.html": GAME}, "src/index.html"),
        ({"package.json": "{}", "index.html": SOURCE, "dist/index.html": GAME}, "dist/index.html"),
    ],
)
def test_it_finds_the_page(files, page):
    write(files)
    assert find_page(Path(), ".") == Path(page)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"index.html": SOURCE}, "needs a build.*--build"),
        ({"package.json": "{}", "public/index.html": "<div id=root>"}, "needs a build"),
        ({"a.html": GAME, "b.html": GAME}, "name one: --page a.html"),
        ({"game.py": ""}, "holds no HTML file"),
    ],
)
def test_it_says_why_there_is_none(files, message):
    write(files)
    with pytest.raises(TargetError, match=message):
        find_page(Path(), ".")


def test_it_serves_nothing_hidden_and_nothing_outside():
    write({"game/index.html": GAME, "game/js/a b.js": "code", "private.txt": "no"})
    write({"game/.env": "no", "game/.git/config": "no"})
    Path("game/out.txt").symlink_to("../private.txt")
    Path("game/env.txt").symlink_to(".env")
    with closing(Site(Path("game/index.html"), Path("game"), Path("game"))) as site:
        assert urlsplit(site.url).hostname == "127.0.0.1"
        assert (get(site, "/"), get(site, "/js/a%20b.js?v=2")) == (GAME, "code")
        outside = ["/../private.txt", "/%2e%2e/private.txt", f"//x/{Path('private.txt').resolve()}"]
        hidden = ["/.env", "/%2eenv", "/.git/config", "/out.txt", "/env.txt", "/js/", "/a%00"]
        assert {get(site, path) for path in outside + hidden} == {404}
        assert get(site, "/", Host="rebound.test") == 404


def test_a_build_for_a_path_is_served_there():
    write({"dist/index.html": "<script src='/wordle/app.js'></script>", "dist/app.js": "code"})
    with closing(Site(Path("dist/index.html"), Path(), Path())) as site:
        assert site.url.endswith("/wordle/")
        assert get(site, "/wordle/app.js") == "code"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"page": "ftp://localhost/"}, "--page takes an address"),
        ({"page": ".", "allow": "*"}, "--allow takes an address"),
        ({"page": ".", "key": ".key"}, "--key needs {symbol}"),
        ({"page": ".", "black": ".b"}, "go together"),
        ({"page": ".", "command": ["game"]}, "name one game"),
        ({"command": ["game"], "click": "#go"}, "--click needs --page"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(UsageError, match=message):
        play_config(options)
