"""Opens reports in the browser."""

from pathlib import Path

import pytest

from pegcheck._reports import render


@pytest.fixture
def logged(tab):
    """What the page wrote to its console. Whatever its policy blocks is among that."""
    messages = []
    tab.on("console", lambda message: messages.append(message.text))
    return messages


@pytest.fixture
def resize(tab):
    return lambda width: tab.set_viewport_size({"width": width, "height": 800})


@pytest.fixture
def show(tab, resize, logged):
    """Opens a page, and returns a function that maps an expression in `e` over a selector."""

    def each(selector, expression="e.innerText.trim()"):
        return tab.eval_on_selector_all(selector, f"all => all.map(e => {expression})")

    def open_page(*runs, width=1280, scheme="light", handout=False):
        Path("page.html").write_bytes(render("html", runs, handout).encode())
        resize(width)
        tab.emulate_media(color_scheme=scheme)
        tab.goto(Path("page.html").absolute().as_uri())
        assert logged == []
        return each

    return open_page
