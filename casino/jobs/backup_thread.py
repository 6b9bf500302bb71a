"""Looks at the backups from a thread of each server.

A timed task would stop with the worker or beat, just when the pit must hear that backups have too.
"""

from casino.backup import nightly
from tables.jobs.repeating import Repeating

LOOK_EVERY_SECONDS = 10 * 60


def start_watching_the_backups() -> None:
    Repeating("backup watch", nightly.look, LOOK_EVERY_SECONDS).start()
