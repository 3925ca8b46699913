"""The page, in headless Chromium."""

import shlex
import subprocess

import pytest
from msgspec.structs import replace

from pegcheck._core.run import Bias, Cell, Fairness, Finding, ShownReply, ShownTurn
from support.reports import (
    MARKUP,
    absent,
    buggy,
    hostile,
    lax,
    longest,
    right,
    solver,
    stuck_solver,
)
from support.sample_runs import (
    NARROW,
    classroom,
    colours,
    letters,
    played,
    recorded,
    run_with,
    shown_finding,
    words,
)

pytestmark = pytest.mark.slow

ROW = "[...e.querySelectorAll('.label, .hole, .text')].map(cell => cell.innerText.trim())"
BOX = "(({left, right, top, width}) => ({left, right, top, width}))(e.getBoundingClientRect())"
INDEX = "[...e.parentNode.children].indexOf(e)"
FITS = "e.scrollWidth <= e.clientWidth"
CELLS = "[...e.cells].map(cell => cell.innerText.trim().replace(/\\s+/g, ' '))"


def test_it_shows_the_verdict_and_the_finding(show):
    each = show(buggy())
    assert each(".badge") == ["FAIL"]
    assert "length 1..3" in each(".facts dd")
    assert each("summary b") == ["guess-membership"]
    assert each(".row", ROW)[1:] == [
        ["secret", "0", "1"],
        ["guess", "0", "0"],
        ["expected", "2", "0", "1 black, 0 white"],
        ["actual", "2", "1", "1 black, 1 white"],
    ]
    assert each(".hole.wrong", f"[e.closest('.row').dataset.row, {INDEX}]") == [["actual", 1]]
    assert "anywhere in the secret" in each(".cause")[0]
    assert each(".told dt")[:2] == ["Why", "The fix"]
    assert each(".reproduce") == [buggy().findings[0].reproduce]


def test_it_fetches_nothing_and_can_run_nothing(tab, show, logged):
    each = show(buggy(), solver(), absent())
    assert each("script, link, img, iframe, [src], [style], a:not([href^='#'])") == []
    assert tab.evaluate("performance.getEntriesByType('resource')") == []
    planted = "const s = document.createElement('script'); s.text = 'window.ran = 1';"
    assert not tab.evaluate(f"() => {{ {planted} document.body.append(s); return window.ran }}")
    assert "Content Security Policy" in logged[0]


def test_what_a_target_wrote_is_text(show):
    each = show(*hostile())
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
def test_all_text_stands_out_in_light_and_in_dark(show, scheme):
    each = show(buggy(), right(), absent(), lax(), *classroom(8), recorded(3), scheme=scheme)
    (page,) = each("body", "getComputedStyle(e).backgroundColor")
    assert (_luminance(page) < 0.5) == (scheme == "dark")
    pairs = {tuple(pair) for pair in each("body *", INK_AND_GROUND) if pair}
    assert len(pairs) > 10
    for pair in pairs:
        darker, lighter = sorted(map(_luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


@pytest.mark.parametrize("width", [360, 700, 1100])
def test_all_128_positions_line_up_inside_the_window(show, width):
    each = show(longest(), width=width)
    box = "(({left, right, width}) => [left, right, width])(e.getBoundingClientRect())"
    rows = [each(f"[data-row={row}] .hole > span", box) for row in ("secret", "expected", "actual")]
    assert [len(row) for row in rows] == [128] * 3
    for secret, expected, actual in zip(*rows, strict=True):
        assert secret == pytest.approx(expected, abs=1)
        assert secret == pytest.approx(actual, abs=1)
        assert 0 < actual[0] < actual[1] < width
        assert actual[2] >= 20
    position = f"e.closest('.piece').querySelector('.code').children[{INDEX}].innerText"
    assert each(".hole.wrong", position) == ["100"]


def test_nothing_widens_the_page_on_a_phone(show):
    each = show(buggy(), lax(), solver(), played(), recorded(3), *hostile(), width=360)
    each("details", "e.open = true")
    assert each("html", "e.scrollWidth <= e.clientWidth") == [True]


def test_the_map_shows_where_it_fails(show):
    each = show(longest())
    assert each(".map tr", CELLS)[1:] == [["length", "1"], ["1", "✓"], ["65\N{EN DASH}128", "100"]]
    each = show(right())
    assert each(".map tr", CELLS)[1:] == [["length", "6"], ["4", "✓"]]


def test_the_map_never_ticks_the_cell_of_a_finding(show):
    shrunk = {"secretCode": [0, 1], "guessedCode": [0, 0], "symbolCount": 2}
    finding = Finding("wrong-answer", 5, (), shrunk, {}, {})
    cells = (Cell(2, 2, 9, 0), Cell(2, 6, 9, 0), Cell(4, 6, 10, 5))
    each = show(run_with(finding, cells=cells))
    assert each(".map tr", CELLS)[2:] == [["2", "✗", "✓"], ["4", "", "50"]]


def test_a_narrow_pass_says_what_it_left_out_and_what_each_suite_is(show):
    each = show(right())
    (unchecked,) = each(".unchecked")
    assert unchecked.startswith(
        "Not checked: lengths other than 4; numbers of symbols other than 6"
    )
    assert "sample" in unchecked
    assert [bool(meaning) for meaning in each(".suites small")] == [True, True]


def _of_length(length):
    """With marks, with counts alone, and with colours' names. Each text ends in a count."""
    secret, guess = ["A"] * length, ["A"] * (length - 1) + ["B"]
    counts = {"blackExactPegs": length - 1, "whiteMisplacedPegs": 0}
    expected = counts | {"perPositionFeedback": [2] * (length - 1) + [0]}
    actual = expected | {"whiteMisplacedPegs": 1, "perPositionFeedback": [2] * (length - 1) + [1]}
    document = {"secretCode": [0] * length, "guessedCode": [0] * (length - 1) + [1]}
    yield Finding("wrong-answer", 1, (), document, expected, actual)
    reply = ShownReply(f"{length - 1}A1B", (length - 1, 1))
    yield shown_finding(None, ShownTurn(tuple(guess), reply), ShownTurn(tuple(secret), reply))
    yield shown_finding(None, ShownTurn(("magenta",) * length, reply))


@pytest.mark.parametrize("width", [390, 1280])
def test_boards_of_1_to_12_pegs_show_every_peg_and_count(show, width):
    each = show(run_with(*(f for n in range(1, 13) for f in _of_length(n))), width=width)
    assert each("html", FITS) == [True]
    assert set(each(".board, .pieces, .text", FITS)) == {True}
    parts = f"[{BOX}, [...e.querySelectorAll('.hole, .text')].map(e => {BOX})]"
    boards = each(".board", parts)
    assert len(boards) == 36
    for board, cells in boards:
        assert all(
            board["left"] <= cell["left"] < cell["right"] <= board["right"] for cell in cells
        )
    counts = each(".row:not([data-row=differs]) .text")
    assert [text.endswith(("white", "white)")) for text in counts] == [True] * 12 * 5
    tops = "new Set([...e.children].map(hole => hole.offsetTop)).size"
    assert set(each(".board:not(.words) .code", tops)) == {1}


def test_of_a_long_code_the_cause_and_the_fix_come_before_the_pegs(show):
    finding = replace(longest().findings[0], faults=("guess-membership",), advice=None)
    each = show(replace(longest(), findings=(finding,)), width=390)
    cause, fix, board = (each(part, BOX)[0]["top"] for part in (".cause", ".fix", ".board"))
    assert cause < fix < board


def test_black_pegs_are_darker_than_their_ground_in_dark_mode(show):
    each = show(run_with(letters(), words()), scheme="dark")

    def lightness(selector):
        return _luminance(each(selector, "getComputedStyle(e).backgroundColor")[0])

    ground = lightness(".board")
    for black, white in ((".board .black", ".board .white"), (".exact", ".misplaced")):
        assert (ground + 0.05) / (lightness(black) + 0.05) >= 7
        assert lightness(white) > ground


def test_pegs_have_the_colours_of_their_names(show):
    each = show(run_with(letters(), colours()))
    hues = dict(each(".peg", "[e.innerText.trim(), e.classList[1]]"))
    assert [hues[name] for name in ("R", "red", "B", "white")] == [
        *("hue-red", "hue-red", "hue-blue", "hue-white")
    ]


def test_the_keyboard_reaches_the_command_and_folds_a_finding(tab, show):
    each = show(run_with(letters()))
    for key in ("Tab", "Tab"):
        tab.keyboard.press(key)
    assert each(":focus") == [letters().reproduce]
    assert each(":focus-visible", "getComputedStyle(e).outlineStyle") == ["solid"]
    for key in ("Shift+Tab", "Enter"):
        tab.keyboard.press(key)
    assert each(".finding", "e.open") == [False]


def test_the_keyboard_goes_to_a_target_and_back(tab, show):
    each = show(*classroom(8))
    for selector in (":target h2 code", "tr:target th"):
        tab.keyboard.press("Tab")
        tab.keyboard.press("Enter")
        tab.wait_for_selector(selector)
        assert each(selector) == ["student-0"]


@pytest.mark.parametrize("count", [30, 300])
def test_many_targets_get_a_row_each_inside_the_window(show, resize, count):
    each = show(*classroom(count))
    names = [f"student-{number}" for number in range(count)]
    for width in (1280, 390):
        resize(width)
        assert each("html", f"[{FITS}, innerWidth]") == [[True, width]]
        assert each(".targets tbody th") == names
        cells = each(".targets td", BOX)
        assert all(0 <= cell["left"] < cell["right"] <= width for cell in cells)
    linked = "document.querySelector(e.hash).querySelector('h2 code, th').textContent"
    assert each(".targets a", linked) == each(".back a:first-child", linked) == names
    assert each("a", "!!document.querySelector(e.hash)").count(False) == 0


def test_the_summary_says_who_passed_and_who_shares_a_fault(show):
    each = show(*classroom(8))
    group = "[e.firstChild.innerText, [...e.querySelectorAll('a')].map(a => +a.innerText.at(-1))]"
    assert each(".groups > div", group) == [
        ["1 passed", [0]],
        ["1 right, but refuses repeated symbols", [5]],
        ["5 failed", [1, 2, 4, 6, 7]],
        ["1 could not be checked", [3]],
        ["2 guess-membership", [1, 4]],
        ["1 all-pairs", [6]],
        ["2 each wrong in its own way", [2, 7]],
    ]
    assert each("#run-2 .back a", "e.hash") == ["#row-2", "#fault-1"]
    (page,) = each("body")
    assert page.count("length 4, 6 symbols") == page.count("lengths other than 4") == 1


def test_a_game_that_passes_by_refusing_repeats_is_listed_apart(show):
    each = show(run_with(), run_with(refuses_repeats=True))
    assert each("h1") == ["2 of 2 targets passed"]
    assert each(".groups dt") == ["1 passed", "1 passed, refusing repeated symbols"]


def test_a_profile_that_most_share_is_stated_once_and_the_exception_says_so(show):
    each = show(run_with(), run_with(), run_with(profile=replace(NARROW, length=(5, 5))))
    assert "length 4, 6 symbols" in each(".overview .profile")[0]
    assert [row.partition(",")[0] for row in each(".targets td:last-child")] == [
        *("conforms", "conforms", "conforms for length 5")
    ]


def test_targets_with_different_profiles_each_state_their_own(show):
    each = show(buggy(), right(), absent())
    assert each(".targets tbody .tag") == ["FAIL", "PASS", "ERROR"]
    assert "length 4, 6 symbols, counts only" in each("#row-2")[0]
    assert "length 1..3" in each("#run-1 .facts dd")
    assert "lengths other than 4" in each("#run-2 .unchecked")[0]


def test_a_students_page_says_what_is_wrong_where_why_and_how_to_fix_it(show):
    each = show(classroom(2)[1], handout=True, width=390)
    assert each("h2, h3, dt") == [
        *("What is wrong guess-membership", "The smallest example", "Why", "The fix"),
        *("To see its answer", "What was checked"),
    ]
    assert each(".row", ROW)[:2] == [["secret", *"RGBY"], ["guess", *"RRRO"]]
    assert each("html", FITS) == [True]


def test_a_histogram_is_to_scale_and_beside_the_published_figures(show):
    each = show(solver(), width=390)
    published = [1, 4, 25, 108, 305, 602, 196, 49, 6]
    widths = each(".histogram rect", "e.getBoundingClientRect().width")
    assert widths == pytest.approx([max(widths) * games / 602 for games in published], abs=1)
    assert each(".histogram tr", CELLS) == [
        [f"won in {guesses}", "", str(games)] for guesses, games in enumerate(published, 1)
    ]
    assert all(cell["right"] <= 390 for cell in each(".histogram td, .match h3", BOX))
    assert "7471, worst 9" in each(".match dd")
    assert each(".meanings dt") == ["total", "floor", "published"]


def test_unfair_boards_are_marked_and_their_bias_is_drawn_to_scale(show):
    bias = Bias("Counts", ("symbol 0", "symbol 1", "symbol 2"), (110, 95, 95), 100)
    boards = (
        Fairness(4, 3, True, "uniform-symbols", bias),
        Fairness(5, 3, True),
        Fairness(4, 8, False),
    )
    finding = Finding("wrong-answer", 1, (), {}, None, None, cause="uniform-symbols")
    cells = (Cell(4, 3, 100, 1), Cell(5, 3, 100, 0))
    each = show(run_with(finding, failed=1, contract="secret", fairness=boards, cells=cells))
    assert each(".conclusion")[0].endswith("unfair on 1 of 3 boards")
    assert each(".boards li") == [
        "4x3 ✗ unfair",
        "5x3 ? not certain",
        "4x8 no repeats ✓ no bias found",
    ]
    assert each(".map") == []
    over, under, _ = each(".bias rect", BOX)
    assert over["left"] == pytest.approx(under["right"], abs=1)
    assert over["width"] == pytest.approx(2 * under["width"], abs=1)


def test_lost_games_are_drawn_and_have_no_mean(show):
    each = show(stuck_solver())
    assert each(".histogram tr", CELLS) == [["won in 1", "", "1"], ["lost", "", "1,295"]]
    assert "mean-" in each(".match .facts div", "e.textContent")


@pytest.mark.parametrize("width", [320, 360])
def test_no_code_wraps_on_a_small_phone(show, width):
    boards = (finding for length in range(4, 13) for finding in _of_length(length))
    each = show(run_with(colours(), words(), *boards), width=width)
    assert each("html", FITS) == [True]
    assert set(each(".code", "new Set([...e.children].map(hole => hole.offsetTop)).size")) == {1}
    assert all(hole["right"] <= width for hole in each(".board:not(.words) .hole", BOX))


@pytest.mark.parametrize("width", [320, 1280])
def test_a_command_that_is_selected_runs(tab, show, width):
    text = 'a  b <i>&amp; "c" \\n \t\x1b \U0001f9d1\u200d\U0001f4bb\n' + "long-" * 40
    command = shlex.join(["printf", "%s", text])
    show(run_with(letters(reproduce="", recheck=command)), width=width)
    tab.click(".recheck")
    selected = tab.evaluate("getSelection().toString()")
    assert subprocess.check_output(selected, shell=True, encoding="utf-8") == text


@pytest.mark.parametrize("width", [320, 1280])
def test_nothing_covers_what_a_link_jumps_to(tab, show, width):
    each = show(*classroom(60), width=width)
    on_top = """{
        const {left, top} = e.getBoundingClientRect();
        return e.contains(document.elementFromPoint(left + 8, top + 3));
    }"""
    for link, target in [
        ("#row-30 a", "#run-30"),
        ("#run-30 .back a", "#row-30"),
        ("#run-2 .back a + a", "#fault-1"),
    ]:
        tab.click(link)
        assert each(f"{target}:target", on_top) == [True], target
