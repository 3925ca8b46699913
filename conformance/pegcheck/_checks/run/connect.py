"""From what the user named to an adapter, a convention and a profile."""

import shlex

from pegcheck._cases.suites import liveness_inputs
from pegcheck._config.config import Config
from pegcheck._config.target_setup import TargetSetup, narrowed
from pegcheck._config.targets import Command, FunctionTarget, Target, Url
from pegcheck._core.progress import Progress, Stop
from pegcheck._targets.adapter import Adapter, Settings
from pegcheck._targets.launching.launcher import Launcher


def label(target: Target) -> str:
    match target:
        case Command(words):
            return shlex.join(words)
        case Url(address):
            from pegcheck._targets.http.client import address_of

            return address_of(address)
        case FunctionTarget(function):
            return (
                function if isinstance(function, str) else getattr(function, "__name__", "function")
            )


def stated_setup(target: Target, config: Config) -> TargetSetup:
    setup = TargetSetup(config.convention, config.profile)
    # A function of two codes may take any alphabet as a string, so that waits for calibration.
    if isinstance(target, FunctionTarget) and "alphabet" not in config.stated:
        return setup
    return narrowed(setup, config.stated)


def adapter_settings(
    config: Config, setup: TargetSetup, launcher: Launcher, stop: Stop, progress: Progress
) -> Settings:
    def lines() -> list[bytes]:
        cases = liveness_inputs(config.contract, setup.profile)
        return [setup.convention.line(case) for case in cases]

    name = config.contract.name
    return Settings(name, config.timeout, config.jobs, lines, launcher, stop, progress.advance)


def adapter_of(target: Command | Url, settings: Settings, config: Config) -> Adapter:
    """Adapters are imported on use, so that a run pays only for its own."""
    match target:
        case Url(address):
            from pegcheck._targets.http.adapter import HttpAdapter

            return HttpAdapter(address, config.headers, settings)
        case Command(words) if config.one_shot:
            from pegcheck._targets.process.one_shot import OneShotAdapter

            return OneShotAdapter(words, settings, config.reject_status)
        case Command(words):
            from pegcheck._targets.process.stream import StreamAdapter

            return StreamAdapter(words, settings)
