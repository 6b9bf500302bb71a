"""Housekeeping, and a heartbeat that shows that scheduled jobs are being run."""

import time
from functools import cache
from typing import Any

from django.conf import settings
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from casino.storage import disk
from tables.access.sessions import SessionStore
from tables.jobs.schedule import every

_HEARTBEAT_KEY = "cutcard:heartbeat"

#: With no Redis, the worker is in the server's own process.
_heartbeat_here = 0.0


@every(2, on_standby=True)
def heartbeat() -> None:
    global _heartbeat_here
    if settings.REDIS_URL:
        _redis().set(_HEARTBEAT_KEY, time.time())
    else:
        _heartbeat_here = time.time()


@every(60 * 60)
def clear_sessions() -> None:
    SessionStore.clear_expired()


@every(10 * 60)
def check_disks() -> None:
    disk.alert_if_low()


def last_heartbeat() -> float:
    """When a timed task last ran, in Unix seconds, or 0 if none has. Raises `RedisError`."""
    return float(_redis().get(_HEARTBEAT_KEY) or 0) if settings.REDIS_URL else _heartbeat_here


@cache
def _redis() -> Redis:
    patience: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}
    return Redis.from_url(settings.REDIS_URL, retry=Retry(NoBackoff(), 1), **patience)
