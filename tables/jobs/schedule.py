"""What Celery does at intervals. Anything slow belongs in a job, which such a task may queue."""

from collections.abc import Callable
from typing import Any

from celery import shared_task

SCHEDULE: dict[str, dict[str, Any]] = {}


def every(seconds: float) -> Callable[[Callable[[], None]], Any]:
    """Makes a function a Celery task, and puts it on the schedule."""

    def schedule(function: Callable[[], None]) -> Any:
        name = f"{function.__module__}.{function.__name__}"
        # While no worker runs, copies must not pile up to be run all at once.
        options = {"expires": max(seconds, 5)}
        SCHEDULE[name] = {"task": name, "schedule": seconds, "options": options}
        return shared_task(function, name=name)

    return schedule
