"""Each server's thread for the heartbeat. A timed task would stop with the worker or Redis."""

import logging
import time
from contextlib import suppress
from threading import Thread

from django import db

from casino.postgresql.lookout import TRIAL_COMMIT
from casino.standby import heartbeat
from tables.core.sentences import News
from tables.models import Alert
from tables.play.sockets.lost_standby import standby_is_lost

BEAT_EVERY_SECONDS = 1
#: An alert that was acknowledged comes back after this long.
REMIND_SECONDS = 60

log = logging.getLogger("casino.serve")


class Beating(Thread):
    def __init__(self) -> None:
        super().__init__(name="heartbeat", daemon=True)
        self._was_alone: bool | None = None
        self._reminded_at = 0.0

    def run(self) -> None:
        # Otherwise busy pages could take every connection.
        db.connection.serves_tables = True  # type: ignore[attr-defined]
        while True:
            try:
                # An outage is reported elsewhere.
                with suppress(db.OperationalError), db.connection.wrap_database_errors:
                    if not standby_is_lost.is_set():
                        self._beat()
            except Exception:
                log.exception("The heartbeat failed")
            db.close_old_connections()
            time.sleep(BEAT_EVERY_SECONDS)

    def _beat(self) -> None:
        db.connection.ensure_connection()
        primary = db.connection.connection
        if heartbeat.is_set_up(primary):
            heartbeat.beat(primary)
        else:
            # Something else looks after the standby. A quiet floor must still notice its loss.
            primary.execute(TRIAL_COMMIT)
        is_alone, now = heartbeat.is_alone(primary), time.monotonic()
        heartbeat.note_whether_alone(is_alone=is_alone)
        if is_alone != self._was_alone or now - self._reminded_at > REMIND_SECONDS:
            Alert.follow(Alert.Kind.NO_STANDBY, None, "", News.GOING_ALONE() if is_alone else None)
            self._was_alone, self._reminded_at = is_alone, now
