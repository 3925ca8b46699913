"""A function as the target: in a child process behind its language's bridge, or in this process."""

from pegcheck._adapters.function.adapter import BridgeAdapter, Function, ScoresPairs, adapter_for
from pegcheck._adapters.function.finding import board_of, find_candidates, first_syntax_error
from pegcheck._adapters.function.in_process import FunctionAdapter
from pegcheck._adapters.function.language import Entry, parse_call
from pegcheck._adapters.function.languages import language_of
from pegcheck._adapters.function.objects import ObjectBridge
from pegcheck._adapters.function.replies import Crash
from pegcheck._adapters.function.signature import Signature

__all__ = [
    "BridgeAdapter",
    "Crash",
    "Entry",
    "Function",
    "FunctionAdapter",
    "ObjectBridge",
    "ScoresPairs",
    "Signature",
    "adapter_for",
    "board_of",
    "find_candidates",
    "first_syntax_error",
    "language_of",
    "parse_call",
]
