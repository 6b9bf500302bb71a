"""Claims jobs in the database, and sees each through in a child process.

Waits are measured by how long this process has seen a row unchanged, never by the wall clock.
"""

import logging
import time
from contextlib import suppress

from django import db
from django.db.models import Q

from tables.core.progress import Progress
from tables.core.refusal import Refusal
from tables.core.sentences import Failure
from tables.jobs import child_process
from tables.jobs.kinds import KINDS
from tables.log.other_machine import is_in_charge
from tables.models import Job

Status = Job.Status

RENEW_SECONDS = 1.0
#: How long a job must lie unchanged before it is claimed. Only the casino's own failed jobs are.
CLAIM_AFTER_SECONDS: dict[str, float] = {
    Status.WAITING: 0,
    Status.RUNNING: 10,
    Status.FAILED: 15 * 60,
}
#: A job that is cut short this often is given up, so that those behind it get a turn.
MOST_ATTEMPTS = 5

log = logging.getLogger(__name__)
#: When this process first saw each job, by its id and its number of renewals.
_first_seen: dict[tuple[int, int], float] = {}


class _ClaimLost(Exception):
    """The job has been cancelled, or another worker or machine has taken it over."""


def run_due_jobs() -> None:
    """If the database fails, a job's claim lapses, and it is begun again."""
    while is_in_charge() and (job := _claim()):
        try:
            _attempt(job)
        except _ClaimLost:
            pass
        except child_process.ChildKilled:
            job.renew(status=Status.WAITING)
        except Refusal as refusal:
            log.error("Job %s (%s) failed. %s", job.id, job.kind, refusal)
            job.renew(status=Status.FAILED, fault=refusal.message)


def _claim() -> Job | None:
    """The oldest job that is due, of a kind that is not being run."""
    global _first_seen
    unfinished = Q(status__in=Job.PENDING) | Q(status=Status.FAILED, owner="")
    jobs, now = (
        list(Job.objects.filter(unfinished, kind__in=KINDS).order_by("id")),
        time.monotonic(),
    )
    seen = {(job.id, job.renewals): _first_seen.get((job.id, job.renewals), now) for job in jobs}
    _first_seen = seen
    due = [it for it in jobs if now - seen[it.id, it.renewals] >= CLAIM_AFTER_SECONDS[it.status]]
    busy = {job.kind for job in jobs if job.status == Status.RUNNING and job not in due}
    return next((job for job in due if job.kind not in busy and job.claim()), None)


def _attempt(job: Job) -> None:
    if job.attempts > MOST_ATTEMPTS:
        raise Refusal(Failure.GIVEN_UP, times=MOST_ATTEMPTS)
    kind, renewed_at = KINDS[job.kind], time.monotonic()

    def renew(progress: Progress) -> None:
        nonlocal renewed_at
        if time.monotonic() - renewed_at >= RENEW_SECONDS:
            renewed_at = time.monotonic()
            with suppress(db.Error):
                if not (is_in_charge() and job.renew(**progress._asdict())):
                    raise _ClaimLost
            db.close_old_connections()

    child_process.run(kind.work, (job,), kind.limits, renew)
    if job.owner:
        job.renew(status=Status.DONE)
    else:
        job.while_claimed().delete()
