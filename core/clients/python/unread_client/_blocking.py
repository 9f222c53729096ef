"""The blocking client."""

from __future__ import annotations

import os
import threading
import time
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import redis
import redis.retry
import redis.sentinel

from . import _lists as lists
from ._connect import POOL_ARGUMENTS, connect, detect, fail_over
from ._errors import CONNECTION_FAILURES, UnreadError, require
from ._fleet import Fleet
from ._fleet_file import FleetFile, read_fleet_file
from ._pipeline import divide
from ._scripts import Call
from ._steps import Pause, Steps, T
from ._values import Message, Name, Recorded, Retracted


class Unread:
    """A fleet's unread counters. Make one for the process: threads can share it, and it survives a fork.

    Failures raise UnreadError. After OUTCOME_UNKNOWN a write may have been applied, and it is not repeated for you.
    """

    def __init__(self, shards: list[Any], file: FleetFile | None) -> None:
        self._shards = shards
        self._clusters = [isinstance(shard, redis.RedisCluster) for shard in shards]
        self._fleet = Fleet(file, fail_over(shards))
        self._closed = False
        self._before_upkeep: Callable[[], None] | None = None
        self._drive(self._fleet.open())
        self._start_upkeep()

    @classmethod
    def from_fleet_file(cls, path: str | os.PathLike[str]) -> Unread:
        """Connects to the fleet, and asks its servers for the settings that the file leaves out."""
        file = detect(read_fleet_file(path))
        return cls(connect(redis, file), file)

    @classmethod
    def over(cls, *shards: redis.Redis | redis.RedisCluster) -> Unread:
        """Uses the service's own client of a published fleet, or one for each shard in order. They stay open."""
        known = all(isinstance(shard, (redis.Redis, redis.RedisCluster)) for shard in shards)
        require(shards and known, "over() takes a redis.Redis for each shard, or a redis.RedisCluster")
        return cls(list(shards), None)

    def record(self, user: Name, type: Name, id: Name) -> Recorded:
        """Counts the id, unless the list remembers it."""
        return self._run(lists.record(self._fleet, user, type, id))

    def record_many(self, messages: Iterable[Message]) -> list[Recorded | UnreadError]:
        """Pipelines the messages to all their servers at once. Each gets its own result or error, in order."""
        return self._run(lists.record_many(self._fleet, messages))

    def count(self, user: Name, type: Name) -> int:
        return self._run(lists.count(self._fleet, user, type))

    def counts(self, user: Name) -> dict[str, int]:
        """All of the user's counts by type, without the empty lists."""
        return self._run(lists.counts(self._fleet, user))

    def contains(self, user: Name, type: Name, id: Name) -> bool:
        """Whether the id would be taken for a repeat."""
        return self._run(lists.contains(self._fleet, user, type, id))

    def retract(self, user: Name, type: Name, id: Name) -> Retracted:
        """Takes a message back. A list in a Bloom filter cannot, and a packed one at the cap keeps its count."""
        return self._run(lists.retract(self._fleet, user, type, id))

    def mark_read(self, user: Name, type: Name | None = None) -> int:
        """Drops the ids and the count of one type, or of all. Gives the count that was dropped."""
        return self._run(lists.mark_read(self._fleet, user, type))

    def badge(self, count: int) -> str:
        """Such as "7" or "99+"."""
        return lists.badge(self._fleet, count)

    def close(self) -> None:
        """Withdraws this writer's announcement, and closes the connections that it made."""
        self._closed = True
        self._wake.set()
        self._upkeep.join()
        self._drive(self._fleet.withdraw())
        for shard in self._shards if self._fleet.file else []:
            shard.close()

    def __enter__(self) -> Unread:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _keep_up_after_fork(self) -> None:
        if self._process != os.getpid():
            self._start_upkeep()
            self._wake.set()

    def _start_upkeep(self) -> None:
        self._process, self._wake = os.getpid(), threading.Event()
        self._upkeep = threading.Thread(
            target=self._keep_up, args=(weakref.ref(self), self._wake), name="unread-upkeep", daemon=True
        )
        self._upkeep.start()

    @staticmethod
    def _keep_up(owner: weakref.ref[Unread], wake: threading.Event) -> None:
        """It holds its client weakly, and so ends when that is dropped."""
        seconds = 1.0
        while True:
            wake.wait(seconds)
            wake.clear()
            if (client := owner()) is None or client._closed:
                return
            if client._before_upkeep:
                client._before_upkeep()
            client._drive(client._fleet.upkeep())
            seconds = client._fleet.upkeep_seconds()
            del client

    def _run(self, steps: Steps[T]) -> T:
        require(not self._closed, "the client is closed")
        self._keep_up_after_fork()
        had_written = self._fleet.has_written
        try:
            return self._drive(steps)
        finally:
            if self._fleet.has_written and not had_written:
                self._wake.set()

    def _drive(self, steps: Steps[T]) -> T:
        answer = None
        while True:
            try:
                step = steps.send(answer)
            except StopIteration as end:
                result: T = end.value
                return result
            if isinstance(step, Pause):
                self._pause(step)
            else:
                answer = self._exchange(step)

    def _pause(self, pause: Pause) -> None:
        time.sleep(pause.seconds)
        for shard in pause.shards:
            if self._clusters[shard]:
                with suppress(*CONNECTION_FAILURES):
                    self._shards[shard].nodes_manager.initialize()

    def _pool_of(self, call: Call) -> Any:
        client = self._shards[call.shard]
        if self._clusters[call.shard]:
            client = client.get_redis_connection(client.get_node_from_key(call.keys[0]))
        return client.connection_pool

    def _exchange(self, calls: list[Call]) -> list[Any]:
        pipelines, replies = divide(calls, self._pool_of)
        try:
            for pipeline in pipelines:
                try:
                    pipeline.connection = pipeline.pool.get_connection(*POOL_ARGUMENTS)
                    pipeline.connection.check_health()
                    pipeline.connection.send_packed_command(pipeline.request(), check_health=False)
                except CONNECTION_FAILURES as failure:
                    pipeline.fail(failure)
            for pipeline in pipelines:
                while pipeline.waiting():
                    try:
                        pipeline.take(pipeline.connection.read_response(disable_decoding=True))
                    except CONNECTION_FAILURES as failure:
                        pipeline.fail(failure)
        finally:
            for pipeline in pipelines:
                if pipeline.connection:
                    if not pipeline.reusable():
                        pipeline.connection.disconnect()
                    pipeline.pool.release(pipeline.connection)
        return replies
