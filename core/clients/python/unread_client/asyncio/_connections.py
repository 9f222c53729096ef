"""Runs steps on the connections of one event loop."""

from __future__ import annotations

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any

from .._pipeline import Pipeline
from .._server import Server
from .._steps import Steps, T

_MOST_CONNECTIONS = 32
# A timeout is this many ticks without a reply. A loop that another task holds loses one tick, however long that takes.
_TICKS = 10


class _Job:
    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.silent_ticks = 0

    def end(self, failure: Exception | None = None) -> None:
        if failure:
            self.pipeline.fail(failure)
        if not self.ended.done():
            self.ended.set_result(None)


class _Pool:
    """Jobs wait for a connection for as long as the server answers others."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._idle: list[Any] = []
        self._waiting: deque[_Job] = deque()
        self._running: dict[asyncio.Task[None], _Job] = {}
        self._silent_ticks = 0
        self._timer: asyncio.TimerHandle | None = None

    def submit(self, pipeline: Pipeline) -> asyncio.Future[None]:
        self._waiting.append(job := _Job(pipeline))
        self._start_jobs()
        self._start_timer()
        return job.ended

    async def close(self) -> None:
        while self._idle:
            await _disconnect(self._idle.pop())

    def _start_jobs(self) -> None:
        while self._waiting and len(self._running) < min(_MOST_CONNECTIONS, self._server.dialer.most_connections):
            if not (job := self._waiting.popleft()).ended.done():
                task = asyncio.create_task(self._run(job))
                self._running[task] = job
                task.add_done_callback(self._end_job)

    def _end_job(self, task: asyncio.Task[None]) -> None:
        self._running.pop(task).end(ConnectionError("the call was cancelled") if task.cancelled() else None)
        self._start_jobs()

    def _start_timer(self) -> None:
        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(self._server.dialer.timeout / _TICKS, self._tick)

    def _tick(self) -> None:
        self._timer = None
        for task, job in self._running.items():
            job.silent_ticks += 1
            if job.silent_ticks > _TICKS:
                job.end(TimeoutError("timed out waiting for a reply"))
                task.cancel()
        self._silent_ticks = self._silent_ticks + 1 if self._running else 0
        if self._silent_ticks > _TICKS:
            self._silent_ticks = 0
            while self._waiting:
                self._waiting.popleft().end(TimeoutError("timed out waiting for a connection"))
        if self._running:
            self._start_timer()

    async def _run(self, job: _Job) -> None:
        pipeline, connection, reusable = job.pipeline, None, False
        try:
            connection = self._idle.pop() if self._idle else self._server.connection(timeout=None)
            if connection.is_connected and await _was_closed(connection):
                await _disconnect(connection)
            await connection.connect()
            while not pipeline.done() and not job.ended.done():
                await connection.send_packed_command(pipeline.next_flight(), check_health=False)
                while pipeline.awaits_reply():
                    try:
                        pipeline.take(await connection.read_response(disable_decoding=True))
                    except Exception as failure:
                        pipeline.fail(failure)
                    job.silent_ticks = self._silent_ticks = 0
            reusable = not pipeline.spoiled
        except Exception as failure:
            pipeline.fail(failure)
        finally:
            if reusable:
                self._idle.append(connection)
                job.end()
            elif connection:
                await _disconnect(connection)
                await self.close()


async def _was_closed(connection: Any) -> bool:
    # redis-py has renamed this method.
    can_read = getattr(connection, "can_read", None) or connection.can_read_destructive
    try:
        return bool(await can_read())
    except Exception:
        return True


async def _disconnect(connection: Any) -> None:
    with suppress(Exception):
        await connection.disconnect(nowait=True)


class Connections:
    def __init__(self) -> None:
        self._pools: dict[Server, _Pool] = {}

    async def drive(self, steps: Steps[T]) -> T:
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            if not isinstance(step, list):
                await asyncio.sleep(step)
            elif len(step) == 1:
                await self._submit(step[0])
            else:
                await asyncio.gather(*map(self._submit, step))

    async def close(self) -> None:
        for pool in list(self._pools.values()):
            await pool.close()

    def _submit(self, pipeline: Pipeline) -> asyncio.Future[None]:
        if pipeline.server not in self._pools:
            self._pools[pipeline.server] = _Pool(pipeline.server)
        return self._pools[pipeline.server].submit(pipeline)
