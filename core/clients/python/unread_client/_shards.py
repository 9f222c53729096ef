"""Which server each call goes to.

The sentinels and a cluster's nodes are asked from here. redis-py asks the sentinels only as it connects, and its
cluster client closes connections that other threads are using.
"""

from __future__ import annotations

import re
import socket
import time
from collections.abc import Callable
from typing import Any

from redis.crc import key_slot

from ._errors import ErrorKind, UnreadError, from_reply, is_timeout, kind_of
from ._pipeline import Pipeline
from ._scripts import Call
from ._server import Dialer, Server
from ._steps import Steps

_MAY_PASS = {"MOVED", "ASK", "TRYAGAIN", "CLUSTERDOWN", "READONLY"}


def ask(servers: list[Server], *command: bytes) -> Steps[tuple[Server, Any]]:
    """The first server that gives a reply, and that reply. Raises the first failure if none does."""
    failures = []
    for server in servers:
        replies: list[Any] = [None]
        pipeline = Pipeline(server, [Call(0, None, [], list(command))], replies)
        pipeline.unsent.append(0)
        yield [pipeline]
        if replies[0] is None:
            replies[0] = UnreadError(ErrorKind.UNREACHABLE, f"{server.name} does not know {command[-1].decode()}")
        if not isinstance(replies[0], UnreadError):
            return server, replies[0]
        failures.append(replies[0])
    raise failures[0]


class Shard:
    """One plain server."""

    fails_over = False

    def __init__(self, server: Server) -> None:
        self._server = server

    def server_of(self, call: Call) -> Server | UnreadError:
        return self._server

    def look(self, in_doubt: bool) -> Steps[None]:
        """Finds out who serves it, if that is due or a reply has put it in doubt."""
        yield from ()

    def follow(self, refusal: UnreadError) -> None:
        """Takes in a reply that says where a key is now. Another caller's look may be long in coming."""


class _MovingShard(Shard):
    fails_over = True
    _seconds_between_looks: float

    def __init__(self, sources: list[Server], dialer: Dialer) -> None:
        self._sources, self._dialer = sources, dialer
        self._looked = self._due = float("-inf")
        self._failure = from_reply(Exception("CLUSTERDOWN no node serves the slot"), "the cluster")
        self._known = False

    def look(self, in_doubt: bool) -> Steps[None]:
        now = time.monotonic()
        if self._known and now < (self._looked + 0.02 if in_doubt else self._due):
            return
        self._looked, self._due = now, now + self._seconds_between_looks
        # The one that was asked last may be cut off from the others, and so not know better.
        sources = self._sources[1:] + self._sources[:1] if in_doubt else self._sources
        try:
            source = yield from self._read(sources)
            self._sources = sources[sources.index(source):] + sources[:sources.index(source)]
            self._known = True
        except UnreadError as failure:
            self._due = max(self._due, time.monotonic() + 2)
            self._failure = self._failure if self._known else failure

    def _read(self, sources: list[Server]) -> Steps[Server]:
        """Gives the one that answered. It may add to the sources."""
        raise NotImplementedError


class Sentinels(_MovingShard):
    # After a planned failover the old primary goes on taking writes, which are lost.
    _seconds_between_looks = 0.25

    def __init__(self, sentinels: list[Server], name: bytes, dialer: Dialer) -> None:
        super().__init__(sentinels, dialer)
        self._name = name

    def server_of(self, call: Call) -> Server | UnreadError:
        return self._server if self._known else self._failure

    def _read(self, sources: list[Server]) -> Steps[Server]:
        source, (host, port) = yield from ask(sources, b"SENTINEL", b"GET-MASTER-ADDR-BY-NAME", self._name)
        self._server = Server(self._dialer, host.decode(), int(port))
        return source


class Cluster(_MovingShard):
    _seconds_between_looks = float("inf")

    def __init__(self, nodes: list[Server], remap: Callable[[tuple[str, int]], tuple[str, int]] | None = None) -> None:
        super().__init__(nodes, nodes[0].dialer)
        self._remap = remap or (lambda address: address)
        self._seeds = nodes
        self._owners: list[Server | None] = [None] * 16384

    def server_of(self, call: Call) -> Server | UnreadError:
        return self._owners[key_slot(call.keys[0])] or self._failure

    def follow(self, refusal: UnreadError) -> None:
        if moved := re.search(r"MOVED (\d+) ([^?\s]+):(\d+)$", str(refusal)):
            self._owners[int(moved[1]) % 16384] = Server(self._dialer, *self._remap((moved[2], int(moved[3]))))

    def _read(self, sources: list[Server]) -> Steps[Server]:
        source, ranges = yield from ask(sources, b"CLUSTER", b"SLOTS")
        owners: list[Server | None] = [None] * 16384
        members = {source, *self._seeds}
        for first, last, *nodes in ranges:
            hosts = [source.host if node[0] in (None, b"", b"?") else node[0].decode() for node in nodes]
            servers = [Server(self._dialer, *self._remap((host, node[1]))) for host, node in zip(hosts, nodes)]
            owners[first:last + 1] = servers[:1] * (last + 1 - first)
            members.update(servers)
        self._owners = owners
        sources[:] = [known for known in sources if known in members] + list(members.difference(sources))
        return source


def send(shards: list[Shard], calls: list[Call], retry_for: float) -> Steps[list[Any]]:
    """Gives each call's reply, or its UnreadError. Sends a call again only if it certainly changed nothing."""
    replies: list[Any] = [None] * len(calls)
    positions = list(range(len(calls)))
    for shard in {call.shard for call in calls}:
        yield from shards[shard].look(in_doubt=False)
    deadline, delay = None, 0.0
    while True:
        pipelines: dict[Server, Pipeline] = {}
        for position in positions:
            server = replies[position] = shards[calls[position].shard].server_of(calls[position])
            if isinstance(server, Server):
                if server not in pipelines:
                    pipelines[server] = Pipeline(server, calls, replies)
                pipelines[server].unsent.append(position)
        yield list(pipelines.values())
        # What a closed connection left undone goes over a new one, and then another only if that brought replies.
        advances = deadline is None or not all(kind_of(replies[i]) for i in positions)
        positions = [
            i
            for i in positions
            if _may_pass(replies[i], shards[calls[i].shard]) or (advances and _was_cut_off(replies[i]))
        ]
        if not positions:
            return replies
        deadline = deadline or time.monotonic() + retry_for
        late = time.monotonic() + delay >= deadline
        yield 0 if late else delay
        # Also when it is too late for these calls, or the next ones would go the same way.
        for shard in {calls[i].shard for i in positions}:
            yield from shards[shard].look(in_doubt=True)
        for i in positions:
            shards[calls[i].shard].follow(replies[i])
        if late:
            return replies
        delay = min(0.2, delay * 2 + 0.01)


def _was_cut_off(reply: Any) -> bool:
    failure = reply.__cause__ if kind_of(reply) is ErrorKind.UNREACHABLE and not reply.code else None
    return failure is not None and not is_timeout(failure) and not isinstance(failure.__context__, socket.gaierror)


def _may_pass(reply: Any, shard: Shard) -> bool:
    if not isinstance(reply, UnreadError):
        return False
    return reply.code in _MAY_PASS or (shard.fails_over and reply.kind is ErrorKind.UNREACHABLE)
