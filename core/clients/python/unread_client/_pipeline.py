"""The calls that go to one server together, and what becomes of them.

They go straight onto a connection. redis-py's own way of running a command sends it again after a lost connection, and
a mark read without a time that runs twice drops newer messages.
"""

from __future__ import annotations

from collections import deque
from typing import Any

from redis.exceptions import ResponseError

from ._errors import from_failure, from_reply, is_refusal
from ._scripts import Call, Script
from ._server import Server

# Bounds what the server must buffer, and how many outcomes one lost connection leaves unknown.
_FLIGHT_BYTES = 128 * 1024


class Pipeline:
    """Until it is `done`, send its `next_flight`, and give it each reply while it `awaits_reply`."""

    def __init__(self, server: Server, calls: list[Call], replies: list[Any]) -> None:
        self.server = server
        self.unsent: deque[int] = deque()  # Positions in `calls` and in `replies`.
        self.spoiled = False  # Whether the connections to the server should be replaced.
        self._calls = calls
        self._replies = replies
        self._flight: deque[int] = deque()
        self._lack_script: list[int] = []

    def done(self) -> bool:
        return not (self.unsent or self._flight or self._lack_script)

    def awaits_reply(self) -> bool:
        return bool(self._flight)

    def next_flight(self) -> list[bytes]:
        """Of the calls whose script the server lacks, the first brings it along for the others."""
        missing: set[Script | None] = {self._calls[position].script for position in self._lack_script}
        self.unsent.extendleft(reversed(self._lack_script))
        self._lack_script.clear()
        commands, size = [], 0
        while self.unsent and size < _FLIGHT_BYTES:
            self._flight.append(self.unsent.popleft())
            call = self._calls[self._flight[-1]]
            commands.append(call.encoded(with_source=call.script in missing))
            missing.discard(call.script)
            size += len(commands[-1])
        return [b"".join(commands)]

    def take(self, reply: Any) -> None:
        position = self._flight.popleft()
        if isinstance(reply, list):
            reply = [from_reply(one, self.server.name) if isinstance(one, Exception) else one for one in reply]
        elif isinstance(reply, Exception):
            reply = from_reply(reply, self.server.name)
            # After a hosted failover, a new connection to the same address reaches the new primary.
            self.spoiled |= reply.code == "READONLY"
            if reply.code == "NOSCRIPT":
                self._lack_script.append(position)
        self._replies[position] = reply

    def fail(self, failure: BaseException) -> None:
        """Takes what redis-py has raised. Unless that is an error reply, no other reply will come."""
        if self._flight and is_refusal(failure):
            self.take(failure)
            if isinstance(failure, ResponseError):
                return
        self.spoiled = True
        errors = {sent: from_failure(failure, self.server.name, sent) for sent in (False, True)}
        for position in self._flight:
            self._replies[position] = errors[self._calls[position].writes]
        for position in (*self._lack_script, *self.unsent):
            self._replies[position] = errors[False]
        self._flight, self._lack_script, self.unsent = deque(), [], deque()
