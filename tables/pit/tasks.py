"""Timed and background work, on Celery."""

from typing import Any

SCHEDULE: dict[str, dict[str, Any]] = {}
