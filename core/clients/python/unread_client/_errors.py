"""The error kinds, and which of them a server's reply or a failed connection is."""

from __future__ import annotations

import ssl
from enum import Enum

from redis import exceptions


class ErrorKind(Enum):
    """As in the C++ library. Only after OUTCOME_UNKNOWN may anything have changed."""

    INVALID_INPUT = "InvalidInput"
    UNREACHABLE = "Unreachable"
    OUTCOME_UNKNOWN = "OutcomeUnknown"
    AUTH = "Auth"
    DENIED = "Denied"
    READ_ONLY = "ReadOnly"
    OUT_OF_MEMORY = "OutOfMemory"
    WRONG_TYPE = "WrongType"
    DAMAGED = "Damaged"
    CLOCK_AHEAD = "ClockAhead"
    SERVER = "Server"
    UNSUPPORTED = "Unsupported"
    MISMATCH = "Mismatch"


class UnreadError(Exception):
    """Every failure. `code` is the first word of the reply, and `server` the address, if there was one."""

    def __init__(self, kind: ErrorKind, message: str, code: str = "", server: str = "") -> None:
        super().__init__(kind, message, code, server)
        self.kind = kind
        self.code = code
        self.server = server

    def __str__(self) -> str:
        return str(self.args[1])


def kind_of(reply: object) -> ErrorKind | None:
    return reply.kind if isinstance(reply, UnreadError) else None


def require(holds: object, complaint: str, kind: ErrorKind = ErrorKind.INVALID_INPUT) -> None:
    if not holds:
        raise UnreadError(kind, complaint)


_KINDS = {
    "BADARG": ErrorKind.INVALID_INPUT,
    "CLOCKAHEAD": ErrorKind.CLOCK_AHEAD,
    "DAMAGED": ErrorKind.DAMAGED,
    "WRONGTYPE": ErrorKind.WRONG_TYPE,
    "OOM": ErrorKind.OUT_OF_MEMORY,
    "NOPERM": ErrorKind.DENIED,
    "MISMATCH": ErrorKind.MISMATCH,
    **dict.fromkeys(["UNSUPPORTED", "CROSSSLOT"], ErrorKind.UNSUPPORTED),
    **dict.fromkeys(["NOAUTH", "WRONGPASS", "DENIED"], ErrorKind.AUTH),
    **dict.fromkeys(
        ["LOADING", "BUSY", "MASTERDOWN", "CLUSTERDOWN", "TRYAGAIN", "MOVED", "ASK", "READONLY"], ErrorKind.UNREACHABLE
    ),
}

# redis-py takes these codes off the text, and raises a class for each.
_CODES_OF_CLASSES = {
    "AskError": "ASK",
    "AuthenticationError": "WRONGPASS",
    "BusyLoadingError": "LOADING",
    "ClusterCrossSlotError": "CROSSSLOT",
    "ClusterDownError": "CLUSTERDOWN",
    "MasterDownError": "MASTERDOWN",
    "MovedError": "MOVED",
    "NoPermissionError": "NOPERM",
    "NoScriptError": "NOSCRIPT",
    "OutOfMemoryError": "OOM",
    "ReadOnlyError": "READONLY",
    "TryAgainError": "TRYAGAIN",
}

# An error inside a script may come wrapped in other words.
_CODES_OF_WORDS = {
    "OOM command not allowed": "OOM",
    "can't run this command": "NOPERM",
    "can't access at least one of the keys": "NOPERM",
    "ACL failure": "NOPERM",
    "unknown command": "NOPERM",
    "write against a read only": "READONLY",
}


def from_reply(reply: BaseException, address: str) -> UnreadError:
    text = str(reply)
    code = _CODES_OF_CLASSES.get(type(reply).__name__)
    if code:
        text = f"{code} {text}"
    elif (code := text.partition(" ")[0]) not in _KINDS:
        code = next((found for words, found in _CODES_OF_WORDS.items() if words in text), code)
    return UnreadError(_KINDS.get(code, ErrorKind.SERVER), f"{address}: {text}", code, address)


def is_refusal(failure: BaseException) -> bool:
    """Whether it is a server's reply. redis-py raises some of those as failures of the connection."""
    return isinstance(failure, exceptions.ResponseError) or type(failure).__name__ in _CODES_OF_CLASSES


def is_timeout(failure: BaseException | None) -> bool:
    return isinstance(failure, (TimeoutError, exceptions.TimeoutError))


def from_failure(failure: BaseException, address: str, write_was_sent: bool) -> UnreadError:
    if write_was_sent:
        message = f"{address}: {failure}; the write may have been applied"
        error = UnreadError(ErrorKind.OUTCOME_UNKNOWN, message, server=address)
    elif is_refusal(failure):
        error = from_reply(failure, address)
    else:
        refused = isinstance(failure.__context__, ssl.SSLCertVerificationError)
        error = UnreadError(ErrorKind.AUTH if refused else ErrorKind.UNREACHABLE, f"{address}: {failure}", "", address)
    error.__cause__ = failure
    return error
