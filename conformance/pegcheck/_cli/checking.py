"""The commands that end in a verdict: run, play and report."""

from click import Argument, Option, echo

from pegcheck._cli import flags
from pegcheck._cli.flags import Values
from pegcheck._cli.play import HELP, PLAY
from pegcheck._core.errors import UsageError
from pegcheck._core.text import safe

_COMMAND = Argument(["command"], nargs=-1, metavar="[-- COMMAND...]")
_SAVE = Option(["--save"], is_flag=True, help="Pin the target in the file, as the gate.")
_CONFIGURATION = flags.FlagGroup(flags.CONFIGURATION.heading, [*flags.CONFIGURATION, _SAVE])


@flags.command([*flags.RUN, _CONFIGURATION, _COMMAND])
def run(given: Values) -> int:
    """Check a command, a --url, a --call, or the configured targets."""
    return _check(given, playing=False)


@flags.command([*PLAY, flags.MANY, flags.REPORTS, _CONFIGURATION, _COMMAND], help=HELP)
def play(given: Values) -> int:
    return _check(given, playing=True)


def _check(given: Values, playing: bool) -> int:
    from pegcheck._cli import config_file, output
    from pegcheck._cli.tasks import plan_tasks
    from pegcheck._commands.recheck import for_author, for_user
    from pegcheck._commands.run import run_all

    beside_config = "config" in given or bool(config_file.load(None).shared)
    saving, said = None, list[str]()
    if given.pop("save", False):
        from pegcheck._cli.saving import Saving

        saving = Saving(given, playing)
    plan = saving.plan if saving else plan_tasks(given, playing)
    names = [str(task.name) for task in plan.tasks] if plan.each else []
    reports = output.take_reports(plan.reports, plan.inputs, names)
    for warning in plan.warnings:
        output.warn(warning)
    with output.showing_progress() as progress:
        if saving and (said := saving.pin_scorers(progress)):
            plan, saving = saving.plan, None
        if plan.each:
            from pegcheck._commands.each import Pool

            runs = Pool(plan.tasks, plan.jobs, plan.time_limit).run(progress)
        else:
            runs = run_all(plan.tasks, progress)
    pairs = list(zip(runs, plan.tasks, strict=False))
    for_here = [for_user(run, task, beside_config) for run, task in pairs]
    handouts = [for_author(run, task) for run, task in pairs] if plan.each else ()
    status = output.deliver(for_here, reports, handouts)
    try:
        for line in saving.save(runs) if saving else said:
            echo(safe(line), err=True)
    except UsageError as problem:
        raise output.NotDelivered(str(problem)) from None
    return status


@flags.command([flags.REPORTS, Argument(["files"], nargs=-1, required=True)])
def report(given: Values) -> int:
    """Merge shards, compare targets, or render run files again."""
    from pegcheck._cli import output
    from pegcheck._files.folders import expanded
    from pegcheck._files.runs import runs_by_file
    from pegcheck._reports.labels import label_by_file

    files = expanded(given["files"])
    # A run file may take the place of those that it was made from, since it holds all of them.
    reports = output.take_reports(given, [path for path in files if path != given.get("json")])
    return output.deliver(label_by_file(runs_by_file(files)), reports)


COMMANDS = (run, play, report)
