"""The blocking client during a move."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import Any

from ._blocking import Unread
from ._errors import UnreadError
from ._follower import Calls, Follower, Link
from ._sides import Sides, require_old_side
from ._stats import Stats
from ._steps import T
from ._values import Message, Name, Recorded, Retracted


class Moving:
    """A service's counters while its fleet is moved: the calls of Unread, sent where the published phase says.

    `old` is an Unread, or any object with record(user, type, id), count(user, type) and mark_read(user, type), whose
    record returns (is_new, count). Such an object is not given the events' times.
    A write that fails on the side that is not read fails no call.
    If a client has yet to connect, so does this, at its first call.
    """

    def __init__(self, old: Any, new: Unread) -> None:
        require_old_side(old)
        self._old = old
        self._clients = [new, old] if isinstance(old, Unread) else [new]
        self._sides: Sides | None = None
        self._process, self._refreshing = os.getpid(), threading.Lock()
        if all(client._fleet for client in self._clients):
            self._open()

    @property
    def phase(self) -> str:
        return self._open().follower.phase.name

    @property
    def missed_writes(self) -> int:
        """How many writes have failed on the side that was not read."""
        return self._sides.follower.missed_writes if self._sides else 0

    def record(self, user: Name, type: Name, id: Name, at: datetime | None = None) -> Recorded:
        return self._run(self._open().record(user, type, id, at))

    def record_many(self, messages: Iterable[Message]) -> list[Recorded | UnreadError]:
        return self._run(self._open().record_many(messages))

    def count(self, user: Name, type: Name) -> int:
        return self._run(self._open().count(user, type))

    def counts(self, user: Name) -> dict[str, int]:
        return self._run(self._open().counts(user))

    def counts_many(self, users: Iterable[Name]) -> list[dict[str, int] | UnreadError]:
        return self._run(self._open().counts_many(users))

    def total(self, user: Name) -> int:
        return sum(self.counts(user).values())

    def contains(self, user: Name, type: Name, id: Name) -> bool:
        return self._run(self._open().contains(user, type, id))

    def retract(self, user: Name, type: Name, id: Name, at: datetime | None = None) -> Retracted:
        return self._run(self._open().retract(user, type, id, at))

    def retract_many(self, messages: Iterable[Message]) -> list[Retracted | UnreadError]:
        return self._run(self._open().retract_many(messages))

    def mark_read(self, user: Name, type: Name | None = None, up_to: datetime | None = None) -> int:
        return self._run(self._open().mark_read(user, type, up_to))

    def erase(self, user: Name) -> None:
        self._run(self._open().erase(user))

    def badge(self, count: int) -> str:
        return str(self._open().client_read().badge(count))

    def stats(self) -> Stats:
        client: Unread = self._sides.client_read() if self._sides else self._clients[0]
        return client.stats()

    def close(self) -> None:
        """Closes both clients."""
        for client in self._clients:
            client.close()

    def _open(self) -> Sides:
        if self._process != os.getpid():
            self._process, self._refreshing = os.getpid(), threading.Lock()
            if self._sides:
                self._sides.follower.start_afresh()
        fleets = [client._open() for client in self._clients]
        if self._sides:
            return self._sides
        with self._refreshing:
            if not self._sides:  # Another call may have got here first.
                links = [Link(fleet, client._drive) for fleet, client in zip(fleets, self._clients)]
                follower, new = Follower(links[0], links[1] if links[1:] else None), self._clients[0]
                self._run(follower.start())
                self._sides = Sides(self._old, new, follower, partial(self._refresh, follower, only_if_due=True))
                new._before_upkeep = partial(self._refresh, follower)
                new._wake()
            return self._sides

    def _refresh(self, follower: Follower, only_if_due: bool = False) -> None:
        with self._refreshing:
            if not only_if_due or follower.should_renew():
                self._run(follower.refresh())

    @staticmethod
    def _run(calls: Calls[T]) -> T:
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
