"""Settles writes whose outcome is unknown, where their times make a second try harmless."""

from __future__ import annotations

import time
from typing import Any

from ._errors import ErrorKind, kind_of
from ._fleet import Fleet
from ._scripts import Call
from ._steps import Steps


def _second_try(call: Call) -> Call:
    return Call(call.shard, call.script, call.keys, [call.arguments[0] + b"again\0", *call.arguments[1:]])


def send_dated(fleet: Fleet, calls: list[Call]) -> Steps[list[Any]]:
    """Sends calls of a list script, and those with an unknown outcome again, for up to `retry_for`.

    The script refuses a second try for a list that has no time or is not timed, and its outcome then stays unknown.
    """
    fleet.sends_times = True
    replies = yield from fleet.send(calls)
    unknown = [i for i, reply in enumerate(replies) if kind_of(reply) is ErrorKind.OUTCOME_UNKNOWN]
    deadline, delay = time.monotonic() + fleet.retry_for, 0.0
    while unknown and time.monotonic() + delay < deadline:
        yield delay
        delay = min(0.2, delay * 2 + 0.01)
        again = [_second_try(calls[i]) for i in unknown]
        answers = dict(zip(unknown, (yield from fleet.send(again, deadline - time.monotonic()))))
        for i, answer in answers.items():
            if isinstance(answer, list):
                replies[i] = [replies[i] if kind_of(one) else one for one in answer]
        unknown = [i for i in unknown if kind_of(answers[i]) in (ErrorKind.OUTCOME_UNKNOWN, ErrorKind.UNREACHABLE)]
    return replies
