"""With two machines, nothing runs until this one has the casino's keys."""

import logging
import os
import sys
import time

from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from casino.storage.data_dir import kept_secret_key
from casino.storage.schema import why_unusable
from tables.log.other_machine import is_in_charge, rsync, there

KEYS = ("secret_key", "seal_key.pem", "seals/public_key.pem")

log = logging.getLogger("casino.jobs")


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


def _has_the_others_keys() -> bool:
    comparing = ["--dry-run", "--checksum", "--files-from=-", "--out-format=%n"]
    unlike = rsync(*comparing, there(), str(settings.DATA_DIR), listed="\n".join(KEYS))
    return set(KEYS).isdisjoint(unlike.splitlines())


def _key_in_use() -> str:
    try:
        return settings.SECRET_KEY
    except ImproperlyConfigured:
        return ""


def _why_keys_are_not_here() -> str | None:
    """A key that this machine made before it became the standby is not the casino's."""
    if not settings.OTHER_MACHINE:
        return None
    try:
        if not (is_in_charge() or _has_the_others_keys()):
            return f"`cutcard mirror` has not yet copied the keys from {settings.OTHER_MACHINE}."
    except OSError as trouble:
        return f"The keys cannot be compared with the primary's. {trouble}"
    except db.Error:
        return why_unusable() or "The database is out of reach."
    finally:
        db.connection.close()
    if not kept_secret_key(settings.DATA_DIR):
        return (
            f"There is no secret_key in {settings.DATA_DIR}, and none is made while DATABASE_URL "
            "names two machines. Put the casino's there or, for a new casino, first run "
            "`cutcard migrate` with this machine alone in DATABASE_URL."
        )
    return None
