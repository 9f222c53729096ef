"""The calls on users' lists."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from itertools import compress
from typing import Any

from . import _scripts as scripts
from ._errors import ErrorKind, UnreadError, require
from ._fleet import Fleet
from ._scripts import Call, Script
from ._settings import checked
from ._steps import Steps, value
from ._values import Message, Name, Recorded, Retracted

# About half a millisecond of a server's time.
_MESSAGES_PER_CALL = 48
_TYPES_PER_CALL = 256


def _place(fleet: Fleet, script: Script, user: Name) -> tuple[int, bytes]:
    """The user's shard, and name as it is stored."""
    name = checked(user, "user", 1024)
    if script.writes:
        require(fleet.writable, "the fleet is read-only", ErrorKind.READ_ONLY)
        fleet.has_written = True
    return fleet.settings.shard_of(name), name


def _empty_call(fleet: Fleet, script: Script, shard: int) -> Call:
    return Call(shard, script, [], fleet.settings.first_arguments(fleet.schemes[shard]))


def _call(fleet: Fleet, script: Script, user: Name, type: Name, *more: bytes) -> Steps[Any]:
    """One call for one list. Gives that list's reply."""
    known = fleet.settings.type(type)
    shard, name = _place(fleet, script, user)
    if script is scripts.RECORD:
        yield from fleet.prepare({(shard, known)})
    arguments = [*fleet.settings.first_arguments(fleet.schemes[shard]), known, *more]
    [reply] = yield from fleet.send([Call(shard, script, fleet.settings.keys(name, known), arguments)])
    # The reply for one list may be its count alone.
    return value(reply[0] if isinstance(reply, list) else reply)


def _call_for_types(fleet: Fleet, script: Script, shard: int, user: bytes, types: list[bytes]) -> Steps[list[Any]]:
    """Gives the calls' replies, joined."""
    calls: list[Call] = []
    for position, type in enumerate(types):
        if position % (_TYPES_PER_CALL + 1) == 0:
            calls.append(_empty_call(fleet, script, shard))
        calls[-1].keys.extend(fleet.settings.keys(user, type))
        calls[-1].arguments.append(type)
    return [value(item) for reply in (yield from fleet.send(calls)) for item in value(reply)]


def _call_for_user(fleet: Fleet, script: Script, user: Name) -> Steps[list[Any]]:
    """The type "" stands for the other types in the user's packed value."""
    shard, name = _place(fleet, script, user)
    types = (yield from fleet.register.of(shard, fleet.retry_for)) if fleet.register else fleet.settings.types
    if len(types) > _TYPES_PER_CALL:
        types = list(compress(types, (yield from _call_for_types(fleet, scripts.HAS_KEYS, shard, name, types))))
    others = [b""] if fleet.register or script is scripts.READ else []
    return (yield from _call_for_types(fleet, script, shard, name, types + others))


def _recorded(reply: list[int] | int) -> Recorded:
    if isinstance(reply, int):
        return Recorded(reply > 0, abs(reply), False)
    return Recorded(reply[0] == 1, reply[1], reply[0] == -1)


def record(fleet: Fleet, user: Name, type: Name, id: Name) -> Steps[Recorded]:
    return _recorded((yield from _call(fleet, scripts.RECORD, user, type, fleet.settings.id(id), b"")))


def _arguments(fleet: Fleet, message: Message) -> tuple[int, bytes, bytes, bytes, bytes]:
    """The shard, user, type, id and time."""
    complaint = "a message is a tuple of a user, a type, an id and maybe a datetime"
    require(isinstance(message, (tuple, list)) and len(message) in (3, 4), complaint)
    when = message[3] if len(message) == 4 else None
    require(when is None or (isinstance(when, datetime) and 1 < when.year < 9999), complaint)
    time = b"%d" % (when.timestamp() * 1000) if when else b""
    type, id = fleet.settings.type(message[1]), fleet.settings.id(message[2])
    return *_place(fleet, scripts.RECORD, message[0]), type, id, time


def record_many(fleet: Fleet, messages: Iterable[Message]) -> Steps[list[Recorded | UnreadError]]:
    results: dict[int, Recorded | UnreadError] = {}
    valid = {}
    for position, message in enumerate(messages):
        try:
            valid[position] = _arguments(fleet, message)
        except UnreadError as error:
            results[position] = error
    yield from fleet.prepare({(shard, type) for shard, _, type, _, _ in valid.values()})
    groups: list[tuple[Call, list[int]]] = []
    filling: dict[int | bytes, tuple[Call, list[int]]] = {}
    for position, (shard, user, type, id, time) in valid.items():
        place = user if fleet.keeps_users_apart else shard
        if place not in filling or len(filling[place][1]) == _MESSAGES_PER_CALL:
            filling[place] = _empty_call(fleet, scripts.RECORD, shard), []
            groups.append(filling[place])
        call, positions = filling[place]
        call.keys.extend(fleet.settings.keys(user, type))
        call.arguments.extend((type, id, time))
        positions.append(position)
    for (_, positions), whole in zip(groups, (yield from fleet.send([call for call, _ in groups]))):
        for position, reply in zip(positions, whole if isinstance(whole, list) else [whole] * len(positions)):
            results[position] = reply if isinstance(reply, UnreadError) else _recorded(reply)
    return [results[position] for position in range(len(results))]


def count(fleet: Fleet, user: Name, type: Name) -> Steps[int]:
    return int((yield from _call(fleet, scripts.COUNT, user, type)))


def counts(fleet: Fleet, user: Name) -> Steps[dict[str, int]]:
    reply = yield from _call_for_user(fleet, scripts.COUNTS, user)
    return {type.decode("utf-8", "surrogateescape"): count for type, count in sorted(zip(reply[::2], reply[1::2]))}


def contains(fleet: Fleet, user: Name, type: Name, id: Name) -> Steps[bool]:
    return bool((yield from _call(fleet, scripts.CONTAINS, user, type, fleet.settings.id(id))))


def retract(fleet: Fleet, user: Name, type: Name, id: Name) -> Steps[Retracted]:
    removed, count = yield from _call(fleet, scripts.RETRACT, user, type, fleet.settings.id(id))
    return Retracted(removed == 1, count)


def mark_read(fleet: Fleet, user: Name, type: Name | None) -> Steps[int]:
    if type is None:
        return int(sum((yield from _call_for_user(fleet, scripts.READ, user))))
    return int((yield from _call(fleet, scripts.READ, user, type)))


def badge(fleet: Fleet, count: int) -> str:
    return str(count) if count < fleet.settings.cap else f"{fleet.settings.cap - 1}+"
