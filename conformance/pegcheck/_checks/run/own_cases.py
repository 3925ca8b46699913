"""A user's own cases, for `--cases`. The whole file is checked before the target starts."""

from dataclasses import replace
from pathlib import Path

from pegcheck._cases.suites import cases_of, in_profile
from pegcheck._checks.run.session import Session
from pegcheck._config.selection import Selection
from pegcheck._contracts.base import Contract
from pegcheck._core.case import Case
from pegcheck._core.errors import UsageError
from pegcheck._core.profile import Profile
from pegcheck._core.text import FilePath
from pegcheck._files.baseline import key_of
from pegcheck._files.records import read_records
from pegcheck._judging.judge import Judge
from pegcheck._notation.convention import Convention

MAX_CASES = 200_000


class OwnCases:
    """Without a `contract`, the first case decides it."""

    def __init__(self, path: FilePath, contract: str = "") -> None:
        self.flags = [f"--cases {Path(path).name}"]
        self.contract = contract
        self._expects_rejections = False
        self._cases: dict[str, tuple[Case, str, object]] = {}
        for number, record in enumerate(read_records(path), 1):
            if number > MAX_CASES:
                raise UsageError(f"{path} has more than {MAX_CASES:,} cases; split it")
            contract = record.contract(self.contract or "feedback")
            self.contract = self.contract or contract
            if contract != self.contract:
                raise record.problem(
                    f"this case is for {contract}, but the run is for {self.contract}"
                )
            case = record.case(contract, "cases")
            if case.name and case.name in self._cases:
                first, place, _ = self._cases[case.name]
                if first.line != case.line:
                    raise record.problem(f"the id {case.name!r} is already used at {place}")
            if case.id in self._cases:
                case = replace(case, name=f"{case.id}-{number}")
            self._cases[case.id] = (case, record.place, record.reply())
            answers = (record.members, record.members.get("output"))
            self._expects_rejections |= any(isinstance(e, dict) and e.get("error") for e in answers)
        if not self._cases:
            raise UsageError(f"{path} holds no cases")
        self._notes = self._note_on_invalid(path)

    def keys(self, contract: Contract, profile: Profile) -> dict[str, str]:
        """For each id, the name of its case in a baseline. A true golden case keeps its id."""
        golden = cases_of(contract, profile, Selection(contract.suites), "golden")
        lines = {case.id: case.line for case in golden}
        return {
            name: name if lines.get(name) == case.line else key_of(case)
            for name, (case, _, _) in self._cases.items()
        }

    def _note_on_invalid(self, path: FilePath) -> list[str]:
        """An input that is invalid by mistake only asks the target to reject it."""
        invalid = [(case, place) for case, place, _ in self._cases.values() if not case.valid]
        if not invalid:
            return []
        case, place = invalid[0]
        why = f"The first is at {place}: {(case.error or {}).get('message')}"
        if len(invalid) == len(self._cases) and not self._expects_rejections:
            raise UsageError(
                f"no input in {path} is valid, so no answer would be checked. {why}."
                ' If they are meant to be rejected, give each an "error" member'
            )
        count = f"{len(invalid):,} of {len(self._cases):,}"
        return [f"Inputs that are invalid, and so are never scored: {count}. {why}."]

    def cases(self, session: Session, selection: Selection) -> list[Case]:
        contract, profile = session.judge.contract, session.profile
        judge = Judge(Convention(contract), profile)
        kept, outside, disputed = [], 0, []
        for case, place, output in self._cases.values():
            if not in_profile(contract, profile, case):
                outside += 1
            elif selection.matches(case):
                kept.append(case)
                if output and judge.value(case, output).kind not in (None, "bad-reply"):
                    disputed.append(place)
        session.notes += self._notes
        if outside:
            session.notes.append(
                f"Cases left out because they are outside the profile: {outside:,}."
            )
        if disputed:
            session.notes.append(
                f"The file's own output is wrong in {len(disputed):,} cases, first at "
                f"{disputed[0]}; the target was judged by the oracle. See pegcheck verify."
            )
        return kept
