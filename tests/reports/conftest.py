"""One headless Chromium for all the tests of pages."""

import os
import shutil
from pathlib import Path

import pytest

from pegcheck._reports import render
from support import need

FLAGS = [
    "--headless=new",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--disable-gpu",
    *(["--no-sandbox"] if os.name == "posix" and os.geteuid() == 0 else []),
]


@pytest.fixture(scope="session")
def browser():
    from selenium import webdriver

    need("chromium", "chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.fixture
def resize(browser):
    def to(width):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    return to


@pytest.fixture
def show(browser, resize):
    """Opens a page, and returns a function that maps an expression in `e` over a selector."""

    def each(selector, expression="e.innerText.trim()"):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})"
        return browser.execute_script(script, selector)

    def open_page(*runs, width=1280, scheme="light", handout=False):
        Path("page.html").write_bytes(render("html", runs, handout).encode())
        resize(width)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        browser.get(Path("page.html").absolute().as_uri())
        assert browser.get_log("browser") == []  # Whatever the policy blocks is logged.
        return each

    return open_page
