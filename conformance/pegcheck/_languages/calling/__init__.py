"""A function as the target: in a child process behind its language's bridge, or in this process."""

from pegcheck._languages.calling.adapter import AnyFunctionAdapter, BridgeAdapter
from pegcheck._languages.calling.in_process import FunctionAdapter
from pegcheck._languages.calling.replies import Crash
from pegcheck._languages.calling.signature import Signature
from pegcheck._languages.language import CallEntry, parse_call
from pegcheck._languages.registry import language_of

__all__ = [
    "AnyFunctionAdapter",
    "BridgeAdapter",
    "CallEntry",
    "Crash",
    "FunctionAdapter",
    "Signature",
    "language_of",
    "parse_call",
]
