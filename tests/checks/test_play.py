"""Playing and judging games that live in this process."""

import ast
import itertools
import random
import re
import string
from pathlib import Path

import pytest

import pegcheck
from pegcheck._checks.play.targets import own_files
from pegcheck._config.play import play_config
from pegcheck_oracle import feedback
from support.games import MODELS, Game, faulty, hidden, in_words, right, settable, spoiling

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_waits")]


def distinct(rng):
    return rng.sample(range(1, 7), 4)


def pinned(run):
    """The options that the run says to give."""
    (note,) = (note for note in run.notes if note.startswith("To pin"))
    call = ast.parse(f"f({note.partition(': ')[2]})", mode="eval").body
    return {each.arg: each.value.value for each in call.keywords}


def test_a_right_game_passes_and_says_what_that_rests_on():
    run = pegcheck.play(hidden())
    assert (run.verdict, run.played.games, run.played.faults_not_shown) == ("pass", 20, ())
    assert run.played.secrets >= 18
    assert run.played.won >= 15
    assert run.totals.passed == run.played.replies > 150
    again = pegcheck.play(hidden(), games=4, **pinned(run))
    assert again.verdict == "pass"
    assert not any(note.startswith("To pin") for note in again.notes)


@pytest.mark.parametrize("name", ["guess-membership", "running-count", "set-based", "pegs-swapped"])
def test_a_fault_is_named_though_the_secret_is_hidden(name):
    run = pegcheck.play(hidden(faulty(name)))
    (finding,) = run.findings
    assert (run.exit_status, finding.faults, finding.shown.secret) == (1, (name,), None)
    assert run.played.games < 20
    rows = [(list(map(int, turn.guess)), turn.reply.counts) for turn in finding.shown.turns]
    secrets = itertools.product(range(1, 7), repeat=4)
    assert not any(all(right(s, guess) == reply for guess, reply in rows) for s in secrets)


def test_secrets_without_repeats_cannot_show_some_faults():
    run = pegcheck.play(hidden(faulty("secret-membership"), draw=distinct))
    assert run.verdict == "pass"
    assert "secret-membership" in run.played.faults_not_shown
    assert "guess-membership" not in run.played.faults_not_shown


def test_where_the_secret_can_be_set_the_finding_is_shrunk_and_replays():
    run = pegcheck.play(settable(faulty("guess-membership")))
    (finding,) = run.findings
    (turn,) = finding.shown.turns
    assert len({*finding.shown.secret, *turn.guess}) == 2
    codes = f"{''.join(finding.shown.secret)} {''.join(turn.guess)}"
    options = pinned(run) | {"replay": codes}
    assert pegcheck.play(settable(faulty("guess-membership")), **options).exit_status == 1
    assert pegcheck.play(settable(), **options).exit_status == 0


@pytest.mark.parametrize("show", [in_words, lambda game, *counts: counts])
def test_a_game_that_spoils_its_secret_is_shown_in_two_turns(show):
    (finding,) = pegcheck.play(settable(spoiling, show)).findings
    assert (finding.faults, len(finding.shown.turns)) == ((), 2)
    assert "changes the secret" in finding.advice.cause


def test_a_game_that_goes_wrong_only_in_its_last_turns_is_not_told_to_score_otherwise():
    rng = random.Random(0)

    def start():
        game = Game(rng.choices(range(1, 7), k=4), turns=12)

        def guess(code):
            if len(game.history) == 10:
                game.secret = [0] * 4
            return "Game over" if game.is_over else in_words(game, *game.guess(code))

        return guess

    (finding,) = pegcheck.play(start).findings
    assert finding.advice.symptom == "The first 10 replies of every game fit the rule."
    assert "long game" in finding.advice.fix


def test_a_game_that_repeats_its_first_reply():
    (finding,) = pegcheck.play(
        hidden(show=lambda game, *_: in_words(game, *game.history[0]))
    ).findings
    assert "reply to its first guess" in finding.advice.cause


def five_pegs():
    begin = hidden(length=5)

    def start():
        answer = begin()
        return lambda code: answer([*code, 0])

    return start


@pytest.mark.parametrize(
    ("start", "options", "advice"),
    [
        (five_pegs(), {}, "--length 5"),
        (hidden(symbols=range(1, 10)), {}, "--alphabet"),
        (hidden(), {"repeats": "guess"}, "--repeats"),
        (hidden(lambda secret, guess: (0, 0), turns=8), {"games": 5}, "--alphabet"),
    ],
    ids=["length", "alphabet", "repeats", "always-nothing"],
)
def test_a_wrong_flag_is_neither_blame_nor_a_pass(start, options, advice):
    run = pegcheck.play(start, **options)
    assert (run.exit_status, run.findings) == (2, ())
    assert advice in run.error


def test_a_game_that_scores_the_blanks_of_a_guess_is_not_blamed():
    rng = random.Random(0)

    def start():
        secret = rng.sample("123456", 4)

        def guess(code):
            if " " not in code:
                return "Invalid guess"
            return "{} black, {} white".format(*right(secret, code[:4]))

        return guess

    run = pegcheck.play(start)
    assert run.verdict == "error"
    assert "--code-as string" in run.error


def test_nor_is_one_that_scores_the_blanks_of_its_secret_too():
    def start(secret):
        def guess(code):
            if " " not in code or " " not in secret:
                return "Invalid guess"
            marks = "".join("-YG"[mark] for mark in feedback(secret, code).marks[:4])
            return marks + "\nYou win!" * (code == secret)

        return guess

    run = pegcheck.play(start)
    assert (run.verdict, "--code-as" in run.error) == ("error", True), run.error


def test_a_secret_that_the_game_ignores_is_a_wrong_flag():
    start = hidden()
    run = pegcheck.play(lambda secret: start(), games=5)
    assert run.exit_status == 2
    assert "do not belong to the secret" in run.error


def refusing(is_refused, answer="Invalid guess.", **settings):
    begin = hidden(**settings)

    def start():
        guess = begin()
        return lambda code: answer if is_refused([int(s) for s in code]) else guess(code)

    return start


@pytest.mark.parametrize("answer", ["Invalid guess.", "Chiffres distincts !", ""])
def test_a_game_that_refuses_repeats_is_held_to_less(answer):
    run = pegcheck.play(refusing(lambda code: len(set(code)) < 4, answer, draw=distinct), games=6)
    assert (run.verdict, run.refuses_repeats, run.profile.repeats) == ("pass", True, "none")


def test_a_game_that_refuses_a_leading_zero():
    start = refusing(lambda code: code[0] == 0, draw=lambda rng: [1, *rng.choices(range(6), k=3)])
    run = pegcheck.play(start, alphabet="0..5", games=8)
    assert run.verdict == "pass"
    assert "guesses with a leading zero" in run.unchecked


def test_a_symbol_that_is_always_refused_points_at_the_alphabet():
    run = pegcheck.play(refusing(lambda code: 8 in code, symbols=range(8)), symbols=8)
    assert run.exit_status == 2
    assert "no guess that holds 8" in run.error


def rescoring(is_skipped, **settings):
    """It gives the previous reply again in place of some replies."""
    begin = hidden(**settings)

    def start():
        guess, said = begin(), ["0 black, 0 white"]

        def answer(code):
            said.append(said[-1] if is_skipped(code, len(said)) else guess(code))
            return said[-1]

        return answer

    return start


def test_a_repeated_reply_is_excused_only_after_one_kind_of_guess():
    excused = pegcheck.play(rescoring(lambda code, _: len(set(code)) < 4, draw=distinct), games=8)
    assert (excused.verdict, excused.refuses_repeats) == ("pass", True)
    assert pegcheck.play(rescoring(lambda _, turn: turn % 3 == 0)).verdict == "fail"


def test_a_game_that_begins_again_after_its_last_turn_is_not_blamed():
    begin = hidden(turns=99)

    def start():
        state = {"guess": begin(), "turn": 0}

        def answer(code):
            state["turn"] += 1
            reply = state["guess"](code)
            if state["turn"] % 6 == 0:
                state["guess"] = begin()
                return f"{reply}\nPerdu. Nouvelle partie."
            return reply

        return answer

    assert pegcheck.play(start).verdict == "pass"


@pytest.mark.parametrize("said", ["", "Gagné !"])
def test_a_win_without_counts_or_known_words(said):
    def show(game, black, white):
        counts = [f"{n} {name}" for n, name in ((black, "black"), (white, "white")) if n]
        return said if game.is_won else ", ".join(counts)

    run = pegcheck.play(hidden(show=show), games=6)
    assert run.verdict == "pass"
    assert run.played.won >= 2


def test_a_wrong_wordle_is_not_excused_by_letters_that_a_longer_word_might_have():
    words = itertools.cycle(["input", "rigor", "slate", "mound", "brick"])

    def start():
        secret = next(words)
        return lambda guess: "".join(
            "G" if g == s else "Y" if g in secret else "-"
            for g, s in zip(guess, secret, strict=True)
        )

    run = pegcheck.play(start, length=5, alphabet=string.ascii_lowercase, code_as="string")
    assert [finding.faults for finding in run.findings] == [("guess-membership",)]


def test_a_right_wordle_of_six_letters_that_takes_five_is_not_blamed():
    rng = random.Random(3)
    words = "planet silver orange little banana window garden coffee bridge market"

    def start():
        secret, turns = rng.choice(words.split()), itertools.count(1)

        def reply(guess):
            marks = feedback(list(map(ord, secret)), list(map(ord, f"{guess} "))).marks
            return "Game over" if next(turns) > 6 else "".join("-YG"[mark] for mark in marks[:5])

        return reply

    run = pegcheck.play(start, seed=3, length=5, alphabet=string.ascii_lowercase, code_as="string")
    assert (run.exit_status, "try --length 6" in run.error) == (2, True)


def test_a_board_that_does_not_change_for_no_pegs_is_not_blamed():
    def show(game, *_):
        rows = (" ".join(["black"] * black + ["white"] * white) for black, white in game.history)
        return "\n".join(f"Pegs: {row}" for row in rows if row)

    start = hidden(show=show, symbols=range(1, 13))
    run = pegcheck.play(
        start, symbols=12, reply="Pegs:(.*)|\\Z", result="pegs:black,white", games=12
    )
    assert (run.exit_status, "its screen does not change" in run.error) == (2, True)


def test_counts_without_names_are_learnt_but_do_not_support_any_blame():
    def show(game, black, white):
        return [white, black]

    assert pinned(pegcheck.play(hidden(show=show), games=3))["result"] == "counts:1,0"
    assert pegcheck.play(hidden(faulty("all-pairs"), show)).findings[0].faults == ("all-pairs",)
    total = hidden(faulty("white-includes-black"), show)
    assert pegcheck.play(total, games=5).exit_status == 2
    assert pegcheck.play(total, result="counts:1,0").findings[0].faults == ("white-includes-black",)


def test_an_echo_of_the_guess_is_not_a_right_scorer():
    run = pegcheck.play(
        lambda: lambda code: f"You chose {code}", alphabet="BWRGYO", code_as="string"
    )
    assert run.exit_status == 2


def test_a_crash_on_a_valid_guess_is_a_finding():
    def score(secret, guess):
        return right(secret, guess) if len(set(guess)) > 2 else 1 // 0

    (finding,) = pegcheck.play(hidden(score)).findings
    assert finding.kind == "crash"
    assert "ZeroDivisionError" in finding.detail
    assert len(set(finding.shown.turns[0].guess)) <= 2


def wordle(score, secrets):
    secrets = itertools.cycle(secrets)

    def start():
        secret = next(secrets)
        return lambda word: "".join("-YG"[mark] for mark in score(secret, "".join(word)).marks)

    return start


WORDS = [
    *("apple", "geese", "llama", "robot", "eerie", "speed", "crane"),
    *("allow", "abbey", "level", "paper", "melee", "otter", "floor"),
]


def test_marks_on_wordles_board():
    options = {"length": 5, "alphabet": "a..z", "games": 3}
    run = pegcheck.play(wordle(feedback, WORDS), **options)
    assert (run.verdict, run.profile.counts_only) == ("pass", False)
    (finding,) = pegcheck.play(wordle(MODELS["right-to-left"], WORDS), **options).findings
    assert "right-to-left" in finding.faults


@pytest.mark.parametrize("wrong", ["counts", "marks"])
def test_counts_and_marks_in_one_reply_are_both_judged(wrong):
    def score(secret, guess):
        faulty, true = MODELS["guess-membership"](secret, guess), feedback(secret, guess)
        counts, marks = (faulty, true) if wrong == "counts" else (true, faulty)
        return counts.black, (counts.white, "".join("-YG"[mark] for mark in marks.marks))

    def show(game, black, rest):
        return {"black": black, "white": rest[0], "marks": rest[1]}

    run = pegcheck.play(hidden(score, show), games=3)
    assert "guess-membership" in run.findings[0].faults


def test_only_the_words_are_guessed():
    Path("words.txt").write_text(
        "\ufeff" + "\r\n".join(map(str.upper, WORDS)) + "\r\n\r\n", "utf-8"
    )
    begin, guessed = wordle(feedback, WORDS[::-1]), set()

    def start():
        answer = begin()
        return lambda word: guessed.add("".join(word)) or answer(word)

    run = pegcheck.play(start, length=5, alphabet="a..z", words="words.txt", games=10)
    assert run.verdict == "pass"
    assert guessed <= set(WORDS)


def test_six_pegs_of_ten_symbols():
    start = hidden(faulty("exact-guess-reused", 0), length=6, symbols=range(10), turns=12)
    run = pegcheck.play(start, length=6, alphabet=string.digits)
    assert run.findings[0].faults == ("exact-guess-reused",)


def test_a_secret_that_is_revealed_at_the_end():
    def show(game, black, white):
        return {"black": black, "white": white, "code": game.shown_secret if game.is_over else None}

    run = pegcheck.play(hidden(faulty("set-based"), show), reveal="code")
    assert run.findings[0].shown.secret is not None
    assert "found no secret" in pegcheck.play(hidden(show=show), reveal="typo", games=3).error


def test_a_fixed_secret_counts_once():
    run = pegcheck.play(hidden(draw=lambda rng: [1, 2, 2, 5]), games=3)
    assert (run.verdict, run.played.secrets) == ("pass", 1)


def test_an_interrupt_reaches_the_caller():
    def start():
        game = Game([1, 2, 3, 4])

        def answer(code):
            if len(game.history) == 7:
                raise KeyboardInterrupt
            return game.guess(code)

        return answer

    with pytest.raises(KeyboardInterrupt):
        pegcheck.play(start)


def test_assert_plays_gives_the_diagnosis():
    pegcheck.assert_plays(settable(), games=6)
    with pytest.raises(AssertionError, match="all-pairs"):
        pegcheck.assert_plays(settable(faulty("all-pairs")))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lenght": 4}, "did you mean 'length'"),
        ({"length": "4..5"}, "one board"),
        ({"length": 10, "symbols": 10}, "at most 16,777,216"),
        ({"length": 7, "repeats": "none"}, "at least as many symbols"),
        ({"games": 0}, "--games takes"),
        ({"reply": "("}, "not a regular expression"),
        ({"reveal": "a..b"}, "not a JMESPath expression"),
        ({"words": "missing.txt"}, "missing.txt"),
        ({"replay": "1234"}, "a secret and then guesses"),
        ({"replay": "1234 1234"}, "whose secret can be set"),
        ({"alphabet": "red,blue", "code_as": "string"}, "single characters"),
    ],
)
def test_a_wrong_option_is_refused(options, message):
    with pytest.raises(pegcheck.UsageError, match=re.escape(message)):
        pegcheck.play(hidden(), **options)


def test_a_list_without_codes_of_the_board_is_refused():
    Path("words.txt").write_text("1234\n1239\n")
    with pytest.raises(pegcheck.UsageError, match="at least two codes of 4 symbols"):
        pegcheck.play(hidden(), words="words.txt")


@pytest.mark.parametrize("draw", [None, distinct])
def test_no_repeats_are_suggested_only_if_the_game_may_draw_none(draw):
    run = pegcheck.play(hidden(faulty("guess-membership"), draw=draw), games=8)
    assert (run.verdict, bool(run.hints)) == ("fail", draw is distinct)


def test_an_interpreter_is_no_file_of_the_game(tmp_path):
    for name in ("sh", "game.sh"):
        (tmp_path / name).touch()
    config = play_config({"command": [str(tmp_path / "sh"), "game.sh"]})
    assert own_files(config, tmp_path) == [tmp_path / "game.sh"]
