"""Looks at the backups from a thread of each server.

A timed task would stop with the worker or beat, just when the pit must hear that backups have too.
"""

import logging
import time
from contextlib import suppress
from threading import Thread

from django import db

from casino.backup import nightly

LOOK_EVERY_SECONDS = 10 * 60

log = logging.getLogger("casino.jobs")


def start_watching_the_backups() -> None:
    Thread(target=_keep_looking, name="backup-watch", daemon=True).start()


def _keep_looking() -> None:
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        try:
            # An outage is reported elsewhere.
            with suppress(db.Error):
                nightly.look()
        except Exception:
            log.exception("The backups could not be looked at")
        db.connection.close()
