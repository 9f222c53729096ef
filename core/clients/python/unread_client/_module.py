"""Uses the server module where it is loaded, and the scripts for whatever it leaves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from . import _scripts as scripts
from ._errors import ErrorKind, UnreadError, kind_of
from ._scripts import Call
from ._server import Server
from ._shards import Cluster, Shard, send
from ._steps import Steps

# Among them they reach every node of a cluster.
_SPREAD_KEYS = [b"ur:{%d}" % number for number in range(512)]


def _only(call: Call, lists: list[int]) -> Call:
    """The script's call for those of its messages. Each has five keys, and three arguments after the settings."""
    keys = [key for i in lists for key in call.keys[5 * i:5 * i + 5]]
    arguments = [word for i in lists for word in call.arguments[3 * i + 1:3 * i + 4]]
    return Call(call.shard, call.script, keys, [call.arguments[0], *arguments])


class Module:
    def __init__(self, shards: list[Shard]) -> None:
        self._shards = shards
        self._loaded: set[Server | UnreadError] = set()
        self._hang_ups = Counter[Any]()

    def look(self, shards: Iterable[int]) -> Steps[None]:
        """Finds out which servers of those shards have it. It is used on no others."""
        questions = {}
        for shard in shards:
            for key in _SPREAD_KEYS if isinstance(self._shards[shard], Cluster) else _SPREAD_KEYS[:1]:
                question = Call(shard, scripts.HAS_MODULE, [key], [])
                questions[self._server_of(question)] = question
        replies = yield from send(self._shards, list(questions.values()), 0)
        found = {server for server, reply in zip(questions, replies) if reply == 1}
        self._loaded &= found
        # A proxy passes that script on, but may hang up on the module's own commands. It is tried twice.
        new = [server for server in found - self._loaded if self._hang_ups[server] < 2]
        trials = [questions[server]._replace(script=scripts.COUNT, by_module=True) for server in new]
        for server, reply in zip(new, (yield from send(self._shards, trials, 0))):
            self._hang_ups[server] = self._hang_ups[server] + 1 if kind_of(reply) is ErrorKind.UNREACHABLE else 0
            if reply is None:
                self._loaded.add(server)

    def send(self, calls: list[Call], send_all: Callable[[list[Call]], Steps[list[Any]]]) -> Steps[list[Any]]:
        """Gives the replies to calls of a list script. The module answers None for a call or a list that it leaves."""
        if not self._loaded:
            return (yield from send_all(calls))
        first = [call._replace(by_module=True) if self._takes(call) else call for call in calls]
        replies = yield from send_all(first)
        left: dict[int, list[int]] = {}  # For each call its lists, or none for all of them.
        for position, reply in enumerate(replies):
            if not first[position].by_module:
                continue
            if kind_of(reply) is ErrorKind.DENIED:
                self._loaded.discard(self._server_of(calls[position]))
            # A full server refuses more of the module's calls than of the scripts'.
            if reply is None or kind_of(reply) in (ErrorKind.DENIED, ErrorKind.OUT_OF_MEMORY):
                left[position] = []
            elif isinstance(reply, list) and None in reply:
                left[position] = [i for i, one in enumerate(reply) if one is None]
        again = [_only(calls[position], lists) if lists else calls[position] for position, lists in left.items()]
        for (position, lists), reply in zip(left.items(), (yield from send_all(again)) if again else ()):
            if not lists:
                replies[position] = reply
            for number, i in enumerate(lists):
                replies[position][i] = reply[number] if isinstance(reply, list) else reply
        return replies

    def _takes(self, call: Call) -> bool:
        return bool(call.script and call.script.by_module) and self._server_of(call) in self._loaded

    def _server_of(self, call: Call) -> Server | UnreadError:
        return self._shards[call.shard].server_of(call)
