"""Answers the requests of client_driver.h with the Python client. Its argument is `blocking` or `asyncio`."""

import asyncio
import inspect
import os
import struct
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from enum import Enum, IntEnum
from urllib.parse import quote, unquote_to_bytes

import redis
import redis.asyncio
import unread_client
import unread_client.asyncio
from redis.backoff import NoBackoff
from redis.retry import Retry
from unread_client import UnreadError, _scripts
from unread_client._fleet_file import read_fleet_file

BLOCKING = sys.argv[1] == "blocking"
Unread = unread_client.Unread if BLOCKING else unread_client.asyncio.Unread
Moving = unread_client.Moving if BLOCKING else unread_client.asyncio.Moving
api = redis if BLOCKING else redis.asyncio
true_time = time.time_ns


async def done(result):
    return await result if inspect.isawaitable(result) else result


def name(word):
    """Text where it can be, as a service would pass it."""
    raw = unquote_to_bytes(word) if word != '""' else b""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw


def recorded(result):
    if isinstance(result, UnreadError):
        return result.kind.value
    return f"{'expired' if result.expired else 'new' if result.is_new else 'repeat'} {result.count}"


class Number(IntEnum):
    SEVEN = 7


class Type(str, Enum):
    TRADE = "trade"


class OwnCode:
    """A service's own plain sets."""

    def __init__(self, server):
        self.server = server

    def record(self, user, type, id):
        key = f"unread:{user}:{type}"
        return self.server.pipeline().sadd(key, id).scard(key).expire(key, 7200).execute()[:2]

    def count(self, user, type):
        return self.server.scard(f"unread:{user}:{type}")

    def mark_read(self, user, type):
        self.server.delete(f"unread:{user}:{type}")


class Driver:
    unread = None
    has_own_code = False

    async def close(self):
        if self.unread:
            await done(self.unread.close())
        self.unread = None
        return "ok"

    async def open(self, path):
        await self.close()
        time.time_ns = true_time
        self.unread = await done(Unread.from_fleet_file(path))
        return "ok"

    async def over(self, mode, *addresses):
        await self.close()
        places = [address.split(":") for address in addresses]
        kind = api.RedisCluster if mode == "cluster" else api.Redis
        self.unread = await done(Unread.over(*(kind(host=h, port=int(p), decode_responses=True) for h, p in places)))
        return "ok"

    async def moving(self, old, new):
        await self.close()
        self.has_own_code = old.startswith("own:")
        if self.has_own_code:
            host, port = old.split(":")[1:]
            timeout = read_fleet_file(new).servers["timeout"]
            old = OwnCode(redis.Redis(host=host, port=int(port), socket_timeout=timeout, retry=Retry(NoBackoff(), 0)))
        else:
            old = Unread.from_fleet_file(old)
        self.unread = await done(Moving(old, Unread.from_fleet_file(new)))
        return "ok"

    async def phase(self):
        return f"{self.unread.phase} {self.unread.missed_writes}"

    async def handling(self, verb, *words):
        """The request, made while the service handles an error of its own."""
        try:
            raise redis.ReadOnlyError("the service's")
        except redis.ReadOnlyError:
            return await getattr(self, verb)(*words)

    async def odd(self):
        """Arguments that only Python can give."""
        await done(self.unread.record(Number.SEVEN, Type.TRADE, "a"))
        messages = [None, "abc", ("7", "trade", "b", datetime.min), (7, "trade", "a")]
        results = await done(self.unread.record_many(messages))
        return ", ".join(map(recorded, results))

    async def lead(self, millis):
        time.time_ns = lambda: true_time() + int(millis) * 1_000_000
        return "ok"

    async def record(self, *message):
        return recorded(await done(self.unread.record(*message)))

    async def many(self, *words):
        now, messages = datetime.now(), []
        for *message, age in zip(*[iter(words)] * 4):
            messages.append((*message, now - timedelta(milliseconds=int(age))) if int(age) else tuple(message))
        return ", ".join(map(recorded, await done(self.unread.record_many(messages))))

    async def count(self, *names):
        return await done(self.unread.count(*names))

    async def counts(self, user):
        counts = await done(self.unread.counts(user))
        return " ".join(f"{quote(type, safe='')}={count}" for type, count in counts.items()) or "none"

    async def contains(self, *message):
        return "yes" if await done(self.unread.contains(*message)) else "no"

    async def retract(self, *message):
        result = await done(self.unread.retract(*message))
        return f"{'removed' if result.removed else 'absent'} {result.count}"

    async def read(self, *names):
        return await done(self.unread.mark_read(*names))

    async def badge(self, count):
        return self.unread.badge(int(count))

    async def crowd(self, count):
        messages = [(f"crowd{i % 10}", "trade", i) for i in range(int(count)) for _ in range(4)]
        if BLOCKING:
            with ThreadPoolExecutor(8) as threads:
                results = list(threads.map(lambda message: self.unread.record(*message), messages))
        else:
            results = await asyncio.gather(*(self.unread.record(*message) for message in messages))
        return sum(result.is_new for result in results)

    async def fork(self, seconds, *message):
        """A child records after that long."""
        if (child := os.fork()) == 0:
            self.unread.count(*message[:2])
            time.sleep(float(seconds))
            os._exit(0 if self.unread.record(*message).is_new else 1)
        return child

    async def time(self, way, address, count):
        host, port = address.split(":")
        server = api.Redis(host=host, port=int(port), protocol=2)
        digest = _scripts.RECORD.by_digest[1]

        def bare(user, type, id):
            base = "ur:{" + user + "}"
            keys = f"{base}:s:{type}", f"{base}:b:{type}", f"{base}:c:{type}", base, base + ":pin"
            numbers = struct.pack(">Bqqiii", 1, true_time() // 1_000_000, 604800000, 100, 1918, 14)
            return server.evalsha(digest, 5, *keys, numbers + b"sbcpn\0packed\0renew\0sha1\0", type, id, "")

        async def bits(user, type, id):
            first, step = zlib.crc32(id.encode()), zlib.adler32(id.encode())
            offsets = [(first + i * step) % 1918 for i in range(14)]
            gets, sets = server.pipeline(transaction=False), server.pipeline(transaction=False)
            for offset in offsets:
                gets.getbit(f"bf:{user}:{type}", offset)
            if not all(await done(gets.execute())):
                for offset in offsets:
                    sets.setbit(f"bf:{user}:{type}", offset, 1)
                await done(sets.execute())
                await done(server.incr(f"cnt:{user}:{type}"))

        record = {"ours": self.unread.record, "bare": bare, "bits": bits}[way]
        start = time.perf_counter()
        for i in range(int(count)):
            result = record(str(i % 499), "trade", str(528800000000000 + i))
            if not BLOCKING or way == "bits":
                await result
        return time.perf_counter() - start


async def main():
    driver = Driver()
    while line := await asyncio.to_thread(sys.stdin.readline):
        verb, *words = line.split()
        try:
            answer = await getattr(driver, verb)(*map(name, words))
        except UnreadError as error:
            answer = f"{error.kind.value} | {ascii(str(error))}"
        except redis.RedisError as error:
            if not driver.has_own_code:
                raise
            answer = f"OutcomeUnknown | the service's own code: {ascii(error)}"
        print(answer, flush=True)


asyncio.run(main())
