"""`pegcheck explain`: the rule, applied step by step to codes that a person typed."""

from collections.abc import Iterator

from pegcheck._commands.explain.guess import explain_guess, parse_codes
from pegcheck._config.records import ExplainConfig


def explain(config: ExplainConfig) -> Iterator[str]:
    codes = parse_codes(config.codes)
    if len(codes) == 2 and not config.states_board:
        return explain_guess(*codes)
    from pegcheck._commands.explain.game import alphabet_for, explain_game

    return explain_game(codes, alphabet_for(codes, config.names, config.symbols), config.repetition)
