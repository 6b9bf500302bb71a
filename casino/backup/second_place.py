"""Copies the newest backup to the folder that the operator has mounted.

A lost mount can hang whoever touches it, beyond the reach of any signal. So only a process of its
own does, and that one holds no lock which the next backup needs.
"""

import os
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout
from msgspec.structs import replace

from casino.backup import archives, room, shelves
from casino.storage.mounts import disks_under, is_attached
from tables.backups import catalogue
from tables.backups.catalogue import Catalogue, Shelf
from tables.core.refusal import Refusal
from tables.core.sentences import BackupNews
from tables.jobs.child_process import Child, Limits, TooSlow
from tables.log.seal_folder import copy_whole, sha256_of
from tables.models.clock import trusted_now

#: A copy is given this long, and the time to write and read back everything at the slowest rate.
PATIENCE_SECONDS = 10 * 60
SLOWEST_BYTES_A_SECOND = 1024**2


def is_due(listed: Catalogue) -> bool:
    newest, copied = listed.here.newest, listed.copies and listed.copies.newest
    is_copied = newest and copied and newest.name == copied.name
    return bool(settings.BACKUP_COPIES_DIR and newest and not is_copied)


def copy_newest(listed: Catalogue) -> None:
    listed.elsewhere.setdefault(settings.BACKUP_COPIES_DIR, Shelf(trusted_now()))
    listed.save()
    size = listed.here.backups[-1].size + room.archives_size(catalogue.folder() / archives.FOLDER)
    try:
        _copy_in_a_child(listed, Limits(PATIENCE_SECONDS + 2 * size / SLOWEST_BYTES_A_SECOND))
    except TooSlow:
        raise _no_answer() from None
    finally:
        if saved := catalogue.read():
            listed.here, listed.elsewhere = saved.here, saved.elsewhere


def _copy_in_a_child(listed: Catalogue, limits: Limits) -> None:
    with Child(niceness=0) as child:
        child.run(_copy_unless_one_hangs, (listed,), limits, lambda _done: None)


def _copy_unless_one_hangs(listed: Catalogue) -> None:
    """A child that still hangs keeps this lock, so that no others pile up behind it."""
    try:
        with FileLock(catalogue.folder() / "copy.lock", timeout=0):
            _copy(listed, Path(settings.BACKUP_COPIES_DIR))
    except Timeout:
        raise _no_answer() from None
    finally:
        listed.save()


def _copy(listed: Catalogue, place: Path) -> None:
    here, shelf = catalogue.folder(), listed.elsewhere[settings.BACKUP_COPIES_DIR]
    _check_is_elsewhere(place)
    shelves.forget_missing(shelf, place)
    backup, folders = listed.here.backups[-1], (here / archives.FOLDER, place / archives.FOLDER)
    size = backup.size + room.archives_size(*folders)
    with shelves.adding(listed, shelf, place, backup.name, size):
        archives.copy_all(*folders)
        copy_whole(here / backup.name, place / backup.name)
        if sha256_of(place / backup.name) != backup.sha256:
            if sha256_of(here / backup.name) != backup.sha256:
                backup.flaw = BackupNews.CHANGED(file=backup.name)
            raise Refusal(BackupNews.NOT_READ_BACK, file=str(place / backup.name))
        shelf.backups.append(replace(backup))
        shelf.is_attached = is_attached(place)


def _check_is_elsewhere(place: Path) -> None:
    """The folder is never made here. While nothing is mounted, it lies on the system's disk."""
    # With the dot, a folder that is mounted on demand is mounted first.
    if not os.path.isdir(f"{place}/."):  # noqa: PTH112
        raise Refusal(BackupNews.NO_FOLDER, folder=str(place))
    disks = disks_under(place)
    if not disks or disks & (disks_under(catalogue.folder()) | disks_under(Path("/"))):
        raise Refusal(BackupNews.SAME_DISK, folder=str(place))


def _no_answer() -> Refusal:
    return Refusal(BackupNews.NO_ANSWER, folder=settings.BACKUP_COPIES_DIR)
