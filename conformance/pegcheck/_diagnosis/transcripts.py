"""Turns wrong transcripts into a finding, in the game's own symbols and notation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pegcheck._contracts.shared.mistakes import RIGHT_METHOD, common_cause, mistakes, symptom
from pegcheck._core.run import Advice, Finding, Shown, ShownReply, ShownTurn
from pegcheck._core.transcript import Code, Reply, Transcript, Turn
from pegcheck._judging.transcript_contradiction import contradiction
from pegcheck._judging.transcript_judge import faults_that_fit, is_right, wrong_turns
from pegcheck_oracle import Feedback, feedback

Write = Callable[[Reply], str]

_GAMES_SEARCHED = 8  # For the smallest contradiction.
_FEWEST_FOR_A_PATTERN = 3
_FEWEST_RIGHT_TURNS = 8  # So many turns leave a hidden secret no room to excuse a wrong reply.

_REPEATS_FIRST_REPLY = Advice(
    cause="Every guess of a game gets the reply to its first guess.",
    fix="Score each guess afresh: do not keep the guess or its counts from the turn before.",
)
KEEPS_STATE = Advice(
    cause="The first reply of every game is right, so a turn leaves something behind: scoring"
    " changes the secret, or a count is not reset.",
    fix="Score a copy of the secret, and start the counts from 0 for each guess.",
)
REDRAWS_SECRET = Advice(
    cause="One guess, made again and again, gets better and worse replies, so the secret is drawn"
    " anew in each turn.",
    fix="Draw the secret once, before the first turn, and keep it for the whole game.",
)


def findings(
    transcripts: Sequence[Transcript],
    names: Sequence[str],
    write: Write | None = None,
    example: Transcript | None = None,
    faults: tuple[str, ...] | None = None,
) -> tuple[Finding, ...]:
    """One finding for all the wrong games, or none.

    `example` is a wrong game that was shrunk, and `faults` are those that fit, if they are known.
    """
    wrong = [transcript for transcript in transcripts if not is_right(transcript)]
    if not wrong:
        return ()
    known = [transcript for transcript in wrong if transcript.secret is not None]
    count = sum(len(wrong_turns(transcript)) for transcript in known) + len(wrong) - len(known)
    if faults is None:
        faults = faults_that_fit([*wrong, *filter(is_right, transcripts)])
    advice = None if faults else _advice(transcripts)
    if len(faults) > 1:
        advice = Advice(common_cause(faults), RIGHT_METHOD, "No reply tells these faults apart.")
    found = partial(Finding, kind="wrong-answer", count=count, faults=faults, advice=advice)
    if not known:
        return (_contradiction(wrong, names, found),)
    shown = example or smallest_wrong(known, whole=advice in (KEEPS_STATE, _REPEATS_FIRST_REPLY))
    assert shown.secret is not None
    last = shown.turns[-1]
    right = Reply.right(shown.secret, last.guess, last.reply.marks is not None)
    turns = [shown_turn(turn, names) for turn in shown.turns[:-1]]
    turns.append(shown_turn(last, names, _shown_reply(right, write(right) if write else "")))
    finding = found(
        input=input_document(shown.secret, last.guess, shown.board.symbols),
        expected=_output_document(right),
        actual=_output_document(last.reply),
        shown=Shown(turns=tuple(turns), secret=symbols_of(shown.secret, names)),
        smallest=example is not None,
    )
    return (finding,)


def smallest_wrong(transcripts: Sequence[Transcript], whole: bool = False) -> Transcript:
    """The simplest wrong reply to a known secret, with the turns before it if `whole`."""
    options = [
        replace(game, turns=game.turns[0 if whole else index : index + 1])
        for game in transcripts
        for index in wrong_turns(game)
    ]
    return min(options, key=lambda g: (len(g.turns), size((g.secret or ()) + g.turns[-1].guess)))


def size(pegs: Code) -> tuple[int, int, Code]:
    """Orders codes that are written one after the other, simplest first."""
    return len(set(pegs)), sum(pegs), pegs


def symbols_of(code: Code, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(names[symbol] for symbol in code)


def shown_turn(turn: Turn, names: Sequence[str], right: ShownReply | None = None) -> ShownTurn:
    return ShownTurn(
        guess=symbols_of(turn.guess, names),
        reply=_shown_reply(turn.reply, turn.text),
        right=right,
        number=turn.number,
        screen=turn.screen,
        place=turn.place,
    )


def input_document(secret: Code | None, guess: Code, symbols: int) -> dict[str, Any]:
    known = {"secretCode": list(secret)} if secret else {}
    return known | {"guessedCode": list(guess), "symbolCount": symbols}


def transcript_document(transcript: Transcript) -> dict[str, Any]:
    """As the schema `transcript` has it."""
    history = [
        {"guessedCode": list(turn.guess), **_output_document(turn.reply)}
        for turn in transcript.turns
    ]
    known = {"secretCode": list(transcript.secret)} if transcript.secret else {}
    return transcript.board.document() | known | {"history": history}


def _contradiction(
    wrong: Sequence[Transcript], names: Sequence[str], finding: Callable[..., Finding]
) -> Finding:
    options = []
    for game in wrong[:_GAMES_SEARCHED]:
        found = contradiction(game, names)
        assert found is not None
        options.append((found, game))
        if len(found.rows) == 1:
            break
    found, game = min(options, key=lambda option: len(option[0].rows))
    turns = tuple(game.turns[row] for row in found.rows)
    return finding(
        input=transcript_document(replace(game, turns=turns)),
        expected=None,
        actual=None,
        shown=Shown(turns=tuple(shown_turn(turn, names) for turn in turns), reason=found.reason),
        smallest=found.is_fewest,
    )


def _advice(transcripts: Sequence[Transcript]) -> Advice:
    """What the wrong games have in common, where no catalogued fault explains them."""
    long = [game for game in transcripts if len(game.turns) > 1]
    later = sum(len(game.turns) - 1 for game in long)
    if later >= 2 * _FEWEST_FOR_A_PATTERN and all(
        turn.reply == game.turns[0].reply for game in long for turn in game.turns
    ):
        return _REPEATS_FIRST_REPLY
    if any(map(_rises_and_falls, transcripts)):
        return REDRAWS_SECRET
    if turns := _turns_before_it_goes_wrong(transcripts):
        return Advice(
            symptom=f"The first {turns} replies of every game fit the rule.",
            fix="Look first for what a long game changes, such as an array that is too short.",
        )
    if _only_later_turns_are_wrong(transcripts):
        return KEEPS_STATE
    known = ((game.secret, turn) for game in transcripts for turn in game.turns)
    answers = ((feedback(secret, turn.guess), turn.reply) for secret, turn in known if secret)
    pairs = ((due, Feedback(r.black, r.white, list(r.marks or ()))) for due, r in answers)
    made = {mistake for right, given in pairs for mistake in mistakes(right, given)}
    return Advice(fix=RIGHT_METHOD, symptom=symptom(made) if made else "")


def _rises_and_falls(game: Transcript) -> bool:
    """A secret that is spoilt gives one guess ever fewer blacks, and a kept count ever more."""
    first = game.turns[0].guess if game.turns else None
    blacks = [turn.reply.black for turn in game.turns if turn.guess == first]
    return blacks not in (sorted(blacks), sorted(blacks, reverse=True))


def _turns_before_it_goes_wrong(transcripts: Sequence[Transcript]) -> int | None:
    """How many turns are right in every game, if those are too many for a fault of scoring."""
    if sum(not is_right(game) for game in transcripts) < _FEWEST_FOR_A_PATTERN:
        return None
    for count in range(max(len(game.turns) for game in transcripts), _FEWEST_RIGHT_TURNS - 1, -1):
        if all(is_right(replace(game, turns=game.turns[:count])) for game in transcripts):
            return count
    return None


def _only_later_turns_are_wrong(transcripts: Sequence[Transcript]) -> bool:
    """Whether so many later turns are wrong that the first turns cannot all be right by chance."""
    known = [game for game in transcripts if game.secret is not None and game.turns]
    wrong = [index for game in known for index in wrong_turns(game)]
    later = sum(len(game.turns) - 1 for game in known)
    if not wrong or 0 in wrong:
        return False
    return bool((1 - len(wrong) / later) ** len(known) < 0.01)


def _shown_reply(reply: Reply, text: str) -> ShownReply:
    return ShownReply(text=text, counts=(reply.black, reply.white), marks=reply.marks or ())


def _output_document(reply: Reply) -> dict[str, Any]:
    marks = {} if reply.marks is None else {"perPositionFeedback": list(reply.marks)}
    return {"blackExactPegs": reply.black, "whiteMisplacedPegs": reply.white, **marks}
