"""`pegcheck explain`: the rule, applied step by step to codes and replies that a person typed."""

from pegcheck._commands.explain.board import read_game
from pegcheck._commands.explain.hidden import explain_hidden
from pegcheck._commands.explain.known import explain_known
from pegcheck._commands.explain.typed import reply_hint
from pegcheck._commands.explain.wordle import explain_hard_mode, explain_keyboard, explain_next
from pegcheck._config.records import ExplainConfig
from pegcheck._core.text import safe


def explain(config: ExplainConfig) -> tuple[list[str], bool]:
    """The lines to print, and whether every reply is right and, under hard mode, every guess."""
    game = read_game(config)
    lines, is_right = (explain_known if game.secret else explain_hidden)(game, config)
    lines += [*explain_keyboard(game), *explain_next(game)]
    if config.hard_mode:
        verdicts, is_legal = explain_hard_mode(game)
        lines, is_right = lines + verdicts, is_right and is_legal
    guesses = [text for text, is_got in config.rows if not is_got]
    if config.secret and guesses and (hint := reply_hint([config.secret, *guesses])):
        lines += ["", f"Hint: {hint}"]
    return list(map(safe, lines)), is_right
