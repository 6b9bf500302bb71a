"""Copies the newest backup off the machine, to the folder that the operator has mounted."""

import os
from pathlib import Path

from django.conf import settings
from msgspec.structs import replace

from casino.backup import archives, room, shelves
from casino.storage.mounts import disks_under
from tables.backups import catalogue
from tables.backups.catalogue import Catalogue, Shelf
from tables.core.refusal import Refusal
from tables.core.sentences import BackupNews
from tables.log import seal_folder
from tables.models.clock import trusted_now


def is_due(listed: Catalogue) -> bool:
    newest, copied = listed.here.newest, listed.copies and listed.copies.newest
    is_copied = newest and copied and newest.name == copied.name
    return bool(settings.BACKUP_COPIES_DIR and newest and not is_copied)


def copy_newest(listed: Catalogue) -> None:
    here, place = catalogue.folder(), Path(settings.BACKUP_COPIES_DIR)
    shelf = listed.elsewhere.setdefault(settings.BACKUP_COPIES_DIR, Shelf(trusted_now()))
    # A lost mount may hang the job from here on, and the copy must then be seen to be overdue.
    listed.save()
    _check_is_elsewhere(place)
    shelves.forget_missing(shelf, place)
    backup, folders = listed.here.backups[-1], (here / archives.FOLDER, place / archives.FOLDER)
    size = backup.size + room.archives_size(*folders)
    with shelves.adding(listed, shelf, place, backup.name, size):
        archives.copy_all(*folders)
        seal_folder.copy_whole(here / backup.name, place / backup.name)
        if seal_folder.sha256_of(place / backup.name) != backup.sha256:
            if seal_folder.sha256_of(here / backup.name) != backup.sha256:
                backup.flaw = BackupNews.CHANGED(file=backup.name)
            raise Refusal(BackupNews.NOT_READ_BACK, file=str(place / backup.name))
        shelf.backups.append(replace(backup))


def _check_is_elsewhere(place: Path) -> None:
    """The folder is never made here. While nothing is mounted, it lies on the system's disk."""
    # With the dot, a folder that is mounted on demand is mounted first.
    if not os.path.isdir(f"{place}/."):  # noqa: PTH112
        raise Refusal(BackupNews.NO_FOLDER, folder=str(place))
    disks = disks_under(place)
    if not disks or disks & (disks_under(catalogue.folder()) | disks_under(Path("/"))):
        raise Refusal(BackupNews.SAME_DISK, folder=str(place))
