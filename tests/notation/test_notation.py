"""Codes and replies are read and written in the user's own notation."""

import pytest

from pegcheck import UsageError
from pegcheck._notation.alphabet import Alphabet, parse_alphabet
from pegcheck._notation.reading import Reading
from pegcheck._notation.request import Arguments, parse_request
from pegcheck._notation.result import parse_result
from pegcheck_oracle import Feedback

SCORED = Feedback(1, 2, [1, 2, 0, 1])


@pytest.mark.parametrize(
    ("names", "form", "spelled"),
    [
        ("1..6", "list", [2, 1, 3]),
        ("RGB", "string", "GRB"),
        ("red,green,blue", "spaces", "green red blue"),
        ("10..12", "commas", "11,10,12"),
        ("RGB", "lines", "G\nR\nB"),
        ("1..6", "number", 213),
    ],
)
def test_a_code(names, form, spelled):
    alphabet = Alphabet(parse_alphabet(names), form)
    assert (alphabet.spell([1, 0, 2]), alphabet.read(spelled)) == (spelled, [1, 0, 2])


@pytest.mark.parametrize(
    ("text", "like", "written"),
    [
        ("counts:0,1", None, [1, 2]),
        ("counts:1,0", None, [2, 1]),
        ("counts:0,1", "0A4B", "1A2B"),
        ("counts:1,2", [True, 0, 0], [True, 1, 2]),
        ("counts:b,w", None, {"b": 1, "w": 2}),
        ("counts:hits,all-hits", None, {"hits": 1, "all": 3}),
        ("counts:#A,#B", None, "1A2B"),
        ("counts:# bull,# cow", "3 cows", "1 bull, 2 cow"),
        (
            "counts:Well #,Misplaced #",
            "Well placed: 0\nMisplaced: 0",
            "Well placed: 1\nMisplaced: 2",
        ),
        ("pegs:+,-", None, "+--"),
        ("pegs:X,o", "X...", "Xoo."),
        ("pegs:X,o", "X o", "X o o"),
        ("pegs:red,white", None, ["red", "white", "white"]),
        ("marks:G|g,Y,-", None, "YG-Y"),
        ("marks:2,1,0", None, [1, 2, 0, 1]),
        ("marks:2,1,0", "0000", "1201"),
        ("marks:hit,near,miss", "hit, hit", "near, hit, miss, near"),
    ],
)
def test_a_reply(text, like, written):
    result = parse_result(text)
    assert (result.text, result.write(SCORED, like)) == (text, written)
    assert Reading(None, result).read(written)[:2] == (1, 2)


@pytest.mark.parametrize(
    ("response", "result", "reply"),
    [
        (None, "counts:0,1", "\x1b[31m1\x1b[0m black, \x1b[37m2\x1b[0m white"),
        (None, "counts:# black,# white", "0 black, 1 white\n1 is black and 2 are white"),
        ("digits(@, `10`, `2`)", "counts:0,1", 12),
        ("digits(@, `3`, `4`)", "marks:2,1,0", 1 * 27 + 2 * 9 + 0 * 3 + 1),
        (r"find(@, 'Hint: (.*)')", "pegs:X,o", "Too low. Hint: Xoo"),
        (r"find_all(@, '<(\w+)>')", "marks:g,y,r", "g<y> a<g> y<r> e<y>"),
        ("colors(@)", "pegs:on-red,white", "\x1b[41m \x1b[0m\x1b[1;37m●●\x1b[m ."),
        ("colors(@)", "pegs:white,red", [f"\x1b[0;{ink};49m|\x1b[0m" for ink in (37, 31, 31)]),
        ("colors(@, '●')", "pegs:color-9,plain", "\x1b[38;5;9mred ●\x1b[39m ● ●"),
    ],
)
def test_one_black_and_two_white(response, result, reply):
    assert Reading(response, parse_result(result)).read(reply)[:2] == (1, 2)


def test_a_strict_reading_refuses_other_text():
    pegs, counts = (Reading(None, parse_result(text)) for text in ("pegs:+,-", "counts:#A,#B"))
    assert [pegs.read(text, strict=True) for text in ("n/a", "+..")] == [None, (1, 0, [])]
    assert [counts.read(text, strict=True) for text in ("n/a", "")] == [None, (0, 0, [])]


def test_a_wrong_regular_expression_is_the_user_s_to_mend():
    with pytest.raises(UsageError, match="wrong regular expression"):
        Reading("find(@, '(')", parse_result("pegs:X,o")).read("X")


def test_the_order_of_a_request_does_not_depend_on_its_spacing():
    assert parse_request('[ guessedCode,"secretCode" ]') == Arguments(guess_first=True)
    assert parse_request("[guessedCode, secretCode, `4`]").guess_first
    assert not parse_request("[symbolCount, secretCode, guessedCode][1:]").guess_first
