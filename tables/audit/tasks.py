"""Timed and background work, on Celery."""

from typing import Any

from celery import shared_task
from django.core.management import execute_from_command_line
from django.db import connection

from tables.audit import archiving
from tables.audit.exports import jobs
from tables.audit.proof import tasks as proof
from tables.jobs import child_process
from tables.log import seal_folder
from tables.models import Casino


@shared_task  # type: ignore[untyped-decorator]
def write_exports() -> None:
    """Run on a schedule too, which takes up any job that a restart cut short."""
    try:
        jobs.discard_old_jobs()
        jobs.start_writer()
    finally:
        connection.close()


@shared_task  # type: ignore[untyped-decorator]
def archive_if_due() -> None:
    before = Casino.current().day_begins(archiving.first_open_month())
    if archiving.tables_due(before) and not seal_folder.is_locked("archive"):
        child_process.start(execute_from_command_line, ["cutcard", "archive"])


SCHEDULE: dict[str, dict[str, Any]] = {
    "write-exports": {"task": write_exports.name, "schedule": 5},
    "archive": {"task": archive_if_due.name, "schedule": 60 * 60},
    **proof.SCHEDULE,
}
