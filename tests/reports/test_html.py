"""The page, in headless Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver

from pegcheck._reports import render
from support import need
from support.reports import MARKUP, absent, buggy, hostile, lax, longest, right, solver

FLAGS = [
    "--headless=new",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--disable-gpu",
    *["--no-sandbox"] * (os.name == "posix" and os.geteuid() == 0),
]


@pytest.fixture(scope="module")
def browser():
    need("chromium", "chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def _show(browser, *runs, width=1100, scheme="light"):
    """Opens the page, and returns a function that maps an expression in `e` over a selector."""
    Path("page.html").write_bytes(render("html", runs).encode())
    size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
    browser.get(Path("page.html").absolute().as_uri())
    assert browser.get_log("browser") == []  # Whatever the policy blocks is logged.

    def each(selector, expression="e.innerText.trim()"):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})"
        return browser.execute_script(script, selector)

    return each


CELLS = "[...e.cells].map(cell => cell.innerText.trim().replace(/\\s+/g, ' '))"


def test_it_shows_the_verdict_and_the_finding(browser):
    each = _show(browser, buggy())
    assert each(".badge") == ["FAIL"]
    assert "length 1..3" in each(".facts dd")
    assert each("summary b") == ["guess-membership"]
    assert each(".board tr", CELLS)[1:] == [
        ["secret", "0", "1", ""],
        ["guess", "0", "0", ""],
        ["expected", "2", "0", "1 black, 0 white"],
        ["actual", "2", "1", "1 black, 1 white"],
    ]
    assert each("td.wrong", "[e.parentNode.dataset.row, e.cellIndex]") == [["actual", 2]]
    assert each(".told dt")[:2] == ["cause", "fix"]
    assert each(".command") == [buggy().findings[0].reproduce]


def test_it_fetches_nothing_and_can_run_nothing(browser):
    each = _show(browser, buggy(), solver(), absent())
    assert each("script, link, img, iframe, [src], [style], a:not([href^='#'])") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    planted = "const s = document.createElement('script'); s.text = 'window.ran = 1';"
    assert not browser.execute_script(f"{planted} document.body.append(s); return window.ran")
    assert "Content Security Policy" in browser.get_log("browser")[0]["message"]


def test_what_a_target_wrote_is_text(browser):
    each = _show(browser, *hostile())
    assert each("script, img") == []
    for place in (".verdict code", ".problem", ".stderr", ".command", "[data-row=actual] .text"):
        assert MARKUP in each(place)[0], place


def _luminance(colour):
    """As WCAG defines it."""
    shares = (int(part) / 255 for part in colour[4:-1].split(","))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


INK_AND_GROUND = """{
    let ground = e;
    while (getComputedStyle(ground).backgroundColor.startsWith('rgba')) ground = ground.parentNode;
    const own = [...e.childNodes].some(node => node.nodeType == 3 && node.data.trim());
    return own && [getComputedStyle(e).color, getComputedStyle(ground).backgroundColor];
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_stands_out_in_light_and_in_dark(browser, scheme):
    each = _show(browser, buggy(), right(), absent(), lax(), scheme=scheme)
    (page,) = each("body", "getComputedStyle(e).backgroundColor")
    assert (_luminance(page) < 0.5) == (scheme == "dark")
    pairs = {tuple(pair) for pair in each("body *", INK_AND_GROUND) if pair}
    assert len(pairs) > 10
    for pair in pairs:
        darker, lighter = sorted(map(_luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


@pytest.mark.parametrize("width", [360, 700, 1100])
def test_all_128_positions_line_up_inside_the_window(browser, width):
    each = _show(browser, longest(), width=width)
    box = "(({left, right, width}) => [left, right, width])(e.getBoundingClientRect())"
    rows = [each(f"[data-row={row}] td > span", box) for row in ("secret", "expected", "actual")]
    assert [len(row) for row in rows] == [128] * 3
    for secret, expected, actual in zip(*rows, strict=True):
        assert secret == pytest.approx(expected, abs=1)
        assert secret == pytest.approx(actual, abs=1)
        assert 0 < actual[0] < actual[1] < width
        assert actual[2] >= 20
    assert each("td.wrong", "e.closest('table').rows[0].cells[e.cellIndex].innerText") == ["100"]


def test_nothing_widens_the_page_on_a_phone(browser):
    each = _show(browser, buggy(), lax(), solver(), *hostile(), width=360)
    assert each("html", "e.scrollWidth <= e.clientWidth") == [True]


def test_the_map_shows_where_it_fails(browser):
    each = _show(browser, longest())
    assert each(".map tr", CELLS)[1:] == [["length", "1"], ["1", "✓"], ["65\N{EN DASH}128", "100"]]
    each = _show(browser, right())
    assert each(".map tr", CELLS)[1:] == [["length", "6"], ["4", "✓"]]


def test_the_matrix_compares_targets_by_suite_and_by_fault(browser):
    each = _show(browser, buggy(), right(), absent())
    rows = {label: cells for label, *cells in each(".matrix tr", CELLS)}
    assert [cell.split()[0] for cell in rows["verdict"]] == ["FAIL", "PASS", "ERROR"]
    assert rows["verdict"][1].endswith("only")
    assert rows["profile"][1] == "length 4, 6 symbols, counts only"
    assert [cell.split()[0] for cell in rows["golden"]] == ["FAIL", "OK", "not"]
    assert rows["guess-membership wrong-answer"][0] == str(buggy().totals.failed)
    assert each(".matrix a", "document.querySelector(e.hash).className") == ["run"] * 3


def test_a_histogram_is_to_scale_and_beside_the_published_figures(browser):
    each = _show(browser, solver())
    published = [1, 4, 25, 108, 305, 602, 196, 49, 6]
    heights = each(".histogram rect", "e.getBoundingClientRect().height")
    assert heights == pytest.approx([max(heights) * games / 602 for games in published], abs=1)
    assert each(".histogram text:not(.guesses)", "+e.textContent") == published
    assert "7471, worst 9" in each(".figures tr:has(.histogram) td")
