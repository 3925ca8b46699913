"""`generate` in a user's convention."""

import csv
import json
from itertools import product
from pathlib import Path

import pytest

from pegcheck import UsageError
from pegcheck._commands.verify import verify
from pegcheck._contracts.shared.scorers import SCORERS
from pegcheck._core.progress import Progress
from pegcheck._files.records import read_records
from pegcheck_oracle import feedback
from support.records import generated

EXAMPLE = {"suite": ["golden"], "only": ["golden/example"], "length": "4"}  # 1123 and 1211, from 0.


@pytest.mark.parametrize(
    ("options", "row"),
    [
        ({"symbols": "6"}, "1123,1211,1,2,2110"),
        ({"alphabet": "1..6", "counts_only": True}, "2234,2322,1,2,"),
        ({"alphabet": "RGBYOP", "result": "pegs:+,-"}, "GGBY,GBGG,1,2,+--"),
        (
            {"alphabet": "a..f", "code_as": "commas", "result": "marks:G,Y,-"},
            '"b,b,c,d","b,c,b,b",1,2,GYY-',
        ),
    ],
)
def test_csv_needs_no_decoding(options, row):
    assert generated("a.csv", **EXAMPLE, **options) == f"secret,guess,black,white,marks\n{row}\n"


def test_json_needs_no_decoding_and_still_runs_as_cases():
    options = {"alphabet": "RGBYOP", "code_as": "string", "result": "counts:#A,#B"}
    (record,) = json.loads(generated("a.json", **EXAMPLE, **options))
    assert record["input"] == {"secretCode": "GGBY", "guessedCode": "GBGG", "symbolCount": 6}
    assert record["output"] == "1A2B"
    assert next(read_records("a.json")).members["input"]["guessedCode"] == [1, 2, 1, 1]


CONVENTIONS = [
    {},
    {"alphabet": "1..6"},
    {"alphabet": "0..9", "code_as": "string", "result": "counts:1,0"},
    {"alphabet": "1..12", "code_as": "commas", "result": "counts:#A,#B"},
    {"alphabet": "aAbBcC", "result": "pegs:+,-"},
    {"alphabet": "red,green,blue,pink", "code_as": "spaces", "result": "marks:hit,near,miss"},
    {"alphabet": "dark red,light blue,tan", "result": "marks:0,1,2"},
    {"alphabet": "🔴🔵🟢🟡", "result": "marks:🟩,🟨,⬛"},
    {"alphabet": "RGBYOP", "code_as": "list", "result": "counts:exact,near"},
    {"alphabet": "A..Z", "result": "marks:x,X,."},
    {"symbols": "6", "counts_only": True},
]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
@pytest.mark.parametrize("options", CONVENTIONS, ids=str)
def test_verify_reads_it_with_no_flags(options, name):
    text = generated(name, suite=["golden", "patterns"], length="1..3", **options)
    run = verify([name], {}, Progress())
    assert (run.verdict, run.error) == ("pass", None)
    assert run.totals.passed == len(text.splitlines()) - name.endswith(".csv")
    assert not [text for text in run.unchecked if text.startswith("the column")]


def test_other_contracts_take_an_alphabet():
    text = generated("a.jsonl", contract="candidates", suite=["golden"], alphabet="RGBYOP")
    assert set(json.loads(text.splitlines()[0])["output"]["firstCandidates"][0]) <= set("RGBYOP")
    assert verify(["a.jsonl"], {}, Progress()).verdict == "pass"


WORDS = "level lilac llama allay abbey kebab geese eerie those crane react robot motor aroma mamma"


def pattern(secret, guess):
    return tuple(map((secret + guess).index, secret + guess))


def shows(scorer, secret, guess):
    codes = [[ord(letter) - ord("a") for letter in word] for word in (secret, guess)]
    given, right = scorer.score(*codes), feedback(*codes)
    return given[:2] != right[:2] or given.marks not in ([], right.marks)


@pytest.mark.parametrize("minimal", [False, True])
def test_words_cover_each_pattern_and_each_fault(minimal):
    Path("words").write_text("\n".join(WORDS.title().split()))
    rows = csv.DictReader(generated("a.csv", words="words", minimal=minimal).splitlines())
    pairs, all_pairs = (
        [(row["secret"], row["guess"]) for row in rows],
        list(product(WORDS.split(), repeat=2)),
    )
    assert set(pairs) <= set(all_pairs)
    for scorer in SCORERS:
        assert any(shows(scorer, *p) for p in pairs) == any(shows(scorer, *p) for p in all_pairs)
    if minimal:
        assert len(pairs) < 8
    else:
        assert {pattern(*pair) for pair in pairs} == {pattern(*pair) for pair in all_pairs}
    assert verify(["a.csv"], {}, Progress()).totals.passed == len(pairs)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"contract": "game"}, "--format csv has no meaning"),
        ({"suite": ["invalid"]}, "only valid inputs"),
        (
            {"words": "words", "exhaustive": True, "length": "2", "symbols": "2"},
            "--words takes the place",
        ),
        ({"words": "words", "alphabet": "a..f"}, "which --alphabet does not"),
        ({"counts_only": True, "result": "marks:G,Y,-"}, "leaves out the marks"),
    ],
)
def test_what_cannot_be_written_is_refused(options, message):
    Path("words").write_text("crane\n")
    with pytest.raises(UsageError, match=message):
        generated("a.csv", **options)
