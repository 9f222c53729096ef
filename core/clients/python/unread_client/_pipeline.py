"""The calls that go to one server together, and what becomes of them.

They go straight onto a pooled connection. redis-py's own way of running a command sends it again after a lost
connection, and a mark read that runs twice drops newer messages.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from redis.exceptions import ResponseError

from ._connect import address_of
from ._errors import CONNECTION_FAILURES, as_reply, from_failure, from_reply
from ._scripts import Call


class Pipeline:
    def __init__(self, pool: Any, calls: list[Call], replies: list[Any]) -> None:
        self.pool = pool
        self.positions: list[int] = []
        self.connection: Any = None
        self.sent = False
        self._spoiled = False
        self._calls = calls
        self._replies = replies
        self._answered = 0

    def request(self) -> list[bytes]:
        self.sent = True
        return [self._calls[position].encoded() for position in self.positions]

    def waiting(self) -> bool:
        return self._answered < len(self.positions)

    def reusable(self) -> bool:
        return not self.waiting() and not self._spoiled

    def take(self, reply: Any) -> None:
        if isinstance(reply, list):
            reply = [from_reply(one, address_of(self.pool)) if isinstance(one, Exception) else one for one in reply]
        elif isinstance(reply, Exception):
            reply = from_reply(reply, address_of(self.pool))
            # After a hosted failover, a new connection to the same address reaches the new primary.
            self._spoiled |= reply.code == "READONLY"
        self._replies[self.positions[self._answered]] = reply
        self._answered += 1

    def fail(self, failure: BaseException) -> None:
        """Takes what redis-py has raised. Unless that is an error reply, no other reply will come."""
        if self.sent and (reply := as_reply(failure)):
            self.take(reply)
        if self.sent and isinstance(failure, ResponseError):
            return
        self._spoiled = True
        while self.waiting():
            position = self.positions[self._answered]
            unknown = self.sent and self._calls[position].script.writes
            self._replies[position] = from_failure(failure, address_of(self.pool), unknown)
            self._answered += 1


def divide(calls: list[Call], pool_of: Callable[[Call], Any]) -> tuple[list[Pipeline], list[Any]]:
    """The pipelines, and the list into which they put their replies."""
    replies: list[Any] = [None] * len(calls)
    pipelines: dict[int, Pipeline] = {}
    for position, call in enumerate(calls):
        try:
            pool = pool_of(call)
        except CONNECTION_FAILURES as failure:
            replies[position] = from_failure(failure, "the cluster", False)
            continue
        if id(pool) not in pipelines:
            pipelines[id(pool)] = Pipeline(pool, calls, replies)
        pipelines[id(pool)].positions.append(position)
    # Threads that take connections in one order cannot deadlock on bounded pools.
    return [pipelines[key] for key in sorted(pipelines)], replies
