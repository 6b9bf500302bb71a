"""Celery's scheduler, as it must be to share a process with the tables."""

from celery import beat


class Scheduler(beat.Scheduler):  # type: ignore[misc]
    """Unlike Celery's default one, it keeps no file in the working directory."""

    def adjust(self, seconds: float, drift: float = 0) -> float:
        """Celery would wake 10 ms before each task, and spin until it was due."""
        return seconds
