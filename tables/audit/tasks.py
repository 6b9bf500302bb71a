"""Archiving the months that have closed."""

from datetime import datetime

from tables.audit import archiving
from tables.jobs.child_main import report_progress
from tables.jobs.child_process import Limits
from tables.jobs.kinds import JobKind
from tables.jobs.schedule import every
from tables.log import seal_folder
from tables.models import Casino, Job


@every(60 * 60)
def archive_if_due() -> None:
    if archiving.tables_due(_end_of_closed_months()):
        ARCHIVE.queue()


def _archive(_job: Job) -> None:
    # `cutcard archive` may hold the lock.
    with seal_folder.locked("archive", timeout=-1):
        logs = archiving.tables_due(before := _end_of_closed_months())
        for done, log in enumerate(logs):
            report_progress(done, len(logs))
            archiving.archive_or_alert(log, before)


def _end_of_closed_months() -> datetime:
    return Casino.current().day_begins(archiving.first_open_month())


ARCHIVE = JobKind("archive", _archive, Limits(seconds=6 * 60 * 60))
