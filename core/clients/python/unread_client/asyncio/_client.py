"""The client for asyncio."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Awaitable, Callable, Generator, Iterable
from contextlib import suppress
from typing import Any

import redis.asyncio
import redis.asyncio.retry

from .. import _lists as lists
from .._connect import POOL_ARGUMENTS, connect, detect, fail_over
from .._errors import CONNECTION_FAILURES, ErrorKind, UnreadError, from_failure, require
from .._fleet import Fleet
from .._fleet_file import FleetFile, read_fleet_file
from .._pipeline import Pipeline, divide
from .._scripts import Call
from .._steps import Pause, Steps, T
from .._values import Message, Name, Recorded, Retracted

_CONNECTIONS_PER_SERVER = 32


class Unread:
    """A fleet's unread counters, for one event loop. It connects at its first call, or when it is awaited.

    A write that is cancelled may have been applied.
    """

    def __init__(self, shards: list[Any], file: FleetFile | None) -> None:
        self._shards = shards
        self._file = file
        self._fleet: Fleet | None = None
        self._opening: asyncio.Task[Fleet] | None = None
        self._closed = False
        self._before_upkeep: Callable[[], Awaitable[None]] | None = None
        self._node_pools: dict[str, Any] = {}
        self._turns: dict[int, asyncio.Semaphore] = {}

    @classmethod
    def from_fleet_file(cls, path: str | os.PathLike[str]) -> Unread:
        return cls([], read_fleet_file(path))

    @classmethod
    def over(cls, *shards: redis.asyncio.Redis | redis.asyncio.RedisCluster) -> Unread:
        known = all(isinstance(shard, (redis.asyncio.Redis, redis.asyncio.RedisCluster)) for shard in shards)
        require(shards and known, "over() takes a redis.asyncio.Redis for each shard, or a redis.asyncio.RedisCluster")
        return cls(list(shards), None)

    async def record(self, user: Name, type: Name, id: Name) -> Recorded:
        return await self._run(lists.record(await self._open(), user, type, id))

    async def record_many(self, messages: Iterable[Message]) -> list[Recorded | UnreadError]:
        return await self._run(lists.record_many(await self._open(), messages))

    async def count(self, user: Name, type: Name) -> int:
        return await self._run(lists.count(await self._open(), user, type))

    async def counts(self, user: Name) -> dict[str, int]:
        return await self._run(lists.counts(await self._open(), user))

    async def contains(self, user: Name, type: Name, id: Name) -> bool:
        return await self._run(lists.contains(await self._open(), user, type, id))

    async def retract(self, user: Name, type: Name, id: Name) -> Retracted:
        return await self._run(lists.retract(await self._open(), user, type, id))

    async def mark_read(self, user: Name, type: Name | None = None) -> int:
        return await self._run(lists.mark_read(await self._open(), user, type))

    def badge(self, count: int) -> str:
        if self._fleet is None:
            raise UnreadError(ErrorKind.INVALID_INPUT, "the cap is not known yet; await the client or a call first")
        return lists.badge(self._fleet, count)

    async def close(self) -> None:
        self._closed = True
        if self._fleet:
            self._wake.set()
            await self._upkeep
            await self._drive(self._fleet.withdraw())
        for pool in self._node_pools.values():
            await pool.disconnect()
        for shard in self._shards if self._file else []:
            await shard.aclose()

    aclose = close

    def __await__(self) -> Generator[Any, None, Unread]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Unread:
        await self._open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _open(self) -> Fleet:
        require(not self._closed, "the client is closed")
        if self._fleet is None:
            # Calls that come meanwhile share the attempt, and so do not queue behind a server that hangs.
            if self._opening is None or (self._opening.done() and self._opening.exception()):
                self._opening = asyncio.create_task(self._connect())
            self._fleet = await asyncio.shield(self._opening)
        return self._fleet

    async def _connect(self) -> Fleet:
        if self._file and not self._shards:
            self._shards = connect(redis.asyncio, await asyncio.to_thread(detect, self._file))
        self._clusters = [isinstance(shard, redis.asyncio.RedisCluster) for shard in self._shards]
        try:
            await asyncio.gather(*(shard.initialize() for shard, c in zip(self._shards, self._clusters) if c))
        except CONNECTION_FAILURES as failure:
            raise from_failure(failure.__cause__ or failure, "the cluster", False) from failure
        fleet = Fleet(self._file, fail_over(self._shards))
        await self._drive(fleet.open())
        self._wake = asyncio.Event()
        self._upkeep = asyncio.create_task(self._keep_up(fleet))
        return fleet

    async def _keep_up(self, fleet: Fleet) -> None:
        while True:
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._wake.wait(), fleet.upkeep_seconds())
            self._wake.clear()
            if self._closed:
                return
            if self._before_upkeep:
                await self._before_upkeep()
            await self._drive(fleet.upkeep())

    async def _run(self, steps: Steps[T]) -> T:
        fleet = await self._open()
        had_written = fleet.has_written
        try:
            return await self._drive(steps)
        finally:
            if fleet.has_written and not had_written:
                self._wake.set()

    async def _drive(self, steps: Steps[T]) -> T:
        answer = None
        while True:
            try:
                step = steps.send(answer)
            except StopIteration as end:
                result: T = end.value
                return result
            if isinstance(step, Pause):
                await self._pause(step)
                continue
            pipelines, answer = divide(step, self._pool_of)
            if len(pipelines) == 1:
                await self._exchange(pipelines[0])
            else:
                await asyncio.gather(*map(self._exchange, pipelines))

    async def _pause(self, pause: Pause) -> None:
        await asyncio.sleep(pause.seconds)
        for shard in pause.shards:
            if self._clusters[shard]:
                with suppress(*CONNECTION_FAILURES):
                    await self._shards[shard].nodes_manager.initialize()

    def _pool_of(self, call: Call) -> Any:
        if not self._clusters[call.shard]:
            return self._shards[call.shard].connection_pool
        # A cluster client does not lend its connections, so each node gets a pool with the same options.
        node = self._shards[call.shard].get_node_from_key(call.keys[0])
        if node.name not in self._node_pools:
            self._node_pools[node.name] = redis.asyncio.ConnectionPool(node.connection_class, **node.connection_kwargs)
        return self._node_pools[node.name]

    async def _exchange(self, pipeline: Pipeline) -> None:
        if id(pipeline.pool) not in self._turns:
            self._turns[id(pipeline.pool)] = asyncio.Semaphore(_CONNECTIONS_PER_SERVER)
        async with self._turns[id(pipeline.pool)]:
            try:
                try:
                    pipeline.connection = await pipeline.pool.get_connection(*POOL_ARGUMENTS)
                    await pipeline.connection.check_health()
                    await pipeline.connection.send_packed_command(pipeline.request(), check_health=False)
                except CONNECTION_FAILURES as failure:
                    pipeline.fail(failure)
                while pipeline.waiting():
                    try:
                        pipeline.take(await pipeline.connection.read_response(disable_decoding=True))
                    except CONNECTION_FAILURES as failure:
                        pipeline.fail(failure)
            finally:
                if pipeline.connection:
                    if not pipeline.reusable():
                        await pipeline.connection.disconnect(nowait=True)
                    await pipeline.pool.release(pipeline.connection)
