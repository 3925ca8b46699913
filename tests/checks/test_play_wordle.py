"""Playing a Wordle: its words, hard mode and keyboard, and a game that draws from a seed."""

import inspect
import random
import sys
from contextlib import closing
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from string import ascii_lowercase

import pytest

import pegcheck
from pegcheck._checks import play
from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.choice import ReaderChooser
from pegcheck._checks.play.codes import Vocabulary
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.guesses import Guesser
from pegcheck._checks.play.log import Exchange, GameLog
from pegcheck._checks.play.series import Series
from pegcheck._checks.play.setup import Setup
from pegcheck._config.play import play_config
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.transcript import Reply, Turn
from pegcheck._files.words import common_words
from pegcheck._judging.transcript_rules import FAULTS
from pegcheck._targets.console.starting import Console
from pegcheck._targets.responses import Responses
from pegcheck_oracle import feedback
from support import ROOT
from support.calls import marks_of
from support.console import responses
from support.games import MODELS

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_waits")]
on_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

WORDS = common_words()


def keeps_to_hard_mode(rows, word):
    return all(
        word[place] == letter if mark == 2 else True
        for guess, marks in rows
        for place, (letter, mark) in enumerate(zip(guess, marks, strict=True))
    ) and has_the_letters(rows, word)


def has_the_letters(rows, word):
    found = ([g for g, mark in zip(*row, strict=True) if mark] for row in rows)
    return all(word.count(letter) >= row.count(letter) for row in found for letter in row)


def has_each_letter_once(rows, word):
    tiles = (tile for row in rows for tile in zip(*row, word, strict=True))
    return all(now == g if mark == 2 else g in word for g, mark, now in tiles if mark)


def avoids_absent_letters_too(rows, word):
    absent = {g for row in rows for g, mark in zip(*row, strict=True) if not mark}
    present = {g for row in rows for g, mark in zip(*row, strict=True) if mark}
    return keeps_to_hard_mode(rows, word) and not (absent - present) & set(word)


class Wordle:
    def __init__(self, secret, score=feedback, known=WORDS, is_legal=None, key=max):
        self.secret, self.score, self.known = secret, score, known
        self.is_legal, self.key = is_legal, key
        self.rows, self.keys = [], {}

    def __call__(self, word):
        if len(self.rows) == 6 or self.secret in dict(self.rows):
            return "Game over"
        if word not in self.known:
            return "Not in the word list."
        if self.is_legal and not self.is_legal(self.rows, word):
            return "That is not allowed."
        marks = self.score(self.secret, word).marks
        self.rows.append((word, marks))
        for letter, mark in zip(word, marks, strict=True):
            self.keys[letter] = self.key(self.keys.get(letter, 0), mark)
        return "".join("-YG"[m] for m in marks) + ("\nYou win!" if word == self.secret else "")


def hidden(answers=WORDS, **parts):
    rng = random.Random(0)
    return lambda: Wordle(rng.choice(answers), **parts)


class Seeded:
    """A target that draws its word from a seed, and shows a keyboard."""

    sets_secret = False

    def __init__(self, **parts):
        self.parts, self.guesses = parts, 0

    def start_seeded(self, seed):
        self.wordle = Wordle(random.Random(seed).choice(WORDS), **self.parts)
        self.opening = Responses().of("")
        return self

    def guess(self, typed):
        self.guesses += 1
        response = Responses().of(self.wordle(typed), typed)
        return type(response)(**vars(response) | {"keyboard": dict(self.wordle.keys)})

    def redact(self, text):
        return text

    def close(self):
        pass


@pytest.fixture
def play_seeded(monkeypatch):
    def run(target, **options):
        monkeypatch.setattr(play, "connect", lambda *_: target)
        config = play_config({"preset": "wordle", "code_as": "string", **options}, lambda: None)
        return play.Play(config).run(Progress(), Stop())

    return run


def play_console(source, *arguments, file="wordle.py", games=3, **options):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(source, "utf-8")
    command = [sys.executable, "-ISX", "utf8", file, *arguments]
    config = play_config({"command": command, "games": games, **options})
    return play.Play(config).run(Progress(), Stop())


def causes(run):
    return [finding.advice.cause for finding in run.findings]


def test_a_wordle_is_recognised_by_its_replies_and_pinned():
    run = pegcheck.play(hidden())
    assert (run.verdict, run.learnt["preset"], run.profile.length) == ("pass", "wordle", (5, 5))
    assert "Recognised a Wordle" in run.notes[0]
    assert "leading-zeros-dropped" not in run.played.faults_not_shown


def test_words_that_it_does_not_know_are_excused_though_later_refusals_say_more():
    known = WORDS[::3] + WORDS[1::3]
    games = hidden(known, known=known)

    def start():
        game = games()
        return lambda word: game(word).replace("list.", "list." + " Keep going." * bool(game.rows))

    run = pegcheck.play(start, preset="wordle", games=8)
    assert run.verdict == "pass", run.error


def test_no_other_length_excuses_a_game_that_takes_only_words():
    def five_marks(secret, guess):  # As if the secret had a sixth letter.
        found = feedback(f"{secret}e", f"{guess}?")
        return found._replace(marks=found.marks[:5])

    run = pegcheck.play(hidden(score=five_marks), preset="wordle")
    assert run.verdict == "fail", run.error


def test_a_game_whose_word_has_another_length_now_and_then_is_not_blamed():
    words, rng = WORDS[:12], random.Random(1)

    def start():
        if rng.random() < 0.3:
            return lambda word: "Invalid: it has 6 letters."
        return Wordle(rng.choice(words), known=words)

    Path("words.txt").write_text("\n".join(words))
    run = pegcheck.play(start, words="words.txt", games=8)
    assert (run.verdict, "--length" in run.error) == ("error", True)


def test_words_in_another_script_give_their_alphabet():
    cyrillic = str.maketrans(ascii_lowercase, "".join(map(chr, range(0x430, 0x44A))))
    words = [word.translate(cyrillic) for word in WORDS[::4]]
    Path("words.txt").write_text("\n".join(words), "utf-8")
    start = hidden(words, known=words, score=MODELS["guess-membership"])
    assert pegcheck.play(start, words="words.txt").verdict == "fail"


def test_a_game_that_takes_only_capitals():
    words = [word.upper() for word in WORDS]
    run = pegcheck.play(hidden(words, known=words, score=MODELS["guess-membership"]))
    assert (run.verdict, run.learnt["alphabet"]) == ("fail", "A..Z")


def test_a_fault_outside_the_catalogue_is_found_though_it_rules_out_every_word():
    def score(secret, guess):
        right = feedback(secret, guess)
        return right._replace(
            marks=[0 if right.marks[0] == 1 else right.marks[0], *right.marks[1:]]
        )

    assert pegcheck.play(hidden(score=score), preset="wordle", games=8).verdict == "fail"


def evidence_of(*games, **options):
    """Each game gives the row that was shown for each guess."""
    logs = []
    for game in games:
        shown = Responses()
        logs.append(GameLog(shown.of("")))
        for word, row in game.items():
            code = tuple(map(ascii_lowercase.index, word))
            logs[-1].exchanges.append(Exchange(code, shown.of(row, word)))
    config = play_config({"preset": "wordle", **options}, hidden())
    return ReaderChooser(Setup(config, None)).choose(logs, None)


@pytest.mark.parametrize(("turns", "counts"), [(2, False), (3, True)])
def test_an_anagram_in_the_last_turn_shows_no_false_win(turns, counts):
    evidence = evidence_of({"moist": "---YY", "least": "YYGYY"}, turns=turns)  # Secret: stale.
    assert evidence.has_anagram == counts


def test_two_marks_that_look_alike_are_not_taken_for_a_fault():
    """As on a terminal with few colours. These replies fit a misplaced mark that steals a green."""
    rows = {"pupal": "o..oo", "alarm": "oo...", "leapt": "o.ooo", "salty": "oooo."}
    evidence = evidence_of({**rows, "splat": "ooooo"}, {"irere": "#####"})
    assert (bool(evidence.wrong), evidence.is_chosen) == (True, False)


def test_marks_in_order_are_no_pegs_in_a_wordle():
    run = pegcheck.play(hidden(score=MODELS["sorted-positions"]), preset="wordle")
    assert [finding.faults for finding in run.findings] == [("sorted-positions",)]


@pytest.mark.parametrize(
    ("is_legal", "breaches"),
    [
        (keeps_to_hard_mode, []),
        (has_the_letters, [Breach.TAKES_ILLEGAL_GUESS]),
        (avoids_absent_letters_too, [Breach.REFUSES_LEGAL_GUESS]),
    ],
)
def test_hard_mode(is_legal, breaches):
    def start(secret):
        return Wordle(secret, is_legal=is_legal)

    run = pegcheck.play(start, preset="wordle", code_as="string", hard_mode=True, games=6)
    assert (run.error, causes(run)) == (None, [breach.advice.cause for breach in breaches])


def test_hard_mode_counts_a_letter_that_was_found_twice():
    """Few real words allow such a guess, so these are made up."""
    words = [f"{first}ee{last}" for first in ("sh", "sw", "st") for last in "ptd"]
    known = [*words, *(f"e{w[:2]}{w[4]}e" for w in words), *(w.replace("ee", "ae") for w in words)]
    Path("words.txt").write_text("\n".join(known))
    game = hidden(words, known=known, is_legal=has_each_letter_once)
    run = pegcheck.play(game, preset="wordle", hard_mode=True, words="words.txt")
    assert causes(run) == [Breach.TAKES_ILLEGAL_GUESS.advice.cause], run.error


def test_hard_mode_is_excused_without_the_flag():
    run = pegcheck.play(hidden(is_legal=keeps_to_hard_mode), preset="wordle")
    assert run.verdict == "pass", run.error


def test_a_key_that_is_lowered_is_a_finding(play_seeded):
    run = play_seeded(Seeded(key=lambda old, new: new or old))
    assert causes(run) == [Breach.WRONG_KEY.advice.cause]
    assert run.findings[0].shown.reason.endswith("is misplaced, and should be exact.")


def saying(ending):
    """A Wordle that ends with what `ending` makes of its secret, and whether it is won."""
    rng = random.Random(0)

    def start():
        wordle = Wordle(rng.choice(WORDS))

        def answer(word):
            rows, shown = len(wordle.rows), wordle(word).partition("\n")[0]
            is_last = len(wordle.rows) > rows and (word == wordle.secret or rows == 5)
            return f"{shown}\n{ending(wordle.secret, word == wordle.secret)}" if is_last else shown

        return answer

    return start


@pytest.mark.parametrize(
    ("ending", "breach"),
    [
        (lambda word, won: "Splendid! 1 won" if won else f"The word was {word}. 0 won", None),
        (lambda word, won: "You win!" if won else "Your last word was wrong.", None),
        (lambda word, won: f"You lose, the word was {word}", Breach.WIN_CALLED_LOSS),
        (
            lambda word, won: "You win!" if won else f"The word was {word[::-1]}",
            Breach.NAMES_ANOTHER_SECRET,
        ),
    ],
)
def test_the_last_words_of_a_wordle(ending, breach):
    run = pegcheck.play(saying(ending), preset="wordle", result="marks:G,Y,-")
    assert (run.error, causes(run)) == (None, [breach.advice.cause] if breach else [])
    assert "a keyboard, since none was read" in run.unchecked


@pytest.mark.parametrize(("says", "verdict"), [("Hint: look at the keys", "pass"), ("", "fail")])
def test_a_key_may_tell_more_than_the_rows_after_a_hint(play_seeded, says, verdict):
    class Hinting(Seeded):
        def guess(self, typed):
            response, wordle = super().guess(typed), self.wordle
            if len(wordle.rows) != 3:
                return response
            wordle.keys[wordle.secret[0]] = 2
            hinted = Responses().of(f"{response.text}\n{says}", typed)
            return replace(hinted, keyboard=dict(wordle.keys))

    assert play_seeded(Hinting()).verdict == verdict


def test_a_guess_to_lower_a_key_repeats_its_letter_if_it_can():
    crane, *words = (tuple(ord(c) - 97 for c in w) for w in ("crane", "pecks", "occur", "stick"))
    setup = Setup(play_config({"preset": "wordle"}, hidden()), Vocabulary((*words,), (*words,)))
    guesser = Guesser(Evidence(setup), (2, 7, 8, 11, 3), Rng.seeded(0, "keys"))
    guesser.tell(crane, Turn(crane, Reply.of_marks([2, 0, 0, 0, 0])))
    assert guesser.key_lowering_guess() == words[1]


def test_a_right_game_with_seeds_passes_after_few_guesses(play_seeded):
    target = Seeded()
    assert play_seeded(target).verdict == "pass"
    assert target.guesses < 120


def test_a_seed_that_was_won_shows_its_secret_and_replays(play_seeded):
    score = MODELS["one-misplaced-per-symbol"]
    (finding,) = play_seeded(Seeded(score=score)).findings
    assert "".join(finding.shown.secret) == random.Random(finding.narrowing["seed"]).choice(WORDS)
    assert len(finding.shown.turns) == 1
    options = {"reply": "^([GY-]+)$", "result": "marks:G,Y,-", **finding.narrowing}
    assert play_seeded(Seeded(score=score), **options).exit_status == 1
    assert play_seeded(Seeded(), **options).exit_status == 0


@on_a_terminal
def test_a_console_wordles_own_words_and_keyboard():
    source = (ROOT / "examples/wordle/game.py").read_text("utf-8")
    mended = source.replace("row = marks(secret, guess)", "row = marks_of(secret, guess)")
    lowering = mended.replace("max(mark, keys.get(letter, ABSENT))", "mark")
    told = lowering.replace("random.choice(WORDS)", "sys.argv[1]")
    run = play_console(f"import sys\n{inspect.getsource(marks_of)}\n{told}", "{secret}", games=4)
    assert causes(run) == [Breach.WRONG_KEY.advice.cause], run.error
    assert "those of wordle.py" in run.notes[0]


IN_TWO_LANGUAGES = f"""
{inspect.getsource(marks_of)}
words = open("english.txt").read().split()
secret = words[7]
for turn in range(1, 7):
    while (guess := input("Your word: ")) not in words:
        print(guess, "not found in the English dictionary.")
    if guess == secret or turn == 6:
        break
    print("".join("⬛🟨🟩"[mark] for mark in marks_of(secret, guess)))
print("You win!" if turn < 6 else "You lost.")
"""


@on_a_terminal
def test_a_list_that_is_refused_is_passed_over_and_a_last_turn_may_win():
    Path("english.txt").write_text("\n".join(WORDS[::3]))
    Path("backwards.txt").write_text("\n".join(f"{word[:0:-1]}x" for word in WORDS[::8]))
    run = play_console(IN_TWO_LANGUAGES, games=6)
    assert causes(run) == [Breach.WIN_CALLED_LOSS.advice.cause], run.error
    assert "those of english.txt" in run.notes[0]


@on_a_terminal
def test_an_answer_that_is_no_allowed_guess_is_no_pass():
    Path("answers.txt").write_text("\n".join([*WORDS[:40], *WORDS[:20], "cairo"]))
    Path("allowed.txt").write_text("\n".join(WORDS[:200]))
    source = f"""{inspect.getsource(marks_of)}
import sys
allowed = open("allowed.txt").read().split()
for turn in range(6):
    while (guess := input("Your word: ")) not in allowed:
        print("Not in the word list.")
    print("".join("⬛🟨🟩"[mark] for mark in marks_of(sys.argv[1], guess)))
    if guess == sys.argv[1]:
        break
print("You win!" if guess == sys.argv[1] else "You lose.")
"""
    run = play_console(source, WORDS[7], games=6)
    assert (run.exit_status, "it refuses cairo" in run.error) == (2, True)


@on_a_terminal
def test_a_wordle_that_waits_at_its_menu_is_advised_as_one():
    run = play_console('while input("Mängime? ") != "jah":\n    print("Kuidas?")', games=1)
    assert all(part in run.error for part in (f"tried '{WORDS[0]}'", "--menu")), run.error


REFUSES_IN_ITS_OWN_WAY = f"""
import sys
{inspect.getsource(marks_of)}
words = open("words.txt").read().split()[::int(sys.argv[2])]
for turn in range(6):
    while (guess := input("> ")) not in words[1:]:
        print(sys.argv[1], end="")
    marks = marks_of("abbey", guess)
    print(*(["gris", "amarillo", "verde"][mark] for mark in marks))
    if min(marks) == 2:
        break
"""


def play_refusing(refusal, step):
    Path("words.txt").write_text("\n".join(WORDS[:60]))
    source = REFUSES_IN_ITS_OWN_WAY.replace("abbey", WORDS[20])
    return play_console(source, refusal, str(step), games=6)


@on_a_terminal
@pytest.mark.parametrize("refusal", ["Esa no vale\n", "\x1b[A\x1b[K"], ids=["said", "erased"])
def test_a_refusal_is_learnt_from_letters_that_are_no_word(refusal):
    run = play_refusing(refusal, 2)
    assert (run.ledger.wrong, run.ledger.unknown, run.played.won > 0) == (0, 0, True), run.error


@on_a_terminal
def test_a_game_that_refuses_every_word_is_said_to():
    error = play_refusing("Esa no vale\n", 100).error
    assert all(part in error for part in ("every guess was refused", "--words", "--length")), error


DROPS_KEYS_WHILE_IT_DRAWS = """
import os, tty
typed = ""
while not typed.endswith("\\r"):
    print(".", end="", flush=True)
    tty.setraw(0)  # It throws away what has been typed ahead.
    typed += os.read(0, 1).decode()
print("\\nGot", typed)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs to see that a process is reading")
def test_a_game_that_reads_keys_gets_them_one_by_one():
    with closing(Console([sys.executable, "-c", DROPS_KEYS_WHILE_IT_DRAWS])) as console:
        assert "Got crane" in console.start(None).guess("crane").text


KEEPS_A_REFUSED_WORD = """
import os, tty
tty.setcbreak(0)
typed = ""
while True:
    print(f"\\r\\033[K> {typed}", end="", flush=True)
    key = os.read(0, 9).decode()  # As in Node, keys that come together are one.
    if key != "\\n":
        typed = typed[:-1] if key == "\\x7f" else typed + key
    elif typed == "crane":
        typed = print("\\nTaken.") or ""
    else:
        print("\\nNot in the word list.")
"""


@on_a_terminal
@pytest.mark.parametrize("echo", ["{typed}", "{typed.upper()}"])
def test_a_refused_word_that_stays_at_the_prompt_is_erased(echo):
    source = KEEPS_A_REFUSED_WORD.replace("{typed}", echo)
    with closing(Console([sys.executable, "-c", source])) as console:
        game = console.start(None)
        assert "Not in" in game.guess("xxxxx").text
        assert "Taken" in game.guess("crane").text
        game.close()


def test_a_word_with_an_anagram_is_set_as_the_secret():
    def start(secret):
        def answer(word):
            marks = "".join("-YG"[mark] for mark in feedback(secret, word).marks)
            return marks + "\nYou win!" * (sorted(word) == sorted(secret))

        return answer

    run = pegcheck.play(start, preset="wordle", code_as="string", games=8)
    assert causes(run) == [Breach.FALSE_WIN.advice.cause]


def wins_on_an_anagram(secrets, known=None):
    """It shows no marks for a win. Without `known`, it takes any letters."""
    secrets = cycle(secrets)

    def start():
        secret = next(secrets)
        game = Wordle(secret)

        def answer(word):
            game.known = known or [word]
            is_won = word in game.known and sorted(word) == sorted(secret) and len(game.rows) < 6
            game.secret = word if is_won else game.secret
            said = game(word)
            return "You win!" if "win" in said else said

        return answer

    return start


NO_ANAGRAMS = list({"".join(sorted(word)): word for word in WORDS[:30]}.values())


def test_letters_that_are_no_word_are_tried_as_an_anagram():
    run = pegcheck.play(wins_on_an_anagram(NO_ANAGRAMS), preset="wordle", games=6)
    assert causes(run) == [Breach.FALSE_WIN.advice.cause]


def test_play_goes_on_until_a_secret_has_an_anagram():
    words = [*NO_ANAGRAMS[:24], "lemon", "melon", "night", "thing"]
    Path("words.txt").write_text("\n".join(words))
    run = pegcheck.play(wins_on_an_anagram(words, words), words="words.txt")
    assert causes(run) == [Breach.FALSE_WIN.advice.cause]


def test_a_pass_says_that_no_anagram_could_be_tried():
    Path("words.txt").write_text("\n".join(NO_ANAGRAMS))
    run = pegcheck.play(hidden(NO_ANAGRAMS), words="words.txt")
    assert run.verdict == "pass", run.error
    assert "a guess that is an anagram of the secret" in run.unchecked


def in_signs(score, words=WORDS[::12]):
    """A game of four turns, whose signs no notation explains."""
    rng = random.Random(0)

    def start():
        secret, guesses = rng.choice(words), []

        def answer(word):
            guesses.append(word)
            if len(guesses) > 4 or secret in guesses[:-1]:
                return "Game over"
            row = " ".join("%&@"[mark] for mark in score(secret, word))
            return "You win!" if word == secret else row

        return answer

    Path("words.txt").write_text("\n".join(words))
    return start


def by_first_copies(secret, guess):
    return [(c in secret) + (secret.find(c) == guess.find(c)) for c in guess]


def test_wins_show_what_signs_mean_though_no_catalogued_fault_fits():
    run = pegcheck.play(in_signs(by_first_copies), words="words.txt", seed=2)
    assert (run.verdict, run.learnt.get("result")) == ("fail", "marks:@,&,%"), run.error


def test_a_wordle_that_cannot_be_read_is_not_advised_to_count_pegs():
    error = pegcheck.play(lambda: lambda word: f"Hm, {word[0]}.", preset="wordle", games=1).error
    assert ("--result marks:" in error, "black" in error) == (True, False), error


OF_CHANGING_LENGTH = """
with open("starts", "ab", buffering=0) as starts:
    starts.write(b".")
    secret = ["pantalla", "gatito", SECRET][starts.tell() % 3]
print(ANNOUNCEMENT)
for turn in range(6):
    guess = input("> ")
    print(*("🟩" if a == b else "🟨" if a in secret else "⬛" for a, b in zip(guess, secret)))
"""


def of_changing_length(secret, announcement):
    return OF_CHANGING_LENGTH.replace("SECRET", repr(secret)).replace("ANNOUNCEMENT", announcement)


@on_a_terminal
@pytest.mark.parametrize("announcement", ['len(secret), "caracteres"', '"_ " * len(secret)'])
def test_a_game_is_started_until_its_word_has_the_length(announcement):
    command = [sys.executable, "-ISc", of_changing_length("perro", announcement)]
    with closing(Console(command)) as console:
        console.word_length = 5
        for _ in range(4):
            with closing(console.start(None)) as game:
                assert game.guess("perro").text.count("🟩") == 5


@on_a_terminal
def test_a_wordle_is_known_by_its_folder_and_the_advised_length_works(monkeypatch):
    monkeypatch.setattr("pegcheck._targets.console.starting._MOST_STARTS", 4)
    source = of_changing_length("cereza", 'len(secret), "caracteres"').replace("pantalla", "camino")
    assert "Try --length 6" in play_console(source, file="MiWordle/juego.py").error
    assert play_console(source, file="MiWordle/juego.py", length=6).verdict == "fail"


OPENS_A_LIST_ABOVE = """
words = open("../lista.txt").read().split()
for turn in range(6):
    while (guess := input("Palabra: ")) not in words:
        print("No vale")
    print(*("🟩" if a == b else "🟨" if a in words[3] else "⬛" for a, b in zip(guess, words[3])))
    if guess == words[3]:
        break
"""


@on_a_terminal
def test_a_list_above_its_folder_is_found_by_the_path_that_it_names(monkeypatch):
    Path("lista.txt").write_text("\n".join(word[::-1] for word in WORDS[:12]))
    Path("build").mkdir()
    monkeypatch.chdir("build")
    assert "those of lista.txt" in play_console(OPENS_A_LIST_ABOVE, file="juego.py").notes[0]


LEAVES_A_REFUSAL_STANDING = """
print("\\033[2J\\033[H")
while True:
    guess = input("\\033[3H\\033[K> ")
    print(f"\\033[H{guess} is taken" if guess == "crane" else f"\\033[2H{guess} is not a word")
"""


@on_a_terminal
def test_a_refusal_that_quotes_an_earlier_guess_is_passed_over():
    _, shown = responses([sys.executable, "-c", LEAVES_A_REFUSAL_STANDING], ["xxxxx", "crane"])
    assert ["not a word" in response.value.text for response in shown] == [True, False]


def test_no_key_is_blamed_after_a_row_that_was_not_read(play_seeded):
    class Garbled(Seeded):
        def guess(self, typed):
            response = super().guess(typed)
            is_garbled = response.text.startswith("Y") and len(self.wordle.rows) == 2
            return replace(response, value="?", text="?") if is_garbled else response

    run = play_seeded(Garbled(), reply="^([GY-]+)$", result="marks:G,Y,-", games=12)
    assert (run.verdict, run.findings) == ("error", ())


def test_wins_in_unknown_words_settle_the_length():
    rng = random.Random(0)

    def start():
        secret, guesses = rng.choice(WORDS[:40]), []

        def answer(word):
            guesses.append(word)
            if len(guesses) > 6 or secret in guesses[:-1]:
                return "Game over"
            marks = feedback(f"{secret}e", f"{word}?").marks[:5]  # As with a sixth letter.
            return "".join("-YG"[m] for m in marks) + "\nBien. Play again?" * (word == secret)

        return answer

    Path("words.txt").write_text("\n".join(WORDS[:40]))
    assert pegcheck.play(start, words="words.txt", preset="wordle").verdict == "fail"


PAUSES = f"""
import time
{inspect.getsource(marks_of)}
for turn in range(4):
    marks = marks_of("abbey", input("> "))
    time.sleep(0.6 * (turn == 0))
    print("".join("⬛🟨🟩"[mark] for mark in marks))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs to see that a process sleeps")
def test_a_game_that_pauses_is_played_side_by_side(monkeypatch):
    counts, play_some = [], Series._play
    monkeypatch.setattr("pegcheck._checks.play.series.SLOW_SECONDS", 0)
    monkeypatch.setattr(
        Series, "_play", lambda *given: play_some(*given) or counts.append(given[2])
    )
    run = play_console(PAUSES)
    assert (counts, run.played.games, run.ledger.wrong) == ([2], 3, 0)


def test_a_wordle_is_recognised_though_few_words_get_marks():
    words = ["which", "views", "didst", "salts", "domed", "other", "lanky"]
    Path("words.txt").write_text("\n".join(words))
    run = pegcheck.play(hidden(["lanky"], known=words), words="words.txt", games=3)
    assert run.learnt.get("preset") == "wordle", run.error


def test_a_guess_is_found_that_shows_a_fault_of_few_secrets():
    abbey, crane, *words = (
        tuple(ord(c) - 97 for c in word) for word in ("abbey", "crane", "derby", "table", "bobby")
    )
    setup = Setup(play_config({"preset": "wordle"}, hidden()), Vocabulary((*words,), (*words,)))
    evidence = Evidence(setup)
    evidence.faults = [rule for rule in FAULTS if rule.name == "exact-cancels-misplaced"]
    rng = Rng.seeded(0, "exposing")
    assert Guesser(evidence, abbey, rng).exposing_guess() == words[2]
    assert Guesser(evidence, crane, rng).exposing_guess() is None


def test_a_guess_that_another_question_swallows_brings_no_blame():
    rng = random.Random(0)

    def start():
        game, turns = Wordle(rng.choice(WORDS[:40])), cycle([True, False])

        def answer(word):
            if next(turns):
                return game(word)
            return "You lose" if len(game.rows) == 3 else "Next word, please."

        return answer

    Path("words.txt").write_text("\n".join(WORDS[:40]))
    run = pegcheck.play(start, words="words.txt", preset="wordle", games=10)
    assert (run.verdict, run.findings) == ("error", ())


OF_FOUR_TURNS = """
def play(turns):
    for turn in range(turns):
        guess = input("Word: ")
        left = [s for s, g in zip("other", guess) if s != g]
        for s, g in zip("other", guess):
            print(end="G" if s == g else "Y" if g in left and not left.remove(g) else "-")
        if guess == "other":
            return print("\\nJee!") or turn
        print("\\nYou lose!" * (turn == 3))
    return 4
"""


@on_a_terminal
def test_a_turn_after_you_lose_fails():
    run = play_console(OF_FOUR_TURNS + "play(5)", games=4)
    assert causes(run) == [Breach.ENDS_LATE.advice.cause]


@on_a_terminal
@pytest.mark.parametrize(("kept", "is_early"), [("4", False), ("max(1, turns - used)", True)])
def test_a_game_ends_at_its_menu_and_is_played_again_from_there(kept, is_early):
    main = f"turns = 4\nwhile int(input('Menu: ')):\n    used = play(turns)\n    turns = {kept}"
    run = play_console(OF_FOUR_TURNS + main, games=8, menu=["1"], turns=4)
    assert ["Only second rounds" in cause for cause in causes(run)] == [True] * is_early
    assert is_early or (run.ledger.unknown, run.ledger.wrong) == (0, 0), run.error


@on_a_terminal
def test_a_reply_is_drawn_above_the_saved_cursor():
    source = "input('row\\n> '); input('\\033[s\\033[2Agreen\\033[u\\033[2A\\033[u\\033[>1unext')"
    with closing(Console([sys.executable, "-ISc", source])) as console:
        game = console.start(None)
        game.guess("crane")
        assert game.screen == "green\n> crane\nnext"
