"""Watches the clock from a thread. A timed task would see only the worker's, and need Redis."""

from tables.jobs.clock_watch import ClockWatch
from tables.jobs.repeating import Repeating

LOOK_EVERY_SECONDS = 1


def start_watching_the_clock() -> None:
    """The first look is over before it returns, so that the count is saved before any play."""
    watching = Repeating("clock watch", ClockWatch().look, LOOK_EVERY_SECONDS)
    watching.work_once()
    watching.start()
