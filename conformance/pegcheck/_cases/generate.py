"""Cases for other people's tests."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain

from pegcheck._cases.suites import cases_of, exposed
from pegcheck._config.config import Config
from pegcheck._contracts.base import Contract
from pegcheck._core.case import Case, Document
from pegcheck._core.errors import UsageError
from pegcheck._core.profile import Profile

_POOL_EFFORT = 30_000  # How much of the suites a minimal set is first chosen from.


def cases(config: Config, minimal: bool = False) -> Iterator[Case]:
    contract, profile, selection = config.contract, config.profile, config.selection
    if asked := [s for s in selection.named_suites if s in contract.live_suites]:
        raise UsageError(f"the {asked[0]} suite needs a live target, so it cannot be written out")
    suites = [suite for suite in selection.suites if suite not in contract.live_suites]
    if selection.fuzz:
        suites.append("fuzz")
    found = (case for suite in suites for case in cases_of(contract, profile, selection, suite))
    found = (case for case in found if contract.repeatable or not case.valid)
    return minimal_set(contract, profile, list(found)) if minimal else found


def written_cases(config: Config, minimal: bool) -> Iterator[Case]:
    """What `generate` writes: the same cases that `run` would send."""
    contract, profile, proof = config.contract, config.profile, config.proof
    found = cases(config, minimal) if not proof or proof.keeps_suites else iter(())
    if proof and not minimal:
        from pegcheck._cases.exhaustive import pieces, plan

        shares = plan(profile, proof)
        tiles = (grid.inputs(tile) for grid, span in shares for tile in pieces(span, 4096))
        found = chain(found, (Case(contract.name, proof.suite, d) for tile in tiles for d in tile))
    return found


def record_of(case: Case, contract: Contract, profile: Profile) -> Document:
    """The case as a case file holds it."""
    members: Document = {"id": case.id, "contract": case.contract, "tags": list(case.tags)}
    if case.description:
        members["description"] = case.description
    if case.description or case.exposes:
        members["exposes"] = list(case.exposes)
    members |= {"input": case.input} if case.input_text is None else {"inputText": case.input_text}
    if case.output is None:
        return members | {"error": case.error}
    return members | {"output": contract.trim(case.output, profile)}


def minimal_set(contract: Contract, profile: Profile, found: list[Case]) -> Iterator[Case]:
    """A greedy cover of the faults that any of the cases exposes."""
    if not contract.repeatable:
        raise UsageError(f"--minimal has no meaning for {contract.name}: no one draw shows a fault")
    valid = sorted(
        (case for case in found if case.valid),
        key=lambda case: (contract.effort(case.input), contract.size(case.input)),
    )
    efforts = accumulate(contract.effort(case.input) * len(case.line) // 60 for case in valid)
    pool = [case for case, effort in zip(valid, efforts, strict=True) if effort <= _POOL_EFFORT]
    shows = [(case, set(exposed(contract, profile, case))) for case in pool]
    unseen = {fault.name for fault in contract.faults}.difference(*(seen for _, seen in shows))
    for case in [case for case in found if not case.valid] + valid[len(pool) :]:
        if unseen and not unseen.isdisjoint(exposed(contract, profile, case, unseen)):
            shows.append((case, set(exposed(contract, profile, case))))
            unseen -= shows[-1][1]
    left = set().union(*(seen for _, seen in shows))
    while left:
        case, seen = max(shows, key=lambda entry: len(entry[1] & left))
        left -= seen
        yield replace(case, exposes=tuple(f.name for f in contract.faults if f.name in seen))
