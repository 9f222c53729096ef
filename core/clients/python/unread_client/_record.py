"""A writer's copy of a fleet's record, which it puts back on shards that have lost it."""

from __future__ import annotations

from typing import Any, NamedTuple

from . import _scripts as scripts
from ._scripts import Call
from ._shards import Shard, send
from ._steps import Steps


class Record(NamedTuple):
    """As keep_record.lua gives it. Of two, the greater is the later."""

    generation: int = 0
    published: int = 0
    stamp: bytes = b""
    line: bytes = b""
    phase: bytes = b""
    shares: bytes = b""
    repeats: int = 0
    old_was_copied: bytes = b"yes"


class RecordKeeper:
    def __init__(self, layout: bytes, old_layout: bytes = b"") -> None:
        self.record = Record()
        self._layout, self._old_layout = layout, old_layout

    def keep(self, key: bytes, shards: list[Shard], restores: bool) -> Steps[list[Any]]:
        """Takes the latest copy from under that key. Gives what each shard held, or its failure."""

        def call(shard: int, ours: bytes) -> Call:
            place = b" shard=%d" % (shard + 1) if key == b"ur:fleet" else b""
            return Call(shard, scripts.KEEP_RECORD, [key], [self._layout + place, ours, self._old_layout])

        replies = yield from send(shards, [call(shard, self.record.stamp) for shard in range(len(shards))], 0.1)
        held = [reply[0] if isinstance(reply, list) else reply for reply in replies]
        newer = [Record(*reply[1:]) for reply, what in zip(replies, held) if what == b"newer"]
        self.record = max(newer, default=self.record)
        behind = [shard for shard, what in enumerate(held) if what in (b"older", b"none")]
        if behind and restores and self.record.line:
            yield from send(shards, [call(shard, self.record.line) for shard in behind], 0)
        return held
