"""Housekeeping, and a heartbeat that shows that scheduled jobs are being run."""

import time
from functools import cache
from typing import Any

from celery import shared_task
from celery.schedules import crontab
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from casino.storage import disk

HEARTBEAT_SECONDS = 2
_HEARTBEAT_KEY = "cutcard:heartbeat"

# A job's name outlives this module's, since it may wait in Redis through an upgrade.
SCHEDULE: dict[str, dict[str, Any]] = {
    "heartbeat": {"task": "casino.tasks.heartbeat", "schedule": HEARTBEAT_SECONDS},
    "clear-sessions": {"task": "casino.tasks.clear_sessions", "schedule": crontab(minute=17)},
    "check-disks": {"task": "casino.tasks.check_disks", "schedule": 10 * 60},
}

#: With no Redis, the worker is in the server's own process.
_heartbeat_here = 0.0


@shared_task(name="casino.tasks.heartbeat")  # type: ignore[untyped-decorator]
def heartbeat() -> None:
    global _heartbeat_here
    if settings.REDIS_URL:
        _redis().set(_HEARTBEAT_KEY, time.time())
    else:
        _heartbeat_here = time.time()


@shared_task(name="casino.tasks.clear_sessions")  # type: ignore[untyped-decorator]
def clear_sessions() -> None:
    SessionStore.clear_expired()


@shared_task(name="casino.tasks.check_disks")  # type: ignore[untyped-decorator]
def check_disks() -> None:
    disk.alert_if_low()


def last_heartbeat() -> float:
    """In Unix seconds, or 0. Raises `RedisError`."""
    return float(_redis().get(_HEARTBEAT_KEY) or 0) if settings.REDIS_URL else _heartbeat_here


@cache
def _redis() -> Redis:
    patience: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}
    return Redis.from_url(settings.REDIS_URL, retry=Retry(NoBackoff(), 1), **patience)
