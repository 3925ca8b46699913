"""What users have stored, or may compare against, stays as it was."""

import hashlib
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import pegcheck
from pegcheck._cases.generate import record_of, written_cases
from pegcheck._config.config import parse_options
from pegcheck._core import jsontext
from pegcheck._core.case import SUITES_VERSION
from pegcheck_schemas import CONTRACTS
from support.in_process import cli, run_of
from support.targets import wrong_if

STORED = Path(__file__).parent / "data" / "stored"
PINS = json.loads((STORED / "digests.json").read_text())


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def golden(contract):
    cases = pegcheck.cases(contract=contract, suite="golden") if contract != "secret" else []
    return {
        case.id: digest(json.dumps([case.line.decode(), case.output or case.error["code"]]))
        for case in cases
    }


@pytest.mark.slow
@pytest.mark.parametrize("contract", CONTRACTS)
def test_a_version_of_the_suites_always_gives_the_same_bytes(contract):
    config = parse_options({"contract": contract, "strict_json": True})
    lines = {}  # The versions share most of their cases.

    def line_of(case):
        if (key := (case.id, case.line, case.tags, case.description)) not in lines:
            lines[key] = jsontext.encode(record_of(case, config.contract, config.profile)) + b"\n"
        return lines[key]

    for version in range(1, SUITES_VERSION + 1):
        stored = replace(config, selection=replace(config.selection, version=version))
        text = b"".join(map(line_of, written_cases(stored, False)))
        assert digest(text.decode()) == PINS["generated"][str(version)][contract], version


@pytest.mark.slow
def test_generate_writes_the_newest_version():
    written = cli("generate", "--contract", "secret", "--strict-json").stdout
    assert digest(written) == PINS["generated"][str(SUITES_VERSION)]["secret"]


@pytest.mark.parametrize("contract", PINS["golden"])
def test_no_published_golden_case_has_changed(contract):
    assert golden(contract) == PINS["golden"][contract]


@pytest.fixture
def format_1():
    shutil.copytree(STORED / "format-1", ".", dirs_exist_ok=True)


@pytest.mark.slow
def test_a_run_file_of_format_1_opens_whole(format_1):
    stored = json.loads(Path("run.json").read_text())["runs"]
    opened = json.loads(cli("report", "run.json", "--json", "-").stdout)["runs"]
    for before, after in zip(stored, opened, strict=True):
        assert with_members_of(before, after) == before


def with_members_of(before, after):
    """`after`, without the members that were added since `before` was written."""
    if isinstance(before, dict):
        return {name: with_members_of(before[name], after[name]) for name in before}
    if isinstance(before, list):
        return [with_members_of(*items) for items in zip(before, after, strict=True)]
    return after


@pytest.mark.slow
def test_a_case_file_of_format_1_opens_whole(format_1):
    count = len(Path("cases.jsonl").read_text().splitlines())
    assert run_of("cases.jsonl", command="verify")["totals"]["passed"] == count


@pytest.mark.slow
def test_a_configuration_and_baseline_of_format_1_open_whole(format_1):
    failures = json.loads(Path("baseline.json").read_text())["targets"]["old"]["failures"]
    run = run_of("--target", "old", "--", *wrong_if("secret == [1, 1, 2, 3]"))
    assert (run["verdict"], run["totals"]["known"]) == ("pass", len(failures))
    assert failures
