"""Writes a game in each language from one plain description, a statement to a line.

A block is indented under `for i:`, `while`, `if` or `else:`. A code is a list of characters.
"""

import re
import sys
from dataclasses import dataclass
from string import Template


@dataclass(frozen=True)
class Language:
    file: str
    build: tuple[str, ...]
    command: tuple[str, ...]
    statements: dict[str, str]  # From a pattern for a whole line to its translation.
    block_end: str
    frame: str


_BRACES = {
    r"for (\w+):": r"for (int \1 = 0; \1 < CODE_LENGTH; \1++) {",
    r"(while|if) (.*):": r"\1 (\2) {",
    "else:": "else {",
    r"(.*)": r"\1;",
}

PYTHON = Language(
    "game.py",
    (),
    (sys.executable, "game.py"),
    {
        r"for (\w+):": r"for \1 in range(CODE_LENGTH):",
        r"ints (\w+)": r"\1 = [0] * CODE_LENGTH",
        r"int (.*)": r"\1",
        r"say(?:_number|_symbol)? (.*)": r'print(\1, end="", flush=True)',
        "read": "guess = list(input())",
        "draw": "secret = new_secret()",
        "score": "marks = check_guess(secret, guess)",
        "exit": "sys.exit()",
        "crash": "print([][0])",
    },
    "",
    """import random
import sys

CODE_LENGTH = $length
SYMBOLS = "$symbols"
WORDS = [$words]


def new_secret():
    if len(sys.argv) > 1:
        return list(sys.argv[1])
    if WORDS:
        return list(random.choice(WORDS))
    return $python_draw


def is_valid(guess):
    if WORDS:
        return "".join(guess) in WORDS
    return len(guess) == CODE_LENGTH and all(peg in SYMBOLS for peg in guess)


def check_guess(secret, guess):
$scorer
    return marks


def main():
$game


main()
""",
)

RUBY = Language(
    "game.rb",
    (),
    ("ruby", "game.rb"),
    {
        r"for (\w+):": r"for \1 in 0...CODE_LENGTH",
        r"(while|if) (.*):": r"\1 \2",
        "else:": "else",
        r"ints (\w+)": r"\1 = Array.new(CODE_LENGTH, 0)",
        r"int (.*)": r"\1",
        r"say(?:_number|_symbol)? (.*)": r"print \1",
        "read": "guess = ($stdin.gets || exit).chomp.chars",
        "draw": "secret = new_secret",
        "score": "marks = check_guess(secret, guess)",
        "continue": "next",
        "crash": "print [].fetch(0)",
    },
    "end",
    """CODE_LENGTH = $length
SYMBOLS = "$symbols".chars
WORDS = [$words]

def new_secret
  return ARGV[0].chars if ARGV[0]
  return WORDS.sample.chars if WORDS.any?
  $ruby_draw
end

def is_valid(guess)
  return WORDS.include?(guess.join) if WORDS.any?
  guess.size == CODE_LENGTH && (guess - SYMBOLS).empty?
end

def check_guess(secret, guess)
$scorer
  marks
end

def main
$game
end

main
""",
)

JAVASCRIPT = Language(
    "game.js",
    (),
    ("node", "game.js"),
    {
        r"for (\w+):": r"for (let \1 = 0; \1 < CODE_LENGTH; \1++) {",
        r"ints (\w+)": r"const \1 = Array(CODE_LENGTH).fill(0);",
        r"int (.*)": r"let \1;",
        r"say(?:_number|_symbol)? (.*)": r"fs.writeSync(1, String(\1));",
        "read": "guess = readLine();",
        "draw": "secret = newSecret();",
        "score": "const marks = checkGuess(secret, guess);",
        "exit": "process.exit(0);",
        "crash": "[][0].length;",
    }
    | {pattern: text for pattern, text in _BRACES.items() if "for" not in pattern},
    "}",
    """const fs = require("fs");
const CODE_LENGTH = $length;
const SYMBOLS = "$symbols";
const WORDS = [$words];

function readLine() {
  const buffer = Buffer.alloc(256);
  const size = fs.readSync(0, buffer);
  if (!size) process.exit(0);
  return [...buffer.toString("utf8", 0, size).trim()];
}

function newSecret() {
  if (process.argv[2]) return [...process.argv[2]];
  if (WORDS.length) return [...WORDS[Math.floor(Math.random() * WORDS.length)]];
  const code = [];
  while (code.length < CODE_LENGTH) {
    const peg = SYMBOLS[Math.floor(Math.random() * SYMBOLS.length)];
    if ($repeats || !code.includes(peg)) code.push(peg);
  }
  return code;
}

function is_valid(guess) {
  if (WORDS.length) return WORDS.includes(guess.join(""));
  return guess.length === CODE_LENGTH && guess.every((peg) => SYMBOLS.includes(peg));
}

function checkGuess(secret, guess) {
$scorer
  return marks;
}

function main() {
  let secret, guess;
$game
}

main();
""",
)

C = Language(
    "game.c",
    ("cc", "-o", "game", "game.c"),
    ("./game",),
    {
        "ints marks": "memset(marks, 0, CODE_LENGTH * sizeof *marks);",
        r"ints (\w+)": r"int \1[CODE_LENGTH] = {0};",
        r"say (.*)": r"fputs(\1, stdout);",
        r"say_number (.*)": r'printf("%d", \1);',
        r"say_symbol (.*)": r"putchar(\1);",
        "read": "read_line(guess);",
        "draw": "new_secret(secret, argv[1]);",
        "score": "int marks[CODE_LENGTH]; check_guess(secret, guess, marks);",
        "exit": "exit(0);",
        "crash": "abort();",
    }
    | _BRACES,
    "}",
    """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <stdbool.h>
#include <unistd.h>

#define CODE_LENGTH $length
const char *SYMBOLS = "$symbols";
const char *WORDS[] = {$words NULL};
const int WORD_COUNT = sizeof WORDS / sizeof *WORDS - 1;

void read_line(char *line) {
  fflush(stdout);
  if (!fgets(line, 256, stdin)) exit(0);
  line[strcspn(line, "\\n")] = 0;
}

void new_secret(char *code, const char *given) {
  memset(code, 0, 256);
  if (given || WORD_COUNT) strncpy(code, given ? given : WORDS[rand() % WORD_COUNT], 255);
  while (strlen(code) < CODE_LENGTH) {
    char peg = SYMBOLS[rand() % strlen(SYMBOLS)];
    if ($repeats || !strchr(code, peg)) code[strlen(code)] = peg;
  }
}

bool is_valid(const char *guess) {
  for (int i = 0; i < WORD_COUNT; i++) if (!strcmp(guess, WORDS[i])) return true;
  return !WORD_COUNT && strlen(guess) == CODE_LENGTH && strspn(guess, SYMBOLS) == CODE_LENGTH;
}

void check_guess(char *secret, char *guess, int *marks) {
$scorer
}

int main(int argc, char **argv) {
  char secret[256], guess[256];
  srand(getpid());
$game
}
""",
)

JAVA = Language(
    "Game.java",
    ("javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "Game.java"),
    ("java", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "Game"),
    {
        r"ints (\w+)": r"int[] \1 = new int[CODE_LENGTH];",
        r"say(?:_number|_symbol)? (.*)": r"System.out.print(\1);",
        "read": "guess = keyboard.nextLine().toCharArray();",
        "draw": "secret = newSecret(arguments);",
        "score": "int[] marks = checkGuess(secret, guess);",
        "exit": "System.exit(0);",
        "crash": "System.out.print((new int[0])[0]);",
    }
    | _BRACES,
    "}",
    """import java.util.*;

public class Game {
  static final int CODE_LENGTH = $length;
  static final String SYMBOLS = "$symbols";
  static final String[] WORDS = {$words};
  static final Random random = new Random();

  static char[] newSecret(String[] given) {
    if (given.length > 0) return given[0].toCharArray();
    if (WORDS.length > 0) return WORDS[random.nextInt(WORDS.length)].toCharArray();
    String code = "";
    while (code.length() < CODE_LENGTH) {
      char peg = SYMBOLS.charAt(random.nextInt(SYMBOLS.length()));
      if ($repeats || code.indexOf(peg) < 0) code = code.concat(String.valueOf(peg));
    }
    return code.toCharArray();
  }

  static boolean is_valid(char[] guess) {
    if (WORDS.length > 0) return Arrays.asList(WORDS).contains(new String(guess));
    for (char peg : guess) if (SYMBOLS.indexOf(peg) < 0) return false;
    return guess.length == CODE_LENGTH;
  }

  static int[] checkGuess(char[] secret, char[] guess) {
$scorer
    return marks;
  }

  public static void main(String[] arguments) {
    Scanner keyboard = new Scanner(System.in);
    char[] secret, guess;
$game
  }
}
""",
)

LANGUAGES = {"python": PYTHON, "ruby": RUBY, "javascript": JAVASCRIPT, "c": C, "java": JAVA}


def translated(language, text):
    """The lines of a function's body."""
    lines, open_blocks = [], []
    for line in [*filter(str.strip, text.splitlines()), ""]:
        indent, statement = len(line) - len(line.lstrip()), line.strip()
        while open_blocks and open_blocks[-1] >= indent:
            start = open_blocks.pop()
            goes_on = language is RUBY and statement == "else:" and start == indent
            if language.block_end and not goes_on:
                lines.append("  " * start + language.block_end)
        if statement.endswith(":"):
            open_blocks.append(indent)
        if statement:
            lines.append("  " * indent + _statement(language, statement))
    return "\n".join(f"    {line}" for line in lines)


def _statement(language, statement):
    if not statement.startswith("say"):
        spellings = {" and ": " && ", " or ": " || ", "not ": "!"}
        for old, new in ({"true": "True"} if language is PYTHON else spellings).items():
            statement = statement.replace(old, new)
    for pattern, text in language.statements.items():
        if found := re.fullmatch(pattern, statement):
            return found.expand(text)
    return statement


def source(language, scorer, game, length, symbols, repeats, words):
    return Template(language.frame).substitute(
        scorer=translated(language, scorer),
        game=translated(language, game),
        length=length,
        symbols=symbols,
        repeats=str(repeats).lower(),
        words="".join(f'"{word}", ' for word in words),
        python_draw=f"random.{'choices' if repeats else 'sample'}(SYMBOLS, k=CODE_LENGTH)",
        ruby_draw="Array.new(CODE_LENGTH) { SYMBOLS.sample }"
        if repeats
        else "SYMBOLS.sample(CODE_LENGTH)",
    )
