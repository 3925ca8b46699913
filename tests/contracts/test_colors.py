"""The `colors` contract catches and names wrong ways to compare and count colors."""

import pytest

from support.plain_variants import MEMBERSHIP, SCORER, check, check_fault, fault_names, only_finding

QUICK = {"length": "1..3", "symbols": "1..4"}
SCORING = "pegs(secret, guess)\n    return {"


def compared_by(key):
    return SCORING, f"pegs(*([{key} for c in code] for code in (secret, guess)))\n    return {{"


@pytest.mark.slow
@pytest.mark.parametrize("fault", fault_names("colors"))
def test_every_catalogued_fault_is_caught_named_and_shrunk(fault):
    finding = only_finding(check_fault("colors", fault, suite="golden"))
    assert finding.faults == (fault,)
    # Two misplaced copies of one color take four pegs.
    assert len(finding.input["secret"]) <= (4 if fault == "one-misplaced-per-symbol" else 3)
    assert len(finding.input["possibleColors"]) <= 2
    assert fault == "normalised" or "".join(finding.input["possibleColors"]).isascii()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "fault", "colors"),
    [
        (compared_by("c.lower()"), "case-folded", {"a", "A"}),
        (compared_by("c.strip()"), "trimmed", {"a", "a "}),
        (compared_by("c[:1]"), "first-letter", {"a", "ab"}),
        (
            compared_by("__import__('unicodedata').normalize('NFD', c)"),
            "normalised",
            {"\u00e9", "e\u0301"},
        ),
        ((SCORER, MEMBERSHIP), "guess-membership", {"a", "b"}),
    ],
)
def test_faults_as_people_write_them_are_named_by_generated_cases(edit, fault, colors):
    finding = only_finding(check("colors", edit, suite="boundary", **QUICK))
    assert finding.faults == (fault,)
    assert set(finding.input["possibleColors"]) == colors


@pytest.mark.slow
@pytest.mark.parametrize(
    "edit",
    [
        compared_by("c.encode('ascii', 'replace')"),
        compared_by("c.split('\\0')[0]"),
        compared_by("c[:64]"),
        compared_by("c.replace('  ', ' ')"),
        compared_by("''.join(sorted(c))"),
        compared_by("c or object()"),
        compared_by("c.lower().strip()"),
        ("unmatched.remove(symbol)", "unmatched.remove(symbol) if symbol != 'used' else None"),
    ],
)
def test_faults_outside_the_catalogue_are_caught_and_given_no_name(edit):
    assert only_finding(check("colors", edit, suite="boundary", **QUICK)).faults == ()


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_a_color_is_measured_in_code_points(encoding):
    unit = len("a".encode(encoding))
    edit = ("len(str(color)) <= 128", f"len(color.encode({encoding!r})) <= {128 * unit}")
    assert only_finding(check("colors", edit, suite="boundary", **QUICK)).kind == "rejected-valid"
