"""Logs that were cut, and games that were given up. The replies were worked out by hand."""

import json

import pytest

from support.records import options_in, verified

# The secret is 1234. The log begins within a game, and each reply is that of the row above.
LAGGING = ["1111,1,1", "5566,1,0", "2143,0,0", "1243,0,4"]
# A game with the secret 5566 is given up, and one with 1234 is won.
GIVEN_UP = ["5511,2,0", "1166,2,0", "1243,2,2", "1234,4,0"]


def log(rows, **columns):
    lines = (",".join(["7", *(c[n] for c in columns.values()), row]) for n, row in enumerate(rows))
    return "\n".join([",".join(["game", *columns, "guess,black,white"]), *lines, ""])


def history(rows):
    cells = (row.split(",") for row in rows)
    return json.dumps(
        {"history": [{"guess": g, "black": int(b), "white": int(w)} for g, b, w in cells]}
    )


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (log(LAGGING), "row above"),
        (log(LAGGING, turn="3456"), "row above"),
        (log(LAGGING[:2], secret=["1234"] * 2), "row above"),
        (
            log(["5555,0,2", "5566,0,0", "5656,0,0"], secret=["1122", "", ""]),
            "row above",
        ),
        (log(GIVEN_UP), "several games"),
        (history(GIVEN_UP), "several games"),
        (log(GIVEN_UP, turn="3412"), "several games"),
        (log(GIVEN_UP, secret=["", "", "", "1234"]), "another game's"),
    ],
)
def test_a_log_that_a_right_program_may_have_written_fails_only_as_stated(text, doubt):
    run = verified(text)
    assert (run.verdict, doubt in run.error) == ("error", True)
    advice = next(line for line in run.error.splitlines() if "--columns" in line)
    assert verified(text, **options_in(advice)).verdict == "fail"


@pytest.mark.parametrize(
    "text",
    [
        log(GIVEN_UP, turn="1234"),
        log(GIVEN_UP, turn="1234", secret=["", "", "", "1234"]),
        log(GIVEN_UP, secret=["1234"] * 4),
        log(["5511,3,1", *GIVEN_UP[1:]]),  # No secret gives this reply.
        log(["5511,3,1", *GIVEN_UP[1:]], secret=["", "", "", "1234"]),
        log(["5511,0,1", "1243,2,1", "1234,4,0"]),  # A new game would be won by its first guess.
    ],
)
def test_one_that_shows_its_games_or_fits_none_still_fails(text):
    assert verified(text).verdict == "fail"
