"""Makes the cases of each suite."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from pegcheck._config.selection import Selection
from pegcheck._contracts.base import Contract
from pegcheck._contracts.shared.invalid import invalid_cases
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core import jsontext
from pegcheck._core.case import Case, Document, from_text
from pegcheck._core.profile import Profile


def cases_of(contract: Contract, profile: Profile, selection: Selection, suite: str) -> list[Case]:
    """The selected cases of a suite whose questions are known in advance."""
    unique: dict[bytes | str, Case] = {}
    for case in _generate(contract, profile, selection, suite):
        if case.since <= selection.version and in_profile(contract, profile, case):
            unique.setdefault(case.name or case.line, case)
    return [case for case in unique.values() if selection.matches(case)]


def shared_cases(
    contract: Contract, profile: Profile, selection: Selection, suite: str
) -> list[Case]:
    """The same, made once for all the checks of this process. So no user's code may get them."""
    whole = Selection((), seed=selection.seed, version=selection.version)
    cases = _kept_cases(contract, msgspec.json.encode(profile), whole, suite)
    return [case for case in cases if selection.matches(case)]


@lru_cache(maxsize=40)
def _kept_cases(contract: Contract, profile: bytes, whole: Selection, suite: str) -> list[Case]:
    """The profile comes as JSON, since it holds a dict and so has no hash."""
    return cases_of(contract, msgspec.json.decode(profile, type=Profile), whole, suite)


def in_profile(contract: Contract, profile: Profile, case: Case) -> bool:
    return contract.admits(profile, case.input) if case.valid else profile.validation


def liveness_inputs(contract: Contract, profile: Profile) -> list[Case]:
    """A few plain inputs inside the profile, of which any working target answers one."""
    inputs_to_break = list(contract.inputs_to_break(profile))[:2]
    inputs = [*inputs_to_break, contract.sample(Rng.seeded(0, "greeting"), profile)]
    return [Case(contract.name, "greeting", document) for document in inputs]


def _generate(
    contract: Contract, profile: Profile, selection: Selection, suite: str
) -> Iterator[Case]:
    rng = Rng.seeded(selection.seed, suite)
    inputs: Iterable[Document] = ()
    if suite == "golden":
        yield from (_as_known(contract, c, selection.version) for c in _golden(contract, profile))
    elif suite == "invalid":
        yield from invalid_cases(contract, profile) if profile.validation else ()
    elif suite == "fuzz":
        from pegcheck._cases.fuzzing import fuzz_cases

        yield from fuzz_cases(contract, profile, selection.fuzz, selection.seed)
    elif suite == "random":
        inputs = (contract.sample(rng, profile) for _ in range(contract.random_cases(profile)))
    else:
        inputs = contract.inputs(suite, profile, rng)
    yield from (Case(contract.name, suite, document) for document in inputs)
    for version, document in contract.added_inputs(suite, profile):
        yield Case(contract.name, suite, document, since=version)
    # Where a contract has no boundary suite, these go with the invalid one.
    if profile.strict_json and suite == (
        "boundary" if "boundary" in contract.suites else "invalid"
    ):
        yield from _respelled(contract, profile, suite)
        yield from _rearranged(contract, profile, suite)


def _golden(contract: Contract, profile: Profile) -> Iterator[Case]:
    """An invalid golden case is in the profile if the valid one that it was made `from` is."""
    every, admitted = [], set()
    golden = Path(__file__).parents[1] / "_contracts" / contract.name / "golden.jsonl"
    for record in map(jsontext.decode, golden.read_bytes().splitlines()):
        case = Case(
            contract.name,
            "golden",
            record["input"] if "input" in record else jsontext.decode(record["inputText"].encode()),
            valid="error" not in record,
            input_text=record.get("inputText"),
            name=record["id"],
            description=record["description"],
            exposes=tuple(record.get("exposes", ())),
            since=record.get("since", 1),
        )
        every.append(case)
        if case.valid and contract.admits(profile, case.input):
            admitted.add(case.id)
            yield _as_seen(contract, profile, case)
        elif record.get("from") in admitted:
            yield case
    for case in contract.golden_for_other_boards(every, profile):
        yield replace(case, exposes=tuple(exposed(contract, profile, case)))


def _as_known(contract: Contract, case: Case, version: int) -> Case:
    """The case without the tags of newer faults, which `--only` and `--skip` might match."""
    newer = {fault.name for fault in contract.faults if fault.since > version}
    return replace(case, exposes=tuple(name for name in case.exposes if name not in newer))


def _as_seen(contract: Contract, profile: Profile, case: Case) -> Case:
    """The case without the faults that it exposes only in members that the profile ignores."""
    if not contract.ignored(profile):
        return case
    return replace(case, exposes=tuple(exposed(contract, profile, case)))


def exposed(
    contract: Contract, profile: Profile, case: Case, among: Iterable[str] | None = None
) -> Iterator[str]:
    """The catalogued faults whose first model gets the case wrong."""
    wanted = None if among is None else set(among)
    for fault in contract.faults:
        if wanted is not None and fault.name not in wanted:
            continue
        if case.error:
            if case.error["code"] == fault.accepts:
                yield fault.name
        elif contract.check_answer(
            case, contract.trim(fault.models[0](case.input), profile), profile
        ):
            yield fault.name


def _respelled(contract: Contract, profile: Profile, suite: str) -> Iterator[Case]:
    """Valid inputs in the spellings that typed JSON decoders differ on."""
    for base in contract.inputs_to_break(profile):
        text = jsontext.encode(base).decode()
        numbers = r"(?<=[\[:,])(\d+)(?=[\]},])"
        spellings = [re.sub(numbers, rf"\g<1>{tail}", text) for tail in (".0", "e0", ".00E+0")]
        spellings.append(re.sub(r"(?<=[\[:,])0(?=[\]},])", "-0", text))
        for spelling in spellings:
            if spelling != text:
                yield from_text(contract.name, suite, spelling, labels=("strict-json",))


def _rearranged(contract: Contract, profile: Profile, suite: str) -> Iterator[Case]:
    """Valid inputs with their members in other orders, and with white space between the parts."""
    rng = Rng.seeded(0, "rearranged")
    for base in [*contract.inputs_to_break(profile), contract.sample(rng, profile)]:
        texts = [jsontext.encode(_reordered(base, turn)).decode() for turn in range(len(base))]
        texts.append(json.dumps(base))
        texts.append(
            f" {json.dumps(base, indent=1, separators=(' ,', ' : '))} ".replace("\n", "\t")
        )
        for text in texts:
            yield from_text(contract.name, suite, text, labels=("strict-json",), since=2)


def _reordered(value: Any, turn: int) -> Any:
    """With the members of every object reversed, and then rotated by `turn` places."""
    if isinstance(value, list):
        return [_reordered(item, turn) for item in value]
    if not isinstance(value, dict):
        return value
    names, start = list(reversed(value)), turn % len(value)
    return {name: _reordered(value[name], turn) for name in names[start:] + names[:start]}
