"""Summing in the background: finished days, and today once it is too much for a page."""

from datetime import date, timedelta

from django.utils import timezone

from tables.forms.fields import today
from tables.jobs.child_process import Limits
from tables.jobs.giving_way import SHORT_REST
from tables.jobs.kinds import JobKind
from tables.jobs.schedule import every
from tables.models import Job
from tables.summaries.hours.summing import HOURS
from tables.summaries.results.summing import RESULTS
from tables.summaries.summary import Summary, is_too_much_for_a_page

SUMMARIES = (RESULTS, HOURS)
#: How long a busy today may lag behind the tables.
LAG = timedelta(minutes=2)


@every(30)
def sum_in_the_background() -> None:
    for summary in SUMMARIES:
        summary.follow()
    yesterday = today() - timedelta(days=1)
    if any(each.stale(date.min, yesterday).exists() or _lags_today(each) for each in SUMMARIES):
        SUM.queue()


def _lags_today(summary: Summary) -> bool:
    stale, now = summary.stale(today(), today()), timezone.now()
    lagging = stale.exclude(summed_at__range=(now - LAG, now))
    return lagging.exists() and is_too_much_for_a_page(stale)


def _sum(_job: Job) -> None:
    """The latest weeks come first, since those are what a manager opens after an upgrade."""
    for summary in filter(_lags_today, SUMMARIES):
        summary.bring_up_to_date(today(), today(), rest=SHORT_REST)
    yesterday = today() - timedelta(days=1)
    for first in (yesterday - timedelta(weeks=1), yesterday - timedelta(weeks=10), date.min):
        for summary in SUMMARIES:
            summary.bring_up_to_date(first, yesterday, rest=SHORT_REST)


SUM = JobKind("summaries", _sum, Limits(seconds=12 * 60 * 60))
