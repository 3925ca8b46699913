"""Every contract but `feedback` with every adapter, report and command."""

import json
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

import pegcheck
from pegcheck._cases.suites import exposed
from pegcheck._contracts import contract_named
from support import SERVE, resolve, served
from support.in_process import cli
from support.plain_variants import CONTRACTS, SOURCE, check_fault, command

every_contract = pytest.mark.parametrize("contract", CONTRACTS)
with_answers = pytest.mark.parametrize("contract", CONTRACTS[:-1])
FAULT = {
    "colors": "case-folded",
    "candidates": "blacks-only",
    "game": "bands-off-by-one",
    "solver": "last-candidate-missed",
    "secret": "fixed-seed",
}


def small(contract):
    """One suite on one board, since each batch starts a process."""
    suite = {"colors": "boundary", "game": "boundary", "secret": "draws"}.get(contract, "random")
    board = {"length": 2, "symbols": 2, "set": "allowRepetition=true"}
    return {"contract": contract, "suite": suite, **board} | {"secret": {"draws": 100}}.get(
        contract, {}
    )


def flags(options):
    return [word for name, value in options.items() for word in (f"--{name}", value)]


def passed(run):
    assert run.verdict == "pass", run.error or run.findings
    return run.totals.passed


@pytest.mark.slow
@every_contract
def test_plain_python_passes_over_stdio(contract):
    # The default run, but for the many draws and the classic board's searches, which take minutes.
    options = {"secret": {"draws": 100, "length": "1..4"}, "solver": {"length": 3, "symbols": 5}}
    run = pegcheck.check(command(contract), contract=contract, **options.get(contract, {}))
    assert passed(run) > 500


@pytest.mark.slow
@every_contract
def test_the_oracle_passes_over_http_with_fuzz_and_strict_json(contract):
    with served("--contract", contract) as url:
        run = pegcheck.check(
            url, fuzz=30, strict_json=True, **small(contract) | {"suite": "invalid"}
        )
    assert passed(run)
    assert run.suites["fuzz"].passed == 30


@pytest.mark.slow
@every_contract
def test_a_function_of_one_argument(contract):
    Path("rules.py").write_text(SOURCE, "utf-8")  # In its own package it would import pytest.
    assert passed(pegcheck.check(f"rules.py:{contract}", **small(contract))) > 10


@pytest.mark.slow
@every_contract
def test_one_shot(contract):
    only = {
        "secret": {"suite": "boundary"},
        "solver": {"suite": "games", "set": "strategy=entropy"},
    }
    options = small(contract) | only.get(contract, {"suite": "random", "only": "random/0[0-7]*"})
    assert passed(pegcheck.check(command(contract), one_shot=True, **options))


@pytest.mark.slow
@every_contract
def test_a_served_fault_fails_in_every_report(contract):
    reports = ["--json", "r.json", "--junit", "r.xml", "--html", "r.html", "--markdown", "r.md"]
    done = cli("run", *flags(small(contract)), *reports, "--", *SERVE, "--fault", FAULT[contract])
    assert done.returncode == 1
    words = "its seed is fixed" if contract == "secret" else FAULT[contract]
    assert words in " ".join(done.stdout.split())
    for report in reports[1::2]:
        assert words in Path(report).read_text(encoding="utf-8").replace("\\", "")
    assert ET.parse("r.xml").findall(".//failure")


@pytest.mark.slow
@every_contract
def test_generated_cases_verify_and_a_changed_one_does_not(contract):
    made = cli(
        "generate", "--contract", contract, "--length", 2, "--symbols", 2, "-o", "cases.jsonl"
    )
    assert made.returncode == 0
    assert made.stderr.strip() == contract_named(contract).caveat
    assert cli("verify", "cases.jsonl").returncode == 0
    record = json.loads(Path("cases.jsonl").read_bytes().splitlines()[0])
    if contract == "secret":
        record = {
            "contract": contract,
            "input": {"codeLength": 1, "symbolCount": 1, "allowRepetition": True},
        }
    wrong = {
        "colors": {"correct": 2, "misplaced": 2},
        "candidates": {"candidateCount": 9, "firstCandidates": []},
        "game": {"status": "won", "feedback": [], "score": 0},
        "solver": {"guessedCode": [2, 2]},
        "secret": {"secretCode": [1]},
    }
    record.pop("error", None)
    Path("cases.jsonl").write_text(json.dumps(record | {"output": wrong[contract]}))
    assert cli("verify", "cases.jsonl").returncode == 1


@pytest.mark.slow
@with_answers
def test_golden_cases_list_the_faults_that_they_expose_and_together_expose_all(contract):
    found, profile = resolve({"contract": contract})
    cases = pegcheck.cases(contract=contract, suite="golden")
    for case in cases:
        assert case.exposes == tuple(exposed(found, profile, case)), case.id
    assert {name for case in cases for name in case.exposes} == {f.name for f in found.faults}


@pytest.mark.slow
@with_answers
def test_a_minimal_set_exposes_every_fault(contract):
    found, profile = resolve({"contract": contract})
    cases = pegcheck.cases(contract=contract, minimal=True, suite="golden")
    assert len(cases) < len(found.faults)
    shown = {name for case in cases for name in exposed(found, profile, case)}
    assert shown == {fault.name for fault in found.faults}


@pytest.mark.slow
@with_answers
def test_a_baseline_excuses_known_failures_until_they_are_fixed(contract):
    options = small(contract) | {"baseline": "known.json"}
    del options["contract"]
    check_fault(contract, FAULT[contract], update_baseline=True, **options)
    again = check_fault(contract, FAULT[contract], **options)
    assert (again.verdict, again.totals.known > 0) == ("pass", True)
    assert check_fault(contract, None, **options).fixed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            [
                "run",
                "--contract",
                "secret",
                "--baseline",
                "b.json",
                "--update-baseline",
                "--",
                *SERVE,
            ],
            "no meaning",
        ),
        (["generate", "--contract", "secret", "--minimal"], "no meaning"),
        (["generate", "--contract", "solver", "--suite", "games"], "needs a live target"),
        (["run", "--contract", "game", "--draws", "100", "--", *SERVE], "no meaning"),
        (["run", "--contract", "colors", "--exhaustive", "--", *SERVE], "not of colors"),
    ],
)
def test_a_feature_without_meaning_is_refused_in_words(arguments, message):
    done = cli(*arguments)
    assert done.returncode == 2
    assert message in done.stderr
