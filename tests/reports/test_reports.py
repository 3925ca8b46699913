"""What all the reports have in common."""

import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pegcheck_schemas
from pegcheck._reports import FORMATS, render, terminal
from support import PYTHON_EXAMPLE, cli
from support.reports import BUGGY, buggy, finding, least_run, read_runs, reports, right, run_file

TARGETS = [(PYTHON_EXAMPLE, 0, "PASS"), (BUGGY, 1, "FAIL"), (["./absent"], 2, "ERROR")]


@pytest.mark.slow
@pytest.mark.parametrize(("target", "status", "badge"), TARGETS)
def test_all_give_one_verdict_and_come_out_again_the_same(target, status, badge):
    first = cli("run", "--suite", "golden", *(f"--{n}=a.{n}" for n in FORMATS), "--", *target)
    again = cli("report", "a.json", *(f"--{n}=b.{n}" for n in FORMATS))
    assert first.returncode == again.returncode == status
    assert first.stdout == again.stdout
    assert (first.stdout or first.stderr).splitlines()[-1].startswith(badge)
    assert Path("a.markdown").read_text("utf-8").startswith(f"## {badge}")
    assert f"<title>{badge}" in Path("a.html").read_text("utf-8")
    junit = ElementTree.parse("a.junit").getroot()
    assert (junit.get("failures") != "0", junit.get("errors") != "0") == (status == 1, status == 2)
    for name in FORMATS:
        assert Path(f"a.{name}").read_bytes() == Path(f"b.{name}").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
def test_a_report_on_stdout_stands_alone_and_keeps_the_status(name):
    Path("run.json").write_text(render("json", [buggy()]))
    done = cli("report", "run.json", f"--{name}", "-")
    assert (done.returncode, done.stdout) == (1, render(name, [buggy()]))


def test_every_report_states_the_profile():
    for text in reports([right()]).values():
        assert "length 4, 6 symbols, counts only" in text
    for text in reports(run_file(least_run())).values():
        assert "the whole contract" in text


def _totals(passed=7, failed=0, known=0, not_run=0):
    counts = {"passed": passed, "failed": failed, "known": known, "notRun": not_run}
    return {"totals": counts | {"cases": sum(counts.values())}}


NO_VALIDATION = {"profile": least_run()["profile"] | {"validation": False}}
CLAIMS = [
    ("pass", {}, "conforms: 7 passed"),
    ("pass", NO_VALIDATION, "conforms with no validation: 7 passed"),
    ("pass", {"selection": ["--suite golden"]}, "no failures, on --suite golden only"),
    ("pass", {"selection": ["--only a", "--skip b"]}, "no failures, on --only a --skip b: 7"),
    ("pass", {"shard": [1, 1], "exhaustive": True}, "conforms, exhaustively"),
    ("pass", _totals(known=2), "no new failures, but 2 known ones"),
    ("fail", _totals(not_run=3), "could not be checked in full: 7 passed, 3 not run"),
    ("fail", {"fixed": ["golden/win"], **_totals()}, "the baseline is out of date"),
    ("error", {"interrupted": True}, "stopped before the end: 7 passed"),
]


@pytest.mark.parametrize(("verdict", "members", "claim"), CLAIMS)
def test_no_report_claims_more_than_was_checked(verdict, members, claim):
    for text in reports(run_file(least_run(verdict, **members))).values():
        assert claim in text
        assert ("conforms" in text) == claim.startswith("conforms")


def test_the_fixed_members_are_enough():
    found = finding({}, {}, {}, count=1900, faults=["guess-membership"])
    for text in reports(run_file(least_run("fail", findings=[found]))).values():
        assert "guess-membership" in text
        assert "1,900 cases" in text


SCHEMA = pegcheck_schemas.load("run")
STRINGS = ["", " ", "golden", "invalid", "passed", "known", "set-based", "\0\ud800\n|`", "x" * 500]
NUMBERS = [0, 1, 2, 7, 100, 129, 2**63, 10**300]
KEYS = ["secretCode", "guessedCode", "secret", "guess", "guesses", "history", "error", "message"]
KEYS += ["blackExactPegs", "whiteMisplacedPegs", "perPositionFeedback", "", "\x1b"]


def _anything(dice, depth=0):
    scalars = [None, True, 0.5, -1, *NUMBERS, *STRINGS]
    match dice.randrange(6 if depth < 3 else 2):
        case 0:
            return dice.choice(scalars)
        case 1:
            symbols = dice.choice([[0, 1, 2], [0, 1, 2], NUMBERS, STRINGS])
            return dice.choices(symbols, k=dice.choice([0, 1, 4, 11, 40]))
        case 2:
            return [_anything(dice, depth + 1) for _ in range(dice.randrange(3))]
    return {key: _anything(dice, depth + 1) for key in dice.sample(KEYS, dice.randrange(5))}


def _fitting(dice, node):
    """An odd value that fits this part of the schema."""
    node = dice.choice(node.get("anyOf", [node]))
    if "$ref" in node:
        node = SCHEMA["$defs"][node["$ref"].rpartition("/")[2]]
    if "enum" in node or "const" in node:
        return dice.choice(node.get("enum", [node.get("const")]))
    kind = node.get("type")
    match dice.choice(kind) if isinstance(kind, list) else kind:
        case "object" if "properties" in node:
            required = node.get("required", ())
            names = [n for n in node["properties"] if n in required or dice.random() < 0.6]
            return {name: _fitting(dice, node["properties"][name]) for name in names}
        case "object":
            keys = dice.sample(STRINGS, dice.randrange(3))
            return {key: _fitting(dice, node["additionalProperties"]) for key in keys}
        case "array":
            count = dice.randint(node.get("minItems", 0), node.get("maxItems", 3))
            return [_fitting(dice, node["items"]) for _ in range(count)]
        case "integer" | "number":
            low, high = node.get("minimum", -1), node.get("maximum", NUMBERS[-1])
            return min(max(dice.choice(NUMBERS), low), high)
        case "string":
            return dice.choice(STRINGS)
        case "boolean" | "null" as chosen:
            return dice.random() < 0.5 if chosen == "boolean" else None
    return _anything(dice)


@pytest.mark.slow
def test_no_run_file_that_fits_the_schema_breaks_a_report():
    for seed in range(60):
        document = _fitting(random.Random(seed), SCHEMA)
        for run in document["runs"]:  # Shards that make no whole are refused, not reported.
            run["shard"] = None
        runs = run_file(*document["runs"])
        texts = reports(runs)
        texts["csv"] = render("csv", runs).removeprefix("\ufeff")
        texts["brief"] = terminal.render(runs, brief=True)
        texts |= {f"{n} handout": render(n, runs[:1], handout=True) for n in ("html", "markdown")}
        for text in texts.values():
            assert text.replace("\n", "").isprintable(), seed
        assert len(ElementTree.fromstring(texts["junit"])) == len(runs), seed
        Path("again.json").write_text(render("json", runs))
        assert read_runs(["again.json"]) == runs, seed
