"""Adds a backup to a folder, and removes old ones. Only a name in the catalogue is ever removed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from casino.backup import archives, room
from tables.backups.catalogue import Backup, Catalogue, Shelf
from tables.log.archive_folder import NAME

#: The last good one, and the last that passed a trial, are kept besides.
KEPT = 7


@contextmanager
def adding(listed: Catalogue, shelf: Shelf, place: Path, name: str, size: int) -> Iterator[None]:
    """The caller writes the file and appends it to the shelf. Its name is noted first, so that
    whatever a kill leaves is known to be Cutcard's."""
    _clear_unfinished(shelf, place)
    _make_room(listed, shelf, place, size)
    shelf.unfinished = name
    listed.save()
    try:
        yield
    finally:
        _clear_unfinished(shelf, place)
    listed.save()
    for backup in _spare(shelf):
        if backup not in shelf.backups[-KEPT:]:
            _remove(listed, shelf, place, backup)


def forget_missing(shelf: Shelf, place: Path) -> None:
    shelf.backups = [it for it in shelf.backups if (place / it.name).exists()]


def _make_room(listed: Catalogue, shelf: Shelf, place: Path, size: int) -> None:
    """Tonight's backup is worth more than the oldest, but none is given up in vain."""
    spare = _spare(shelf)
    room.check_room(place, size - sum(it.size for it in spare))
    for backup in spare:
        if room.shortfall(place, size):
            _remove(listed, shelf, place, backup)
    room.check_room(place, size)


def _spare(shelf: Shelf) -> list[Backup]:
    needed = (shelf.newest, shelf.last_good, shelf.last_passed)
    return [it for it in shelf.backups if it not in needed]


def _remove(listed: Catalogue, shelf: Shelf, place: Path, backup: Backup) -> None:
    (place / backup.name).unlink(missing_ok=True)
    shelf.backups.remove(backup)
    listed.save()


def _clear_unfinished(shelf: Shelf, place: Path) -> None:
    if not (name := shelf.unfinished):
        return
    left = [*place.glob(f".{name}.*"), (place / name).with_suffix(".draft")]
    if name not in (it.name for it in shelf.backups):
        left.append(place / name)
    for draft in (place / archives.FOLDER).glob("*/*.draft"):
        if NAME.fullmatch(f"{draft.parent.name}/{draft.stem}.zip"):
            left.append(draft)
    for path in left:
        path.unlink(missing_ok=True)
    shelf.unfinished = ""
