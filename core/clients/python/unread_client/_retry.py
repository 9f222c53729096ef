"""Settles writes whose outcome is unknown, where their times make a second try harmless."""

from __future__ import annotations

import time
from typing import Any

from ._errors import ErrorKind, UnreadError
from ._fleet import Fleet
from ._scripts import Call
from ._steps import Steps


def _kind(reply: Any) -> ErrorKind | None:
    return reply.kind if isinstance(reply, UnreadError) else None


def send_dated(fleet: Fleet, calls: list[Call]) -> Steps[list[Any]]:
    """Sends calls of a list script, and those with an unknown outcome again, for up to `retry_for`.

    The script refuses a second try for a list that has no time or is not timed, and its outcome then stays unknown.
    """
    fleet.sends_times = True
    replies = yield from fleet.send(calls)
    unknown = [i for i, reply in enumerate(replies) if _kind(reply) is ErrorKind.OUTCOME_UNKNOWN]
    deadline, delay = time.monotonic() + fleet.retry_for, 0.0
    while unknown and time.monotonic() + delay < deadline:
        yield delay
        delay = min(0.2, delay * 2 + 0.01)
        again = [
            calls[i]._replace(arguments=[calls[i].arguments[0] + b"again\0", *calls[i].arguments[1:]]) for i in unknown
        ]
        answers = dict(zip(unknown, (yield from fleet.send(again, deadline - time.monotonic()))))
        for i, answer in answers.items():
            if isinstance(answer, list):
                replies[i] = [replies[i] if _kind(one) else one for one in answer]
        unknown = [i for i in unknown if _kind(answers[i]) in (ErrorKind.OUTCOME_UNKNOWN, ErrorKind.UNREACHABLE)]
    return replies
