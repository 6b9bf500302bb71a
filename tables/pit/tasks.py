"""Timed and background work, on Celery."""

from typing import Any

from celery import shared_task

from tables.pit.timed_checks import check_tables
from tables.play.store.agent_link import expire_silent_links

CHECK_SECONDS = 2.0


@shared_task  # type: ignore[untyped-decorator]
def watch_the_floor() -> None:
    expire_silent_links()
    check_tables()


SCHEDULE: dict[str, dict[str, Any]] = {
    "watch the floor": {"task": watch_the_floor.name, "schedule": CHECK_SECONDS}
}
