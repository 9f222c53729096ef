"""The Lua scripts, and one call of one."""

from __future__ import annotations

import hashlib
import re
from importlib import resources
from typing import NamedTuple


def _source(name: str, included: set[str]) -> bytes:
    """The file with its includes resolved. Each file is taken only where it is first named."""
    if name in included:
        return b""
    included.add(name)
    text = resources.files(__package__).joinpath("lua").joinpath(name).read_bytes()
    return re.sub(rb"--#include ([a-z_/]+\.lua)", lambda include: _source(include[1].decode(), included), text)


class Script:
    def __init__(self, name: str, writes: bool = False, in_module: bool = False) -> None:
        source = _source(name + ".lua", set())
        self.by_digest = (b"EVALSHA", hashlib.sha1(source, usedforsecurity=False).hexdigest().encode())
        self.whole = (b"EVAL", source)
        self.by_module = (b"UR." + name.upper().encode(),) if in_module else ()
        self.writes = writes


RECORD = Script("record", writes=True, in_module=True)
RETRACT = Script("retract", writes=True, in_module=True)
READ = Script("read", writes=True, in_module=True)
ERASE = Script("erase", writes=True)
ANNOUNCE = Script("announce", writes=True)
KEEP_RECORD = Script("keep_record", writes=True)
TYPES = Script("types")  # What it writes is safe to write again.
COUNT = Script("count", in_module=True)
COUNTS = Script("counts", in_module=True)
CONTAINS = Script("contains")
SETTINGS = Script("settings")
DEFAULT_SCHEME = Script("default_scheme")
HAS_KEYS = Script("has_keys")
SCAN_TYPES = Script("scan_types")
IDENTIFY = Script("identify")
HAS_MODULE = Script("has_module")


class Call(NamedTuple):
    shard: int
    script: Script | None  # None for a plain read, whose words are the arguments.
    keys: list[bytes]
    arguments: list[bytes]
    by_module: bool = False  # Whether it goes to the server module's command in place of the script.

    @property
    def writes(self) -> bool:
        return self.script is not None and self.script.writes

    def encoded(self, with_source: bool) -> bytes:
        words = self.arguments
        if self.script:
            script = self.script
            head = script.by_module if self.by_module else script.whole if with_source else script.by_digest
            words = [*head, b"%d" % len(self.keys), *self.keys, *words]
        return b"*%d\r\n" % len(words) + b"".join([b"$%d\r\n%b\r\n" % (len(word), word) for word in words])
