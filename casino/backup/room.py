"""Keeps the nightly backups from filling a disk."""

from pathlib import Path

from django.db import connection

from casino.storage.disk import room_in, size_text
from tables.core.refusal import Refusal
from tables.core.sentences import BackupNews
from tables.log.archive_folder import names_in


class NoRoom(Refusal):
    pass


def shortfall(folder: Path, needed: int) -> int:
    """Backups leave the room below which a disk is low. Some mounts do not tell their size."""
    room = room_in(folder)
    return max(needed - room.spare, 0) if room.total else 0


def check_room(folder: Path, needed: int = 0) -> None:
    if short := shortfall(folder, needed):
        raise NoRoom(BackupNews.NO_ROOM, folder=str(folder), more=size_text(short))


def database_size() -> int:
    query = {
        "sqlite": "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
        "postgresql": "SELECT pg_database_size(current_database())",
    }
    with connection.cursor() as cursor:
        cursor.execute(query[connection.vendor])
        return int(cursor.fetchone()[0])


def archives_size(source: Path, but_for: Path | None = None) -> int:
    """Of the archive files in one folder, but for those that are in another."""
    names = set(names_in(source)) - set(names_in(but_for) if but_for else [])
    return sum((source / name).stat().st_size for name in names)
