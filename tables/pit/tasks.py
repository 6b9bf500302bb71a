"""The pit's timed checks."""

from tables.jobs.schedule import every
from tables.pit.swings.alerting import SwingWatch
from tables.pit.timed_checks import check_tables
from tables.play.store.agent_link import expire_silent_links
from tables.play.store.alert_facts import review_standing
from tables.play.store.limit_watch import review_all_seats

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
