"""Work that talks to servers, written once for both clients: a generator yields what it needs done."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any, TypeVar, Union

from ._errors import UnreadError
from ._pipeline import Pipeline

T = TypeVar("T")

# It yields pipelines to run at once, or seconds to wait.
Steps = Generator[Union[list[Pipeline], float], None, T]


def pause(seconds: float) -> Steps[None]:
    yield seconds


def value(reply: Any) -> Any:
    if isinstance(reply, UnreadError):
        raise reply
    return reply
