"""The blocking client."""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable, Iterable
from datetime import datetime
from multiprocessing.util import Finalize

import redis
import redis.retry

from . import _lists as lists
from ._connect import FileServers, ServiceClients, Source
from ._connections import Connections
from ._errors import UnreadError, require
from ._fleet import Fleet
from ._fleet_file import read_fleet_file
from ._stats import Meter, Stats
from ._steps import Steps, T
from ._values import Message, Name, Recorded, Retracted


class _Upkeep(threading.Thread):
    """Ends when its client is closed or dropped, or the process exits, and then withdraws the announcement."""

    def __init__(self, client: Unread, fleet: Fleet) -> None:
        super().__init__(name="unread-upkeep", daemon=True)
        self.wake = threading.Event()
        self._client, self._fleet, self._connections = weakref.ref(client), fleet, client._connections
        self._ending = False
        self._at_exit = Finalize(None, self.end, exitpriority=0)  # Unlike atexit, it also runs in a pool's workers.

    def run(self) -> None:
        while True:
            self.wake.wait(1)
            self.wake.clear()
            if self._ending or (client := self._client()) is None:
                break
            if client._before_upkeep:
                client._before_upkeep()
            del client
            self._connections.drive(self._fleet.upkeep())
        self._connections.drive(self._fleet.withdraw())
        self._connections.close()
        self._at_exit.cancel()

    def end(self) -> None:
        self._ending = True
        self.wake.set()
        self.join()


class Unread:
    """A fleet's unread counters. Make one for the process: threads can share it, and it survives a fork.

    Failures raise UnreadError. After OUTCOME_UNKNOWN a write may have been applied. One that has a time, on a timed
    list, has by then been sent again for as long as `retry_for` allows; no other is repeated for you.
    """

    def __init__(self, source: Source, lazy: bool) -> None:
        self._source = source
        self._meter = Meter()
        self._fleet: Fleet | None = None
        self._closed = False
        self._before_upkeep: Callable[[], None] | None = None
        self._start_afresh()
        if not lazy:
            try:
                self._open()
            except UnreadError:
                self.close()
                raise

    @classmethod
    def from_fleet_file(cls, path: str | os.PathLike[str], *, lazy: bool = False) -> Unread:
        """Connects to the fleet, and asks its servers for the settings that the file leaves out.

        With `lazy` that waits for the first call, so a service can start while its servers are down.
        """
        return cls(FileServers(redis, read_fleet_file(path)), lazy)

    @classmethod
    def over(
        cls, *shards: redis.Redis | redis.RedisCluster, lazy: bool = False, timeout: float | None = None
    ) -> Unread:
        """Reaches a published fleet as the service's own client does. Takes one for each shard, in order.

        `timeout` is in seconds. Without it the client's own applies, but at most 2.
        """
        return cls(ServiceClients(redis, shards, timeout), lazy)

    def record(self, user: Name, type: Name, id: Name, at: datetime | None = None) -> Recorded:
        """Counts the id, unless the list remembers it or the message is stale. `at` is when it was sent."""
        return self._run(lists.record(self._open(), user, type, id, at))

    def record_many(self, messages: Iterable[Message]) -> list[Recorded | UnreadError]:
        """Pipelines the messages to all their servers at once. Each gets its own result or error, in order."""
        return self._run(lists.record_many(self._open(), messages))

    def count(self, user: Name, type: Name) -> int:
        return self._run(lists.count(self._open(), user, type))

    def counts(self, user: Name) -> dict[str, int]:
        """All of the user's counts by type, without the empty lists."""
        return self._run(lists.counts(self._open(), user))

    def counts_many(self, users: Iterable[Name]) -> list[dict[str, int] | UnreadError]:
        """The same for many users, in one round trip to each server."""
        return self._run(lists.counts_many(self._open(), users))

    def total(self, user: Name) -> int:
        """The sum of the user's counts."""
        return sum(self.counts(user).values())

    def contains(self, user: Name, type: Name, id: Name) -> bool:
        """Whether the id would be taken for a repeat."""
        return self._run(lists.contains(self._open(), user, type, id))

    def retract(self, user: Name, type: Name, id: Name, at: datetime | None = None) -> Retracted:
        """Takes a message back. A timed list remembers that, also if the message has yet to come."""
        return self._run(lists.retract(self._open(), user, type, id, at))

    def retract_many(self, messages: Iterable[Message]) -> list[Retracted | UnreadError]:
        return self._run(lists.retract_many(self._open(), messages))

    def mark_read(self, user: Name, type: Name | None = None, up_to: datetime | None = None) -> int:
        """Drops one type's messages, or all, but in a timed list not those after `up_to`. Gives how many."""
        return self._run(lists.mark_read(self._open(), user, type, up_to))

    def erase(self, user: Name) -> None:
        """Removes the user's lists, markers and pin."""
        self._run(lists.erase(self._open(), user))

    def badge(self, count: int) -> str:
        """Such as "7" or "99+"."""
        return lists.badge(self._open(), count)

    def stats(self) -> Stats:
        """What it has counted of its calls, as it announces that."""
        return self._meter.stats()

    def close(self) -> None:
        """Withdraws this writer's announcement, and closes the connections that it made."""
        self._closed = True
        self._notice_fork()
        if self._upkeep:
            self._upkeep.end()
        self._connections.close()

    def __enter__(self) -> Unread:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start_afresh(self) -> None:
        self._process, self._connections = os.getpid(), Connections()
        self._starting = threading.Lock()
        self._upkeep: _Upkeep | None = None

    def _notice_fork(self) -> None:
        if self._process != os.getpid():
            self._start_afresh()

    def _open(self) -> Fleet:
        require(not self._closed, "the client is closed")
        self._notice_fork()
        if self._fleet and self._upkeep:
            return self._fleet
        # Each caller tries by itself, and so does not queue behind a server that hangs.
        fleet = self._fleet or self._drive(Fleet(self._source, self._meter).open())
        with self._starting:
            self._fleet = self._fleet or fleet
            if not self._upkeep:
                upkeep = _Upkeep(self, self._fleet)
                upkeep.start()
                self._upkeep = upkeep
                if fleet.has_written or fleet.following:
                    self._wake()
            return self._fleet

    def _wake(self) -> None:
        if self._upkeep:
            self._upkeep.wake.set()

    def _run(self, steps: Steps[T]) -> T:
        fleet = self._open()
        had_written = fleet.has_written
        try:
            return self._drive(steps)
        finally:
            if fleet.has_written and not had_written:
                self._wake()

    def _drive(self, steps: Steps[T]) -> T:
        return self._connections.drive(steps)
