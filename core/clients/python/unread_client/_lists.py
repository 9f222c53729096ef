"""The calls on users' lists."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from datetime import datetime, timedelta, timezone
from functools import partial
from itertools import compress
from time import monotonic
from typing import Any

from . import _scripts as scripts
from ._errors import ErrorKind, UnreadError, require
from ._fleet import Fleet
from ._retry import send_dated
from ._scripts import Call, Script
from ._settings import checked
from ._stats import NEW, READS, REPEATS, RETRACTS, STALE
from ._steps import Steps, value
from ._values import Message, Name, Recorded, Retracted

# Each is about half a millisecond of a server's time.
_LISTS_PER_CALL = {scripts.RECORD: 48, scripts.RETRACT: 12, scripts.COUNTS: 64}
_TYPES_PER_CALL = 256

_EPOCH, _MILLISECOND = datetime.fromtimestamp(0, timezone.utc), timedelta(milliseconds=1)


def _time(when: datetime | None) -> bytes:
    if when is None:
        return b""
    require(isinstance(when, datetime) and 1 < when.year < 9999, "a time must be a datetime")
    return b"%d" % ((when.astimezone(timezone.utc) - _EPOCH) // _MILLISECOND)


def _place(fleet: Fleet, script: Script, user: Name) -> tuple[int, bytes]:
    """The user's shard, and name as it is stored."""
    name = checked(user, "user", 1024)
    if script.writes:
        require(fleet.writable, "the fleet is read-only", ErrorKind.READ_ONLY)
        fleet.has_written = True
    return fleet.settings.shard_of(name), name


def _send(fleet: Fleet, calls: list[Call], dated: bool) -> Steps[list[Any]]:
    return fleet.module.send(calls, partial(send_dated, fleet) if dated else fleet.send)


class _Batch:
    """Puts parts, each some lists of one user, into as few script calls as their servers allow."""

    def __init__(self, fleet: Fleet, script: Script) -> None:
        self._fleet, self._script = fleet, script
        self.calls: list[Call] = []
        self.owners: list[list[int]] = []  # For each call, a number for each of its parts.
        self._filling: dict[Hashable, int] = {}

    def add(self, owner: int, shard: int, user: bytes, types: list[bytes], *more: bytes, group: int = 0) -> None:
        """Parts with different groups never share a call."""
        fleet = self._fleet
        place = user if fleet.keeps_users_apart else shard, group
        position = self._filling.get(place)
        if position is None or len(self.calls[position].keys) >= 5 * _LISTS_PER_CALL.get(self._script, 1):
            position = self._filling[place] = len(self.calls)
            self.calls.append(Call(shard, self._script, [], fleet.settings.first_arguments(fleet.schemes[shard])))
            self.owners.append([])
        call = self.calls[position]
        for type in types:
            call.keys.extend(fleet.settings.keys(user, type))
            call.arguments.extend((type, *more))
        self.owners[position].append(owner)


def _parts(types: list[bytes]) -> list[list[bytes]]:
    return [types[first:first + _TYPES_PER_CALL + 1] for first in range(0, len(types), _TYPES_PER_CALL + 1)]


def _figure(script: Script, reply: Any) -> int | UnreadError | None:
    """What one list's reply counts as."""
    if isinstance(reply, UnreadError):
        return reply
    if script is scripts.RECORD:
        state = reply > 0 if isinstance(reply, int) else reply[0]
        return NEW if state > 0 else REPEATS if state == 0 else STALE
    return READS if script is scripts.READ else RETRACTS if script is scripts.RETRACT else None


def _call(fleet: Fleet, script: Script, user: Name, type: Name, *more: bytes, time: bytes = b"") -> Steps[Any]:
    """One call for one list. Gives that list's reply."""
    known = fleet.settings.type(type)
    shard, name = _place(fleet, script, user)
    began = monotonic()
    if script is scripts.RECORD:
        yield from fleet.prepare({(shard, known)})
    arguments = [*fleet.settings.first_arguments(fleet.schemes[shard]), known, *more]
    if script.writes:
        arguments.append(time)
    [reply] = yield from _send(fleet, [Call(shard, script, fleet.settings.keys(name, known), arguments)], time != b"")
    # The reply for one list may be its count alone.
    reply = reply[0] if isinstance(reply, list) else reply
    fleet.meter.note(began, [(shard, known, _figure(script, reply))])
    if fleet.register and _got_keys(reply):
        yield from fleet.register.note([(shard, known)])
    return value(reply)


def _got_keys(reply: Any) -> bool:
    return isinstance(reply, list) and reply[-1] == b"keys"


def _call_for_types(
    fleet: Fleet, script: Script, shard: int, user: bytes, types: list[bytes], *time: bytes
) -> Steps[list[Any]]:
    """Gives each list's reply."""
    batch = _Batch(fleet, script)
    for part in _parts(types):
        batch.add(0, shard, user, part, *time)
    return [value(item) for reply in (yield from _send(fleet, batch.calls, any(time))) for item in value(reply)]


def _types_of(fleet: Fleet, shard: int, user: bytes) -> Steps[list[bytes]]:
    """Those under which the user may have a list with keys of its own."""
    if not fleet.register:
        return fleet.settings.types
    types = yield from fleet.register.of(shard, fleet.retry_for)
    if len(types) > _TYPES_PER_CALL:
        types = list(compress(types, (yield from _call_for_types(fleet, scripts.HAS_KEYS, shard, user, types))))
    return types


def _write_user(fleet: Fleet, script: Script, user: Name, *time: bytes) -> Steps[list[Any]]:
    """The type "" stands for the other types in the user's key."""
    shard, name = _place(fleet, script, user)
    began = monotonic()
    try:
        types = yield from _types_of(fleet, shard, name)
        replies = yield from _call_for_types(fleet, script, shard, name, [*types, b""], *time)
    except UnreadError as error:
        fleet.meter.note(began, [(shard, b"", error)])
        raise
    fleet.meter.note(began, [(shard, b"", _figure(script, replies))])
    return replies


def _recorded(reply: list[int] | int) -> Recorded:
    if isinstance(reply, int):
        return Recorded(reply > 0, abs(reply))
    return Recorded(reply[0] == 1, reply[1], reply[0] == -1, reply[0] < 0)


def _retracted(reply: list[int]) -> Retracted:
    return Retracted(reply[0] == 1, reply[1])


def _arguments(fleet: Fleet, script: Script, message: Message) -> tuple[int, bytes, bytes, bytes, bytes]:
    """The shard, user, type, id and time."""
    complaint = "a message is a tuple of a user, a type, an id and maybe a datetime"
    require(isinstance(message, (tuple, list)) and len(message) in (3, 4), complaint)
    time = _time(message[3] if len(message) == 4 else None)
    type, id = fleet.settings.type(message[1]), fleet.settings.id(message[2])
    return *_place(fleet, script, message[0]), type, id, time


def _write_many(fleet: Fleet, script: Script, messages: Iterable[Message]) -> Steps[list[Any]]:
    """Gives each message's reply or error."""
    results: dict[int, Any] = {}
    valid = {}
    for position, message in enumerate(messages):
        try:
            valid[position] = _arguments(fleet, script, message)
        except UnreadError as error:
            results[position] = error
    began = monotonic()
    if script is scripts.RECORD:
        yield from fleet.prepare({(shard, type) for shard, _, type, _, _ in valid.values()})
    batch = _Batch(fleet, script)
    for position, (shard, user, type, id, time) in valid.items():
        batch.add(position, shard, user, [type], id, time)
    replies = yield from _send(fleet, batch.calls, any(one[4] for one in valid.values()))
    for positions, whole in zip(batch.owners, replies):
        results.update(zip(positions, whole if isinstance(whole, list) else [whole] * len(positions)))
    if valid:
        fleet.meter.note(began, [(one[0], one[2], _figure(script, results[i])) for i, one in valid.items()])
    if fleet.register:
        yield from fleet.register.note((one[0], one[2]) for i, one in valid.items() if _got_keys(results[i]))
    return [results[position] for position in range(len(results))]


def record(fleet: Fleet, user: Name, type: Name, id: Name, at: datetime | None) -> Steps[Recorded]:
    return _recorded((yield from _call(fleet, scripts.RECORD, user, type, fleet.settings.id(id), time=_time(at))))


def record_many(fleet: Fleet, messages: Iterable[Message]) -> Steps[list[Recorded | UnreadError]]:
    replies = yield from _write_many(fleet, scripts.RECORD, messages)
    return [reply if isinstance(reply, UnreadError) else _recorded(reply) for reply in replies]


def retract(fleet: Fleet, user: Name, type: Name, id: Name, at: datetime | None) -> Steps[Retracted]:
    return _retracted((yield from _call(fleet, scripts.RETRACT, user, type, fleet.settings.id(id), time=_time(at))))


def retract_many(fleet: Fleet, messages: Iterable[Message]) -> Steps[list[Retracted | UnreadError]]:
    replies = yield from _write_many(fleet, scripts.RETRACT, messages)
    return [reply if isinstance(reply, UnreadError) else _retracted(reply) for reply in replies]


def count(fleet: Fleet, user: Name, type: Name) -> Steps[int]:
    return int((yield from _call(fleet, scripts.COUNT, user, type)))


def counts_many(fleet: Fleet, users: Iterable[Name]) -> Steps[list[dict[str, int] | UnreadError]]:
    require(not isinstance(users, (str, bytes)), "the users must be a list, and not one name")
    results: list[list[Any] | UnreadError] = []
    failed_shards: dict[int, UnreadError] = {}
    unanswered: list[tuple[int, int, bytes, list[bytes]]] = []
    began, shards = monotonic(), {}
    for user in users:
        shard = -1
        try:
            shard, name = _place(fleet, scripts.COUNTS, user)
            shards[len(results)] = shard
            types = value(failed_shards.get(shard) or (yield from _types_of(fleet, shard, name)))
        except UnreadError as error:
            results.append(error)
            failed_shards[shard] = error
            continue
        all_types = [*types, b""] if fleet.register else types
        unanswered += [(len(results), shard, name, part) for part in _parts(all_types)]
        results.append([])
    while unanswered:
        asked, unanswered, batch = unanswered, [], _Batch(fleet, scripts.COUNTS)
        parts = Counter[bytes]()  # The script would take two parts of one user that follow each other for one.
        for number, (_, shard, name, part) in enumerate(asked):
            batch.add(number, shard, name, part, group=parts[name])
            parts[name] += 1
        for numbers, whole in zip(batch.owners, (yield from _send(fleet, batch.calls, dated=False))):
            each = whole if len(numbers) > 1 and isinstance(whole, list) else [whole] * len(numbers)
            for number, reply in zip(numbers, each):
                owner = asked[number][0]
                if isinstance(reply, int):  # The script had no time for it, after users with thousands of types.
                    unanswered.append(asked[number])
                elif isinstance(so_far := results[owner], list):
                    results[owner] = so_far + reply if isinstance(reply, list) else reply
    if shards:
        fleet.meter.note(began, [(shard, b"", _figure(scripts.COUNTS, results[i])) for i, shard in shards.items()])
    return [_by_type(reply) if isinstance(reply, list) else reply for reply in results]


def _by_type(reply: list[Any]) -> dict[str, int]:
    return {type.decode("utf-8", "surrogateescape"): count for type, count in sorted(zip(reply[::2], reply[1::2]))}


def counts(fleet: Fleet, user: Name) -> Steps[dict[str, int]]:
    [result] = yield from counts_many(fleet, [user])
    return dict(value(result))


def contains(fleet: Fleet, user: Name, type: Name, id: Name) -> Steps[bool]:
    return bool((yield from _call(fleet, scripts.CONTAINS, user, type, fleet.settings.id(id))))


def mark_read(fleet: Fleet, user: Name, type: Name | None, up_to: datetime | None) -> Steps[int]:
    if type is None:
        return int(sum((yield from _write_user(fleet, scripts.READ, user, _time(up_to)))))
    return int((yield from _call(fleet, scripts.READ, user, type, time=_time(up_to))))


def erase(fleet: Fleet, user: Name) -> Steps[None]:
    yield from _write_user(fleet, scripts.ERASE, user)


def badge(fleet: Fleet, count: int) -> str:
    return str(count) if count < fleet.settings.cap else f"{fleet.settings.cap - 1}+"
