"""The flags of `play`."""

from pegcheck._cli import flags
from pegcheck._cli.flags import FlagGroup, repeatable, switch, value

HELP = """Check a game by playing it: on a console, on a page, on a server, or in an object.

\b
pegcheck play --menu Ann --alphabet RGBYOP -- python game.py
pegcheck play --alphabet 01234567 -- ./game -c {secret}
pegcheck play --page .
pegcheck play --start 'POST http://localhost:8000/games' \\
    --guess 'POST /games/{id}/guesses {"code": "{guess}"}'
pegcheck play --call env.py --start 'env = Env()' --guess 'env.step(guess)'

{secret} in the command, a --menu or a --start lets pegcheck choose the secret.
"""

PLAY = [
    FlagGroup(
        "The board",
        [
            *flags.named("preset"),
            value("length", "N", "The pegs of a code. Default: 4."),
            value("alphabet", "SYMBOLS", "1..6 (the default), RGBY or red,green."),
            value("symbols", "N", "Only the first N symbols of the alphabet."),
            *flags.named("repeats"),
            value("words", "FILE", "Guess only these codes, one on each line."),
            value("turns", "N", "The turns of a game. Learnt if not given.", type=int),
            switch("hard-mode", "It must refuse the guesses that break Wordle's hard mode."),
        ],
    ),
    FlagGroup(
        "A console game",
        [
            repeatable("menu", "TEXT", "A line to type before the first guess."),
            repeatable("after", "TEXT", "A line to type after each reply."),
        ],
    ),
    FlagGroup(
        "A game in a browser (for tiles or text, the selectors are learnt)",
        [
            value("page", "FOLDER|FILE|URL", "The page to play."),
            repeatable("click", "SELECTOR", "Click this before the first guess."),
            value("input", "SELECTOR", "The box to type a guess in."),
            value("key", "SELECTOR", "What to click for a symbol, with {symbol} in it."),
            value("slot", "SELECTOR", "The holes of the current row."),
            value("submit", "SELECTOR", "What to click after a guess."),
            value("row", "SELECTOR", "The rows of the board, or what holds a reply."),
            value("black", "SELECTOR", "The black pegs to count."),
            value("white", "SELECTOR", "The white pegs to count."),
            repeatable("allow", "ORIGIN", "Let the page reach this origin too."),
            value("browser", "PATH", "The Chromium or Chrome to use."),
        ],
    ),
    FlagGroup(
        "A server or an object",
        [
            repeatable("start", "TEXT", "'METHOD URL [BODY]', or statements, that begin a game."),
            repeatable("guess", "TEXT", "A request with {guess}, or an expression with guess."),
            repeatable("header", "'K: V'", "Send this header to the server."),
            value("call", "FILE", "The file that the statements and the expression run in."),
            *flags.named("interpreter"),
        ],
    ),
    FlagGroup(
        "Guesses and replies (learnt if not given)",
        [
            value("code-as", "FORM", "string, spaces, commas, lines or list."),
            value(
                "reply", "REGEX", "Where the reply stands: groups black and white, or one group."
            ),
            value("response", "EXPR", "JMESPath from a response to the part that holds the pegs."),
            *flags.named("result"),
        ],
    ),
    FlagGroup(
        "The games",
        [
            value("reveal", "REGEX|EXPR", "Its secret: JMESPath for JSON, JavaScript on a page."),
            value("games", "N", "The most games to play. Default: 20.", type=int),
            value("replay", "'SECRET GUESS...'", "Play just this game."),
            value("seed", "N", "The seed of guesses and secrets. Default: 0.", type=int),
            value("timeout", "SECONDS", "How long one turn may take. Default: 10.", type=float),
            value("jobs", "N", "How many games to play side by side.", type=int),
        ],
    ),
]
