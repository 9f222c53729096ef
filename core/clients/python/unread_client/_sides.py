"""Which side of a move each call goes to, written once for both clients.

A generator yields a function to call, and is sent its result or has its exception thrown in.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from functools import partial
from typing import Any

from ._errors import ErrorKind, UnreadError, require
from ._fleet import Fleet, Move
from ._settings import checked
from ._steps import T
from ._values import Message, Name, Recorded, Retracted

Calls = Generator[Callable[[], Any], Any, T]


class Sides:
    def __init__(self, old: Any, old_fleet: Fleet | None, new: Any, move: Move) -> None:
        """`old_fleet` is None for the service's own code."""
        self._old, self._old_fleet, self._new, self.move = old, old_fleet, new, move

    def reads_new(self) -> bool:
        return self.move.phase in ("switched", "finished")

    def _route(self, user: Name) -> tuple[bool, bool]:
        """Whether the new side is read, and whether both are written."""
        phase, shares = self.move.phase, self.move.shares
        both = phase in ("copying", "switched")
        if both and shares and self._old_fleet:
            name = checked(user, "user", 1024)
            both = shares[self.move.into.settings.shard_of(name)] != self._old_fleet.settings.shard_of(name) + 1
        return phase in ("switched", "finished"), both

    def _unheeded(self, work: Calls[Any]) -> Calls[None]:
        try:
            yield from work
        except Exception:
            self.move.missed_writes += 1

    def _write(self, user: Name, on_old: Calls[T], on_new: Calls[T], passed_on: Callable[[T], bool]) -> Calls[T]:
        reads_new, both = self._route(user)
        if reads_new:
            if both:
                yield from self._unheeded(on_old)
            return (yield from on_new)
        result = yield from on_old
        if both and passed_on(result):
            yield from self._unheeded(on_new)
        return result

    def _on(self, side: Any, call: str, *arguments: Any) -> Calls[Any]:
        require(hasattr(side, call), f"the service's own code has no {call}", ErrorKind.UNSUPPORTED)
        return (yield partial(getattr(side, call), *arguments))

    def _types(self) -> list[str]:
        types = self.move.into.settings.types
        complaint = "beside the service's own code, a call for every type needs types in the new fleet file"
        require(types, complaint, ErrorKind.UNSUPPORTED)
        return [type.decode("utf-8", "surrogateescape") for type in types]

    def _record_on_old(self, user: Name, type: Name, id: Name) -> Calls[Recorded]:
        result = yield from self._on(self._old, "record", user, type, id)
        return result if isinstance(result, Recorded) else Recorded(bool(result[0]), int(result[1]))

    def record(self, user: Name, type: Name, id: Name) -> Calls[Recorded]:
        on_old, on_new = self._record_on_old(user, type, id), self._on(self._new, "record", user, type, id)
        # The new side may have got only a count, and would then count what the old side knows for a repeat.
        return self._write(user, on_old, on_new, lambda result: result.is_new)

    def _record_many_on_old(self, messages: list[Message]) -> Calls[list[Recorded | UnreadError]]:
        if self._old_fleet:
            return list((yield from self._on(self._old, "record_many", messages)))
        results: list[Recorded | UnreadError] = []
        for message in messages:
            try:
                results.append((yield from self._record_on_old(*message[:3])))
            except Exception as error:
                unknown = UnreadError(ErrorKind.OUTCOME_UNKNOWN, repr(error))
                results.append(error if isinstance(error, UnreadError) else unknown)
        return results

    def record_many(self, given: Iterable[Message]) -> Calls[list[Recorded | UnreadError]]:
        messages, routes = list(given), {}
        results: dict[int, Recorded | UnreadError] = {}
        for position, message in enumerate(messages):
            try:
                require(isinstance(message, (tuple, list)) and len(message) > 2, "a message is a tuple of names")
                routes[position] = self._route(message[0])
            except UnreadError as error:
                results[position] = error
        for on_new in (False, True):
            positions = [
                position
                for position, (reads_new, both) in routes.items()
                if reads_new == on_new or (both and (not on_new or getattr(results[position], "is_new", False)))
            ]
            some = [messages[position] for position in positions]
            work = self._on(self._new, "record_many", some) if on_new else self._record_many_on_old(some)
            for position, answer in zip(positions, (yield from work)):
                if routes[position][0] == on_new:
                    results[position] = answer
                elif isinstance(answer, UnreadError):
                    self.move.missed_writes += 1
        return [results[position] for position in range(len(messages))]

    def count(self, user: Name, type: Name) -> Calls[int]:
        return int((yield from self._on(self._new if self.reads_new() else self._old, "count", user, type)))

    def counts(self, user: Name) -> Calls[dict[str, int]]:
        if (reads_new := self.reads_new()) or self._old_fleet:
            return dict((yield from self._on(self._new if reads_new else self._old, "counts", user)))
        counts = {}
        for type in self._types():
            counts[type] = int((yield from self._on(self._old, "count", user, type)))
        return {type: count for type, count in counts.items() if count > 0}

    def contains(self, *message: Name) -> Calls[bool]:
        return bool((yield from self._on(self._new if self.reads_new() else self._old, "contains", *message)))

    def retract(self, *message: Name) -> Calls[Retracted]:
        on_old, on_new = self._on(self._old, "retract", *message), self._on(self._new, "retract", *message)
        result = yield from self._write(message[0], on_old, on_new, lambda _: True)
        return result if isinstance(result, Retracted) else Retracted(bool(result[0]), int(result[1]))

    def _mark_read_on_old(self, user: Name, type: Name | None) -> Calls[int]:
        if self._old_fleet:
            return int((yield from self._on(self._old, "mark_read", user, type)))
        total = 0
        for one in self._types() if type is None else [type]:
            total += int((yield from self._on(self._old, "count", user, one)))
            yield from self._on(self._old, "mark_read", user, one)
        return total

    def mark_read(self, user: Name, type: Name | None) -> Calls[int]:
        on_new = self._on(self._new, "mark_read", user, type)
        return self._write(user, self._mark_read_on_old(user, type), on_new, lambda _: True)

    def badge(self, count: int) -> str:
        return str((self._old if self._old_fleet and not self.reads_new() else self._new).badge(count))


def require_old_side(old: object) -> None:
    calls = all(callable(getattr(old, call, None)) for call in ("record", "count", "mark_read"))
    require(calls, "the old side needs all of record, count and mark_read")
