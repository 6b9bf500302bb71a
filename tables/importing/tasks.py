"""Finishes an import whose process died after it was accepted."""

from datetime import timedelta
from typing import Any

from celery import shared_task

from tables.importing import player_parts
from tables.jobs import child_process

CHECK_SECONDS = 5


@shared_task  # type: ignore[untyped-decorator]
def finish_imports() -> None:
    if player_parts.is_one_interrupted(timedelta(seconds=CHECK_SECONDS)):
        child_process.call(player_parts.finish_interrupted)


SCHEDULE: dict[str, dict[str, Any]] = {
    "finish imports": {"task": finish_imports.name, "schedule": CHECK_SECONDS}
}
