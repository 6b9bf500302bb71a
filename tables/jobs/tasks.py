"""Running jobs, and clearing away old ones."""

from shutil import rmtree
from threading import BoundedSemaphore

from django.conf import settings

from tables.jobs.schedule import every
from tables.jobs.worker import run_due_jobs
from tables.models import Job
from tables.models.clock import earliest_now

_turns = BoundedSemaphore(settings.JOB_CHILDREN)


@every(1)
def run_jobs() -> None:
    if _turns.acquire(blocking=False):
        try:
            run_due_jobs()
        finally:
            _turns.release()


@every(60 * 60)
def discard_old_jobs() -> None:
    """Also removes every file that belongs to no job, such as the drafts that a kill leaves."""
    old = Job.objects.filter(asked_at__lt=earliest_now() - Job.KEPT_FOR)
    old.exclude(owner="").exclude(status__in=Job.PENDING).delete()
    strays = set(Job.folder().iterdir())
    for job in Job.objects.exclude(status=Job.Status.FAILED):
        strays -= {job.path, job.drafts}
    for path in strays:
        if path.is_dir():
            rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)
