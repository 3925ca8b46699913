"""A finding is told in its target's own notation, in every report."""

import html
import re
from itertools import product

import pytest
from msgspec.structs import replace

from pegcheck._core.run import MAX_WRONG_RECORDS, Advice, ShownReply, ShownTurn, WrongRecord
from pegcheck._reports import render, terminal
from pegcheck._reports.reasons import reason
from support.reports import HOSTILE, MARKUP, reports
from support.sample_runs import colours, letters, played, recorded, run_with, shown_finding, words


def _texts(run):
    """Every report, without its markup and line breaks."""
    texts = reports([run])
    texts["html"] = re.sub("<[^>]*>", " ", texts["html"].partition("<body>")[2])
    return [" ".join(html.unescape(text).replace("\\", "").split()) for text in texts.values()]


@pytest.mark.parametrize(
    ("run", "parts"),
    [
        (run_with(letters()), ["R G B Y", "R R R O", "expected 1A0B", "actual 1A2B", "only R"]),
        (run_with(words()), ["c r a n e", "--Y-G", "YYY-G", "1st peg of the guess, e, is absent"]),
        (played(), ["guess 2 1 1 2 2 ++--", "guess 5 3 3 3 3 +", "only 1s and 2s", "> 3333"]),
        (played(), ["20 games (19 won), at least 18 different hidden secrets and 187 replies"]),
        (recorded(3), ["log.csv:2, id g2", "log.csv:4", "g4"]),
        (run_with(colours()), ["the other way round", "too many whites", "only once"]),
        (run_with(colours()), ["Not certain: it resembles guess-membership, which explains 99%"]),
    ],
)
def test_every_report_shows_it(run, parts):
    for text, part in product(_texts(run), parts):
        assert part in text


def test_one_cause_and_fix_stand_for_faults_that_cannot_be_told_apart():
    advice = Advice(cause="A peg is matched twice.", fix="Match each peg once.")
    finding = letters(faults=("guess-membership", "all-pairs"), advice=advice)
    text = terminal.render([run_with(finding)])
    assert "guess-membership or all-pairs" in text
    assert re.findall(r"^  (?:cause|fix) +(.*)", text, re.MULTILINE) == [advice.cause, advice.fix]


def test_an_example_is_called_the_smallest_only_if_it_is():
    for smallest in (True, False):
        run = run_with(letters(smallest=smallest))
        for text in (*_texts(run), render("markdown", [run], handout=True)):
            assert ("smallest example" in text) == smallest


def test_an_empty_reply_is_shown_as_nothing_and_an_unspelt_one_in_words():
    turn = ShownTurn(tuple("BA"), ShownReply("", (0, 0)), ShownReply("", (0, 2)))
    text = terminal.render([run_with(shown_finding("AB", turn))])
    assert "  expected  0 black, 2 white\n  actual    (nothing)  (0 black, 0 white)\n" in text


def test_wide_symbols_line_up():
    turn = ShownTurn(("a", "🔵"), ShownReply("0"))
    text = terminal.render([run_with(shown_finding(("🔴", "b"), turn))])
    assert "  secret    🔴  b\n  guess      a 🔵\n" in text


def test_a_terminal_that_lacks_a_symbol_gets_it_spelt_out():
    run = run_with(shown_finding(("🔴",), ShownTurn(("é",))))
    assert r"\U0001f534" in terminal.render([run], encoding="ascii")


def test_the_terminal_cuts_the_wrong_records_and_the_page_lists_all_that_the_run_has():
    text = terminal.render([recorded(30)])
    assert ("log.csv:26 " in text, "log.csv:27" in text) == (True, False)
    assert "and 5 more" in text
    assert "more" not in terminal.render([recorded(25)])
    whole = recorded(MAX_WRONG_RECORDS + 7)
    page = render("html", [replace(whole, wrong_records=whole.wrong_records[:MAX_WRONG_RECORDS])])
    assert page.count('"place">log.csv:') == MAX_WRONG_RECORDS
    assert "and 7 more" in page


def test_a_run_that_ended_in_an_error_still_shows_what_it_found():
    for text in _texts(replace(recorded(2), verdict="error", error="the last line is cut off")):
        assert all(part in text for part in ("YYY-G", "log.csv:3", "cut off"))


def test_what_a_game_or_a_file_wrote_stays_text():
    reply = ShownReply(HOSTILE, (0, 0))
    turn = ShownTurn((HOSTILE,), reply, reply, screen=HOSTILE, place=HOSTILE, id=HOSTILE)
    finding = shown_finding((HOSTILE,), turn, reason=HOSTILE)
    run = run_with(finding, wrong_records=(WrongRecord(*[HOSTILE] * 7),), unchecked=(HOSTILE,))
    for text in (*reports([run]).values(), render("markdown", [run], handout=True)):
        assert text.replace("\n", "").isprintable()
    for page in (render("html", [run]), render("html", [run], handout=True)):
        assert "<script" not in page
        assert MARKUP in html.unescape(page)


def _reply(marks):
    return ShownReply("", marks=tuple(map(int, marks)))


@pytest.mark.parametrize(
    ("secret", "guess", "right", "given", "why"),
    [
        ("AB", "AA", "20", "21", "2nd peg of the guess, A, is absent: the secret's only A is"),
        ("AAB", "AAA", "220", "221", "the secret's 2 copies of A are already matched"),
        ("AB", "AC", "20", "21", "the secret has no C. It was marked misplaced."),
        ("AB", "BA", "11", "01", "an unmatched B in another place. It was marked absent."),
        ("A" * 11, "A" * 11, "2" * 11, "2" * 10 + "0", "The peg at position 10 of the guess"),
        ("AA", "AB", "20", "10", "has A in the same place"),
    ],
)
def test_the_reason_names_the_first_wrong_mark(secret, guess, right, given, why):
    assert why in reason(secret, guess, _reply(right), _reply(given))


def test_the_reason_works_out_the_counts():
    why = reason("ABCD", "ACBE", ShownReply("", (1, 2)), ShownReply("", (1, 1)))
    assert why == (
        "1 peg (A) is in the right place: 1 black. Of the rest, 2 pegs (C, B) are elsewhere in the"
        " secret and still unmatched: 2 white."
    )


def test_no_reason_is_given_that_contradicts_the_expected_reply():
    """A file may spell one symbol in two ways."""
    assert not reason("ab", "AB", ShownReply("", (2, 0)), ShownReply("", (1, 0)))
