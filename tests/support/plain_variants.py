"""Targets made from plain_contracts.py, right or with a line edited as a person might write it."""

import json
import sys
from pathlib import Path

import pegcheck
from pegcheck._commands.serve import answerer
from pegcheck._contracts import contract_named
from support import with_quick_json

PLAIN = Path(__file__).with_name("plain_contracts.py")
SOURCE = PLAIN.read_text(encoding="utf-8")
CONTRACTS = ("colors", "candidates", "game", "solver", "secret")
# The scorer's body, for tests that put another in its place.
SCORER = SOURCE[SOURCE.index("    black, unmatched =") : SOURCE.index("\n\n@lru_cache")]
MEMBERSHIP = """\
    black = sum(s == g for s, g in zip(secret, guess))
    return black, sum(g != s and g in secret for s, g in zip(secret, guess))
"""


def edited(*edits):
    """The source, with each (old, new) applied to the one place that holds `old`."""
    source = SOURCE
    for old, new in edits:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def function(contract, source):
    namespace = {"__name__": "variant"}
    exec(source, namespace)
    return namespace[contract]


def command(contract, *edits):
    """A stdio target, written to the test's folder."""
    Path("target.py").write_text(with_quick_json(edited(*edits)), encoding="utf-8")
    return [sys.executable, "-S", "target.py", contract]


def check(contract, *edits, **options):
    """The run of a variant in this process, on valid inputs."""
    target = function(contract, edited(*edits))
    return pegcheck.check(target, contract=contract, **{"validation": False, **options})


def fault_names(contract):
    return [fault.name for fault in contract_named(contract).faults]


def check_fault(contract, fault, **options):
    """The run of what `serve --fault` plays, without the cost of its processes."""
    respond = answerer(contract, fault)
    return pegcheck.check(
        lambda document: respond(json.dumps(document).encode()),
        contract=contract,
        **{"validation": False, **options},
    )


def only_finding(run):
    assert run.verdict == "fail", run.error
    (finding,) = run.findings
    return finding
