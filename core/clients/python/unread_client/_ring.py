"""The rules by which a sharded fleet picks a user's shard, as in core/redis/ring.cpp."""

from __future__ import annotations

import hashlib
import struct
import zlib
from bisect import bisect_left
from collections.abc import Callable

from ._errors import ErrorKind, UnreadError, require

Ring = Callable[[bytes], int]


def _murmur64(text: bytes) -> int:
    """MurmurHash64A with Jedis's seed, as a signed number."""
    multiplier, mask, whole = 0xC6A4A7935BD1E995, 2**64 - 1, len(text) // 8 * 8
    value = 0x1234ABCD ^ (len(text) * multiplier & mask)
    for (word,) in struct.iter_unpack("<Q", text[:whole]):
        word = word * multiplier & mask
        value = (value ^ ((word ^ word >> 47) * multiplier & mask)) * multiplier & mask
    if whole < len(text):
        value = (value ^ int.from_bytes(text[whole:], "little")) * multiplier & mask
    value = (value ^ value >> 47) * multiplier & mask
    value ^= value >> 47
    return value - (value >> 63 << 64)


def _md5_words(text: bytes) -> tuple[int, ...]:
    return struct.unpack("<4I", hashlib.md5(text, usedforsecurity=False).digest())


def _twemproxy_fnv(text: bytes) -> int:
    value = 0x84222325
    for byte in memoryview(text).cast("b"):
        value = (value ^ byte) * 0x1B3 & 0xFFFFFFFF
    return value


def _single(number: float) -> float:
    """twemproxy counts a shard's points in single precision."""
    return float(struct.unpack("f", struct.pack("f", number))[0])


def _circle(points: dict[int, int], position: Ring) -> Ring:
    positions = sorted(points)
    return lambda user: points[positions[bisect_left(positions, position(user)) % len(positions)]]


def _modulo(user: bytes, shards: int) -> int:
    require(user.isdigit(), 'with ring = "modulo", a user must be a decimal number', ErrorKind.UNSUPPORTED)
    return int(user) % shards


def make_ring(rule: str, shards: int, names: list[bytes], weights: list[int]) -> Ring:
    weights = weights or [1] * shards
    points: dict[int, int] = {}
    if shards == 1:
        return lambda user: 0
    if rule == "crc32":
        return lambda user: zlib.crc32(user) % shards
    if rule == "modulo":
        return lambda user: _modulo(user, shards)
    if rule == "ketama":
        for shard, (name, weight) in enumerate(zip(names, weights)):
            for digest in range(int(_single(_single(_single(weight / sum(weights)) * 160) / 4 * shards))):
                for word in _md5_words(b"%b-%d" % (name, digest)):
                    points.setdefault(word, shard)
        return _circle(points, _twemproxy_fnv)
    if rule in ("jedis-2.9", "jedis-2.10", "jedis-md5"):
        position: Ring = (lambda text: _md5_words(text)[0]) if rule == "jedis-md5" else _murmur64
        for shard, weight in enumerate(weights):
            prefix = names[shard] + b"*" if names else b"SHARD-%d-NODE-" % shard
            prefix += b"%d" % weight if names and rule == "jedis-2.9" else b""
            points.update((position(b"%b%d" % (prefix, point)), shard) for point in range(160 * weight))
        return _circle(points, position)
    raise UnreadError(ErrorKind.UNSUPPORTED, f'this client cannot use ring = "{rule}"')
