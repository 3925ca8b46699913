"""`pegcheck explain`: the rule, applied step by step to codes and replies that a person typed."""

from dataclasses import dataclass

from pegcheck._commands.explain.board import board_for
from pegcheck._commands.explain.game import explain_game
from pegcheck._commands.explain.hidden import explain_hidden
from pegcheck._commands.explain.replies import explain_faults, explain_turn
from pegcheck._commands.explain.typed import read_typed, reply_hint
from pegcheck._commands.explain.wordle import explain_hard_mode, explain_keyboard, explain_next
from pegcheck._config.records import ExplainConfig


@dataclass(frozen=True)
class ExplainOutput:
    lines: list[str]
    is_right: bool  # No reply is wrong and, under hard mode, no guess is illegal.


def explain(config: ExplainConfig) -> ExplainOutput:
    typed = read_typed(config)
    named = board_for(typed, config)
    if config.secret is None:
        lines, is_right = explain_hidden(typed, named, config)
    else:
        is_one_turn = len(typed.guesses) == 1 and not config.states_board
        faults = list(explain_faults(typed))
        lines = [*(explain_turn(typed, 0) if is_one_turn else explain_game(typed, named)), *faults]
        is_right = not faults
    if named.is_of_words:
        lines += explain_keyboard(typed)
    if typed.next_guess:
        with_marks = named.is_of_words or config.hard_mode
        lines += explain_next(typed, with_marks, named.why_no_secret(typed.next_guess))
    if config.hard_mode:
        verdicts, is_legal = explain_hard_mode(typed)
        lines, is_right = lines + verdicts, is_right and is_legal
    if config.secret and config.guesses and (hint := reply_hint([config.secret, *config.guesses])):
        lines += ["", f"Hint: {hint}"]
    return ExplainOutput(lines, is_right)
