"""Watches the clock from a thread. A timed task would see only the worker's, and need Redis."""

import logging
import time
from contextlib import suppress
from threading import Thread

from django import db

from tables.jobs.clock_watch import ClockWatch

LOOK_EVERY_SECONDS = 1

log = logging.getLogger("casino.jobs")


def start_watching_the_clock() -> None:
    """The first look is over before it returns, so that the count is saved before any play."""
    _look(watch := ClockWatch())
    Thread(target=_keep_looking, args=[watch], name="clock-watch", daemon=True).start()


def _keep_looking(watch: ClockWatch) -> None:
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        _look(watch)


def _look(watch: ClockWatch) -> None:
    try:
        # An outage is reported elsewhere, and the count goes on through it.
        with suppress(db.Error):
            watch.look()
    except Exception:
        log.exception("The clock could not be checked")
    db.close_old_connections()
