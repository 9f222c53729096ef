"""What the calls take and give."""

from dataclasses import dataclass
from datetime import datetime
from typing import Union
from uuid import UUID

# A user, a type or an id. Text is stored as UTF-8, a number as its digits, and a UUID as str() writes it.
Name = Union[str, bytes, int, UUID]

# User, type and id, and perhaps when it was sent or retracted.
Message = Union[tuple[Name, Name, Name], tuple[Name, Name, Name, datetime]]


@dataclass(frozen=True)
class Recorded:
    is_new: bool
    count: int
    expired: bool = False  # The message is older than the retention, and was left out.
    stale: bool = False  # It was left out because it has expired, or a read or a retraction covers it.


@dataclass(frozen=True)
class Retracted:
    removed: bool
    count: int
