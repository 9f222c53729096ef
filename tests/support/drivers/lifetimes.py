"""What only a whole Python process can show. Its arguments are a function's name and a fleet file."""

import asyncio
import multiprocessing
import os
import sys
import time
import warnings

import redis.asyncio
import unread_client
import unread_client.asyncio


def loops(path):
    """Neither client is closed, and each call has an event loop of its own."""
    port = int(open(path).read().split("127.0.0.1:")[1][:5])
    for unread in (
        unread_client.asyncio.Unread.from_fleet_file(path),
        unread_client.asyncio.Unread.over(redis.asyncio.Redis(host="127.0.0.1", port=port)),
    ):
        for _ in range(3):
            print(asyncio.run(unread.record("loops", "trade", time.time_ns())).count)


def held(path):
    """Another task holds the loop for longer than the timeout, while connections are made and replies come."""

    async def hold():
        for _ in range(3):
            await asyncio.sleep(0)
            time.sleep(0.4)

    async def main():
        async with unread_client.asyncio.Unread.from_fleet_file(path) as unread:
            await asyncio.gather(*(unread.record("held", "trade", id) for id in range(20)), hold())
            print(await unread.count("held", "trade"))

    asyncio.run(main())


def workers(path):
    """Children that end as a server's workers do."""
    unread = unread_client.Unread.from_fleet_file(path)
    for number in range(5):
        if (child := os.fork()) == 0:
            unread.record("workers", "trade", number)
            time.sleep(0.2)
            sys.exit()
        os.waitpid(child, 0)

    def work():
        unread.record("workers", "trade", "pooled")
        time.sleep(0.2)

    worker = multiprocessing.get_context("fork").Process(target=work)
    worker.start()
    worker.join()
    print(unread.count("workers", "trade"))


def idle_child(path):
    """A child makes its first call long after the fork."""
    unread = unread_client.Unread.from_fleet_file(path)
    print("forking", flush=True)
    if (child := os.fork()) == 0:
        time.sleep(4)
        unread.record("child", "trade", "a")
        sys.exit()
    os.waitpid(child, 0)


warnings.filterwarnings("ignore", "This process .* is multi-threaded")
globals()[sys.argv[1]](sys.argv[2])
