"""Each server's thread for the heartbeat. A timed task would stop with the worker or Redis."""

import time

from django import db

from casino.postgresql.lookout import TRIAL_COMMIT
from casino.standby import heartbeat
from tables.core.sentences import News
from tables.jobs.repeating import Repeating
from tables.log.lost_standby import standby_is_lost
from tables.log.other_machine import is_alone
from tables.models import Alert

BEAT_EVERY_SECONDS = 1
#: An alert that was acknowledged comes back after this long.
REMIND_SECONDS = 60


class Beating(Repeating):
    outage = db.OperationalError

    def __init__(self) -> None:
        super().__init__("heartbeat", self._beat_unless_lost, BEAT_EVERY_SECONDS)
        self._was_alone: bool | None = None
        self._reminded_at = 0.0

    def run(self) -> None:
        # Otherwise busy pages could take every connection.
        db.connection.serves_tables = True  # type: ignore[attr-defined]
        self.work_once()
        super().run()

    def _beat_unless_lost(self) -> None:
        if not standby_is_lost.is_set():
            with db.connection.wrap_database_errors:
                self._beat()

    def _beat(self) -> None:
        db.connection.ensure_connection()
        primary = db.connection.connection
        if heartbeat.is_set_up(primary):
            heartbeat.beat(primary)
        else:
            # Something else looks after the standby. A quiet floor must still notice its loss.
            primary.execute(TRIAL_COMMIT)
        alone, now = is_alone(primary), time.monotonic()
        heartbeat.note_whether_alone(alone=alone)
        if alone != self._was_alone or now - self._reminded_at > REMIND_SECONDS:
            Alert.follow(Alert.Kind.NO_STANDBY, None, "", News.GOING_ALONE() if alone else None)
            self._was_alone, self._reminded_at = alone, now
