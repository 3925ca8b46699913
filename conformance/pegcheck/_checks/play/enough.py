"""Whether more games could change the verdict."""

from collections import Counter

from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.choice import ReaderChoice
from pegcheck._checks.play.doubts import doubt
from pegcheck._checks.play.gaps import faults_within_reach, seen_secrets
from pegcheck._checks.play.planning import Planner
from pegcheck._checks.play.refusals import WithSymbol
from pegcheck._config.play import DEFAULT_GAMES
from pegcheck._judging.transcript_rules import names_of

_WRONG_GAMES_FOR_CERTAINTY = 3
_GAMES_TO_GIVE_UP_AFTER = 10
_GAMES_TO_FIND_A_READING = 4  # With hidden secrets. Known ones make every first turn count.


def is_certain(choice: ReaderChoice) -> bool:
    """Whether the game has failed, or cannot be judged, whatever else it shows."""
    evidence = choice.evidence
    breaches = Counter(each.breach for each in choice.judged if each.breach)
    if breaches[Breach.TIMEOUT] or breaches[Breach.CRASH] > 1:
        return True
    symbols = [r for r in evidence.refusals if isinstance(r.kind, WithSymbol) and r.is_proven]
    if any(r.is_said or r.games >= _GAMES_TO_FIND_A_READING for r in symbols):
        return True
    if evidence.wrong and doubt(choice):
        has_hope = (
            choice.is_chosen or evidence.wins_said or any(g.log.secret for g in evidence.games)
        )
        most = _GAMES_TO_GIVE_UP_AFTER if has_hope else _GAMES_TO_FIND_A_READING
        is_hopeless = not choice.is_chosen or len(evidence.wrong) >= _WRONG_GAMES_FOR_CERTAINTY
        return is_hopeless and not evidence.faults and len(evidence.games) >= most
    if len(evidence.wrong) >= _WRONG_GAMES_FOR_CERTAINTY:
        return len(names_of(evidence.faults)) <= 1
    # A fault of scoring that has not shown yet may be behind a false win.
    is_explained = breaches[Breach.FALSE_WIN] and evidence.faults
    games = {each.game for each in choice.judged if each.breach}
    return len(games) >= _WRONG_GAMES_FOR_CERTAINTY and not (is_explained or doubt(choice))


def is_open(choice: ReaderChoice, planner: Planner) -> bool:
    """Whether a right-looking game has yet to show something that a few more games may."""
    evidence = choice.evidence
    is_short = len(evidence.games) < DEFAULT_GAMES
    if evidence.wrong:
        return is_short and (len(names_of(evidence.faults)) > 1 or not choice.is_chosen)
    if is_short and not (evidence.won and choice.is_chosen):
        return True
    if any(not refusal.is_proven for refusal in evidence.refusals):
        return True
    return bool(
        faults_within_reach(evidence, planner, None if is_short else seen_secrets(evidence))
    )
