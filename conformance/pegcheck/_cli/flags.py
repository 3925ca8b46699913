"""The flags, in the groups that commands share. The configuration file reads the same list."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click
from click import Option
from click.core import ParameterSource

from pegcheck._reports import FORMATS
from pegcheck_schemas import CONTRACTS


def _switch(name: str, help_text: str) -> Option:
    """Each has an opposite, so that a flag can overrule the configuration."""
    return Option([f"--{name}/--no-{name}"], help=help_text)


def _value(name: str, metavar: str, help_text: str, **settings: Any) -> Option:
    return Option([f"--{name}"], metavar=metavar, help=help_text, **settings)


CONTRACT = Option(["--contract"], type=click.Choice(CONTRACTS), help="Default: feedback.")
TARGET = [
    _value("url", "URL", "Check a server that takes each input as a POST."),
    _value("call", "FILE:FUNCTION", "Check a Python or JavaScript function, or an expression."),
    _switch("one-shot", "Start the command once for each input."),
    _value("reject-status", "N", "With --one-shot: the exit status that rejects.", type=int),
    _value("header", "'K: V'", "With --url: send this header. Repeatable.", multiple=True),
    _value("interpreter", "PATH", "With --call: the python or node to use."),
    _value("timeout", "SECONDS", "How long one input may take. Default: 10.", type=float),
    _value("jobs", "N", "How many processes or connections to use at once.", type=int),
]
CONVENTION = [
    _value("request", "EXPR", "JMESPath from the contract's input to the target's."),
    _value("response", "EXPR", "JMESPath from the target's reply to the contract's output."),
    _value("alphabet", "SYMBOLS", "The target's symbols: 1..6, RGBY or red,green."),
    Option(["--code-as"], type=click.Choice(["list", "string"]), help="How a code is passed."),
    _value(
        "result", "FORM", "counts:BLACK,WHITE, pegs:BLACK,WHITE or marks:EXACT,MISPLACED,ABSENT."
    ),
]
PROFILE = [
    _value("length", "N|LOW..HIGH", "The code lengths that the target claims."),
    _value("symbols", "N|LOW..HIGH", "The symbol counts that the target claims."),
    Option(["--repeats"], type=click.Choice(["both", "guess", "none"]), help="Which codes repeat."),
    _switch("counts-only", "Ignore perPositionFeedback."),
    Option(["--validation/--no-validation"], help="Whether invalid inputs must be rejected."),
    _value("set", "FIELD=VALUE", "Pin an enumerated or boolean field. Repeatable.", multiple=True),
    _switch("strict-json", "Also send 4.0, 4e0, -0, and lines that are not JSON."),
    _switch("knuth-ties", "solver: demand Knuth's tie-break."),
    _value("max-guesses", "N", "solver: the guesses that `any` may take. Default: 10.", type=int),
    _value("draws", "N", "secret: the draws on each board. Default: 40000.", type=int),
]
CASES = [
    _value("suite", "NAME", "Only this suite. Repeatable.", multiple=True),
    _value("only", "GLOB", "Only cases whose id or a tag matches. Repeatable.", multiple=True),
    _value("skip", "GLOB", "No cases whose id or a tag matches. Repeatable.", multiple=True),
    _value("seed", "N", "The seed of the generated cases. Default: 0.", type=int),
    _value("fuzz", "N", "Add N cases from Hypothesis.", type=int),
    _switch("exhaustive", "Add every pair of the profile's boards."),
    _value("shard", "K/N", "With --exhaustive: part K of N."),
]
GATE = [
    _value("cases", "FILE", "Run these cases in place of the suites."),
    _value("baseline", "FILE", "Excuse the known failures in this file."),
    _switch("update-baseline", "Record today's failures in the baseline."),
    _switch("fail-fast", "Stop after the first batch that has a failure."),
]
REPORTS = [_value(name, "FILE", help_text) for name, help_text in FORMATS.items()]
RUN = [CONTRACT, *TARGET, *CONVENTION, *PROFILE, *CASES, *GATE, *REPORTS]

Callback = Callable[[dict[str, Any]], int | None]


def command(
    parameters: Sequence[click.Parameter], **settings: Any
) -> Callable[[Callback], click.Command]:
    """A command whose function gets just the parameters that the user gave."""

    def build(function: Callback) -> click.Command:
        def call(**values: Any) -> int | None:
            source = click.get_current_context().get_parameter_source
            return function(
                {k: v for k, v in values.items() if source(k) != ParameterSource.DEFAULT}
            )

        return click.Command(
            function.__name__,
            callback=call,
            params=list(parameters),
            help=function.__doc__,
            **settings,
        )

    return build


def say(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines))
