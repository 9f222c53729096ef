"""The calls on users' lists."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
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


def _call(fleet: Fleet, script: Script, user: Name, types: Iterable[bytes], *more: bytes) -> Steps[Any]:
    """One call for some lists of one user."""
    name = checked(user, "user", 1024)
    call = _empty_call(fleet, script, fleet.settings.shard_of(name))
    for type in types:
        call.keys.extend(fleet.settings.keys(name, type))
        call.arguments.extend((type, *more))
    [reply] = yield from fleet.send([call])
    # The reply for one list may be its count alone.
    return [reply] if isinstance(reply, int) else value(reply)


def _empty_call(fleet: Fleet, script: Script, shard: int) -> Call:
    if script.writes:
        require(fleet.writable, "the fleet is read-only", ErrorKind.READ_ONLY)
        fleet.has_written = True
    return Call(shard, script, [], fleet.settings.first_arguments(fleet.schemes[shard]))


def _recorded(reply: list[int] | int) -> Recorded:
    if isinstance(reply, int):
        return Recorded(reply > 0, abs(reply), False)
    return Recorded(reply[0] == 1, reply[1], reply[0] == -1)


def record(fleet: Fleet, user: Name, type: Name, id: Name) -> Steps[Recorded]:
    name = fleet.settings.type(type)
    fleet.note_type(name)
    [reply] = yield from _call(fleet, scripts.RECORD, user, [name], fleet.settings.id(id), b"")
    return _recorded(value(reply))


def _arguments(fleet: Fleet, message: Message) -> tuple[bytes, bytes, bytes, bytes]:
    complaint = "a message is a tuple of a user, a type, an id and maybe a datetime"
    require(isinstance(message, (tuple, list)) and len(message) in (3, 4), complaint)
    when = message[3] if len(message) == 4 else None
    require(when is None or (isinstance(when, datetime) and 1 < when.year < 9999), complaint)
    time = b"%d" % (when.timestamp() * 1000) if when else b""
    return checked(message[0], "user", 1024), fleet.settings.type(message[1]), fleet.settings.id(message[2]), time


def record_many(fleet: Fleet, messages: Iterable[Message]) -> Steps[list[Recorded | UnreadError]]:
    results: dict[int, Recorded | UnreadError] = {}
    groups: list[tuple[Call, list[int]]] = []
    filling: dict[int | bytes, tuple[Call, list[int]]] = {}
    for position, message in enumerate(messages):
        try:
            user, type, id, time = _arguments(fleet, message)
            shard = fleet.settings.shard_of(user)
            place = user if fleet.keeps_users_apart else shard
            if place not in filling or len(filling[place][1]) == _MESSAGES_PER_CALL:
                filling[place] = _empty_call(fleet, scripts.RECORD, shard), []
                groups.append(filling[place])
        except UnreadError as error:
            results[position] = error
            continue
        fleet.note_type(type)
        call, positions = filling[place]
        call.keys.extend(fleet.settings.keys(user, type))
        call.arguments.extend((type, id, time))
        positions.append(position)
    for (_, positions), whole in zip(groups, (yield from fleet.send([call for call, _ in groups]))):
        for position, reply in zip(positions, whole if isinstance(whole, list) else [whole] * len(positions)):
            results[position] = reply if isinstance(reply, UnreadError) else _recorded(reply)
    return [results[position] for position in range(len(results))]


def count(fleet: Fleet, user: Name, type: Name) -> Steps[int]:
    [reply] = yield from _call(fleet, scripts.COUNT, user, [fleet.settings.type(type)])
    return int(value(reply))


def counts(fleet: Fleet, user: Name) -> Steps[dict[str, int]]:
    types = fleet.settings.types or [*(yield from fleet.types()), b""]
    reply = yield from _call(fleet, scripts.COUNTS, user, types)
    return {type.decode("utf-8", "surrogateescape"): count for type, count in sorted(zip(reply[::2], reply[1::2]))}


def contains(fleet: Fleet, user: Name, type: Name, id: Name) -> Steps[bool]:
    [reply] = yield from _call(fleet, scripts.CONTAINS, user, [fleet.settings.type(type)], fleet.settings.id(id))
    return bool(value(reply))


def retract(fleet: Fleet, user: Name, type: Name, id: Name) -> Steps[Retracted]:
    [reply] = yield from _call(fleet, scripts.RETRACT, user, [fleet.settings.type(type)], fleet.settings.id(id))
    return Retracted(value(reply)[0] == 1, reply[1])


def mark_read(fleet: Fleet, user: Name, type: Name | None) -> Steps[int]:
    types = [*(yield from fleet.types()), b""] if type is None else [fleet.settings.type(type)]
    return int(sum((yield from _call(fleet, scripts.READ, user, types))))


def badge(fleet: Fleet, count: int) -> str:
    return str(count) if count < fleet.settings.cap else f"{fleet.settings.cap - 1}+"
