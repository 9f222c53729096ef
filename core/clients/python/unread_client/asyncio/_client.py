"""The client for asyncio."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Awaitable, Callable, Generator, Iterable
from datetime import datetime
from typing import Any

import redis.asyncio
import redis.asyncio.retry

from .. import _lists as lists
from .._connect import FileServers, ServiceClients, Source
from .._errors import ErrorKind, UnreadError, require
from .._fleet import Fleet
from .._fleet_file import read_fleet_file
from .._stats import Meter, Stats
from .._steps import Steps, T
from .._values import Message, Name, Recorded, Retracted
from ._connections import Connections


class _LoopState:
    """What a client has in one event loop, and no other can use."""

    upkeep: asyncio.Task[None]

    def __init__(self) -> None:
        self.connections = Connections()
        self.opening: asyncio.Task[Fleet] | None = None
        self.refreshing = asyncio.Lock()  # For a Moving.
        self._woken: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def wake(self) -> None:
        if not self._woken.done():
            self._woken.set_result(None)

    async def rest(self) -> None:
        # Before Python 3.12, wait_for can swallow the cancellation that ends asyncio.run.
        await asyncio.wait([self._woken], timeout=1)
        self._woken = asyncio.get_running_loop().create_future()


class Unread:
    """A fleet's unread counters, for any event loop. It connects at its first call, or when it is awaited.

    A write that is cancelled may have been applied.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self._meter = Meter()
        self._fleet: Fleet | None = None
        self._closed = False
        self._before_upkeep: Callable[[], Awaitable[None]] | None = None
        self._loops: dict[asyncio.AbstractEventLoop, _LoopState] = {}

    @classmethod
    def from_fleet_file(cls, path: str | os.PathLike[str]) -> Unread:
        return cls(FileServers(redis.asyncio, read_fleet_file(path)))

    @classmethod
    def over(cls, *shards: redis.asyncio.Redis | redis.asyncio.RedisCluster, timeout: float | None = None) -> Unread:
        return cls(ServiceClients(redis.asyncio, shards, timeout))

    async def record(self, user: Name, type: Name, id: Name, at: datetime | None = None) -> Recorded:
        return await self._run(lists.record(await self._open(), user, type, id, at))

    async def record_many(self, messages: Iterable[Message]) -> list[Recorded | UnreadError]:
        return await self._run(lists.record_many(await self._open(), messages))

    async def count(self, user: Name, type: Name) -> int:
        return await self._run(lists.count(await self._open(), user, type))

    async def counts(self, user: Name) -> dict[str, int]:
        return await self._run(lists.counts(await self._open(), user))

    async def counts_many(self, users: Iterable[Name]) -> list[dict[str, int] | UnreadError]:
        return await self._run(lists.counts_many(await self._open(), users))

    async def total(self, user: Name) -> int:
        return sum((await self.counts(user)).values())

    async def contains(self, user: Name, type: Name, id: Name) -> bool:
        return await self._run(lists.contains(await self._open(), user, type, id))

    async def retract(self, user: Name, type: Name, id: Name, at: datetime | None = None) -> Retracted:
        return await self._run(lists.retract(await self._open(), user, type, id, at))

    async def retract_many(self, messages: Iterable[Message]) -> list[Retracted | UnreadError]:
        return await self._run(lists.retract_many(await self._open(), messages))

    async def mark_read(self, user: Name, type: Name | None = None, up_to: datetime | None = None) -> int:
        return await self._run(lists.mark_read(await self._open(), user, type, up_to))

    async def erase(self, user: Name) -> None:
        await self._run(lists.erase(await self._open(), user))

    def badge(self, count: int) -> str:
        if self._fleet is None:
            raise UnreadError(ErrorKind.INVALID_INPUT, "the cap is not known yet; await the client or a call first")
        return lists.badge(self._fleet, count)

    def stats(self) -> Stats:
        """What it has counted of its calls, as it announces that."""
        return self._meter.stats()

    async def close(self) -> None:
        self._closed = True
        here = self._here()
        here.wake()
        await here.upkeep

    aclose = close

    def __await__(self) -> Generator[Any, None, Unread]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Unread:
        await self._open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _here(self) -> _LoopState:
        loop = asyncio.get_running_loop()
        if loop not in self._loops:
            for closed in [other for other in list(self._loops) if other.is_closed()]:
                self._loops.pop(closed, None)
            self._loops[loop] = here = _LoopState()
            here.upkeep = asyncio.create_task(self._keep_up(here))
            here.upkeep.add_done_callback(lambda _: self._loops.pop(loop, None))
        return self._loops[loop]

    async def _open(self) -> Fleet:
        require(not self._closed, "the client is closed")
        if self._fleet is None:
            here = self._here()
            # Calls that come meanwhile share the attempt, and so do not queue behind a server that hangs.
            if here.opening is None or here.opening.done():
                here.opening = asyncio.create_task(self._connect())
            return await asyncio.shield(here.opening)
        return self._fleet

    async def _connect(self) -> Fleet:
        fleet = await self._drive(Fleet(self._source, self._meter).open())
        self._fleet = self._fleet or fleet
        return self._fleet

    async def _keep_up(self, here: _LoopState) -> None:
        """Ends with the client, or with the loop."""
        try:
            while not self._closed:
                await here.rest()
                if self._fleet and not self._closed:
                    if self._before_upkeep:
                        await self._before_upkeep()
                    await self._drive(self._fleet.upkeep())
            if self._fleet:
                await self._drive(self._fleet.withdraw())
        except asyncio.CancelledError:
            # A writer that makes a loop for each call has no other time to do this.
            if self._fleet and not self._closed:
                await self._drive(self._fleet.stay_announced())
        finally:
            await here.connections.close()

    async def _run(self, steps: Steps[T]) -> T:
        fleet = await self._open()
        had_written = fleet.has_written
        try:
            return await self._drive(steps)
        finally:
            if fleet.has_written and not had_written:
                self._here().wake()

    async def _drive(self, steps: Steps[T]) -> T:
        return await self._here().connections.drive(steps)
