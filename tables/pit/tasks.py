"""The pit's timed checks, and its work in the background."""

from tables.jobs.child_process import Limits
from tables.jobs.kinds import JobKind
from tables.jobs.schedule import every
from tables.models import Job, RuleSet
from tables.pit.swings.alerting import SwingWatch
from tables.pit.timed_checks import check_tables
from tables.play.store.agent_link import expire_silent_links
from tables.play.store.alert_facts import review_standing
from tables.play.store.limit_watch import review_all_seats
from tables.play.store.terms import work_out_odds
from tables.play.stored_odds import known_odds

_swings = SwingWatch()


@every(2)
def watch_the_floor() -> None:
    expire_silent_links()
    check_tables()


@every(10)
def review_alerts() -> None:
    review_standing()


@every(10)
def watch_swings() -> None:
    _swings.review()


@every(5)
def watch_limits() -> None:
    review_all_seats()


def work_out_odds_meanwhile(rule_set_id: int | None) -> None:
    """For a form that takes a while to fill in, and would then wait for them."""
    if rule_set_id and not known_odds(RuleSet.objects.get(id=rule_set_id)):
        ODDS.queue(rule_set_id)


def _work_out(job: Job) -> None:
    work_out_odds(int(job.arguments))


ODDS = JobKind("odds", _work_out, Limits(seconds=10 * 60))
