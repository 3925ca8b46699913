"""What running in a scratch copy means for a run's verdict, and for its text."""

from functools import partial
from typing import Any, cast

from msgspec.structs import replace

from pegcheck._core.ledger import Ledger
from pegcheck._core.run import Run
from pegcheck._core.text import with_texts
from pegcheck._core.verdict import decide, totals_of
from pegcheck._targets.launching import environment
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.launching.places import Workplace

_UNGUARDED = "It ran in a copy of its folder, but this system cannot deny writes outside that copy."


def without_blame(run: Run, launcher: Launcher) -> Run:
    """A target that was denied something may still pass, but it cannot fail."""
    if not launcher.scratches:
        return run
    said: list[str] = []
    with_texts((run.error, run.findings), said.append)
    denials, homes = launcher.denials, [str(each.home) for each in launcher.scratches]
    is_partial = any(each.copy.is_partial for each in launcher.scratches)
    denial = denials.seen or denials.told(said, homes, is_partial)
    if not denial and run.error:  # It may be why no scorer was found, or one was left unjudged.
        denial = denials.earlier
    if not denial or denial in (run.error or "") or denial in run.notes:
        return run
    if run.error:
        return replace(run, error=f"{run.error}\n{denial}")
    if run.verdict != "fail":
        return replace(run, notes=(*run.notes, denial))
    error = f"it went wrong, but perhaps only because of how pegcheck ran it\n{denial}"
    ledger = run.ledger + Ledger(doubt=error)
    unblamed = replace(run, error=error, findings=(), totals=totals_of(ledger))
    return decide(replace(unblamed, suites={}, golden={}, cells=(), suspects=(), hints=()), ledger)


def as_reported(run: Run, launcher: Launcher) -> Run:
    """With no blame for what was denied, the user's own paths, and no withheld value."""
    run = without_blame(run, launcher)
    if launcher.scratches and not launcher.denies_writes:
        run = replace(run, notes=(*run.notes, _UNGUARDED))
    if launcher.scratches:
        run = with_texts(run, launcher.real)
    return _without_withheld(run, launcher) if launcher.config.withholds else run


def _without_withheld(run: Run, launcher: Launcher) -> Run:
    """What looks secret goes everywhere, and any other value wherever the target is quoted.

    Elsewhere a plain word, as in GITHUB_WORKFLOW=pegcheck, is our own and must stay.
    """
    withheld = environment.withheld(launcher.variables(Workplace(launcher.folder), {}))
    secrets = {name: v for name, v in withheld.items() if environment.looks_secret(name, v)}
    own_words = f"pegcheck {run.target} {run.name} {run.learnt}"
    others = {name: value for name, value in withheld.items() if value not in own_words}

    def cleaned(holder: Any, *members: str) -> Any:
        hide = partial(environment.hidden, withheld=others)
        return replace(holder, **{m: with_texts(getattr(holder, m), hide) for m in members})

    run = with_texts(run, partial(environment.hidden, withheld=secrets))
    findings = (cleaned(f, "actual", "cause", "detail", "stderr", "shown") for f in run.findings)
    return replace(cast(Run, cleaned(run, "error", "notes", "ledger")), findings=tuple(findings))
