"""What a client counts of its calls, for the service and for its announcement."""

from __future__ import annotations

import os
import threading
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ._errors import ErrorKind, UnreadError, is_timeout
from ._settings import percent_encoded

# Positions in a type's figures.
NEW, REPEATS, STALE, READS, RETRACTS, _FAILURES = range(6)

_MOST_TYPES, _MOST_FAILURES = 32, 64
_LATENCY_BOUNDS = (0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5)
_LEAST_SECONDS_BETWEEN_FIELDS = 3.5  # Each change of an announcement is a write on every shard.
_FAILURE_KINDS = {
    ErrorKind.OUTCOME_UNKNOWN: "connection-lost",
    ErrorKind.UNREACHABLE: "unreachable",
    ErrorKind.OUT_OF_MEMORY: "out-of-memory",
    ErrorKind.AUTH: "denied",
    ErrorKind.DENIED: "denied",
}


@dataclass(frozen=True)
class CallCounts:
    """A batch counts once for each of its items."""

    new: int = 0
    repeats: int = 0
    stale: int = 0
    reads: int = 0
    retracts: int = 0
    failures: int = 0  # Of any call, also one that only asked for a count.

    @property
    def records(self) -> int:
        return self.new + self.repeats + self.stale


class Failure(NamedTuple):
    kind: str
    shard: int  # From 1, or 0 if it is not known.
    server: str


@dataclass(frozen=True)
class Stats:
    """What a client has counted in this process. It names no user."""

    total: CallCounts
    types: dict[str, CallCounts]  # "" has the calls for all of a user's types, and the types past the first 32.
    failures: dict[Failure, int]
    latency: dict[float, int]  # How many calls took up to that many seconds, and longer than the bound before.


class Meter:
    def __init__(self) -> None:
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._lock, self._started = threading.Lock(), time.monotonic()
        self._types: dict[bytes, list[int]] = {}
        self._failures = Counter[Failure]()
        self._latency = [0] * (len(_LATENCY_BOUNDS) + 1)
        self._fields, self._fields_age = b"", 0.0
        self._process = os.getpid()

    def note(self, began: float, outcomes: Iterable[tuple[int, bytes, int | UnreadError | None]]) -> None:
        """Counts a call that has just ended. Each item has its shard, its type, and its figure or its error."""
        took = time.monotonic() - began
        with self._own_lock():
            self._latency[bisect_left(_LATENCY_BOUNDS, took)] += 1
            for shard, type, figure in outcomes:
                if isinstance(figure, UnreadError):
                    self._note_failure(shard, figure)
                    figure = _FAILURES
                if figure is not None:
                    (self._types.get(type) or self._add_type(type))[figure] += 1

    def stats(self) -> Stats:
        with self._own_lock():
            types = {type.decode("utf-8", "surrogateescape"): CallCounts(*row) for type, row in self._types.items()}
            latency = dict(zip((*_LATENCY_BOUNDS, float("inf")), self._latency))
            return Stats(CallCounts(*map(sum, zip(*self._types.values()))), types, dict(self._failures), latency)

    def fields(self) -> bytes:
        """For the announcement."""
        with self._own_lock():
            age = time.monotonic() - self._started
            if not self._fields or age >= self._fields_age + _LEAST_SECONDS_BETWEEN_FIELDS:
                calls = _listed(b":".join([*(b"%d" % n for n in row), type]) for type, row in self._types.items())
                failures = _listed(("%d:%s:%d:%s" % (count, *way)).encode() for way, count in self._failures.items())
                latency = _listed(b"%d" % count for count in self._latency)
                self._fields = b"age=%d calls=%b failures=%b latency=%b" % (age * 1000 + 1, calls, failures, latency)
                self._fields_age = age
            return self._fields

    def _own_lock(self) -> threading.Lock:
        """A child process is a writer of its own, and the parent's lock may have been held at the fork."""
        if self._process != os.getpid():
            self._start_afresh()
        return self._lock

    def _add_type(self, type: bytes) -> list[int]:
        return self._types.setdefault(type if len(self._types) < _MOST_TYPES else b"", [0] * 6)

    def _note_failure(self, shard: int, error: UnreadError) -> None:
        kind = "timeout" if is_timeout(error.__cause__) else _FAILURE_KINDS.get(error.kind, "other")
        failure = Failure(kind, shard + 1, error.server)
        placed = len(self._failures) < _MOST_FAILURES or failure in self._failures
        self._failures[failure if placed else Failure(failure.kind, 0, "")] += 1


def _listed(items: Iterable[bytes]) -> bytes:
    return percent_encoded(b",".join(percent_encoded(item, b",=") for item in items), b" \n")
