"""What the calls take and give."""

from dataclasses import dataclass
from datetime import datetime
from typing import Union

# A user, a type or an id. Text is stored as UTF-8, and a number as its digits.
Name = Union[str, bytes, int]

# User, type and id, and when it happened if not just now.
Message = Union[tuple[Name, Name, Name], tuple[Name, Name, Name, datetime]]


@dataclass(frozen=True)
class Recorded:
    is_new: bool
    count: int
    expired: bool = False  # The message is older than the retention, and was left out.


@dataclass(frozen=True)
class Retracted:
    removed: bool
    count: int
