"""Archive files never change, so a backup and a restore copy them as they are, unopened."""

from collections.abc import Iterator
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
                _copy((archive_folder.folder() / name).open("rb"), beside / FOLDER / name)
            else:
                backup.write(archive_folder.folder() / name, f"{FOLDER}/{name}", ZIP_STORED)
            copied.add(name)
    return [name for name in _named_by_rows() if name not in copied]


def restore(backup: ZipFile, beside: Path) -> None:
    """Copy the archive files back, leaving alone any that is already in place and whole."""
    folder = archive_folder.folder()
    for member in backup.namelist():
        parent, _slash, name = member.partition("/")
        is_an_archive = parent == FOLDER and archive_folder.NAME.fullmatch(name)
        if is_an_archive and not archive_folder.is_whole(folder, name):
            _copy(backup.open(member), folder / name)
    for name in set(archive_folder.names_in(beside / FOLDER)).intersection(_named_by_rows()):
        if not archive_folder.is_whole(folder, name):
            _copy((beside / FOLDER / name).open("rb"), folder / name)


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


def _copy(file: IO[bytes], path: Path) -> None:
    with file:
        seal_folder.write_whole(path, iter(partial(file.read, 1 << 20), b""), mode=0o600)
