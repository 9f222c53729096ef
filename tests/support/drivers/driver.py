"""Answers the requests of client_driver.h with the Python client. Its argument is `blocking` or `asyncio`."""

import asyncio
import inspect
import os
import struct
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from enum import Enum, IntEnum
from urllib.parse import quote, unquote_to_bytes
from uuid import UUID

import redis
import redis.asyncio
import unread_client
import unread_client.asyncio
from redis.backoff import NoBackoff
from redis.retry import Retry
from unread_client import Recorded, Retracted, UnreadError, _scripts
from unread_client._fleet_file import read_fleet_file

BLOCKING = sys.argv[1] == "blocking"
Unread = unread_client.Unread if BLOCKING else unread_client.asyncio.Unread
Moving = unread_client.Moving if BLOCKING else unread_client.asyncio.Moving
api = redis if BLOCKING else redis.asyncio


async def done(result):
    return await result if inspect.isawaitable(result) else result


def name(word):
    """Text where it can be, as a service would pass it."""
    raw = unquote_to_bytes(word) if word != '""' else b""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw


def text_of(result):
    if isinstance(result, UnreadError):
        return result.kind.value
    if isinstance(result, dict):
        return " ".join(f"{quote(type, safe='')}={count}" for type, count in result.items()) or "none"
    if isinstance(result, Retracted):
        return f"{'removed' if result.removed else 'absent'} {result.count}"
    word = "expired" if result.expired else "stale" if result.stale else "new" if result.is_new else "repeat"
    return f"{word} {result.count}"


def time_of(age):
    if age.startswith("@"):
        return datetime.fromtimestamp(0, timezone.utc) + timedelta(milliseconds=int(age[1:]))
    return datetime.now() - timedelta(milliseconds=int(age))


def messages_in(words):
    return [(*message, time_of(age)) if age != "0" else tuple(message) for *message, age in zip(*[iter(words)] * 4)]


def service_client(mode, address):
    """The address may start with USER:PASSWORD@."""
    url = "redis://" + address
    if mode == "cluster":
        return api.RedisCluster.from_url(url, decode_responses=True)
    if mode == "sentinel":
        host, port = address.split(":")
        return api.Sentinel([(host, int(port))]).master_for("push", password="data-pw")
    return api.Redis.from_url(url, decode_responses=True, max_connections=10)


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
        self.unread = await done(Unread.from_fleet_file(path))
        return "ok"

    async def lazy(self, path, old=None):
        await self.close()
        clients = [Unread.from_fleet_file(one, **({"lazy": True} if BLOCKING else {})) for one in (old, path) if one]
        self.unread = Moving(*clients) if old else clients[0]
        return "ok"

    async def over(self, mode, *addresses, timeout=None):
        await self.close()
        self.unread = await done(Unread.over(*(service_client(mode, one) for one in addresses), timeout=timeout))
        return "ok"

    async def hasty(self, *words):
        return await self.over(*words, timeout=0.3)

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
        return ", ".join(map(text_of, results))

    async def uuid(self):
        return text_of(await done(self.unread.record(UUID("123e4567-e89b-12d3-a456-426614174000"), "trade", 7)))

    async def batch(self, count):
        results = await done(self.unread.record_many([(f"user{i}", "trade", "a") for i in range(int(count))]))
        return sum(text_of(result) == "new 1" for result in results)

    async def rush(self, count):
        def attempt(number):
            with suppress(UnreadError):
                return self.unread.record("rush", "trade", number)

        start = time.monotonic()
        if BLOCKING:
            with ThreadPoolExecutor(int(count)) as threads:
                results = list(threads.map(attempt, range(int(count))))
        else:
            results = await asyncio.gather(*map(attempt, range(int(count))), return_exceptions=True)
        return f"{sum(isinstance(result, Recorded) for result in results)} {time.monotonic() - start}"

    async def at(self, milliseconds, verb, *words):
        return await getattr(self, verb)(*words, **{"up_to" if verb == "read" else "at": time_of("@" + milliseconds)})

    async def record(self, *message, **time):
        return text_of(await done(self.unread.record(*message, **time)))

    async def many(self, *words):
        return ", ".join(map(text_of, await done(self.unread.record_many(messages_in(words)))))

    async def retracts(self, *words):
        return ", ".join(map(text_of, await done(self.unread.retract_many(messages_in(words)))))

    async def everyone(self, *users):
        return ", ".join(map(text_of, await done(self.unread.counts_many(users))))

    async def stats(self):
        stats = self.unread.stats()
        total = stats.total
        figures = total.new, total.repeats, total.stale, total.reads, total.retracts, total.failures
        return " ".join(map(str, (*figures, sum(stats.latency.values()))))

    async def total(self, user):
        return await done(self.unread.total(user))

    async def erase(self, user):
        await done(self.unread.erase(user))
        return "ok"

    async def count(self, *names):
        return await done(self.unread.count(*names))

    async def counts(self, user):
        return text_of(await done(self.unread.counts(user)))

    async def contains(self, *message):
        return "yes" if await done(self.unread.contains(*message)) else "no"

    async def retract(self, *message, **time):
        return text_of(await done(self.unread.retract(*message, **time)))

    async def read(self, *names, **time):
        return await done(self.unread.mark_read(*names, **time))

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
            numbers = struct.pack(">Bqqiii", 1, 0, 604800000, 100, 1918, 14)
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
