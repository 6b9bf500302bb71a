"""With two machines, nothing runs until this one has the casino's keys."""

import logging
import os
import sys
import time
from pathlib import Path

from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from casino.storage.data_dir import kept_secret_key
from tables.log.other_machine import is_in_charge

#: A file in the standby's data folder. Its time is that of the last complete copy.
COPIED = "copied"

log = logging.getLogger("casino.jobs")


def copied_mark() -> Path:
    return Path(settings.DATA_DIR, COPIED)


def check_keys_are_here() -> None:
    if why := _why_keys_are_not_here():
        raise CommandError(why, returncode=2)


def wait_for_keys() -> None:
    """If it had to wait, the process begins again, to read the keys and translations that came."""
    if why := _why_keys_are_not_here():
        log.warning("Waiting. %s", why)
        while _why_keys_are_not_here():
            time.sleep(1)
    if why or (settings.OTHER_MACHINE and _key_in_use() != kept_secret_key(settings.DATA_DIR)):
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


def _key_in_use() -> str:
    try:
        return settings.SECRET_KEY
    except ImproperlyConfigured:
        return ""


def _why_keys_are_not_here() -> str | None:
    """A key that this machine made before it became the standby is not the casino's."""
    if not settings.OTHER_MACHINE or copied_mark().exists():
        return None
    try:
        if not is_in_charge():
            return f"`cutcard mirror` has not yet copied the keys from {settings.OTHER_MACHINE}."
    except db.Error:
        return "Neither machine's database takes writes."
    finally:
        db.connection.close()
    if not kept_secret_key(settings.DATA_DIR):
        return (
            f"There is no secret_key in {settings.DATA_DIR}, and none is made while DATABASE_URL "
            "names two machines. Put the casino's there or, for a new casino, first run "
            "`cutcard migrate` with this machine alone in DATABASE_URL."
        )
    return None
