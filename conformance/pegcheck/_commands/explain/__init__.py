"""`pegcheck explain`: the rule, applied step by step to codes and replies that a person typed."""

from dataclasses import dataclass

from pegcheck._commands.explain.board import board_for
from pegcheck._commands.explain.game import explain_game
from pegcheck._commands.explain.hidden import explain_hidden
from pegcheck._commands.explain.replies import explain_faults, explain_turn
from pegcheck._commands.explain.typed import read_typed, reply_hint
from pegcheck._config.records import ExplainConfig


@dataclass(frozen=True)
class Explanation:
    lines: list[str]
    replies_are_right: bool


def explain(config: ExplainConfig) -> Explanation:
    typed = read_typed(config)
    if config.secret is None:
        is_stated = bool(config.names or config.symbols or config.words)
        return Explanation(*explain_hidden(typed, board_for(typed, config), is_stated))
    if len(typed.guesses) == 1 and not config.states_board:
        lines = list(explain_turn(typed, 0))
    else:
        lines = list(explain_game(typed, board_for(typed, config)))
    faults = list(explain_faults(typed))
    if config.guesses and (hint := reply_hint([config.secret, *config.guesses])):
        lines += ["", f"Hint: {hint}"]
    return Explanation([*lines, *faults], replies_are_right=not faults)
