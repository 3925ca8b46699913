"""Would the tests notice? Runs them on mutants of the oracle and the judge.

The tests are collected once. A mutant is a forked process in which the changed source replaces the
module's contents, so no file is touched. It meets the tests that call the changed function in
that process, the quickest first, until one fails. Arguments name modules, to try only those.
"""

import sys
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import jsonschema  # noqa: F401 - the oracle loads it late, which every mutant would pay for.
import pytest

import pegcheck_oracle
from mutation import allow, classic, in_child, listed, mutants, settle

HERE = Path(__file__).parent
TESTS = ["oracle/test_*.py", "judging/test_judge.py"]
SLOWEST = 1.0  # Slower tests are left out, which can only add survivors.


def modules() -> list[ModuleType]:
    files = sorted(Path(pegcheck_oracle.__file__).parent.glob("_[a-z]*.py"))
    names = [f"pegcheck_oracle.{path.stem}" for path in files]
    return [pegcheck_oracle, *map(import_module, [*names, "pegcheck._judging.judge"])]


def passes(item: pytest.Item) -> bool:
    """Calls the test directly, which is quicker: none of these needs a fixture."""
    try:
        item.obj(**item.callspec.params if hasattr(item, "callspec") else {})
    except (Exception, pytest.fail.Exception):
        return False
    return True


def cost(item: pytest.Item) -> float:
    allow(SLOWEST)
    started = time.process_time()
    return time.process_time() - started if passes(item) else -1


def calls(item: pytest.Item) -> set[tuple[str, str]]:
    seen = set()
    sys.settrace(lambda frame, *_: seen.add(frame.f_code))
    passes(item)
    sys.settrace(None)
    return {(code.co_filename, code.co_name) for code in seen}


def install(module: ModuleType, source: str) -> None:
    """Run the source in the module, and renew every name that was imported from it."""
    old = dict(vars(module))
    exec(compile(source, module.__file__, "exec"), vars(module))
    renewed = {n: v for n, v in vars(module).items() if n in old and v is not old[n]}
    for other in list(sys.modules.values()):
        names = getattr(other, "__dict__", {})
        if str(names.get("__name__")).startswith(("pegcheck", "tests.", "support")):
            names.update({n: v for n, v in renewed.items() if names.get(n, names) is old[n]})


def killer(module: ModuleType, source: str, items: Sequence[pytest.Item]) -> str | None:
    allow(SLOWEST)
    install(module, source)
    for item in items:
        allow(5 * SLOWEST)
        if not passes(item):
            return item.nodeid
    return None


class Campaign:
    """A pytest plugin that takes over once the tests are collected."""

    status = 2

    def __init__(self, chosen: Sequence[str]) -> None:
        self.modules = [m for m in modules() if not chosen or Path(m.__file__).stem in chosen]

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            return True
        costs = {item: in_child(partial(cost, item)) for item in session.items}
        if failing := [item.nodeid for item in costs if costs[item] == -1]:
            print(f"These fail without a mutant: {failing}")
            return True
        quick = sorted((item for item in costs if costs[item] != "died"), key=costs.get)
        print(f"{len(quick)} of {len(costs)} tests take under {SLOWEST} s", flush=True)
        reach = {item: in_child(partial(calls, item)) for item in quick}
        survivors = {name for module in self.modules for name in self.survivors(module, reach)}
        stems = tuple(Path(m.__file__).stem + end for m in self.modules for end in ".:")
        harmless = {n for n in listed(HERE / "oracle_mutants.txt") if n.startswith(stems)}
        self.status = settle(survivors, harmless)
        return True

    def survivors(self, module: ModuleType, reach: dict[pytest.Item, Any]) -> list[str]:
        path, kills, found = Path(module.__file__), Counter[str](), []
        users = [item for item in reach if any(file == str(path) for file, _ in reach[item])]
        # A test might fail just because the module is renewed, and would then kill every mutant.
        if end := in_child(partial(killer, module, path.read_text(encoding="utf-8"), users)):
            raise RuntimeError(f"{end} fails on an unchanged {path.name}")
        for name, function, source in mutants(path, [classic]):
            items = [item for item in users if not function or (str(path), function) in reach[item]]
            items.sort(key=lambda item: kills[item.nodeid] < 3)  # Proven killers first.
            end = in_child(partial(killer, module, source, items))
            kills[end] += 1
            found += [name] * (end is None)
        ends = f"{len(found)} survived, {kills['died']} did not load or ran too long"
        print(f"{module.__name__}: {kills.total()} mutants, {ends}", flush=True)
        return found


def main() -> int:
    campaign = Campaign(sys.argv[1:])
    files = [str(p) for name in TESTS for p in sorted(HERE.parent.glob(f"tests/{name}"))]
    flags = ["-qq", "-s", "--tb=no", "--no-summary", "-Wignore", "-p", "no:cacheprovider"]
    pytest.main([*flags, *files], plugins=[campaign])
    return campaign.status


if __name__ == "__main__":
    sys.exit(main())
