"""The calls of `unread_client`, awaited."""

from .._errors import ErrorKind, UnreadError
from .._stats import CallCounts, Failure, Stats
from .._values import Message, Name, Recorded, Retracted
from ._client import Unread
from ._moving import Moving

__all__ = [
    "CallCounts", "ErrorKind", "Failure", "Message", "Moving", "Name", "Recorded", "Retracted", "Stats", "Unread",
    "UnreadError",
]
