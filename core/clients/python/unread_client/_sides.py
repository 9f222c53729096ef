"""Which side of a move each call goes to, written once for both clients."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from typing import Any

from ._errors import ErrorKind, UnreadError, require
from ._follower import Calls, Follower, Phase
from ._settings import checked
from ._values import Message, Name, Recorded, Retracted

# Makes the writes at those positions on one side, and gives each one's result or exception.
Writes = Callable[[list[int]], Calls[list[Any]]]

_NO_LEASE = "no server has told the phase of the move for 20 seconds, so the write might reach only a retired fleet"


def _outcome(work: Calls[Any]) -> Calls[Any]:
    try:
        return (yield from work)
    except Exception as error:
        return error


def _changed(result: Any) -> bool:
    """Whether a write that succeeded has changed its list, as far as its result tells."""
    return result.is_new if isinstance(result, Recorded) else result.removed if isinstance(result, Retracted) else True


def _may_have_landed(outcome: Any) -> bool:
    return outcome is not None and not (isinstance(outcome, UnreadError) and outcome.kind != ErrorKind.OUTCOME_UNKNOWN)


def _is_message(message: object) -> bool:
    return isinstance(message, (tuple, list)) and len(message) > 2


class Sides:
    def __init__(self, old: Any, new: Any, follower: Follower, renew: Callable[[], Any]) -> None:
        """`renew` refreshes the follower, if that still wants it once other callers have had their turn."""
        self._old, self._new, self.follower, self._renew = old, new, follower, renew
        self._old_fleet = follower.old.fleet if follower.old else None

    def _leased(self) -> Calls[Phase | None]:
        """The phase, or None if operators may have moved on without this writer."""
        for _ in range(2):  # The process may be paused in the first try.
            if self.follower.should_renew():
                yield self._renew
        return self.follower.phase if self.follower.holds_lease() else None

    def _reads_new(self) -> Calls[bool]:
        return ((yield from self._leased()) or self.follower.phase).reads_new

    def _shared(self, phase: Phase, user: Name) -> bool:
        """Whether the user's lists are the same keys on the same server in both fleets, and so are written once."""
        if not phase.shares or not self._old_fleet:
            return False
        try:
            name = checked(user, "user", 1024)
            shard = self.follower.new.fleet.settings.shard_of(name)
            return phase.shares[shard] == self._old_fleet.settings.shard_of(name) + 1
        except UnreadError:
            return False  # Each side refuses that name.

    def _write(self, users: list[Name], dated: list[bool], on_old: Writes, on_new: Writes) -> Calls[list[Any]]:
        """Gives each write's result or exception. The phase is looked at again after each side, since a process can be
        paused at any point, and for longer than a move takes."""
        if not (phase := (yield from self._leased())):
            return [UnreadError(ErrorKind.UNREACHABLE, _NO_LEASE) for _ in users]
        some = [
            i
            for i, user in enumerate(users)
            if phase.name != "finished" and not (phase.reads_new and self._shared(phase, user))
        ]
        old = dict(zip(some, (yield from on_old(some)))) if some else {}
        new = {}
        if phase := (yield from self._leased()):
            some = [i for i, user in enumerate(users) if i not in old or self._goes_to_new(phase, user, old[i])]
            new = dict(zip(some, (yield from on_new(some)))) if some else {}
            phase = yield from self._leased()
        return [self._settle(phase, old.get(i), new.get(i), dated[i]) for i in range(len(users))]

    def _goes_to_new(self, phase: Phase, user: Name, on_old: Any) -> bool:
        if phase.name == "idle" or self._shared(phase, user):
            return False
        # Where the new side has got only counts, it would count what the old side knows for a repeat.
        held_back = isinstance(on_old, Exception) or (isinstance(on_old, Recorded) and not on_old.is_new)
        return phase.reads_new or not held_back or (phase.repeats and isinstance(on_old, Recorded))

    def _settle(self, phase: Phase | None, old: Any, new: Any, dated: bool) -> Any:
        """Picks the caller's answer, and counts what may have left the sides apart. None is a side left unwritten.
        A dated write can change a timed list without a sign in its result."""
        if phase is None:
            self.follower.count("unsure")
            return UnreadError(ErrorKind.OUTCOME_UNKNOWN, _NO_LEASE)
        reads_new = old is None or (new is not None and phase.reads_new)
        answer, other = (new, old) if reads_new else (old, new)
        if phase.writes_both and isinstance(answer, Exception):
            if _may_have_landed(answer) or _may_have_landed(other):
                self.follower.count("unsure")
        elif phase.writes_both and isinstance(other, Exception) and (dated or _changed(answer)):
            self.follower.count("old" if reads_new else "new")
        return answer

    def _write_one(self, user: Name, time: datetime | None, on_old: Calls[Any], on_new: Calls[Any]) -> Calls[Any]:
        def alone(work: Calls[Any], _: list[int]) -> Calls[list[Any]]:
            return [(yield from _outcome(work))]

        [result] = yield from self._write([user], [time is not None], partial(alone, on_old), partial(alone, on_new))
        if isinstance(result, Exception):
            raise result
        return result

    def _on(self, side: Any, call: str, *arguments: Any) -> Calls[Any]:
        require(hasattr(side, call), f"the service's own code has no {call}", ErrorKind.UNSUPPORTED)
        return (yield partial(getattr(side, call), *arguments))

    def _types(self, user: Name) -> Calls[list[str]]:
        types = self.follower.new.fleet.settings.types
        if not types and hasattr(self._old, "types"):
            return list((yield from self._on(self._old, "types", user)))
        complaint = "beside the service's own code, a call for every type needs types in the new fleet file"
        require(types, complaint, ErrorKind.UNSUPPORTED)
        return [type.decode("utf-8", "surrogateescape") for type in types]

    def _write_on_old(self, call: str, user: Name, type: Name, id: Name, at: datetime | None) -> Calls[Any]:
        """`call` is "record" or "retract"."""
        if self._old_fleet:
            return (yield from self._on(self._old, call, user, type, id, at))
        result = yield from self._on(self._old, call, user, type, id)
        kind = Recorded if call == "record" else Retracted
        return result if isinstance(result, kind) else kind(bool(result[0]), int(result[1]))

    def _write_message(self, call: str, user: Name, type: Name, id: Name, at: datetime | None) -> Calls[Any]:
        message = user, type, id, at
        return self._write_one(user, at, self._write_on_old(call, *message), self._on(self._new, call, *message))

    def _write_many(self, call: str, given: Iterable[Message]) -> Calls[list[Any]]:
        messages = list(given)

        def on_client(client: Any, positions: list[int]) -> Calls[list[Any]]:
            results = yield from _outcome(self._on(client, call + "_many", [messages[i] for i in positions]))
            return [results] * len(positions) if isinstance(results, Exception) else list(results)

        def by_own_code(positions: list[int]) -> Calls[list[Any]]:
            results = []
            for message in (messages[i] for i in positions):
                if not _is_message(message):
                    results.append(UnreadError(ErrorKind.INVALID_INPUT, "a message is a tuple of names"))
                else:
                    results.append((yield from _outcome(self._write_on_old(call, *message[:3], None))))
            return results

        users = [message[0] if _is_message(message) else "" for message in messages]
        dated = [_is_message(message) and any(message[3:]) for message in messages]
        on_old = partial(on_client, self._old) if self._old_fleet else by_own_code
        results = yield from self._write(users, dated, on_old, partial(on_client, self._new))
        known = Recorded, Retracted, UnreadError
        return [one if isinstance(one, known) else UnreadError(ErrorKind.OUTCOME_UNKNOWN, repr(one)) for one in results]

    def record(self, user: Name, type: Name, id: Name, at: datetime | None) -> Calls[Recorded]:
        return self._write_message("record", user, type, id, at)

    def record_many(self, messages: Iterable[Message]) -> Calls[list[Recorded | UnreadError]]:
        return self._write_many("record", messages)

    def retract(self, user: Name, type: Name, id: Name, at: datetime | None) -> Calls[Retracted]:
        return self._write_message("retract", user, type, id, at)

    def retract_many(self, messages: Iterable[Message]) -> Calls[list[Retracted | UnreadError]]:
        return self._write_many("retract", messages)

    def count(self, user: Name, type: Name) -> Calls[int]:
        side = self._new if (yield from self._reads_new()) else self._old
        return int((yield from self._on(side, "count", user, type)))

    def counts(self, user: Name) -> Calls[dict[str, int]]:
        if (reads_new := (yield from self._reads_new())) or self._old_fleet:
            return dict((yield from self._on(self._new if reads_new else self._old, "counts", user)))
        counts = {}
        for type in (yield from self._types(user)):
            counts[type] = int((yield from self._on(self._old, "count", user, type)))
        return {type: count for type, count in counts.items() if count > 0}

    def counts_many(self, users: Iterable[Name]) -> Calls[list[dict[str, int] | UnreadError]]:
        if (reads_new := (yield from self._reads_new())) or self._old_fleet:
            return list((yield from self._on(self._new if reads_new else self._old, "counts_many", users)))
        results: list[dict[str, int] | UnreadError] = []
        for user in users:
            try:
                results.append((yield from self.counts(user)))
            except UnreadError as error:
                results.append(error)
        return results

    def contains(self, *message: Name) -> Calls[bool]:
        side = self._new if (yield from self._reads_new()) else self._old
        return bool((yield from self._on(side, "contains", *message)))

    def _mark_read_on_old(self, user: Name, type: Name | None, up_to: datetime | None) -> Calls[int]:
        if self._old_fleet:
            return int((yield from self._on(self._old, "mark_read", user, type, up_to)))
        total = 0
        for one in (yield from self._types(user)) if type is None else [type]:
            total += int((yield from self._on(self._old, "count", user, one)))
            yield from self._on(self._old, "mark_read", user, one)
        return total

    def mark_read(self, user: Name, type: Name | None, up_to: datetime | None) -> Calls[int]:
        read = user, type, up_to
        return self._write_one(user, up_to, self._mark_read_on_old(*read), self._on(self._new, "mark_read", *read))

    def erase(self, user: Name) -> Calls[None]:
        """The service's own code has every type marked read."""
        def erase_in(client: Any) -> Calls[bool]:
            yield from self._on(client, "erase", user)
            return True  # None would stand for a side that was left unwritten.

        on_old = erase_in(self._old) if self._old_fleet else self._mark_read_on_old(user, None, None)
        yield from self._write_one(user, None, on_old, erase_in(self._new))

    def client_read(self) -> Any:
        """The side that is read, or beside the service's own code, the new one."""
        return self._old if self._old_fleet and not self.follower.phase.reads_new else self._new


def require_old_side(old: object) -> None:
    calls = all(callable(getattr(old, call, None)) for call in ("record", "count", "mark_read"))
    require(calls, "the old side needs all of record, count and mark_read")
