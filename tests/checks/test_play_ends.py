"""What surrounds the scoring of a played game: its refusals, its end, and how much it shows."""

import random
from collections import Counter
from itertools import cycle

import pytest

import pegcheck
from pegcheck._checks.play import dealer
from pegcheck._checks.play.breaches import Breach
from pegcheck._files.words import common_words
from support.games import Game, faulty, hidden, in_words, right, settable

pytestmark = pytest.mark.slow


def game(secret, wins=None, last=None, turns=10, ends=None, refuses=None, announce=None):
    """A game in words. Each argument replaces a part of the right one."""
    used, is_over = 0, False

    def answer(code):
        nonlocal used, is_over
        code = [int(symbol) for symbol in code]
        if is_over:
            return "Game over"
        if len(code) != 4 or (refuses and refuses(secret, code)):
            raise ValueError("invalid guess")
        used += 1
        black, white = right(secret, code)
        is_won = wins(black, white) if wins else black == 4
        is_over = is_won or used == turns or bool(ends and ends(black, white))
        if used == turns and last and not is_won:
            black, white = last(black, white)
        end = announce(is_won, used) if announce else "You win!" if is_won else "You lose."
        return f"{black} black, {white} white" + (f"\n{end}" if is_over else "")

    return answer


def starts(**parts):
    rng = random.Random(0)
    return {
        "hidden": lambda: game(rng.choices(range(1, 7), k=4), **parts),
        "set": lambda secret: game([int(symbol) for symbol in secret], **parts),
    }


def causes(run):
    return [finding.advice.cause for finding in run.findings if finding.advice]


either_secret = pytest.mark.parametrize("secret", ["hidden", "set"])


@pytest.mark.parametrize(
    ("parts", "breach"),
    [
        ({"wins": lambda black, white: black >= 3}, Breach.FALSE_WIN),
        ({"wins": lambda black, white: black + white == 4}, Breach.FALSE_WIN),
        ({"wins": lambda black, white: False}, Breach.NO_WIN),
        ({"ends": lambda black, white: black + white == 1}, Breach.ENDS_EARLY),
        (
            {"announce": lambda is_won, used: "You win!" if used < 10 else "You lose."},
            Breach.WIN_CALLED_LOSS,
        ),
        (
            {"refuses": lambda s, g: any(g.count(x) > s.count(x) > 0 for x in g)},
            Breach.REFUSES_VALID_GUESS,
        ),
    ],
    ids=["three-black", "anagram", "never", "early", "last-turn-lost", "error-in-scorer"],
)
@either_secret
def test_a_fault_around_the_scorer_is_named(secret, parts, breach):
    run = pegcheck.play(starts(**parts)[secret], length=4, code_as="list")
    assert (run.verdict, causes(run)) == ("fail", [breach.advice.cause]), run.error


@either_secret
def test_a_wrong_last_reply_fails(secret):
    run = pegcheck.play(starts(last=lambda black, white: (black, 0 if white else 1))[secret])
    assert (run.verdict, run.findings[0].shown.turns[-1].number) == ("fail", 10)


@pytest.mark.parametrize(
    "announce",
    [
        lambda is_won, used: "You won!" if is_won else "The computer won.",
        lambda is_won, used: "Gagné ! Play again?" if is_won else "Perdu. Play again?",
        lambda is_won, used: "",
    ],
    ids=["computer-wins", "shared-words", "no-words"],
)
def test_a_right_end_in_other_words_passes(announce):
    run = pegcheck.play(starts(announce=announce)["hidden"], games=8)
    assert run.verdict == "pass", run.error


@pytest.mark.parametrize("seed", range(3))
def test_an_exception_whose_words_seem_to_refuse_is_tried_under_other_secrets(seed):
    def score(secret, guess):
        if any(guess.count(symbol) > secret.count(symbol) > 0 for symbol in guess):
            raise LookupError("x not in list")
        return right(secret, guess)

    run = pegcheck.play(hidden(score, seed=seed), code_as="list")
    assert [finding.kind for finding in run.findings] == ["rejected-valid"]


@pytest.mark.parametrize(
    ("announce", "breach"),
    [
        (lambda is_won, used: "You lose.", Breach.WIN_CALLED_LOSS),
        (lambda is_won, used: "You win!\n" * is_won + "You lose.", Breach.WIN_CALLED_LOSS),
        (lambda is_won, used: "You win!" if is_won else "Congrats, you won!", Breach.FALSE_WIN),
        (
            lambda is_won, used: "You win!\n" * is_won + "You ran out of turns.",
            Breach.WIN_CALLED_LOSS,
        ),
    ],
    ids=["never-wins", "says-both", "never-loses", "out-of-turns"],
)
def test_the_player_is_told_the_true_end(announce, breach):
    assert causes(pegcheck.play(starts(announce=announce)["hidden"])) == [breach.advice.cause]


def test_a_first_guess_can_win():
    def show(game, black, white):
        game.is_won &= len(game.history) > 1
        return in_words(game, black, white)

    assert causes(pegcheck.play(settable(show=show), games=8)) == [Breach.NO_WIN.advice.cause]


@pytest.mark.parametrize(
    "left", ["Lives: {}".format, "♥".__mul__, lambda lives: "Ouch, you lose a life" * (lives == 1)]
)
def test_a_game_that_counts_lives_is_not_blamed_for_ending_early(left):
    def show(game, black, white):
        lives = 3 - sum(reply[0] == 0 for reply in game.history)
        game.turns = game.turns if lives else 0
        return f"{in_words(game, black, white)}\n{left(lives)}"

    run = pegcheck.play(hidden(show=show), games=8)
    assert (run.exit_status, "--turns 10" in run.error) == (2, True)


@pytest.mark.parametrize("words", ["You failed. Better luck next time!", "Well done, not one peg."])
def test_a_remark_on_a_bad_guess_is_not_blamed_as_an_end(words):
    def show(game, black, white):
        return in_words(game, black, white) if black + white or game.is_over else words

    run = pegcheck.play(hidden(show=show, symbols=range(1, 9)), symbols=8, games=8)
    assert run.verdict != "fail"


def test_praise_in_place_of_a_reply_is_no_false_win():
    def show(game, black, white):
        is_anagram = white and black + white == 4 and not game.is_over
        return "You found the right digits." if is_anagram else in_words(game, black, white)

    run = pegcheck.play(settable(show=show), games=8)
    assert (run.exit_status, "gets praise" in run.error) == (2, True)


def test_a_hint_that_changes_the_secret_is_no_new_game():
    def show(game, black, white):
        if len(game.history) != 5:
            return in_words(game, black, white)
        game.secret.sort()
        return f"{in_words(game, black, white)}\nHint: the lowest is {game.secret[0]}."

    assert pegcheck.play(settable(show=show), games=8).verdict == "fail"


def test_a_refused_guess_does_not_excuse_an_early_end():
    def show(game, black, white):
        game.turns = game.turns if white != 2 or len(game.history) < 3 else 0
        return f"Turn {len(game.history)}: {in_words(game, black, white)}"

    def start(secret):
        answer = settable(show=show)(secret)
        return lambda code: answer(code) if len(set(code)) == len(code) else "Invalid guess"

    run = pegcheck.play(start, code_as="list")
    assert causes(run) == [Breach.ENDS_EARLY.advice.cause], run.error


def test_a_history_below_the_reply_is_not_blamed():
    def show(game, black, white):
        earlier = (f"Earlier: {b} black, {w} white" for b, w in game.history[:-1])
        return "\n".join([in_words(game, black, white), *earlier])

    assert pegcheck.play(hidden(show=show), games=4).verdict != "fail"


def test_a_game_that_is_seeded_by_the_second_is_waited_for(monkeypatch):
    waits = []
    monkeypatch.setattr(dealer, "_wait_for_the_next_second", lambda: waits.append(1))
    start = hidden(draw=lambda rng: [1, 2, 3, 4 + len(waits)])
    assert pegcheck.play(start, games=3).played.secrets == 2


def test_a_row_of_pegs_is_no_word_that_announces_a_win():
    def start(secret):
        secret = [int(symbol) for symbol in secret]

        def answer(code):
            black, white = right(secret, [int(symbol) for symbol in code])
            return f"{'B' * black}{'W' * white}.\nWon: no"

        return answer

    assert causes(pegcheck.play(start)) == [Breach.NO_WIN.advice.cause]


def test_praise_for_three_black_is_no_win():
    def show(game, black, white):
        praise = "You win! Well done." if game.is_won else "Well done." if black == 3 else ""
        return f"{black} black, {white} white. {praise}"

    assert pegcheck.play(hidden(show=show)).verdict == "pass"


def test_stated_turns_are_held_to():
    assert pegcheck.play(starts(turns=9)["set"], turns=9, games=4).verdict == "pass"
    assert causes(pegcheck.play(starts(turns=9)["set"], turns=10)) == [
        Breach.ENDS_EARLY.advice.cause
    ]


@pytest.mark.parametrize(
    ("again", "verdict"),
    [
        ("0 black, 0 white", "fail"),
        ("You already tried that.", "pass"),
        ("You guessed it before.", "pass"),
        ("Déjà joué.", "pass"),
    ],
)
def test_a_guess_is_made_twice(again, verdict):
    def start(secret):
        answer, tried = settable()(secret), []

        def once(code):
            tried.append(code)
            return again if code in tried[:-1] else answer(code)

        return once

    run = pegcheck.play(start, code_as="list")
    assert run.verdict == verdict, run.error


@pytest.mark.parametrize(("last_right", "verdict"), [(13, "fail"), (20, "pass")])
def test_a_long_game_is_played_to_its_end(last_right, verdict):
    def show(game, black, white):
        return in_words(game, black, white if len(game.history) <= last_right else 0)

    assert pegcheck.play(settable(show=show, turns=20), games=8).verdict == verdict


def test_a_game_may_charge_a_turn_for_one_kind_of_refusal_alone():
    def start(secret):
        game, tried = Game(secret), []

        def answer(code):
            if game.is_over:
                return "Game over"
            if len(set(code)) < len(code):
                return "No duplicates allowed"
            tried.append(code)
            if code not in tried[:-1]:
                return in_words(game, *game.guess(code))
            game.history.append(None)
            return "You already tried that." + "\nYou lose." * game.is_over

        return answer

    run = pegcheck.play(start, code_as="list", turns=10)
    assert run.verdict == "pass", run.error


def full_after(rows, countdown):
    def start(secret):
        secret, board, used = [int(symbol) for symbol in secret], [None] * rows, Counter()

        def answer(code):
            board[used["turns"]] = code = [int(symbol) for symbol in code]
            used["turns"] += 1
            left = f" {10 - used['turns']} turns left." if countdown else ""
            reply = "{} black, {} white.".format(*right(secret, code))
            return "You win!" if code == secret else reply + left

        return answer

    return start


def test_an_error_in_one_turn_of_every_game_is_a_crash_only_with_turns_left():
    assert [
        each.kind for each in pegcheck.play(full_after(6, countdown=True), games=6).findings
    ] == ["crash"]
    unsure = pegcheck.play(full_after(10, countdown=False), games=6)
    assert (unsure.exit_status, "--turns" in unsure.error) == (2, True)
    assert pegcheck.play(full_after(10, countdown=False), turns=10, games=6).verdict == "pass"


def test_an_error_in_place_of_no_pegs_is_no_reply():
    def show(game, black, white):
        return f"{black} black, {white} white" if black + white else "NaN"

    run = pegcheck.play(hidden(show=show, symbols=range(1, 9)), symbols=8, games=6)
    assert (run.exit_status, "no reply can be read" in run.error) == (2, True)


def test_games_too_few_to_show_a_fault_are_no_pass():
    run = pegcheck.play(settable(faulty("secret-membership")), games=2)
    assert (run.exit_status, "--games" in run.error) == (2, True)


def test_a_symbol_that_no_secret_holds_is_no_pass():
    run = pegcheck.play(hidden(symbols=range(1, 6)))
    assert (run.exit_status, run.error.startswith("no secret held 6")) == (2, True)


def test_a_secret_that_is_drawn_in_each_turn_gets_its_own_fix():
    rng = random.Random(0)
    run = pegcheck.play(hidden(lambda secret, guess: right(rng.choices(range(1, 7), k=4), guess)))
    assert run.findings[0].advice.fix.startswith("Draw the secret once")


@pytest.mark.parametrize(("pegs", "status"), [(right, 0), (faulty("guess-membership"), 2)])
def test_right_counts_do_not_pass_wrong_pegs_beside_them(pegs, status):
    def score(secret, guess):
        black, white = pegs(secret, guess)
        return right(secret, guess), "X" * black + "O" * white

    def show(game, counts, row):
        return "Black: {} White: {}   ".format(*counts) + row + "\nYou win!" * game.is_won

    assert pegcheck.play(settable(score, show), games=3).exit_status == status


@pytest.mark.parametrize(("order", "verdict"), [(1, "pass"), (-1, "error")])
def test_right_counts_do_not_pass_a_message_that_swaps_them(order, verdict):
    def show(game, black, white):
        message = "{} black, {} white".format(*(black, white)[::order])
        return {"black": black, "white": white, "won": game.is_won, "message": message}

    assert pegcheck.play(settable(show=show), games=3).verdict == verdict


@pytest.mark.parametrize(("ends_early", "verdict"), [(False, "pass"), (True, "error")])
def test_refused_words_do_not_hide_an_early_end(ends_early, verdict):
    rng, every_other = random.Random(0), cycle([False, True])
    words = [word for n, word in enumerate(common_words()) if n % 3]
    secrets = [word for word in words if len(set(word)) < len(word)]  # They show faults soonest.

    def start():
        secret, guesses, is_short = rng.choice(secrets), [], next(every_other) and ends_early
        is_over = False

        def answer(guess):
            nonlocal is_over
            if is_over:
                return "Game over"
            guesses.append(guess)
            if guess not in words:
                return "Not in the word list"
            is_over = guess == secret or sum(is_short or each in words for each in guesses) >= 4
            left = Counter(s for s, g in zip(secret, guess, strict=True) if s != g)
            row = ""
            for s, g in zip(secret, guess, strict=True):
                row += "🟩" if s == g else "🟨" if left[g] > 0 else "⬛"
                left[g] -= s != g
            return row + ("\nYou win!" if guess == secret else "\nYou lose." if is_over else "")

        return answer

    assert pegcheck.play(start, preset="wordle", code_as="string", games=8).verdict == verdict


@pytest.mark.parametrize("is_swapped", [False, True])
def test_swapped_standard_pegs_do_not_pass_where_no_pegs_show_nothing(is_swapped):
    rng = random.Random(0)

    def start():
        secret = rng.sample(range(10), 4)

        def answer(code):
            if len(set(code)) < 4:
                return "The digits all differ."
            black, white = right(secret, list(map(int, code)))
            plus, minus = (white, black) if is_swapped else (black, white)
            return f"Hint: {'+' * plus}{'-' * minus}" if black + white else ""

        return answer

    run = pegcheck.play(start, length=4, alphabet="0..9", code_as="string", games=10)
    assert (run.verdict == "pass") is not is_swapped


@pytest.mark.parametrize(("promised", "verdict"), [(3, "pass"), (10, "error")])
def test_three_turns_are_enough_if_its_countdown_says_so(promised, verdict):
    def start(secret):
        answer, left = game(list(map(int, secret)), turns=3), iter(range(promised - 1, -99, -1))
        return lambda code: f"{answer(code)}\nTurns left: {next(left)}"

    run = pegcheck.play(start, length=4, code_as="list", games=8)
    assert run.verdict == verdict, run.error
