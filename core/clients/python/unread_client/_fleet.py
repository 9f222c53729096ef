"""What a client knows of its fleet, and the work in the background that keeps it fresh."""

from __future__ import annotations

import os
import secrets
import socket
import time
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata
from typing import Any

from . import _scripts as scripts
from ._connect import Source
from ._errors import ErrorKind, UnreadError, require
from ._module import Module
from ._record import RecordKeeper
from ._scripts import Call
from ._settings import Fields, Settings, percent_encoded
from ._shards import send
from ._stats import Meter
from ._steps import Steps, value
from ._types import TypeRegister

_ANNOUNCEMENT_MILLIS = b"30000"
_LOOK_SECONDS = 2


@cache
def _client_name() -> bytes:
    return b"Python%20" + metadata.version("unread-client").encode()


def _fields(reply: list[bytes]) -> Fields:
    return dict(zip(reply[::2], reply[1::2]))


def _flat(fields: Fields) -> list[bytes]:
    return [word for pair in fields.items() for word in pair]


class Fleet:
    def __init__(self, source: Source, meter: Meter) -> None:
        """Nothing else works before `open` has."""
        self.file = source.file
        self.meter = meter
        self.writable = not (self.file and self.file.read_only)
        self.keeps_users_apart = False  # Whether a script call can take only one user's keys.
        self.has_written = False
        self.sends_times = False
        self.following: Callable[[], bytes] | None = None  # What it announces of the move that it follows.
        self._source = source
        self.retry_for = self.file.servers["retry_for"] if self.file else 2.0
        self._announcer = (0, b"")  # The process, and its token.
        self._announced: dict[int, bytes] = {}
        self._announced_at = 0.0

    def send(self, calls: list[Call], retry_for: float | None = None) -> Steps[list[Any]]:
        return send(self.shards, calls, self.retry_for if retry_for is None else retry_for)

    def open(self) -> Steps[Fleet]:
        self.shards = yield from self._source.shards()
        self._numbers = range(len(self.shards))
        self.settings = Settings((yield from self._read_settings()))
        yield from self._check_placement()
        self.schemes = [self.settings.scheme for _ in self.shards]  # Each shard's default.
        self._schemes_read = [0.0 for _ in self.shards]
        scan_arguments = [b"%d" % self.keeps_users_apart, *self.settings.templates]
        self.register = None if self.settings.types else TypeRegister(self.shards, self.writable, scan_arguments)
        self._keeper = RecordKeeper(self.settings.layout)
        yield from self._keeper.keep(b"ur:fleet", self.shards, restores=False)
        for reply in (yield from self._read_defaults(self._numbers)):
            if isinstance(reply, UnreadError) and reply.kind is ErrorKind.INVALID_INPUT:
                raise reply
        self.module = Module(self.shards)
        yield from self._look_for_module()
        self._looked = time.monotonic()
        return self

    def upkeep(self) -> Steps[None]:
        """For each second. No failure in it reaches a caller."""
        yield from self.stay_announced()
        if self.following or time.monotonic() - self._looked > _LOOK_SECONDS - 0.5:
            self._looked = time.monotonic()
            yield from self._read_defaults(self._numbers)
            yield from self._look_for_module()
            yield from self._keeper.keep(b"ur:fleet", self.shards, self.writable)
        if self.register:
            yield from self.register.refresh(self._numbers)

    def prepare(self, lists: set[tuple[int, bytes]]) -> Steps[None]:
        """Before those shards get messages of those types. The upkeep stands still in a new child process, say."""
        oldest = time.monotonic() - _LOOK_SECONDS - 1
        if stale := {shard for shard, _ in lists if self._schemes_read[shard] < oldest}:
            yield from self._read_defaults(stale)
        if self.register:
            # Timed lists are found without the register. Under that default, one that gets keys of its own says so.
            yield from self.register.note(one for one in lists if self.schemes[one[0]] != b"timed")

    def stay_announced(self) -> Steps[None]:
        due = time.monotonic() - self._announced_at > _LOOK_SECONDS - 0.5 or self._announcer[0] != os.getpid()
        if due and self.has_written and not self.following:
            yield from self.announce()
            self._announced_at = time.monotonic()

    def announce(self, lifetime: bytes = _ANNOUNCEMENT_MILLIS) -> Steps[bool]:
        """Gives whether any shard has taken it."""
        if self._announcer[0] != os.getpid():
            self._announcer, self._announced = (os.getpid(), secrets.token_hex(8).encode()), {}
        host = percent_encoded(socket.gethostname().encode(), b" \n")
        move = self.following() if self.following else b"phase="
        token = self._announcer[1]
        who = b"%b client=%b host=%b token=%b %b" % (self.settings.announcement, _client_name(), host, token, move)
        who += b" " + self.meter.fields() + (b" times=yes" if self.sends_times else b"")
        calls = []
        for shard in self._numbers:
            fields = b"%b shard=%d shards=%d" % (who, shard + 1, len(self.shards))
            arguments = [self._announced.get(shard, b""), fields, lifetime]
            calls.append(Call(shard, scripts.ANNOUNCE, [b"ur:writers"], arguments))
        replies = yield from self.send(calls, 0.1)
        taken = {shard: reply for shard, reply in enumerate(replies) if isinstance(reply, bytes)}
        self._announced.update(taken)
        return bool(taken)

    def withdraw(self) -> Steps[None]:
        if self._announcer[0] == os.getpid() and self._announced:
            yield from self.announce(b"0")
            self._announced = {}

    def _read_settings(self) -> Steps[Fields]:
        stated = _flat({**(self.file.stated if self.file else {}), b"shards": b"%d" % len(self.shards)})
        replies = yield from self.send([Call(i, scripts.SETTINGS, [b"ur:fleet"], stated) for i in self._numbers])
        heard = {shard: _fields(reply) for shard, reply in enumerate(replies) if not isinstance(reply, UnreadError)}
        if not heard:
            raise replies[0]
        roles = {(known.get(b"role"), known.get(b"replication_id")) for known in heard.values()}
        copies = any((b"master", id) in roles for role, id in roles if role == b"slave")
        require(not copies, "one of the addresses is a replica of another; list only primaries", ErrorKind.UNSUPPORTED)
        newest = max(heard, key=lambda shard: int(heard[shard].get(b"record_published", -1)))
        if any(b"evicts" in known for known in heard.values()):
            heard[newest][b"evicts"] = b"yes"
        [reply] = yield from self.send([Call(newest, scripts.SETTINGS, [b"ur:writers"], _flat(heard[newest]))])
        fields = _fields(value(reply))
        if self.file:
            return fields
        for shard, known in heard.items():
            place = int(known.get(b"record_shard", shard + 1)), int(known.get(b"record_shards", len(self.shards)))
            complaint = f"connection {shard + 1} of {len(self.shards)} is to shard {place[0]} of {place[1]}"
            require(place == (shard + 1, len(self.shards)), complaint, ErrorKind.MISMATCH)
        complaint = "the servers do not know this fleet's settings; run unreadctl publish, or use a fleet file"
        require(b"vouched" in fields, complaint, ErrorKind.MISMATCH)
        return fields

    def _check_placement(self) -> Steps[None]:
        """Asks whether a call may span slots and, as one address may be a proxy's, which server gets each key."""
        # A proxy's hash may put names that are alike on one server, so these differ in many places.
        users = [b"%d" % (number * 2654435761) for number in range(1, 33)]
        keys = [key for user in users for key in self.settings.keys(user, b"type")[::3]]
        spanning = yield from self.send([Call(shard, scripts.IDENTIFY, keys, []) for shard in self._numbers], 0)
        self.keeps_users_apart = any(getattr(reply, "code", "") == "CROSSSLOT" for reply in spanning)
        if len(self.shards) == 1:
            replies = yield from self.send([Call(0, scripts.IDENTIFY, [key], []) for key in keys], 0)
            servers = [reply if isinstance(reply, bytes) else None for reply in replies]
            self.keeps_users_apart |= None in servers or len(set(servers)) > 1
            together = all(one == other or None in (one, other) for one, other in zip(servers[::2], servers[1::2]))
            complaint = 'a user\'s keys lie apart; put {<user>} in every template, and give a proxy hash_tag "{}"'
            require(together, complaint, ErrorKind.UNSUPPORTED)

    def _look_for_module(self) -> Steps[None]:
        return self.module.look(shard for shard in self._numbers if self.schemes[shard] == b"timed")

    def _read_defaults(self, shards: Iterable[int]) -> Steps[list[Any]]:
        arguments = self.settings.first_arguments(self.settings.scheme)
        calls = [Call(shard, scripts.DEFAULT_SCHEME, [b"ur:default"], arguments) for shard in shards]
        replies = yield from self.send(calls, 0.1)
        for call, reply in zip(calls, replies):
            self._schemes_read[call.shard] = time.monotonic()
            if isinstance(reply, bytes):
                self.schemes[call.shard] = reply
        return replies
