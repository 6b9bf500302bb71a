"""The standby fetches the primary's files. It loses no seal, and uses no file until it is whole."""

import logging
import os
import shutil
import time
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.utils import timezone

from casino.standby.heartbeat import is_standby
from casino.standby.keys import KEYS
from casino.standby.machines import Pair
from tables.log import archive_folder, seal_folder
from tables.log.other_machine import rsync, there
from tables.models import Archive

#: What the standby holds of these is exactly what the primary holds.
MIRRORED = (*KEYS, "seals/*.jsonl", "seals/*.check", "exports/*", "locale/**")
#: In the data folder. It keeps the keys and seals that the primary turned out not to have.
SET_ASIDE = "set-aside"
#: A file in the standby's data folder. Its time is that of the last complete copy, and its lines
#: name the archive files that are missing or damaged on the primary too.
COPIED = "copied"
CATCH_UP_SECONDS = 10

_RULES = [
    "--exclude=*.drafts",
    *(f"--include=/{each}" for each in ("seals/", "exports/", "locale/", *MIRRORED)),
    "--exclude=*",
]

log = logging.getLogger("casino.jobs")


def copy_from_primary(pair: Pair) -> None:
    """Raises an OSError that says why the copy is not complete."""
    arriving = Path(settings.DATA_DIR, "arriving")
    shutil.rmtree(arriving, ignore_errors=True)
    arriving.mkdir(mode=0o700)
    with pair.here.host.connect() as standby:
        listed = _fetch_changes(arriving)
        if lacking := [name for name in KEYS if name not in listed]:
            raise OSError(f"{settings.OTHER_MACHINE} has no {lacking[0]} yet.")
        _wait_to_catch_up(standby, pair)
        # A promoted machine seals under this lock, so none of its seals can be replaced.
        with seal_folder.locked():
            if not is_standby(standby):
                return
            for name in sorted({*listed, *_held()}):
                _follow(name, arriving / name, is_listed=name in listed)
        lost = _fetch_archives(missing_archives(standby), arriving)
    seal_folder.write_whole(copied_mark(), [f"{name}\n".encode() for name in lost])
    if lost:
        raise OSError(f"{lost[0]} is missing or damaged on {settings.OTHER_MACHINE} too.")


def copied_mark() -> Path:
    return Path(settings.DATA_DIR, COPIED)


def missing_archives(standby: psycopg.Connection[Any]) -> list[str]:
    """The files that this machine's database names, and that are not here in full."""
    rows = standby.execute(f"SELECT file, size FROM {Archive._meta.db_table} ORDER BY id")
    return [name for name, size in rows if _size_of(archive_folder.folder() / name) != size]


def _size_of(path: Path) -> int | None:
    return path.stat().st_size if path.is_file() else None


def _fetch_changes(arriving: Path) -> set[str]:
    """Fetches the files that differ from those here, and returns the names of all."""
    report = ["--itemize-changes", "--itemize-changes", "--out-format=%i %n", "--8-bit-output"]
    only_changes = ["--recursive", "--times", f"--compare-dest={settings.DATA_DIR}"]
    if not copied_mark().exists():
        # Two machines that were set up together can have unlike keys of one size and time.
        only_changes.append("--checksum")
    lines = rsync(*report, *only_changes, *_RULES, there(), str(arriving)).splitlines()
    # Each line is eleven letters, of which the second is the kind of file, and then its name.
    return {line[12:] for line in lines if line[1:2] == "f"}


def _wait_to_catch_up(standby: psycopg.Connection[Any], pair: Pair) -> None:
    """A seal that is ahead of this machine's log would stop its servers after a promotion."""
    with pair.other.host.connect() as primary:
        [position] = primary.execute("SELECT pg_current_wal_flush_lsn()")
    deadline = time.monotonic() + CATCH_UP_SECONDS
    while standby.execute("SELECT pg_last_wal_replay_lsn() >= %s", position).fetchone() != (True,):
        if time.monotonic() > deadline:
            raise OSError("The files wait for this machine's database to catch up.")
        time.sleep(0.1)


def _held() -> list[str]:
    folder = Path(settings.DATA_DIR)
    paths = (path for each in MIRRORED for path in folder.glob(each.replace("**", "**/*")))
    return [str(path.relative_to(folder)) for path in paths if path.is_file()]


def _follow(name: str, arrived: Path, *, is_listed: bool) -> None:
    path = Path(settings.DATA_DIR, name)
    if is_listed and not arrived.exists():
        return
    is_precious = name in KEYS or path.match("seals/*.jsonl")
    if is_precious and path.exists() and not (is_listed and _goes_on_from(arrived, path)):
        kept = Path(settings.DATA_DIR, SET_ASIDE, f"{timezone.now():%Y%m%d-%H%M%S-%f}", name)
        _place(path, kept)
        log.warning("The primary lacks some of %s. This machine's is kept as %s", name, kept)
    if is_listed:
        _place(arrived, path)
    else:
        path.unlink()


def _goes_on_from(new: Path, old: Path) -> bool:
    """The old file's last line may have been copied while it was being written."""
    with new.open("rb") as new_lines, old.open("rb") as old_lines:
        pairs = zip_longest(new_lines, old_lines, fillvalue=b"")
        return all(line.startswith(before) for line, before in pairs)


def _fetch_archives(missing: list[str], arriving: Path) -> list[str]:
    """Returns the names of those that the primary does not have whole."""
    # A name may come from a database that has been tampered with.
    if not (names := list(filter(archive_folder.NAME.fullmatch, missing))):
        return []
    listed = "\n".join(f"archives/{name}" for name in names)
    try:
        rsync("--files-from=-", "--ignore-missing-args", there(), str(arriving), listed=listed)
    finally:
        # What has arrived is kept, even if the link breaks.
        whole = set(filter(partial(archive_folder.is_whole, arriving / "archives"), names))
        for name in whole:
            _place(arriving / "archives" / name, archive_folder.folder() / name)
            (arriving / "archives" / name).unlink()
    return [name for name in names if name not in whole]


def _place(source: Path, path: Path) -> None:
    """It keeps the file's time, by which rsync sees that it has not changed."""
    seal_folder.copy_whole(source, path)
    os.utime(path, ns=(time.time_ns(), source.stat().st_mtime_ns))
