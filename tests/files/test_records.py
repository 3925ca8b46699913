"""`generate` writes case files; `run --cases` and `verify` read them as people save them."""

import json
from pathlib import Path

import jsonschema
import pytest

import pegcheck_schemas
from pegcheck import UsageError, check
from pegcheck._contracts.shared.scorers import SCORERS
from pegcheck._files.records import read_records
from support import run_of
from support.in_process import cli
from support.records import generated, verified
from support.targets import EXAMPLE, answer, membership_if, scorer, wrong_if

RIGHT = {"blackExactPegs": 1, "whiteMisplacedPegs": 2, "perPositionFeedback": [2, 1, 1, 0]}
RECORDS = [
    {"input": EXAMPLE, "output": RIGHT, "note": "déjà vu"},
    {"input": EXAMPLE | {"symbolCount": 0}, "error": {"message": "no symbols"}},
    {"input": EXAMPLE | {"symbolCount": 4}, "output": RIGHT | {"blackExactPegs": 2}},
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def cases(**options):
    return [json.loads(line) for line in generated("cases.jsonl", **options).splitlines()]


@pytest.mark.slow
def test_generated_cases_fit_the_schema_and_a_right_scorer():
    written = cases(strict_json=True, length="1..3")
    schema = jsonschema.Draft202012Validator(pegcheck_schemas.load("case"))
    assert len({case["id"] for case in written}) == len(written) > 1000
    for case in written:
        schema.validate(case)
        reply = answer((case.get("inputText") or json.dumps(case["input"])).encode())
        assert "error" in reply if "error" in case else reply == case["output"]


def test_generate_writes_an_array_to_a_json_file():
    assert cli("generate", "--suite", "golden", "-o", "cases.json").returncode == 0
    assert json.loads(Path("cases.json").read_text()) == cases(suite=["golden"])


def test_a_generate_that_fails_leaves_the_old_file():
    Path("cases.jsonl").write_text("old")
    with pytest.raises(UsageError, match="no case was selected"):
        cases(only=["nothing"], suite=["golden"])
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


@pytest.mark.slow
@pytest.mark.parametrize(("counts_only", "invisible"), [(False, 0), (True, 3)])
@pytest.mark.usefixtures("unshrunk")
def test_a_minimal_set_exposes_every_visible_fault(counts_only, invisible):
    few = cases(minimal=True, length="4", symbols="6", counts_only=counts_only)
    assert len(few) <= 5
    assert len({fault for case in few for fault in case["exposes"]}) == len(SCORERS) - invisible
    assert check(scorer(), cases="cases.jsonl", counts_only=counts_only).verdict == "pass"
    assert check(membership_if(True), cases="cases.jsonl", counts_only=True).verdict == "fail"


SAVED = {
    "lines": LINES.encode(),
    "no last line end": LINES.strip().encode(),
    "byte-order mark, CRLF, blank lines": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "from PowerShell": LINES.encode("utf-16"),
    "array": json.dumps(RECORDS).encode(),
    "pretty array": json.dumps(RECORDS, indent="\t").encode(),
    "pretty objects": "\n".join(json.dumps(record, indent=2) for record in RECORDS).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_files_are_read_as_people_save_them(form):
    totals = verified(SAVED[form], "file").totals
    assert (totals.passed, totals.failed) == (2, 1)
    run = check(scorer(), cases="file")
    assert (run.verdict, list(run.suites), run.totals.passed) == ("pass", ["cases"], 3)


@pytest.mark.parametrize("between", ["\n", ",\n"])
def test_records_on_several_lines_keep_their_places_in_a_long_file(between):
    text = json.dumps(RECORDS[0], indent=1)
    content = between.join([text] * 1200)
    Path("file").write_text(content if between == "\n" else f"[{content}]")
    places = [record.place for record in read_records("file")]
    assert places == [f"file:{1 + index * (text.count(chr(10)) + 1)}" for index in range(1200)]


def test_only_the_input_is_required():
    Path("one.json").write_text(json.dumps({"input": EXAMPLE}, indent=2))
    assert check(wrong_if("True"), cases="one.json").totals.failed == 1


def test_verify_names_the_fault_and_the_place():
    records = cases(suite=["patterns"], length="1..3")
    for record in records:
        secret, guess = record["input"]["secretCode"], record["input"]["guessedCode"]
        marks = [2 if g == s else int(g in secret) for s, g in zip(secret, guess, strict=True)]
        record["output"].update(whiteMisplacedPegs=marks.count(1), perPositionFeedback=marks)
    (finding,) = verified("\n".join(map(json.dumps, records)), "log.jsonl").findings
    assert finding.faults == ("guess-membership",)
    assert finding.input == {"secretCode": [0, 1], "guessedCode": [0, 0], "symbolCount": 2}
    line = int(finding.case_ids[0].removeprefix("log.jsonl:"))
    assert records[line - 1]["input"] == finding.input


def test_verify_reads_standard_input_and_several_files():
    Path("a.jsonl").write_text(json.dumps(RECORDS[0]))
    Path("b.csv").write_text("secret,guess,reply\n1123,1211,1A2B\n")
    run = run_of("a.jsonl", "-", "b.csv", command="verify", input=json.dumps(RECORDS[1]))
    assert (run["verdict"], run["totals"]["passed"]) == ("pass", 3)


def test_a_record_with_an_error_is_a_rejection_whatever_its_output():
    (finding,) = verified(json.dumps(RECORDS[0] | {"error": "boom"}), "a.jsonl").findings
    assert finding.kind == "rejected-valid"
    assert "a.jsonl:1" in check(scorer(), cases="a.jsonl").notes[0]


def test_verify_passes_nothing_that_it_left_out():
    assert verified(json.dumps(RECORDS[0]), length="5").verdict == "error"


GOOD = json.dumps(RECORDS[0]).encode() + b"\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GOOD + b"\n" + GOOD[:30] + b"\n" + GOOD, "bad.jsonl:3: the record cannot be read"),
        (GOOD + b"done\n", "bad.jsonl:2: expected a JSON object"),
        (GOOD + b'{"output": {}}', 'bad.jsonl:2: the record has no "input"'),
        (b"[" + GOOD, "bad.jsonl:2: the array needs"),
        (GOOD + b'{"input": 1, "contract": "colours"}', "did you mean 'colors'?"),
        (GOOD + '{"input": "é"}'.encode("latin-1"), "bad.jsonl:2: the text is not UTF-8"),
        (b"\n\n", "bad.jsonl holds no"),
    ],
)
def test_a_broken_file_gets_its_name_line_and_cause(content, message):
    run = verified(content, "bad.jsonl")
    assert run.exit_status == 2
    assert message in run.error
    with pytest.raises(UsageError) as problem:
        check(scorer(), cases="bad.jsonl")
    assert message in str(problem.value)
