"""What Celery does at intervals. Anything slow belongs in a job, which such a task may queue."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import wraps
from typing import Any

from celery import schedules, shared_task
from django.db import OperationalError

from tables.log.lost_standby import standby_is_lost
from tables.log.other_machine import is_in_charge

SCHEDULE: dict[str, dict[str, Any]] = {}


def _steady_now() -> datetime:
    """Beat only compares these times with each other, so no jump of the clock can stop it."""
    return datetime.fromtimestamp(time.monotonic(), UTC)


def _is_this_machines_turn() -> bool:
    """While either machine is lost no task could write, and the servers say why."""
    try:
        return is_in_charge() and not standby_is_lost.is_set()
    except OperationalError:
        return False


def every(seconds: float, *, on_standby: bool = False) -> Callable[[Callable[[], None]], Any]:
    """Makes a function a Celery task, and puts it on the schedule.

    Of two machines only the one in charge runs it, unless it is also for the standby.
    """

    def schedule(function: Callable[[], None]) -> Any:
        name = f"{function.__module__}.{function.__name__}"
        # While no worker runs, copies must not pile up to be run all at once.
        options = {"expires": max(seconds, 5)}
        interval = schedules.schedule(seconds, nowfun=_steady_now)
        SCHEDULE[name] = {"task": name, "schedule": interval, "options": options}

        @wraps(function)
        def task() -> None:
            if on_standby or _is_this_machines_turn():
                function()

        return shared_task(task, name=name)

    return schedule
