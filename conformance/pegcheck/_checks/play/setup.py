"""What is known of a game before it is played: its board, and its words if it has any."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from pegcheck._checks.play.vocabulary import Vocabulary, stated_vocabulary, wordle_vocabulary
from pegcheck._config.play import PlayConfig
from pegcheck._config.presets import WORDLE
from pegcheck._core.run import Pins
from pegcheck._targets.game import GameTarget


@dataclass(frozen=True)
class Setup:
    config: PlayConfig
    vocabulary: Vocabulary | None
    pins: Pins = field(default_factory=dict)  # The options that were found out.
    notes: tuple[str, ...] = ()


def stated_setup(config: PlayConfig) -> Setup:
    vocabulary = stated_vocabulary(config)
    return Setup(config, vocabulary, notes=vocabulary.notes if vocabulary else ())


def with_what_is_known(setup: Setup, target: GameTarget, folder: Path) -> Setup:
    if setup.config.preset is WORDLE and not setup.vocabulary:
        return replace(setup, vocabulary=wordle_vocabulary(setup.config))
    return setup
