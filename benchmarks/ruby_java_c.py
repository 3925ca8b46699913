"""Times a proof under `--call`: Ruby beside a bare loop, Java and C beside their default run.

It needs pegcheck installed, ruby, a JDK, cc, and an idle machine.
"""

import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from measure import costs, report

RUBY = """
def score(secret, guess)
  black = secret.zip(guess).count { |s, g| s == g }
  shared = secret.uniq.sum { |c| [secret.count(c), guess.count(c)].min }
  { black: black, white: shared - black }
end
"""
RUBY_LOOP = """
codes = (0..5).to_a.repeated_permutation(4).to_a
codes.each { |secret| codes.each { |guess| score(secret, guess) } }
"""
COUNTING = """
    int black = 0, shared = 0;
    for (int i = 0; i < 4; i++) left[secret[i]]++;
    for (int i = 0; i < 4; i++) {
        if (secret[i] == guess[i]) black++;
        if (left[guess[i]]-- > 0) shared++;
    }
"""
JAVA = f"""
class Game {{
  record Score(int black, int white) {{}}
  static Score score(int[] secret, int[] guess) {{
    int[] left = new int[10];
    {COUNTING}
    return new Score(black, shared - black);
  }}
}}
"""
C = f"""
typedef struct {{ int black, white; }} Score;
Score score(const int *secret, const int *guess) {{
    int left[10] = {{0}};
    {COUNTING}
    return (Score){{black, shared - black}};
}}
"""
CALL = [sys.executable, "-m", "pegcheck", "run", "--call"]
EXHAUSTIVE = ["--exhaustive", "--length", "4", "--symbols", "6"]
PROOF = "`--call --exhaustive` on 4x6"


def main():
    Path("game.rb").write_text(RUBY)
    Path("loop.rb").write_text(RUBY + RUBY_LOOP)
    proof, loop = costs([*CALL, "game.rb:score", *EXHAUSTIVE], ["ruby", "loop.rb"])
    report(f"{PROOF}, Ruby", proof, "a bare loop", loop)
    for name, file, source in [("Java", "Game.java", JAVA), ("C", "game.c", C)]:
        Path(file).write_text(source)
        proof, default = costs([*CALL, f"{file}:score", *EXHAUSTIVE], [*CALL, f"{file}:score"])
        report(f"{PROOF}, {name}", proof, "the default run", default)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main()
