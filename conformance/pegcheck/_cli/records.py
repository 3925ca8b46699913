"""The commands that read or write records of scoring: verify, generate and explain."""

from typing import cast

import click
from click import Argument, Choice, IntRange, Option

from pegcheck._cli import flags
from pegcheck._cli.config_file import Values
from pegcheck._config.options import ProfileOptions


@flags.command(
    [flags.CONTRACT, *flags.PROFILE, *flags.REPORTS, Argument(["files"], nargs=-1, required=True)]
)
def verify(given: Values) -> int:
    """Check recorded inputs and outputs against the oracle."""
    from pegcheck._cli import output
    from pegcheck._commands.verify import verify

    reports = output.take_reports(given, given["files"])
    with output.showing_progress() as progress:
        result = verify(given.pop("files"), cast(ProfileOptions, given), progress)
    return output.deliver([result], reports)


@flags.command(
    [
        flags.CONTRACT,
        *flags.PROFILE,
        *flags.CASES,
        Option(["--minimal"], is_flag=True, help="Just a few that expose every catalogued fault."),
        Option(["--format"], type=Choice(["jsonl", "json"]), help="Default: by the file's ending."),
        Option(["-o", "--output"], metavar="FILE", help="Default: standard output."),
    ]
)
def generate(given: Values) -> None:
    """Write cases with their right answers."""
    from pegcheck._commands.generate import generate
    from pegcheck._config.records import parse_generate

    config = parse_generate(given)
    generate(config)
    if caveat := config.cases.contract.caveat:
        click.echo(caveat, err=True)


@flags.command(
    [
        Option(
            ["--alphabet"], metavar="SYMBOLS", help="The board's symbols, such as 1..6 or RGBY."
        ),
        Option(["--symbols"], type=IntRange(1, 100), help="How many symbols the board has."),
        Option(["--repeats"], type=Choice(["both", "none"]), help="Whether codes repeat symbols."),
        Argument(["secret"]),
        Argument(["guesses"], nargs=-1, required=True, metavar="GUESS..."),
    ]
)
def explain(given: Values) -> None:
    """Draw the pegs, and say why each position got its mark.

    Codes may be typed as 1123, 1,1,2,3, crane or red,red,blue. With several guesses, or with a
    board option, it also follows the game.
    """
    from pegcheck._commands.explain import explain
    from pegcheck._config.records import parse_explain

    flags.say(explain(parse_explain(given)))


COMMANDS = (verify, generate, explain)
