"""The blocking client during a move."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable
from functools import partial
from typing import Any

from ._blocking import Unread
from ._errors import UnreadError, require
from ._follower import Calls, Follower, Link
from ._sides import Sides, require_old_side
from ._steps import T
from ._values import Message, Name, Recorded, Retracted


class Moving:
    """A service's counters while its fleet is moved: the calls of Unread, sent where the published phase says.

    `old` is an Unread, or any object with record(user, type, id), count(user, type) and mark_read(user, type), whose
    record returns (is_new, count). A write that fails on the side that is not read fails no call.
    """

    def __init__(self, old: Any, new: Unread) -> None:
        require_old_side(old)
        self._clients = [new, old] if isinstance(old, Unread) else [new]
        links = [Link(client._fleet, client._drive) for client in self._clients]
        self._follower = Follower(links[0], links[1] if links[1:] else None)
        self._sides = Sides(old, new, self._follower, partial(self._refresh, only_if_due=True))
        self._process, self._refreshing = os.getpid(), threading.Lock()
        self._drive(self._follower.start())
        new._before_upkeep = self._refresh
        new._wake.set()

    @property
    def phase(self) -> str:
        return self._follower.phase.name

    @property
    def missed_writes(self) -> int:
        """How many writes have failed on the side that was not read."""
        return self._follower.missed_writes

    def record(self, user: Name, type: Name, id: Name) -> Recorded:
        return self._run(self._sides.record(user, type, id))

    def record_many(self, messages: Iterable[Message]) -> list[Recorded | UnreadError]:
        return self._run(self._sides.record_many(messages))

    def count(self, user: Name, type: Name) -> int:
        return self._run(self._sides.count(user, type))

    def counts(self, user: Name) -> dict[str, int]:
        return self._run(self._sides.counts(user))

    def contains(self, user: Name, type: Name, id: Name) -> bool:
        return self._run(self._sides.contains(user, type, id))

    def retract(self, user: Name, type: Name, id: Name) -> Retracted:
        return self._run(self._sides.retract(user, type, id))

    def mark_read(self, user: Name, type: Name | None = None) -> int:
        return self._run(self._sides.mark_read(user, type))

    def badge(self, count: int) -> str:
        return self._sides.badge(count)

    def close(self) -> None:
        """Closes both clients."""
        for client in self._clients:
            client.close()

    def _refresh(self, only_if_due: bool = False) -> None:
        with self._refreshing:
            if not only_if_due or self._follower.should_renew():
                self._drive(self._follower.refresh())

    def _run(self, calls: Calls[T]) -> T:
        require(not self._clients[0]._closed, "the client is closed")
        if self._process != os.getpid():
            self._process, self._refreshing = os.getpid(), threading.Lock()
            self._follower.start_afresh()
            for client in self._clients:
                client._keep_up_after_fork()
        return self._drive(calls)

    @staticmethod
    def _drive(calls: Calls[T]) -> T:
        go_on: partial[Any] = partial(calls.send, None)
        while True:
            try:
                call = go_on()
            except StopIteration as end:
                result: T = end.value
                return result
            try:
                go_on = partial(calls.send, call())
            except Exception as error:
                go_on = partial(calls.throw, error)
