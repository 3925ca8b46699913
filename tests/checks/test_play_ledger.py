"""Every turn of a recorded game ends in the ledger, however the game behaved."""

import random
import re

import pytest

from pegcheck._checks.play.doubts import doubt
from pegcheck._checks.play.entries import judge_turns
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.log import Exchange, GameLog
from pegcheck._checks.play.setup import Setup
from pegcheck._checks.play.summary import ledger_of_games
from pegcheck._checks.play.turns import TurnReader
from pegcheck._config.play import play_config
from pegcheck._core.observation import Response
from pegcheck._core.transcript import Reply
from pegcheck._targets.game import GameBroke
from support.games import right

CONFIG = play_config({"command": ["game"]})
MISHAPS = ["", "NaN", "Invalid guess.", "You win!", "You lose.", "Perdu", "9 black, 9 white"]


class Counts:
    flags, named = ("--reply", "counts"), True

    def read(self, response):
        found = re.search(r"(\d) black, (\d) white", response.text)
        return found and (Reply(int(found[1]), int(found[2])), found[0])


def exchange(guess, text, **flags):
    return Exchange(guess, Response(text, text, **flags))


def right_game(rng):
    secret, *guesses = [tuple(rng.choices(range(6), k=4)) for _ in range(11)]
    guesses = [guess for guess in guesses if guess != secret]
    log = GameLog(Response("", ""), secret if rng.random() < 0.5 else None)
    log.exchanges = [exchange(g, "{} black, {} white".format(*right(secret, g))) for g in guesses]
    log.exchanges[-1] = exchange(secret, "4 black, 0 white. You win!", over=True)
    return log


def mishap(rng, guess):
    found = exchange(
        guess, rng.choice(MISHAPS), over=rng.random() < 0.2, refused=rng.random() < 0.2
    )
    failure = GameBroke(rng.choice(["crash", "timeout"]), "it broke", response=found.response)
    return Exchange(guess, found.response, failure) if rng.random() < 0.1 else found


def judged(logs):
    evidence = Evidence(Setup(CONFIG, None), logs, TurnReader(Counts()), is_chosen=True)
    turns = judge_turns(evidence)
    return turns, ledger_of_games(logs, evidence, turns, doubt(evidence, turns))


@pytest.mark.parametrize("seed", range(40))
def test_each_turn_is_entered_once(seed):
    rng = random.Random(seed)
    logs, share = [right_game(rng) for _ in range(3)], rng.choice([0.03, 0.2, 0.9])
    for log in logs:
        log.exchanges = [mishap(rng, e.guess) if rng.random() < share else e for e in log.exchanges]
    turns, ledger = judged(logs)
    exchanges = [each for log in logs for each in log.exchanges]
    assert sorted(id(each.turn.exchange) for each in turns) == sorted(map(id, exchanges))
    excused = sum(each.count for each in ledger.excused)
    assert ledger.right + ledger.wrong + excused + ledger.unknown == len(exchanges)


@pytest.mark.parametrize("text", MISHAPS)
def test_one_reply_that_is_spoilt_is_never_lost_in_right_games(text):
    rng = random.Random(text)
    logs = [right_game(rng) for _ in range(4)]
    assert judged(logs)[1].right == sum(len(log.exchanges) for log in logs)
    for exchanges in (log.exchanges for log in logs):
        index = rng.choice(
            [n for n in range(3, 8) if "0 black, 0" not in exchanges[n].response.text]
        )
        kept, exchanges[index] = exchanges[index], exchange(exchanges[index].guess, text)
        ledger = judged(logs)[1]
        assert ledger.wrong + ledger.unknown > 0
        exchanges[index] = kept
