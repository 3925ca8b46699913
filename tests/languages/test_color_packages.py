"""A function that prints its tiles with a colour package is judged by those colours."""

import pytest

from support import need
from support.calls import check, outcome, write

pytestmark = pytest.mark.slow

# Each has the fault guess-membership. `paint` turns a letter and a colour's name into a tile.
SCORERS = {
    "py": """
        {imports}
        def show(secret, guess):
            for s, g in zip(secret, guess):
                name = "green" if s == g else "yellow" if g in secret else ""
                {paint} if name else print(g, end="")
            print()
        """,
    "js": """
        {imports}
        function show(secret, guess) {{
          const tiles = [...guess].map((g, i) => {{
            const name = g === secret[i] ? "green" : secret.includes(g) ? "yellow" : "gray";
            return {paint};
          }});
          console.log(tiles.join(""));
        }}
        """,
    "rb": """
        {imports}
        def show(secret, guess)
          tiles = guess.chars.each_with_index.map do |g, i|
            name = g == secret[i] ? :green : secret.include?(g) ? :yellow : :white
            {paint}
          end
          puts tiles.join
        end
        """,
}
HEX = '({green: "#538d4e", yellow: "#b59f3b", gray: "#333"})[name]'
AUTORESET = "from colorama import Fore, init\n        def main(): init(autoreset=True)"


@pytest.mark.parametrize(
    ("ending", "imports", "paint"),
    [
        ("py", AUTORESET, "print(getattr(Fore, name.upper()) + g, end='')"),
        ("py", "import rich", "rich.print(f'[bold black on {name}]{g}[/]', end='')"),
        ("js", 'import chalk from "chalk";', f"chalk.bgHex({HEX}).bold(g)"),
        ("js", 'const kleur = require("kleur");', "kleur[name]().bold(g)"),
        ("js", 'require("colors");', "g[name].bold"),
        ("rb", 'require "rainbow"', "Rainbow(g).bg(name)"),
    ],
)
def test_the_colours_show_whether_the_package_is_installed_or_not(
    ending, imports, paint, monkeypatch
):
    if ending != "py":
        need({"js": "node", "rb": "ruby"}[ending])
    monkeypatch.setenv("NO_COLOR", "1")
    write(f"game.{ending}", SCORERS[ending].format(imports=imports, paint=paint))
    run = check(f"game.{ending}", alphabet="abcdef", code_as="string", length=4)
    assert outcome(run) == "guess-membership"
