"""Runs steps on blocking connections."""

from __future__ import annotations

import threading
import time
from contextlib import ExitStack, suppress
from typing import Any

from ._pipeline import Pipeline
from ._server import Server
from ._steps import Steps, T

_MOST_IDLE = 32


def _was_closed(connection: Any) -> bool:
    try:
        return bool(connection.can_read())
    except Exception:
        return True


class _Pool:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._turns = threading.Semaphore(server.dialer.most_connections)
        self._idle: list[Any] = []
        self._answered = 0.0

    def lend(self, pipeline: Pipeline, loans: ExitStack) -> Any:
        """A caller waits for its turn for as long as the server answers others."""
        timeout = self._server.dialer.timeout
        while not self._turns.acquire(timeout=timeout):
            if time.monotonic() - self._answered > timeout:
                raise TimeoutError("timed out waiting for a connection")
        loans.callback(self._turns.release)
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._server.connection(timeout)
        else:
            if _was_closed(connection):
                connection.disconnect()
        loans.callback(self._take_back, connection, pipeline)
        connection.connect()
        return connection

    def _take_back(self, connection: Any, pipeline: Pipeline) -> None:
        if pipeline.spoiled:
            self.close()
        else:
            self._answered = time.monotonic()
        if pipeline.spoiled or not pipeline.done() or len(self._idle) >= _MOST_IDLE:
            connection.disconnect()
        else:
            self._idle.append(connection)

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().disconnect()


class Connections:
    """Those of one process, which its threads share."""

    def __init__(self) -> None:
        self._pools: dict[Server, _Pool] = {}

    def drive(self, steps: Steps[T]) -> T:
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            if isinstance(step, list):
                self._exchange(step)
            else:
                time.sleep(step)

    def close(self) -> None:
        for pool in list(self._pools.values()):
            pool.close()

    def _exchange(self, pipelines: list[Pipeline]) -> None:
        # Threads that take connections in one order cannot deadlock on bounded pools.
        pipelines.sort(key=lambda pipeline: (id(pipeline.server.dialer), pipeline.server[1:]))
        connections: dict[Pipeline, Any] = {}
        with ExitStack() as loans:
            while pipelines:
                for pipeline in pipelines:
                    try:
                        if pipeline not in connections:
                            connections[pipeline] = self._pool(pipeline.server).lend(pipeline, loans)
                        connections[pipeline].send_packed_command(pipeline.next_flight(), check_health=False)
                    except Exception as failure:
                        pipeline.fail(failure)
                for pipeline in pipelines:
                    while pipeline.awaits_reply():
                        try:
                            pipeline.take(connections[pipeline].read_response(disable_decoding=True))
                        except Exception as failure:
                            pipeline.fail(failure)
                pipelines = [pipeline for pipeline in pipelines if not pipeline.done()]

    def _pool(self, server: Server) -> _Pool:
        return self._pools.get(server) or self._pools.setdefault(server, _Pool(server))
