"""A console game that can take on the habits of real ones: game.py [NAME=VALUE]...

style    how a reply is shown: a key of STYLES
form     how a guess is typed: string, spaces, commas, list, lines, or characters (all is scored)
symbols  with commas between them;  secret  likewise, "clock" or "next";  turns
habits   with commas between them: see `has` below;  trouble  what goes wrong in the second turn
"""

# Other modules are imported where a habit needs them, since they would double every start.
import sys
import time

OPTIONS = dict(word.split("=", 1) for word in sys.argv[1:])
SYMBOLS = OPTIONS.get("symbols", "1,2,3,4,5,6").split(",")
FORM = OPTIONS.get("form", "string")
TURNS = int(OPTIONS.get("turns", 10))
CLEAR = "\033[H\033[2J"
FRUIT = "🍎🍊🍋🍏🍇🍒"


def has(habit):
    return habit in OPTIONS.get("habits", "").split(",")


def marks(secret, guess):
    """2 for exact, 1 for misplaced and 0 for absent, at each position."""
    pairs = list(zip(secret, guess, strict=False))
    left = [ours for ours, theirs in pairs if ours != theirs]
    found = []
    for ours, theirs in pairs:
        found.append(2 if ours == theirs else int(theirs in left))
        if found[-1] == 1 and not has("wrong"):
            left.remove(theirs)
    return found


class Row:
    def __init__(self, number, secret, guess):
        self.number, self.guess, self.marks = number, guess, marks(secret, guess)
        self.black, self.white = self.marks.count(2), self.marks.count(1)
        self.echo = " ".join(guess)

    def pegs(self, black, white, filler=None):
        rest = [filler] * (4 - self.black - self.white) if filler else []
        return [black] * self.black + [white] * self.white + rest

    def marked(self, mark):
        return [int(s) for s, m in zip(self.guess, self.marks, strict=True) if m == mark]

    def text(self, black, white, filler=None, between=""):
        return between.join(self.pegs(black, white, filler))


def paint(code, text):
    return f"\033[{code}m{text}\033[0m"


def left_out(row):
    parts = [f"{n} {name}" for n, name in ((row.black, "black"), (row.white, "white")) if n]
    return ", ".join(parts) or "No matches"


def left_out_lines(row):
    parts = [f"{name}: {n}" for n, name in ((row.black, "Exact"), (row.white, "Misplaced")) if n]
    return "\n".join(parts)


def plural(row):
    bulls = "1 bull" if row.black == 1 else f"{row.black} bulls"
    cows = "1 cow" if row.white == 1 else f"{row.white} cows"
    return f"You have {bulls} and {cows}."


def table(rows):
    return [f"{row.number:2}. {row.echo} | {row.text('X', 'O', '-')}" for row in rows]


def board(lines):
    legend = "X = right place, O = wrong place. For example: 1 2 3 4 | XXO-"
    return "\n".join([CLEAR + legend, *lines])


def empty(rows):
    return ["    . . . . | ...."] * (TURNS - len(rows))


def coloured_echo(row):
    return "".join(paint(31 + SYMBOLS.index(symbol), "●") for symbol in row.guess)


def fruit(row):
    return " ".join(FRUIT[SYMBOLS.index(symbol)] for symbol in row.guess)


def wordle(row):
    colours = {2: 32, 1: 33, 0: 90}
    return "".join(paint(colours[m], s) for m, s in zip(row.marks, row.guess, strict=False))


def sentences(row):
    said = ["is not in the code", "is in the wrong place", "is in the right place"]
    return "\n".join(f"{s} {said[m]}" for m, s in zip(row.marks, row.guess, strict=False))


def in_words(row):
    words = ["no", "one", "two", "three", "four"]
    return f"{words[row.black].title()} black and {words[row.white]} white"


def in_place(row):
    """Writes one row of a board that stays on the screen."""
    return f"\033[{row.number + 2};1H{row.echo}  {row.text('B', 'W', '.')}\033[20;1H\033[J"


ONE_ROW = {
    "labels": lambda r: f"{r.black} black, {r.white} white",
    "label-lines": lambda r: f"Well placed pieces: {r.black}\nMisplaced pieces: {r.white}",
    "white-first": lambda r: f"| White: {r.white} | Black: {r.black} |",
    "of-four": lambda r: f"{r.black} of 4 exact, {r.white} of 4 misplaced",
    "total": lambda r: f"{r.black + r.white} in total, {r.black} exact",
    "foreign": lambda r: f"Goede plek: {r.black}, andere plek: {r.white}",
    "dutch": lambda r: f"{r.black} op de juiste plek, {r.white} op een verkeerde plek",
    "of-which": lambda r: f"{r.black + r.white} are present, of which {r.black} are exact",
    "sentences": sentences,
    "in-words": in_words,
    "a-b": lambda r: f"{r.black}A{r.white}B",
    "a-b-first": lambda r: f"Your clues: A{r.black} B{r.white}",
    "details": lambda r: f"Exact: {r.black} {r.marked(2)}\nMisplaced: {r.white} {r.marked(1)}",
    "cells": lambda r: " | ".join(["", *r.guess, *r.pegs("B", "W", " "), ""]),
    "bare": lambda r: f"{r.echo} -> ({r.black}, {r.white})",
    "left-out": left_out,
    "left-out-lines": left_out_lines,
    "nothing-for-none": lambda r: plural(r) if r.black + r.white else "Nothing.",
    "plural": plural,
    "signs": lambda r: r.text("+", "-"),
    "words": lambda r: f"Your hints:\n{r.text('red', 'white', between=' ')}",
    "list": lambda r: f"Feedback: {r.pegs('black', 'white', 'none')}",
    "digits": lambda r: f"{r.echo}    {r.text('2', '1', '0', ' ')}",
    "letters": lambda r: f"{r.echo}    {r.text('B', 'W', '*')}",
    "pegs-first": lambda r: f"{r.text('X', 'O', '-')} | {r.echo}",
    "emoji": lambda r: f"| {fruit(r)} | {r.text('⚫️', '⚪️')} |",
    "colours": lambda r: f"{coloured_echo(r)} : {r.text(paint(31, '●'), paint(37, '●'))}",
    "bars": lambda r: r.text(paint(37, "|"), paint(31, "|"), between=" "),
    "backgrounds": lambda r: f"Hint: {r.text(paint(40, ' '), paint(47, ' '), between=' ')}",
    "marks": lambda r: "Result: " + "".join("-YG"[mark] for mark in r.marks),
    "wordle": wordle,
    "cleared": lambda r: f"{CLEAR}Black: {r.black}\nWhite: {r.white}",
    "wiped": lambda r: f"{r.black} black, {r.white} white\n{CLEAR}Next!",
    "in-place": in_place,
}
STYLES = {name: lambda rows, show=show: show(rows[-1]) for name, show in ONE_ROW.items()} | {
    "history": lambda rows: "\n".join(f"{r.echo}: {r.black} black, {r.white} white" for r in rows),
    "top-down": lambda rows: board([*table(rows), *empty(rows)]),
    "bottom-up": lambda rows: board([*empty(rows), *table(rows)[::-1]]),
    "newest-first": lambda rows: board(table(rows)[::-1]),
    "columns": lambda rows: "\n".join(
        [f"{CLEAR}Guess    Wrong place  Right place"]
        + [f"{r.echo}  {r.white:6} {r.black:12}" for r in rows]
    ),
    "numbered": lambda rows: "\n".join(
        f"#{r.number} {r.text('Black', 'White', between=' ')}" for r in rows
    ),
    "first-reply": lambda rows: ONE_ROW["labels"](rows[0]),
}


def read_keys(prompt):
    """Like some libraries, it knows Enter only if that comes by itself."""
    import os
    import tty

    tty.setcbreak(0)
    print(prompt, end="", flush=True)
    typed = ""
    while (keys := os.read(0, 8).decode()) not in ("\r", "\n", ""):
        typed += keys
    print(typed)
    return typed


def read(prompt):
    if has("loses-input"):
        import termios

        print(prompt, end="", flush=True)
        time.sleep(0.01)
        termios.tcflush(0, termios.TCIFLUSH)
        prompt = ""
    if has("keys"):
        return read_keys(prompt)
    if has("dev-tty"):
        print(prompt, end="", flush=True)
        with open("/dev/tty") as terminal:  # noqa: PTH123
            return terminal.readline().strip()
    return input(prompt)


def read_code(prompt):
    if FORM == "lines":
        code = []
        while len(code) < 4:
            symbol = read("" if has("silent") else f"Peg {len(code) + 1}: ")
            if symbol in SYMBOLS and not (has("no-repeats") and symbol in code):
                code.append(symbol)
            else:
                print("Not allowed.")
        return code
    text = read(prompt)
    separator = {"spaces": " ", "commas": ",", "list": ", "}.get(FORM)
    return text.split(separator) if separator else list(text)


def ask(turn):
    while True:
        guess = read_code(f"Guess {turn}: ")
        repeats = len(set(guess)) < len(guess)
        if has("scores-anything"):
            return guess
        if len(guess) != 4 or not set(guess) <= set(SYMBOLS):
            print("Invalid guess.")
        elif has("no-repeats") and repeats:
            print("Elk cijfer mag maar een keer." if has("foreign") else "No duplicates allowed.")
        else:
            return guess


def make_trouble(trouble):
    """Whatever it starts ends by itself within half a minute."""
    if not trouble:
        return
    import os
    import signal

    if trouble == "raise":
        raise IndexError("list index out of range")
    if trouble == "signal":
        os.kill(os.getpid(), signal.SIGKILL)
    if trouble == "hang":
        time.sleep(30)
    if trouble == "flood":
        for _ in range(100_000):
            print("Enter a guess! " * 5)
    if trouble == "bytes":
        os.write(1, b"\xff\xfe\xc3( \x1b[?1;2;3;4m\x1b[1;2;3;4A\n")
    if trouble == "fork":
        for leaves_session in (False, True):
            if (child := os.fork()) == 0:
                signal.signal(signal.SIGHUP, signal.SIG_IGN)
                if leaves_session:
                    os.setsid()
                os.execvp("sleep", ["sleep", "30"])
            print(f"child {child}")


def choose_secret():
    if has("asks-secret"):
        return read_code("Player one, your code: ")
    given = OPTIONS.get("secret") or ",".join(SYMBOLS[3::-1])
    if given == "next":  # Hidden, and never that of the game before.
        with open("starts", "ab", buffering=0) as starts:  # noqa: PTH123
            starts.write(b".")
            return [SYMBOLS[starts.tell() * 251 // 6**place % 6] for place in range(4)]
    if given != "clock":
        return given.split(",") if "," in given else list(given)
    import random

    chance = random.Random(int(time.time()))
    return chance.sample(SYMBOLS, 4) if has("no-repeats") else chance.choices(SYMBOLS, k=4)


def play():
    print(CLEAR + "Mastermind\n")
    if has("name"):
        read("Your name? ")
    while has("menu") and read("1) Play  2) Rules\n> ") != "1":
        pass
    secret, rows = choose_secret(), []
    print("Find the code in 10 tries." if has("promises-ten") else "Find the code.")
    for turn in range(1, TURNS + 1):
        if has("forgets") and turn == 12:
            secret = ["?"] * 4
        rows.append(Row(turn, secret, ask(turn)))
        while has("confirms") and read("Confirm your guess (y/n)? ") != "y":
            pass
        if turn == 2:
            make_trouble(OPTIONS.get("trouble"))
        if has("thinks"):
            print("Thinking:", end=" ", flush=True)
            time.sleep(float(OPTIONS["seconds"]))
        won = rows[-1].black == len(secret)
        if not won or not has("no-counts-on-win"):
            print(STYLES[OPTIONS.get("style", "labels")](rows))
        if has("late-win-loses") and (won or turn == TURNS):
            print("Gewonnen!" if turn < TURNS else "Verloren.")
            return
        if won:
            print("You win!")
            if not has("goes-on"):
                return
        if has("pause"):
            read("Press Enter to continue")
        while has("asks-to-go-on") and read("Continue? (yes/no) ") != "yes":
            pass
        if has("offers-hint") and turn == 3:
            read("Do you want a hint? (y/n) ")
    print("You lose. The code was", " ".join(secret))


if has("readline"):
    import readline  # noqa: F401
play()
while has("starts-again"):
    play()
make_trouble(OPTIONS.get("at-end"))
