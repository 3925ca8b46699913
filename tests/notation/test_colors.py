"""Terminal colours, in a text and on a screen, and the marks that they stand for."""

import pytest

from pegcheck._notation.colors import colors, mark_of_color, mark_of_rgb
from pegcheck._notation.screen_text import ScreenText
from pegcheck._targets.console.screen import Screen


def drawn(*outputs):
    screen = Screen(lambda _: None)
    for output in outputs:
        screen.feed(output.encode())
    return ScreenText(tuple(screen.page()))


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("1;32", "green"),
        ("93", "bright-yellow"),
        ("30;42", "on-green"),
        ("42m\x1b[30", "on-green"),
        ("32;7", "on-green"),
        ("42;31;49", "red"),
        ("38;5;196", "color-196"),
        ("38:5:196", "color-196"),
        ("48;2;1;2;3;1", "on-color-1-2-3"),
        ("38:2::1:2:3;4:3", "color-1-2-3"),
        ("31;58;5;42", "red"),
        ("31;;33", "yellow"),
    ],
)
def test_a_code_means_the_same_in_a_text_and_on_a_screen(code, name):
    text = f"\x1b[{code}mx\x1b[0my"
    assert colors(text) == [name, "plain"]
    for page in (ScreenText.of_text(text), drawn(text)):
        assert [style.name for style in page.lines[0].colours] == [name, "plain"]
        assert colors(page.coloured(0, 2)) == [name, "plain"]


def test_a_code_may_come_in_two_parts():
    assert drawn("\x1b[3", "2mx").lines[0].colours[0].name == "green"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("1\ufe0f\u20e32\ufe0f\u20e3 ok", "12 ok"),
        ("a\u200bb\u200d 2", "ab 2"),
        ("सही जगह में: 2", "सही जगह में: 2"),
        ("ถูกตำแหน่ง 1 ผิด 2", "ถูกตำแหน่ง 1 ผิด 2"),
        ("e\u0301 3", "é 3"),
    ],
)
def test_a_character_of_no_width_does_not_hide_the_rest_of_its_line(written, shown):
    assert drawn(written).text == shown


@pytest.mark.parametrize(
    ("mark", "shades"),
    [
        (2, "6aaa64 538d4e 008000 d4edda"),
        (1, "c9b458 b59f3b ffa500 ffff00"),
        (0, "787c7e 3a3a3c d3d6da 000000 ffffff 1e293b"),
        (None, "ff0000 85c0f9 800080"),
    ],
)
def test_hue_tells_the_mark(mark, shades):
    assert {mark_of_rgb(*bytes.fromhex(shade)) for shade in shades.split()} == {mark}


@pytest.mark.parametrize(
    ("mark", "names"),
    [
        (2, "green on-bright-green color-2 color-10 on-color-28 color-83-141-78"),
        (1, "yellow color-11 color-220 color-208"),
        (0, "plain white bright-black color-8 on-color-240"),
        (None, "red on-blue cyan color-196 exact color-1-2"),
    ],
)
def test_a_terminal_s_colours_go_by_the_same_rule(mark, names):
    assert set(map(mark_of_color, names.split())) == {mark}
