"""The contracts. Each is a package with a `CONTRACT`, and knows nothing of processes or HTTP."""

from importlib import import_module

from pegcheck._contracts.base import Contract
from pegcheck._core.errors import UsageError, unknown
from pegcheck_schemas import CONTRACTS


def contract_named(name: str) -> Contract:
    if name not in CONTRACTS:
        raise UsageError(unknown("contract", name, CONTRACTS))
    contract: Contract = import_module(f"{__name__}.{name}").CONTRACT
    return contract
