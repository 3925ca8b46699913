"""A baseline outlives an upgrade, excuses only the inputs it was recorded on, and loses nothing.

The baselines in data/released_gate were recorded by version 0.1.0, on the buggy example.
"""

import json
import shutil
import sys
import threading
from pathlib import Path

import pytest

import pegcheck
from pegcheck._core.case import SUITES_VERSION
from pegcheck._files import baseline
from support import EXAMPLES, ROOT
from support.targets import EXAMPLE, scorer, wrong_if

BUGGY = [sys.executable, "-S", str(EXAMPLES / "buggy" / "score.py")]
RELEASED = {
    "length": 4,
    "symbols": 8,
    "suite": ["golden", "boundary", "invalid"],
    "strict_json": True,
    "baseline": "suites.json",
}


@pytest.fixture(autouse=True)
def released(in_an_empty_folder):
    shutil.copytree(ROOT / "tests" / "data" / "released_gate", ".", dirs_exist_ok=True)


def entries(path):
    return json.loads(Path(path).read_text())["targets"]


@pytest.mark.slow
def test_an_older_baseline_gates_its_own_cases_until_it_is_updated():
    failures = entries("suites.json")["default"]["failures"]
    old = pegcheck.check(BUGGY, **RELEASED)
    assert (old.verdict, old.suites_version, old.totals.known) == ("pass", 1, len(failures))
    assert old.totals.cases == 1203  # As that version counted.
    assert any("--update-baseline" in note for note in old.notes)
    assert pegcheck.check(scorer(), **RELEASED).fixed == tuple(failures)

    pegcheck.check(BUGGY, **RELEASED, update_baseline=True)
    new = pegcheck.check(BUGGY, **RELEASED)
    assert (new.verdict, new.suites_version) == ("pass", SUITES_VERSION)
    assert entries("suites.json")["default"]["failures"].items() > failures.items()
    assert not any("--update-baseline" in note for note in new.notes)


def test_a_partial_update_keeps_the_older_version():
    before = entries("suites.json")["default"]
    pegcheck.check(BUGGY, **RELEASED | {"suite": "golden"}, update_baseline=True)
    after = entries("suites.json")["default"]
    assert (after["suitesVersion"], after["failures"]) == (1, before["failures"])


def test_an_older_baseline_of_a_user_s_cases_still_gates():
    run = pegcheck.check(BUGGY, cases="cases.jsonl", baseline="own.json")
    assert (run.verdict, run.totals.known) == ("pass", 1)
    assert pegcheck.check(scorer(), cases="cases.jsonl", baseline="own.json").fixed == ("first",)


@pytest.mark.parametrize(
    ("again", "name"), [(False, "other.jsonl"), (True, "other.jsonl"), (True, "cases.jsonl")]
)
def test_another_input_of_the_same_id_is_not_excused(again, name):
    if again:
        pegcheck.check(BUGGY, cases="cases.jsonl", baseline="own.json", update_baseline=True)
    Path(name).write_text(json.dumps({"id": "first", "input": EXAMPLE | {"symbolCount": 7}}))
    run = pegcheck.check(BUGGY, cases=name, baseline="own.json")
    assert (run.verdict, run.totals.failed) == ("fail", 1)


@pytest.mark.parametrize("edited", [False, True])
def test_a_baseline_of_the_suites_excuses_a_copied_case_only_as_it_was(edited):
    failures = entries("suites.json")["default"]["failures"]
    profile = {"length": 4, "symbols": 8, "strict_json": True}
    case = next(case for case in pegcheck.cases(suite="boundary", **profile) if case.id in failures)
    document = case.input | ({"guessedCode": [7, 7, 6, 6]} if edited else {})
    Path("copy.jsonl").write_text(json.dumps({"id": case.id, "input": document}))
    run = pegcheck.check(wrong_if("True"), cases="copy.jsonl", baseline="suites.json", **profile)
    assert run.verdict == ("fail" if edited else "pass")


@pytest.mark.slow
def test_two_files_with_one_id_can_share_a_baseline():
    other = {"id": "first", "input": EXAMPLE | {"symbolCount": 7}}
    Path("other.jsonl").write_text(json.dumps(other))
    for update in (True, False):
        for name in ("cases.jsonl", "other.jsonl"):
            run = pegcheck.check(BUGGY, cases=name, baseline="own.json", update_baseline=update)
            assert (run.verdict, run.totals.known) == ("pass", 1)


def test_updates_at_once_keep_every_entry_and_leave_no_lock(monkeypatch):
    from pegcheck._config.config import parse_options

    options = {"suite": "golden", "baseline": "known.json", "update_baseline": True}
    run, together = pegcheck.check(scorer(), suite="golden"), threading.Barrier(8, timeout=60)

    Path("temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", "temporary")

    def update(name):
        entry = baseline.Baseline(Path("known.json"), name, parse_options(options))
        together.wait()
        entry.update(run, {name: "crash"})

    threads = [threading.Thread(target=update, args=(name,)) for name in "abcdefgh"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert list(entries("known.json")) == list("abcdefgh")
    assert not list(Path("temporary").iterdir())


def test_a_baseline_too_large_to_read_is_not_written_and_the_run_is_kept(monkeypatch):
    monkeypatch.setattr(baseline, "MAX_FILE_BYTES", 100)
    before = Path("own.json").read_bytes()
    options = {"cases": "cases.jsonl", "baseline": "own.json", "update_baseline": True}
    run = pegcheck.check(wrong_if("True"), **options)
    assert (run.verdict, run.totals.failed, len(run.findings)) == ("error", 2, 1)
    assert Path("own.json").read_bytes() == before
