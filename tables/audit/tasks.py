"""Archiving the months that have closed, and packing the logs that an earlier release left."""

from contextlib import suppress
from datetime import datetime

from tables.audit import archiving
from tables.core.progress import reporting_each
from tables.jobs.child_process import Limits
from tables.jobs.kinds import JobKind
from tables.jobs.schedule import every
from tables.log import seal_folder
from tables.log.findings import Fault
from tables.log.stored import packed_upto
from tables.models import Casino, Job, Table

FAR_BEHIND = 2_000


@every(60 * 60)
def archive_if_due() -> None:
    if archiving.tables_due(_end_of_closed_months()):
        ARCHIVE.queue()


def _archive(_job: Job) -> None:
    # `cutcard archive` may hold the lock.
    with seal_folder.locked("archive", timeout=-1):
        logs = archiving.tables_due(before := _end_of_closed_months())
        for log in reporting_each(logs):
            archiving.archive_or_alert(log, before)


@every(10 * 60)
def pack_if_behind() -> None:
    if _unpacked():
        PACK.queue()


def _pack(_job: Job) -> None:
    for log, length in reporting_each(_unpacked()):
        # `verify` reports a log that was altered.
        with suppress(Fault):
            archiving.pack_up_to(log, length)


def _unpacked() -> list[tuple[str, int]]:
    """The logs, with their lengths, that are further behind than play leaves one."""
    lengths = Table.objects.values_list("code", "log_length")
    return [(log, length) for log, length in lengths if length - packed_upto(log) > FAR_BEHIND]


def _end_of_closed_months() -> datetime:
    return Casino.current().day_begins(archiving.first_open_month())


ARCHIVE = JobKind("archive", _archive, Limits(seconds=6 * 60 * 60))
PACK = JobKind("pack", _pack, Limits(seconds=6 * 60 * 60))
