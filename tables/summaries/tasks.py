"""Summing finished days in the background."""

from datetime import date, timedelta

from tables.forms.fields import today
from tables.jobs.child_process import Limits
from tables.jobs.giving_way import SHORT_REST
from tables.jobs.kinds import JobKind
from tables.jobs.schedule import every
from tables.models import Job
from tables.summaries.hours.summing import HOURS
from tables.summaries.results.summing import RESULTS

SUMMARIES = (RESULTS, HOURS)


@every(30)
def sum_finished_days() -> None:
    for summary in SUMMARIES:
        summary.follow()
    if any(each.stale(date.min, today() - timedelta(days=1)).exists() for each in SUMMARIES):
        SUM.queue()


def _sum(_job: Job) -> None:
    """The latest weeks come first, since those are what a manager opens after an upgrade."""
    yesterday = today() - timedelta(days=1)
    for first in (yesterday - timedelta(weeks=1), yesterday - timedelta(weeks=10), date.min):
        for summary in SUMMARIES:
            summary.bring_up_to_date(first, yesterday, rest=SHORT_REST)


SUM = JobKind("summaries", _sum, Limits(seconds=12 * 60 * 60))
