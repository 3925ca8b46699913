"""Picks the turns to learn from, and learns what usually stands around a reply."""

from collections.abc import Sequence

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Code
from pegcheck._learning.text.reader import ReplyPlace, compiled
from pegcheck._learning.text.tokens import TurnSample, page_of, shape
from pegcheck._notation.words import says_loss, says_refusal, says_win

_MOST_SAMPLES = 60


def samples_of(seen: Sequence[Sequence[tuple[Code, Response]]]) -> list[TurnSample]:
    """The first and the latest turns. A last turn shows more than a reply, and is left out."""
    ordinary: list[TurnSample] = []
    last: list[TurnSample] = []
    for game, turns in enumerate(seen):
        # A legend may speak of winning or losing in every turn.
        may_tell_end = bool(turns) and not _tells_end(turns[0][1])
        for turn, (_, response) in enumerate(turns):
            is_last = response.over or (may_tell_end and _tells_end(response))
            if not response.refused:
                (last if is_last else ordinary).append(TurnSample(response, game, turn))
            if is_last:
                break
    samples = ordinary if len(ordinary) > 2 else [*ordinary, *last]
    if len(samples) > _MOST_SAMPLES:
        samples = samples[: _MOST_SAMPLES // 2] + samples[-_MOST_SAMPLES // 2 :]
    return samples


def _tells_end(response: Response) -> bool:
    text = page_of(response).text
    return says_win(text) or says_loss(text)


def responses_of(samples: Sequence[TurnSample]) -> list[Response]:
    return [sample.response for sample in samples]


def learn_place(pattern: str, samples: Sequence[TurnSample]) -> ReplyPlace:
    """The place, knowing the lines that come with most replies. A refusal is not among those."""
    compiled(pattern, "")
    turns_by_shape: dict[str, int] = {}
    answered = [sample for sample in samples if _shows_a_reply(pattern, sample)]
    for sample in answered:
        for text in {shape(line.text, sample.response.typed) for line in sample.page.lines}:
            turns_by_shape[text] = turns_by_shape.get(text, 0) + 1
    usual = (
        text
        for text, turns in turns_by_shape.items()
        if turns > 0.9 * len(answered) or (turns > 0.2 * len(answered) and not says_refusal(text))
    )
    return ReplyPlace(pattern, frozenset(usual))


def _shows_a_reply(pattern: str, sample: TurnSample) -> bool:
    matches = compiled(pattern, sample.response.typed).finditer(sample.page.text)
    return any((text or "").strip() for match in matches for text in match.groups())
