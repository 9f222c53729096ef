"""What a writer knows of the move that it follows, and tells its operators."""

from __future__ import annotations

import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, NamedTuple

from ._errors import ErrorKind, UnreadError, require
from ._fleet import Fleet
from ._record import RecordKeeper
from ._steps import Steps, T, pause

# Work with both clients. It yields a function to call, and is sent its result or has its exception thrown in.
Calls = Generator[Callable[[], Any], Any, T]

# Shorter than what is left of an announcement, which is as long as a step waits for a silent writer.
_LEASE_SECONDS = 20
_OTHER_FLEET = (
    "the move into the new fleet is not from this old fleet; check its addresses, key names and ring. If it has just "
    "lost its data, run unreadctl move status"
)


class Link(NamedTuple):
    """A fleet, and how its client carries out steps."""

    fleet: Fleet
    drive: Callable[[Steps[Any]], Any]


class Phase(NamedTuple):
    name: str = "idle"
    shares: tuple[int, ...] = ()  # For each new shard, the number of the old one that has the same lists, or 0.
    repeats: bool = False  # Whether what the old fleet takes for a repeat goes to the new one too.

    @property
    def reads_new(self) -> bool:
        return self.name in ("switched", "finished")

    @property
    def writes_both(self) -> bool:
        return self.name in ("copying", "switched")


class Follower:
    def __init__(self, new: Link, old: Link | None) -> None:
        """`old` is None for the service's own code."""
        self.new, self.old = new, old
        self.phase = Phase()
        self._links = [new, old] if old else [new]
        self._keeper = RecordKeeper(new.fleet.settings.layout, old.fleet.settings.layout if old else b"")
        self._old_knows_move = False
        self._foreign = False
        self.start_afresh()

    def start_afresh(self) -> None:
        """Also for a child process, which is another writer."""
        self._id = secrets.token_hex(8).encode()
        self._faults: Counter[str] = Counter()
        self._counting = threading.Lock()
        self._seen = 0
        self._lease_ends = self._next_try = float("-inf")

    @property
    def missed_writes(self) -> int:
        return self._faults["old"] + self._faults["new"]

    def count(self, fault: str) -> None:
        """A write that "old" or "new" has missed; or "unsure" for a failed call that one side may have taken."""
        with self._counting:
            self._faults[fault] += 1

    def holds_lease(self) -> bool:
        return self.phase.name == "finished" or time.monotonic() < self._lease_ends

    def should_renew(self) -> bool:
        """Callers do not queue up to try what has only just failed."""
        return not self.holds_lease() and time.monotonic() >= self._next_try

    def start(self) -> Calls[None]:
        began = time.monotonic()
        held = yield from self._read()
        if not self.old and {*held} == {b"none"}:
            # Only the new fleet can tell the phase. If that has just lost it, a running writer is about to put it back.
            yield partial(self.new.drive, pause(1.5))
            held = yield from self._read()
        failures = [
            what
            for position, what in enumerate(held)
            if isinstance(what, UnreadError) and (position < len(self.new.fleet.shards) or what.code == "MISMATCH")
        ]
        if failures and not self._keeper.record.line:
            raise failures[0]
        require(not self._foreign, _OTHER_FLEET, ErrorKind.MISMATCH)
        for link in self._links:
            link.fleet.following = self._announcement
        yield from self._renew(began, held)

    def refresh(self) -> Calls[None]:
        began = time.monotonic()
        yield from self._renew(began, (yield from self._read()))

    def _read(self) -> Calls[list[Any]]:
        """Reads the phase from both fleets. Gives what each shard held, or its failure."""
        new, old = self.new, self.old
        held = yield partial(new.drive, self._keeper.keep(b"ur:fleet", new.fleet.shards, new.fleet.writable))
        on_old = []
        if old:
            restores = old.fleet.writable and self._old_knows_move
            on_old = yield partial(old.drive, self._keeper.keep(b"ur:move", old.fleet.shards, restores))
        record = self._keeper.record
        name = record.phase.decode()
        if name in ("idle", "copying", "switched", "finished"):
            self._old_knows_move |= record.old_was_copied == b"yes" or bool({b"same", b"older", b"newer"} & {*on_old})
            unknown_to_old = not self._old_knows_move and all(what == b"none" for what in on_old)
            phase = Phase(name, tuple(int(shard) for shard in record.shares.split(b",") if shard), bool(record.repeats))
            self._foreign = phase.writes_both and (record.old_was_copied == b"no" or unknown_to_old)
            self.phase = self.phase if self._foreign else phase
        self._seen = record.published
        return [*held, *on_old]

    def _renew(self, began: float, held: list[Any]) -> Calls[None]:
        """A step waits only for writers that are announced, so the lease needs both a reading and an announcement."""
        announced = not self.new.fleet.writable
        for link in self._links:
            if link.fleet.writable:
                announced |= yield partial(link.drive, link.fleet.announce())
        if announced and any(isinstance(what, bytes) for what in held):
            self._lease_ends = began + _LEASE_SECONDS
        # A try that has outlasted the lease was paused, and says nothing of the servers.
        failed = not self.holds_lease() and time.monotonic() < began + _LEASE_SECONDS
        self._next_try = time.monotonic() + (1 if failed else 0)

    def _announcement(self) -> bytes:
        faults = (self.missed_writes, self._faults["old"], self._faults["unsure"])
        fields = b"follower=%b phase=%b seen=%d" % (self._id, self.phase.name.encode(), self._seen)
        return fields + b" missed=%d missed_old=%d unsure=%d" % faults + (b" foreign=yes" if self._foreign else b"")
