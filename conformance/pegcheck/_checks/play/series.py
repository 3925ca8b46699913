"""Plays games until the verdict is certain, or there have been enough of them."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.choice import ReaderChooser
from pegcheck._checks.play.codes import read_replay
from pegcheck._checks.play.dealer import Dealer
from pegcheck._checks.play.doubts import doubt
from pegcheck._checks.play.entries import judge_turns
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.log import GameLog, OpenGame, changing_length
from pegcheck._checks.play.player import Aim, Player
from pegcheck._checks.play.pools import faults_within_reach
from pegcheck._checks.play.second_rounds import SECOND_ROUNDS, kept_secrets
from pegcheck._checks.play.setup import Setup
from pegcheck._checks.play.spelling import Spelling
from pegcheck._config.play import DEFAULT_GAMES
from pegcheck._core.errors import TargetError
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.transcript import Code, spelled
from pegcheck._judging.transcript_rules import names_of
from pegcheck._targets.console.starting import Console
from pegcheck._targets.game import GameTarget

SLOW_SECONDS = 60  # Then play stops as soon as nothing is left open, unless --games is given.
_MOST_PAGE_SECONDS = 120  # Then play on a page stops, and the report says what is left open.
_FEWEST_GAMES = 6  # They hold a lost game, and one that is won in its last turn.
_BLIND_GAMES, _BLIND_TURNS = 3, (5, 10)
_GAMES_TO_SETTLE_A_READING = _WRONG_GAMES_FOR_CERTAINTY = 3
_GAMES_TO_FIND_A_READING = 4  # With hidden secrets. Known ones make every first turn count.
_GAMES_TO_GIVE_UP_AFTER = 10
_MOST_DROPPED = 5


class Series:
    def __init__(self, setup: Setup, target: GameTarget, spelling: Spelling, stop: Stop) -> None:
        self.setup, self.config, self.stop = setup, setup.config, stop
        self.dealer = Dealer(target, setup, spelling)
        self.logs: list[GameLog] = []
        self.evidence: Evidence | None = None  # None until a reader finds replies.
        self.was_slow = False
        self._console = target if isinstance(target, Console) else None
        self._chooser = ReaderChooser(setup)
        self._is_reader_kept = False  # It was chosen on fewer games than it has now read.
        self._most_games = self.config.games or 2 * DEFAULT_GAMES

    def run(self, progress: Progress) -> None:
        if replay := read_replay(self.config):
            self._replay(replay[0], replay[1:])
            return
        games, started = self.config.games or DEFAULT_GAMES, time.monotonic()
        progress.begin("games", games)
        # A game in hard mode gives few replies to guesses that are made blindly.
        most_blind = _BLIND_GAMES * (2 if self.config.by_position else 1)
        while self.evidence is None and len(self.logs) < min(games, most_blind):
            self._play_blind()
        while (evidence := self.evidence) and not self.stop.requested:
            played = len(self.logs)
            progress.done = min(played, games)
            seconds = time.monotonic() - started
            self.was_slow = seconds > SLOW_SECONDS and played < games
            if not self._is_enough(evidence, seconds):
                jobs = self._jobs(seconds)
                # Reading takes longer as games add up, so it is done after every tenth more.
                step = max(1, min(games - played, max(jobs, played // 10)))
                for _ in range(max(1, step // jobs)):
                    self._play(evidence, min(step, jobs))
                self._read(evidence)
            elif self._is_reader_kept:
                self._choose()
            else:
                break

    def _jobs(self, seconds: float) -> int:
        """The first games are played alone, to tell a wrong game from games that get mixed up."""
        is_free = self.config.stated.keys().isdisjoint({"jobs", "in_place"})
        is_slow = seconds * DEFAULT_GAMES > SLOW_SECONDS / 2 * len(self.logs)
        if is_free and is_slow and self._console and self._console.pauses:
            return DEFAULT_GAMES // 2  # Each has a copy, and sleeps.
        return self.config.jobs if len(self.logs) >= _GAMES_TO_SETTLE_A_READING else 1

    def _is_enough(self, evidence: Evidence, seconds: float) -> bool:
        played = len(self.logs)
        dropped = sum(log.unanswered is not None for log in self.logs)
        if played >= self._most_games or dropped >= _MOST_DROPPED or _is_certain(evidence):
            return True
        is_costly = self.was_slow or self.dealer.is_seeded
        if self.config.games or played < (_FEWEST_GAMES if is_costly else DEFAULT_GAMES):
            return False
        if self.dealer.is_seeded and seconds > _MOST_PAGE_SECONDS:
            return True
        wrong = evidence.wrong
        is_untold = self.dealer.is_seeded and wrong and not any(g.log.secret for g in wrong)
        return not (_is_open(evidence) or (is_untold and played < DEFAULT_GAMES))

    def _replay(self, secret: Code, guesses: Sequence[Code]) -> None:
        self.logs.append(self.dealer.play_through(secret, guesses))
        self.logs[0].is_replay = True
        self._choose()
        if not (self.evidence and self.dealer.is_seeded):
            return
        # A page draws its own secret from the seed, so it must still win with the stated one.
        turns = self.evidence.turn_reader.turns(self.dealer.play_through(secret, [secret]))
        if not any(turn.is_all_black or turn.says_win for turn in turns):
            self.logs, self.evidence = [], None
            raise TargetError(
                f"{spelled(secret, self.config.names)} does not win with this seed, as when the"
                " page's words have changed. Leave out --replay, to check it in full"
            )

    def _player(self, game: OpenGame, evidence: Evidence) -> Player:
        openings = [log.opening for log in (*self.logs, game.log) if not log.first_round]
        if self.config.by_position and (problem := changing_length(openings)):
            self.logs, self.evidence = [], None  # They may have been played at the wrong length.
            raise TargetError(problem)
        self.logs.append(game.log)
        return Player(game, evidence, len(self.logs) - 1, self.stop)

    def _play_blind(self) -> None:
        """Begin a game blindly, and finish it if a reader finds replies."""
        nothing = Evidence(self.setup)
        with closing(self.dealer.start(self.logs, nothing)) as game:
            player = self._player(game, nothing)
            for turns in _BLIND_TURNS:
                player.play_blind(turns)
                self._choose()
                is_named = self.evidence and self.evidence.reader.named
                if is_named or game.is_over or len(game.log.exchanges) < turns:
                    break
            if self.evidence:
                player.play(self.evidence.turn_reader)
                if self.evidence.exchanges < sum(len(log.exchanges) for log in self.logs):
                    self._read(self.evidence)

    def _play(self, evidence: Evidence, count: int) -> None:
        """Play so many games side by side."""
        if again := self.dealer.prepare(evidence):
            self.logs.append(again)
        players: list[Player] = []
        with ExitStack() as stack:
            for game in self._started(evidence, count, stack):
                game.log.side_by_side = count > 1 and self.config.jobs > 1
                players.append(self._player(game, evidence))
                if not self._console:  # A server with only one game changes it at the next start.
                    players[-1].take_turn(evidence.turn_reader)
            self._finish(players, evidence)
            rounds = (self._second_round(each.game, evidence) for each in players[:SECOND_ROUNDS])
            self._finish(list(filter(None, rounds)), evidence)

    def _started(self, evidence: Evidence, count: int, stack: ExitStack) -> Iterator[OpenGame]:
        """Games that pause start side by side too, unless each secret follows from the last."""

        def start(delay: float) -> OpenGame:
            time.sleep(delay)
            return stack.enter_context(closing(self.dealer.start(self.logs, evidence)))

        if not (self._console and self._console.pauses) or self._console.sets_secret:
            return map(start, [0] * count)
        with ThreadPoolExecutor(count) as pool:
            # Many games draw their secret from the clock's second.
            return pool.map(start, [number / 2 for number in range(count)])

    def _finish(self, players: Sequence[Player], evidence: Evidence) -> None:
        if len(players) == 1:
            players[0].play(evidence.turn_reader)
        elif players:
            with ThreadPoolExecutor(len(players)) as pool:
                try:
                    list(pool.map(lambda player: player.play(evidence.turn_reader), players))
                except KeyboardInterrupt:
                    self.stop.request()
                    raise

    def _second_round(self, first: OpenGame, evidence: Evidence) -> Player | None:
        """It is played to its end, to catch a count of turns that was not reset."""
        has_room = len(self.logs) < self._most_games
        if has_room and not evidence.wrong and (game := self.dealer.second_round(first, evidence)):
            player = self._player(game, evidence)
            player.aim = Aim.WIN_LATE if kept_secrets(evidence.games) else Aim.LOSE
            return player
        return None

    def _choose(self) -> None:
        self.evidence, self._is_reader_kept = self._chooser.choose(self.logs, self.evidence), False

    def _read(self, earlier: Evidence) -> None:
        """Choosing among all readers is slow, so the earlier one is kept while that is safe."""
        kept = Evidence(self.setup, self.logs, earlier.turn_reader, earlier.is_chosen)
        # A wrong reader may take some replies for wins, and those that it misses for no pegs.
        reads_all = all(turn.reply for game in kept.games for turn in game.plain)
        is_confirmed = kept.wins_shown or (kept.won and reads_all)
        is_complete = is_confirmed and not (kept.wrong or kept.disputed or kept.unread)
        if kept.is_chosen and is_complete and not kept.may_be_echo:
            can_keep = kept.reader.named or len(self.logs) >= _GAMES_TO_SETTLE_A_READING
        else:  # It is chosen anew each time that the games have doubled.
            can_keep = len(self.logs).bit_count() > 1
        if can_keep:
            self.evidence, self._is_reader_kept = kept, True
        else:
            self._choose()


def _is_certain(evidence: Evidence) -> bool:
    """Whether the game has failed, or cannot be judged, whatever else it shows."""
    judged = [each for each in judge_turns(evidence) if isinstance(each.entry, Breach)]
    breaches, wrong = Counter(each.entry for each in judged), len(evidence.wrong)
    if breaches[Breach.TIMEOUT] or breaches[Breach.CRASH] > 1:
        return True
    symbols = [each for each in evidence.refusals if each.kind.symbol and each.is_proven]
    if any(each.is_said or each.games >= _GAMES_TO_FIND_A_READING for each in symbols):
        return True
    if wrong and doubt(evidence, judged):
        is_known = any(game.log.secret for game in evidence.games)
        has_hope = evidence.is_chosen or evidence.wins_said or is_known
        most = _GAMES_TO_GIVE_UP_AFTER if has_hope else _GAMES_TO_FIND_A_READING
        is_hopeless = not evidence.is_chosen or wrong >= _WRONG_GAMES_FOR_CERTAINTY
        is_hopeless &= not _wins_may_settle_marks(evidence)
        return is_hopeless and not evidence.faults and len(evidence.games) >= most
    if wrong >= _WRONG_GAMES_FOR_CERTAINTY:
        return len(names_of(evidence.faults)) <= 1
    if len({each.game for each in judged}) < _WRONG_GAMES_FOR_CERTAINTY:
        return False
    # A fault of scoring that has not shown yet may be behind a false win.
    return not ((breaches[Breach.FALSE_WIN] and evidence.faults) or doubt(evidence, judged))


def _wins_may_settle_marks(evidence: Evidence) -> bool:
    """Each win tells a secret, and so what the marks before it meant."""
    may_win = evidence.wins_shown > 0 or len(evidence.games) < _GAMES_TO_GIVE_UP_AFTER
    return may_win and not evidence.is_chosen and evidence.marks_fit_without_repeats


def _is_open(evidence: Evidence) -> bool:
    """Whether a game has yet to show something that a few more games may."""
    is_short = len(evidence.games) < DEFAULT_GAMES
    if evidence.wrong:
        is_unsettled = len(names_of(evidence.faults)) > 1 or not evidence.is_chosen
        return (is_short and is_unsettled) or _wins_may_settle_marks(evidence)
    if evidence.unread and not is_short:
        return False  # It cannot pass.
    if is_short and not (evidence.won and evidence.is_chosen):
        return True
    if any(not refusal.is_proven for refusal in evidence.refusals):
        return True
    is_daily = len(set(evidence.secrets)) == 1
    if not (is_short or is_daily) and (words := evidence.vocabulary):
        anagrams = [] if evidence.has_anagram else words.answers_with_anagrams
        if max(len(anagrams), len(words.misfits)) * DEFAULT_GAMES >= len(words.answers):
            return True  # As many games again should draw one of those secrets.
    # Its list of words tells what it may yet draw. Other games may never draw repeats.
    may_draw_any = is_short or evidence.setup.word_file or evidence.config.words
    return bool(faults_within_reach(evidence, None if may_draw_any else evidence.secrets))
