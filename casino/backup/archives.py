"""Archive files never change, so a backup and a restore copy them as they are, unopened."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_STORED, ZipFile

from django.db import connection

from tables.log import archive_folder, seal_folder
from tables.models import Archive

#: The folder for archive files inside a backup, or beside an incremental one.
FOLDER = "archives"


def dump(backup: ZipFile, beside: Path | None) -> list[str]:
    """Copy the archive files. Call it after the rows are read, so that none is missed.

    With `beside`, they go there, if they are not there already. Returns those it could not copy.
    """
    copied = set(archive_folder.names_in(beside / FOLDER)) if beside else set()
    for name in set(archive_folder.names_in(archive_folder.folder())) - copied:
        if archive_folder.is_whole(archive_folder.folder(), name):
            if beside:
                _copy(partial(_open, archive_folder.folder() / name), beside / FOLDER / name)
            else:
                backup.write(archive_folder.folder() / name, f"{FOLDER}/{name}", ZIP_STORED)
            copied.add(name)
    return [name for name in _named_by_rows() if name not in copied]


def restore(backup: ZipFile, beside: Path) -> None:
    """Copy the archive files back, leaving alone any that is already in place and whole."""
    sources: dict[str, Callable[[], IO[bytes]]] = {
        name: partial(_open, beside / FOLDER / name)
        for name in set(archive_folder.names_in(beside / FOLDER)).intersection(_named_by_rows())
    }
    for member in backup.namelist():
        folder, _slash, name = member.partition("/")
        if folder == FOLDER and archive_folder.NAME.fullmatch(name):
            sources[name] = partial(backup.open, member)
    for name, source in sources.items():
        if not archive_folder.is_whole(archive_folder.folder(), name):
            _copy(source, archive_folder.folder() / name)


def missing() -> list[str]:
    present = set(archive_folder.names_in(archive_folder.folder()))
    return [name for name in _named_by_rows() if name not in present]


def in_brief(names: list[str]) -> str:
    more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
    return ", ".join(names[:3]) + more


def _named_by_rows() -> Iterator[str]:
    # The database may be an earlier release's, which has no table of archives.
    if Archive._meta.db_table in connection.introspection.table_names():
        yield from Archive.objects.values_list("file", flat=True)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _copy(source: Callable[[], IO[bytes]], path: Path) -> None:
    with source() as file:
        seal_folder.write_whole(path, iter(partial(file.read, 1 << 20), b""), mode=0o600)
