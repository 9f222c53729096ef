"""The client for asyncio during a move."""

from __future__ import annotations

import inspect
from collections.abc import Generator, Iterable
from datetime import datetime
from functools import partial
from typing import Any

from .._errors import ErrorKind, UnreadError, require
from .._follower import Calls, Follower, Link
from .._sides import Sides, require_old_side
from .._stats import Stats
from .._steps import T
from .._values import Message, Name, Recorded, Retracted
from ._client import Unread


class Moving:
    """As `unread_client.Moving`. Await it as the service starts, so that operators see it before its first call."""

    def __init__(self, old: Any, new: Unread) -> None:
        require_old_side(old)
        self._old = old
        self._clients = [new, old] if isinstance(old, Unread) else [new]
        self._sides: Sides | None = None

    @property
    def phase(self) -> str:
        return self._known().follower.phase.name

    @property
    def missed_writes(self) -> int:
        return self._known().follower.missed_writes

    async def record(self, user: Name, type: Name, id: Name, at: datetime | None = None) -> Recorded:
        return await self._run((await self._open()).record(user, type, id, at))

    async def record_many(self, messages: Iterable[Message]) -> list[Recorded | UnreadError]:
        return await self._run((await self._open()).record_many(messages))

    async def count(self, user: Name, type: Name) -> int:
        return await self._run((await self._open()).count(user, type))

    async def counts(self, user: Name) -> dict[str, int]:
        return await self._run((await self._open()).counts(user))

    async def counts_many(self, users: Iterable[Name]) -> list[dict[str, int] | UnreadError]:
        return await self._run((await self._open()).counts_many(users))

    async def total(self, user: Name) -> int:
        return sum((await self.counts(user)).values())

    async def contains(self, user: Name, type: Name, id: Name) -> bool:
        return await self._run((await self._open()).contains(user, type, id))

    async def retract(self, user: Name, type: Name, id: Name, at: datetime | None = None) -> Retracted:
        return await self._run((await self._open()).retract(user, type, id, at))

    async def retract_many(self, messages: Iterable[Message]) -> list[Retracted | UnreadError]:
        return await self._run((await self._open()).retract_many(messages))

    async def mark_read(self, user: Name, type: Name | None = None, up_to: datetime | None = None) -> int:
        return await self._run((await self._open()).mark_read(user, type, up_to))

    async def erase(self, user: Name) -> None:
        await self._run((await self._open()).erase(user))

    def badge(self, count: int) -> str:
        return str(self._known().client_read().badge(count))

    def stats(self) -> Stats:
        client: Unread = self._sides.client_read() if self._sides else self._clients[0]
        return client.stats()

    async def close(self) -> None:
        for client in self._clients:
            await client.close()

    def __await__(self) -> Generator[Any, None, Moving]:
        yield from self._open().__await__()
        return self

    def _known(self) -> Sides:
        if self._sides is None:
            raise UnreadError(ErrorKind.INVALID_INPUT, "the phase is not known yet; await this or a call first")
        return self._sides

    async def _open(self) -> Sides:
        require(not self._clients[0]._closed, "the client is closed")
        if self._sides is None:
            links = [Link(await client._open(), client._drive) for client in self._clients]
            async with self._clients[0]._here().refreshing:
                if self._sides is None:  # Another call may have got here first.
                    follower, new = Follower(links[0], links[1] if links[1:] else None), self._clients[0]
                    await self._run(follower.start())
                    self._sides = Sides(self._old, new, follower, partial(self._refresh, only_if_due=True))
                    new._before_upkeep = self._refresh
                    new._here().wake()
        return self._sides

    async def _refresh(self, only_if_due: bool = False) -> None:
        async with self._clients[0]._here().refreshing:
            if not only_if_due or self._known().follower.should_renew():
                await self._run(self._known().follower.refresh())

    @staticmethod
    async def _run(calls: Calls[T]) -> T:
        go_on: partial[Any] = partial(calls.send, None)
        while True:
            try:
                call = go_on()
            except StopIteration as end:
                result: T = end.value
                return result
            try:
                answer = call()
                go_on = partial(calls.send, await answer if inspect.isawaitable(answer) else answer)
            except Exception as error:
                go_on = partial(calls.throw, error)
