"""A thread for work that must go on when the worker, beat or Redis has stopped."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from django import db

log = logging.getLogger(__name__)


class Repeating(Thread):
    """Rests and works in turn, for as long as the process lives. No failure ends it."""

    #: An outage of the database is reported elsewhere, so this error is not logged.
    outage: type[Exception] = db.Error

    def __init__(self, name: str, work: Callable[[], None], rest_seconds: float) -> None:
        super().__init__(name=name, daemon=True)
        self._work, self._rest_seconds = work, rest_seconds

    def run(self) -> None:
        while True:
            time.sleep(self._rest_seconds)
            self.work_once()

    def work_once(self) -> None:
        try:
            with suppress(self.outage):
                self._work()
        except Exception:
            log.exception("The %s failed", self.name)
        db.close_old_connections()
