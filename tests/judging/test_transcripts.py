"""The judge of transcripts, against the plain oracle function and the plain fault models."""

import random
from itertools import combinations, product

import pytest

from pegcheck._contracts.shared.rng import Rng
from pegcheck._contracts.shared.scorers import SCORERS
from pegcheck._core.transcript import Board, Reply, Transcript, Turn
from pegcheck._diagnosis.transcripts import findings, transcript_document
from pegcheck._judging.transcript_contradiction import contradiction, impossible
from pegcheck._judging.transcript_judge import faults_that_fit, is_right, wrong_flag
from pegcheck._judging.transcript_rules import FAULTS
from pegcheck._judging.transcript_secrets import fitting, fitting_words
from pegcheck_oracle import feedback, fitting_secrets

CLASSIC = Board(4, 6, True)
NAMES = "123456"
MODELS = {scorer.name: scorer.score for scorer in SCORERS}


def code(text):
    return tuple(int(digit) - 1 for digit in text)


def game(*rows, board=CLASSIC, secret=None):
    turns = tuple(Turn(code(guess), Reply(black, white)) for guess, black, white in rows)
    return Transcript(board, turns, secret and code(secret))


def reply_of(score, secret, guess, with_marks):
    black, white, marks = score(secret, guess)
    return Reply(
        black, white, tuple(marks or feedback(secret, guess).marks) if with_marks else None
    )


def random_game(rng, board, score=feedback, turns=3, with_marks=False):
    symbols = range(board.symbols)
    draw = rng.choices if board.repetition else rng.sample
    secret = tuple(draw(symbols, k=board.length))
    guesses = [tuple(rng.choices([*secret, *symbols][: 2 * board.length], k=board.length))]
    guesses += [tuple(rng.choices(symbols, k=board.length)) for _ in range(turns - 1)]
    rows = tuple(Turn(guess, reply_of(score, secret, guess, with_marks)) for guess in guesses)
    return Transcript(board, rows), secret


def test_knuths_published_game_leaves_one_secret():
    # "The computer as Master Mind" (1977) finds 3632 after these four replies.
    played = game(("1122", 1, 0), ("1344", 0, 1), ("3526", 1, 2), ("1462", 1, 1))
    assert list(fitting_secrets(transcript_document(played))) == [list(code("3632"))]
    assert fitting(played).first(5) == [code("3632")]


@pytest.mark.parametrize("with_marks", [False, True])
@pytest.mark.parametrize(
    "board",
    [CLASSIC, Board(4, 6, False), Board(1, 3, True), Board(2, 26, True), Board(5, 5, False)],
)
def test_the_arrays_equal_the_plain_function(board, with_marks):
    rng = random.Random(1)
    for number in range(12):
        score = MODELS["guess-membership"] if number % 3 == 0 else feedback
        played, _ = random_game(rng, board, score, 1 + number % 3, with_marks)
        expected = list(map(tuple, fitting_secrets(transcript_document(played))))
        found = fitting(played)
        assert found.count == len(expected)
        assert found.first(7) == expected[:7]
        assert set(found.sample(Rng.seeded(0, ""), 5)) <= set(expected)
        assert sorted(found.sample(Rng.seeded(0, ""), 2000)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("rule", FAULTS, ids=lambda rule: rule.name)
def test_each_fault_on_arrays_equals_its_plain_model(rule):
    rng, score = random.Random(rule.name), rule.score
    for board, with_marks in product([Board(4, 7, True), Board(6, 3, True)], [False, True]):
        played, _ = random_game(rng, board, score, 2, with_marks)
        expected = [
            secret
            for secret in product(range(board.symbols), repeat=board.length)
            if all(reply_of(score, secret, t.guess, with_marks) == t.reply for t in played.turns)
        ]
        assert fitting(played, rule).first(2500) == expected


@pytest.mark.parametrize("board", [Board(5, 26, True), Board(6, 10, True)])
@pytest.mark.parametrize("with_marks", [False, True])
def test_large_boards_keep_the_secret_and_nothing_that_does_not_fit(board, with_marks):
    played, secret = random_game(random.Random(2), board, turns=5, with_marks=with_marks)
    found = fitting(played)
    assert found.after(Turn(secret, Reply(board.length, 0))).first(2) == [secret]
    for other in found.sample(Rng.seeded(0, ""), 50):
        assert all(reply_of(feedback, other, t.guess, with_marks) == t.reply for t in played.turns)


def test_counts_on_wordles_board_are_as_worked_out_by_hand():
    board, guess = Board(5, 26, True), (0, 1, 2, 3, 4)
    assert fitting(Transcript(board, ())).count == 26**5
    assert fitting(Transcript(board, (Turn(guess, Reply(0, 0)),))).count == 21**5
    assert fitting(Transcript(board, (Turn(guess, Reply(4, 0)),))).count == 5 * 25


def test_words_are_filtered_by_the_replies():
    words = [code("1234"), code("1243"), code("2134"), code("5555")]
    assert fitting_words(game(("1234", 2, 2)), words) == words[1:3]
    assert contradiction(game(("1234", 0, 4)), NAMES, words).rows == (0,)


def test_no_smaller_set_of_rows_contradicts():
    rng, found = random.Random(3), 0
    for name in ("secret-membership", "set-based", "leftovers-not-consumed") * 4:
        played, _ = random_game(rng, Board(4, 4, True), MODELS[name], 6)
        if result := contradiction(played, NAMES):
            found += 1
            for size in (len(result.rows) - 1, len(result.rows)):
                subsets = (
                    transcript_document(Transcript(played.board, turns))
                    for turns in combinations(played.turns, size)
                )
                contradicts = any(next(fitting_secrets(each), None) is None for each in subsets)
                assert contradicts == (size == len(result.rows))
    assert found >= 4


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([("1234", 3, 3)], "3 black and 3 white make 6 pegs, but a code has only 4."),
        ([("1234", 3, 1)], "With 3 black, the one peg that is left has no other place"),
        ([("1111", 1, 2)], "1111 holds one symbol, so every match is exact"),
        ([("1112", 0, 3)], "With 0 black, 1112 can get at most 2 white"),
        ([("1234", 1, 1), ("1234", 1, 2)], "The same guess, 1234, got two different replies."),
        (
            [("1123", 1, 1), ("1456", 4, 0)],
            "The reply to 1456 leaves only the secret 1456, which would give 1123 1 black and"
            " 0 white, not 1 black and 1 white.",
        ),
    ],
)
def test_the_reason_is_a_sentence(rows, reason):
    assert contradiction(game(*rows), NAMES).reason.startswith(reason)


def test_the_reason_names_the_wrong_mark():
    rows = [((0, 1, 2, 0), (1, 0, 0, 2)), ((3, 4, 5, 0), (2, 2, 2, 2))]
    turns = tuple(Turn(guess, Reply.of_marks(marks)) for guess, marks in rows)
    reason = contradiction(Transcript(CLASSIC, turns), NAMES).reason
    assert reason.endswith("so in 1231 the 1 at position 1 is absent, not misplaced.")


def test_a_reply_is_impossible_just_when_no_secret_gives_it():
    for guess in [(0, 0, 0), (0, 0, 1), (0, 1, 0), (0, 1, 2)]:
        given = {tuple(feedback(secret, guess).marks) for secret in product(range(4), repeat=3)}
        for marks in product(range(3), repeat=3):
            assert (impossible(guess, Reply.of_marks(marks), NAMES) is None) == (marks in given)


def test_a_fault_must_fit_every_game():
    known = game(("1122", 1, 1), secret="1345")
    assert "guess-membership" in faults_that_fit([known])
    assert "secret-membership" not in faults_that_fit([known])
    assert faults_that_fit([known, game(("1111", 1, 0))]) != faults_that_fit([known])


def played_on_another_board(draw_secret, seen=lambda guess: guess, board=CLASSIC):
    rng, games = random.Random(4), []
    for _ in range(6):
        secret, turns = draw_secret(rng), []
        for _ in range(8):
            guess = tuple(rng.choices(range(6), k=4))
            black, white, _ = feedback(secret, seen(guess))
            turns.append(Turn(guess, Reply(black, white)))
        games.append(Transcript(board, tuple(turns)))
    assert not all(map(is_right, games))
    return wrong_flag(games)


def test_a_right_game_on_another_board_names_the_flag():
    def secrets(length, symbols):
        return lambda rng: rng.choices(range(symbols), k=length)

    assert "--repeats" in played_on_another_board(secrets(4, 6), board=Board(4, 6, False))
    assert "--alphabet" in played_on_another_board(secrets(4, 9))
    assert "--length 5" in played_on_another_board(secrets(5, 6), lambda guess: (*guess, None))
    assert "--length 3" in played_on_another_board(secrets(3, 6), lambda guess: guess[:3])


def test_a_win_in_words_fits_a_shorter_board():
    # The secret is 123, and the game passes over a fourth peg.
    assert "--length 3" in wrong_flag([game(("4561", 0, 0), ("1234", 4, 0))])


def test_games_that_were_called_won_have_no_further_peg():
    games = [game(("1111", 1, 0), ("2222", 1, 0), ("3333", 1, 0), ("4444", 1, 0), ("5555", 0, 1))]
    assert "--length 5" in wrong_flag(games)
    assert wrong_flag(games, wins_said=3) == ""


def test_a_wrong_game_is_right_on_no_other_board():
    rng = random.Random(5)
    games = [random_game(rng, CLASSIC, MODELS["guess-membership"], 8)[0] for _ in range(6)]
    assert wrong_flag(games) == ""


def test_a_finding_counts_wrong_replies_and_games_that_contradict_themselves():
    known = game(("1122", 1, 1), ("1111", 1, 3), ("2222", 0, 0), secret="1345")
    (finding,) = findings(
        [known, game(("1111", 1, 3), ("2222", 2, 2)), game(("6666", 0, 0))], NAMES
    )
    assert finding.count == 3
    assert finding.shown.secret == ("1", "3", "4", "5")
    assert finding.shown.turns[0].right.counts == (1, 0)
