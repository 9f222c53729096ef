"""What a client knows of its fleet, and the work in the background that keeps it fresh."""

from __future__ import annotations

import os
import secrets
import socket
import time
from collections.abc import Callable
from functools import cache
from importlib import metadata
from typing import Any

from . import _scripts as scripts
from ._errors import ErrorKind, UnreadError, require
from ._fleet_file import FleetFile
from ._record import RecordKeeper
from ._scripts import Call
from ._settings import Fields, Settings, percent_encoded
from ._steps import Steps, send, value

_ANNOUNCEMENT_MILLIS = b"30000"
# Their slots are spread over a cluster.
_SPREAD_USERS = [b"0", b"1", b"2", b"3", b"10", b"11", b"12", b"13"]


@cache
def _client_name() -> bytes:
    return b"Python%20" + metadata.version("unread-client").encode()


def _fields(reply: list[bytes]) -> Fields:
    return dict(zip(reply[::2], reply[1::2]))


def _flat(fields: Fields) -> list[bytes]:
    return [word for pair in fields.items() for word in pair]


class Fleet:
    settings: Settings  # From `open` on.

    def __init__(self, file: FleetFile | None, fails_over: list[bool]) -> None:
        self.file = file
        self.shards = range(len(fails_over))
        self.schemes: list[bytes] = []  # Each shard's default.
        self.keeps_users_apart = False  # Whether a script call can take only one user's keys.
        self.seen_types: set[bytes] = set()
        self.has_written = False
        self.writable = not (file and file.read_only)
        self.fails_over = fails_over
        self.following: Callable[[], bytes] | None = None  # What it announces of the move that it follows.
        self._retry_for = file.servers["retry_for"] if file else 2.0
        self._sample_due: float | None = None
        self._announcer = (0, b"")  # The process, and its token.
        self._announced: dict[int, bytes] = {}

    def send(self, calls: list[Call]) -> Steps[list[Any]]:
        return send(calls, self._retry_for, self.fails_over)

    def open(self) -> Steps[None]:
        settings = Settings((yield from self._read_settings()))
        yield from self._check_placement(settings)
        self.settings, self.schemes = settings, [settings.scheme for _ in self.shards]
        self._keeper = RecordKeeper(settings.layout)
        yield from self._keeper.keep(b"ur:fleet", self.fails_over, restores=False)
        for reply in (yield from self._read_defaults()):
            if isinstance(reply, UnreadError) and reply.kind is ErrorKind.INVALID_INPUT:
                raise reply

    def upkeep_seconds(self) -> float:
        return 1 if self.following else 2

    def upkeep(self) -> Steps[None]:
        """No failure in it reaches a caller."""
        if self.has_written and not self.following:
            yield from self.announce()
        yield from self._keeper.keep(b"ur:fleet", self.fails_over, self.writable)
        yield from self._read_defaults()
        if self._sample_due is not None and time.monotonic() >= self._sample_due:
            yield from self._sample_types()

    def announce(self, lifetime: bytes = _ANNOUNCEMENT_MILLIS) -> Steps[bool]:
        """Gives whether any shard has taken it."""
        if self._announcer[0] != os.getpid():
            self._announcer, self._announced = (os.getpid(), secrets.token_hex(8).encode()), {}
        host = percent_encoded(socket.gethostname().encode(), b" \n")
        move = self.following() if self.following else b"phase="
        token = self._announcer[1]
        who = b"%b client=%b host=%b token=%b %b" % (self.settings.announcement, _client_name(), host, token, move)
        calls = []
        for shard in self.shards:
            fields = b"%b shard=%d shards=%d" % (who, shard + 1, len(self.shards))
            arguments = [self._announced.get(shard, b""), fields, lifetime]
            calls.append(Call(shard, scripts.ANNOUNCE, [b"ur:writers"], arguments))
        replies = yield from send(calls, 0.1, self.fails_over)
        taken = {shard: reply for shard, reply in enumerate(replies) if isinstance(reply, bytes)}
        self._announced.update(taken)
        return bool(taken)

    def withdraw(self) -> Steps[None]:
        if self._announcer[0] == os.getpid() and self._announced:
            yield from self.announce(b"0")
            self._announced = {}

    def types(self) -> Steps[list[bytes]]:
        """The configured types, or else those of a sample. Only the first call waits for one."""
        if self.settings.types:
            return self.settings.types
        if self._sample_due is None:
            value((yield from self._sample_types()))
        types = list(self.seen_types)
        require(len(types) <= 256, "the fleet has more than 256 types; name the type", ErrorKind.UNSUPPORTED)
        return types

    def note_type(self, type: bytes) -> None:
        if len(self.seen_types) <= 256:
            self.seen_types.add(type)

    def _read_settings(self) -> Steps[Fields]:
        stated = _flat({**(self.file.stated if self.file else {}), b"shards": b"%d" % len(self.shards)})
        replies = yield from self.send([Call(shard, scripts.SETTINGS, [b"ur:fleet"], stated) for shard in self.shards])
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

    def _check_placement(self, settings: Settings) -> Steps[None]:
        """Asks whether a call may span slots and, as one address may be a proxy's, which server gets each key."""
        # A proxy's hash may put names that are alike on one server, so these differ in many places.
        users = [b"%d" % (number * 2654435761) for number in range(1, 33)]
        keys = [key for user in users for key in settings.keys(user, b"type")[::3]]
        spanning = yield from send([Call(shard, scripts.IDENTIFY, keys, []) for shard in self.shards])
        self.keeps_users_apart = any(getattr(reply, "code", "") == "CROSSSLOT" for reply in spanning)
        if len(self.shards) == 1:
            replies = yield from send([Call(0, scripts.IDENTIFY, [key], []) for key in keys])
            servers = [reply if isinstance(reply, bytes) else None for reply in replies]
            self.keeps_users_apart |= None in servers or len(set(servers)) > 1
            together = all(one == other or None in (one, other) for one, other in zip(servers[::2], servers[1::2]))
            complaint = 'a user\'s keys lie apart; put {<user>} in every template, and give a proxy hash_tag "{}"'
            require(together, complaint, ErrorKind.UNSUPPORTED)

    def _read_defaults(self) -> Steps[list[Any]]:
        arguments = self.settings.first_arguments(self.settings.scheme)
        calls = [Call(shard, scripts.DEFAULT_SCHEME, [b"ur:default"], arguments) for shard in self.shards]
        replies = yield from send(calls, 0.1, self.fails_over)
        self.schemes = [reply if isinstance(reply, bytes) else last for reply, last in zip(replies, self.schemes)]
        return replies

    def _sample_types(self) -> Steps[UnreadError | None]:
        """Gives the failure, if no server answered."""
        users = _SPREAD_USERS if self.keeps_users_apart else _SPREAD_USERS[:1]
        templates = self.settings.templates
        calls = [Call(i, scripts.TYPES, [b"ur:{%b}" % user], [b"0", *templates]) for i in self.shards for user in users]
        failure, answered = None, False
        for _ in range(max(4, 40 // len(calls))):
            pages, calls = zip(calls, (yield from self.send(calls))), []
            for call, page in pages:
                if isinstance(page, UnreadError):
                    failure = page
                    continue
                answered = True
                for type in page[1:]:
                    self.note_type(type)
                if page[0] != b"0":
                    calls.append(call._replace(arguments=[page[0], *templates], with_source=False))
            if not calls:
                break
        if not answered:
            return failure
        # A sample that was cheap because the fleet is small, or that missed a server, is soon taken again.
        self._sample_due = time.monotonic() + (600 if calls and not failure else 5)
        return None
