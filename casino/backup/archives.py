"""Copies archive files as they are, and holds each to the digest in its name."""

from collections.abc import Callable, Iterable
from functools import partial
from io import FileIO
from pathlib import Path
from typing import IO
from zipfile import ZIP_STORED, ZipFile

from django.core.management import CommandError
from django.db import connection

from casino.backup import rows
from tables.log import archive_folder, seal_folder
from tables.log.archive_folder import is_whole, names_in
from tables.models import Archive

#: The folder for archive files inside a backup, or beside an incremental one.
FOLDER = "archives"

#: How to open a whole copy of each file, by its name.
Sources = dict[str, Callable[[], IO[bytes]]]


def dump(backup: ZipFile, beside: Path | None) -> list[str]:
    """Copy the archive files. Call it after the rows are read, so that none is missed.

    With `beside`, they go there, unless a whole copy is there. Returns those it could not copy.
    """
    live, named, copied = archive_folder.folder(), _named_by_rows(), set()
    for name in sorted({*names_in(live), *named}):
        if beside and is_whole(beside / FOLDER, name):
            copied.add(name)
        elif is_whole(live, name):
            if beside:
                _copy((live / name).open("rb"), beside / FOLDER, name)
            else:
                backup.write(live / name, f"{FOLDER}/{name}", ZIP_STORED)
            copied.add(name)
    return [name for name in named if name not in copied]


def copy_all(source: Path, place: Path) -> None:
    """Copies each whole file of which `place` has no whole copy."""
    for name in names_in(source):
        if not is_whole(place, name) and is_whole(source, name):
            _copy((source / name).open("rb"), place, name)


def to_restore(backup: ZipFile, beside: Path) -> Sources:
    """The files that are not in place and whole. Refuses if the copy of one is damaged."""
    copies: Sources = {
        name: partial(FileIO, beside / FOLDER / name)
        for name in set(names_in(beside / FOLDER))
        & set(rows.column(backup, Archive._meta.db_table, "file"))
    }
    for member in backup.namelist():
        parent, _slash, name = member.partition("/")
        if parent == FOLDER and archive_folder.NAME.fullmatch(name):
            copies[name] = partial(backup.open, member)
    live = archive_folder.folder()
    needed = {name: it for name, it in copies.items() if not is_whole(live, name)}
    if damaged := [name for name in needed if not archive_folder.is_as_named(needed[name](), name)]:
        raise CommandError(
            f"The backup's copies of these archive files are damaged: {in_brief(damaged)}. Nothing "
            f"was restored. Put whole copies in {live}. If there are none, move "
            f"the damaged ones out of {beside / FOLDER} to restore without them.",
            returncode=2,
        )
    return needed


def restore(sources: Sources) -> None:
    for name, open_ in sources.items():
        _copy(open_(), archive_folder.folder(), name)


def missing_or_damaged() -> list[str]:
    return [name for name in _named_by_rows() if not is_whole(archive_folder.folder(), name)]


def in_brief(names: Iterable[str]) -> str:
    listed = sorted(names)
    more = f" and {len(listed) - 3:,} more" if len(listed) > 3 else ""
    return ", ".join(listed[:3]) + more


def _named_by_rows() -> list[str]:
    # The database may be an earlier release's, which has no table of archives.
    if Archive._meta.db_table not in connection.introspection.table_names():
        return []
    return list(Archive.objects.values_list("file", flat=True))


def _copy(file: IO[bytes], place: Path, name: str) -> None:
    with file:
        seal_folder.write_whole(place / name, iter(partial(file.read, 1 << 20), b""), mode=0o600)
    if not is_whole(place, name):
        raise OSError(f"{place / name} does not read back as it was written")
