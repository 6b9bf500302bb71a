"""Large exports, written one at a time by a child process so that no table waits for them."""

import logging
import os
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from shutil import rmtree

import msgspec
from django.db import Error, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from filelock import FileLock, Timeout

from tables.audit.exports.orders import Order
from tables.core.actor import Actor
from tables.jobs import child_process
from tables.models import ExportJob

KEPT_FOR = timedelta(days=7)
#: A job that brings its process down this often is given up, so that those behind it get a turn.
MOST_ATTEMPTS = 5
PROGRESS_SECONDS = 1.0

Status = ExportJob.Status
logger = logging.getLogger(__name__)


class _Cancelled(Exception):
    pass


@transaction.atomic
def queue(order: Order, actor: Actor) -> ExportJob:
    """Asking again for an export that is still being written gives the same job."""
    text = msgspec.json.encode(order, order="deterministic").decode()
    if job := pending().filter(order=text, identity=actor.identity).first():
        return job
    job = ExportJob.objects.create(order=text, file_name=order.file_name, identity=actor.identity)
    order.log(actor, job=job.id)
    return job


def pending() -> QuerySet[ExportJob]:
    return ExportJob.objects.filter(status__in=[Status.WAITING, Status.WRITING]).order_by("id")


def discard(job: ExportJob) -> None:
    job.path.unlink(missing_ok=True)
    job.delete()


def discard_old_jobs() -> None:
    for job in ExportJob.objects.filter(asked_at__lt=timezone.now() - KEPT_FOR):
        discard(job)


def start_writer() -> None:
    """Returns at once, which leaves Celery's few threads free for the pit's timed work."""
    if pending().exists() and not _is_a_writer_at_work():
        child_process.start(_be_the_writer)


def write_pending_jobs() -> None:
    """The lock dies with its holder, so a job that was cut short is simply begun again."""
    try:
        with _writers_lock():
            while job := pending().first():
                _attempt(job)
    except Timeout:
        return


def _be_the_writer() -> None:
    # A workbook's scratch files are large. Here, the next writer clears what a crash leaves.
    tempfile.tempdir = str(_drafts_folder())
    write_pending_jobs()


def _drafts_folder() -> Path:
    return ExportJob.folder() / "drafts"


def _writers_lock() -> FileLock:
    return FileLock(ExportJob.folder() / "writer.lock", blocking=False)


def _is_a_writer_at_work() -> bool:
    try:
        with _writers_lock():
            return False
    except Timeout:
        return True


def _attempt(job: ExportJob) -> None:
    row = ExportJob.objects.filter(id=job.id)
    if job.attempts >= MOST_ATTEMPTS:
        row.update(status=Status.FAILED, fault=gettext("It was cut short too many times."))
        return
    row.update(status=Status.WRITING, attempts=F("attempts") + 1, done=0)
    drafts = _drafts_folder()
    rmtree(drafts, ignore_errors=True)
    drafts.mkdir()
    try:
        done = _write(job, drafts / job.file_name)
        if not row.update(status=Status.READY, done=done):
            job.path.unlink()
    except _Cancelled:
        pass
    except Error:
        # The database is away. The job stays pending, for the next writer.
        raise
    except Exception as fault:
        logger.exception("Export %s failed", job.id)
        row.update(status=Status.FAILED, fault=str(fault))
    finally:
        rmtree(drafts)


def _write(job: ExportJob, draft: Path) -> int:
    order = msgspec.json.decode(job.order, type=Order)
    row = ExportJob.objects.filter(id=job.id)
    row.update(total=order.size())
    done, told_at = 0, 0.0

    def progress(count: int) -> None:
        nonlocal done, told_at
        done += count
        if time.monotonic() - told_at > PROGRESS_SECONDS:
            told_at = time.monotonic()
            if not row.update(done=done):
                raise _Cancelled

    with draft.open("wb") as file:
        order.write(file, progress)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(job.path)
    return done
