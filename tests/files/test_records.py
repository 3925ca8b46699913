"""`generate` writes case files; `run --cases` and `verify` read them as people save them."""

import json
from pathlib import Path

import jsonschema
import pytest

import pegcheck_schemas
from support import CLASSIC, SERVE, cli, run_of
from support.targets import EXAMPLE, answer, scorer, the_finding, wrong_if

RIGHT = {"blackExactPegs": 1, "whiteMisplacedPegs": 2, "perPositionFeedback": [2, 1, 1, 0]}
RECORDS = [
    {"input": EXAMPLE, "output": RIGHT, "note": "déjà vu"},
    {"input": EXAMPLE | {"symbolCount": 0}, "error": {"message": "no symbols"}},
    {"input": EXAMPLE | {"symbolCount": 4}, "output": RIGHT | {"blackExactPegs": 2}},
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def generated(*flags):
    return [json.loads(line) for line in cli("generate", *flags).stdout.splitlines()]


def test_generated_cases_fit_the_schema_and_a_right_scorer():
    cases = generated("--strict-json", "--length", "1..3")
    schema = jsonschema.Draft202012Validator(pegcheck_schemas.load("case"))
    assert len({case["id"] for case in cases}) == len(cases) > 1000
    for case in cases:
        schema.validate(case)
        reply = answer((case.get("inputText") or json.dumps(case["input"])).encode())
        assert "error" in reply if "error" in case else reply == case["output"]


def test_generate_writes_an_array_to_a_json_file():
    assert cli("generate", "--suite", "golden", "-o", "cases.json").returncode == 0
    assert json.loads(Path("cases.json").read_text()) == generated("--suite", "golden")


def test_a_generate_that_fails_leaves_the_old_file():
    Path("cases.jsonl").write_text("old")
    assert cli("generate", "--only", "nothing", "-o", "cases.jsonl").returncode == 2
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


@pytest.mark.parametrize(("flags", "visible"), [([], 22), (["--counts-only"], 19)])
def test_a_minimal_set_exposes_every_visible_fault(flags, visible):
    cases = generated("--minimal", *CLASSIC, *flags)
    assert len(cases) <= 5
    assert len({fault for case in cases for fault in case["exposes"]}) == visible
    Path("few.jsonl").write_text("\n".join(map(json.dumps, cases)))
    assert run_of("--cases", "few.jsonl", *flags, "--", *scorer())["verdict"] == "pass"
    faulty = [*SERVE, "--fault", "set-based"]
    assert run_of("--cases", "few.jsonl", "--counts-only", "--", *faulty)["verdict"] == "fail"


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
    Path("file").write_bytes(SAVED[form])
    totals = run_of("file", command="verify")["totals"]
    assert (totals["passed"], totals["failed"]) == (2, 1)
    run = run_of("--cases", "file", "--", *scorer())
    assert (run["verdict"], list(run["suites"]), run["totals"]["passed"]) == ("pass", ["cases"], 3)


def test_only_the_input_is_required():
    Path("one.json").write_text(json.dumps({"input": EXAMPLE}, indent=2))
    assert run_of("--cases", "one.json", "--", *wrong_if("True"))["totals"]["failed"] == 1


def test_verify_names_the_fault_and_the_place():
    records = generated("--suite", "patterns", "--length", "1..3")
    for record in records:
        secret, guess = record["input"]["secretCode"], record["input"]["guessedCode"]
        marks = [2 if g == s else int(g in secret) for s, g in zip(secret, guess, strict=True)]
        record["output"].update(whiteMisplacedPegs=marks.count(1), perPositionFeedback=marks)
    Path("log.jsonl").write_text("\n".join(map(json.dumps, records)))
    finding = the_finding(run_of("log.jsonl", command="verify"))
    assert finding["faults"] == ["guess-membership"]
    assert finding["input"] == {"secretCode": [0, 1], "guessedCode": [0, 0], "symbolCount": 2}
    line = int(finding["caseIds"][0].removeprefix("log.jsonl:"))
    assert records[line - 1]["input"] == finding["input"]


def test_verify_reads_standard_input_and_several_files():
    Path("a.jsonl").write_text(json.dumps(RECORDS[0]))
    run = run_of("a.jsonl", "-", command="verify", input=json.dumps(RECORDS[1]))
    assert (run["verdict"], run["totals"]["passed"]) == ("pass", 2)


def test_a_record_with_an_error_is_a_rejection_whatever_its_output():
    Path("a.jsonl").write_text(json.dumps(RECORDS[0] | {"error": "boom"}))
    assert the_finding(run_of("a.jsonl", command="verify"))["kind"] == "rejected-valid"
    assert "a.jsonl:1" in run_of("--cases", "a.jsonl", "--", *scorer())["notes"][0]


def test_verify_passes_nothing_that_it_left_out():
    Path("a.jsonl").write_text(json.dumps(RECORDS[0]))
    assert run_of("a.jsonl", "--length", 5, command="verify")["verdict"] == "error"


GOOD = json.dumps(RECORDS[0]).encode() + b"\n"


@pytest.mark.parametrize("command", ["verify", "run"])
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
def test_a_broken_file_gets_its_name_line_and_cause(command, content, message):
    Path("bad.jsonl").write_bytes(content)
    rest = ["bad.jsonl"] if command == "verify" else ["--cases", "bad.jsonl", "--", *scorer()]
    done = cli(command, *rest)
    assert done.returncode == 2
    assert message in done.stderr
