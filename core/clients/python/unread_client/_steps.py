"""Work that talks to servers, written once for both clients: a generator yields what it needs done."""

from __future__ import annotations

import time
from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, TypeVar, Union

from ._errors import ErrorKind, UnreadError
from ._scripts import Call


class Pause(NamedTuple):
    """Wait, and look again for who serves these shards."""

    seconds: float
    shards: set[int]


T = TypeVar("T")

# For a list of calls it is sent their replies, with an UnreadError for each that failed.
Steps = Generator[Union[list[Call], Pause], Any, T]

_MAY_PASS = {"MOVED", "ASK", "TRYAGAIN", "CLUSTERDOWN", "READONLY"}


def send(calls: list[Call], retry_for: float = 0, fails_over: Sequence[bool] = ()) -> Steps[list[Any]]:
    """Sends a call again only if it certainly changed nothing."""
    replies: list[Any] = yield calls
    deadline, delay = time.monotonic() + retry_for, 0.0
    while failed := [i for i, reply in enumerate(replies) if isinstance(reply, UnreadError)]:
        again = [i for i in failed if replies[i].code == "NOSCRIPT" and not calls[i].with_source]
        if again:
            for i in again:
                calls[i] = calls[i]._replace(with_source=True)
        else:
            again = [i for i in failed if _may_pass(replies[i], bool(fails_over) and fails_over[calls[i].shard])]
            if not again:
                break
            late = time.monotonic() + delay >= deadline
            # Also when it is too late for these calls, or the next ones would go the same way.
            yield Pause(0 if late else delay, {calls[i].shard for i in again})
            if late:
                break
            delay = min(0.2, delay * 2 + 0.01)
        for i, reply in zip(again, (yield [calls[i] for i in again])):
            replies[i] = reply
    return replies


def pause(seconds: float) -> Steps[None]:
    yield Pause(seconds, set())


def _may_pass(error: UnreadError, fails_over: bool) -> bool:
    return error.code in _MAY_PASS or (fails_over and error.kind is ErrorKind.UNREACHABLE)


def value(reply: Any) -> Any:
    if isinstance(reply, UnreadError):
        raise reply
    return reply
