"""Where the verdict hangs on what the author meant, only the user can say."""

from collections.abc import Sequence

from pegcheck._adapters.function.adapter import Signature
from pegcheck._calibration import fitting, messages
from pegcheck._calibration.fitting import Fit
from pegcheck._calibration.names import may_be_total, role
from pegcheck._calibration.probing import Trial
from pegcheck._calibration.readings import labels
from pegcheck._core.errors import TargetError
from pegcheck._mapping.alphabet import Names
from pegcheck._mapping.convention import Convention


def about_a_total(signature: Signature, fit: Fit, trial: Trial) -> list[str]:
    """A white count that includes the blacks may be a total. A slight doubt gives only a hint."""
    read = fit.convention
    if fit.grade.fault != "white-includes-black" or read.pegs.form != "counts":
        return []
    name = labels(read.pegs, read.unwrap(trial.answers()[0][0][1]))[1]
    # Whites seldom stand before the blacks, but a total often does.
    if may_be_total(name) or (role(name) is None and read.pegs.words == ("1", "0")):
        raise TargetError(messages.total_or_white(signature, read, name))
    return [messages.if_a_total(signature, read)] if role(name) is None else []


def about_the_order(signature: Signature, read: Convention, trials: Sequence[Trial]) -> None:
    """If only the guess may repeat, a wrong scorer can be right with its arguments swapped."""
    if not read.either_order or read.pegs.form == "marks":
        return
    orders = [t for t in trials if t.convention.alphabet == read.alphabet and t.is_understood]
    wrong = [fitting.wrong(read, trial.scores()) for trial in orders]
    if any(wrong) and not all(wrong):
        raise TargetError(messages.which_order(signature, [trial.convention for trial in orders]))


def about_the_symbols(
    signature: Signature, read: Convention, trials: Sequence[Trial], own: Sequence[Names]
) -> None:
    """A scorer must not pass with our symbols if it is wrong with those of its own file."""
    constants = [tuple(names) for names in signature.constants]
    for names in (names for names in own if names in constants and not _uses(read, names)):
        tried = [trial for trial in trials if _uses(trial.convention, names)]
        near = [t for t in tried if t.is_understood and fitting.is_near(read, t.scores())]
        if near and all(fitting.wrong(read, trial.scores()) for trial in near):
            raise TargetError(messages.wrong_in_its_own(signature, read, near[0].convention))


def _uses(convention: Convention, names: Names) -> bool:
    return bool(convention.alphabet and convention.alphabet.begins(names))
