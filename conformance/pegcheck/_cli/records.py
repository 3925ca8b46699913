"""The commands that read or write records of scoring: verify, generate and explain."""

from itertools import chain
from typing import cast

import click
from click import Argument, Choice, IntRange, Option

from pegcheck._cli import flags
from pegcheck._cli.config_file import Values
from pegcheck._config.options import ProfileOptions
from pegcheck._contracts import contract_named
from pegcheck._core import jsontext
from pegcheck._core.errors import UsageError
from pegcheck._files.text import writing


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
    from pegcheck._cases.generate import records
    from pegcheck._config.config import parse_options

    path, minimal = given.pop("output", "-"), given.pop("minimal", False)
    as_array = given.pop("format", "json" if path.endswith(".json") else "jsonl") == "json"
    lines = map(jsontext.encode, records(parse_options(given), minimal))
    with writing(path) as file:
        if (first := next(lines, None)) is None:
            raise UsageError("no case was selected")
        if as_array:
            file.writelines(chain([b"[\n", first], (b",\n" + line for line in lines), [b"\n]\n"]))
        else:
            file.writelines(line + b"\n" for line in chain([first], lines))
    if caveat := contract_named(given.get("contract", "feedback")).caveat:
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
    from pegcheck._commands.explain.guess import explain_guess, parse_codes

    codes = parse_codes([given.pop("secret"), *given.pop("guesses")])
    if len(codes) == 2 and not given:
        flags.say(explain_guess(*codes))
        return
    from pegcheck._commands.explain.game import alphabet_for, explain_game

    names = alphabet_for(codes, given.get("alphabet"), given.get("symbols"))
    flags.say(explain_game(codes, names, given.get("repeats") != "none"))


COMMANDS = (verify, generate, explain)
