"""Timed and background work, on Celery."""

from typing import Any

from celery import shared_task
from django.db import connection

from tables.audit.exports import jobs
from tables.audit.proof import tasks as proof


@shared_task  # type: ignore[untyped-decorator]
def write_exports() -> None:
    """Run on a schedule too, which takes up any job that a restart cut short."""
    try:
        jobs.discard_old_jobs()
        jobs.start_writer()
    finally:
        connection.close()


SCHEDULE: dict[str, dict[str, Any]] = {
    "write-exports": {"task": write_exports.name, "schedule": 5},
    **proof.SCHEDULE,
}
