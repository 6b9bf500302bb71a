from datetime import UTC, datetime, timedelta

import pytest
from celery import Celery, schedules

from casino.jobs.scheduler import Scheduler


def test_it_sleeps_through_the_last_moments_before_a_task():
    now = datetime(2027, 1, 1, tzinfo=UTC)
    app = Celery(set_as_current=False)
    app.conf.result_expires = None
    each_second = schedules.schedule(1, nowfun=lambda: now)
    app.conf.beat_schedule = {"task": {"task": "task", "schedule": each_second}}
    scheduler = Scheduler(app)
    scheduler.tick()

    now += timedelta(seconds=0.995)

    assert scheduler.tick() == pytest.approx(0.005, abs=0.0001)
