"""Restores the newest backup into a scratch folder, and verifies it there."""

import os
from contextlib import suppress
from datetime import timedelta
from io import StringIO
from pathlib import Path
from shutil import rmtree

from django import db
from django.conf import settings
from django.core.management import CommandError, call_command

from casino.backup import archives, room
from tables.backups import catalogue
from tables.backups.catalogue import Catalogue
from tables.core.message import Message
from tables.core.sentences import BackupNews
from tables.jobs.child_main import ChildFailed
from tables.jobs.child_process import Child, ChildKilled, Limits
from tables.models import Casino
from tables.models.clock import trusted_now

EVERY = timedelta(days=7)
LIMITS = Limits(seconds=16 * 60 * 60)
#: Whatever could lead the trial to the live database, Redis, keys, seals or archives.
_LIVE_SETTINGS = ("CUTCARD_", "DATABASE_", "REDIS_", "PG")


def is_due(listed: Catalogue) -> bool:
    """Each week, and after a flawed backup on every night until one passes."""
    backups, passed = listed.here.backups, listed.here.last_passed
    if not backups or backups[-1].passed_at or backups[-1].flaw:
        return False
    if passed is None or any(it.flaw for it in backups[backups.index(passed) :]):
        return True
    day_of = Casino.current().gaming_day
    return abs(day_of(trusted_now()) - day_of(passed.made_at)) >= EVERY


def try_newest(listed: Catalogue) -> None:
    backup, place = listed.here.backups[-1], catalogue.folder()
    # The rows are restored in one transaction, so SQLite's log holds them all a second time.
    needed = 2 * backup.database_size + backup.size + room.archives_size(place / archives.FOLDER)
    room.check_room(place, needed)
    try:
        why = _why_it_fails(place / backup.name)
    finally:
        clear_scratch()
    passed_at = None if why else trusted_now()
    flaw = BackupNews.FAILED_TRIAL(file=backup.name, why=why) if why else None
    for shelf in (listed.here, *listed.elsewhere.values()):
        for same in (it for it in shelf.backups if it.name == backup.name):
            same.passed_at, same.flaw = passed_at, flaw


def clear_scratch() -> None:
    rmtree(_scratch(), ignore_errors=True)


def _scratch() -> Path:
    return catalogue.folder() / "trial.scratch"


def _why_it_fails(backup: Path) -> Message | str | None:
    """A trial that is killed, or runs out of room, raises: it says nothing of the backup."""
    (scratch := _scratch()).mkdir(mode=0o700)
    environment = {
        **{name: it for name, it in os.environ.items() if not name.startswith(_LIVE_SETTINGS)},
        **dict.fromkeys(("CUTCARD_DATA_DIR", "TMPDIR", "SQLITE_TMPDIR"), str(scratch)),
        "DJANGO_SETTINGS_MODULE": "casino.settings",
    }
    why: Message | str | None
    try:
        # It inherits the low priority of the job.
        with Child(niceness=0, environment=environment) as child:
            why = child.run(
                _restore_and_verify, (backup, scratch), LIMITS, lambda _: _watch(scratch)
            )
    except ChildKilled:
        raise
    except ChildFailed as failure:
        why = failure.message
    except db.Error as error:
        why = str(error)
    room.check_room(scratch)
    return why


def _watch(scratch: Path) -> None:
    """Syncs as it goes, since the tables' commits would wait behind a whole database at once."""
    room.check_room(scratch)
    for path in scratch.glob("*.sqlite3*"):
        with suppress(FileNotFoundError), path.open("rb") as file:
            os.fsync(file.fileno())


def _restore_and_verify(backup: Path, scratch: Path) -> str | None:
    """Runs in a process whose whole casino is the scratch folder."""
    places = (
        settings.SEAL_KEY,
        settings.SEALS_DIR,
        settings.ARCHIVES_DIR,
        settings.DATABASE["NAME"],
    )
    if settings.REDIS_URL or any(Path(it).parent != scratch.resolve() for it in places):
        raise RuntimeError("A trial restore was given some of the live casino's settings.")
    try:
        call_command("restore", str(backup), stdout=StringIO(), stderr=StringIO())
        call_command("verify", stdout=StringIO(), stderr=StringIO())
    except CommandError as refusal:
        return str(refusal)
    return None
