#!/usr/bin/python3
"""Counts messages on one server through the installed record.lua.

usage: record.py LUA_FOLDER URL USER TYPE ID...
"""

import os
import sys
from pathlib import Path

import redis

# Retention in ms, expiry, cap, and a new filter's bits, hashes and hash: as in the fleet file.
SETTINGS = ["604800000", "renew", "100", "1918", "14", "sha1"]
CONFIGURED_SCHEME = b"timed"


class Counter:
    def __init__(self, lua: Path, url: str) -> None:
        self.server = redis.Redis.from_url(url, socket_timeout=5)
        self.script = self.server.register_script((lua / "record.lua").read_text())

    def record(self, user: bytes, kind: bytes, message: bytes) -> tuple[bool, int]:
        """Returns whether the id is new, and the list's count."""
        escaped = user.replace(b"%", b"%25").replace(b"{", b"%7B").replace(b"}", b"%7D")
        base = b"ur:{" + escaped + b"}"
        keys = [base + b":s:" + kind, base + b":b:" + kind, base + b":c:" + kind, base, base + b":pin"]
        # A busy service keeps this for two seconds.
        scheme = self.server.get("ur:default") or CONFIGURED_SCHEME
        [reply] = self.script(keys, [0, "sbcpn", scheme, *SETTINGS, kind, message, ""])
        if isinstance(reply, Exception):
            raise reply
        return reply[0] == 1, reply[1]


def main() -> None:
    if len(sys.argv) < 6:
        sys.exit(__doc__)
    counter = Counter(Path(sys.argv[1]), sys.argv[2])
    user, kind, *messages = map(os.fsencode, sys.argv[3:])
    for message in messages:
        new, count = counter.record(user, kind, message)
        print("new" if new else "repeat", count)


if __name__ == "__main__":
    main()
