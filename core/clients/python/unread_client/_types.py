"""The types of a fleet that has none configured, from the registers that types.lua keeps."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes

from . import _scripts as scripts
from ._errors import ErrorKind, UnreadError, require
from ._scripts import Call
from ._shards import Shard, send
from ._steps import Steps

_MOST_TYPES = 10_000
_FRESH_SECONDS = 1.5
_SCAN_SECONDS = 0.25
_PATIENCE_SECONDS = 5


@dataclass
class _Copy:
    """What is known of one shard's register."""

    stored: set[bytes] = field(default_factory=set)
    offered: set[bytes] = field(default_factory=set)
    stamp: bytes = b""
    position: bytes = b""
    asked: float = float("-inf")
    complete: bool = False
    full: bool = False
    failure: UnreadError | None = None


class TypeRegister:
    def __init__(self, shards: list[Shard], writable: bool, scan_arguments: list[bytes]) -> None:
        self._shards, self._writable, self._scan_arguments = shards, writable, scan_arguments
        self._copies = [_Copy() for _ in shards]
        self._own: set[bytes] = set()  # Those that this client has written or found, and so puts on every shard.
        self._all: set[bytes] = set()

    def note(self, lists: Iterable[tuple[int, bytes]]) -> Steps[None]:
        """Before those shards get messages of those types. If this fails, `refresh` tries again."""
        new = set()
        for shard, type in lists:
            copy = self._copies[shard]
            if type not in copy.offered and len(self._own) <= _MOST_TYPES:
                copy.offered.add(type)
                self._keep([type])
                if type not in copy.stored:
                    new.add(shard)
        if new:
            yield from self._ask(new, b"add")

    def of(self, shard: int, retry_for: float) -> Steps[list[bytes]]:
        """Has at least the types of all lists on that shard."""
        copy, deadline = self._copies[shard], time.monotonic() + _PATIENCE_SECONDS
        if copy.complete and time.monotonic() > copy.asked + _FRESH_SECONDS:
            yield from self._ask([shard], b"add", retry_for)
            if copy.failure:
                raise copy.failure
        while not (copy.complete or copy.full):
            scanned = yield from self.refresh([shard])
            if copy.failure:
                raise copy.failure
            if not (copy.complete or copy.full):
                complaint = "the servers' keys are still being scanned for their types; try again, or configure types"
                require(time.monotonic() < deadline, complaint, ErrorKind.UNREACHABLE)
                yield 0 if scanned else 0.05
        complaint = "the fleet has more than 10,000 types; name the type, or configure types"
        require(not copy.full, complaint, ErrorKind.UNSUPPORTED)
        return list(self._all)

    def refresh(self, shards: Iterable[int]) -> Steps[bool]:
        """Reads the registers, and scans for a moment where it is given a turn. Gives whether it was."""
        turns = yield from self._ask(shards, b"scan")
        scanned, deadline = list(turns), time.monotonic() + _SCAN_SECONDS
        failures = {}
        while turns and time.monotonic() < deadline:
            calls = [Call(shard, scripts.SCAN_TYPES, [at], self._scan_arguments) for shard, at in turns.items()]
            for call, reply in zip(calls, (yield from send(self._shards, calls, 0.1))):
                if isinstance(reply, UnreadError):
                    failures[call.shard] = reply
                else:
                    self._keep(reply[1:])
                    turns[call.shard] = self._copies[call.shard].position = reply[0]
                if call.shard in failures or reply[0].endswith(b" done"):
                    del turns[call.shard]
        if scanned:
            yield from self._ask(scanned, b"add")
        for shard, failure in failures.items():
            self._copies[shard].failure = failure
        return bool(scanned)

    def _keep(self, types: list[bytes]) -> None:
        self._all.update(types)
        self._own.update(types)

    def _ask(self, shards: Iterable[int], role: bytes, retry_for: float = 0.1) -> Steps[dict[int, bytes]]:
        """Gives the position to scan from, for each shard that has given this client a turn."""
        calls, turns, began = [], {}, time.monotonic()
        for shard in shards:
            copy = self._copies[shard]
            arguments = [role if self._writable else b"look", copy.stamp, copy.position]
            lacking = self._own - copy.stored if self._writable and not copy.full else ()
            calls.append(Call(shard, scripts.TYPES, [b"ur:types"], [*arguments, *lacking]))
        for call, reply in zip(calls, (yield from send(self._shards, calls, retry_for))):
            copy = self._copies[call.shard]
            if isinstance(reply, UnreadError):
                copy.failure = reply
                continue
            state, turn, stamp, *lines = reply
            if lines:
                stored = {unquote_to_bytes(line) for line in lines[0].split(b"\n") if line}
                self._all.update(stored)
                copy.stored, copy.stamp = stored, stamp
            copy.complete |= state == b"complete"
            copy.full, copy.failure, copy.asked = state == b"full", None, began
            if turn:
                turns[call.shard] = turn
        return turns
