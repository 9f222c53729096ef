"""A FastAPI service that keeps badges with the asyncio client.

usage: FLEET_FILE=fleet.toml uvicorn fastapi_service:app

Each request answers with the user's badges. With ?at=TIME, or for a read ?up_to=TIME, requests may come in any order
and any number of times.
"""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Optional

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from unread_client.asyncio import ErrorKind, Unread, UnreadError

unread = Unread.from_fleet_file(os.environ["FLEET_FILE"])  # It connects at its first call.


@asynccontextmanager
async def lifespan(_: FastAPI) -> AsyncIterator[None]:
    yield
    await unread.close()


app = FastAPI(lifespan=lifespan)


@app.get("/{user}")
async def badges(user: str) -> dict[str, str]:
    return {type: unread.badge(count) for type, count in (await unread.counts(user)).items()}


@app.post("/{user}/{type}/{id}")
async def record(user: str, type: str, id: str, at: Optional[datetime] = None) -> dict[str, str]:
    await unread.record(user, type, id, at)
    return await badges(user)


@app.delete("/{user}/{type}/{id}")
async def retract(user: str, type: str, id: str, at: Optional[datetime] = None) -> dict[str, str]:
    await unread.retract(user, type, id, at)
    return await badges(user)


@app.delete("/{user}/{type}")
async def mark_read(user: str, type: str, up_to: Optional[datetime] = None) -> dict[str, str]:
    await unread.mark_read(user, type, up_to)
    return await badges(user)


@app.exception_handler(UnreadError)
async def failed(_: Request, error: UnreadError) -> JSONResponse:
    return JSONResponse({"error": str(error)}, 400 if error.kind is ErrorKind.INVALID_INPUT else 503)
