"""Ruby scorers, in the shapes that public games give them."""

import subprocess

import pytest

from support import need
from support.bridge_calls import NUMBERS, ask, entries, save, spelled, value
from support.calls import check
from support.in_process import run_of

DESCRIBE = {"op": "describe"}
RULE = """
def pegs(secret, guess)
  black = secret.zip(guess).count { |a, b| a == b }
  [black, secret.uniq.sum { |c| [secret.count(c), guess.count(c)].min } - black]
end
"""
SHAPES = {
    "Game.check": (
        """
        class Game
          def initialize
            @code = gets.chars
            @hints = []
          end

          private def check
            left = @code.reject.with_index { |peg, i| peg == @guess[i] }
            @guess.each_with_index do |peg, i|
              if peg == @code[i] then @hints << :black
              elsif left.include?(peg) then @hints << :white; left.delete_at(left.index(peg))
              end
            end
          end
        end
        """,
        ["black", "white", "white"],
    ),
    "Mastermind::Board.grade": (
        """
        module Mastermind
          class Board
            attr_reader :maker

            def grade
              guess, code = @guesses.last.map(&:color), maker.code.map(&:color)
              black = (0..3).count { |i| @guesses.last[i].color == maker.code[i].color }
              [black, code.uniq.sum { |c| [code.count(c), guess.count(c)].min } - black]
            end
          end
        end
        """,
        [1, 2],
    ),
    "Rules.exact+near": (
        """
        module Rules
          def exact(guess, code)
            count = 0
            4.times { |i| (count += 1; guess[i] = code[i] = nil) if guess[i] == code[i] }
            count
          end

          def near(guess, code)
            guess.compact.count { |peg| code.include?(peg) && code.delete_at(code.index(peg)) }
          end
        end
        """,
        {"exact": 1, "near": 2},
    ),
    "hints": (
        """
        SECRET_CODE = Array.new(4) { rand(1..6) }.freeze

        def hints(guess)
          black = (0..3).count { |i| guess[i] == SECRET_CODE[i] }
          [black, SECRET_CODE.uniq.sum { |c| [SECRET_CODE.count(c), guess.count(c)].min } - black]
        end
        """,
        [1, 2],
    ),
    "Table.exact": (
        """
        class Table
          def exact = (0..3).count { |i| @rows[:guess][i] == @rows.dig(:code, i) }
        end
        """,
        1,
    ),
    "feedback": (
        """
        def feedback(guess)
          typed = guess.chars.map { |digit| digit.to_i }
          black = typed.each_index.count { |i| typed[i] == $code[i] }
          [black, $code.uniq.sum { |c| [$code.count(c), typed.count(c)].min } - black]
        end
        """,
        [1, 2],
    ),
}


@pytest.mark.parametrize("scorer", SHAPES)
def test_one_of_the_listed_ways_to_call_it_gives_the_score(scorer):
    source, expected = SHAPES[scorer]
    path = save("game.rb", source)
    replies = [ask(path, entry, NUMBERS)[0] for entry in entries(path, scorer)]
    assert expected in [reply.get("value") for reply in replies]


def test_a_game_that_starts_on_loading_costs_only_its_statements():
    game = "begin\n  name = gets\n  sleep 60\nrescue Exception\n  retry\nend\nsleep 60\nexit\n"
    description, reply = ask(save("game.rb", game + RULE), "pegs", DESCRIBE, NUMBERS)
    assert [each["why"] for each in description["stopped"]] == ["waited", "raised"]
    assert description["stopped"][1]["place"] == "game.rb:8"
    assert reply["value"] == [1, 2]


def test_it_finds_the_files_of_the_project_however_they_are_required():
    save("lib/rule.rb", RULE + "loop { gets }\n")
    save("lib/limits.rb", "LENGTH = 4\n")
    save("lib/score.rb", "Score = Struct.new(:black, :white, :length)\n")
    source = """
        require_relative "../rule"
        require "./lib/limits.rb"
        def score(code:, guess:) = Score.new(*pegs(code, guess), LENGTH)
    """
    found = value(save("lib/game/board.rb", source), "score", NUMBERS)
    assert found == {"black": 1, "white": 2, "length": 4}


def test_the_colours_of_a_missing_gem_are_kept_and_other_gems_are_named():
    source = """
        require "colorize/not_installed"
        require "not_installed"
        def hints(secret, guess) = "o".colorize(:red) + "o".on_white
    """
    description, reply = ask(save("game.rb", source), "hints", DESCRIBE, NUMBERS)
    assert [each["error"]["name"] for each in description["stopped"]] == ["not_installed"]
    assert reply["value"] == "\x1b[31mo\x1b[0m\x1b[47mo\x1b[0m"


@pytest.mark.parametrize(
    "line",
    ['require "pegs"', 'gem "pegs"; require "pegs"', 'RbConfig::CONFIG and require "pegs"'],
)
def test_an_installed_gem_is_found(line, monkeypatch):
    save("home/gems/pegs-1/lib/pegs.rb", RULE)
    home = save("home/specifications/pegs-1.gemspec", 'Gem::Specification.new("pegs", "1")')
    monkeypatch.setenv("GEM_HOME", str(home.parents[1]))
    assert value(save("game.rb", line), "pegs", NUMBERS) == [1, 2]


def test_an_object_whose_constructor_asks_a_player_is_used_without_it():
    path = save("game.rb", f"class Game\ndef initialize = gets\n{RULE}end\n")
    assert value(path, "Game#pegs", spelled(":a", ":b", ":c", ":d", ":e")) == [1, 2]


def test_a_file_from_a_windows_editor_loads():
    path = save("game.rb", "")
    path.write_bytes(b"# caf\xe9\r\n" + RULE.replace("\n", "\r\n").encode())
    assert value(path, "pegs", NUMBERS) == [1, 2]


def test_a_syntax_error_is_shown_with_its_line():
    need("ruby")
    run = check(f"{save('game.rb', 'def score(a, b)' + chr(10) + '  a +* b)')}:score")
    assert (run.verdict, "game.rb:2" in run.error) == ("error", True)


@pytest.mark.slow
def test_a_scorer_that_needs_its_own_symbols_is_not_blamed_for_strings():
    need("ruby")
    source = """
        class Game
          def colors = %i[red green blue yellow pink white]

          def hints(guess, code)
            black = code.zip(guess).count { |a, b| a == b }
            { black: black, white: colors.sum { |c| [code.count(c), guess.count(c)].min } - black }
          end
        end
    """
    assert (
        run_of("--call", save("game.rb", source).parent, "--suite", "golden")["verdict"] == "pass"
    )


@pytest.mark.slow
def test_a_finding_is_reproduced_by_ruby_alone():
    need("ruby")
    wrong = RULE.replace("secret.uniq.sum", "secret.sum")
    save("game.rb", wrong)
    run = check("game/game.rb:pegs", alphabet="0..5", code_as="list", result="counts:0,1")
    finding = run.findings[0]
    done = subprocess.run(finding.reproduce, shell=True, capture_output=True, text=True)
    assert (
        done.stdout
        == str([finding.actual[k] for k in ("blackExactPegs", "whiteMisplacedPegs")]) + "\n"
    )
