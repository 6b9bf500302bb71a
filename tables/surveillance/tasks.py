"""Celery starts the assessor, in a process of its own that gives way to the tables."""

import time
from contextlib import suppress
from typing import Any

from celery import shared_task
from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from tables.jobs import child_process
from tables.models import Assessment, Casino
from tables.surveillance.due import work_due

LOOK_EVERY_SECONDS = 3
#: It waits this long for another shoe, since pricing a rule set afresh takes seconds.
LINGER_SECONDS = 20 * 60


@shared_task  # type: ignore[untyped-decorator]
def assess_finished_shoes() -> None:
    try:
        if Casino.current().assesses_play and _is_unattended():
            child_process.start(_be_the_assessor)
    finally:
        connection.close()


def _is_unattended() -> bool:
    with suppress(Timeout), _assessors_lock():
        return any(work_due()) or Assessment.out_of_date().exists()
    return False


def _be_the_assessor() -> None:
    with suppress(Timeout), _assessors_lock():
        # Only the child should load NumPy.
        from tables.surveillance.assessor import catch_up

        worked_at = time.monotonic()
        while Casino.current().assesses_play and time.monotonic() - worked_at < LINGER_SECONDS:
            if catch_up():
                worked_at = time.monotonic()
            time.sleep(LOOK_EVERY_SECONDS)


def _assessors_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "assessor.lock", blocking=False)


SCHEDULE: dict[str, dict[str, Any]] = {
    "assess-finished-shoes": {"task": assess_finished_shoes.name, "schedule": 5}
}
