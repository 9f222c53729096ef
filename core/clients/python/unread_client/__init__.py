"""De-duplicated unread counters on Redis. `unread_client.asyncio` has the same calls for asyncio."""

from ._blocking import Unread
from ._errors import ErrorKind, UnreadError
from ._moving import Moving
from ._stats import CallCounts, Failure, Stats
from ._values import Message, Name, Recorded, Retracted

__all__ = [
    "CallCounts", "ErrorKind", "Failure", "Message", "Moving", "Name", "Recorded", "Retracted", "Stats", "Unread",
    "UnreadError",
]
