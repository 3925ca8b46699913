"""From what the user named to an adapter, a convention and a profile."""

import shlex
from contextlib import ExitStack, closing
from pathlib import Path

from pegcheck._adapters.base import Adapter, Settings
from pegcheck._cases.suites import liveness_inputs
from pegcheck._config.config import Config
from pegcheck._config.target_setup import TargetSetup, narrowed
from pegcheck._config.targets import Call, Command, Target, Url
from pegcheck._core.progress import Progress, Stop


def label(target: Target) -> str:
    match target:
        case Command(words):
            return shlex.join(words)
        case Url(address):
            from pegcheck._adapters.http.client import address_of

            return address_of(address)
        case Call(function):
            return (
                function if isinstance(function, str) else getattr(function, "__name__", "function")
            )


def connect(
    target: Target, config: Config, folder: Path, stop: Stop, progress: Progress, stack: ExitStack
) -> tuple[Adapter, TargetSetup]:
    """Open an adapter, which `stack` will close, and learn what the options leave open."""
    contract, setup = config.contract, TargetSetup(config.convention, config.profile)
    # A function of two codes may take any alphabet as a string, so that waits for calibration.
    if not isinstance(target, Call) or "alphabet" in config.stated:
        setup = narrowed(setup, config.stated)

    def lines() -> list[bytes]:
        return [setup.convention.line(case) for case in liveness_inputs(contract, setup.profile)]

    settings = Settings(
        contract.name, config.timeout, config.jobs, lines, folder, stop, progress.advance
    )
    if not isinstance(target, Call):
        return stack.enter_context(closing(_adapter(target, settings, config))), setup
    from pegcheck._adapters.function.adapter import adapter_for
    from pegcheck._calibration.calibrate import calibrate

    adapter = adapter_for(target.function, config.interpreter, settings)
    setup = calibrate(stack.enter_context(closing(adapter)), setup, config.stated)
    return adapter, setup


def _adapter(target: Command | Url, settings: Settings, config: Config) -> Adapter:
    """Adapters are imported on use, so that a run pays only for its own."""
    match target:
        case Url(address):
            from pegcheck._adapters.http.adapter import HttpAdapter

            return HttpAdapter(address, config.headers, settings)
        case Command(words) if config.one_shot:
            from pegcheck._adapters.process.one_shot import OneShotAdapter

            return OneShotAdapter(words, settings, config.reject_status)
        case Command(words):
            from pegcheck._adapters.process.stream import StreamAdapter

            return StreamAdapter(words, settings)
