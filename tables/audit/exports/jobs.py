"""Large exports, which are written by jobs."""

import os
import tempfile
from shutil import rmtree

import msgspec
from django.db import transaction

from tables.audit.exports.orders import Order
from tables.core.actor import Actor
from tables.jobs.child_process import Limits
from tables.jobs.kinds import JobKind
from tables.models import Job


@transaction.atomic
def queue(order: Order, actor: Actor) -> None:
    if job := EXPORT.queue(order, actor.identity, order.file_name):
        order.log(actor, job=job.id)


def discard(job: Job) -> None:
    job.path.unlink(missing_ok=True)
    rmtree(job.drafts, ignore_errors=True)
    job.delete()


def _write(job: Job) -> None:
    order = msgspec.json.decode(job.arguments, type=Order)
    rmtree(job.drafts, ignore_errors=True)
    job.drafts.mkdir()
    # A workbook's scratch files are large. Here, what a kill leaves of them is cleared away.
    tempfile.tempdir = str(job.drafts)
    try:
        draft = job.drafts / f"attempt-{job.attempts}"
        with draft.open("wb") as file:
            order.write_reporting(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(job.path)
    finally:
        tempfile.tempdir = None
        rmtree(job.drafts, ignore_errors=True)


EXPORT = JobKind("export", _write, Limits(seconds=12 * 60 * 60))
