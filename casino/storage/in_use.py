"""Servers and workers share the data folder. A restore must have it alone."""

import fcntl
import os

from django.conf import settings
from django.core.management import CommandError


def share_data_dir() -> None:
    _hold(fcntl.LOCK_SH, "A restore is running. Start again when it has finished.")


def take_data_dir() -> None:
    _hold(
        fcntl.LOCK_EX,
        f"A server or worker is using {settings.DATA_DIR}. Stop them all first or, to try a "
        "backup out, give it a CUTCARD_DATA_DIR of its own.",
    )


def _hold(how: int, otherwise: str) -> None:
    """Holds the lock until the process ends."""
    lock = os.open(settings.DATA_DIR / "in_use.lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(lock, how | fcntl.LOCK_NB)
    except BlockingIOError:
        raise CommandError(otherwise, returncode=2) from None
