"""What running in a scratch copy means for a run's verdict, and for its text."""

from msgspec.structs import replace

from pegcheck._core.ledger import Ledger
from pegcheck._core.run import Run
from pegcheck._core.text import with_texts
from pegcheck._core.verdict import decide, totals_of
from pegcheck._targets.launching.environment import withheld_secrets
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
    secrets = []
    if launcher.config.withholds:
        secrets = withheld_secrets(launcher.variables(Workplace(launcher.folder), {}))

    def cleaned(text: str) -> str:
        for secret in secrets:
            text = text.replace(secret, "[withheld]")
        return launcher.real(text)

    result: Run = with_texts(run, cleaned) if launcher.scratches or secrets else run
    return result
