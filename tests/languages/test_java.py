"""Java scorers, in the shapes that public games give them. Each compilation takes a second."""

import os

import pytest

from pegcheck._core.errors import TargetError
from support.bridge_calls import DIGITS, NUMBERS, ask, entries, save, spelled, value

pytestmark = pytest.mark.slow

COLOR = "package game.core; enum Color { NONE, RED, BLUE, PINK, TAN, GOLD, LIME }"
GAME = """
    package game.core;

    import java.util.*;

    public class Game {
        record Score(int black, int white) {}
        record Peg(char letter) {}

        private final List<Color> secret;
        private int length, black, white;

        Game() { secret = null; length = new Scanner(System.in).nextInt(); }

        private void rate(Color[] guess) {
            List<Color> left = new ArrayList<>(secret);
            for (Color color : guess) if (left.remove(color)) white++;
            for (int i = 0; i < length; i++) if (guess[i] == secret.get(i)) { black++; white--; }
        }

        private static Score both(int[] code, String guess) {
            return new Score(code[3], guess.charAt(3) - '0');
        }

        String pegs(List<Peg> code, char[] guess) { return "" + code.get(3).letter() + guess[3]; }

        static boolean identical(String[] code, ArrayList<String> guess) {
            return code[0] == "red" && guess.get(0) == "red";
        }

        static int[] code;
        static int[][] guesses;

        static int exact(int turn) {
            int n = 0;
            for (int i = 0; i < 4; i++) if (guesses[turn][i] == code[i]) n++;
            return n;
        }

        static int colors(Color[] code, List<Color> guess) { return code[3].ordinal(); }
    }
"""


def test_private_members_of_a_package_take_codes_of_every_type():
    save("src/game/core/Color.java", COLOR)
    path = save("src/game/core/Game.java", GAME)
    colors = spelled("RED", "BLUE", "PINK", "TAN", "GOLD")
    assert value(path, entries(path, "Game.rate")[-1], colors) == {"black": 1, "white": 2}
    assert value(path, entries(path, "Game.exact")[0], NUMBERS) == 1
    assert value(path, "both", DIGITS) == {"black": 3, "white": 5}
    assert value(path, "Game.pegs", DIGITS) == "35"
    assert value(path, "identical", spelled("red", "b", "c", "d", "e")) is True

    # An enum goes by name, so that neither its order nor its NONE can matter.
    description, named, numbered = ask(path, "colors", {"op": "describe"}, colors, NUMBERS)
    assert description["enums"] == [["RED", "BLUE", "PINK", "TAN", "GOLD", "LIME"]]
    assert named["value"] == 3
    assert (numbered["error"]["kind"], numbered["error"]["classes"]) == ("wrong-type", [])

    for entry, kind in [("both(secret guess)", "syntax"), ("nothing(guess)", "missing-name")]:
        assert ask(path, entry, NUMBERS)[0]["error"]["kind"] == kind
    assert sum(len(files) for _, _, files in os.walk("game")) == 2


def test_marks_may_be_colours_that_the_game_mixed_itself():
    source = """
        import java.awt.Color;
        class Game {
            static Color mark(int[] code, int[] guess) { return new Color(1, 2, guess[3]); }
        }
    """
    assert value(save("Game.java", source), "mark", NUMBERS) == "java.awt.Color[r=1,g=2,b=5]"


def test_a_scorer_that_does_not_use_the_missing_framework_is_compiled_without_it():
    source = """
        import org.example.web.Controller;
        import org.example.web.Page;

        @Controller
        public class Web extends Page {
            static final int TENS = 10;
            Page page;
            @Override Page show() { return page; }
            int firsts(int[] secret, int[] guess) { return secret[2] * TENS + guess[3]; }
        }
    """
    assert value(save("Web.java", source), "firsts", NUMBERS) == 25


def test_other_files_are_found_by_their_package_and_lose_their_annotations():
    save("Mark.java", "package lost; import lombok.Getter; @Getter enum Mark { HIT }")
    source = "package lost; class Rules { Mark mark(int[] a, int[] b) { return Mark.HIT; } }"
    assert value(save("Rules.java", source), "mark", NUMBERS) == "HIT"


def test_a_compiler_s_error_is_shown_with_the_user_s_own_path():
    path = save("Game.java", "class Game {\n int f(int[] a, int[] b) { return missing; } }")
    with pytest.raises(TargetError, match=f"Game.java does not compile:\n{path}:2"):
        ask(path, "f")
